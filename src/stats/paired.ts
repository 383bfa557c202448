import { median } from '../model/numbers.ts';
import { chanceOfSlowerPairs, chanceOfSlowHead, chanceOfSlowStarts } from './chance.ts';
import { type ChangeEstimate, estimateFromPairs, estimateFromStarts } from './estimate.ts';
import { margin } from './interval.ts';
import { type StartNoise, secondSpeed, slowStarts } from './learned-noise.ts';
import { leastNoise, MUST_NOT_CLEAR, type Sample, startValue } from './sample.ts';

/** The test of the head against the base, and its stopping rule. docs/method.md explains. */

/** The share of runs of identical code that may be red, over all looks and series. */
export const RUN_ALPHA = 0.01;

/** The share of slowdowns of twice the threshold that may be cleared, over all looks. */
const MISS_RATE = 0.1;

/** The look after n pairs spends that rate over n to this power. The simulations of `npm run bench:pairs` set it. */
const SPENDING = 1.5;

/** A server's first look counts as this many pairs, and so spends the most: each later one costs a start. */
const FIRST_LOOK = 1.35;

/** On a host this many times noisier than main's, the screen has used half of the miss rate. */
const NOISIER_HOST = 3;

/** The part of that which is allowed for a base whose every start was slow. */
const SLOW_BASE_RATE = 0.05;

export const DEFAULT_MAX_PAIRS = 30;

/** One-sided, at each look. Stopping at a good moment costs coverage, so this is what a 95% interval takes. */
const INTERVAL_CONFIDENCE = 0.99;

/** One-sided. A change that is this sure is pursued, however noisy the host. */
const LIKELY = 0.9;

/** What the baseline branch learned counts as this many degrees of freedom, until the job has enough of its own. */
const LEARNED_DEGREES = 3;
const ENOUGH_DEGREES = 8;

/** Fewer pairs say too little of the noise to give up on. One that looks twice the threshold slower gets twice as many. */
const PAIRS_TO_GIVE_UP = 5;

/**
 * While a change is being proved, the head gets this many starts for each of the base's, which the history knows. It
 * gets one more when only a run of slow starts is left to rule out, which no start of the base can do.
 */
const HEAD_STARTS = 3;

const MAX_SAME_ORDER = 3;

/** When an experiment ends. */
export interface StoppingRule {
  /** The chance that one series is called worse on identical code. */
  alpha: number;
  maxPairs: number;
  /** A ratio. The interval must be this narrow on each side, and a gain of this size counts. */
  precision?: number | undefined;
}

/** What the history says of a series in this job. */
export interface Prior {
  noise?: StartNoise | undefined;
  /** How far builds of equally fast code differ. */
  buildNoise?: number;
  /** Where the base usually lies. */
  center?: number | undefined;
  /** The best that the base is expected to be in any job. Absent where the history may not describe this base. */
  fastJob?: number | undefined;
  /** The screen saw that this job's launches vary no more than those of the history. */
  quiet?: boolean;
  /** In standard deviations: see `agreementTolerance`. */
  tolerance?: number;
}

export interface PairedSamples extends StoppingRule, Prior {
  /** With no server, those at the same position are a pair. */
  base: Sample;
  head: Sample;
  server: boolean;
  threshold: number;
}

