import { median } from '../model/numbers.ts';
import type { Better } from '../model/units.ts';
import { type Level, levelOf, visits } from './center.ts';
import { launchNoise, NOISE_RUNS } from './noise.ts';
import { apart, at, beyond, type Course, courseOf, signOf } from './ratios.ts';

export { SHORT_HISTORY } from '../model/history.ts';
export { DEFAULT_THRESHOLD, worseFactor } from '../model/units.ts';

/** What is known of one series. Every value is positive and in one unit. */
export interface Samples {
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

export interface TestResult {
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

type Finding = Pick<TestResult, 'outcome' | 'current' | 'reason'>;

/** The first attempt was beyond the limit. Once an attempt clears it, later ones do not count. */
function judgeSuspect({ better, attempts }: Samples, course: Course, level: Level): Finding {
  const sign = signOf(better);
  for (const current of attempts) {
    if (!beyond(sign * current, level.cost, level.limit))
      return { outcome: 'unsure', current, reason: 'not reproduced' };
    if (visits(course, sign * current, level) >= VISITS_OF_A_MODE) {
      return { outcome: 'unsure', current, reason: 'a slow value that the baseline also gives at times' };
    }
  }
  const current = median(attempts);
  const { costs, steps } = course;
  const freshGain =
    steps.at(-1) === costs.length - 1 && !beyond(sign * current, at(costs, costs.length - 2), level.limit);
  return { outcome: 'worse', current, reason: freshGain ? 'undoes a gain that one baseline run has shown' : '' };
}

/** The first attempt was within the threshold, or better. */
function judgeGain({ better, attempts }: Samples, { costs }: Course, level: Level): Finding {
  const sign = signOf(better);
  // A gain that the latest run already showed is not this run's.
  const best = Math.min(level.cost, at(costs, costs.length - 1));
  const plain = attempts.findIndex((value) => !beyond(best, sign * value, level.limit));
  if (plain < 0) return { outcome: 'better', current: median(attempts), reason: '' };
  // The launch that refutes a gain may itself be a slow fluke, which must not be recorded either.
  const refuting = at(attempts, plain);
  const current = beyond(sign * refuting, level.cost, level.limit) ? sign * level.cost : refuting;
  return { outcome: 'same', current, reason: plain > 0 ? 'a gain that was not reproduced' : '' };
}

function judgeOne(evidence: Samples): TestResult {
  const { better, threshold, launches, attempts } = evidence;
  const sign = signOf(better);
  const course = courseOf(evidence, NOISE_RUNS);
  const level = levelOf(course, threshold, launchNoise(launches, course.costs.length));
  const { cost, limit, noise } = level;
  const first = at(attempts, 0);
  let finding: Finding;
  if (beyond(sign * first, cost, limit)) finding = judgeSuspect(evidence, course, level);
  else if (beyond(sign * first, cost, threshold))
    finding = { outcome: 'unsure', current: first, reason: 'inside the noise' };
  else finding = judgeGain(evidence, course, level);
  const { outcome, reason } = finding;
  // Within twice the noise, a cleared attempt is no fluke. Were it dropped, the history would look ever quieter.
  const ordinary = (outcome === 'unsure' || outcome === 'same') && apart(sign * first, cost) <= (noise ?? 1) ** 2;
  return { outcome, baseline: sign * cost, current: ordinary ? first : finding.current, limit, noise, reason };
}

/** Judges the series of one case, which share their launches. The result is in the order given. docs/method.md explains. */
export function judge(series: readonly Samples[]): TestResult[] {
  return series.map(judgeOne);
}
