import { InputError } from '../model/errors.ts';
import { slug, traitsOf } from '../model/names.ts';
import { CHECK, CONDITION, FAULT_FLAG, hintOf, STATISTIC } from '../model/roles.ts';
import { type Fields, firstOf, has, isFields, isScalar, listOf, numberOf, textOf, wrongType } from './fields.ts';
import type { SourceRecord } from './format.ts';
import { type Column, figureOf, isSpelledOut, type Records, type Row } from './records.ts';
import { locateErrors, type Stream } from './stream.ts';

/** Each record repeats the fields of the objects around it, so a small file could stand for a vast table. */
export const MAX_CELLS = 5_000_000;

const SET_UP =
  /^(?!.*result).*config(?!s$|urations$)|args$|options|param|setting|meta$|metadata|(^|_)(cfg|env|environment|info|specs?|slos?|thresholds?|limits?|targets)$/i;
/** These describe what ran and where, unless they hold a time or a rate. */
const SUBJECT =
  /^(system|machine|hardware|platform|devices?|gpus?|cpu|host|model|workload|dataset|(\w+_)?config(uration)?s)$/i;
const CONTAINER =
  /^(\w+_)?(results?|metrics|summary|stats|statistics|data|benchmarks?|runs|records|rows|measurements)$/i;

type Cell = [column: Column, value: unknown];
type Child = [key: string, records: Fields | Fields[]];

/** The names of the numbers in a value, at any depth. With `test`, only those that pass it. */
export function* numbersIn(value: unknown, test?: typeof isTimed, name = ''): Generator<string> {
  const { value: figure, samples, unit } = figureOf(value, '.');
  if (typeof firstOf(figure ?? samples) === 'number') {
    if (!test || test(name, textOf(unit))) yield name;
  } else if (Array.isArray(value)) for (const item of value) yield* numbersIn(item, test, name);
  // In `{"latency_us": {"dense": 13}}`, the outer key says what is measured.
  else if (isFields(value))
    for (const key of Object.keys(value))
      yield* numbersIn(value[key], test, traitsOf(name).unit ? `${name}.${key}` : key);
}

export const isDirected = (name: string, unit = ''): boolean => traitsOf(name, unit).better !== null;
export const isMeasured = (name: string, unit: string): boolean => isDirected(name, unit) || STATISTIC.test(name);
const isTimed = (name: string, unit: string): boolean => isDirected(name, unit) && traitsOf(name, unit).kind !== 'size';
export const holds = (value: unknown, test?: typeof isTimed): boolean => !numbersIn(value, test).next().done;
export const isSetUp = (key: string, value: unknown): boolean =>
  SET_UP.test(key) || (SUBJECT.test(key) && !holds(value, isTimed));

/** An object, or those in an array of any depth. */
function objectsIn(value: unknown): Fields[] {
  return isFields(value)
    ? [value]
    : listOf(value)
        .filter((item) => typeof item === 'object')
        .flatMap(objectsIn);
}

