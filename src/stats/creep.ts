import { median } from '../model/numbers.ts';
import { CENTER_RUNS, type Samples } from './history.ts';
import { at, exceeds, highMedian, type SignedHistory, signedHistory, signedRatio, signOf } from './ratios.ts';

export interface Creep {
  /** The index into `history` at which it began. */
  since: number;
  from: number;
  to: number;
}

type Series = Pick<Samples, 'better' | 'threshold' | 'history' | 'steps'>;

/** In median absolute deviations of the changes between runs: about two standard deviations of one run. */
const MADS_IN_NOISE = 2;

/** Creep is reported again only when it has grown by a further one of this many parts of the threshold. */
const BANDS = 4;

/** A smaller share of the threshold adds nothing that anyone could act on. */
const LEAST_ADDITION = 0.1;

/** A run's median with its neighbours, which drops a lone spike and keeps a step sharp. */
function smoothed(values: readonly number[], run: number): number {
  const before = at(values, Math.max(0, run - 1));
  const after = at(values, run + 1);
  return Math.min(Math.max(at(values, run), Math.min(before, after)), Math.max(before, after));
}

/** The first run after the last step, whether that was confirmed or only stands in the values. */
function lastStep({ values, steps }: SignedHistory, threshold: number): number {
  const marked = steps.at(-1) ?? 0;
  for (let run = values.length - 2; run > marked; run--) {
    if (exceeds(smoothed(values, run), smoothed(values, run - 1), threshold)) return run;
  }
  return marked;
}

/** The noise between runs as a ratio, with the trend taken out: steady creep would otherwise pass for noise. */
function detrendedNoise(values: readonly number[]): number {
  const changes = values.slice(1).map((value, run) => Math.log(signedRatio(value, at(values, run))));
  const trend = median(changes);
  return Math.exp(MADS_IN_NOISE * highMedian(changes.map((change) => Math.abs(change - trend))));
}

/** Whether `current` is beyond the threshold from the best run. For most series it is not, which settles it. */
function spansThreshold({ better, threshold, history }: Series, current: number): boolean {
  const sign = signOf(better);
  let best = sign * current;
  for (let run = 0; run < history.length; run++) {
    const value = history[run];
    if (typeof value === 'number' && sign * value < best) best = sign * value;
  }
  return exceeds(sign * current, best, threshold);
}

/** In signed values. */
interface Rise extends Creep {
  latest: number[];
  /** The worst median of an earlier block since the best one. */
  earlier: number;
  noise: number;
}

/**
 * Cuts the runs since the last step into blocks. Every run of the latest block must be beyond the ratio `least` from
 * every run of the best one: comparing their medians alone fired on noise in a tenth of the runs of real suites.
 */
function findRise(series: Series, least: number): Rise | undefined {
  const signed = signedHistory(series, series.history.length);
  const values = signed.values.slice(lastStep(signed, series.threshold));
  const size = Math.max(2, Math.min(CENTER_RUNS, Math.floor(values.length / 4)));
  const latest = values.slice(-size);
  const blocks = values.slice(0, 1 - 2 * size).map((_, start) => values.slice(start, start + size));
  const ceilings = blocks.map((block) => Math.max(...block));
  const best = ceilings.lastIndexOf(Math.min(...ceilings));
  if (best < 0 || !exceeds(Math.min(...latest), at(ceilings, best), least)) return undefined;
  const medians = blocks.slice(best).map(highMedian);
  const [from, to, noise] = [at(medians, 0), highMedian(latest), detrendedNoise(values)];
  if (!exceeds(to, from, noise ** 2)) return undefined;
  // Where it began is the last run that was still no worse than the old median.
  const runs = series.history.flatMap((value, run) => (value === null ? [] : [run]));
  const since = at(
    runs,
    signed.values.findLastIndex((value) => value <= from),
  );
  return { since, from, to, latest, earlier: Math.max(...medians), noise };
}

/** A slowdown beyond the threshold that built up since the last step, while it grows. `history` ends with this run. */
export function findCreep(series: Series): Creep | undefined {
  const { better, threshold, history } = series;
  const rise = spansThreshold(series, history.at(-1) ?? Number.NaN) && findRise(series, threshold);
  if (!rise) return undefined;
  const { since, from, to, earlier } = rise;
  const band = (value: number): number =>
    Math.floor((BANDS * Math.log(signedRatio(value, from))) / Math.log(threshold));
  return band(to) > band(earlier) ? { since, from: signOf(better) * from, to: signOf(better) * to } : undefined;
}

/** Creep of half the threshold, which a PR's value `current` adds to beyond the noise, and takes past the threshold. */
export function findAddedCreep(series: Series, current: number): Creep | undefined {
  const { better, threshold } = series;
  const rise = spansThreshold(series, current) && findRise(series, 1);
  if (!rise || !exceeds(rise.to, rise.from, Math.sqrt(threshold))) return undefined;
  const value = signOf(better) * current;
  const adds = exceeds(value, Math.max(...rise.latest), Math.max(rise.noise, threshold ** LEAST_ADDITION));
  if (!adds || !exceeds(value, rise.from, threshold)) return undefined;
  return { since: rise.since, from: signOf(better) * rise.from, to: current };
}
