import { slowdownRatio } from '../model/units.ts';
import type { Samples, TestResult } from './history.ts';

/** The history's noise is about 1.4 standard deviations. */
const DEVIATIONS_IN_NOISE = 1.4;

/**
 * The first sample that needs no pairing: within the threshold, and a standard deviation short of twice the threshold.
 * `too-noisy` when only an implausibly fast sample could pass.
 */
export function screen(
  { better, threshold, observed }: Pick<Samples, 'better' | 'threshold' | 'observed'>,
  { baseline, noise }: Pick<TestResult, 'baseline' | 'noise'>,
): number | 'suspect' | 'too-noisy' {
  const bound = Math.min(threshold, threshold ** 2 / (noise ?? 1) ** (1 / DEVIATIONS_IN_NOISE));
  if (bound < 1 / threshold) return 'too-noisy';
  return observed.find((value) => slowdownRatio(value, baseline, better) <= bound * (1 + 1e-12)) ?? 'suspect';
}
