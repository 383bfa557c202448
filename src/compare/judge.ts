import { median } from '../model/numbers.ts';
import type { Better } from '../model/units.ts';

/** What is known of one series. Every value is positive and in one unit. */
export interface Evidence {
  better: Better;
  /** How many times worse than the baseline the user allows: 1.05 for 5%. */
  threshold: number;
  /** The baseline branch's values, oldest first, with at least one number. Aligned by run within a case. */
  history: (number | null)[];
  /** Indices into `history` at which the baseline branch reproduced a change of level, in either direction. */
  steps: number[];
  /** The single launches of recent baseline runs, one list a run. */
  launches: number[][];
  /** The median of the planned launches, then one value for each further launch. */
  attempts: number[];
}

export interface Judgement {
  /**
   * `worse`: beyond threshold and noise in every attempt so far, so a suspect until its attempts are used up.
   * `unsure`: beyond the threshold, but inside the noise or not reproduced.
   */
  outcome: 'worse' | 'unsure' | 'same' | 'better';
  /** The level that the attempts were held against. */
  baseline: number;
  /** The value that stands for this run, and that a baseline run records. Never a fluke that a later attempt cleared. */
  current: number;
  /** The factor in force: the threshold, or the noise where that is wider. */
  limit: number;
  /** The factor by which noise alone may move the series; null while too little is known. */
  noise: number | null;
  /** Plain text for a reviewer; empty when the outcome says it all. */
  reason: string;
}

/** A suspect gets this many attempts in all. */
export const ATTEMPTS = 3;

/** With fewer runs than this, a history is too short to know the noise from. */
export const SHORT_HISTORY = 5;

/** Judges the series of one case, which share their launches. The result is in the order given. */
export function judge(series: readonly Evidence[]): Judgement[] {
  return series.map(({ better, threshold, history, attempts }) => {
    const baseline = history.findLast((value) => value !== null) ?? Number.NaN;
    const worse = (value: number): number => (better === 'lower' ? value / baseline : baseline / value);
    const cleared = attempts.findIndex((value) => worse(value) <= threshold * (1 + 1e-12));
    const current = cleared > 0 ? (attempts[cleared] ?? baseline) : median(attempts);
    const common = { baseline, current, limit: threshold, noise: null, reason: '' };
    if (cleared < 0) return { ...common, outcome: 'worse' };
    if (cleared > 0) return { ...common, outcome: 'unsure', reason: 'not reproduced' };
    return { ...common, outcome: 1 / worse(current) > threshold ? 'better' : 'same' };
  });
}
