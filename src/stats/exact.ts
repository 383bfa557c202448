import { median, present } from '../model/numbers.ts';
import { slowdownOf } from '../model/report.ts';
import type { Samples, TestResult } from './history.ts';
import { CENTER_RUNS } from './history.ts';
import { at, isOver, percentChange } from './ratios.ts';

/**
 * Tests a series with no noise model: an exact one against its latest value, or one with zeros or negative values,
 * such as a count of errors, against the worst of its recent values.
 */
export function testExact({ better, threshold, history, observed }: Samples, exact: boolean): TestResult {
  const recent = present([...history]).slice(exact ? -1 : -CENTER_RUNS);
  const baseline = recent.at(-1) ?? Number.NaN;
  const worsens = (from: number, to: number): boolean => isOver(slowdownOf(percentChange(from, to), better), threshold);
  const cleared = observed.find((value) => recent.some((past) => !worsens(past, value)));
  const current = cleared ?? median(observed);
  const common = { baseline, current, limit: threshold, noise: null, reason: '' };
  if (cleared === undefined) return { ...common, outcome: 'worse' };
  if (!worsens(baseline, observed[0] ?? current))
    return { ...common, outcome: worsens(current, baseline) ? 'better' : 'same' };
  return {
    ...common,
    outcome: 'unsure',
    reason: cleared === observed[0] ? 'seen in recent runs too' : 'not reproduced',
  };
}

const COUNT_NOISE_RUNS = 20;

/** Two changes may be a commit and its revert, and code does not move a count in one run of five. */
const NOISY_COUNT = { changes: 3, share: 0.2 };

/**
 * By how much a count may rise with no change to the code, as under continuous batching; 0 if it is exact. The signs of
 * that are a `history` that often goes up and down, and `repeats` of one commit that differ.
 */
export function countNoise(history: readonly number[], repeats: readonly number[]): number {
  const changesIn = (values: readonly number[]): number[] =>
    values.slice(1).flatMap((value, before) => value - at(values, before) || []);
  const recent = history.slice(-COUNT_NOISE_RUNS);
  const changes = changesIn(recent);
  const varies =
    changes.length >= Math.max(NOISY_COUNT.changes, NOISY_COUNT.share * recent.length) &&
    new Set(changes.map(Math.sign)).size > 1;
  const sizes = [...(varies ? changes : []), ...changesIn(repeats)].map(Math.abs).sort((a, b) => a - b);
  // Twice the upper quartile is 2.3 standard deviations, and a step of the code among the changes does not move it.
  return 2 * (sizes[Math.floor(0.75 * (sizes.length - 1))] ?? 0);
}
