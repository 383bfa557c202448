import { SHORT_HISTORY } from '../model/history.ts';
import { apart, at, type Course, lowMedian } from './ratios.ts';

/** Enough changes for a stable median, and few enough to follow a benchmark that has become noisier or quieter. */
export const NOISE_RUNS = 50;

/** About 1.4 standard deviations. That is little for one draw, but a suspect must exceed it three times. */
const CHANGES_IN_NOISE = 1.5;

/** Among a few values, a spread of more than this many median distances is the work of one fluke. */
const FLUKE = 8;

/** Steps of which the very next run took back half or more. The relaunches agreed, so it was the job and not the code. */
function bounces({ costs, steps }: Course): number {
  let found = 0;
  let back = 0;
  for (const step of steps) {
    const before = at(costs, step - 1);
    const kept = (at(costs, step + 1) - before) / (at(costs, step) - before);
    if (step === back || !(kept <= 0.5)) continue;
    found++;
    back = step + 1;
  }
  return found;
}

/** The noise between runs, as a factor. Null with fewer than two changes, since a single one may be a step. */
export function runNoise(course: Course): number | null {
  const { costs, steps } = course;
  // One bounce may be a commit and its revert.
  const byJob = bounces(course) >= 2;
  const changes: number[] = [];
  for (let run = Math.max(1, costs.length - NOISE_RUNS + 1); run < costs.length; run++) {
    if (byJob || steps.length === 0 || !steps.includes(run)) changes.push(apart(at(costs, run), at(costs, run - 1)));
  }
  if (changes.length < 2) return null;
  const usual = lowMedian(changes) ** CHANGES_IN_NOISE;
  // Relaunches cannot shed noise that lasts for a job, so there one draw has to do the work of three. Hosts that take
  // turns make every change a large one, though, and doubling that would excuse far more than any of them has shown.
  const noise = byJob ? Math.min(usual ** 2, apart(Math.max(...costs), Math.min(...costs)) ** CHANGES_IN_NOISE) : usual;
  // One odd run makes two changes, which in a short history are most of them.
  return costs.length < SHORT_HISTORY ? lessFluke(noise, costs) : noise;
}

/** Twice the median distance of costs from their level, as a factor. Of three values, the farthest does not count. */
export function scatter(costs: readonly number[], level: number): number {
  return lowMedian(costs.map((cost) => apart(cost, level))) ** 2;
}

/** A spread of these few values, narrowed where it is the work of one of them. */
export function lessFluke(spread: number, values: readonly number[]): number {
  return Math.min(spread, scatter(values, lowMedian(values)) ** (FLUKE / 2));
}

/** The typical range of one run's launches, as a factor, while the runs alone are too few to be trusted. */
export function launchNoise(launches: readonly (readonly number[])[], runs: number): number | null {
  if (runs >= 2 * SHORT_HISTORY) return null;
  // Of two launches, either may be a fluke.
  const ranges = launches
    .filter((values) => values.length >= 3)
    .map((values) => lessFluke(Math.max(...values) / Math.min(...values), values));
  return ranges.length === 0 ? null : lowMedian(ranges);
}
