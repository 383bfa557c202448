import { slug, traitsOf } from '../model/names.ts';
import { benchmarkKey, type Params } from '../model/params.ts';
import { type ColumnRole, type Hint, hintOf, STATISTIC, VERIFIED } from '../model/roles.ts';
import { kindOf } from '../model/units.ts';
import { firstOf, listOf, numberOf, textOf } from './fields.ts';
import { type Column, figureOf, isSpelledOut, type Records } from './records.ts';

/** `swept` is identity where it tells two records apart, and `counter` numbers the repeats. */
export type Use = ColumnRole | 'benchmark' | 'swept' | 'counter' | 'digest' | 'unread';

export interface UsedColumn extends Column {
  use: Use;
  hint: Hint | undefined;
  /** Whether every cell is a number, or a list of them. */
  numeric: boolean;
  /** Whether any is. */
  figures: boolean;
  stated: boolean;
  values: unknown[];
}

const USES: Partial<Record<Hint, Use>> = {
  benchmark: 'benchmark',
  digest: 'digest',
  validity: 'validity',
  version: 'swept',
  device: 'swept',
  counter: 'counter',
  instant: 'counter',
  output: 'work',
  work: 'work',
  target: 'identity',
  knob: 'identity',
  choice: 'identity',
  gauge: 'metric',
};

/** What a sweep may set, though the name is also that of a measurement or a count. */
const SETTABLE = /^(count|qps|rps|(\w+_)?size_([kmg]i?b|bytes)|((msg|message|payload)_)?bytes)$/;

/** What labels a record of JSON, whose keys have no order. In a table, the first column does. */
const VARIANT = /^(variant|method|impl|implementation|mode|label|config)$/;
const ADDRESS = /^(key|url|node)$/;

const isInstant = (cell: unknown): boolean => /^\d{4}-\d\d-\d\d|^\d\d?:\d\d|^\d\d?\/\d\d?\/\d{4}/.test(textOf(cell));
const isWord = (cell: unknown): boolean => /^(?![\da-f-]+$|(run|req|trial|iter)\w*?[-_ ]?\d)\p{L}/iu.test(textOf(cell));
const isNumeric = (value: unknown): boolean => typeof firstOf(value) === 'number';
const isWhole = (value: unknown): boolean => Number.isInteger(value);
export const hasFraction = (value: unknown): boolean => numberOf(firstOf(value)) % 1 > 0;

/** What a column is, as far as it can be told without the others. `first`: it is the label of its row. */
function useOf(column: UsedColumn, cells: unknown[], first: boolean): Use {
  const { name, key, unit, place, hint, numeric, figures, values } = column;
  const { better, info } = traitsOf(name, unit);
  if (cells.some((cell) => isSpelledOut(cell) && cell.better)) return 'metric';
  if (place === 'stated' && numeric && hint !== 'validity' && hint !== 'output') return 'metric';
  // pandas writes its index under no name.
  if (first && /^(|unnamed_0|command|description)$/.test(key) && !numeric) return 'benchmark';
  if (first && hint === 'device' && !cells.some((cell) => /:\d|^\d/.test(textOf(cell)))) return 'identity';
  if (hint === 'device' && numeric && !values.every(isWhole)) return 'metric';
  if (/^(id|step|sample|run)$/.test(key) && cells.every(isWord)) return 'swept';
  if (first && (ADDRESS.test(key) || key === 'text') && !numeric) return 'swept';
  if (/^(result|verdict|outcome)$/.test(key) && cells.every((cell) => /^(pass|fail|ok)\w*$/i.test(textOf(cell))))
    return 'validity';
  const epoch = values.every((value) => numberOf(value) > 1e9);
  const use = hint && !/^(gauge|count)$/.test(hint) && (USES[hint] ?? 'ignore');
  // No counter, host or count of errors has a fraction, and `node_time` is no node.
  const fractional = hint !== 'instant' && hint !== 'index' && values.some(hasFraction);
  const reading = numeric && !epoch && (fractional || traitsOf(key).better);
  if (use && !(reading && /ignore|counter|validity/.test(use))) {
    if (use === 'validity' && place === 'set-up' && !VERIFIED.test(key)) return 'ignore';
    return use === 'work' && !numeric ? 'swept' : use;
  }
  if (cells.every(isInstant)) return /elapsed|duration|latency|runtime|wall/.test(key) ? 'unread' : 'counter';
  if (epoch && !unit && /(^|_)time$/.test(key)) return 'counter';
  if (place === 'set-up') return !figures ? 'swept' : better || /^(mean|median|avg)$/.test(key) ? 'unread' : 'ignore';
  if (better || info || STATISTIC.test(key)) {
    // `"runtime": "cuda"` describes the run, and `"ttft_ms": "1,234"` is a figure that cannot be read.
    const meant = values.some((one) => typeof one !== 'boolean' && (typeof one !== 'string' || /^\W?\d/.test(one)));
    return meant || traitsOf(name).unit ? 'metric' : 'swept';
  }
  // `OOM` among figures does not make them labels.
  const failures = values.every((value) => isNumeric(value) || /^(oom|fail|err|timeout|crash)/i.test(textOf(value)));
  if (!numeric && !first && failures && values.some(hasFraction)) return 'unread';
  // A column of text that a later version of the script adds must not give every benchmark a new identity.
  if (!numeric) return first ? 'identity' : values.every((value) => value === null) ? 'ignore' : 'swept';
  if (values.some((value) => Array.isArray(listOf(value)[0]))) return 'unread';
  const sized = cells.some((cell) => typeof cell === 'string' && kindOf(textOf(figureOf(cell, '.').unit)) === 'size');
  return sized ? 'swept' : 'metric';
}

