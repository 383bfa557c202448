import { type CaseHistory, type History, READER_REVISION, type RecordedRun, type Track } from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import type { Series } from '../model/series.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/constants.ts';
import type { TestResult } from '../stats/history.ts';
import type { CaseComparison } from './case.ts';
import type { SeriesComparison } from './series.ts';

function isChange(test: TestResult | undefined): boolean {
  return test?.outcome === 'worse' || test?.outcome === 'better';
}

/** The code changed it: pairs confirmed that, or with no pairs every sample showed it, or it needs no retry. */
export function isStep({ series, test, pairs, pairedTest, observed }: SeriesComparison): boolean {
  return isChange(test) && (!!pairedTest || !!series.exact || (!pairs && observed.length >= SAMPLES_TO_CONFIRM));
}

/** A track whose runs gave the values of `series`. */
export function toTrack(series: Series): Track {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, values } = series;
  return { benchmark, params, metric, unit, better, info, exact, settings, work, values, launches: [], steps: [] };
}

function recordedTrack(comparison: SeriesComparison, { subject, machineChanges }: CaseComparison, run: string): Track {
  const { series, historyTest, pairs, pairedTest } = comparison;
  const { planned } = subject;
  const launches = present(series.values);
  const byCode = isStep(comparison);
  // A new driver stays, so the baseline moves with it. A slow host does not.
  const byMachine = !byCode && isChange(historyTest) && machineChanges.length > 0;
  return {
    ...toTrack(series),
    values: [historyTest?.current ?? (launches.length > 0 ? median(launches) : null)],
    // Retries follow an outlier, so they would overstate the noise.
    launches: planned > 1 && !series.exact ? [launches.slice(0, planned)] : [],
    steps: byCode || byMachine ? [run] : [],
    paired: (byCode ? pairedTest : pairs && !byMachine && isChange(historyTest)) ? [run] : undefined,
  };
}

/**
 * What a run adds to one hardware key's history; undefined when it has nothing valid. Failed cases are left out, and
 * so are suspects that could not be retried, which may be outliers.
 */
export function toHistoryEntry(
  hardware: string,
  cases: readonly CaseComparison[],
  options: { run: RecordedRun; declared: ReadonlySet<string>; history: History | undefined },
): History | undefined {
  const { run, declared, history } = options;
  const measured = cases
    .filter((one) => one.subject.hardware === hardware && !one.subject.skipped && !one.failure && !one.needsRetry)
    .map((one): CaseHistory => {
      const { suite, params, seconds } = one.subject;
      return {
        suite,
        params,
        runs: [run.id],
        seconds,
        tracks: one.series.map((series) => recordedTrack(series, one, run.id)),
      };
    });
  const retired = (history?.cases ?? [])
    .filter((item) => !item.retired && !declared.has(caseKey(item)))
    .map(({ suite, params }): CaseHistory => ({ suite, params, runs: [], retired: run.id, tracks: [] }));
  return measured.length > 0
    ? { hardware, runs: [{ ...run, reader: READER_REVISION }], cases: [...measured, ...retired], absorbed: [] }
    : undefined;
}
