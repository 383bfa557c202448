import { codeFault, failureLine } from '../model/failure.ts';
import {
  type Baseline,
  type CaseHistory,
  type FailedCase,
  type History,
  READER_REVISION,
  type RecordedRun,
  type Track,
} from '../model/history.ts';
import { median, present } from '../model/numbers.ts';
import { benchmarkKey, caseKey } from '../model/params.ts';
import type { Series } from '../model/series.ts';
import { clip } from '../model/text.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/constants.ts';
import type { TestResult } from '../stats/history.ts';
import type { CaseComparison } from './case.ts';
import { fallbackOf } from './devices.ts';
import type { SeriesComparison } from './series.ts';

/** A broken build fails thousands of cases, and all in one way. */
const MAX_STORED_OUTPUTS = 20;

function isChange(test: TestResult | undefined): boolean {
  return test?.outcome === 'worse' || test?.outcome === 'better';
}

/** The code changed it: pairs confirmed that, or every sample and any pairs agree, or it needs no retry. */
export function isStep({ series, test, pairs, pairedTest, observed }: SeriesComparison): boolean {
  const samples = observed.length + (pairs?.head.length ?? 0);
  return isChange(test) && (!!pairedTest || !!series.exact || samples >= SAMPLES_TO_CONFIRM);
}

/** A track whose runs gave the values of `series`. */
export function toTrack(series: Series): Track {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, values } = series;
  return { benchmark, params, metric, unit, better, info, exact, settings, work, values, launches: [], steps: [] };
}

function recordedTrack(
  comparison: SeriesComparison,
  { subject, machineChanges, reconfigured }: CaseComparison,
  run: string,
): Track {
  const { series, historyTest, pairs, pairedTest } = comparison;
  const { planned } = subject;
  const launches = present(series.values);
  const byCode = isStep(comparison);
  // A new driver or config stays, so the baseline moves with it. A slow host does not.
  const bySetup = !byCode && isChange(historyTest) && (machineChanges.length > 0 || reconfigured);
  return {
    ...toTrack(series),
    values: [historyTest?.current ?? (launches.length > 0 ? median(launches) : null)],
    // Retries follow an outlier, so they would overstate the noise.
    launches: planned > 1 && !series.exact ? [launches.slice(0, planned)] : [],
    steps: byCode || bySetup ? [run] : [],
    paired: (byCode ? pairedTest : pairs && !bySetup && isChange(historyTest)) ? [run] : undefined,
  };
}

/**
 * What a run adds to one hardware key's history; undefined when it has nothing to tell. A failed case has no values.
 * Suspects that could not be retried are left out, as they may be outliers, and so is an unintended fall to the CPU.
 */
export function toHistoryEntry(
  { hardware, history, failures: known = [] }: Baseline,
  cases: readonly CaseComparison[],
  { run, declared }: { run: RecordedRun; declared: ReadonlySet<string> },
): History | undefined {
  const own = cases.filter(({ subject }) => subject.hardware === hardware && !subject.skipped);
  const failures = own
    .filter(({ failure }) => failure)
    .flatMap(({ subject: { suite, params }, failure }, index): FailedCase[] => {
      if (!failure) return [];
      const output = index < MAX_STORED_OUTPUTS ? failure.output : undefined;
      const reason = clip(failureLine(failure), 200);
      return [{ suite, params, commit: run.commit, time: run.time, reason, output, kind: codeFault(failure) }];
    });
  const measured = own
    .filter((one) => !one.failure && !one.needsRetry && (fallbackOf(one)?.meant ?? true))
    .map((one): CaseHistory => {
      const { suite, params, seconds, config, outputs } = one.subject;
      const tracks = one.series.map((series) => recordedTrack(series, one, run.id));
      const failed = one.unmeasured.filter(({ outcome }) => outcome === 'failed').map(benchmarkKey);
      return {
        suite,
        params,
        runs: [run.id],
        seconds,
        config: config?.hash,
        digests: outputs && { [run.id]: outputs.planned },
        failed: failed.length > 0 ? { [run.id]: failed } : undefined,
        tracks,
      };
    });
  const entry = { hardware, runs: [], cases: [], absorbed: [], ...(failures.length > 0 && { failures }) };
  if (measured.length === 0) return failures.some(({ kind }) => kind || history) ? entry : undefined;
  const retired = [...(history?.cases ?? []).filter((item) => !item.retired), ...known]
    .filter((item) => !declared.has(caseKey(item)))
    .map(({ suite, params }): CaseHistory => ({ suite, params, runs: [], retired: run.id, tracks: [] }));
  return { ...entry, runs: [{ ...run, reader: READER_REVISION }], cases: [...measured, ...retired] };
}
