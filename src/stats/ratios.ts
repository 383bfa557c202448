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
  const sign = signOf(better);
  const values: number[] = [];
  const runs: number[] = [];
  for (let run = history.length - 1; run >= 0 && values.length < maxRuns; run--) {
    const value = history[run];
    if (value === null || value === undefined) continue;
    if (steps.length + paired.length > 0) runs.push(run);
    values.push(sign * value);
  }
  runs.reverse();
  const positions = (marked: readonly number[]): number[] =>
    marked.length === 0 ? [] : runs.flatMap((run, position) => (marked.includes(run) ? [position] : []));
  return { values: values.reverse(), steps: positions(steps), paired: positions(paired) };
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

/** A typed array of more than a few values lives outside the heap, and costs more to make than to sort. */
const scratch = new Float64Array(128);

/** Valid until the next call. */
function sorted(values: readonly number[]): Float64Array {
  if (values.length > scratch.length) return new Float64Array(values).sort();
  scratch.set(values);
  return scratch.subarray(0, values.length).sort();
}

/** The median, or the lower of the middle two. */
export function lowMedian(values: readonly number[]): number {
  return at(sorted(values), (values.length - 1) >> 1);
}

/** The median, or the higher of the middle two. */
export function highMedian(values: readonly number[]): number {
  return at(sorted(values), values.length >> 1);
}
