import { type ChangeEstimate, estimateFromPairs, estimateFromStarts } from './estimate.ts';
import { margin } from './interval.ts';
import type { PairedSamples } from './paired.ts';

/**
 * Which commits to build, and how long to measure each. Commits are numbered from 0, the good end. Changes are
 * logarithms in which larger is worse, and a commit's level is its change from the good end.
 */

/** On each side, the fewest that tell anything of the noise. One start of a server has as many. */
export const MIN_LAUNCHES = 2;

/** One-sided. A wrong turn costs a few builds and never blames a commit, since the culprit meets its parent. */
const CONFIDENCE = 0.98;

/** Fewer can all be slow starts of the bad end. */
const PAIRS_TO_SEARCH = 3;

/** Pairs that only steer the search end here. */
const MAX_STEERING_PAIRS = 12;

/** Of the whole slowdown. With a threshold near zero, less than this is not worth a search. */
const MIN_SHARE = 0.1;

/** Two commits' pairs so far. */
export interface Comparison extends ChangeEstimate {
  /** The paired test has found the head worse, or has ended. */
  slower: boolean;
  done: boolean;
  threshold: number;
  /** Of the side that has fewer. */
  pairs: number;
  launches: number;
}

export function comparisonOf(
  { base, head, server, noise, threshold }: Pick<PairedSamples, 'base' | 'head' | 'server' | 'noise' | 'threshold'>,
  test: Pick<Comparison, 'slower' | 'done'>,
): Comparison {
  const estimate = server ? estimateFromStarts(base, head, noise, threshold) : estimateFromPairs(base, head, threshold);
  const [pairs, launches] = [Math.min(base.length, head.length), Math.min(base.flat().length, head.flat().length)];
  return { ...estimate, ...test, threshold, pairs, launches };
}

/** Why nothing was measured: this commit does not build or run, or, if undefined, the time is up. */
export interface Obstacle {
  broken: number | undefined;
}

