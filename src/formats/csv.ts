import { fitsName, slug } from '../model/names.ts';
import type { Metric } from '../model/run.ts';
import { BLANK, type Column, columnsOf, figureOf, labelOf, type Role, STATISTIC } from './columns.ts';
import { type Fields, textOf } from './fields.ts';
import type { Format, RawBenchmark, SourceRecord } from './format.ts';
import { namedMetric } from './metric.ts';
import { type DecimalMark, numeral } from './numerals.ts';
import { checkOutcome, FAILURES } from './outcome.ts';
import { findTable, type Row } from './rows.ts';
import { faultAt, locateErrors, type Stream } from './stream.ts';

/** The metric that a row names, in a table of one metric a row. */
function longName(row: Fields): string {
  return textOf(row.metric ?? row.metric_name ?? row.measure);
}

function metricOf(column: Column, cell: string, row: Fields, mark: DecimalMark): Metric {
  const { value, unit: own } = figureOf(cell, mark);
  const given = longName(row);
  const long = STATISTIC.test(column.name);
  const label = given && long ? labelOf(given) : column;
  const name = label === column || /^(value|result)$/.test(column.name) ? label.name : `${column.name}_${label.name}`;
  const stated = textOf(row.unit ?? row.units ?? row.time_unit);
  const fits = long || fitsName(stated, name);
  const unit = own || column.unit || (fits ? stated : '') || label.unit;
  const metric = namedMetric(name, value, unit);
  const better = textOf(row.better).toLowerCase();
  if (better === 'lower' || better === 'higher') metric.better = better;
  return metric;
}

function entryOf(columns: Column[], { cells, block }: Row, mark: DecimalMark): RawBenchmark {
  const filled = columns
    .map((column, index) => ({ column, cell: cells[index] ?? '' }))
    .filter(({ cell }) => !BLANK.test(cell));
  const withRole = (role: Role): typeof filled => filled.filter(({ column }) => column.role === role);
  const fieldsOf = (items: typeof filled, read: (cell: string) => unknown): Fields =>
    Object.fromEntries(items.map(({ column, cell }) => [column.name, read(cell)]));
  const row = fieldsOf(filled, String);
  checkOutcome(row);
  const counted = slug(longName(row));
  if (FAILURES.test(counted)) checkOutcome({ [counted]: row.value ?? row.result });
  return {
    benchmark: withRole('benchmark')
      .map(({ cell }) => cell)
      .join(' '),
    params: fieldsOf(withRole('param'), (cell) =>
      /^(true|false)$/i.test(cell) ? /t/i.test(cell) : numeral(cell, mark),
    ),
    swept: { block, ...fieldsOf(withRole('swept'), String) },
    work: fieldsOf(withRole('work'), (cell) => numeral(cell, mark)),
    metrics: () => withRole('metric').map(({ column, cell }) => metricOf(column, cell, row, mark)),
  };
}

function find(stream: Stream): SourceRecord[] {
  const table = findTable(stream);
  if (!table) return [];
  const columns = columnsOf(table);
  const used = columns.filter(({ role }) => role === 'metric' || role === 'param').map(({ name }) => name);
  const twice = used.find((name, index) => used.indexOf(name) < index);
  if (twice) throw faultAt(stream, 0, `two columns are named \`${twice}\`.`);
  if (!columns.some(({ role }) => role === 'metric')) return [];
  return table.rows.map((row) => ({
    at: row.at,
    fields: { entry: locateErrors(stream, row.at, () => entryOf(columns, row, table.mark)) },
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
  entries: ({ entry }) => [entry as RawBenchmark],
};
