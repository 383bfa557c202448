import jStat from 'jstat';
import { mean, median } from '../model/numbers.ts';
import { learnStartNoise, type StartNoise, secondSpeed } from './learned-noise.ts';
import { at } from './ratios.ts';
import { leastNoise, type Sample, startValue } from './sample.ts';

/** The change from the base to the head, and the noise that this job's own launches show. */
export interface ChangeEstimate {
  change: number;
  /** The base's value. */
  base: number;
  /** The variance of one start. */
  variance: number;
  /** The degrees of freedom of `variance`. */
  degrees: number;
  /** The variance of `change`, in variances of one start. */
  weight: number;
  /** In how many ways as many outliers could have been left out. Each is one more chance of a false result. */
  choices: number;
}

/** In robust standard deviations from the median. */
const OUTLIER = 3;

/** The standard deviation of normal noise, in median absolute deviations. */
const MAD = 1.48;

const squaresAbout = (values: readonly number[], center: number): number =>
  values.reduce((sum, value) => sum + (value - center) ** 2, 0);

/**
 * For launches with no server. Those of a pair are neighbours in time and share a seed, so their difference is free of
 * the host's drift and of what the seed costs. Up to a quarter of the pairs may be left out as outliers.
 */
export function estimateFromPairs(base: Sample, head: Sample, threshold: number): ChangeEstimate {
  const bases = base.map(startValue);
  const differences = head.map((launches, pair) => startValue(launches) - at(bases, pair));
  const middle = median(differences);
  const distance = (value: number): number => Math.abs(value - middle);
  const spread = Math.max(MAD * median(differences.map(distance)), Math.SQRT2 * leastNoise(threshold));
  const { length } = differences;
  const kept = differences
    .sort((a, b) => distance(a) - distance(b))
    .filter((value, rank) => rank < length - (length >> 2) || distance(value) <= OUTLIER * spread);
  const change = mean(kept);
  const degrees = kept.length - 1;
  return {
    change,
    base: median(bases),
    variance: degrees > 0 ? squaresAbout(kept, change) / degrees / 2 : 0,
    degrees,
    weight: 2 / kept.length,
    choices: jStat.combination(length, kept.length),
  };
}

/**
 * For a server. Every start runs the same seeds, so all starts of a side are alike, and the sides need not have equally
 * many. Launches on one start cost little, and tell whether this host is noisier than the one that main learned on.
 */
export function estimateFromStarts(
  base: Sample,
  head: Sample,
  noise: StartNoise | undefined,
  threshold: number,
): ChangeEstimate {
  const { relaunch, deviation = 0 } = noise ?? {};
  const residuals = [...base, ...head].flatMap((launches) =>
    relaunch && launches.length > 1 ? at(launches, 0) - at(launches, 1) - relaunch.gain : [],
  );
  const usualResidual = Math.max(relaunch?.deviation ?? 0, leastNoise(threshold) / 4);
  // Their median, since one spike does not make a host noisy. On a host like main's, it is under the usual residual.
  const noisier = residuals.length > 0 ? Math.max(1, median(residuals.map(Math.abs)) / usualResidual) : 1;

  // A start is left out only where a second speed was seen: by the baseline branch, or among enough starts of this job.
  const inTwos = [base, head].flatMap((side) =>
    side.flatMap((_, start) => (start % 2 ? [side.slice(start - 1, start + 1)] : [])),
  );
  const speeds = secondSpeed(noise).length > 0 ? noise : learnStartNoise(inTwos, threshold);
  const [slowStart, slowest] = [speeds?.slowStart ?? Infinity, Math.max(0, ...secondSpeed(speeds))];
  const [bases = [], heads = []] = [base, head].map((sample) => {
    const values = sample.map(startValue).sort((a, b) => a - b);
    const usual = at(values, (values.length - 1) >> 2);
    const isOdd = (distance: number): boolean => distance > slowStart * noisier && distance < 2 * slowest;
    return values.filter((value) => !isOdd(Math.abs(value - usual)));
  });
  const degrees = bases.length + heads.length - 2;
  const between = degrees > 0 ? (squaresAbout(bases, mean(bases)) + squaresAbout(heads, mean(heads))) / degrees : 0;
  return {
    change: mean(heads) - mean(bases),
    base: mean(bases),
    variance: Math.max(between, residuals.length > 0 ? (noisier * deviation) ** 2 : 0),
    degrees: degrees + residuals.length,
    weight: 1 / bases.length + 1 / heads.length,
    choices: 1,
  };
}
