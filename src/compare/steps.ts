import type { Bisection } from '../model/bisection.ts';
import { groupBy } from '../model/groups.ts';
import { isQuality } from '../model/names.ts';
import { median } from '../model/numbers.ts';
import { isSlowdown, type Row, rowKeyOnHardware, type Step } from '../model/report.ts';
import { latestIndex } from '../model/series.ts';
import { slowdownRatio } from '../model/units.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/constants.ts';
import type { CaseComparison } from './case.ts';
import { isStep } from './history-entry.ts';
import { describeChanges, unseenSetup } from './machine.ts';
import { seriesRow } from './rows.ts';
import type { SeriesComparison } from './series.ts';
import { lostQuality } from './status.ts';

/** Whether further launches of this commit stayed beyond the limit from the history, whatever its base did. */
function leftItsHistory({ historyTest: test, gate: { better }, pairs, observed }: SeriesComparison): boolean {
  if (!better || (test?.outcome !== 'worse' && test?.outcome !== 'better')) return false;
  if (!pairs) return observed.length >= SAMPLES_TO_CONFIRM;
  const slowdown = slowdownRatio(median(pairs.head), test.baseline, better);
  return (test.outcome === 'worse' ? slowdown : 1 / slowdown) > test.limit;
}

/** A step of one row each. */
function stepsOf({ subject, past, runs, series }: CaseComparison, to: string): Step[] {
  const setup = describeChanges(unseenSetup(runs, subject.machine));
  const command = subject.command || undefined;
  const wrong = lostQuality(series);
  return series.flatMap((one): Step[] => {
    const byCode = isStep(one);
    // A host that is slow today is no step. A new driver stays.
    const byMachine = !byCode && !!setup && one.pairedTest?.outcome !== 'unsure' && leftItsHistory(one);
    if (!one.track || !(byCode || byMachine)) return [];
    if (wrong && one.test?.outcome === 'better' && !isQuality(one.series.metric)) return [];
    const last = past?.runs[latestIndex(one.track)];
    const from = (one.pairedTest && subject.paired?.commit) || (runs.find(({ id }) => id === last)?.commit ?? '');
    const { pairs: _pairs, pairedTest: _pairedTest, ...unpaired } = one;
    const shown = byCode ? one : { ...unpaired, test: one.historyTest };
    const row = { ...seriesRow(subject, shown, { whyNew: '', unretried: false }), command };
    return [{ from, to, culprit: null, ...(byMachine && { machine: setup }), rows: [row] }];
  });
}

/** What a baseline run confirmed: for each range of commits, a step for the worse and one for the better. */
export function findSteps(cases: readonly CaseComparison[], commit: string): Step[] {
  const single = cases.flatMap((one) => (one.failure ? [] : stepsOf(one, commit)));
  return groupBy(single, (step) => JSON.stringify([step.from, isSlowdown(step), step.machine]))
    .map((same) => ({ ...(same[0] as Step), rows: same.flatMap(({ rows }) => rows) }))
    .sort((a, b) => Number(isSlowdown(b)) - Number(isSlowdown(a)));
}

/** The rows that pairs showed to be the code's. A history alone cannot tell a commit from a slow job. */
export function pairedRows({ rows }: Pick<Step, 'rows'>): Row[] {
  return rows.filter(({ pairs }) => pairs !== undefined);
}

/** Blames the last commit of a paired step, if its range holds no other. `parent` is that commit's first parent. */
export function withCulprit(step: Step, parent: string | undefined): Step {
  return step.from === parent && pairedRows(step).length > 0 ? { ...step, culprit: step.to } : step;
}

/** Whether a search of its commits could tell more. */
export function isWorthBisecting(step: Step): boolean {
  const { from, to, culprit, machine, rows } = step;
  return isSlowdown(step) && !culprit && !machine && !!from && from !== to && rows.some(({ accepted }) => !accepted);
}

/** A step for each culprit, with its rows against its parent, and one with the rows that none explains. */
export function withBisection(step: Step, { culprits, unresolved }: Bisection): Step[] {
  const { from, to } = step;
  const found = culprits.map(
    ({ commit, title, rows, causes }): Step => ({ from, to, culprit: commit, title, rows, causes }),
  );
  const explained = new Set(found.flatMap(({ rows }) => rows.map(rowKeyOnHardware)));
  const rest = step.rows.filter((row) => !explained.has(rowKeyOnHardware(row)));
  const steps = rest.length > 0 ? [...found, { ...step, rows: rest }] : found;
  return steps.map((one, index) =>
    index === steps.length - 1 && unresolved.length > 0 ? { ...one, unresolved } : one,
  );
}
