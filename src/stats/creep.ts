import { median } from '../model/numbers.ts';
import { type Drift, lastStep } from './drift.ts';
import type { Samples } from './history.ts';
import { CENTER_RUNS } from './history.ts';
import { at, exceeds, highMedian, signedHistory, signedRatio, signOf } from './ratios.ts';

/** Two blocks of two. */
const MIN_RUNS = 4;

/** In median absolute deviations of the changes between runs: about two standard deviations of one run. */
const MADS_TO_ADD = 2;

/** A smaller share of the threshold adds nothing that anyone could act on. */
const LEAST_ADDITION = 0.1;

/** The noise between runs as a ratio, with the trend taken out: steady creep would otherwise pass for noise. */
function detrendedNoise(values: readonly number[]): number {
  const changes = values.slice(1).map((value, run) => Math.log(signedRatio(value, at(values, run))));
  const trend = median(changes);
  return Math.exp(MADS_TO_ADD * highMedian(changes.map((change) => Math.abs(change - trend))));
}

/**
 * The creep that `current` adds to, if together they are beyond the threshold. The baseline branch has crept when every
 * run of its latest block is worse than every run of its best one since the last step, by half the threshold between
 * their medians. `current` adds to that when it is worse than every run of the latest block, beyond the noise.
 */
export function findAddedCreep(series: Samples, current: number): Drift | undefined {
  const { better, threshold, history } = series;
  const sign = signOf(better);
  const value = sign * current;
  const least = threshold ** LEAST_ADDITION;
  // For most series this settles it.
  if (!exceeds(value, sign * (history.findLast((past) => past !== null) ?? Number.NaN), least)) return undefined;
  if (!history.some((past) => past !== null && exceeds(value, sign * past, threshold))) return undefined;

  const signed = signedHistory(series, history.length);
  const first = lastStep(signed, threshold);
  const values = signed.values.slice(first);
  if (values.length < MIN_RUNS) return undefined;
  const size = Math.min(CENTER_RUNS, Math.floor(values.length / 2));
  const latest = values.slice(-size);
  if (!exceeds(value, Math.max(...latest), least)) return undefined;

  const noise = detrendedNoise(values);
  const blocks = values.slice(0, 1 - 2 * size).map((_, start) => values.slice(start, start + size));
  const ceilings = blocks.map((block) => Math.max(...block));
  const best = ceilings.lastIndexOf(Math.min(...ceilings));
  const from = median(blocks[best] ?? []);
  const crept =
    Math.min(...latest) > at(ceilings, best) &&
    exceeds(median(latest), from, Math.max(Math.sqrt(threshold), noise ** 2));
  if (!crept || !exceeds(value, Math.max(...latest), noise) || !exceeds(value, from, threshold)) return undefined;
  const runs = history.flatMap((past, run) => (past === null ? [] : [run]));
  return { since: at(runs, first + best), from: sign * from, to: current };
}
