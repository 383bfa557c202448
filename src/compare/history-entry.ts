import type { CaseHistory, History, RecordedRun, Track } from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import type { Series } from '../model/series.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/constants.ts';
import type { CaseComparison } from './case.ts';
import type { SeriesComparison } from './series.ts';

/** The change was seen in every sample, or needs no retry. */
export function isStep({ series, test, observed }: SeriesComparison): boolean {
  const changed = test?.outcome === 'worse' || test?.outcome === 'better';
  return changed && (series.exact || observed.length >= SAMPLES_TO_CONFIRM);
}

/** A track whose runs gave the values of `series`. */
export function toTrack(series: Series): Track {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, values } = series;
  return { benchmark, params, metric, unit, better, info, exact, settings, work, values, launches: [], steps: [] };
}

function recordedTrack(comparison: SeriesComparison, planned: number, run: string): Track {
  const { series, test } = comparison;
  const launches = present(series.values);
  return {
    ...toTrack(series),
    values: [test?.current ?? (launches.length > 0 ? median(launches) : null)],
    // Retries follow an outlier, so they would overstate the noise.
    launches: planned > 1 && !series.exact ? [launches.slice(0, planned)] : [],
    steps: isStep(comparison) ? [run] : [],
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
    .map(({ subject: { suite, params, planned, seconds }, series }): CaseHistory => {
      return {
        suite,
        params,
        runs: [run.id],
        seconds,
        tracks: series.map((one) => recordedTrack(one, planned, run.id)),
      };
    });
  const retired = (history?.cases ?? [])
    .filter((item) => !item.retired && !declared.has(caseKey(item)))
    .map(({ suite, params }): CaseHistory => ({ suite, params, runs: [], retired: run.id, tracks: [] }));
  return measured.length > 0 ? { hardware, runs: [run], cases: [...measured, ...retired], absorbed: [] } : undefined;
}
