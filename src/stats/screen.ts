import { slowdownRatio } from '../model/units.ts';
import type { Samples, TestResult } from './history.ts';

/** This share of the history's noise is a little over one standard deviation. */
const MARGIN_IN_NOISE = 0.8;

/**
 * The first sample that needs no pairing: within the threshold, and a margin short of twice the threshold.
 * `too-noisy` when only an implausibly fast sample could pass.
 */
export function screen(
  { better, threshold, observed }: Pick<Samples, 'better' | 'threshold' | 'observed'>,
  { baseline, noise }: Pick<TestResult, 'baseline' | 'noise'>,
): number | 'suspect' | 'too-noisy' {
  const bound = Math.min(threshold, threshold ** 2 / (noise ?? 1) ** MARGIN_IN_NOISE);
  if (bound < 1 / threshold) return 'too-noisy';
  return observed.find((value) => slowdownRatio(value, baseline, better) <= bound * (1 + 1e-12)) ?? 'suspect';
}
