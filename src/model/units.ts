export type Better = 'lower' | 'higher';

/** What a unit measures. `rate` is anything per unit of time. */
export type Kind = 'time' | 'size' | 'rate' | 'other';

interface Scale {
  kind: Kind;
  /** Units convert into each other when their bases are equal. */
  base: string;
  factor: number;
}

const SECONDS: [RegExp, number][] = [
  [/^(ps|picoseconds?)$/i, 1e-12],
  [/^(ns|nsecs?|nanos|nanoseconds?)$/i, 1e-9],
  [/^([uµμ]s|[uµμ]secs?|micros|microseconds?)$/i, 1e-6],
  [/^(ms|msecs?|millis|milliseconds?)$/i, 1e-3],
  [/^(s|secs?|seconds?)$/i, 1],
  [/^(mins?|minutes?)$/i, 60],
  [/^(h|hrs?|hours?)$/i, 3600],
];

const SYNONYMS: [RegExp, string][] = [
  [/^(t|toks?|tokens?)$/, 'tok'],
  [/^(reqs?|requests?|quer(y|ies))$/, 'req'],
  [/^(ops?|its?|iters?|iterations?)$/, 'op'],
];

/** Rates that are written as one word. */
const RATES = new Map([
  ['tps', 'tok/s'],
  ['qps', 'req/s'],
  ['rps', 'req/s'],
  ['fps', 'frames/s'],
  ['flops', 'flop/s'],
  ['gflops', 'gflop/s'],
  ['tflops', 'tflop/s'],
]);

function simpleScale(unit: string): Scale {
  const seconds = SECONDS.find(([pattern]) => pattern.test(unit));
  if (seconds) return { kind: 'time', base: 's', factor: seconds[1] };
  const bytes = /^(?:([kmgt])(?:(i|ibi|ebi)|ilo|ega|iga|era)?)?(?:b|bytes?)$/i.exec(unit);
  if (bytes) {
    const power = bytes[1] ? 'kmgt'.indexOf(bytes[1].toLowerCase()) + 1 : 0;
    return { kind: 'size', base: 'B', factor: (bytes[2] ? 1024 : 1000) ** power };
  }
  const lower = unit.toLowerCase();
  return { kind: 'other', base: SYNONYMS.find(([pattern]) => pattern.test(lower))?.[1] ?? lower, factor: 1 };
}

function scaleOf(unit: string): Scale {
  const [top = '', ...bottom] = unit
    .split(/\/| per /i)
    .flatMap((part) => (RATES.get(part.trim().toLowerCase()) ?? part.trim()).split('/'));
  return bottom.map(simpleScale).reduce((scale, per) => {
    // A time or size "per operation" is the same quantity as the bare time or size.
    if (per.base === 'op') return scale;
    const kind = per.kind === 'time' ? (scale.kind === 'time' ? 'other' : 'rate') : scale.kind;
    return { kind, base: `${scale.base}/${per.base}`, factor: scale.factor / per.factor };
  }, simpleScale(top));
}

const known = new Map<string, Scale>();

/** A run names a few units many thousands of times. */
function cachedScale(unit: string): Scale {
  let scale = known.get(unit);
  if (!scale) {
    scale = scaleOf(unit);
    known.set(unit, scale);
  }
  return scale;
}

export function kindOf(unit: string): Kind {
  return cachedScale(unit).kind;
}

/** What to multiply a value in `from` by to have it in `to`; undefined when the two measure different things. */
export function conversion(from: string, to: string): number | undefined {
  if (from === to) return 1;
  const [a, b] = [cachedScale(from), cachedScale(to)];
  return a.base === b.base ? Number((a.factor / b.factor).toPrecision(15)) : undefined;
}

/** A number that a user typed, such as `30s`. With no unit it is in the metric's own. */
export interface Quantity {
  value: number;
  unit: string;
}

/** A threshold as typed: `5%` or `2x`. */
export interface Threshold {
  amount: number;
  unit: '%' | 'x';
}

export const DEFAULT_THRESHOLD: Threshold = { amount: 5, unit: '%' };

/** How many times worse `value` is than `reference`; under 1 when it is better. */
export function slowdownRatio(value: number, reference: number, better: Better): number {
  return better === 'lower' ? value / reference : reference / value;
}

/** How many times worse than its baseline a value may be. Where higher is better, 5% means 0.95 of the baseline. */
export function worseFactor({ amount, unit }: Threshold, better: Better): number {
  if (unit === 'x') return amount;
  return better === 'lower' ? 1 + amount / 100 : 1 / Math.max(0, 1 - amount / 100);
}

/** The inverse of `worseFactor`, in percent of the baseline. */
export function worsePercent(factor: number, better: Better): number {
  return 100 * (better === 'lower' ? factor - 1 : 1 - 1 / factor);
}
