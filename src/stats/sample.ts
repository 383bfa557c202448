import { mean } from '../model/numbers.ts';
import type { Better } from '../model/units.ts';
import { signOf } from './ratios.ts';

/**
 * One series' launches on one side, by start and in order. A start is that of a server; with no server, each launch is
 * a start of its own. The tests take logarithms, negated where higher is better, so that larger is always worse.
 */
export type Sample = readonly (readonly number[])[];

/** For positive values. */
export function toLog(sample: Sample, better: Better): number[][] {
  return sample.map((launches) => launches.map((value) => signOf(better) * Math.log(value)));
}

/** The mean of a start's faster half. A disturbance makes a launch slower, and hardly ever faster. */
export function startValue(launches: readonly number[]): number {
  return mean(launches.toSorted((a, b) => a - b).slice(0, Math.max(1, launches.length >> 1)));
}

export function rootMeanSquare(values: readonly number[]): number {
  return Math.sqrt(mean(values.map((value) => value * value)));
}

/** The least noise that is assumed of a start. A few launches that happen to agree do not show that there is none. */
export function leastNoise(threshold: number): number {
  return Math.min(0.005, threshold / 10);
}

/** A slowdown of this many thresholds must not be cleared. Twice 5% is 10%, which in logarithms is a little under two. */
export const MUST_NOT_CLEAR = 1.9;
