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

export function signOf(better: Better): 1 | -1 {
  return better === 'lower' ? 1 : -1;
}

export function courseOf(better: Better, history: readonly (number | null)[], steps: readonly number[]): Course {
  const sign = signOf(better);
  const course: Course = { costs: [], steps: [] };
  for (let run = 0; run < history.length; run++) {
    const value = history[run];
    if (value === null || value === undefined) continue;
    if (steps.length > 0 && course.costs.length > 0 && steps.includes(run)) course.steps.push(course.costs.length);
    course.costs.push(sign * value);
  }
  return course;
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

/** The value that a sort would put at `rank`. Reorders `values`. Sorting took most of the time of a large suite. */
function select(values: number[], rank: number): number {
  let low = 0;
  let high = values.length - 1;
  while (low < high) {
    const pivot = at(values, rank);
    let left = low;
    let right = high;
    while (left <= right) {
      while (at(values, left) < pivot) left++;
      while (at(values, right) > pivot) right--;
      if (left > right) break;
      const held = at(values, left);
      values[left++] = at(values, right);
      values[right--] = held;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return at(values, rank);
}

/** The median, or the lower of the middle two. Reorders `values`. */
export function lowMedian(values: number[]): number {
  return select(values, (values.length - 1) >> 1);
}

/** The median, or the higher of the middle two. Reorders `values`. */
export function highMedian(values: number[]): number {
  return select(values, values.length >> 1);
}
