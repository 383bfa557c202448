import { mean } from '../model/numbers.ts';

const PARTS = 16;

/** A histogram of times, with eight bins for each doubling. */
export class Durations {
  private readonly bins = new Map<number, { count: number; sum: number }>();
  count = 0;
  sum = 0;

  add(us: number): void {
    const key = Math.floor(8 * Math.log2(us + 1e-3));
    const bin = this.bins.get(key);
    if (bin) {
      bin.count++;
      bin.sum += us;
    } else this.bins.set(key, { count: 1, sum: us });
    this.count++;
    this.sum += us;
  }

  /** The sum, had the slowest quarter been like the rest: a disturbance only ever adds time. One time alone gives 0. */
  steady(): number {
    const kept = Math.floor(0.75 * this.count);
    let [left, total] = [kept, 0];
    for (const [, { count, sum }] of [...this.bins].sort(([a], [b]) => a - b)) {
      total += (Math.min(left, count) * sum) / count;
      left -= Math.min(left, count);
    }
    return (total * this.count) / (kept || 1);
  }
}

/**
 * The steady time of a kernel's calls, by parts of the capture and not by single calls. A GPU is seldom disturbed, and
 * one kernel serves several shapes, of which only the largest may be slower.
 */
export function steadyKernelTime(times: readonly number[]): number {
  const parts = Math.min(PARTS, times.length);
  const edge = (part: number): number => Math.round((part * times.length) / parts);
  const means = new Durations();
  for (let part = 0; part < parts; part++) means.add(mean(times.slice(edge(part), edge(part + 1))));
  return (means.steady() * times.length) / parts;
}
