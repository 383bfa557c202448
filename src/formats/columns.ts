import { slug, traitsOf } from '../model/names.ts';
import { kindOf } from '../model/units.ts';
import { type DecimalMark, numeral } from './numerals.ts';
import { FAILURES } from './outcome.ts';
import type { Table } from './rows.ts';

/** What each column of a user's own table is, by its name, its cells and its place. */

export type Role = 'benchmark' | 'param' | 'swept' | 'work' | 'metric' | 'repeat' | 'ignored' | 'long';

export interface Column {
  name: string;
  unit: string;
  role: Role;
}

const ROLES: [RegExp, Role][] = [
  [/^(benchmark|bench|name|test|case|scenario|workload|(benchmark|bench|test|case)_(name|case))$/, 'benchmark'],
  [/^(metric|metric_name|measure|(time_)?units?|better)$/, 'long'],
  [FAILURES, 'ignored'],
  [/(^|_)version$/, 'swept'],
  [/^(node|host|key)_(count|len|length|size|dim)$/, 'param'],
  [/^(run|rep|repeat|repetition|iter|iteration|trial|sample|step|round|seed)(_(id|number|no|index|idx))?$/, 'repeat'],
  [/(^|_)(timestamp|date|datetime)(_|$)|^(start|end|test)_time$/, 'repeat'],
  [
    /^(|id|index|unnamed_0|status|success|error|notes?|comments?|remarks?|description|pid|iterations|runs|count|samples)$/,
    'ignored',
  ],
  [
    /(^|_)(commit|sha|branch|version|host|hostname|node|uuid|url|key|secret|password|auth|command)(_|$)|(^|_)(hf|api|access)_token$/,
    'ignored',
  ],
  [/^((num|n|total|completed)_)?(requests|(output|generated)_tokens)$|^(completed|total_tokens)$/, 'work'],
];

const KNOB =
  /^(n|m|k|bs|tp|pp|dp|ep|isl|osl|rank|rate|request_rate)$|^(n|num|max)_|(^|_)(batch|batchsize|size|concurrency|threads|workers|gpus|users|layers|heads|dim|width|depth|prompt|context|ctx|seqlen|temperature|sparsity)$|(seq|sequence|prompt|input|output|decode|gen|context|ctx)_(len|length|tokens)$/;

/** Read off a run, though they may be whole numbers, or be named as knobs are. */
const GAUGE = /_(diff|error|err|util|utili[sz]ation|power|clock)$|^(gpu|cpu|device)_temp(erature)?$/;

/** What a sweep may set, though the name is also that of a measurement or a count. */
const SETTABLE = /^(count|qps|rps|(\w+_)?size_([kmg]i?b|bytes)|((msg|message|payload)_)?bytes)$/;

const CHOICE = /^(model|model_name|dtype|precision|quant|quantization|backend|engine|phase|stage|op|kernel|shape)$/;

export const STATISTIC = /^(value|result|avg|average|mean|median|min|max|std|stddev|p\d+(_\d+)?)$/;
export const BLANK = /^(|-|–|—|n\/?a|none|null)$/i;

/** A cell's number, and the unit that follows it, as in `12.5 ms` or `12.5 ± 0.3 ms`. */
export function figureOf(text: string, mark: DecimalMark): { value: number | string; unit: string } {
  const cell = text.replace(/ ?± ?[\d.,]+/, '');
  const [, digits = '', unit = ''] = /^(.{0,39}\d)\s?([a-zµμ][a-z/]*|%)$/i.exec(cell) ?? [];
  const value = numeral(digits, mark);
  const measured = typeof value === 'number' && (unit === '%' || kindOf(unit) !== 'other');
  return measured ? { value, unit } : { value: numeral(cell, mark), unit: '' };
}

/** `TTFT (ms)` as the name `ttft_ms` and the unit `ms`. */
export function labelOf(title: string, below = ''): { name: string; unit: string } {
  const name = slug(title);
  const stated = /[([]([^()[\]]+)[)\]]$/.exec(title)?.[1] ?? below;
  return { name, unit: traitsOf(name).unit || (kindOf(stated) === 'other' ? '' : stated) };
}

/** Undefined for whole numbers under a name that says nothing, which may be a parameter or a measurement. */
function roleOf(
  { name, unit }: Omit<Column, 'role'>,
  cells: string[],
  mark: DecimalMark,
  first: boolean,
): Role | undefined {
  const filled = cells.filter((cell) => !BLANK.test(cell));
  // pandas writes its index under no name.
  const labels = /^(|unnamed_0|command|description)$/.test(name) && filled.some((cell) => /^[^\d]/.test(cell));
  if (first && labels) return 'benchmark';
  const role = ROLES.find(([pattern]) => pattern.test(name))?.[1];
  // Words are names, where numbers would only count the rows: `prefill` and `decode` under `step`.
  if (/^(id|step|sample|run)$/.test(name) && filled.every((cell) => /^\p{L}\D*$/u.test(cell))) return 'swept';
  // `host_overhead_us` and `commit_latency` are measurements, unlike `host` and `commit_time`.
  if (role && !(role === 'ignored' && (unit || /latency|throughput/.test(name)))) return role;
  if (filled.length > 0 && filled.every((cell) => /^\d{4}-\d\d-\d\d|^\d\d?:\d\d/.test(cell))) return 'repeat';
  const figures = filled.map((cell) => figureOf(cell, mark));
  const numbers = figures.filter(({ value }) => typeof value === 'number');
  const described = name === 'runtime' && numbers.length === 0;
  const { better, info } = traitsOf(name, unit);
  if (((better || info) && !described) || STATISTIC.test(name)) return 'metric';
  if (GAUGE.test(name) && numbers.length === filled.length) return 'metric';
  if (KNOB.test(name)) return 'param';
  // A column of text that a later version of the script adds must not give every benchmark a new identity.
  if (numbers.length < filled.length) return first || CHOICE.test(name) ? 'param' : 'swept';
  if (numbers.some((figure) => figure.unit))
    return numbers.some((figure) => kindOf(figure.unit) === 'size') ? 'param' : 'metric';
  return numbers.every(({ value }) => Number.isInteger(value)) ? undefined : 'metric';
}

export function columnsOf({ header, units, rows, mark }: Table): Column[] {
  // A Markdown table starts with a column that is empty throughout.
  const first = header.findIndex((title, index) => title || rows.some(({ cells }) => cells[index]));
  const columns = header.map((title, index) => {
    const label = labelOf(title, units[index]);
    const cells = rows.map((row) => row.cells[index] ?? '');
    return { ...label, role: roleOf(label, cells, mark, index === first) };
  });
  const identities = rows.map(({ cells, block }) =>
    columns
      .map(({ role }, index) => (/benchmark|param|swept|repeat|long/.test(role ?? '') ? cells[index] : ''))
      .concat(String(block))
      .join('\0'),
  );
  const needed = new Set(identities).size < rows.length && columns.some(({ role }) => role === 'metric');
  // A sweep writes what it set before what it measured.
  const measured = columns.findIndex(
    ({ name, unit, role }) =>
      role === 'metric' && !SETTABLE.test(name) && (STATISTIC.test(name) || traitsOf(name, unit).better),
  );
  return columns.map((column, index) => {
    const { name, role } = column;
    const mayBeSet = !role || (index < measured && (role === 'metric' ? !GAUGE.test(name) : SETTABLE.test(name)));
    return { ...column, role: needed && mayBeSet ? 'param' : (role ?? 'metric') };
  });
}
