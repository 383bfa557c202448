import { slug, traitsOf } from '../model/names.ts';
import {
  type ColumnRole,
  type Hint,
  hintOf,
  isSettingName,
  type Roles,
  STATISTIC,
  singular,
  VERIFIED,
} from '../model/roles.ts';
import { type Kind, kindOf } from '../model/units.ts';
import { firstOf, listOf, numberOf, textOf } from './fields.ts';
import { isFailure } from './outcome.ts';
import { type Column, figureOf, isSpelledOut, type Records } from './records.ts';

/**
 * The role of a column follows from its name, its place and whether it holds numbers or text. How large a number is never
 * decides that it names a row.
 */

/** `swept` describes the run, and is identity only where it tells two records apart. `counter` numbers the repeats. */
export type Use = ColumnRole | 'benchmark' | 'swept' | 'counter' | 'digest' | 'unread';

export interface UsedColumn extends Column {
  use: Use;
  hint: Hint | undefined;
  /** Whether its figures are all numbers, or lists of them. */
  numeric: boolean;
  /** Of the unit that its cells carry. */
  kind: Kind;
  stated: boolean;
  /** It stands before the first measurement, where a sweep writes what it set. */
  leading: boolean;
  /** Its name does not say whether it was set or measured. */
  open: boolean;
  /** The baseline has it as a metric. */
  measured?: boolean;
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
  label: 'identity',
};

/** What a sweep may set, though the name is also that of a measurement or a count. */
const SETTABLE = /^(count|qps|rps|(\w+_)?size_([kmg]i?b|bytes)|bytes)$/;
/** Set where it leads a row. Elsewhere `pp` is the speed of prompt processing, and `kernel` a time. */
const EITHER = /^(rate|rank|pp|parallel|prompt|context|precision|engine|backend|model|phase|stage|op|kernel|steps)$/;
/** In a list of requests, a length is what each happened to have. */
const REQUEST_LENGTH = /^(input|prompt|output)_(lens?|lengths?|tokens)$/;
const REQUEST_ID = /^(id|req(uest)?(_(id|index|idx|no))?)$/;
const ADDRESS = /^(key|url|node)$/;
const PRODUCED = /^(output|gen|decode|new)_(len|length|tokens)$/;
const ARGUMENTS = /config|cfg|args|param|option|setting/i;

const isInstant = (cell: unknown): boolean => /^\d{4}-\d\d-\d\d|^\d\d?:\d\d|^\d\d?\/\d\d?\/\d{4}/.test(textOf(cell));
const isWord = (cell: unknown): boolean => /^(?![\da-f-]+$|(run|req|trial|iter)\w*?[-_ ]?\d)\p{L}/iu.test(textOf(cell));
/** A date between 2017 and 2039, in any unit from seconds to nanoseconds. */
const isEpoch = (value: unknown): boolean =>
  [1, 1e3, 1e6, 1e9].some((per) => Math.abs(numberOf(value) / per - 1.85e9) < 0.35e9);
const isNumeric = (value: unknown): boolean => typeof firstOf(value) === 'number';
export const hasFraction = (value: unknown): boolean => numberOf(firstOf(value)) % 1 > 0;

/** Whether a column is a measurement by its name, or by the unit in its cells. */
function isMeasurement({ name, key, unit, place, hint, kind }: UsedColumn): boolean {
  if (place === 'set-up' || place === 'parent' || hint === 'target') return false;
  const named = !!traitsOf(name, unit).better && !SETTABLE.test(key) && !hint;
  return named || STATISTIC.test(key) || kind === 'time' || kind === 'rate';
}

