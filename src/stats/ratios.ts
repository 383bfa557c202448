import { present } from '../model/numbers.ts';
import { type Better, slowdownRatio } from '../model/units.ts';

/**
 * A history with its values negated where higher is better, so that larger is always worse. Logarithms would do the
 * same, but would not give back the exact values that were measured.
 */
export interface SignedHistory {
  /** Oldest first, without gaps. */
  values: number[];
  /** Indices into `values` of the confirmed steps, ascending. */
  steps: number[];
  /** Indices into `values` of the runs whose change was tested in pairs. */
  paired: number[];
}

export interface SeriesHistory {
  better: Better;
  /** The baseline branch's values, oldest first. Null where a run gave none. */
  history: readonly (number | null)[];
  /** Indices into `history` of the change points that the baseline branch confirmed, in either direction. */
  steps: readonly number[];
  /** Indices into `history` of the changes that were tested in pairs: the code's if also a step, else the host's. */
  paired?: readonly number[];
}

export function signOf(better: Better): 1 | -1 {
  return better === 'lower' ? 1 : -1;
}

/** The latest `maxRuns` runs that have a value. */
export function signedHistory({ better, history, steps, paired = [] }: SeriesHistory, maxRuns: number): SignedHistory {
  const values = present(history).slice(-maxRuns);
  if (better === 'higher') for (let run = 0; run < values.length; run++) values[run] = -(values[run] as number);
  const positions = (marked: readonly number[]): number[] => {
    if (marked.length === 0) return [];
    const runs = history.flatMap((value, run) => (value === null ? [] : run)).slice(-maxRuns);
    return runs.flatMap((run, position) => (marked.includes(run) ? position : []));
  };
  return { values, steps: positions(steps), paired: positions(paired) };
}

/** NaN outside the list, which fails every comparison. */
export function at(values: ArrayLike<number>, index: number): number {
  return values[index] ?? Number.NaN;
}

/** The `slowdownRatio` of two signed values. */
export function signedRatio(value: number, reference: number): number {
  return slowdownRatio(value, reference, value > 0 ? 'lower' : 'higher');
}

/** The ratio of two values, with the larger magnitude on top. */
export function symmetricRatio(a: number, b: number): number {
  const ratio = a / b;
  return ratio < 1 ? b / a : ratio;
}

/** Rounding must not put a change of exactly the limit beyond it. */
export function isOver(ratio: number, limit: number): boolean {
  return ratio > limit * (1 + 1e-12);
}

/** Whether a signed value is worse than `reference` by more than the ratio `limit`. */
export function exceeds(value: number, reference: number, limit: number): boolean {
  return isOver(signedRatio(value, reference), limit);
}

/** From zero, any change is infinite. */
export function percentChange(baseline: number, current: number): number {
  return current === baseline ? 0 : (100 * (current - baseline)) / Math.abs(baseline);
}

/** The value that sorting would put at `rank`, by Hoare's selection. */
function select(given: readonly number[], rank: number): number {
  const values = given.slice();
  for (let low = 0, high = values.length - 1; low < high; ) {
    const pivot = values[rank] as number;
    let left = low;
    let right = high;
    while (left <= right) {
      while ((values[left] as number) < pivot) left++;
      while ((values[right] as number) > pivot) right--;
      if (left > right) break;
      const larger = values[left] as number;
      values[left++] = values[right] as number;
      values[right--] = larger;
    }
    if (right < rank) low = left;
    if (rank < left) high = right;
  }
  return at(values, rank);
}

/** The median, or the lower of the middle two. */
export function lowMedian(values: readonly number[]): number {
  return select(values, (values.length - 1) >> 1);
}

/** The median, or the higher of the middle two. */
export function highMedian(values: readonly number[]): number {
  return select(values, values.length >> 1);
}
