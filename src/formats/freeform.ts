import { InputError } from '../model/errors.ts';
import { fitsName, isQuality, isSpeed, traitsOf } from '../model/names.ts';
import { mean } from '../model/numbers.ts';
import { CHECK, CONDITION, type ColumnRole, type Roles, SPREAD_LABEL, STATISTIC, toSetting } from '../model/roles.ts';
import type { Metric } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { settleRepeats } from './ambiguity.ts';
import { withLabel } from './assemble.ts';
import { assignRoles, hasFraction, type Use, type UsedColumn } from './columns.ts';
import { type Fields, firstOf, isScalar, modelName, numberOf, textOf, wrongType } from './fields.ts';
import type { Entry, Format } from './format.ts';
import { checkedMetric } from './metric.ts';
import { fromJson } from './nested.ts';
import { numeral, whyNoNumber } from './numerals.ts';
import { isFailure, whyInvalid, whySkipped } from './outcome.ts';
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
  /** What a column of validity says against it. */
  invalid?: InputError | undefined;
  /** The unit of a figure that failed, where other figures may stand without it. */
  failedUnit?: string | undefined;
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

/**
 * NaN, or text such as `OOM`, in place of a gated figure fails its row. A null, a negative time and any bad figure that is
 * only shown are left out. Digits that cannot be read refuse the file.
 */
function addMetric(column: UsedColumn, cell: unknown, table: Records, draft: Draft): void {
  const spec = figureOf(cell, table.mark);
  try {
    draft.named.push(metricOf(column, spec, table, draft));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const values = [spec.value, spec.samples].flat(2);
    const { better, info, unit } = traitsOf(column.name, column.unit);
    const deep = column.place === 'nested' || /list|member|arrays/.test(table.source);
    const nan = values.some((one) => typeof one === 'number' && !Number.isFinite(one));
    const word =
      typeof spec.value === 'string' && /^\D+$/.test(spec.value) && !whyNoNumber(spec.value) && column.numeric;
    const gated = !info && column.use !== 'spread' && (!!better || STATISTIC.test(column.key) || !deep);
    const sparse = column.listed || table.rows.length > 1;
    const leftOut = (sparse && (spec.value === null || spec.value === '')) || numberOf(spec.value) < 0;
    const garbled = /^[\d.,]+$/.test(textOf(spec.value)) || !!whyNoNumber(textOf(spec.value));
    const text = isScalar(spec.value) && !garbled && !column.values.some(Number.isFinite);
    if (values.some(isFailure) || ((nan || word) && gated)) {
      draft.failure ??= error;
      draft.failedUnit = column.listed || deep || table.source === 'text' ? unit : undefined;
    } else if (!(deep || nan || leftOut || text)) throw withLabel(error, draft);
    else if (/\d/.test(textOf(firstOf(spec.value)))) draft.unread.push(column.name);
    draft.fault ??= error;
  }
}

const cellText = (cell: unknown): string =>
  Array.isArray(cell) ? cell.slice(0, 16).map(textOf).join('x') : textOf(cell);

function addCell(column: UsedColumn, cell: unknown, table: Records, draft: Draft): void {
  const { name, key, use, hint, numeric } = column;
  const text = cellText(cell);
  if (use === 'validity') draft.invalid ??= whyInvalid(name, key, numeric ? figureOf(cell, table.mark).value : cell);
  else if (use === 'digest') draft.digest = text;
  else if (use === 'unread') draft.unread.push(name);
  else if (use === 'work') draft.work[name] = mean([figureOf(cell, table.mark).value].flat().map(numberOf));
  else if (use === 'identity')
    draft.params[name] = /^(true|false)$/i.test(text) ? /t/i.test(text) : numeral(text, table.mark);
  else if (use === 'setting' || use === 'swept') draft.swept[name] = isScalar(cell) ? cell : text;
  // A figure beside text, or in a form that is not read, such as `1m30s`.
  const unnamed = /swept|ignore/.test(use) && !hint && !column.stated && column.place !== 'set-up';
  if (unnamed && (/^\d[\d.]* ?([num]?s\b|m\d)/.test(text) || (!numeric && hasFraction(numeral(text)))))
    draft.unread.push(name);
  // Above the records of a sweep, `batch_sizes` lists its points.
  const points = Array.isArray(cell) && key.endsWith('s') && table.source !== 'json';
  const sets = use === 'swept' && /^(knob|choice|target)$/.test(hint ?? '') && key !== 'rank' && !points;
  if (use === 'setting') draft.settings[name] = draft.swept[name];
  else if (sets && !CONDITION.test(name))
    draft.settings[name] = typeof cell === 'string' ? modelName(cell) : draft.swept[name];
  // A rule may hold a limit on a count at the top of a user's JSON.
  const top = table.source === 'json' && /^(|stated)$/.test(column.place ?? '');
  const shown = top && numeric && !(column.stated && use === 'ignore');
  if (shown && /^(work|validity|ignore)$/.test(use) && /^(output|work|validity|repeats)$/.test(hint ?? ''))
    addMetric(column, cell, table, draft);
}