/** Undefined where neither the name nor the type of the cells says what a column is. */
function useByName(column: UsedColumn, cells: unknown[], source: Records['source'], at: number): Use | undefined {
  const first = source === 'text' && at === 0;
  const { name, key, unit, place, hint, numeric, kind, leading, values } = column;
  const { better, info } = traitsOf(name, unit);
  // A cell such as `12 ms` is a measurement, whatever stands above it.
  if ((kind === 'time' || kind === 'rate') && hint !== 'target' && place !== 'set-up') return 'metric';
  if (cells.some((cell) => isSpelledOut(cell) && (cell.better || hint === 'knob'))) return 'metric';
  // A table of names and values also lists how the run was set up.
  if (place === 'stated' && hint === 'knob' && source === 'text') return 'swept';
  if (place === 'stated' && numeric && hint !== 'validity' && hint !== 'output') return 'metric';
  // pandas writes its index under no name.
  if (first && /^(|unnamed_0|command|description)$/.test(key) && !numeric) return 'benchmark';
  if (first && hint === 'device' && !cells.some((cell) => /:\d|^\d/.test(textOf(cell)))) return 'identity';
  if (hint === 'device' && numeric && values.some(hasFraction)) return 'metric';
  if (/^(id|index|step|sample|run)$/.test(key) && cells.every(isWord))
    return first || key === 'step' ? 'identity' : 'swept';
  if (!numeric && (first ? key === 'text' || ADDRESS.test(key) : leading && !place && key === 'url')) return 'identity';
  if (/^(result|verdict|outcome|state|disposition)$/.test(key) && !numeric && place !== 'set-up') return 'validity';
  const use = hint && !/^(gauge|count)$/.test(hint) && (USES[hint] ?? 'ignore');
  // No counter, host or count of errors has a fraction, and `node_time` is no node.
  const fractional = hint !== 'index' && values.some(hasFraction);
  const reading = numeric && hint !== 'instant' && (fractional || key === 'error' || traitsOf(key).better);
  if (use && !(reading && /ignore|counter|validity/.test(use))) {
    if (use === 'validity' && place === 'set-up' && !VERIFIED.test(key)) return 'ignore';
    return use === 'work' && !numeric ? 'swept' : use;
  }
  if (cells.every(isInstant)) return /elapsed|duration|latency|runtime|wall/.test(key) ? 'unread' : 'counter';
  if (/(^|_)time$/.test(key) && !unit && !column.measured && values.every(isEpoch)) return 'counter';
  if (place === 'set-up') {
    if (numeric && (better || /^(mean|median|avg)$/.test(key))) return 'unread';
    return !numeric || (ARGUMENTS.test(name) && hint !== 'gauge') ? 'swept' : 'ignore';
  }
  if (better || info || STATISTIC.test(key)) {
    // `"runtime": "cuda"` describes the run, and `"ttft_ms": "1,234"` is a figure that cannot be read.
    const isText = (one: unknown): boolean =>
      typeof one === 'boolean' || (typeof one === 'string' && !/^\W?\d/.test(one));
    if (traitsOf(name).unit || values.some((one) => !isText(one) || isFailure(one))) return 'metric';
  }
  if (values.every((value) => value === null)) return 'ignore';
  if (values.some((value) => Array.isArray(listOf(value)[0]))) return 'unread';
  return hint === 'gauge' ? (numeric ? 'metric' : 'ignore') : undefined;
}

/** A column with its values, before it has a role. */
function describe(column: Column, cells: unknown[], { mark, source }: Records): UsedColumn {
  const figures = cells.map((cell) => figureOf(cell, mark));
  const values = figures.map(({ value, samples }) => (value === '' ? null : (value ?? samples ?? null)));
  const numeric = values.some(isNumeric) && values.every((one) => one === null || isNumeric(one) || isFailure(one));
  const plural = (column.place === 'axis' || Array.isArray(cells[0])) && !traitsOf(column.name).better;
  const hint = hintOf(column.key) ?? (plural ? hintOf(singular(column.key)) : undefined);
  const [kind, listed] = [kindOf(textOf(figures.find(({ unit }) => unit)?.unit)), source === 'text' || !!column.listed];
  return { ...column, hint, numeric, values, kind, listed, stated: false, leading: false, open: false, use: 'ignore' };
}

/** Whether a table lists single requests, each with its own lengths. */
export function listsRequests({ source, columns }: Records): boolean {
  return source !== 'arrays' && [...columns.values()].some(({ key }) => REQUEST_ID.test(key));
}

