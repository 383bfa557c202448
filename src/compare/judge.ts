import { median } from '../model/numbers.ts';
import type { Better } from '../model/units.ts';
import { at, beyond, courseOf, signOf } from './costs.ts';
import { levelOf, visits } from './level.ts';
import { launchNoise } from './noise.ts';

export { worseFactor } from '../model/units.ts';
export { SHORT_HISTORY } from './noise.ts';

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

/** One visit may have been a slowdown and its fix. Two make a slow mode. */
const VISITS_OF_A_MODE = 2;

function judgeOne({ better, threshold, history, steps, launches, attempts }: Evidence): Judgement {
  const sign = signOf(better);
  const course = courseOf(better, history, steps);
  const { costs } = course;
  const { cost: level, noise } = levelOf(course, threshold, launchNoise(launches, costs.length));
  const limit = Math.max(threshold, noise ?? 1);
  const baseline = sign * level;
  const first = at(attempts, 0);

  if (beyond(sign * first, level, limit)) {
    for (const [attempt, current] of attempts.entries()) {
      let reason = '';
      if (!beyond(sign * current, level, limit)) reason = 'not reproduced';
      else if (visits(costs, sign * current, level, limit) >= VISITS_OF_A_MODE) {
        reason = `${attempt > 0 ? 'then ' : ''}a slow value that the baseline also gives at times`;
      }
      if (reason) return { outcome: 'unsure', baseline, current, limit, noise, reason };
    }
    return { outcome: 'worse', baseline, current: median(attempts), limit, noise, reason: '' };
  }

  if (beyond(sign * first, level, threshold)) {
    return { outcome: 'unsure', baseline, current: first, limit, noise, reason: 'inside the noise' };
  }

  // A gain that the latest run already showed is not this run's.
  const best = Math.min(level, at(costs, costs.length - 1));
  const ordinary = attempts.find((value) => !beyond(best, sign * value, limit));
  if (ordinary === undefined)
    return { outcome: 'better', baseline, current: median(attempts), limit, noise, reason: '' };
  // The launch that refutes a gain may itself be a slow fluke, which must not be recorded.
  const current = beyond(sign * ordinary, level, limit) ? baseline : ordinary;
  return { outcome: 'same', baseline, current, limit, noise, reason: '' };
}

/** Judges the series of one case, which share their launches. The result is in the order given. docs/method.md explains. */
export function judge(series: readonly Evidence[]): Judgement[] {
  return series.map(judgeOne);
}
