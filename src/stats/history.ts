import { RUNS_WITH_LAUNCHES, SHORT_HISTORY } from '../model/history.ts';
import { median } from '../model/numbers.ts';
import {
  at,
  exceeds,
  highMedian,
  lowMedian,
  type SeriesHistory,
  type SignedHistory,
  signedHistory,
  signOf,
  symmetricRatio,
} from './ratios.ts';

/** The verdict from a history alone, for a series that cannot be paired. Its constants are tuned: docs/figures.md. */

/** A suspect must exceed the limit in this many samples: the planned launches, and each retry. */
export const SAMPLES_TO_CONFIRM = 3;

/** Enough changes for a stable median, and few enough to follow a benchmark that has become noisier or quieter. */
export const NOISE_RUNS = 50;

/** In median changes between runs: about 1.4 standard deviations, which is enough since a suspect is retried. */
const CHANGES_IN_NOISE = 1.5;

/** In median absolute deviations of the latest runs, which notice sooner that a series has become noisy. */
const MADS_IN_NOISE = 2;

/** Among a few values, a spread of more than this many median absolute deviations is due to one outlier. */
const OUTLIER_MADS = 8;

/** One reverted step may be a commit and its revert. This many mean that the hosts differ. */
const MIN_REVERTED_STEPS = 2;

/** The median of seven runs tolerates three outliers. */
export const CENTER_RUNS = 7;

/** A latest run that is a little worse than the median is as likely noise as a change, so it counts half. */
const LATEST_RUN_WEIGHT = 0.5;

/** A gain that no retry confirmed must last this many runs. Believing a false one would turn the next PR red. */
const GAIN_RUNS = 3;

/** Where results are only read, the next run is the only retry there is. */
const READ_ONLY_GAIN_RUNS = 2;

/** One slow spell may be a slowdown and its fix. This many, at the same value, are a second mode. */
const MIN_SLOW_MODE_COUNT = 2;

/** How far back a slow mode is remembered. A longer memory also excuses the return of slowdowns that were fixed. */
const SLOW_MODE_RUNS = 2 * CENTER_RUNS;

/** Values within this ratio belong to the same mode. */
const SAME_MODE_RATIO = 1.01;

/** Steps of which the very next run took back half or more. The retries agreed, so it was the host and not the code. */
function revertedSteps({ values, steps, paired }: SignedHistory): number {
  let found = 0;
  let revert = 0;
  for (const step of steps) {
    const before = at(values, step - 1);
    const kept = (at(values, step + 1) - before) / (at(values, step) - before);
    if (step === revert || paired.includes(step) || !(kept <= 0.5)) continue;
    found++;
    revert = step + 1;
  }
  return found;
}

/** The noise between runs, as a ratio. Null with fewer than two changes, since a single one may be a step. */
export function runNoise(history: SignedHistory): number | null {
  const { values, steps, paired } = history;
  const hostsDiffer = revertedSteps(history) >= MIN_REVERTED_STEPS;
  const changes: number[] = [];
  for (let run = Math.max(1, values.length - NOISE_RUNS + 1); run < values.length; run++) {
    const isStep = steps.length > 0 && steps.includes(run) && (!hostsDiffer || paired.includes(run));
    if (!isStep) changes.push(symmetricRatio(values[run] as number, values[run - 1] as number));
  }
  if (changes.length < 2) return null;
  const usual = lowMedian(changes) ** CHANGES_IN_NOISE;
  // Retries run on the same host, so they do not average out host noise: double the margin. Alternating hosts make
  // every change large, so the whole range of the values caps it.
  const range = (): number => symmetricRatio(Math.max(...values), Math.min(...values));
  const noise = hostsDiffer ? Math.min(usual ** 2, range() ** CHANGES_IN_NOISE) : usual;
  // One outlier makes two changes, which in a short history are most of them.
  return values.length < SHORT_HISTORY ? trimOutlier(noise, values) : noise;
}

/** The median absolute deviation from `center`, as a ratio. */
function madRatio(values: readonly number[], center: number): number {
  return lowMedian(values.map((value) => symmetricRatio(value, center)));
}

/** A spread of a few values, narrowed where one outlier causes it. */
function trimOutlier(spread: number, values: readonly number[]): number {
  return Math.min(spread, (madRatio(values, lowMedian(values)) ** 2) ** (OUTLIER_MADS / 2));
}