/** How many different records the columns make of the table's rows. */
function distinct({ rows }: Records, columns: UsedColumn[]): number {
  const keys = rows.map(({ benchmark = '', params, swept, metric, cells }) => {
    const stated = params ? benchmarkKey({ benchmark, params: params as Params }) : '';
    return `${stated} ${swept?.block} ${metric} ${columns.map(({ name }) => textOf(cells.get(name))).join('\0')}`;
  });
  return new Set(keys).size;
}

/** Whether a column's values look chosen: few digits, as in 128 and 0.5, or each as often as the others. */
function looksChosen({ values }: UsedColumn): boolean {
  const counts = new Map<unknown, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const round = (value: unknown): boolean =>
    numberOf(value) % 8 === 0 ||
    numberOf(value) % 25 === 0 ||
    Number(numberOf(value).toPrecision(isWhole(value) ? 1 : 2)) === value;
  return [...counts.keys()].every(round) || (counts.size < values.length && new Set(counts.values()).size === 1);
}

/** Rows that differ in anything but their measurements are no repeats. Makes identity of what tells them apart. */
function separate(table: Records, columns: UsedColumn[]): void {
  const directed = ({ name, unit, key }: Column): boolean =>
    traitsOf(name, unit).better !== null && !SETTABLE.test(key);
  // A sweep writes what it set before what it measured.
  const measured = columns.findIndex((one) => one.use === 'metric' && (directed(one) || STATISTIC.test(one.key)));
  const leading = new Set(columns.slice(0, Math.max(measured, 1)));
  const before = (column: UsedColumn): boolean => column.place === 'parent' || leading.has(column);
  // In a list of requests, a length is what each happened to have.
  const requests = table.source === 'list' && columns.some(({ key }) => /^(id|req(uest)?(_\w+)?)$/.test(key));
  const open = columns.filter((one) => {
    const { hint, numeric, stated, place, key } = one;
    if (stated || !numeric || place === 'stated' || hint === 'gauge' || STATISTIC.test(key)) return false;
    if (SETTABLE.test(key)) return before(one) && measured >= 0;
    return hint === 'index'
      ? before(one) && key !== 'id' && isSweep(one)
      : !directed(one) && /^(|count)$/.test(hint ?? '') && !traitsOf(key).info;
  });
  for (const one of open) if (table.source === 'text' && one.hint === 'count' && before(one)) one.use = 'identity';
  for (const one of columns) {
    if (requests && !one.stated && one.hint === 'knob' && /len|tokens/.test(one.key) && !looksChosen(one))
      one.use = 'ignore';
  }
  const using = (pattern: RegExp): UsedColumn[] => columns.filter(({ use }) => pattern.test(use));
  const counters = using(/counter/).filter(({ hint }) => hint === 'counter');
  const counted =
    counters.length > 0 && distinct(table, using(/benchmark|identity|setting|swept|counter/)) === table.rows.length;
  const whole = ({ name, values }: UsedColumn): boolean =>
    values.every(isWhole) && !table.rows.some(({ cells }) => /\./.test(textOf(cells.get(name))));
  const amounts = requests ? [] : columns.filter(({ use, key }) => use === 'work' || key.endsWith('samples'));
  const tiers = [
    open.filter((one) => before(one) && one.values.every(isWhole)),
    open.filter((one) => before(one) && looksChosen(one)),
    amounts.filter((one) => one.numeric && !one.stated && before(one) && looksChosen(one)),
    open.filter((one) => whole(one) || (one.place === 'set-up' && looksChosen(one))),
    columns.filter((one) => !one.stated && (one.hint === 'remark' || (!one.numeric && ADDRESS.test(one.key)))),
  ];
  for (const tier of tiers.filter(({ length }) => length > 0)) {
    // Where a counter numbers every row, a figure that differs in each is a reading.
    const joining = tier.filter(
      (one) => !counted || (before(one) && new Set(one.values).size < one.values.length && looksChosen(one)),
    );
    const telling = using(/benchmark|identity|setting|swept/);
    const apart = distinct(table, telling);
    const measures = using(/metric/).length > joining.filter(({ use }) => use === 'metric').length;
    if (measures && apart < table.rows.length && distinct(table, [...telling, ...joining]) > apart) {
      for (const one of joining) one.use = one.place === 'set-up' || one.place === 'parent' ? 'swept' : 'identity';
    }
  }
}

