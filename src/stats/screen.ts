import { median } from '../model/numbers.ts';
import { CENTER_RUNS, NOISE_RUNS } from './history.ts';
import { fastLevel, type StartNoise, secondSpeed, slowStarts, withoutDelay } from './learned-noise.ts';
import { at, lowMedian, type SignedHistory } from './ratios.ts';
import { leastNoise, MUST_NOT_CLEAR, type Sample } from './sample.ts';

/** What the history knows of the base before it is launched, and whether that is enough to clear the head. */

/** The runs since the last step that tell which levels a job can have. */
const LEVEL_RUNS = 20;

/** In standard deviations between jobs: one job in ten is faster. */
const FAST_JOB = 1.3;

/** With fewer changes between runs, jobs are taken to vary by `UNKNOWN_JOB_NOISE` thresholds. */
const MIN_CHANGES = 4;
const UNKNOWN_JOB_NOISE = 1.2;

/** One job that is this many thresholds faster than usual was on another kind of host. It counts for ten runs. */
const OTHER_HOST = { thresholds: 3, runs: 10 };

/** The first, one that may clear an outlier, and one that must then agree with it. */
const MAX_LAUNCHES = 3;

/** A server that starts slowly this often is started again before the base is built. */
const OFTEN = 0.1;

/** Where the base may lie in this job. */
export interface Level {
  center: number;
  /** The standard deviation between jobs. */
  deviation: number;
  /** The level of a fast job, in which a slowdown would look smallest. */
  fastJob: number;
  /** The best of the recent runs. */
  best: number;
}

/** `history` holds logarithms. */
export function learnLevel(history: SignedHistory, noise: StartNoise | undefined, threshold: number): Level {
  const { steps, paired } = history;
  const since = steps.at(-1) ?? 0;
  // A start at the second speed says nothing of a slow job, and a few would make jobs look too noisy to clear anything.
  const sinceStep = withoutDelay(history.values.slice(since), median(secondSpeed(noise)));
  const values = [...history.values.slice(0, since), ...sinceStep];
  const changes: number[] = [];
  for (let run = Math.max(1, values.length - NOISE_RUNS); run < values.length; run++)
    if (!steps.includes(run)) changes.push(Math.abs(at(values, run) - at(values, run - 1)));
  // The median difference of two normal values is 0.954 of their deviation.
  const between = changes.length > 0 ? lowMedian(changes) / 0.954 : 0;
  const deviation = Math.max(between, noise?.deviation ?? 0, 2 * leastNoise(threshold));
  const assumed = changes.length < MIN_CHANGES ? Math.max(deviation, UNKNOWN_JOB_NOISE * threshold) : deviation;

  const recent = sinceStep.slice(-LEVEL_RUNS);
  const center = median(recent.slice(-CENTER_RUNS));
  const fastJob = Math.min(
    center - FAST_JOB * assumed,
    fastLevel(recent),
    ...recent.slice(-OTHER_HOST.runs).filter((value) => center - value > OTHER_HOST.thresholds * threshold),
    // The latest run may be a gain, unless pairs put it down to the host.
    ...(paired.includes(values.length - 1) ? [] : recent.slice(-1)),
  );
  return { center, deviation, fastJob, best: Math.min(...recent) };
}

/**
 * How many standard deviations apart two values may be, to show that this host is as quiet as the history's. On a far
 * noisier host, a lone series would often pass by luck.
 */
export function agreementTolerance(gatedSeries: number): number {
  return gatedSeries > 1 ? 1.5 : 0.5;
}

export interface Screening {
  /** The head's launches. With no server, they are given as one start. */
  head: Sample;
  server: boolean;
  level: Level;
  noise: StartNoise | undefined;
  threshold: number;
  tolerance: number;
  /** For each start, whether at least half of the case's series were within `tolerance` of their history in its first launch. */
  usualStarts: readonly boolean[];
}

/** `relaunch` is on the same start. */
export type Need = 'relaunch' | 'restart' | 'base';

export interface ScreenResult {
  /** Undefined when the series is cleared. */
  need: Need | undefined;
  /** The job's launches were seen to vary no more than those of the history. */
  quiet: boolean;
}

export function isUsual(value: number, { center, deviation }: Level, tolerance: number): boolean {
  return Math.abs(value - center) <= tolerance * deviation;
}

/** Whether a server that looks `excess` slower than its history often starts that much slower. */
export function oftenStartsSlowly(noise: StartNoise | undefined, excess: number, threshold: number): boolean {
  if (!noise || excess <= noise.slowStart) return false;
  const [near, beyond] = [slowStarts(noise, excess - threshold), slowStarts(noise, excess + threshold)];
  return near.slow - beyond.slow >= OFTEN * near.of;
}

/**
 * A value clears the series if it is within the threshold, if even a fast job could not be hiding twice the threshold,
 * and if it is no gain, which only the base can confirm. It counts only on a host that is seen to be quiet.
 */
export function screen(screening: Screening): ScreenResult {
  const { head, server, level, noise, threshold, tolerance, usualStarts } = screening;
  const { center, fastJob, best } = level;
  const firsts = head.flatMap((launches, start) => (usualStarts[start] ? at(launches, 0) : []));
  const caseLooksUsual = firsts.length > 0;
  const hidden = MUST_NOT_CLEAR * threshold;
  const clears = (value: number): boolean =>
    value - center <= threshold && value - fastJob < hidden && best - value < threshold;
  if (center - fastJob >= hidden) return { need: 'base', quiet: caseLooksUsual };
  if (firsts.some(clears)) return { need: undefined, quiet: true };

  const ofProcesses = { gain: 0, deviation: Math.SQRT2 * (noise?.deviation ?? level.deviation) };
  const relaunch = server ? noise?.relaunch : ofProcesses;
  // The history holds first launches, and how much a warm server gains on those is not known yet.
  if (!relaunch) return { need: 'base', quiet: false };
  if (firsts.some((first) => isUsual(first, level, tolerance))) return { need: 'base', quiet: true };

  const agreement = tolerance * Math.max(relaunch.deviation, Math.SQRT2 * leastNoise(threshold));
  const starts = head.map((launches) => launches.map((value, index) => value + (index > 0 ? relaunch.gain : 0)));
  const agreed = starts.flatMap((launches) =>
    launches.flatMap((value, index) =>
      launches.slice(0, index).flatMap((other) => (Math.abs(value - other) <= agreement ? (value + other) / 2 : [])),
    ),
  );
  const quiet = caseLooksUsual || agreed.length > 0;
  if (agreed.some(clears)) return { need: undefined, quiet };

  const latest = starts.at(-1) ?? [];
  const afterOutlier = !clears(at(latest, 0)) && isUsual(at(latest, 1), level, agreementTolerance(2));
  if (latest.length === 1 || (latest.length < MAX_LAUNCHES && afterOutlier)) return { need: 'relaunch', quiet };
  const restarts = server && starts.length === 1 && oftenStartsSlowly(noise, Math.min(...latest) - center, threshold);
  return { need: restarts ? 'restart' : 'base', quiet };
}
