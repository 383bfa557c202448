import type { Samples } from './history.ts';
import { CENTER_RUNS, runNoise } from './history.ts';
import { at, exceeds, highMedian, type SignedHistory, signedHistory, signedRatio, signOf } from './ratios.ts';

export interface Drift {
  /** The index into `history` at which it began. */
  since: number;
  from: number;
  to: number;
}

/** Drift is reported again only when it has grown by a further one of this many parts of the threshold. */
const BANDS = 4;

/** A run's median with its neighbours, which drops a lone spike and keeps a step sharp. */
function smoothed(values: readonly number[], run: number): number {
  const before = at(values, Math.max(0, run - 1));
  const after = at(values, run + 1);
  return Math.min(Math.max(at(values, run), Math.min(before, after)), Math.max(before, after));
}

/** The first run after the last step, whether that was confirmed or only stands in the values. */
export function lastStep({ values, steps }: SignedHistory, threshold: number): number {
  const marked = steps.at(-1) ?? 0;
  for (let run = values.length - 2; run > marked; run--) {
    if (exceeds(smoothed(values, run), smoothed(values, run - 1), threshold)) return run;
  }
  return marked;
}

/** Whether the current run is beyond the threshold from the best one. For most series it is not, which settles it. */
function spansThreshold({ better, threshold, history }: Pick<Samples, 'better' | 'threshold' | 'history'>): boolean {
  const sign = signOf(better);
  const current = sign * (history.findLast((value) => value !== null) ?? Number.NaN);
  let best = current;
  for (let run = 0; run < history.length; run++) {
    const value = history[run];
    if (typeof value === 'number' && sign * value < best) best = sign * value;
  }
  return exceeds(current, best, threshold);
}

/**
 * A slowdown that built up since the last step, while it is still growing. `history` ends with the current run.
 *
 * The runs are cut into blocks, and every run of the latest block must be beyond the threshold from every run of the
 * best one. Comparing their medians alone fired on noise in a tenth of the runs of real suites.
 */
export function findDrift(series: Pick<Samples, 'better' | 'threshold' | 'history' | 'steps'>): Drift | undefined {
  const { better, threshold, history } = series;
  if (!spansThreshold(series)) return undefined;
  const signed = signedHistory(series, history.length);
  const { values } = signed;
  const first = lastStep(signed, threshold);
  const size = Math.max(2, Math.min(CENTER_RUNS, Math.floor((values.length - first) / 4)));
  const floor = Math.min(...values.slice(-size));
  if (!exceeds(floor, Math.min(...values.slice(first)), threshold)) return undefined;

  const blocks: number[][] = [];
  for (let end = values.length - size; end - size >= first; end -= size) blocks.push(values.slice(end - size, end));
  const ceilings = blocks.map((block) => Math.max(...block));
  const ceiling = Math.min(...ceilings);
  if (blocks.length === 0 || !exceeds(floor, ceiling, threshold)) return undefined;

  const medians = blocks.slice(0, ceilings.indexOf(ceiling) + 1).map(highMedian);
  const from = at(medians, medians.length - 1);
  const to = highMedian(values.slice(-size));
  if (!exceeds(to, from, (runNoise(signed) ?? 1) ** 2)) return undefined;
  const band = (value: number): number =>
    Math.floor((BANDS * Math.log(signedRatio(value, from))) / Math.log(threshold));
  if (band(to) <= band(Math.max(...medians))) return undefined;

  // Where it began is the last run that was still no worse than the old median.
  const since = values.findLastIndex((value) => value <= from);
  const runs = history.flatMap((value, run) => (value === null ? [] : [run]));
  return { since: at(runs, since), from: signOf(better) * from, to: signOf(better) * to };
}
