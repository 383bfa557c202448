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
import { present } from '../model/numbers.ts';
import { benchmarkKey, caseKey } from '../model/params.ts';
import type { Series } from '../model/series.ts';
import { clip } from '../model/text.ts';
import { SAMPLES_TO_CONFIRM, type TestResult } from '../stats/history.ts';
import { secondSpeed } from '../stats/learned-noise.ts';
import { highMedian, lowMedian } from '../stats/ratios.ts';
import type { CaseComparison } from './case.ts';
import { fallbackOf } from './devices.ts';
import { LAUNCHES_A_START } from './next-launch.ts';
import { byStart, pairedOf } from './reference.ts';
import type { SeriesComparison } from './series.ts';

/** A broken build fails thousands of cases, and all in one way. */
const MAX_STORED_OUTPUTS = 20;

function isChange(test: TestResult | undefined): boolean {
  return test?.outcome === 'worse' || test?.outcome === 'better';
}

/** The code changed it: pairs confirmed that, or every sample and any pairs agree, or it needs no retry. */
export function isStep({ series, test, pairs, observed }: SeriesComparison): boolean {
  const samples = observed.length + Math.max(0, (pairs?.head.length ?? 0) - 1);
  return isChange(test) && (test?.method === 'paired' || !!series.exact || samples >= SAMPLES_TO_CONFIRM);
}

/** A track whose runs gave the values of `series`. */
export function toTrack(series: Series): Track {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, values } = series;
  return { benchmark, params, metric, unit, better, info, exact, settings, work, values, launches: [], steps: [] };
}

/** A value that a launch gave, or the median of the planned ones. One slow start or launch does not stand for the run. */
function recordedValue(comparison: SeriesComparison, starts: number[][]): number | null {
  const { series, observed, gate, historyTest, pairs } = comparison;
  if (series.answers) return present(series.values)[0] ?? null;
  if (!pairs && historyTest) return historyTest.current;
  // A PR is screened on the first launch of a start, and later ones may be warmer.
  const firsts = (pairs?.head ?? starts).map(([first = Number.NaN]) => first);
  if (firsts.length < 2) return observed[0] ?? null;
  return (gate.better === 'higher' ? highMedian : lowMedian)(firsts);
}

/** The head's starts in the experiment, if they show a second speed that the history has not seen. */
function unseenSpeeds({ pairs, learned }: SeriesComparison): number[][] | undefined {
  if (!pairs?.server || !learned?.noise || secondSpeed(learned.noise).length > 0) return undefined;
  const levels = pairs.head.map((launches) => Math.log(Math.min(...launches)));
  return Math.max(...levels) - Math.min(...levels) > learned.noise.slowStart ? pairs.head : undefined;
}

function recordedTrack(comparison: SeriesComparison, of: CaseComparison, run: string): Track {
  const { series, historyTest, test } = comparison;
  const { planned, launches = [], learnsNoise } = of.subject;
  const paired = pairedOf(test);
  // The baseline follows a step between builds too, since the next PR's base is this build.
  const byCode = isStep(comparison) || paired?.finding === 'builds-differ';
  // A new driver or config stays, so the baseline moves with it. A slow host does not.
  const bySetup = !byCode && isChange(historyTest) && (of.machineChanges.length > 0 || of.reconfigured);
  const server = launches[0]?.start !== undefined;
  // A PR is screened on a whole launch, in which a benchmark may have another speed than alone.
  const partial = of.subject.paired?.launches.head.some((launch) => launch.partial);
  const inWholeLaunches = partial ? { ...comparison, pairs: undefined } : comparison;
  // Retries follow an outlier, so they would overstate the noise.
  const learns = server && learnsNoise;
  const kept = learns ? series.values : series.values.slice(0, planned);
  const all = kept.length > 1 ? byStart(kept, launches) : [];
  const starts = unseenSpeeds(comparison) ?? (learns ? all.map((values) => values.slice(0, LAUNCHES_A_START)) : all);
  return Object.assign(toTrack(series), {
    answers: series.answers,
    values: [recordedValue(inWholeLaunches, server ? starts : [])],
    launches: starts.length > 0 && starts.flat().length > 1 && !series.exact ? [{ run, starts }] : [],
    steps: byCode || bySetup ? [run] : [],
    paired: (byCode ? paired : paired?.outcome === 'same' && !bySetup && isChange(historyTest)) ? [run] : undefined,
    stepRatios: byCode && paired?.interval ? { [run]: paired.current / paired.baseline } : undefined,
  });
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
