import { InputError } from '../model/errors.ts';
import { slug, type Traits, traitsOf } from '../model/names.ts';
import { median } from '../model/numbers.ts';
import { hintOf } from '../model/roles.ts';
import type { Metric } from '../model/run.ts';
import { kindOf } from '../model/units.ts';
import { describeJson, excerpt, has, isFields, listOf, numberOf, textOf } from './fields.ts';
import type { Format, Measure, RawBenchmark } from './format.ts';
import { holds, isDirected, isSetUp } from './nested.ts';
import { whyNoNumber } from './numerals.ts';

function checkedNumber(name: string, value: unknown, signed: boolean): number {
  if (typeof value === 'number' && Number.isFinite(value) && (signed || value >= 0)) return value + 0;
  const subject = `\`${excerpt(name)}\``;
  if (value === null) throw new InputError(`${subject} is null, not a number. Some JSON writers turn NaN into null.`);
  if (typeof value !== 'number') {
    throw new InputError(`${subject} is ${describeJson(value)}, not a number.${whyNoNumber(textOf(value))}`);
  }
  if (!Number.isFinite(value)) throw new InputError(`${subject} is NaN or Infinity, not a finite number.`);
  throw new InputError(`${subject} is negative (${value}), which no measurement of it can be.`);
}

/** A metric whose figures were checked. With no `value`, the median of the samples stands for it. */
export function checkedMetric(name: string, traits: Traits, value: unknown, samples?: unknown[]): Metric {
  const { unit, better, info, exact } = traits;
  const metric: Metric = { metric: name, unit, better, value: null };
  if (info) metric.info = true;
  if (exact) metric.exact = true;
  if (numberOf(value) > 0 && Number.isFinite(value) && !samples?.length) return Object.assign(metric, { value });
  const kind = kindOf(unit) === 'other' ? traitsOf(name).kind : kindOf(unit);
  if (value === null && kind === 'size') return metric;
  // Memory that was freed, or an overhead that is lost in the noise, is a difference, of which no ratio can be taken.
  const difference = numberOf(value) < 0 && kind !== 'other' && /mem|ram|rss|delta|diff|overhead/i.test(name);
  if (difference) metric.info = true;
  const check = (figure: unknown): number => checkedNumber(name, figure, kind === 'other' || !better || difference);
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

const compiled = new Map<string, RegExp>();

function isNamed(names: string, name: string): boolean {
  let pattern = compiled.get(names);
  if (!pattern) {
    const source = names
      .replaceAll('.', '\\.')
      .replace(/[{},]/g, (mark) => ({ '{': '(?:', '}': ')' })[mark] ?? '|')
      .replaceAll('*', '.*')
      .replaceAll('<N>', '\\d[\\d.]*');
    pattern = new RegExp(`^${source}$`);
    compiled.set(names, pattern);
  }
  return pattern.test(name);
}

export function measureOf(measures: Measure[], name: string): Measure | undefined {
  return measures.find(({ names }) => isNamed(names, name));
}

/** The names among an entry's values that its format does not know: what a fork or a later release adds. */
export function addedTo(
  { measures, unused = '' }: Format,
  { values = {}, params, settings, swept }: RawBenchmark,
): string[] {
  if (unused === '*') return [];
  const used = { ...params, ...settings, ...swept };
  return Object.keys(values).filter((name) => {
    const value = values[name];
    const measured = isFields(value) ? !isSetUp(name, value) && holds(value, isDirected) : numberOf(value) > 0;
    return (
      measured &&
      !has(used, name) &&
      !measureOf(measures, name) &&
      !isNamed(unused, name) &&
      /^(|gauge)$/.test(hintOf(slug(name)) ?? '')
    );
  });
}

/** The metrics that a format's table finds among an entry's values. */
export function listedMetrics(measures: Measure[], { values = {}, samples, units, shown }: RawBenchmark): Metric[] {
  return Object.entries(values).flatMap(([name, value]) => {
    const measure = measureOf(measures, name);
    if (!measure) return [];
    // The spread of a single run is null or NaN.
    const absent = value === null || (measure.info && typeof value === 'number' && !Number.isFinite(value));
    if (value === undefined || (absent && (measure.optional || measure.info))) return [];
    const numbers = listOf(samples?.[name]).filter((sample) => typeof sample === 'number');
    const traits = { ...measure, unit: textOf(units?.[name]) || measure.unit };
    return checkedMetric(name, shown?.includes(name) ? { ...traits, info: true } : traits, value, numbers);
  });
}
