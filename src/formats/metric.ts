import { InputError } from '../model/errors.ts';
import { slug, type Traits, traitsOf } from '../model/names.ts';
import { median } from '../model/numbers.ts';
import { hintOf } from '../model/roles.ts';
import type { Metric } from '../model/run.ts';
import { kindOf } from '../model/units.ts';
import { excerpt, has, isFields, listOf, numberOf, textOf, wrongType } from './fields.ts';
import type { Format, RawBenchmark } from './format.ts';
import { holds, isDirected, isSetUp } from './nested.ts';
import { whyNoNumber } from './numerals.ts';

function checkedNumber(name: string, value: unknown, signed: boolean): number {
  if (typeof value === 'number' && Number.isFinite(value) && (signed || value >= 0)) return value + 0;
  const subject = `\`${excerpt(name)}\``;
  if (value === null) throw new InputError(`${subject} is null, not a number. Some JSON writers turn NaN into null.`);
  if (typeof value !== 'number') throw wrongType(name, value, 'a number', whyNoNumber(textOf(value)));
  if (!Number.isFinite(value)) throw new InputError(`${subject} is NaN or Infinity, not a finite number.`);
  throw new InputError(`${subject} is negative (${value}), which no measurement of it can be.`);
}

/** A metric whose figures were checked. With no `value`, the median of the samples stands for it. */
export function checkedMetric(name: string, traits: Traits, value: unknown, samples?: unknown[]): Metric {
  const { unit, better, info, exact } = traits;
  const plain = typeof value === 'number' && value > 0 && Number.isFinite(value) && !samples?.length;
  const metric: Metric = { metric: name, unit, better, value: plain ? value : null };
  if (info) metric.info = true;
  if (exact) metric.exact = true;
  if (plain) return metric;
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

/** For a metric that the user named in a tool's file. As in the tool's own, tails are shown and not gated. */
export function namedTraits(name: string, unit = ''): Traits {
  const traits = traitsOf(name, unit);
  return traits.tail ? { ...traits, info: true } : traits;
}

const compiled = new Map<string, RegExp>();

export function isNamed(names: string, name: string): boolean {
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

/** Whether a value that its format does not list is a measurement: one that a fork or a later release adds. */
function isAdded(name: string, value: unknown, { params, settings, swept }: RawBenchmark): boolean {
  const measured = isFields(value) ? !isSetUp(name, value) && holds(value, isDirected) : numberOf(value) > 0;
  return measured && !has({ ...params, ...settings, ...swept }, name) && /^(|gauge)$/.test(hintOf(slug(name)) ?? '');
}

/** The metrics among a tool's values, those that its table lists first, and the names of the numbers that are none. */
export function metricsOf({ measures, unused = '', userNamed }: Format, entry: RawBenchmark): [Metric[], string[]] {
  const [listed, others, unread]: [Metric[], Metric[], string[]] = [[], [], [...(entry.unread ?? [])]];
  for (const [name, value] of Object.entries(entry.values ?? {})) {
    const measure = measures.find(({ names }) => isNamed(names, name));
    const unit = textOf(entry.units?.[name]);
    if (measure) {
      // The spread of a single run is null or NaN.
      const absent = value === null || (measure.info && typeof value === 'number' && !Number.isFinite(value));
      if (value === undefined || (absent && (measure.optional || measure.info))) continue;
      const samples = listOf(entry.samples?.[name]).filter((sample) => typeof sample === 'number');
      const info = !!(measure.info || entry.shown?.includes(name));
      listed.push(checkedMetric(name, { ...measure, unit: unit || measure.unit, info }, value, samples));
    } else if (entry.traits) others.push(checkedMetric(name, entry.traits, value));
    else if (!isNamed(unused, name) && (userNamed || isAdded(name, value, entry))) {
      if (userNamed || (isDirected(name) && Number.isFinite(value)))
        others.push(checkedMetric(name, namedTraits(name, unit), value));
      else unread.push(name);
    }
  }
  return [[...listed, ...others], unread];
}
