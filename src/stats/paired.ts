import type { Better } from '../model/units.ts';
import { margin, robustInterval, trimmedMean } from './interval.ts';
import { at, signOf } from './ratios.ts';

/** The paired test and its stopping rule, on logarithms in which larger is worse. docs/method.md explains. */

/** The share of runs of identical code that may be red, over all looks and series. */
export const RUN_ALPHA = 0.01;

/** The alpha of further series once a run is red, since an error in one no longer changes the verdict. */
export const FOLLOW_UP_ALPHA = 0.05;

export const MIN_PAIRS = 2;
export const DEFAULT_MAX_PAIRS = 30;

/** One-sided, at each look. Stopping at a good moment costs coverage, so this is what a 95% interval takes. */
const INTERVAL_CONFIDENCE = 0.99;

/** One-sided. Most series are unchanged, so this sets the cost of a run. */
const CLEARING_CONFIDENCE = 0.9;

/** The share of its capital that the sign test stakes on a pair: best when nine pairs in ten agree. */
const STAKE = 0.8;

/** Fewer pairs say too little of the noise to give up on. */
const PAIRS_TO_GIVE_UP = 5;

const MAX_SAME_ORDER = 3;

/** When an experiment ends. */
export interface StoppingRule {
  /** The chance that this series is called worse on identical code. */
  alpha: number;
  maxPairs: number;
  /** A ratio. The interval must be this narrow on each side, and a gain of this size counts. */
  precision?: number | undefined;
}

/** One series' values in one unit, by pair. */
export interface PairedSamples extends StoppingRule {
  better: Better;
  /** The slowdown ratio that the user allows. */
  threshold: number;
  base: readonly number[];
  head: readonly number[];
}

export interface PairedResult {
  /** `likely-worse` is undecided, with an estimate beyond the threshold that is probably no accident. */
  outcome: 'worse' | 'better' | 'same' | 'likely-worse' | 'undecided' | 'too-noisy';
  /** Further pairs are not worth their cost. */
  done: boolean;
  /** How many pairs the result rests on. */
  pairs: number;
  /** Head over base. Absent for values that are not all positive. */
  ratio?: number;
  /** The 95% interval of `ratio`. Absent for one pair. */
  interval?: [number, number] | undefined;
  /** The standard deviation of one pair, as a ratio. */
  noise?: number | undefined;
}

/**
 * Whether the base goes first. Random, but an effect of the order must not pass for one of the code: the second pair,
 * which is often the last, reverses the first, and no streak is long.
 */
export function nextOrder(earlier: readonly boolean[], coin: boolean): boolean {
  if (earlier.length === 1) return !earlier[0];
  const last = earlier.slice(-MAX_SAME_ORDER);
  return last.length === MAX_SAME_ORDER && last.every((order) => order === coin) ? !coin : coin;
}

/** The odds against every `slow` value exceeding every `fast` one by chance; 0 if they overlap. */
function separationOdds(fast: readonly number[], slow: readonly number[]): number {
  if (Math.min(...slow) <= Math.max(...fast)) return 0;
  return fast.reduce((odds, _, index) => (odds * (fast.length + index + 1)) / (index + 1), 1);
}

/**
 * Whether `slow` is slower than chance allows. Two tests share `alpha`, and both hold however often one looks, for
 * noise of any shape. Separation is quick on a quiet host. The bet on signs, an e-value, survives outliers and drift,
 * since a pair's random order makes its sign a fair coin. A difference under `small` stakes less.
 */
function isSignificant(fast: readonly number[], slow: readonly number[], small: number, alpha: number): boolean {
  const capital = slow.reduce((product, value, pair) => {
    const difference = value - at(fast, pair);
    return product * (1 + STAKE * (difference / Math.max(Math.abs(difference), small) || 0));
  }, 1);
  return Math.max(capital, separationOdds(fast, slow)) >= 2 / alpha;
}

/** The decision after exactly these pairs. */
function look(base: readonly number[], head: readonly number[], samples: PairedSamples): PairedResult {
  const { alpha, maxPairs, better } = samples;
  const pairs = base.length;
  // Rounding must not put a change of exactly the threshold beyond it.
  const threshold = Math.log(samples.threshold) + 1e-12;
  const precision = Math.log(samples.precision ?? Infinity);
  const resolution = Math.min(threshold, precision);
  const differences = head.map((value, pair) => value - at(base, pair));
  const estimate = trimmedMean(differences);
  const { value: change, error } = estimate;
  const [low, high] = robustInterval(differences, estimate, INTERVAL_CONFIDENCE);
  const clearingMargin = margin(estimate, CLEARING_CONFIDENCE);
  // A gain that may be chance counts as none, or a few lucky pairs would clear a series however noisy the host is.
  const upperBound = Math.max(change, 0) + clearingMargin;
  const tooNoisy = pairs >= PAIRS_TO_GIVE_UP && error * Math.sqrt(pairs / maxPairs) > resolution;

  function decide(): [PairedResult['outcome'], boolean] {
    if (change > threshold) {
      if (low > 0 && isSignificant(base, head, threshold / 2, alpha)) return ['worse', true];
      if (change > clearingMargin || pairs < MIN_PAIRS) return ['likely-worse', false];
    } else if (-change > resolution && -change > clearingMargin) {
      return high < 0 && isSignificant(head, base, resolution / 2, alpha) ? ['better', true] : ['same', false];
    } else if (pairs >= MIN_PAIRS && upperBound < 2 * threshold) return ['same', true];
    return tooNoisy ? ['too-noisy', true] : ['undecided', false];
  }

  const [outcome, decided] = decide();
  const ratioOf = (signed: number): number => Math.exp(signOf(better) * signed);
  const spread = Number.isFinite(error);
  return {
    outcome,
    done: (decided && (high - low <= 2 * precision || tooNoisy)) || pairs >= maxPairs,
    pairs,
    ratio: ratioOf(change),
    interval: spread ? [Math.min(ratioOf(low), ratioOf(high)), Math.max(ratioOf(low), ratioOf(high))] : undefined,
    noise: spread ? Math.exp(error * Math.sqrt(pairs)) : undefined,
  };
}

/** Tests positive values. Call it after every pair, until it is `done`. */
export function testPaired(samples: PairedSamples): PairedResult {
  const signed = (values: readonly number[]): number[] =>
    values.map((value) => signOf(samples.better) * Math.log(value));
  const [base, head] = [signed(samples.base), signed(samples.head)];
  const latest = look(base, head, samples);
  const inDoubt = latest.outcome === 'undecided' || latest.outcome === 'too-noisy';
  const slowdown = (latest.ratio ?? 1) ** signOf(samples.better);
  if (!inDoubt || samples.precision || slowdown > samples.threshold) return latest;
  // Further pairs may have been taken for the case's other series. One that was cleared stays so, unless it now looks slow.
  for (let pairs = base.length - 1; pairs >= MIN_PAIRS; pairs--) {
    const earlier = look(base.slice(0, pairs), head.slice(0, pairs), samples);
    if (earlier.outcome === 'same' && earlier.done) return earlier;
  }
  return latest;
}

/** Whether pairs that all differ in one direction are enough, for values with no ratio, such as counts of errors. */
export function isSeparationEnough(pairs: number, alpha: number): boolean {
  return separationOdds(Array<number>(pairs).fill(0), [1]) >= 1 / alpha;
}