/** The typical range of one run's launches, as a ratio, while there are too few runs to estimate the noise from. */
export function launchNoise(launches: readonly (readonly number[])[], runs: number): number | null {
  if (runs >= RUNS_WITH_LAUNCHES) return null;
  // Of two launches, either may be an outlier.
  const ranges = launches
    .filter((values) => values.length >= 3)
    .map((values) => trimOutlier(Math.max(...values) / Math.min(...values), values));
  return ranges.length === 0 ? null : lowMedian(ranges);
}

interface BaselineEstimate {
  /** A signed value. */
  center: number;
  /** A ratio; null while too little is known. */
  noise: number | null;
  /** The threshold, or the noise where that is wider. */
  limit: number;
}

function wider(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}

/** The runs since the last step. Those that pairing put down to the host are left out, until they are the majority. */
function recentValues({ values, steps, paired }: SignedHistory): number[] {
  const first = Math.max(0, values.length - CENTER_RUNS, steps.at(-1) ?? 0);
  const recent = values.slice(first);
  if (paired.length === 0) return recent;
  const usual = recent.filter((_, age) => !paired.includes(first + age) || steps.includes(first + age));
  return 2 * usual.length >= recent.length ? usual : recent;
}

/** Where the baseline branch stands, and how far noise may move it. */
function estimateBaseline(
  history: SignedHistory,
  launches: readonly (readonly number[])[],
  threshold: number,
  readOnly = false,
): BaselineEstimate {
  const { values } = history;
  const noise = wider(runNoise(history), launchNoise(launches, values.length));
  const limit = Math.max(threshold, noise ?? 1);
  const recent = recentValues(history);
  const latest = at(recent, recent.length - 1);
  const middle = highMedian(recent);
  // A PR is not blamed for the baseline branch's own slowdown.
  if (exceeds(latest, middle, limit)) return { center: latest, noise, limit };
  const lastingGain = Math.max(...recent.slice(readOnly ? -READ_ONLY_GAIN_RUNS : -GAIN_RUNS));
  if (exceeds(middle, lastingGain, readOnly ? limit : limit ** 2)) return { center: lastingGain, noise, limit };
  const recentNoise = noise === null ? null : Math.max(noise, madRatio(recent, middle) ** MADS_IN_NOISE);
  return {
    center: latest > middle ? middle * (1 - LATEST_RUN_WEIGHT) + latest * LATEST_RUN_WEIGHT : middle,
    noise: recentNoise,
    limit: Math.max(threshold, recentNoise ?? 1),
  };
}

/**
 * In how many separate spells the recent runs gave this slow value. The time before a gain is one, however long.
 * A spell that pairing put down to the code is no mode of the benchmark.
 */
function slowModeCount(
  { values, steps, paired }: SignedHistory,
  value: number,
  { center, limit }: BaselineEstimate,
): number {
  const halfway = Math.sqrt(limit);
  let found = 0;
  let counted = false;
  for (let run = Math.max(0, values.length - SLOW_MODE_RUNS); run < values.length; run++) {
    const past = at(values, run);
    if (!exceeds(past, center, halfway)) counted = false;
    else if (steps.includes(run) && paired.includes(run)) counted = true;
    else if (!counted && symmetricRatio(past, value) <= SAME_MODE_RATIO) {
      counted = true;
      found++;
    }
  }
  return found;
}

/** What is known of one series, in one unit. The history has at least one value. */
export interface Samples extends SeriesHistory {
  /** The slowdown ratio that the user allows: 1.05 for 5%. */
  threshold: number;
  /** The single launches of recent baseline runs, one list a run. */
  launches: number[][];
  /** This run's samples: the median of the planned launches, then each retry. */
  observed: number[];
  /** Its results are only read, so no retry ever confirms a step. */
  readOnly?: boolean;
}

export interface TestResult {
  /**
   * `worse`: beyond threshold and noise in every sample so far.
   * `unsure`: beyond the threshold, but inside the noise or not reproduced.
   */
  outcome: 'worse' | 'unsure' | 'same' | 'better';
  /** What the samples were compared with. */
  baseline: number;
  /** The value that stands for this run. Never an outlier that a retry cleared. */
  current: number;
  /** The ratio in force: the threshold, or the noise where that is wider. */
  limit: number;
  /** The ratio by which noise alone may move the series; null while too little is known. */
  noise: number | null;
  /** Plain text for a reviewer; empty when the outcome says it all. */
  reason: string;
  /** It is worse only than a gain that one run has shown, and that may have been a fast host. */
  undoesLatestGain?: boolean;
}

