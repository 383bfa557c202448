import { InputError } from '../model/errors.ts';
import { fitsName, isQuality, traitsOf } from '../model/names.ts';
import { mean } from '../model/numbers.ts';
import { CONDITION, type ColumnRole, STATISTIC, toSetting } from '../model/roles.ts';
import type { Metric } from '../model/run.ts';
import { withLabel } from './assemble.ts';
import { assignRoles, hasFraction, type Use, type UsedColumn } from './columns.ts';
import { type Fields, firstOf, isScalar, numberOf, textOf, wrongType } from './fields.ts';
import type { Entry, Format } from './format.ts';
import { checkedMetric } from './metric.ts';
import { fromJson } from './nested.ts';
import { numeral, whyNoNumber } from './numerals.ts';
import { checkValidity, isSkipped } from './outcome.ts';
import { dropSummaries, figureOf, fromText, type Records, type Row, widen } from './records.ts';
import type { TextTable } from './rows.ts';
import { locateErrors, type Stream } from './stream.ts';

/** A benchmark in the making, and what its row says of all its figures. */
interface Draft extends Entry {
  benchmark: string;
  params: Fields;
  settings: Fields;
  swept: Fields;
  work: Fields;
  named: Metric[];
  unread: string[];
  unit: string;
  better: unknown;
}

function metricOf(column: UsedColumn, spec: Fields, { source }: Records, draft: Draft): Metric {
  const { name, key, place } = column;
  const own = traitsOf(name);
  const bare = draft.unit && !own.unit;
  const fits = bare && ((place === 'stated' && source === 'text') || STATISTIC.test(key) || fitsName(draft.unit, name));
  const unit = spec.unit ?? (column.unit || (fits ? draft.unit : ''));
  if (typeof unit !== 'string') throw wrongType(`${name}.unit`, unit, 'text');
  const traits = !spec.unit && (!unit || unit === own.unit) ? own : traitsOf(name, unit.trim());
  const guessed = traits.better ?? (key === 'value' ? traitsOf(draft.benchmark, unit).better : null);
  const given = spec.better ?? draft.better;
  const better = typeof given === 'string' ? given.trim().toLowerCase() : (given ?? guessed);
  if (better !== 'lower' && better !== 'higher' && better !== null)
    throw wrongType(`${name}.better`, given, '"lower" or "higher"');
  const [value, samples] = Array.isArray(spec.value) ? [undefined, spec.value] : [spec.value, spec.samples ?? []];
  if (!Array.isArray(samples)) throw wrongType(`${name}.samples`, samples, 'an array');
  // Whoever writes a tail at the top of their own JSON means it. Elsewhere it comes with a whole row of statistics.
  const tail = traits.tail && (source !== 'json' || place === 'nested');
  const info = column.use === 'spread' || (!spec.better && (traits.info || tail));
  const flat = Array.isArray(samples[0]) ? samples.flat() : samples;
  return checkedMetric(name, { unit: traits.unit, better, info: !!info, exact: !!traits.exact }, value, flat);
}

/** Text where no figure is, a negative time, and a null deep in a file are left out. Other bad figures are refused. */
function addMetric(column: UsedColumn, cell: unknown, table: Records, draft: Draft): void {
  const spec = figureOf(cell, table.mark);
  try {
    draft.named.push(metricOf(column, spec, table, draft));
  } catch (error) {
    const { value } = spec;
    const deep = column.place === 'nested' || table.source === 'list' || table.source === 'member';
    const text = isScalar(value) && typeof value !== 'number' && !whyNoNumber(String(value)) && !column.figures;
    const sparse = (value === null || value === '') && column.figures;
    if (!(error instanceof InputError) || !(deep || text || sparse || numberOf(value) < 0))
      throw withLabel(error, draft);
    draft.fault ??= error;
    if (/\d/.test(textOf(firstOf(value)))) draft.unread.push(column.name);
  }
}

const cellText = (cell: unknown): string =>
  Array.isArray(cell) ? cell.slice(0, 16).map(textOf).join('x') : textOf(cell);

