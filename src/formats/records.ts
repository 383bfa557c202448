import { slug, traitsOf } from '../model/names.ts';
import { mean } from '../model/numbers.ts';
import { hintOf, STATISTIC, SUMMARY, TOTAL } from '../model/roles.ts';
import { kindOf } from '../model/units.ts';
import { type Fields, has, isFields, numberOf, textOf } from './fields.ts';
import type { RawBenchmark } from './format.ts';
import { type DecimalMark, numeral } from './numerals.ts';
import type { TextTable } from './rows.ts';
import { faultAt, type Stream } from './stream.ts';

/** The one table of records that every free-form result becomes. */
export interface Records {
  /**
   * `json`: the objects at the top of a document. `list`: the items of an array in them. `member`: other objects in them.
   * `arrays`: the points of arrays that run side by side.
   */
  source: 'text' | 'json' | 'list' | 'member' | 'arrays';
  /** In the order in which they first appear. */
  columns: Map<string, Column>;
  rows: Row[];
  mark?: DecimalMark;
}

export interface Column {
  name: string;
  /** The slug of its name's last part, which is what tells its role. */
  key: string;
  unit: string;
  /** `stated`: the file says that it is a metric. `parent`: it stands in an enclosing object. `axis`: in an array of labels. */
  place?: 'stated' | 'set-up' | 'parent' | 'nested' | 'axis' | undefined;
  /** Its object is one of a list, as a table's row is. */
  listed?: boolean;
}

/** The filled cells of a record by column, and what the record itself states of its benchmark. */
export interface Row extends Pick<RawBenchmark, 'benchmark' | 'params' | 'settings' | 'work' | 'swept' | 'single'> {
  at: number;
  cells: Map<string, unknown>;
  /** In a table of one metric a row, that metric. */
  metric?: string;
  /** A cell of it says that there is no figure to give, as `N/A` does. */
  omitted?: boolean;
}

const OMITTED = /^(-+|–|—|n\/?a|skip(ped)?)$/i;
const BLANK = /^(|none|null)$/i;
export const WITH_UNIT = /^(.{0,39}\d) ?([a-zµμ][a-z/]*|%|×)$/i;

export function isSpelledOut(cell: unknown): cell is Fields {
  return isFields(cell) && (has(cell, 'value') || Array.isArray(cell.samples));
}

/** A cell as the full form would spell it: `12.5 ± 0.3 ms` is a `value` and a `unit`. */
export function figureOf(cell: unknown, mark: DecimalMark): Fields {
  if (isSpelledOut(cell)) return typeof cell.value === 'string' ? { ...cell, ...figureOf(cell.value, mark) } : cell;
  if (typeof cell !== 'string') return { value: cell };
  const plain = numeral(cell, mark);
  if (typeof plain === 'number' || /^[a-z]/i.test(cell)) return { value: plain };
  const text = cell.replace(/^[~≈]/, '').replace(/^(.{1,40}?) ?(?:±|\+\/-) ?[\d.,]+/, '$1');
  const [, digits = '', unit = ''] = WITH_UNIT.exec(text) ?? [];
  const value = numeral(digits, mark);
  const measured = typeof value === 'number' && (/^[%x×]$/i.test(unit) || kindOf(unit) !== 'other');
  return measured ? { value, unit: unit.replace(/^[x×]$/i, '') } : { value: numeral(text, mark) };
}

/** `TTFT (ms)` as the name `ttft_ms` and the unit `ms`. */
function columnOf(title: string, below = ''): Column {
  const name = slug(title);
  const stated = /[([]([^()[\]]+)[)\]]$/.exec(title)?.[1] ?? below;
  return { name, key: name, unit: traitsOf(name).unit || (kindOf(stated) === 'other' ? '' : stated) };
}

/** A column that compares two others, and so has no direction of its row's. */
const COMPARISON = /change|delta|diff|ratio|improve|gain|reduction|saving|(^|_)(vs|δ|pct|percent|index)(_|$)/;

