import { mean } from '../model/numbers.ts';
import { margin, trimmedMean } from './interval.ts';

/**
 * Which commits to build, and how long to measure each. Commits are numbered from 0, the good end. A difference is
 * that of one pair, as a logarithm in which larger is worse, and a commit's level is its difference from the good end.
 */

/** The fewest that tell anything of the noise. */
export const MIN_PAIRS = 2;

/** A midpoint is placed once it is this many standard errors from the middle of its neighbours' levels. */
const PLACED_AT = 2.3;
const MAX_MIDPOINT_PAIRS = 12;

/** Of the whole slowdown. With a threshold near zero, less than this is not worth a search. */
const MIN_SHARE = 0.1;

const DOUBT_CONFIDENCE = 0.9;

export interface Comparison {
  /** The paired test found the head worse. */
  slower: boolean;
  differences: number[];
  threshold: number;
}

/** Why nothing was measured: this commit does not build or run, or, if undefined, the time is up. */
export interface Obstacle {
  broken: number | undefined;
}

/** Measures for the search. The product launches benchmarks, and a simulation draws numbers. */
export interface Bench {
  /** Pairs a commit with the good end, until there are `enough`. */
  measure(commit: number, enough: (differences: number[]) => boolean): Promise<number[] | Obstacle>;
  /** The paired test, as it judges a PR. */
  compare(base: number, head: number): Promise<Comparison | Obstacle>;
  /** The last comparison has confirmed this commit against the one before. */
  found(commit: number): Promise<void>;
  /** The last comparison has shown a rise in this range, which cannot be narrowed. */
  leftOpen(range: Range): Promise<void>;
  /** The search goes on in this range. */
  narrowed(range: Range): void;
  /** The later commit whose message says that it reverts this one. */
  revertOf(commit: number): number | undefined;
}

export interface Range {
  from: number;
  to: number;
}

/** `same`, `noisy`: the ends were not found to differ. `small`: one commit adds less than the threshold. `spread`: many do. */
export interface OpenRange extends Range {
  why: 'same' | 'noisy' | 'broken' | 'stopped' | 'small' | 'spread';
}

interface Gap extends Range {
  rise: number;
}

const estimate = (differences: readonly number[]): number => trimmedMean(differences).value;

/** The paired test may stop after two pairs, and so miss a slowdown. Unless they clearly agree, it is run once more. */
async function confirm(bench: Bench, { from, to }: Range): Promise<Comparison | Obstacle> {
  const first = await bench.compare(from, to);
  if ('broken' in first || first.slower) return first;
  const trimmed = trimmedMean(first.differences);
  const upper = trimmed.value + margin(trimmed, DOUBT_CONFIDENCE);
  const cleared = upper <= first.threshold / 2 || (trimmed.error === 0 && upper <= first.threshold);
  return cleared ? first : bench.compare(from, to);
}

/** The standard deviation of one pair, pooled over all that were taken. */
function noiseOf(samples: readonly number[][]): number {
  const squares = samples.flatMap((sample) => sample.map((value) => (value - mean(sample)) ** 2));
  return Math.sqrt(squares.reduce((sum, square) => sum + square, 0) / Math.max(1, squares.length - samples.length));
}

/** Between neighbouring measured commits, the largest rise first. Ignore the part of a slowdown that a later commit reverses. */
function gapsOf(levels: ReadonlyMap<number, number>): Gap[] {
  const commits = [...levels.keys()].sort((a, b) => a - b);
  const lasting = (first: number): number => Math.min(...commits.slice(first).map((one) => levels.get(one) ?? 0));
  return commits
    .slice(1)
    .map((to, index) => ({ from: commits[index] ?? 0, to, rise: lasting(index + 1) - lasting(index) }))
    .sort((a, b) => b.rise - a.rise);
}

/** The middle of the longest stretch of untried commits, so that a run of broken ones is not built one by one. */
function midpointOf({ from, to }: Range, broken: ReadonlySet<number>): number | undefined {
  const tried = [from, ...[...broken].filter((one) => one > from && one < to).sort((a, b) => a - b), to];
  const stretches = tried.slice(1).map((end, index): Range => ({ from: tried[index] ?? from, to: end }));
  const longest = stretches.reduce((best, one) => (one.to - one.from > best.to - best.from ? one : best));
  return longest.to - longest.from > 1 ? Math.floor((longest.from + longest.to) / 2) : undefined;
}