type Classification = Pick<TestResult, 'outcome' | 'current' | 'reason' | 'undoesLatestGain'>;

/** Whether the latest run is a step that no pairs confirmed, without which the signed value would pass. */
function isWithinEarlierLimit({ launches, threshold }: Samples, history: SignedHistory, value: number): boolean {
  const { values, steps, paired } = history;
  const latest = values.length - 1;
  if (latest < 1 || steps.at(-1) !== latest || paired.includes(latest)) return false;
  // The return to a value that several recent runs gave is the end of a slowdown, and no new gain.
  const asFast = values.slice(-CENTER_RUNS, -1).filter((past) => !exceeds(past, at(values, latest), threshold));
  if (asFast.length > 1) return false;
  const earlier = estimateBaseline(
    { values: values.slice(0, -1), steps: steps.slice(0, -1), paired },
    launches,
    threshold,
  );
  return !exceeds(value, earlier.center, earlier.limit);
}

/** The first sample is beyond the limit. Once a sample clears it, later ones do not count. */
function classifySlow(samples: Samples, history: SignedHistory, base: BaselineEstimate): Classification {
  const { better, observed } = samples;
  const sign = signOf(better);
  for (const current of observed) {
    if (!exceeds(sign * current, base.center, base.limit))
      return { outcome: 'unsure', current, reason: 'not reproduced' };
    if (slowModeCount(history, sign * current, base) >= MIN_SLOW_MODE_COUNT) {
      return { outcome: 'unsure', current, reason: 'recent baseline runs were sometimes this slow too' };
    }
  }
  const current = median(observed);
  return {
    outcome: 'worse',
    current,
    reason: '',
    undoesLatestGain: isWithinEarlierLimit(samples, history, sign * current),
  };
}

/** The first sample is within the threshold, or better. */
function classifyFast(
  { better, observed }: Samples,
  { values }: SignedHistory,
  base: BaselineEstimate,
): Classification {
  const sign = signOf(better);
  // A gain that the latest run already showed is not this run's.
  const best = Math.min(base.center, at(values, values.length - 1));
  const ordinary = observed.findIndex((value) => !exceeds(best, sign * value, base.limit));
  if (ordinary < 0) return { outcome: 'better', current: median(observed), reason: '' };
  // The sample that refutes a gain may itself be a slow outlier, which must not be recorded either.
  const refuting = at(observed, ordinary);
  const current = exceeds(sign * refuting, base.center, base.limit) ? sign * base.center : refuting;
  return { outcome: 'same', current, reason: ordinary > 0 ? 'a gain that was not reproduced' : '' };
}

function classify(samples: Samples, history: SignedHistory, base: BaselineEstimate): Classification {
  const first = at(samples.observed, 0);
  const isOver = (limit: number): boolean => exceeds(signOf(samples.better) * first, base.center, limit);
  if (isOver(base.limit)) return classifySlow(samples, history, base);
  if (isOver(samples.threshold)) return { outcome: 'unsure', current: first, reason: 'inside the noise' };
  return classifyFast(samples, history, base);
}

/** Tests a noisy series of positive values against its history. docs/method.md explains. */
export function testAgainstHistory(samples: Samples): TestResult {
  const sign = signOf(samples.better);
  const history = signedHistory(samples, NOISE_RUNS);
  const base = estimateBaseline(history, samples.launches, samples.threshold, samples.readOnly);
  const { center, limit, noise } = base;
  const { outcome, current, reason, undoesLatestGain = false } = classify(samples, history, base);
  // Within twice the noise, a cleared sample is no outlier. Were it dropped, the history would look ever quieter.
  const first = at(samples.observed, 0);
  const cleared = outcome === 'unsure' || outcome === 'same';
  const ordinary = cleared && symmetricRatio(sign * first, center) <= (noise ?? 1) ** 2;
  return {
    outcome,
    baseline: sign * center,
    current: ordinary ? first : current,
    limit,
    noise,
    reason,
    undoesLatestGain,
  };
}
