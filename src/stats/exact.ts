import { median, present } from '../model/numbers.ts';
import { slowdownOf } from '../model/report.ts';
import type { Samples, TestResult } from './history.ts';
import { CENTER_RUNS } from './history.ts';
import { isOver, percentChange } from './ratios.ts';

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
