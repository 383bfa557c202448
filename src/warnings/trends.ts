import type { CaseComparison } from '../compare/case.ts';
import { seriesRow } from '../compare/rows.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { isSlowdown, type Row, type Step, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { findCreep } from '../stats/creep.ts';
import { percentChange } from '../stats/ratios.ts';

/** Series that moved since one commit. `lead` begins the sentence, given their number in words. */
interface Movement {
  rows: Row[];
  lead(series: string): string;
}

const MAX_ANNOUNCEMENTS = 5;

function nameWithChange(row: Row): string {
  const name = `${quote(row.metric)} of ${quote(describeCase(row))}`;
  const { change } = row;
  return change !== null && Number.isFinite(change) ? `${name} (${change > 0 ? '+' : ''}${change.toFixed(1)}%)` : name;
}

function announce(level: Caveat['level'], movements: readonly Movement[]): Caveat[] {
  const largest = movements.toSorted((a, b) => b.rows.length - a.rows.length);
  const size = ({ change }: Row): number => Math.abs(change ?? Number.MAX_VALUE);
  const caveats = largest.slice(0, MAX_ANNOUNCEMENTS).map(({ rows, lead }): Caveat => {
    const names = rows.toSorted((a, b) => size(b) - size(a)).map(nameWithChange);
    return { level, text: `${lead(count(names.length, 'series', 'series'))}: ${listSome(names)}.` };
  });
  const rest = largest.slice(MAX_ANNOUNCEMENTS).flatMap(({ rows }) => rows).length;
  return rest > 0
    ? [...caveats, { level, text: `The same goes for ${rest} more series, from other commits.` }]
    : caveats;
}

function describeRange({ from, to }: Step): string {
  if (!from) return 'since the previous run';
  if (from === to) return `with no new commit since ${quote(shortCommit(from))}`;
  return `in ${quote(`${shortCommit(from)}..${shortCommit(to)}`)}`;
}

/** The steps that a baseline run put down to the code. */
export function stepCaveats(steps: readonly Step[]): Caveat[] {
  const movements = (way: 'worse' | 'better'): Movement[] =>
    steps
      .filter((step) => !step.machine && isSlowdown(step) === (way === 'worse'))
      .map((step) => ({
        rows: step.rows,
        lead: (series) => `A confirmed step ${describeRange(step)} made ${series} ${way}, and is now the baseline`,
      }));
  return [...announce('warning', movements('worse')), ...announce('note', movements('better'))];
}

/** Slow creep on a baseline branch, up to the run of `commit`. */
export function creepCaveats(cases: readonly CaseComparison[], commit: string): Caveat[] {
  const found = cases.flatMap(({ subject, runs, series, failure }) =>
    (failure ? [] : series).flatMap((one) => {
      const { samples, test } = one;
      if (!samples || !test || test.outcome === 'worse' || test.outcome === 'better') return [];
      const creep = findCreep({ ...samples, history: samples.history.concat(test.current) });
      if (!creep) return [];
      const row = seriesRow(subject, one, { whyNew: '', unretried: false });
      const start = runs[creep.since];
      // Outside git, a run is known by its time.
      const since = shortCommit(start?.commit ?? commit) || (start?.time ?? '');
      return { since, row: { ...row, change: percentChange(creep.from, creep.to) } };
    }),
  );
  const movements = groupBy(found, ({ since }) => since).map(
    (same): Movement => ({
      rows: same.map(({ row }) => row),
      lead: (series) => `Slow creep since ${quote(same[0]?.since ?? '')} in ${series}, which no single run shows`,
    }),
  );
  return announce('warning', movements);
}
