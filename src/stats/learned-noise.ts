import { mean } from '../model/numbers.ts';
import { at } from './ratios.ts';
import { rootMeanSquare, type Sample, startValue } from './sample.ts';

/** What the baseline branch has learned of a series' noise within a job, and between builds. */

const MIN_RUNS = 3;

/** In thresholds. Starts that are closer than this are ordinary noise, however well most others agree. */
const MIN_SLOW_START = 1.5;

/** In lower quartiles of the differences between starts, which a second speed does not move: about four deviations. */
const SLOW_START = 12;

export interface StartNoise {
  /** The standard deviation of a start, without the slow ones. */
  deviation: number;
  /** A start that is this much slower than another came up at another speed. */
  slowStart: number;
  /** For every start that was seen, how much slower it was than the fastest of its run. */
  delays: number[];
  /** Of a server: by how much its second launch beats its first, and the standard deviation of that. */
  relaunch: { gain: number; deviation: number } | undefined;
}

/** `runs` has a sample for each run that took several launches. Undefined until enough had several starts. */
export function learnStartNoise(runs: readonly Sample[], threshold: number): StartNoise | undefined {
  const values = runs.filter((starts) => starts.length > 1).map((starts) => starts.map(startValue));
  if (values.length < MIN_RUNS) return undefined;
  const differences = values
    .flatMap((starts) => starts.slice(1).map((value, before) => Math.abs(value - at(starts, before))))
    .sort((a, b) => a - b);
  const quartile = at(differences, Math.floor(differences.length / 4));
  const slowStart = Math.max(MIN_SLOW_START * threshold, SLOW_START * quartile);
  const gains = runs.flat().flatMap((launches) => (launches.length > 1 ? at(launches, 0) - at(launches, 1) : []));
  const gain = mean(gains);
  return {
    deviation: rootMeanSquare(differences.filter((one) => one <= slowStart)) / Math.SQRT2,
    slowStart,
    delays: values.flatMap((starts) => starts.map((value) => value - Math.min(...starts))),
    relaunch: gains.length > 0 ? { gain, deviation: rootMeanSquare(gains.map((one) => one - gain)) } : undefined,
  };
}

/** The delays of the starts that came up at a second, slower speed. */
export function secondSpeed(noise: StartNoise | undefined): number[] {
  return noise?.delays.filter((delay) => delay > noise.slowStart) ?? [];
}

/**
 * How many of the starts that were seen would look slow by more than `size`, of how many. A run in which every start
 * was slow shows no delay, so those that do show count one and a half times.
 */
export function slowStarts(noise: StartNoise | undefined, size: number): { slow: number; of: number } {
  const { delays = [] } = noise ?? {};
  const seen = delays.filter((delay) => delay > size).length;
  return { slow: Math.min(delays.length, Math.round(1.5 * seen)), of: delays.length };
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
  const sizes = small.map(Math.abs).sort((a, b) => a - b);
  return at(sizes, Math.floor(0.75 * sizes.length));
}