/** The unit of a caption is that of each column of its kind, or, where there is none, of those whose names say nothing. */
function applyUnit(columns: Column[], unit: string): void {
  const fitting = columns.filter((one) => traitsOf(one.name, one.unit).kind === kindOf(unit));
  const isSilent = ({ name, unit: own }: Column): boolean =>
    traitsOf(name, own).kind === 'other' && !traitsOf(name).better && !hintOf(name) && !COMPARISON.test(name);
  const speeds = fitting.filter(({ name }) => !/speed_?up|faster/.test(name));
  for (const column of speeds.length > 0 ? speeds : columns.slice(1).filter(isSilent)) column.unit ||= unit;
}

export function fromText(stream: Stream, { at, header, units, caption, rows, mark, fault }: TextTable): Records {
  if (fault) throw fault;
  const columns = header.map((title, index) => columnOf(title, units[index]));
  // Two columns may share a title, as `Noise` after each of two times.
  for (const [index, column] of columns.entries()) {
    column.name ||= 'index';
    if (!columns.slice(0, index).some(({ name }) => name === column.name)) continue;
    if (traitsOf(column.name).better)
      throw faultAt(stream, at, `two columns are named \`${column.name}\`. Rename one.`);
    column.name += `_${index + 1}`;
  }
  if (caption) applyUnit(columns, caption);
  const records = rows.map(({ at, cells, block }): Row => {
    const row: Row = { at, cells: new Map(), swept: block ? { block } : undefined };
    columns.forEach(({ name }, index) => {
      const cell = cells[index] ?? '';
      // In Markdown, a row with only a name is a heading.
      if (OMITTED.test(cell) || (block && !cell)) row.omitted = true;
      else if (!BLANK.test(cell)) row.cells.set(name, cell);
    });
    return row;
  });
  return { source: 'text', columns: new Map(columns.map((column) => [column.name, column])), rows: records, mark };
}

/** Moves a cell to a metric's column of its own. */
function moveCell({ columns }: Records, row: Row, from: string, to: Column): void {
  if (!columns.has(to.name)) columns.set(to.name, { ...to, place: 'stated' });
  const cell = row.cells.get(from);
  if (row.cells.delete(from)) row.cells.set(to.name, cell);
}

const SAMPLED_ROWS = 100;

/** Whether the labels of a table's rows are mostly the names of metrics. */
export function namesMetrics(labels: unknown[]): boolean {
  const some = labels.slice(0, SAMPLED_ROWS);
  return some.filter((label) => traitsOf(textOf(label)).better).length > some.length / 2;
}

/** `| metric | fp16 | int8 |` as a record for each variant and metric. */
function splitVariants(table: Records, naming: Column): void {
  const others = [...table.columns.values()].filter((one) => one !== naming && !one.place);
  const variants = others.filter(({ name, key }) => {
    const cells = table.rows.map(({ cells }) => cells.get(name));
    const compares = COMPARISON.test(key) || cells.some((cell) => /^\+|\d ?[x×]$/i.test(textOf(cell)));
    const figures = cells.some((cell) => typeof figureOf(cell, table.mark).value === 'number');
    const { better, info } = traitsOf(key);
    return figures && !compares && !better && !info && /^(|device)$/.test(hintOf(key) ?? '');
  });
  if (variants.length < (table.source === 'text' ? 1 : 2)) return;
  const shared = others.filter((one) => !variants.includes(one) && hintOf(one.key));
  table.rows = table.rows.flatMap((row) => {
    const metric = columnOf(textOf(row.cells.get(naming.name)));
    const filled = variants.filter(({ name }) => row.cells.has(name));
    const records = filled.map(({ name, unit }): Row => {
      const cells = new Map([...row.cells].filter(([key]) => key === name || shared.some((one) => one.name === key)));
      const record = { ...row, params: { ...row.params, variant: name }, metric: metric.name, cells };
      moveCell(table, record, name, { ...metric, unit: metric.unit || unit });
      row.cells.delete(name);
      return record;
    });
    return [...records, row];
  });
}

