import { InputError } from '../model/errors.ts';
import { type Traits, traitsOf } from '../model/names.ts';
import { median } from '../model/numbers.ts';
import type { Metric } from '../model/run.ts';
import { kindOf } from '../model/units.ts';
import { excerpt, listOf, textOf } from './fields.ts';
import type { Measure, RawBenchmark } from './format.ts';
import { whyNoNumber } from './numerals.ts';
import { SAVE_AS_UTF8, UNDECODED } from './text.ts';

/** A value from a file, as a message names it. */
export function describeJson(value: unknown): string {
  if (typeof value === 'string') return `the text "${excerpt(value, 40)}"`;
  if (Array.isArray(value)) return 'an array';
  return typeof value === 'object' && value !== null ? 'an object' : String(value);
}

function checkedNumber(name: string, value: unknown, signed: boolean): number {
  if (typeof value === 'number' && Number.isFinite(value) && (signed || value >= 0)) return value + 0;
  const subject = `\`${excerpt(name)}\``;
  if (value === null) throw new InputError(`${subject} is null, not a number. Some JSON writers turn NaN into null.`);
  if (typeof value !== 'number') {
    const advice = textOf(value).includes(UNDECODED)
      ? ` ${SAVE_AS_UTF8}`
      : typeof value === 'string'
        ? whyNoNumber(value)
        : '';
    throw new InputError(`${subject} is ${describeJson(value)}, not a number.${advice}`);
  }
  if (!Number.isFinite(value)) throw new InputError(`${subject} is NaN or Infinity, not a finite number.`);
  throw new InputError(`${subject} is negative (${value}), which no measurement of it can be.`);
}

/** A metric whose figures were checked. With no `value`, the median of the samples stands for it. */
export function checkedMetric(name: string, traits: Traits, value: unknown, samples?: unknown[]): Metric {
  const { unit, better, info, exact } = traits;
  const kind = kindOf(unit) === 'other' ? traitsOf(name).kind : kindOf(unit);
  const metric: Metric = { metric: name, unit, better, value: null };
  if (info) metric.info = true;
  if (exact) metric.exact = true;
  if (value === null && kind === 'size') return metric;
  const check = (figure: unknown): number => checkedNumber(name, figure, kind === 'other');
  samples?.forEach(check);
  if (samples?.length) metric.samples = samples as number[];
  if (value === undefined && !metric.samples) throw new InputError(`\`${excerpt(name)}\` has no value and no samples.`);
  metric.value = value === undefined ? median(metric.samples ?? []) : check(value);
  return metric;
}

/** A metric that the user named in a tool's file or a table. As in those tools' own, tails are shown and not gated. */
export function namedMetric(name: string, value: unknown, unit = ''): Metric {
  const traits = traitsOf(name, unit);
  return checkedMetric(name, traits.tail ? { ...traits, info: true } : traits, value);
}

const compiled = new WeakMap<Measure, RegExp>();

function patternOf(measure: Measure): RegExp {
  let pattern = compiled.get(measure);
  if (!pattern) {
    const source = measure.names
      .replaceAll('.', '\\.')
      .replace(/[{},]/g, (mark) => ({ '{': '(?:', '}': ')' })[mark] ?? '|')
      .replaceAll('*', '.*')
      .replaceAll('<N>', '\\d[\\d.]*');
    pattern = new RegExp(`^${source}$`);
    compiled.set(measure, pattern);
  }
  return pattern;
}

export function measureOf(measures: Measure[], name: string): Measure | undefined {
  return measures.find((measure) => patternOf(measure).test(name));
}

/** The metrics that a format's table finds among an entry's values. */
export function listedMetrics(measures: Measure[], { values = {}, samples, units, shown }: RawBenchmark): Metric[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const measure = measureOf(measures, name);
    if (!measure || value === undefined) return [];
    // The spread of a single run is null or NaN.
    const absent = value === null || (measure.info && typeof value === 'number' && !Number.isFinite(value));
    if (absent && (measure.optional || measure.info)) return [];
    const numbers = listOf(samples?.[name]).filter((sample) => typeof sample === 'number');
    const traits = { ...measure, unit: textOf(units?.[name]) || measure.unit };
    return checkedMetric(name, shown?.includes(name) ? { ...traits, info: true } : traits, value, numbers);
  });
}
