import { InputError } from '../model/errors.ts';
import { fitsName, traitsOf } from '../model/names.ts';
import type { Metric } from '../model/run.ts';
import { excerpt, type Fields, filterFields, has, isFields, isScalar, listOf, textOf } from './fields.ts';
import type { Format, RawBenchmark } from './format.ts';
import { checkedMetric, describeJson } from './metric.ts';
import { checkOutcome } from './outcome.ts';

const RESERVED = new Set(['benchmark', 'params', 'settings', 'work', 'metrics', 'digest']);

/** Objects that describe a run, though a key in them may read as a metric's name. */
const SET_UP = /config|args|options|meta|env|system|machine|hardware|device|gpu|host|info/i;

function wrongType(key: string, value: unknown, wanted: string): InputError {
  return new InputError(`\`${excerpt(key)}\` is ${describeJson(value)}, not ${wanted}.`);
}

function isSpelledOut(value: unknown): value is Fields {
  return isFields(value) && (has(value, 'value') || has(value, 'samples'));
}

/** `beside` is the record's own `unit`, which is that of its metrics of that kind whose names give none. */
function metricOf(name: string, given: unknown, beside: string): Metric {
  const spec = isSpelledOut(given) ? given : { value: given };
  const unit = spec.unit ?? (fitsName(beside, name) && !traitsOf(name).unit ? beside : '');
  if (typeof unit !== 'string') throw wrongType(`${name}.unit`, unit, 'text');
  const traits = traitsOf(name, unit.trim());
  const better = typeof spec.better === 'string' ? spec.better.trim().toLowerCase() : (spec.better ?? traits.better);
  if (better !== 'lower' && better !== 'higher' && better !== null) {
    throw wrongType(`${name}.better`, spec.better, '"lower" or "higher"');
  }
  const [value, samples] = Array.isArray(spec.value) ? [undefined, spec.value] : [spec.value, spec.samples ?? []];
  if (!Array.isArray(samples)) throw wrongType(`${name}.samples`, samples, 'an array');
  return checkedMetric(
    name,
    { unit: traits.unit, better, info: !spec.better && traits.info === true, exact: traits.exact === true },
    value,
    samples,
  );
}

/** Whether a key of the minimal form is named as a metric is. Its value must then be a valid one. */
function isNamedMetric(key: string, value: unknown): boolean {
  const dated = typeof value === 'string' && /^\d{4}-\d\d-\d\d|^\d\d:\d\d/.test(value);
  const { better, unit } = traitsOf(key);
  // With no unit, `"runtime": "cuda"` and `"memory": {…}` describe the machine.
  const described = !unit && /runtime|memory|mem$|ram$/i.test(key) && typeof value !== 'number' && value !== null;
  return better !== null && !dated && !described;
}

function isFigure(value: unknown): boolean {
  return typeof value === 'number' || isSpelledOut(value) || typeof listOf(value)[0] === 'number';
}

function figuresOf(record: Fields): Fields {
  return filterFields(record, (key, value) => !RESERVED.has(key) && (isFigure(value) || isNamedMetric(key, value)));
}

function sectionOf(record: Fields, key: string, allowed: (value: unknown) => boolean, wanted: string): Fields {
  const section = record[key] ?? {};
  if (!isFields(section)) throw wrongType(key, section, 'an object');
  for (const [name, value] of Object.entries(section)) {
    if (value !== null && !allowed(value)) throw wrongType(`${key}.${name}`, value, wanted);
  }
  return section;
}

function nestsMetric(value: unknown): boolean {
  if (Array.isArray(value)) return nestsMetric(value[0]);
  return (
    isFields(value) && Object.entries(value).some(([key, inner]) => isNamedMetric(key, inner) || nestsMetric(inner))
  );
}

/** Keys of the short form that seem to hold results, which are not among its figures. */
function unreadKeys(record: Fields, figures: Fields): string[] {
  return Object.keys(record).filter(
    (key) => !RESERVED.has(key) && !has(figures, key) && !SET_UP.test(key) && nestsMetric(record[key]),
  );
}

/** How sure it is that an object in a log is a result and not something else that was printed. */
export function resemblance(record: Fields): 'full' | 'named' | 'numbers' | 'none' {
  if (has(record, 'metrics') || isScalar(record.benchmark)) return 'full';
  const keys = Object.keys(record);
  if (keys.some((key) => isNamedMetric(key, record[key]))) return 'named';
  // Some other tool's file, of which only a version or a count would be read.
  if (!record.error && nestsMetric(record)) return 'none';
  return record.error || keys.some((key) => isFigure(record[key])) ? 'numbers' : 'none';
}

export const native: Format = {
  name: 'native',
  manual: {
    reads: 'The JSON [above](#your-own-script).',
    identity: '`benchmark` and `params`.',
    fails:
      'An `error` that is set, a count of `errors` or `failed` above 0, a `status` such as `failed`, or `success: false`.',
  },
  measures: [],
  repeats: 'conflict',
  entries(record): RawBenchmark[] {
    checkOutcome(record);
    const benchmark = record.benchmark ?? '';
    if (!isScalar(benchmark)) throw wrongType('benchmark', benchmark, 'text');
    const figures = has(record, 'metrics') ? record.metrics : figuresOf(record);
    if (!isFields(figures)) throw wrongType('metrics', figures, 'an object');
    return [
      {
        benchmark: String(benchmark),
        params: sectionOf(record, 'params', isScalar, 'text, a number or a boolean'),
        settings: sectionOf(record, 'settings', isScalar, 'text, a number or a boolean'),
        work: sectionOf(record, 'work', Number.isFinite, 'a finite number'),
        metrics: () => Object.entries(figures).map(([name, given]) => metricOf(name, given, textOf(record.unit))),
        digest: textOf(record.digest),
        unread: has(record, 'metrics') ? [] : unreadKeys(record, figures),
      },
    ];
  },
};
