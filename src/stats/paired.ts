import { describeValue } from '../model/text.ts';
import { type Better, slowdownRatio } from '../model/units.ts';
import type { TestResult } from './history.ts';
import { trimOutlier } from './noise.ts';

/** Positive values of one series, in one unit. */
export interface PairedSamples {
  better: Better;
  threshold: number;
  unit: string;
  /** The head's launches from before the base was built. */
  before: number[];
  /** The interleaved launches. */
  base: number[];
  head: number[];
}

/**
 * Judges the head against the base commit, measured side by side. `suspect` is what the history said, if there is one.
 * Each side stands for its best launch: noise mostly slows, and the first launch of a fresh build is often cold.
 */
export function testPaired(samples: PairedSamples, suspect: TestResult | undefined): TestResult {
  const { better, threshold, unit } = samples;
  const worse = (value: number, than: number): number => slowdownRatio(value, than, better);
  const best = (values: number[]): number => (better === 'lower' ? Math.min(...values) : Math.max(...values));
  const [base, head] = [best(samples.base), best(samples.head)];
  // Beside a base that is as fast as ever, one lucky launch does not make the head's slowdown the host's.
  const before = suspect && worse(base, suspect.baseline) <= threshold ? suspect.current : best(samples.before);
  // With no history, only the scatter between launches of the same code tells the noise.
  const scatter = [samples.before, samples.head].map((values) => Math.max(...values) / Math.min(...values));
  const noise = suspect ? suspect.noise : trimOutlier(Math.max(...scatter), [...samples.before, ...samples.head]);
  const limit = suspect?.limit ?? Math.max(threshold, noise ?? 1);
  const figures = `${describeValue(head, unit)} against ${describeValue(base, unit)}`;
  const common = suspect ?? { baseline: base, current: head, limit, noise };

  // The history has already ruled out noise, so the pair has only to say whose slowdown it is.
  if (suspect ? worse(head, base) > threshold : worse(best([head, before]), base) > limit) {
    return { ...common, outcome: 'worse', reason: `confirmed beside the base commit: ${figures}` };
  }
  if (worse(before, base) > limit && worse(before, head) > threshold) {
    const reason = `it recovered only after the base was built (${figures}), so \`build\` may have replaced this checkout's own build`;
    return { ...common, current: suspect?.current ?? before, outcome: 'worse', reason };
  }
  if (suspect) {
    const reason = `the base commit is as slow on this runner (${figures}): a slow host, or commits that no run has measured`;
    return { ...common, outcome: 'unsure', reason };
  }
  const reason = 'measured beside the base commit';
  if (worse(head, base) > threshold) return { ...common, outcome: 'unsure', reason: `${reason}, and inside the noise` };
  return { ...common, outcome: worse(base, head) > limit ? 'better' : 'same', reason };
}