/** What a name means where it stands: that of a setting may there be a measurement's, or an amount of work. */
function hintInPlace(column: UsedColumn, table: Records): Hint | undefined {
  const { name, key, place, hint, numeric, leading, listed, values } = column;
  // `"model_size": "small"` is no number of bytes.
  if (!numeric && !hint && key.endsWith('_size') && values.every(isWord)) return 'choice';
  if (!numeric || (hint !== 'knob' && hint !== 'choice')) return hint;
  const samples = place === 'axis' ? key.endsWith('s') : listOf(values[0]).length > 2;
  if (REQUEST_LENGTH.test(key) && (samples || listsRequests(table))) return 'repeats';
  if (listed ? !leading && PRODUCED.test(key) : key.endsWith('_tokens')) return 'output';
  if (place === 'set-up') return hint;
  if (place === 'nested') return EITHER.test(key) || (traitsOf(name).unit && !key.includes('_')) ? undefined : hint;
  const ranking = key === 'rank' && table.source === 'text';
  return EITHER.test(key) && (!leading || !listed || ranking) ? undefined : hint;
}

/** The role of a column, and whether `columns` may be needed to settle it. */
function roleOf(column: UsedColumn, named: Use | undefined, table: Records): Pick<UsedColumn, 'use' | 'open'> {
  const { key, place, hint, numeric, kind, leading, listed } = column;
  // `4 KB` is a label, unless the name says what is measured.
  if (!named && numeric && kind !== 'size') return { use: 'metric', open: true };
  if (!named) return { use: !listed || place === 'stated' ? 'swept' : leading ? 'identity' : 'ignore', open: true };
  if (named === 'benchmark' && !place && (listed || (table.source === 'json' && !table.rows[0]?.benchmark)))
    return { use: named, open: false };
  // What describes a single record, or all the records in a file, is no part of their names.
  const incidental = !listed || place === 'nested' || place === 'stated' || (place === 'set-up' && !isSettingName(key));
  if (named === 'benchmark' || named === 'identity') return { use: incidental ? 'swept' : 'identity', open: false };
  const settable = SETTABLE.test(key) && leading && place !== 'stated';
  const counts = numeric && /^(output|work|repeats)$/.test(hint ?? '');
  const ignored = named === 'ignore' && (hint === 'remark' || ADDRESS.test(key) || (place === 'set-up' && !hint));
  return { use: named, open: settable || counts || ignored };
}

/** The role of each column that has a cell. */
export function assignRoles(table: Records, { stated, recorded }: Roles): UsedColumn[] {
  const filled = new Map([...table.columns.keys()].map((name) => [name, [] as unknown[]]));
  for (const { cells } of table.rows) cells.forEach((cell, name) => void filled.get(name)?.push(cell));
  const columns = [...table.columns.values()].map((column) => describe(column, filled.get(column.name) ?? [], table));
  const measured = columns.findIndex(isMeasurement);
  // With no known measurement, the labels are what comes before the numbers, or else the first column.
  const start =
    measured >= 0
      ? measured
      : Math.max(
          columns.findIndex(({ numeric }) => numeric),
          1,
        );
  for (const [index, one] of columns.entries()) {
    one.leading = index < start || one.place === 'parent' || one.place === 'axis';
    one.measured = recorded?.get(slug(one.name)) === 'metric';
    one.hint = hintInPlace(one, table);
    const named = useByName(one, filled.get(one.name) ?? [], table.source, index);
    Object.assign(one, roleOf(one, named, table));
    if (one.open && one.listed && recorded?.get(slug(one.name)) === 'identity') one.use = 'identity';
    const role = stated?.get(slug(one.name)) ?? stated?.get(one.key);
    if (role) Object.assign(one, { stated: true, open: false });
    if (role && !(role === 'identity' && one.use === 'benchmark')) one.use = role;
  }
  return columns.filter(({ values }) => values.length > 0);
}
