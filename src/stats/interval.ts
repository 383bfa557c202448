import jStat from 'jstat';
import { mean } from '../model/numbers.ts';
import { at } from './ratios.ts';

/** The share that is cut from each end: from four values on, one outlier on either side does no harm. */
const TRIM = 0.25;

/** A trimmed mean with its standard error, after Tukey and McLaughlin. */
export interface Estimate {
  value: number;
  /** Infinite for a single value. */
  error: number;
  degrees: number;
}

export function trimmedMean(values: readonly number[]): Estimate {
  const sorted = values.toSorted((a, b) => a - b);
  const cut = Math.floor(TRIM * sorted.length);
  const kept = sorted.slice(cut, sorted.length - cut);
  const winsorized = sorted.map((value) => Math.min(Math.max(value, at(kept, 0)), at(kept, kept.length - 1)));
  const center = mean(winsorized);
  const squares = winsorized.reduce((sum, value) => sum + (value - center) ** 2, 0);
  const degrees = kept.length - 1;
  return { value: mean(kept), error: degrees > 0 ? Math.sqrt(squares / (kept.length * degrees)) : Infinity, degrees };
}

const quantiles = new Map<string, number>();

/** The distance from the estimate to its one-sided confidence bound. */
export function margin({ error, degrees }: Omit<Estimate, 'value'>, confidence: number): number {
  if (degrees < 1) return Infinity;
  const key = `${confidence} ${degrees}`;
  const quantile = quantiles.get(key) ?? jStat.studentt.inv(confidence, degrees);
  quantiles.set(key, quantile);
  return quantile * error;
}
