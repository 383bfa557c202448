import jStat from 'jstat';

const quantiles = new Map<string, number>();

/** The distance from an estimate with this standard error to its one-sided confidence bound. */
export function margin({ error, degrees }: { error: number; degrees: number }, confidence: number): number {
  if (degrees < 1) return Infinity;
  const key = `${confidence} ${degrees}`;
  const quantile = quantiles.get(key) ?? jStat.studentt.inv(confidence, degrees);
  quantiles.set(key, quantile);
  return quantile * error;
}
