import type { RecordedRun } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import { describeCase, joinParams } from '../model/params.ts';
import { shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { latestIndex } from '../model/series.ts';
import { listSome, quote } from '../model/text.ts';
import { findDrift } from '../stats/drift.ts';
import { percentChange } from '../stats/ratios.ts';
import type { CaseComparison } from './case.ts';
import { isStep } from './history-entry.ts';

interface Movement {
  name: string;
  change: number;
}

const MAX_ANNOUNCEMENTS = 5;

function announce(
  level: Caveat['level'],
  byCommit: Map<string, Movement[]>,
  lead: (commit: string, series: string) => string,
): Caveat[] {
  const largest = [...byCommit].sort(([, a], [, b]) => b.length - a.length);
  const caveats = largest.slice(0, MAX_ANNOUNCEMENTS).map(([commit, movements]): Caveat => {
    const names = movements
      .sort((a, b) => Math.abs(b.change) - Math.abs(a.change))
      .map(({ name, change }) =>
        Number.isFinite(change) ? `${name} (${change > 0 ? '+' : ''}${change.toFixed(1)}%)` : name,
      );
    return { level, text: `${lead(commit, count(names.length, 'series', 'series'))}: ${listSome(names)}.` };
  });
  const rest = largest.slice(MAX_ANNOUNCEMENTS).flatMap(([, movements]) => movements).length;
  return rest > 0
    ? [...caveats, { level, text: `The same goes for ${rest} more series, from other commits.` }]
    : caveats;
}

/** For a baseline run: steps that it confirmed, with their commits, and slow creep that no single run shows. */
export function trends(cases: readonly CaseComparison[], runs: readonly RecordedRun[], commit: string): Caveat[] {
  const commits = new Map(runs.map((run) => [run.id, shortCommit(run.commit) || run.time]));
  const steps = { worse: new Map<string, Movement[]>(), better: new Map<string, Movement[]>() };
  const drifts = new Map<string, Movement[]>();
  for (const { subject, past, series: all, failure } of cases) {
    if (failure || !past) continue;
    for (const one of all) {
      const { series, track, test } = one;
      if (!track || !test) continue;
      const note = (into: Map<string, Movement[]>, index: number, from: number, to: number): void => {
        const since = commits.get(past.runs[index] ?? '') ?? shortCommit(commit);
        const owner = describeCase({
          ...series,
          suite: subject.suite,
          params: joinParams(subject.params, series.params),
        });
        const movements = into.get(since) ?? [];
        movements.push({ name: `${quote(series.metric)} of ${quote(owner)}`, change: percentChange(from, to) });
        into.set(since, movements);
      };
      if (test.outcome === 'worse' || test.outcome === 'better') {
        if (isStep(one)) note(steps[test.outcome], latestIndex(track), test.baseline, test.current);
        continue;
      }
      const { samples } = one;
      const drift = samples && findDrift({ ...samples, history: samples.history.concat(test.current) });
      if (drift) note(drifts, drift.since, drift.from, drift.to);
    }
  }
  const range = (from: string): string => {
    if (from === shortCommit(commit)) return `with no new commit since ${quote(from)}`;
    // Outside git, a run is known by its time.
    return commit ? `in ${quote(`${from}..${shortCommit(commit)}`)}` : `since the run of ${quote(from)}`;
  };
  const stepped = (level: Caveat['level'], way: keyof typeof steps): Caveat[] =>
    announce(
      level,
      steps[way],
      (from, series) => `A confirmed step ${range(from)} made ${series} ${way}, and is now the baseline`,
    );
  return [
    ...stepped('warning', 'worse'),
    ...stepped('note', 'better'),
    ...announce(
      'warning',
      drifts,
      (from, series) => `Slow creep since ${quote(from)} in ${series}, which no single run shows`,
    ),
  ];
}
