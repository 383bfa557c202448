import { at, beyond, courseOf, signOf } from './costs.ts';
import type { Evidence } from './judge.ts';
import { runNoise } from './noise.ts';

export interface Creep {
  /** The index into `history` of the last run at the old level. */
  since: number;
  from: number;
  to: number;
}

/** Creep that has stopped is reported for this many runs more. */
const REPORTED_RUNS = 5;

/** Each run's median with its neighbours, which drops lone spikes and keeps steps sharp. The newest run has none. */
function smooth(costs: readonly number[]): number[] {
  const levels = costs.slice(0, -1);
  for (let run = 1; run < levels.length; run++) {
    const before = at(costs, run - 1);
    const after = at(costs, run + 1);
    levels[run] = Math.min(Math.max(at(costs, run), Math.min(before, after)), Math.max(before, after));
  }
  return levels;
}

/** A slowdown beyond threshold and noise that built up since the last step. `history` ends with the current run. */
export function findCreep(evidence: Pick<Evidence, 'better' | 'threshold' | 'history' | 'steps'>): Creep | undefined {
  const { better, threshold, history } = evidence;
  const course = courseOf(evidence, history.length);
  const costs = course.costs.slice(course.steps.at(-1) ?? 0);
  const levels = smooth(costs);
  const end = levels.length - 1;
  const now = at(levels, end);
  if (!levels.some((level) => beyond(now, level, threshold))) return undefined;
  const noise = runNoise(course) ?? 1;
  const limit = Math.max(threshold, noise ** 2);
  let start = end;
  for (let run = end; run > 0 && !beyond(at(levels, run), at(levels, run - 1), threshold); run--) {
    if (at(levels, run - 1) < at(levels, start)) start = run - 1;
  }
  const from = at(levels, start);
  if (!beyond(now, from, limit) || !beyond(now, at(levels, Math.max(start, end - REPORTED_RUNS)), limit ** 0.25))
    return undefined;
  const runs = history.flatMap((value, run) => (value === null ? [] : [run]));
  return { since: at(runs, runs.length - costs.length + start), from: signOf(better) * from, to: signOf(better) * now };
}
