import { slowdownRatio } from '../../../model/units.ts';
import type { Measure } from '../payload.ts';

/** Every change is told on the scale of time: half the throughput is 2× slower, as twice the latency is. */

type Kind = Pick<Measure, 'better' | 'speed'>;

const digits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });

/** In percent of `from`. */
export function changeBetween(from: number | null, to: number | null): number | null {
  return from && to !== null ? (100 * (to - from)) / Math.abs(from) : null;
}

/** How many times worse a change in percent is: under 1 for a gain, and 1 where there is none to tell. */
export function slowdown({ better }: Kind, change: number | null): number {
  return change === null ? 1 : slowdownRatio(Math.max(0, 1 + change / 100), 1, better ?? 'lower');
}

/** Orders changes by size, whichever way they go. */
export function distance(ratio: number): number {
  return Math.min(Math.abs(Math.log(ratio)), Number.MAX_VALUE);
}

export function wayOf({ speed }: Pick<Kind, 'speed'>, worse: boolean): string {
  return (speed ? ['faster', 'slower'] : ['better', 'worse'])[Number(worse)] ?? '';
}

/** `12.2%` and `slower`, or `2.5×` and `faster`. With no direction, or to or past zero, a signed percentage alone. */
export function changeParts(kind: Kind, change: number | null): [size: string, way: string] {
  if (change === null) return ['', ''];
  const plain = !kind.better || change <= -100;
  const ratio = slowdown(kind, change);
  const percent = plain ? Math.abs(change) : 100 * (Math.max(ratio, 1 / ratio) - 1);
  if (percent < 0.05) return ['0.0%', ''];
  if (plain) return [`${change < 0 ? '−' : '+'}${percent < 100 ? percent.toFixed(1) : digits.format(percent)}%`, ''];
  return [percent < 99.95 ? `${percent.toFixed(1)}%` : `${digits.format(1 + percent / 100)}×`, wayOf(kind, ratio > 1)];
}

export function describeChange(kind: Kind, change: number | null): string {
  return changeParts(kind, change).join(' ').trim();
}
