import { slowdownRatio } from '../model/units.ts';
import type { Samples, TestResult } from './history.ts';
import { isOver, type SeriesHistory, signedHistory, signOf } from './ratios.ts';

/** This share of the history's noise is a little over one standard deviation. */
const MARGIN_IN_NOISE = 0.8;

/** The latest run's value. One that was paired may be a lucky job, so then it is the worse of the latest two. */
function latestValue(series: SeriesHistory): number | undefined {
  const { values, paired } = signedHistory(series, 2);
  const latest = paired.includes(values.length - 1) ? values : values.slice(-1);
  return latest.length > 0 ? signOf(series.better) * Math.max(...latest) : undefined;
}

/**
 * The first sample that needs no pairing: within the threshold, and a margin short of twice the threshold.
 * `too-noisy` when only an implausibly fast sample could pass.
 */
export function screen(
  samples: SeriesHistory & Pick<Samples, 'threshold' | 'observed'>,
  { baseline, noise }: Pick<TestResult, 'baseline' | 'noise'>,
): number | 'suspect' | 'too-noisy' {
  const { better, threshold, observed } = samples;
  const bound = Math.min(threshold, threshold ** 2 / (noise ?? 1) ** MARGIN_IN_NOISE);
  if (bound < 1 / threshold) return 'too-noisy';
  // The baseline lags behind a faster host, or a revert that was recorded before its slowdown. The gap could hide one.
  const latest = latestValue(samples) ?? baseline;
  const lags = isOver(slowdownRatio(baseline, latest, better), Math.max(threshold, noise ?? 1) ** 2);
  const reference = lags ? latest : baseline;
  return observed.find((value) => !isOver(slowdownRatio(value, reference, better), bound)) ?? 'suspect';
}