function addCell(column: UsedColumn, cell: unknown, table: Records, draft: Draft): void {
  const { name, use, hint, numeric } = column;
  const text = cellText(cell);
  if (use === 'validity') checkValidity(name, column.key, numeric ? figureOf(cell, table.mark).value : cell);
  else if (use === 'digest') draft.digest = text;
  else if (use === 'unread') draft.unread.push(name);
  else if (use === 'work') draft.work[name] = mean([figureOf(cell, table.mark).value].flat().map(numberOf));
  else if (use === 'identity')
    draft.params[name] = /^(true|false)$/i.test(text) ? /t/i.test(text) : numeral(text, table.mark);
  else if (use === 'setting' || use === 'swept') draft.swept[name] = isScalar(cell) ? cell : text;
  // A figure beside text, or in a form that is not read, such as `1m30s`.
  if (use === 'swept' && !hint && (/^\d[\d.]* ?([num]?s\b|m\d)/.test(text) || (!numeric && hasFraction(numeral(text)))))
    draft.unread.push(name);
  if (use === 'setting' || (use === 'swept' && hint === 'target')) draft.settings[name] = draft.swept[name];
  // A rule may hold a limit on any number at the top of a user's JSON.
  const top = table.source === 'json' && /^(|stated)$/.test(column.place ?? '');
  const shown = top && numeric && !(column.stated && use === 'ignore');
  if (shown && /^(work|validity|swept|ignore)$/.test(use) && /^(output|work|validity|knob|repeats)$/.test(hint ?? ''))
    addMetric(column, cell, table, draft);
}

const ROLES: Partial<Record<Use, ColumnRole>> = { benchmark: 'identity', counter: 'ignore', unread: 'ignore' };

function entriesOf(stream: Stream, table: Records, graded: boolean, stated?: Record<string, ColumnRole>): Entry[] {
  const summaries = dropSummaries(table);
  table.rows = table.rows.filter(({ cells }) => !isSkipped(cells));
  const used = assignRoles(table, stated);
  // In JSON a count of requests may follow from a time limit, and a verdict on each answer is what accuracy counts.
  for (const column of used.filter(({ stated }) => !stated)) {
    const verdict = /^(is_)?(correct|match)$/.test(column.key) && (column.numeric || table.rows.length > 1);
    if ((column.hint === 'work' && column.use === 'work' && table.source !== 'text') || (graded && verdict))
      column.use = 'ignore';
  }
  const byName = new Map(used.map((column) => [column.name, column]));
  const conditions = used.filter(({ name, use }) => use !== 'ignore' && use !== 'metric' && CONDITION.test(name));
  const [unit, better] = [/unit/, /better/].map(
    (key) => used.find((one) => one.hint === 'unit' && key.test(one.key) && !one.name.includes('.'))?.name,
  );
  const naming = used.filter(({ use }) => use === 'benchmark');
  // The keys of JSON have no order.
  if (table.source !== 'text') naming.sort((a, b) => (a.name < b.name ? -1 : 1));
  const counted = used.some(({ use }) => use === 'counter');
  const columns = Object.fromEntries(
    used
      .filter(({ use, name }) => use !== 'digest' && name)
      .map(({ name, use }) => [name, use === 'metric' && traitsOf(name).info ? 'spread' : (ROLES[use] ?? use)]),
  );
  const entryOf = ({ at, cells, benchmark = '', params, settings, work, swept, single }: Row): Entry => {
    const draft: Draft = {
      at,
      benchmark,
      params: { ...params },
      settings: { ...settings },
      swept: { ...swept },
      work: { ...work },
      columns,
      single: single && !counted,
      named: [],
      unread: at === table.rows[0]?.at ? [...summaries] : [],
      unit: textOf(cells.get(unit ?? '\0')),
      better: cells.get(better ?? '\0'),
    };
    for (const { name } of naming) draft.benchmark = `${draft.benchmark} ${cellText(cells.get(name))}`.trim();
    cells.forEach((cell, name) => {
      const column = byName.get(name) as UsedColumn;
      const add = column.use === 'metric' || column.use === 'spread' ? addMetric : addCell;
      add(column, cell, table, draft);
    });
    for (const column of conditions) {
      const [name, value] = toSetting(column.name, textOf(cells.get(column.name)));
      draft.settings[name] ??= value || undefined;
    }
    return draft;
  };
  return table.rows.map((row) => locateErrors(stream, row.at, () => entryOf(row)));
}

function readTables(stream: Stream, tables: Records[], stated?: Record<string, ColumnRole>): Entry[] {
  tables.forEach(widen);
  const graded = tables.some(({ columns }) => [...columns.keys()].some(isQuality));
  return tables.flatMap((table) => entriesOf(stream, table, graded, stated));
}

export const native: Format = {
  name: 'native',
  manual: { reads: 'Any [JSON or JSON Lines](#records).' },
  measures: [],
  entries: () => [],
  read: (stream, records, stated) => readTables(stream, fromJson(stream, records), stated),
};

export const csv: Format = {
  ...native,
  name: 'csv',
  manual: { reads: 'Any [table with a header](#records).', fails: 'A row that is too short or too long.' },
  read: (stream, records, stated) =>
    records.flatMap(({ fields }) => readTables(stream, [fromText(stream, fields.table as TextTable)], stated)),
};
