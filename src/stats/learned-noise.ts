import { mean, median } from '../model/numbers.ts';
import { at, highMedian } from './ratios.ts';
import { rootMeanSquare, type Sample, startValue } from './sample.ts';

/** What the baseline branch has learned of a series' noise within a job, and between builds. */

const MIN_RUNS = 3;

/** In thresholds. Starts that are closer than this are ordinary noise, however well most others agree. */
const MIN_SLOW_START = 1.5;

/** In lower quartiles of the differences between starts, which a second speed does not move: about four deviations. */
const SLOW_START = 12;

/** The same in upper quartiles, of differences from which the second speed has been taken. */
const SLOW_START_BY_UPPER_QUARTILE = 3;

export interface StartNoise {
  /** The standard deviation of a start, without the slow ones. */
  deviation: number;
  /** A start that is this much slower than another came up at another speed. */
  slowStart: number;
  /** For every start that was seen, how much slower it was than a fast start of its run. */
  delays: number[];
  /** Of a server: by how much its second launch beats its first, and the standard deviation of that. */
  relaunch: { gain: number; deviation: number } | undefined;
}

const ascending = (values: readonly number[]): number[] => values.toSorted((a, b) => a - b);

function quantile(values: readonly number[], share: number): number {
  return at(ascending(values), Math.floor(share * values.length));
}

/** The value of a fast run among these: their lower quintile. */
export function fastLevel(runs: readonly number[]): number {
  return at(ascending(runs), Math.ceil(runs.length / 5) - 1);
}

/** Takes the `delay` of a second speed, NaN if there is none, off each run about that much slower than a fast one. */
export function withoutDelay(runs: readonly number[], delay: number): number[] {
  if (Number.isNaN(delay)) return [...runs];
  const fast = fastLevel(runs);
  const isNear = (value: number, excess: number): boolean => Math.abs(value - fast - excess) < delay / 4;
  const countNear = (excess: number): number => runs.filter((value) => isNear(value, excess)).length;
  // With as many runs midway, it is the jobs that differ.
  const twoSpeeds = countNear(delay) > countNear(delay / 2);
  return runs.map((value) => (twoSpeeds && isNear(value, delay) ? value - delay : value));
}

/** Splits the differences between consecutive starts into ordinary noise and a second speed. */
function ordinaryNoise(differences: readonly number[], threshold: number): Pick<StartNoise, 'deviation' | 'slowStart'> {
  const beyond = (limit: number): number => Math.max(MIN_SLOW_START * threshold, limit);
  // Where most differences are alike and far from zero, they are the second speed, and the noise is their scatter.
  const usual = highMedian(differences);
  const scatter = differences.map((one) => Math.min(one, Math.abs(one - usual)));
  const limit = SLOW_START_BY_UPPER_QUARTILE * quantile(scatter, 0.75);
  const [noise, slowStart] =
    usual > beyond(2 * limit)
      ? [scatter, beyond(limit)]
      : [differences, beyond(SLOW_START * quantile(differences, 0.25))];
  return { deviation: rootMeanSquare(noise.filter((one) => one <= slowStart)) / Math.SQRT2, slowStart };
}

/** `runs` has a sample for each run that took several launches. Undefined until enough had several starts. */
export function learnStartNoise(runs: readonly Sample[], threshold: number): StartNoise | undefined {
  const values = runs.filter((starts) => starts.length > 1).map((starts) => starts.map(startValue));
  if (values.length < MIN_RUNS) return undefined;
  const differences = values.flatMap((starts) =>
    starts.slice(1).map((value, before) => Math.abs(value - at(starts, before))),
  );
  const { deviation, slowStart } = ordinaryNoise(differences, threshold);
  const delaysAfter = (levels: readonly number[]): number[] =>
    values.flatMap((starts, run) => starts.map((value) => value - at(levels, run)));
  const fastest = values.map((starts) => Math.min(...starts));
  const delay = median(delaysAfter(fastest).filter((one) => one > slowStart));
  const gains = runs.flat().flatMap((launches) => (launches.length > 1 ? at(launches, 0) - at(launches, 1) : []));
  const gain = mean(gains);
  return {
    deviation,
    slowStart,
    // A run in which every start was slow, as in a slow spell of the host, shows it only beside the other runs.
    delays: delaysAfter(withoutDelay(fastest, delay)),
    relaunch: gains.length > 0 ? { gain, deviation: rootMeanSquare(gains.map((one) => one - gain)) } : undefined,
  };
}

/** The delays of the starts that came up at a second, slower speed. */
export function secondSpeed(noise: StartNoise | undefined): number[] {
  return noise?.delays.filter((delay) => delay > noise.slowStart) ?? [];
}

/** How many of the starts that were seen would look slow by more than `size`, of how many. */
export function slowStarts(noise: StartNoise | undefined, size: number): { slow: number; of: number } {
  const { delays = [] } = noise ?? {};
  return { slow: delays.filter((delay) => delay > size).length, of: delays.length };
}

/** The runs that are searched for steps between builds. */
export const BUILD_NOISE_RUNS = 30;

/** Two steps may be a commit and its revert, and the next PR may bring that commit back. */
const MIN_BUILD_STEPS = 3;

/** Code does not move a series back and forth in one commit of five. */
const MIN_SHARE_OF_RUNS = 0.2;

/** In thresholds. A larger step is the code's, however often it happens. */
const MAX_BUILD_STEP = 3;

/**
 * How far builds of equally fast code differ, as cached autotuning makes them; 0 if they do not. `steps` are the sizes
 * of the steps that pairs found in the latest `runs`. The sign of it is many small steps that lead nowhere.
 */
export function learnBuildNoise(steps: readonly number[], runs: number, threshold: number): number {
  const small = steps.filter((step) => Math.abs(step) < MAX_BUILD_STEP * threshold);
  if (small.length < Math.max(MIN_BUILD_STEPS, MIN_SHARE_OF_RUNS * runs)) return 0;
  const falls = small.filter((step) => step < 0).length;
  if (4 * Math.min(falls, small.length - falls) < small.length) return 0;
  return quantile(small.map(Math.abs), 0.75);
}
