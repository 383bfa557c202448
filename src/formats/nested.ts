import { InputError } from '../model/errors.ts';
import { slug, traitsOf } from '../model/names.ts';
import { CONDITION, hintOf, isSettingName, STATISTIC } from '../model/roles.ts';
import { pointsOf } from './arrays.ts';
import { type Fields, filterFields, firstOf, has, isFields, isScalar, listOf, textOf, wrongType } from './fields.ts';
import type { SourceRecord } from './format.ts';
import { isFailure } from './outcome.ts';
import { type Column, figureOf, isSpelledOut, type Records, type Row } from './records.ts';
import { locateErrors, type Stream } from './stream.ts';

/** Each record repeats the fields of the objects around it, so a small file could stand for a vast table. */
export const MAX_CELLS = 5_000_000;

const SET_UP =
  /^(?!.*result).*config(?!s$|urations$)|args$|options|param|setting|meta$|metadata|(^|_)(cfg|env|environment|versions?|software|packages|info|specs?|slos?|thresholds?|limits?|targets)$/i;
/** These describe what ran and where, unless they hold a time or a rate. */
const SUBJECT =
  /^(system|machine|hardware|platform|devices?|gpus?|cpu|host|model|workload|dataset|(\w+_)?config(uration)?s)$/i;
const CONTAINER =
  /^(\w+_)?(results?|metrics|summary|stats|statistics|data|benchmarks?|runs|records|rows|measurements)$/i;

type Cell = [column: Column, value: unknown];
/** `axes` is set for the points of arrays. */
type Child = [key: string, records: Fields | Fields[], axes?: string[]];

/** Whether a value has a number, at any depth. With `test`, one whose name and unit pass it. */
export function holds(value: unknown, test?: typeof isTimed, name = ''): boolean {
  const { value: figure, samples, unit } = figureOf(value, '.');
  if (typeof firstOf(figure ?? samples) === 'number') return !test || test(name, textOf(unit));
  if (Array.isArray(value)) return value.some((item) => holds(item, test, name));
  if (!isFields(value)) return false;
  // In `{"latency_us": {"dense": 13}}`, the outer key says what is measured.
  return Object.keys(value).some((key) => holds(value[key], test, traitsOf(name).unit ? `${name}.${key}` : key));
}

/** The names of the numbers in a value, or of those that pass `test`. */
export function numbersIn(value: unknown, test?: typeof isTimed): string[] {
  const names: string[] = [];
  holds(value, (name, unit) => {
    if (!test || test(name, unit)) names.push(name);
    return false;
  });
  return names;
}

export const isDirected = (name: string, unit = ''): boolean => traitsOf(name, unit).better !== null;
export const isMeasured = (name: string, unit: string): boolean => isDirected(name, unit) || STATISTIC.test(name);
const isTimed = (name: string, unit: string): boolean => isDirected(name, unit) && traitsOf(name, unit).kind !== 'size';
export const isSetUp = (key: string, value: unknown): boolean =>
  SET_UP.test(key) || (SUBJECT.test(key) && !holds(value, isTimed));

const isBesideFigure = (key: string): boolean => key !== 'value' && key !== 'samples';

/** An object, or those in an array of any depth. */
function objectsIn(value: unknown): Fields[] {
  return isFields(value)
    ? [value]
    : listOf(value)
        .filter((item) => typeof item === 'object')
        .flatMap(objectsIn);
}

function sectionOf(record: Fields, key: string, allowed: (value: unknown) => boolean, wanted: string): Fields {
  const section = record[key] ?? {};
  if (!isFields(section)) throw wrongType(key, section, 'an object');
  for (const [name, value] of Object.entries(section)) {
    if (value !== null && !allowed(value)) throw wrongType(`${key}.${name}`, value, wanted);
  }
  return section;
}

/** What an object at the top of a document says of its benchmark, in the keys that are reserved there. */
function statedBy(record: Fields): Pick<Row, 'benchmark' | 'params' | 'settings' | 'work'> {
  const benchmark = isFields(record.benchmark) ? '' : (record.benchmark ?? '');
  if (!isScalar(benchmark)) throw wrongType('benchmark', benchmark, 'text');
  if (has(record, 'metrics') && !isFields(record.metrics) && !isFields(listOf(record.metrics)[0]))
    throw wrongType('metrics', record.metrics, 'an object');
  return {
    benchmark: String(benchmark),
    params: sectionOf(record, 'params', isScalar, 'text, a number or a boolean'),
    settings: sectionOf(record, 'settings', isScalar, 'text, a number or a boolean'),
    work: sectionOf(record, 'work', Number.isFinite, 'a finite number'),
  };
}

/** Whether an object stands for a run that gave no figure: it has an error, a bad status, or a null for a measurement. */
export function isFailedRun(object: Fields): boolean {
  return Object.entries(object).some(([key, value]) =>
    /^(error|exception)$/.test(key)
      ? !!value
      : /^(status|skipped|oom)$/.test(key)
        ? value === true || isFailure(value) || /^skip/i.test(textOf(value))
        : isDirected(key) && (value === null || isFailure(value)),
  );
}

/**
 * One object's own cells, and the objects in it that are records themselves. A key that names a quantity joins its
 * metrics' names, as in `latency.p50`. Any other key above a metric names a benchmark, as in `level1/matmul`.
 */
