import jStat from 'jstat';
import { at } from './ratios.ts';

/** Chances that come from counting starts. They hold for noise of any shape, such as a second speed. */

/** Starts of the baseline branch that looked slow, of all that were seen. */
export interface Seen {
  slow: number;
  of: number;
}

function sumFrom(from: number, to: number, term: (index: number) => number): number {
  let sum = 0;
  for (let index = from; index <= to; index++) sum += term(index);
  return sum;
}

/** Fisher's exact test: that so many of the starts over `cut` are the head's, if all starts were alike. */
export function chanceOfSlowHead(base: readonly number[], head: readonly number[], cut: number, seen: Seen): number {
  const over = (values: readonly number[]): number => values.filter((value) => value > cut).length;
  const [slow, all] = [over(base) + over(head) + seen.slow, base.length + head.length + seen.of];
  const ways = jStat.combinationln;
  return sumFrom(over(head), Math.min(slow, head.length), (own) =>
    Math.exp(ways(slow, own) + ways(all - slow, head.length - own) - ways(all, head.length)),
  );
}

/** That a fair coin shows at least this many heads. */
export function chanceOfHeads(heads: number, tosses: number): number {
  return sumFrom(heads, tosses, (count) => Math.exp(jStat.combinationln(tosses, count) - tosses * Math.LN2));
}

/** The sign test: that the head is the slower in so many pairs. It survives drift, since a pair's order is random. */
export function chanceOfSlowerPairs(base: readonly number[], head: readonly number[]): number {
  return chanceOfHeads(head.filter((value, pair) => value > at(base, pair)).length, head.length);
}

/** With nothing seen, about one start in seven is taken to be slow. */
const PRIOR: Seen = { slow: 0.5, of: 3.5 };

/** That this many starts in a row are slow. */
export function chanceOfSlowStarts(starts: number, seen: Seen): number {
  let chance = 1;
  for (let before = 0; before < starts; before++)
    chance *= (seen.slow + PRIOR.slow + before) / (seen.of + PRIOR.of + before);
  return chance;
}