/** Measures for the search. The product launches benchmarks, and a simulation draws numbers. */
export interface Bench {
  /** Takes pairs of two commits until there are `enough`. If they were the last two, their pairs are kept. */
  pair(base: number, head: number, enough: (sofar: Comparison) => boolean): Promise<Comparison | Obstacle>;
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

/** `same`, `noisy`: its ends were not found to differ. `small`: one commit adds less than the threshold. `spread`: many do. */
export interface OpenRange extends Range {
  why: 'same' | 'noisy' | 'broken' | 'stopped' | 'small' | 'spread';
}

interface Gap extends Range {
  rise: number;
}

/** How far the sum of these changes may be off. All commits are taken to be equally noisy, so `others` tell the noise too. */
function doubtOf(changes: readonly Comparison[], others: readonly Comparison[] = []): number {
  const all = [...new Set([...changes, ...others])];
  const sum = (list: readonly Comparison[], term: (one: Comparison) => number): number =>
    list.reduce((total, one) => total + term(one), 0);
  const degrees = sum(all, (one) => one.degrees);
  // Only an exact series is decided by one pair.
  if (degrees === 0) return 0;
  const variance = sum(all, (one) => one.variance * one.degrees) / degrees;
  return margin({ error: Math.sqrt(variance * sum(changes, (one) => one.weight)), degrees }, CONFIDENCE);
}

/** By the paired test, as it judges a PR. Here a slowdown is expected, so it takes more to rule one out. */
function isDecided(sofar: Comparison): boolean {
  const { done, slower, change, threshold, pairs } = sofar;
  return done && (slower || pairs >= MAX_STEERING_PAIRS || change + doubtOf([sofar]) <= threshold);
}

/** The ends need no proof, since the culprit gets one. */
function isWorthSearching(ends: Comparison): boolean {
  return ends.slower || (ends.pairs >= PAIRS_TO_SEARCH && ends.change - doubtOf([ends]) > ends.threshold);
}

/** Why there is nothing to search, if so. */
function whyNoSlowdown(ends: Comparison | Obstacle): OpenRange['why'] | undefined {
  if ('broken' in ends) return ends.broken === undefined ? 'stopped' : 'broken';
  if (isWorthSearching(ends)) return undefined;
  return ends.change > ends.threshold ? 'noisy' : 'same';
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
  const ends = await bench.pair(0, last, (sofar) => isWorthSearching(sofar) || isDecided(sofar));
  const why = whyNoSlowdown(ends);
  if (why || 'broken' in ends) return [{ ...whole, why: why ?? 'broken' }];

  const total = ends.change;
  const threshold = Math.max(ends.threshold, MIN_SHARE * total);
  const levels = new Map<number, number>().set(0, 0).set(last, total);
  const measured = [ends];
  /** The comparisons that went into `explained`. */
  const explaining: Comparison[] = [];
  const [broken, settled, open] = [new Set<number>(), new Set<number>(), [] as OpenRange[]];
  let explained = known;
  let [stopped, remeasured] = [false, false];
  const levelOf = (commit: number): number => levels.get(commit) ?? 0;

  /** Measures a commit's level until it is clearly above or below `middle`, or is known to a third of the threshold. */
  async function place(commit: number, middle?: number): Promise<void> {
    const outcome = await bench.pair(0, commit, (sofar) => {
      const distance = middle === undefined ? 0 : Math.abs(sofar.change - middle);
      const isPlaced = doubtOf([sofar], measured) <= Math.max(distance, threshold / 3);
      return sofar.pairs >= MAX_STEERING_PAIRS || (isPlaced && sofar.launches >= MIN_LAUNCHES);
    });
    if (!('broken' in outcome)) {
      measured.push(outcome);
      levels.set(commit, outcome.change);
    } else if (outcome.broken === commit) broken.add(commit);
    else stopped = true;
  }

  /** Compares the two ends of a gap that has no untried commit inside it. */
  async function settle({ from, to, rise }: Gap): Promise<void> {
    const test = await bench.pair(from, to, isDecided);
    if ('broken' in test) {
      stopped = test.broken === undefined;
      if (stopped) return;
      explained += rise;
      open.push({ from, to, why: 'broken' });
    } else if (test.slower || test.change > rise / 2) {
      explained += test.change;
      explaining.push(test);
      if (test.slower && to - from === 1) await bench.found(to);
      else if (to - from === 1 && test.change > test.threshold) open.push({ from, to, why: 'noisy' });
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
    const least = 2 * threshold + doubtOf(measured.slice(-2), measured);
    const falls = gapsOf(levels).filter((gap) => gap.from >= to && levelOf(gap.from) - levelOf(gap.to) > least);
    return falls.map((gap) => midpointOf(gap, broken)).find((commit) => commit !== undefined);
  }

  const unexplained = (): number => levelOf(last) - explained;
  const tolerance = (): number => Math.max(threshold, doubtOf(explaining, measured));

  /** What is left may be only the error of the estimates. More pairs of the ends tell, and cost less than a search. */
  async function isExplained(): Promise<boolean> {
    if (explained === 0) return false;
    const isInDoubt =
      unexplained() > threshold && unexplained() < doubtOf([...measured.slice(0, 1), ...explaining], measured);
    if (isInDoubt && !stopped && !remeasured) {
      remeasured = true;
      await place(last, explained + threshold);
    }
    return unexplained() <= tolerance();
  }

  while (!(await isExplained())) {
    const gaps = gapsOf(levels).filter(({ to, rise }) => !settled.has(to) && rise > threshold / 2);
    const [gap] = gaps;
    if (!gap && explained > 0) return unexplained() < 2 * tolerance() ? open : [...open, { ...whole, why: 'spread' }];
    if (!gap) return [{ ...whole, why: whyNoSlowdown(await bench.pair(0, last, isDecided)) ?? 'spread' }];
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