/** An index that counts 0, 1, 2 numbers repeats, and one that goes 1, 8, 64 is a sweep. */
function isSweep({ values }: UsedColumn): boolean {
  return values.some((value, at) => at > 0 && numberOf(value) > numberOf(values[at - 1]) + 1) || !values.every(isWhole);
}

/** Whether the objects at the top of a document tell themselves apart, so that their other fields need not. */
function isApart({ rows }: Records, columns: UsedColumn[]): boolean {
  const metrics = columns.filter(({ use }) => use === 'metric');
  const keys = rows.flatMap(({ benchmark = '', params = {}, cells, metric }) => {
    const owner = benchmarkKey({ benchmark, params: params as Params });
    return metric ? ['', ''] : metrics.filter(({ name }) => cells.has(name)).map(({ name }) => owner + name);
  });
  return new Set(keys).size === keys.length;
}

/** The role of each column that has a cell: as the suite states it, or by its name, its cells and its place. */
export function assignRoles(table: Records, stated: Record<string, ColumnRole> = {}): UsedColumn[] {
  const roles = new Map(Object.entries(stated).map(([name, role]) => [slug(name), role]));
  const filled = new Map([...table.columns.keys()].map((name) => [name, [] as unknown[]]));
  for (const { cells } of table.rows) cells.forEach((cell, name) => void filled.get(name)?.push(cell));
  const present = [...table.columns.values()].filter(({ name }) => filled.get(name)?.length);
  const columns = present.map((column, index): UsedColumn => {
    const cells = filled.get(column.name) ?? [];
    let unit: unknown;
    const values = cells.map((cell) => {
      const figure = figureOf(cell, table.mark);
      unit ||= figure.unit;
      return figure.value === '' ? null : (figure.value ?? figure.samples ?? null);
    });
    const figures = values.some(isNumeric);
    const numeric = figures && values.every((value) => value === null || isNumeric(value));
    const role = roles.get(slug(column.name)) ?? roles.get(column.key);
    const hint = hintOf(column.key);
    const one = { ...column, hint, numeric, figures, values, stated: !!role, use: role ?? 'ignore' };
    // A cell such as `12 ms` is a measurement, whatever stands above it.
    const timed = /^(time|rate)$/.test(kindOf(textOf(unit))) && one.hint !== 'target' && one.place !== 'set-up';
    const first = table.source === 'text' ? index === 0 : VARIANT.test(column.key);
    const guess = timed || (cells.some(isSpelledOut) && one.hint === 'knob') ? 'metric' : useOf(one, cells, first);
    return { ...one, use: !role || (role === 'identity' && guess === 'benchmark') ? guess : role };
  });
  // What encloses a record, or stands in one that is already named, is identity only where it differs.
  const named = table.source === 'member' || (table.source === 'json' && isApart(table, columns));
  for (const one of columns) {
    const incidental = named || one.place !== undefined;
    if (incidental && !one.stated && /^(identity|benchmark)$/.test(one.use)) one.use = 'swept';
  }
  if (table.rows.length > 1 || table.source === 'text') separate(table, columns);
  return columns;
}