/** Marks a row that failed or was not run. Beside one failed figure, the others of its unit are other implementations'. */
function settleOutcome(draft: Draft, { cells, omitted }: Row, expected: boolean): Entry {
  const { invalid, failedUnit, unit: _, better: __, ...entry } = draft;
  const skipped = whySkipped(cells);
  if (skipped) return { ...entry, named: [], failure: undefined, skipped };
  if (invalid) return { ...entry, named: [], unread: [], failure: invalid };
  if (entry.failure) return { ...entry, named: entry.named.filter(({ unit, value }) => unit === failedUnit && value) };
  // Some scripts write zeros for a run that crashed.
  const speeds = entry.named.filter((one) => isSpeed(one) && !/goodput/i.test(one.metric));
  if (speeds.some(({ better, info }) => better === 'higher' && !info) && speeds.every(({ value }) => value === 0))
    return {
      ...entry,
      named: [],
      failure: new InputError('every time and rate is zero, so the run measured nothing.'),
    };
  if (entry.named.length > 0 || !expected) return entry;
  const said = [...cells.values()].find(isFailure);
  if (omitted && !said) return { ...entry, blank: true, skipped: 'it has no figure' };
  const failure =
    entry.fault ?? new InputError(`the result has no metric${said ? `, and says ${quote(textOf(said))}` : ''}.`);
  return { ...entry, blank: true, unread: [], failure };
}

const ROLES: Partial<Record<Use, ColumnRole>> = { benchmark: 'identity', counter: 'ignore', unread: 'ignore' };

function entriesOf(stream: Stream, table: Records, graded: boolean, roles: Roles): Entry[] {
  const summaries = dropSummaries(table);
  const used = assignRoles(table, roles);
  locateErrors(stream, table.rows[0]?.at ?? 0, () => settleRepeats(table, used, roles));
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
  const figures = used.filter(({ use }) => use === 'metric');
  const speeds = figures.filter(
    ({ name, key, unit }) => isSpeed({ metric: name, unit }) || /^(value|mean|median)$/.test(key),
  );
  const long = table.rows.some(({ metric }) => metric !== undefined);
  const entryOf = (row: Row): Entry => {
    const { at, cells, benchmark = '', params, settings, work, swept, single } = row;
    const draft: Draft = {
      at,
      benchmark,
      stem: benchmark,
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
    // A wrong output, or an error that names no run, is not that of one row.
    const whose = draft.benchmark + Object.keys({ ...draft.params, ...draft.swept });
    const check = [...cells.keys()].some((name) => CHECK.test(byName.get(name)?.key ?? ''));
    if (draft.invalid && figures.length === 0 && (check || !whose)) throw draft.invalid;
    const labels = [draft.benchmark, ...Object.values(draft.params)];
    if (labels.some((label) => SPREAD_LABEL.test(textOf(label)))) for (const one of draft.named) one.info = true;
    const expected = table.source === 'text' ? figures.length > 0 : speeds.some(({ name }) => cells.get(name) === null);
    // The memory that a run had reached when it died is no result.
    if (
      table.source !== 'text' &&
      expected &&
      draft.named.every(({ metric }) => traitsOf(metric).kind === 'size' || !traitsOf(metric).better)
    )
      draft.named = [];
    return settleOutcome(draft, row, expected && !long);
  };
  return table.rows.map((row) => locateErrors(stream, row.at, () => entryOf(row)));
}

function readTables(stream: Stream, tables: Records[], roles: Roles): Entry[] {
  tables.forEach(widen);
  const graded = tables.some(({ columns }) => [...columns.keys()].some(isQuality));
  return tables.flatMap((table) => entriesOf(stream, table, graded, roles));
}

export const native: Format = {
  name: 'native',
  manual: { reads: 'Any [JSON or JSON Lines](#records).' },
  measures: [],
  entries: () => [],
  read: (stream, records, roles) => readTables(stream, fromJson(stream, records), roles),
};

export const csv: Format = {
  ...native,
  name: 'csv',
  manual: { reads: 'Any [table with a header](#records).', fails: 'A row that is too short or too long.' },
  read: (stream, records, roles) =>
    records.flatMap(({ fields }) => readTables(stream, [fromText(stream, fields.table as TextTable)], roles)),
};