/**
 * Finds the commits up to `last` that made one series slower, and tells `bench.found`. Returns the ranges in which it
 * could name none. `known` is the part of the slowdown that the culprits of other series explain.
 */
export async function bisect(bench: Bench, last: number, known = 0): Promise<OpenRange[]> {
  const whole = { from: 0, to: last };
  const ends = await confirm(bench, whole);
  if ('broken' in ends) return [{ ...whole, why: ends.broken === undefined ? 'stopped' : 'broken' }];
  const total = estimate(ends.differences);
  if (!ends.slower) return [{ ...whole, why: total > ends.threshold ? 'noisy' : 'same' }];

  const threshold = Math.max(ends.threshold, MIN_SHARE * total);
  const levels = new Map<number, number>().set(0, 0).set(last, total);
  const samples = [ends.differences];
  const [broken, settled, open] = [new Set<number>(), new Set<number>(), [] as OpenRange[]];
  let explained = known;
  let stopped = false;
  const levelOf = (commit: number): number => levels.get(commit) ?? 0;

  /** Measures a commit's level until it is clearly above or below `middle`, or is known to a third of the threshold. */
  async function place(commit: number, middle?: number): Promise<void> {
    const differences = await bench.measure(commit, (taken) => {
      if (taken.length < MIN_PAIRS) return false;
      const doubt = (PLACED_AT * noiseOf([...samples, taken])) / Math.sqrt(taken.length);
      const distance = middle === undefined ? 0 : Math.abs(estimate(taken) - middle);
      return taken.length >= MAX_MIDPOINT_PAIRS || doubt <= Math.max(distance, threshold / 3);
    });
    if (Array.isArray(differences)) {
      samples.push(differences);
      levels.set(commit, estimate(differences));
    } else if (differences.broken === commit) broken.add(commit);
    else stopped = true;
  }

  /** Compares the two ends of a gap that has no untried commit inside it. */
  async function settle({ from, to, rise }: Gap): Promise<void> {
    const test = from === 0 && to === last ? ends : await confirm(bench, { from, to });
    if ('broken' in test) {
      stopped = test.broken === undefined;
      if (stopped) return;
      explained += rise;
      open.push({ from, to, why: 'broken' });
    } else if (test.slower || estimate(test.differences) > rise / 2) {
      explained += estimate(test.differences);
      if (test.slower && to - from === 1) await bench.found(to);
      else {
        open.push({ from, to, why: to - from > 1 ? 'broken' : 'small' });
        await bench.leftOpen({ from, to });
      }
    } else {
      // The two are alike, so noise misplaced one of them. Their common level says on which side to go on.
      if (from > 0 && to < last) await place(to);
      const level = from === 0 ? 0 : levelOf(to);
      levels.set(from, level).set(to, level);
    }
    settled.add(to);
  }

  /** A commit that was undone is no culprit. Gives one to measure that would show it: its revert, or one in a later fall. */
  function undoing({ to }: Gap): number | undefined {
    const revert = bench.revertOf(to);
    if (revert !== undefined && !levels.has(revert) && !broken.has(revert)) return revert;
    const falls = gapsOf(levels).filter((gap) => gap.from >= to && levelOf(gap.from) - levelOf(gap.to) > 2 * threshold);
    return falls.map((gap) => midpointOf(gap, broken)).find((commit) => commit !== undefined);
  }

  const unexplained = (): number => levelOf(last) - explained;
  while (explained === 0 || unexplained() > threshold) {
    const gaps = gapsOf(levels).filter(({ to, rise }) => !settled.has(to) && rise > threshold / 2);
    const [gap] = gaps;
    if (!gap) return explained > 0 && unexplained() < 2 * threshold ? open : [...open, { ...whole, why: 'spread' }];
    if (stopped) {
      const left = gaps.filter((one) => one === gap || one.rise > threshold);
      return [...open, ...left.map(({ from, to }): OpenRange => ({ from, to, why: 'stopped' }))];
    }
    bench.narrowed(gap);
    const next = midpointOf(gap, broken) ?? undoing(gap);
    await (next === undefined ? settle(gap) : place(next, (levelOf(gap.from) + levelOf(gap.to)) / 2));
  }
  return open;
}
