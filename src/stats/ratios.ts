import type { Better } from '../model/units.ts';

/**
 * A series as the statistics see it. A cost is the value, negated where higher is better, so that larger is always
 * worse. Logarithms would do the same, but would not give back the very values that were measured.
 */
export interface Course {
  /** Oldest first, without gaps. */
  costs: number[];
  /** Indices into `costs` of the reproduced steps, ascending. */
  steps: number[];
}

interface Past {
  better: Better;
  history: readonly (number | null)[];
  steps: readonly number[];
}

export function signOf(better: Better): 1 | -1 {
  return better === 'lower' ? 1 : -1;
}

/** The latest `most` runs that have a value. */
export function courseOf({ better, history, steps }: Past, most: number): Course {
  const sign = signOf(better);
  const costs: number[] = [];
  const ages: number[] = [];
  for (let run = history.length - 1; run >= 0 && costs.length < most; run--) {
    const value = history[run];
    if (value === null || value === undefined) continue;
    if (steps.length > 0 && steps.includes(run)) ages.push(costs.length);
    costs.push(sign * value);
  }
  return { costs: costs.reverse(), steps: ages.map((age) => costs.length - 1 - age).reverse() };
}

/** NaN outside the list, which fails every comparison. */
export function at(costs: readonly number[], index: number): number {
  return costs[index] ?? Number.NaN;
}

/** How many times worse `cost` is than `base`; below 1 when it is better. */
export function times(cost: number, base: number): number {
  return cost > 0 ? cost / base : base / cost;
}

/** The factor between two costs, whichever is the worse. */
export function apart(a: number, b: number): number {
  const ratio = a / b;
  return ratio < 1 ? b / a : ratio;
}

/** Rounding must not put a change of exactly the limit beyond it. */
export function beyond(cost: number, base: number, limit: number): boolean {
  return times(cost, base) > limit * (1 + 1e-12);
}

let sorted = new Float64Array(0);

/** An insertion sort into a reused buffer. On lists this short, the built-in sorts spend their time on overhead. */
function ranked(values: readonly number[], rank: number): number {
  if (sorted.length < values.length) sorted = new Float64Array(values.length);
  const list = sorted;
  for (let length = 0; length < values.length; length++) {
    const value = at(values, length);
    let place = length;
    for (; place > 0 && (list[place - 1] ?? 0) > value; place--) list[place] = list[place - 1] ?? 0;
    list[place] = value;
  }
  return list[rank] ?? Number.NaN;
}

/** The median, or the lower of the middle two. */
export function lowMedian(values: readonly number[]): number {
  return ranked(values, (values.length - 1) >> 1);
}

/** The median, or the higher of the middle two. */
export function highMedian(values: readonly number[]): number {
  return ranked(values, values.length >> 1);
}
