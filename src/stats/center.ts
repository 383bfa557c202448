import { runNoise, scatter } from './noise.ts';
import { apart, at, beyond, type Course, highMedian } from './ratios.ts';

/** A median of seven shrugs off three odd runs. */
export const LEVEL_RUNS = 7;

/** A gain that no relaunch reproduced must last this long. Believing a false one would turn the next PR red. */
const GAIN_RUNS = 3;

/** How far back a slow value is remembered. A longer memory also excuses the return of slowdowns that were fixed. */
const MEMORY_RUNS = 2 * LEVEL_RUNS;

/** Values within this factor are the same value. */
const ALIKE = 1.01;

export interface Level {
  cost: number;
  /** A factor; null while too little is known. */
  noise: number | null;
  /** The threshold, or the noise where that is wider. */
  limit: number;
}

function wider(a: number | null, b: number | null): number | null {
  return a === null || b === null ? (a ?? b) : Math.max(a, b);
}

/** Where the baseline branch stands, and how far noise may move it. `known` is the noise from another source. */
export function levelOf(course: Course, threshold: number, known: number | null): Level {
  const { costs, steps } = course;
  const noise = wider(runNoise(course), known);
  const limit = Math.max(threshold, noise ?? 1);
  const latest = at(costs, costs.length - 1);
  const recent = costs.slice(Math.max(costs.length - LEVEL_RUNS, steps.at(-1) ?? 0));
  const worstOfLast = Math.max(...recent.slice(-GAIN_RUNS));
  const middle = highMedian(recent);
  if (beyond(latest, middle, limit)) return { cost: latest, noise, limit };
  if (beyond(middle, worstOfLast, limit ** 2)) return { cost: worstOfLast, noise, limit };
  const lately = noise === null ? null : Math.max(noise, scatter(recent, middle));
  return {
    // A latest run that is a little worse is either noise or the start of a new level, so it counts half.
    cost: latest > middle ? middle / 2 + latest / 2 : middle,
    noise: lately,
    limit: Math.max(threshold, lately ?? 1),
  };
}

/**
 * How often the baseline branch lately went between the level and this very cost. Runs in a row count once, so that
 * the old level before a gain is one visit, however long it lasted.
 */
export function visits({ costs }: Course, cost: number, level: Level): number {
  const halfway = Math.sqrt(level.limit);
  let found = 0;
  let counted = false;
  for (const past of costs.slice(-MEMORY_RUNS)) {
    if (!beyond(past, level.cost, halfway)) counted = false;
    else if (!counted && apart(past, cost) <= ALIKE) {
      counted = true;
      found++;
    }
  }
  return found;
}
