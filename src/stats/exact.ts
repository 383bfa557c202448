import { median, present } from '../model/numbers.ts';
import { badness } from '../model/report.ts';
import type { Samples, TestResult } from './history.ts';

/** A count that is mostly zero is held against the worst of this many runs. */
const RECENT_RUNS = 7;

/** In percent. From zero, any change is infinite. */
export function percentChange(baseline: number, current: number): number {
  return current === baseline ? 0 : (100 * (current - baseline)) / Math.abs(baseline);
}

/** Judges a series that the noise model cannot: an exact one, which has none, or one with zeros or negative values. */
export function testExact({ better, threshold, history, attempts }: Samples, exact: boolean): TestResult {
  const recent = present(history).slice(exact ? -1 : -RECENT_RUNS);
  const baseline = recent.at(-1) ?? Number.NaN;
  const beyond = (from: number, to: number): boolean =>
    badness(percentChange(from, to), better) > threshold * (1 + 1e-12);
  const cleared = attempts.find((value) => recent.some((level) => !beyond(level, value)));
  const current = cleared ?? median(attempts);
  const common = { baseline, current, limit: threshold, noise: null, reason: '' };
  if (cleared === undefined) return { ...common, outcome: 'worse' };
  if (beyond(baseline, attempts[0] ?? current)) {
    return {
      ...common,
      outcome: 'unsure',
      reason: cleared === attempts[0] ? 'seen in recent runs too' : 'not reproduced',
    };
  }
  return { ...common, outcome: beyond(current, baseline) ? 'better' : 'same' };
}
