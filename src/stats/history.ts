import { median } from '../model/numbers.ts';
import { type BaselineEstimate, estimateBaseline, slowModeCount } from './center.ts';
import { CENTER_RUNS, MIN_SLOW_MODE_COUNT, NOISE_RUNS } from './constants.ts';
import {
  at,
  exceeds,
  type SeriesHistory,
  type SignedHistory,
  signedHistory,
  signOf,
  symmetricRatio,
} from './ratios.ts';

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