/** `{"batch": [1, 8], "latency_ms": [3, 9]}` as two records. With no such axis, arrays are samples. */
function pointsOf(object: Fields): Fields[] | undefined {
  if (!Object.values(object).some(Array.isArray)) return undefined;
  // As pandas writes a frame with `orient="split"`.
  const [titles, data] = [listOf(object.columns).map(textOf), listOf(object.data).map(listOf)];
  const rowOf = (row: unknown[]): Fields => Object.fromEntries(titles.map((title, at) => [title, row[at]]));
  if (titles.length > 0 && data[0]?.length === titles.length)
    return data.map((row) => ({ columns: null, data: null, index: null, ...rowOf(row) }));
  const lists = Object.entries(object).filter(([, value]) => isScalar(listOf(value)[1])) as [string, unknown[]][];
  const axis = lists.find(([key, list]) => {
    const hint = hintOf(slug(key).replace(/ies$/, 'y').replace(/s$/, ''));
    const named = hint ? /^(benchmark|knob|count|choice|target)$/.test(hint) : !isDirected(key);
    const measured = lists.some(([other, { length }]) => other !== key && length === list.length && isDirected(other));
    const sorted = (): boolean => list.every((item, at) => at === 0 || numberOf(item) >= numberOf(list[at - 1]));
    const swept = typeof list[0] === 'string' || (hint === 'knob' && !/len|token/.test(key));
    return named && measured && (swept || (sorted() && (hint || list.every(Number.isInteger))));
  });
  const columns = lists.filter(([, list]) => list.length === axis?.[1].length);
  return axis?.[1].map((_, index) => Object.fromEntries(columns.map(([key, list]) => [key, list[index]])));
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

/**
 * One object's own cells, and the objects in it that are records themselves. A key that names a quantity joins its
 * metrics' names, as in `latency.p50`. Any other key above a metric names a benchmark, as in `level1/matmul`.
 */
function split(object: Fields, cells: Cell[], children: Child[], prefix = '', place?: Column['place']): void {
  const points = place === 'set-up' ? undefined : pointsOf(object);
  if (points) children.push([prefix.slice(0, -1), points]);
  const unit = prefix && typeof object.unit === 'string' ? object.unit : '';
  for (const [key, value] of Object.entries(object)) {
    if (has(points?.[0] ?? {}, key)) continue;
    const [name, items] = [prefix + key, objectsIn(value)];
    const branches = items.length > 0 && !isSpelledOut(value);
    if (isSpelledOut(value)) {
      const { value: _, samples: __, ...beside } = value;
      if (holds(beside)) split(beside, cells, children, `${name}.`, place === 'set-up' ? place : 'nested');
    }
    if (!branches || (/^errors?$/.test(key) && !holds(value, isMeasured)))
      cells.push([{ name, key: slug(key), unit, place }, value]);
    else if (place === 'set-up' || (isSetUp(key, value) && !isDirected(key)))
      split(items[0] ?? {}, cells, children, `${name}.`, 'set-up');
    else if (!isFields(value)) children.push([name, items]);
    else if (name === 'metrics' && !place) split(value, cells, children, '', 'stated');
    else if (prefix || isDirected(key) || has(value, 'unit') || !holds(value, isMeasured))
      split(value, cells, children, `${name}.`, 'nested');
    else children.push([name, value]);
  }
}

/** The backends and devices that an object names, at any depth. */
export function conditionsIn(object: Fields): [name: string, value: unknown][] {
  const cells: Cell[] = [];
  split(object, cells, [], '', 'set-up');
  return cells.flatMap(([{ name }, value]) => (CONDITION.test(name) ? [[name, value]] : []));
}

/** JSON at any depth as tables of records: one for its top, and one for each place in it that holds records. */
export function fromJson(stream: Stream, records: SourceRecord[]): Records[] {
  const tables = new Map<string, Records>();
  let size = 0;
  function add(
    object: Fields,
    base: Omit<Row, 'cells'>,
    around: Cell[],
    path: string,
    source: Records['source'],
  ): void {
    const [own, children]: [Cell[], Child[]] = [[], []];
    split(object, own, children);
    const inherited = around.filter(([{ name }]) => !has(object, name));
    const measures = ([{ name, unit, place }, value]: Cell): boolean =>
      place !== 'set-up' && holds({ [name]: value }, (_, given) => isMeasured(name, given || unit));
    if (children.length === 0 || own.some(measures)) {
      const table: Records = tables.get(path) ?? { source, columns: new Map(), rows: [], mark: '.' };
      const cells = [...own, ...inherited];
      for (const [column] of cells) if (!table.columns.has(column.name)) table.columns.set(column.name, column);
      table.rows.push({ ...base, cells: new Map(cells.map(([{ name }, value]) => [name, value])) });
      tables.set(path, table);
    }
    if (children.length === 0) return;
    const shared = own.filter((cell) => !measures(cell));
    for (const cell of shared) if (cell[0].place !== 'set-up') cell[0] = { ...cell[0], place: 'parent' };
    const context = [...shared, ...inherited];
    size += context.length * children.reduce((sum, [, child]) => sum + (listOf(child).length || 1), 0);
    if (size > MAX_CELLS) throw new InputError(`the JSON makes a table of over ${MAX_CELLS} cells. Write a summary.`);
    for (const [key, child] of children) {
      const benchmark = [base.benchmark, CONTAINER.test(key) ? '' : key].filter(Boolean).join('/');
      const [inner, kind] = [{ ...base, benchmark, single: false }, Array.isArray(child) ? 'list' : 'member'] as const;
      for (const item of [child].flat())
        if (holds(item) || Object.keys(item).some((one) => one === 'error' || CHECK.test(one) || FAULT_FLAG.test(one)))
          add(item, inner, context, `${path}\0${key}`, kind);
    }
  }
  for (const [index, { at, fields }] of records.entries()) {
    const { benchmark, params: _, settings: __, work: ___, ...rest } = fields;
    // Lines that differ only in their figures are those of several ranks. The items of one array are repeats.
    const listed = at === records[index - 1]?.at || at === records[index + 1]?.at;
    const single = !listed || has(fields, 'metrics') || benchmark !== undefined;
    const object = isFields(benchmark) ? { ...rest, benchmark } : rest;
    locateErrors(stream, at, () => add(object, { at, single, ...statedBy(fields) }, [], '', 'json'));
  }
  return [...tables.values()];
}
