import type { CaseComparison } from '../compare/case.ts';
import { isStep } from '../compare/history-entry.ts';
import { describeChanges, unseenSetup } from '../compare/machine.ts';
import { pairedOf } from '../compare/reference.ts';
import { seriesRow } from '../compare/rows.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { lostQuality } from '../compare/status.ts';
import { groupBy } from '../model/groups.ts';
import { isQuality } from '../model/names.ts';
import { median } from '../model/numbers.ts';
import { isSlowdown, type Step } from '../model/report.ts';
import { latestIndex } from '../model/series.ts';
import { slowdownRatio } from '../model/units.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/history.ts';

/** Whether further launches of this commit stayed beyond the limit from the history, whatever its base did. */
function headStillDiffersFromHistory({
  historyTest: test,
  gate: { better },
  pairs,
  observed,
}: SeriesComparison): boolean {
  if (!better || (test?.outcome !== 'worse' && test?.outcome !== 'better')) return false;
  if (!pairs) return observed.length >= SAMPLES_TO_CONFIRM;
  const slowdown = slowdownRatio(median(pairs.head.flat()), test.baseline, better);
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
    const byMachine =
      !byCode && !!setup && pairedOf(one.test)?.outcome !== 'unsure' && headStillDiffersFromHistory(one);
    if (!one.track || !(byCode || byMachine)) return [];
    if (wrong && one.test?.outcome === 'better' && !isQuality(one.series.metric)) return [];
    const last = past?.runs[latestIndex(one.track)];
    const from = (pairedOf(one.test) && subject.paired?.commit) || (runs.find(({ id }) => id === last)?.commit ?? '');
    const { pairs: _pairs, ...unpaired } = one;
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