/** In a table of one metric a row, gives each metric a column. Liger Kernel calls its percentiles `y_value_50`. */
export function widen(table: Records): void {
  const all = [...table.columns.values()];
  const [first] = table.source === 'text' && !all.some(({ key }) => key === 'unit' || traitsOf(key).better) ? all : [];
  const labelled = first && namesMetrics(table.rows.slice(0, SAMPLED_ROWS).map(({ cells }) => cells.get(first.name)));
  const stated = all.find(({ key }) => /^(metric|metric_name|measure)$/.test(key));
  const naming = stated ?? (labelled ? first : undefined);
  const values = all.filter(
    ({ key, place }) => !place && (STATISTIC.test(key) || /^(score|metric_value|y_value\w*)$/.test(key)),
  );
  if (naming && values.length === 0) splitVariants(table, naming);
  // In `name,value`, each row is a benchmark.
  if (!naming || values.length === 0 || hintOf(naming.key) === 'benchmark') return;
  for (const row of table.rows.filter(({ cells }) => textOf(cells.get(naming.name)))) {
    const metric = columnOf(textOf(row.cells.get(naming.name)));
    row.metric = metric.name;
    row.cells.delete(naming.name);
    for (const { name, key } of values) {
      const statistic = key.replace(/^y_value_/, 'p').replace(/^(\w*value|result|score)$/, '');
      const wide = statistic ? `${statistic}_${metric.name}` : metric.name;
      moveCell(table, row, name, { ...metric, name: wide, key: wide });
    }
  }
}

/**
 * Takes out the rows that sum up others, by their labels, and returns those of totals that are no sum or mean. A table of
 * nothing but statistics, as pandas' `describe` writes, is one record.
 */
export function dropSummaries(table: Records): string[] {
  const { rows, mark, source } = table;
  if (rows.length < 2 || source === 'json' || source === 'member') return [];
  const [first = ''] = source === 'text' ? table.columns.keys() : labelsOf(table);
  const labels = rows.map(({ cells }) => textOf(cells.get(first)));
  const keys = labels.map((label) => (/^\d+%$/.test(label) ? label : slug(label)));
  const ordinary = keys.filter((key) => !TOTAL.test(key) && !SUMMARY.test(key));
  if (ordinary.length === 0 && /^(index|stat|stats|statistic)$/.test(first)) {
    for (const [index, row] of rows.entries()) {
      row.metric = keys[index]?.replace(/^(\d+)%$/, 'p$1') ?? '';
      row.cells.delete(first);
      for (const name of [...row.cells.keys()]) {
        const wide = `${row.metric}_${name}`;
        moveCell(table, row, name, { name: wide, key: wide, unit: table.columns.get(name)?.unit ?? '' });
      }
    }
    table.rows = rows.filter(({ metric }) => metric !== 'count');
    return [];
  }
  if (ordinary.length === 0 || ordinary.length === rows.length) return [];
  // `sum` and `max` are also the names of kernels, so they are summaries only among rows that are numbered.
  const numbered = ordinary.every((key) => /^[\d_]*$/.test(key));
  table.rows = rows.filter((_, at) => !TOTAL.test(keys[at] ?? '') && !(numbered && SUMMARY.test(keys[at] ?? '')));
  const figure = ({ cells }: Row, name: string): number => numberOf(figureOf(cells.get(name), mark).value);
  const averages = [...table.columns.keys()]
    .filter((name) => traitsOf(name).better)
    .map((name): [string, number] => [name, mean(table.rows.map((row) => figure(row, name)))]);
  const isComputed = (row: Row): boolean =>
    averages.some(([name, average]) =>
      [1, table.rows.length].some((times) => Math.abs(figure(row, name) / (times * average) - 1) < 0.002),
    );
  return labels.filter((_, at) => TOTAL.test(keys[at] ?? '') && !isComputed(rows[at] as Row));
}

/** The columns in which the last record has text. */
function labelsOf({ rows }: Records): string[] {
  return [...(rows.at(-1)?.cells ?? [])].flatMap(([name, cell]) => (typeof cell === 'string' ? name : []));
}
