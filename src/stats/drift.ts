import { LEVEL_RUNS } from './center.ts';
import type { Samples } from './history.ts';
import { runNoise } from './noise.ts';
import { at, beyond, type Course, courseOf, highMedian, signOf, times } from './ratios.ts';

export interface Drift {
  /** The index into `history` at which it began. */
  since: number;
  from: number;
  to: number;
}

/** Creep is reported again only when it has grown by a further one of this many parts of the threshold. */
const RUNGS = 4;

/** A run's median with its neighbours, which drops a lone spike and keeps a step sharp. */
function smoothed(costs: readonly number[], run: number): number {
  const before = at(costs, Math.max(0, run - 1));
  const after = at(costs, run + 1);
  return Math.min(Math.max(at(costs, run), Math.min(before, after)), Math.max(before, after));
}

/** The first run after the last step, whether that was reproduced or only stands in the values. */
function lastStep({ costs, steps }: Course, threshold: number): number {
  const marked = steps.at(-1) ?? 0;
  for (let run = costs.length - 2; run > marked; run--) {
    if (beyond(smoothed(costs, run), smoothed(costs, run - 1), threshold)) return run;
  }
  return marked;
}

/** Whether the current run is beyond the threshold from the best one. For most series it is not, which settles it. */
function spansThreshold({ better, threshold, history }: Pick<Samples, 'better' | 'threshold' | 'history'>): boolean {
  const sign = signOf(better);
  const current = sign * (history.findLast((value) => value !== null) ?? Number.NaN);
  let best = current;
  for (let run = 0; run < history.length; run++) best = Math.min(best, sign * (history[run] ?? sign * best));
  return beyond(current, best, threshold);
}

/**
 * A slowdown that built up since the last step, while it is still growing. `history` ends with the current run.
 *
 * The runs are cut into blocks, and every run of the latest block must be beyond the threshold from every run of the
 * best one. Comparing their medians alone fired on noise in a tenth of the runs of real suites.
 */
export function findDrift(evidence: Pick<Samples, 'better' | 'threshold' | 'history' | 'steps'>): Drift | undefined {
  const { better, threshold, history } = evidence;
  if (!spansThreshold(evidence)) return undefined;
  const course = courseOf(evidence, history.length);
  const { costs } = course;
  const first = lastStep(course, threshold);
  const size = Math.max(2, Math.min(LEVEL_RUNS, Math.floor((costs.length - first) / 4)));
  const floor = Math.min(...costs.slice(-size));
  if (!beyond(floor, Math.min(...costs.slice(first)), threshold)) return undefined;

  const blocks: number[][] = [];
  for (let end = costs.length - size; end - size >= first; end -= size) blocks.push(costs.slice(end - size, end));
  const ceilings = blocks.map((block) => Math.max(...block));
  const ceiling = Math.min(...ceilings);
  if (blocks.length === 0 || !beyond(floor, ceiling, threshold)) return undefined;

  const levels = blocks.slice(0, ceilings.indexOf(ceiling) + 1).map(highMedian);
  const from = at(levels, levels.length - 1);
  const to = highMedian(costs.slice(-size));
  if (!beyond(to, from, (runNoise(course) ?? 1) ** 2)) return undefined;
  const rung = (cost: number): number => Math.floor((RUNGS * Math.log(times(cost, from))) / Math.log(threshold));
  if (rung(to) <= rung(Math.max(...levels))) return undefined;

  // Where it began is the last run that was still no worse than the old level.
  const since = costs.findLastIndex((cost) => cost <= from);
  const runs = history.flatMap((value, run) => (value === null ? [] : [run]));
  return { since: at(runs, since), from: signOf(better) * from, to: signOf(better) * to };
}