function split(whole: Fields, cells: Cell[], children: Child[], prefix = '', place?: Column['place']): void {
  const table = place === 'set-up' ? undefined : pointsOf(whole);
  if (table) children.push([prefix.slice(0, -1), table.points, table.axes]);
  const object = table?.rest ?? whole;
  const hasRuns = (): boolean => Object.values(object).some((one) => isFields(one) && holds(one, isMeasured));
  const unit = prefix && typeof object.unit === 'string' ? object.unit : '';
  for (const [key, given] of Object.entries(object)) {
    const range =
      isFields(given) &&
      has(given, 'min') &&
      Object.keys(given).sort().join() === 'max,min' &&
      isSettingName(slug(key));
    const value = range ? [given.min, given.max] : given;
    const [name, items] = [prefix + key, objectsIn(value)];
    const branches = items.length > 0 && !isSpelledOut(value);
    if (isSpelledOut(value) && Object.keys(value).some((one) => isBesideFigure(one) && holds(value[one]))) {
      split(filterFields(value, isBesideFigure), cells, children, `${name}.`, place === 'set-up' ? place : 'nested');
    }
    if (!branches || (/^errors?$/.test(key) && !holds(value, isMeasured)))
      cells.push([{ name, key: slug(key), unit, place }, value]);
    else if (place === 'set-up' || (isSetUp(key, value) && !isDirected(key)))
      split(items[0] ?? {}, cells, children, `${name}.`, 'set-up');
    else if (!isFields(value)) children.push([name, items]);
    else if (name === 'metrics' && !place) split(value, cells, children, '', 'stated');
    else if (
      prefix ||
      isDirected(key) ||
      has(value, 'unit') ||
      !(holds(value, isMeasured) || (isFailedRun(value) && hasRuns()))
    )
      split(value, cells, children, `${name}.`, 'nested');
    else children.push([name, value]);
  }
}

/** The settings that an object names, at any depth. */
export function conditionsIn(object: Fields): [name: string, value: unknown][] {
  const cells: Cell[] = [];
  split(object, cells, [], '', 'set-up');
  return cells.flatMap(([{ name, key }, value]) => (CONDITION.test(name) || isSettingName(key) ? [[name, value]] : []));
}

/** Where an object stands in its document. */
interface Origin extends Pick<Records, 'source'> {
  path: string;
  listed: boolean;
  axes?: string[] | undefined;
}

/** JSON at any depth as tables of records: one for its top, and one for each place in it that holds records. */
export function fromJson(stream: Stream, records: SourceRecord[]): Records[] {
  const tables = new Map<string, Records>();
  let size = 0;
  function add(object: Fields, base: Omit<Row, 'cells'>, around: Cell[], { path, source, listed, axes }: Origin): void {
    const [own, children]: [Cell[], Child[]] = [[], []];
    split(object, own, children);
    for (const [column] of own) Object.assign(column, { listed }, axes?.includes(column.name) && { place: 'axis' });
    const inherited = around.filter(([{ name }]) => !has(object, name));
    const measures = ([{ name, unit, place }, value]: Cell): boolean =>
      place !== 'set-up' && holds(value, (_, given) => isMeasured(name, given || unit), name);
    if (children.length === 0 || own.some(measures)) {
      const table: Records = tables.get(path) ?? { source, columns: new Map(), rows: [], mark: '.' };
      const cells = [...own, ...inherited];
      for (const [column] of cells) if (!table.columns.has(column.name)) table.columns.set(column.name, column);
      table.rows.push({ cells: new Map(cells.map(([{ name }, value]) => [name, value])), ...base });
      tables.set(path, table);
    }
    if (children.length === 0) return;
    // Among benchmarks by name, one may be only the word `OOM`.
    const failed = own.filter(
      ([{ key, place }, value]) => !place && !hintOf(key) && /^\S+$/.test(textOf(value)) && isFailure(value),
    );
    for (const [{ name }, status] of failed) children.push([name, { status }]);
    const shared = own.filter((cell) => !measures(cell) && !failed.includes(cell));
    for (const cell of shared) if (!/set-up|axis/.test(cell[0].place ?? '')) cell[0] = { ...cell[0], place: 'parent' };
    const context = [...shared, ...inherited];
    size += context.length * children.reduce((sum, [, child]) => sum + (listOf(child).length || 1), 0);
    if (size > MAX_CELLS) throw new InputError(`the JSON makes a table of over ${MAX_CELLS} cells. Write a summary.`);
    for (const [key, child, names] of children) {
      const benchmark = [base.benchmark, CONTAINER.test(key) ? '' : key].filter(Boolean).join('/');
      const list = Array.isArray(child);
      const kind = names?.length || source === 'arrays' ? 'arrays' : list ? 'list' : 'member';
      const origin: Origin = { path: `${path}\0${key}`, source: kind, listed: listed || list, axes: names };
      for (const item of [child].flat())
        if (holds(item) || isFailedRun(item) || Object.keys(item).some((one) => hintOf(one) === 'validity'))
          add(item, { ...base, benchmark, single: false }, context, origin);
    }
  }
  for (const [index, { at, fields }] of records.entries()) {
    const { benchmark, params, settings: _, work: __, ...rest } = fields;
    // Lines that differ only in their figures are those of several ranks. The items of one array are repeats.
    const repeated = at === records[index - 1]?.at || at === records[index + 1]?.at;
    const single = !repeated || has(fields, 'metrics') || benchmark !== undefined;
    const object = isFields(benchmark) ? { ...rest, benchmark } : rest;
    // With `params`, a record states its whole identity.
    const listed = !params && (records.length > 1 || stream.bytes[at] === '['.charCodeAt(0));
    locateErrors(stream, at, () =>
      add(object, { at, single, ...statedBy(fields) }, [], { path: '', source: 'json', listed }),
    );
  }
  return [...tables.values()];
}
