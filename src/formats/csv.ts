import { InputError } from '../model/errors.ts';
import { slug, traitsOf } from '../model/names.ts';
import type { Metric } from '../model/run.ts';
import { kindOf } from '../model/units.ts';
import { type Fields, textOf } from './fields.ts';
import type { Entry, Format, Found } from './format.ts';
import { namedMetric } from './metric.ts';
import { checkOutcome } from './native.ts';
import { type DecimalMark, numeral } from './numerals.ts';
import { findTable, type Table } from './rows.ts';
import { faultAt, type Stream, within } from './stream.ts';

type Role = 'benchmark' | 'param' | 'swept' | 'work' | 'metric' | 'repeat' | 'ignored' | 'long' | 'failures';

interface Column {
  name: string;
  unit: string;
  role: Role;
}

const ROLES: [RegExp, Role][] = [
  [/^(benchmark|bench|name|test|case|scenario|workload|(benchmark|bench|test|case)_(name|case))$/, 'benchmark'],
  [/^(metric|metric_name|measure|(time_)?units?|better)$/, 'long'],
  [/^(failed|failures|errors|(num|n)_(failed|errors)|failed_requests|exit_code)$/, 'failures'],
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

const CHOICE = /^(model|model_name|dtype|precision|quant|quantization|backend|engine|phase|stage|op|kernel|shape)$/;

const STATISTIC = /^(value|result|avg|average|mean|median|min|max|std|stddev|p\d+(_\d+)?)$/;
const BLANK = /^(|-|–|—|n\/?a|none|null)$/i;

/** A cell's number, and the unit that follows it, as in `12.5 ms` or `12.5 ± 0.3 ms`. */
function figureOf(text: string, mark: DecimalMark): { value: number | string; unit: string } {
  const cell = text.replace(/ ?± ?[\d.,]+/, '');
  const [, digits = '', unit = ''] = /^(.{0,39}\d)\s?([a-zµμ][a-z/]*|%)$/i.exec(cell) ?? [];
  const value = numeral(digits, mark);
  const measured = typeof value === 'number' && (unit === '%' || kindOf(unit) !== 'other');
  return measured ? { value, unit } : { value: numeral(cell, mark), unit: '' };
}

/** `TTFT (ms)` as the name `ttft_ms` and the unit `ms`. */
function labelOf(title: string, below = ''): { name: string; unit: string } {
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
  // `host_overhead_us` and `commit_latency` are measurements, unlike `host` and `commit_time`.
  if (role && !(role === 'ignored' && (unit || /latency|throughput/.test(name)))) return role;
  if (filled.length > 0 && filled.every((cell) => /^\d{4}-\d\d-\d\d|^\d\d?:\d\d/.test(cell))) return 'repeat';
  const figures = filled.map((cell) => figureOf(cell, mark));
  const numbers = figures.filter(({ value }) => typeof value === 'number');
  const described = name === 'runtime' && numbers.length === 0;
  const { better, info } = traitsOf(name, unit);
  if (((better || info) && !described) || STATISTIC.test(name)) return 'metric';
  if (KNOB.test(name)) return 'param';
  // A column of text that a later version of the script adds must not give every benchmark a new identity.
  if (numbers.length < filled.length) return first || CHOICE.test(name) ? 'param' : 'swept';
  if (numbers.some((figure) => figure.unit))
    return numbers.some((figure) => kindOf(figure.unit) === 'size') ? 'param' : 'metric';
  return numbers.every(({ value }) => Number.isInteger(value)) ? undefined : 'metric';
}

function columnsOf({ header, units, rows, mark }: Table): Column[] {
  // A Markdown table starts with a column that is empty throughout.
  const first = header.findIndex((title, index) => title || rows.some(({ cells }) => cells[index]));
  const columns = header.map((title, index) => {
    const label = labelOf(title, units[index]);
    const cells = rows.map((row) => row.cells[index] ?? '');
    return { ...label, role: roleOf(label, cells, mark, index === first) };
  });
  const identities = rows.map(({ cells }) =>
    columns
      .map(({ role }, index) => (/benchmark|param|swept|repeat|long/.test(role ?? '') ? cells[index] : ''))
      .join('\0'),
  );
  const needed = new Set(identities).size < rows.length && columns.some(({ role }) => role === 'metric');
  return columns.map((column) => ({ ...column, role: column.role ?? (needed ? 'param' : 'metric') }));
}

function metricOf(column: Column, cell: string, row: Fields, mark: DecimalMark): Metric {
  const { value, unit: own } = figureOf(cell, mark);
  const given = textOf(row.metric ?? row.metric_name ?? row.measure);
  const long = STATISTIC.test(column.name);
  const label = given && long ? labelOf(given) : column;
  const name = label === column || /^(value|result)$/.test(column.name) ? label.name : `${column.name}_${label.name}`;
  const stated = textOf(row.unit ?? row.units ?? row.time_unit);
  const fits = long || (kindOf(stated) !== 'other' && kindOf(stated) === traitsOf(name).kind);
  const unit = own || column.unit || (fits ? stated : '') || label.unit;
  const metric = namedMetric(name, value, unit);
  const better = textOf(row.better).toLowerCase();
  if (better === 'lower' || better === 'higher') metric.better = better;
  return metric;
}

function entryOf(columns: Column[], cells: string[], mark: DecimalMark): Entry {
  const filled = columns
    .map((column, index) => ({ column, cell: cells[index] ?? '' }))
    .filter(({ cell }) => !BLANK.test(cell));
  const withRole = (role: Role): typeof filled => filled.filter(({ column }) => column.role === role);
  const fieldsOf = (items: typeof filled, read: (cell: string) => unknown): Fields =>
    Object.fromEntries(items.map(({ column, cell }) => [column.name, read(cell)]));
  const row = fieldsOf(filled, String);
  checkOutcome(row);
  const failure = withRole('failures').find(({ cell }) => !/^(0([.,]0+)?|false|no)$/i.test(cell));
  if (failure) throw new InputError(`the run failed: \`${failure.column.name}\` is ${failure.cell}.`);
  return {
    benchmark: withRole('benchmark')
      .map(({ cell }) => cell)
      .join(' '),
    params: fieldsOf(withRole('param'), (cell) =>
      /^(true|false)$/i.test(cell) ? /t/i.test(cell) : numeral(cell, mark),
    ),
    swept: fieldsOf(withRole('swept'), String),
    work: fieldsOf(withRole('work'), (cell) => numeral(cell, mark)),
    metrics: () => withRole('metric').map(({ column, cell }) => metricOf(column, cell, row, mark)),
  };
}

function find(stream: Stream): Found[] {
  const table = findTable(stream);
  if (!table) return [];
  const columns = columnsOf(table);
  const used = columns.filter(({ role }) => role === 'metric' || role === 'param').map(({ name }) => name);
  const twice = used.find((name, index) => used.indexOf(name) < index);
  if (twice) throw faultAt(stream, 0, `two columns are named \`${twice}\`.`);
  if (!columns.some(({ role }) => role === 'metric')) return [];
  return table.rows.map(({ at, cells }) => ({
    at,
    fields: { entry: within(stream, at, () => entryOf(columns, cells, table.mark)) },
  }));
}

export const csv: Format = {
  name: 'csv',
  manual: {
    reads: 'Any [table with a header](#tables).',
    identity: 'The `name`, `benchmark` or `test` column, and the columns that are parameters.',
    fails: 'A row that is too short or too long, a `status` such as `failed`, or a count of `errors` above 0.',
  },
  measures: [],
  find,
  // What a cell means depends on its whole column, so `find` has done the work.
  entries: ({ entry }) => [entry as Entry],
};