export interface PairedResult {
  /**
   * `likely-worse` is undecided, with an estimate beyond the threshold that is probably no accident. `likely-better` is
   * cleared, with a gain that is not proved. `builds-differ` is a change no larger than those between builds of main.
   */
  outcome: 'worse' | 'better' | 'same' | 'likely-worse' | 'likely-better' | 'builds-differ' | 'undecided' | 'too-noisy';
  /** Further launches are not worth their cost. */
  done: boolean;
  /** The side of a server whose next start would tell most, unless both would tell as much. */
  next: 'base' | 'head' | undefined;
  base: number;
  change: number;
  /** Half the width of the 95% interval of `change`. Infinite while nothing is known of the noise. */
  margin: number;
  /** The standard deviation of one pair. */
  noise: number;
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

/** Whether it is the head that has left the history. Only then do the history's starts speak for the base. */
function isBaseUsual({ noise, center }: PairedSamples, { base, change }: ChangeEstimate): boolean {
  return !!noise && center !== undefined && Math.sign(change) * (center - base) < Math.abs(change) / 2;
}

/** The chance that starts which happen to be slow, or fast, make a change of `size` in the estimate's direction. */
function chanceOfOddStarts(samples: PairedSamples, estimate: ChangeEstimate, size: number): number {
  const sign = Math.sign(estimate.change);
  const [base = [], head = []] = [samples.base, samples.head].map((side) => side.map((one) => sign * startValue(one)));
  const seen = slowStarts(isBaseUsual(samples, estimate) ? samples.noise : undefined, size / 2);
  const cut = sign * (estimate.base + estimate.change) - size / 2;
  if (!samples.server) return Math.min(chanceOfSlowHead(base, head, cut, seen), chanceOfSlowerPairs(base, head));
  // The history may have seen few slow starts by luck. A slow start of the base shows that one with none did.
  const describesBase = seen.slow > 0 || (seen.of > 0 && base.every((value) => value <= cut));
  if (!describesBase) return chanceOfSlowHead(base, head, cut, { slow: 0, of: 0 });
  // Each further start of the base is one more look at that luck.
  return base.length * chanceOfSlowHead(base, head, cut, seen);
}

/** The chance that every start of the base was slow by more than `size`, which would hide as much of a slowdown. */
function chanceOfSlowBase(samples: PairedSamples, { base }: ChangeEstimate, size: number): number {
  const { server, noise, threshold, center = Infinity, fastJob = -Infinity } = samples;
  // One start that is far slower than the history may be the first sign of a second speed.
  if (server && samples.base.length === 1 && base - center > MUST_NOT_CLEAR * threshold) return 1;
  // The margin covers ordinary noise. A second speed is measured with noise too, so one that is nearly slow enough counts.
  const least = Math.max(size - threshold, noise?.slowStart ?? 0);
  const { slow, of } = slowStarts(noise, least);
  // A start cannot have been much slower than it is beyond a fast job.
  const tooSlow = slowStarts(noise, Math.max(least, base - fastJob + threshold)).slow;
  const hiding = slow - tooSlow;
  // The share is known from few starts, and is tried at every look, so each slow one counts twice.
  return chanceOfSlowStarts(samples.base.length, { slow: 2 * hiding, of: of + hiding });
}

/** What an interval must allow for while all of a side's starts may have come up at the slower of two speeds. */
function secondSpeedMargin({ base, head, server, noise }: PairedSamples): number {
  const slow = server ? secondSpeed(noise) : [];
  const chance = chanceOfSlowStarts(Math.min(base.length, head.length), slowStarts(noise, noise?.slowStart ?? 0));
  return slow.length > 0 && chance > SLOW_BASE_RATE ? median(slow) : 0;
}

/** The decision after exactly these starts. */
function look(samples: PairedSamples): PairedResult {
  const { base, head, server, noise, alpha, maxPairs, buildNoise = 0, tolerance = 0 } = samples;
  // Rounding must not put a change of exactly the threshold beyond it.
  const threshold = samples.threshold + 1e-12;
  const precision = Math.log(samples.precision ?? Infinity);
  const resolution = Math.min(threshold, precision);
  const estimate = server
    ? estimateFromStarts(base, head, noise, resolution)
    : estimateFromPairs(base, head, resolution);
  const { change, degrees } = estimate;
  const size = Math.abs(change);
  const pairs = Math.min(base.length, head.length);

  const own = Math.max(Math.sqrt(estimate.variance), leastNoise(resolution));
  const learned = noise && degrees < ENOUGH_DEGREES ? Math.max(noise.deviation, leastNoise(resolution)) : 0;
  // A pair's launches are neighbours in time, and may well agree better than those that main learned from.
  const deviation = server || degrees === 0 ? Math.max(own, learned) : own;
  const error = deviation * Math.sqrt(estimate.weight);
  const asLearned = learned > 0 && (degrees > 0 ? estimate.variance <= (tolerance * learned) ** 2 : samples.quiet);
  const helped = { error: Math.max(own, learned) * Math.sqrt(estimate.weight), degrees: degrees + LEARNED_DEGREES };
  const bound = (confidence: number): number =>
    Math.min(margin({ error, degrees }, confidence), asLearned ? margin(helped, confidence) : Infinity);
  // Each look spends a part of the error rates, which shrinks as the looks go on.
  const rate =
    noise && own > NOISIER_HOST * Math.max(noise.deviation, leastNoise(resolution)) ? MISS_RATE / 2 : MISS_RATE;
  const clearingMargin = bound(1 - rate / Math.max(server ? FIRST_LOOK : 2, pairs) ** SPENDING);
  const hidden = MUST_NOT_CLEAR * threshold;
  const beyondBuilds = buildNoise > 0 ? buildNoise + threshold / 2 : 0;

  /** A proof rests on this job's own degrees of freedom, so that it holds on a host far noisier than main's. */
  const isBeyondNoise = (): boolean =>
    size - buildNoise > margin({ error, degrees }, 1 - alpha / (2 * pairs * estimate.choices));
  const isProved = (): boolean => isBeyondNoise() && chanceOfOddStarts(samples, estimate, size - buildNoise) <= alpha;

  function decide(): PairedResult['outcome'] {
    if (size > threshold && size <= beyondBuilds)
      return size + clearingMargin < beyondBuilds + threshold / 2 ? 'builds-differ' : 'undecided';
    if (change > threshold)
      return isProved() ? 'worse' : change - buildNoise > bound(LIKELY) ? 'likely-worse' : 'undecided';
    // In a single pair, a cold launch of the base would look like a gain.
    const isGain = degrees > 0 && -change > resolution && -change > clearingMargin;
    if (degrees === 0 && size > threshold) return 'undecided';
    if (isGain && isProved()) return 'better';
    // A gain that may be chance counts as none, or a few lucky pairs would clear a series however noisy the host is.
    if (!isGain && Math.max(change, 0) + clearingMargin >= hidden) return 'undecided';
    if (chanceOfSlowBase(samples, estimate, hidden - change) > SLOW_BASE_RATE) return 'undecided';
    return isGain ? 'likely-better' : 'same';
  }

  const patience = change > hidden ? 2 * PAIRS_TO_GIVE_UP : PAIRS_TO_GIVE_UP;
  const tooNoisy = pairs >= patience && error * Math.sqrt(pairs / maxPairs) > resolution;
  const decided = decide();
  const outcome = decided === 'undecided' && tooNoisy ? 'too-noisy' : decided;
  const isLikely = outcome === 'likely-worse' || outcome === 'likely-better';
  const half = bound(INTERVAL_CONFIDENCE);
  // A low `maxPairs` must not put red out of reach: a head that has been slower every time goes on until it is proved.
  const separate = Math.min(...head.map(startValue)) - Math.max(...base.map(startValue)) > threshold;
  const most = change > threshold && separate ? Math.max(maxPairs, DEFAULT_MAX_PAIRS) : maxPairs;
  const headStarts = isLikely && isBaseUsual(samples, estimate) ? HEAD_STARTS + Number(isBeyondNoise()) : 1;
  const lack = headStarts * base.length - head.length;
  return {
    outcome,
    done:
      (!isLikely && outcome !== 'undecided' && (half <= precision || tooNoisy || pairs >= maxPairs)) ||
      Math.max(base.length, head.length) >= most,
    next: lack > 0 ? 'head' : lack < 0 || headStarts > 1 ? 'base' : undefined,
    base: estimate.base,
    change,
    margin: half + secondSpeedMargin(samples),
    noise: Math.SQRT2 * deviation,
  };
}

/** Tests positive values. Call it after every pair or start, until it is `done`. */
export function testPaired(samples: PairedSamples): PairedResult {
  const latest = look(samples);
  const inDoubt = latest.outcome === 'undecided' || latest.outcome === 'too-noisy';
  if (!inDoubt || samples.precision || latest.change > samples.threshold) return latest;
  // Further launches may have been taken for the case's other series. One that was cleared stays so, unless it now looks slow.
  const { base, head } = samples;
  for (let starts = Math.min(base.length, head.length) - 1; starts > 0; starts--) {
    const earlier = look({ ...samples, base: base.slice(0, starts), head: head.slice(0, starts) });
    if (earlier.outcome === 'same') return earlier;
  }
  return latest;
}

/**
 * For values that have no ratios, such as counts of errors that may be zero. `isBeyond` tells whether its second value
 * is worse than its first by more than the threshold. A change must show in the medians and in three pairs of four.
 */
export function testSigns(
  base: readonly number[],
  head: readonly number[],
  isBeyond: (from: number, to: number) => boolean,
  { alpha, maxPairs }: StoppingRule,
): Pick<PairedResult, 'outcome' | 'done'> {
  for (const [from, to, way] of [
    [base, head, 'worse'],
    [head, base, 'better'],
  ] as const) {
    const moved = to.filter((value, pair) => value > (from[pair] ?? value)).length;
    if (4 * moved < 3 * to.length || !isBeyond(median(from), median(to))) continue;
    const bySeparation = chanceOfSlowHead(from, to, Math.max(...from), { slow: 0, of: 0 });
    if (Math.min(bySeparation, chanceOfSlowerPairs(from, to)) <= alpha) return { outcome: way, done: true };
    const most = way === 'worse' && moved === to.length ? Math.max(maxPairs, DEFAULT_MAX_PAIRS) : maxPairs;
    return { outcome: `likely-${way}`, done: to.length >= most };
  }
  return base.length > 1 ? { outcome: 'same', done: true } : { outcome: 'undecided', done: maxPairs <= 1 };
}
