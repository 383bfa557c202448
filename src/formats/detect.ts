import type { InputError } from '../model/errors.ts';
import { slug, traitsOf } from '../model/names.ts';
import { FAULT_FLAG, hintOf, VERIFIED } from '../model/roles.ts';
import { describeJson, type Fields, has, isFields, isScalar } from './fields.ts';
import type { Format, SourceRecord } from './format.ts';
import { csv, native } from './freeform.ts';
import { isBlank, type JsonSpan, jsonSpans, parseAt } from './json.ts';
import { conditionsIn, holds, isDirected, isFailedRun, isMeasured, isSetUp, numbersIn } from './nested.ts';
import { numeral } from './numerals.ts';
import { namesMetrics } from './records.ts';
import { isForeign } from './refusals.ts';
import { findTables, isFigure, type TextTable } from './rows.ts';
import { faultAt, type Stream, xmlStart } from './stream.ts';

/**
 * How surely something in a log is its result. The surest findings must be valid. Of the others, those `apart` from the
 * log's text are read where they can be, so that a printed config or a structured log line never passes for a result.
 */
const SURE = { certain: 9, ownLine: 8, table: 7, inLine: 6, nested: 5, logged: 4, numbers: 3, drawn: 2, conditions: 1 };

export interface Finding extends SourceRecord {
  format: Format;
  stream: Stream;
  sure: number;
  apart: boolean;
}

/** A log may have a million structured lines and pieces of JSON. Past this many they are parsed only if need be. */
const SAMPLED = 1000;

interface Search {
  formats: Format[];
  /** The source has lines from ranks, so it is a log even where one rank printed only JSON. */
  ranked: boolean;
  /** How many more of those to parse. Below 0, some were passed over. */
  allowance: number;
  /** Whether the stream last searched holds nothing else. */
  onlyJson?: boolean;
  /** Broken JSON that matters only if no result is found. */
  fault?: InputError;
}

function isLogLine({ benchmark, level, levelname, severity, msg, message, event }: Fields): boolean {
  return !benchmark && typeof (msg ?? message ?? levelname ?? severity ?? event ?? level) === 'string';
}

/** Whether the words before JSON on its line call it a result. */
function isLabelled({ bytes }: Stream, at: number): boolean {
  const label = bytes.toString('latin1', Math.max(0, at - 30), at);
  return /(result|metric|summary|bench|perf|stats|final)\w*[^\w\n]*$/i.test(label);
}

function nativeSureness(stream: Stream, fields: Fields, alone: boolean): number {
  const full = has(fields, 'metrics') || isScalar(fields.benchmark);
  const keys = Object.keys(fields);
  // With no unit, `"runtime": "cuda"` and `"memory": {…}` describe the machine.
  const measures = (key: string): boolean =>
    !!traitsOf(key).unit || !/runtime|mem|ram$|^time$/i.test(key) || typeof fields[key] === 'number';
  const named = keys.some((key) => isDirected(key) && measures(key));
  const nested =
    !full && !named && keys.some((key) => !isSetUp(key, fields[key]) && holds({ [key]: fields[key] }, isMeasured));
  if (!full && !named && isForeign(stream)) return 0;
  if (isLogLine(fields)) return full || named || nested ? SURE.logged : 0;
  if (nested) return SURE.nested;
  const wrong = (key: string): boolean =>
    fields[key] ? fields[key] === true && FAULT_FLAG.test(key) : fields[key] === false && VERIFIED.test(key);
  if (alone && keys.some(wrong)) return SURE.certain;
  // A point of a sweep that gave no figure.
  if (
    !full &&
    !named &&
    alone &&
    isFailedRun(fields) &&
    keys.some((key) => /^(knob|choice|benchmark)$/.test(hintOf(key) ?? ''))
  )
    return SURE.ownLine;
  if (!full && !named) {
    if (alone && (fields.error || holds(fields))) return SURE.numbers;
    return alone && conditionsIn(fields).length > 0 ? SURE.conditions : 0;
  }
  return !alone ? SURE.inLine : full ? SURE.certain : SURE.ownLine;
}

/** Whether broken JSON was a result, so that reading on without it would lose one. */
function wasResult({ bytes }: Stream, { at, end, alone, broken }: JsonSpan): boolean {
  if (broken?.truncated && alone) return true;
  const text = bytes.toString('utf8', at, Math.min(end, at + 4096));
  if (!alone && !broken?.truncated && !text.includes('\n')) return false;
  const keys = Array.from(text.matchAll(/"([^"\n]{1,80})"\s*:/g), ([, key]) => key ?? '');
  return keys.some(
    (key) => /^(metrics|benchmarks?|build_commit|model_id|backend|run_name|value)$/.test(key) || traitsOf(key).better,
  );
}

const TRUNCATED = 'the JSON that starts here is truncated. The benchmark may have crashed while writing it.';
const MALFORMED = 'the JSON is malformed or truncated. Check for a stray comma, a comment, or log text inside it.';

function brokenJson(stream: Stream, { at, broken }: JsonSpan): InputError {
  return broken?.truncated ? faultAt(stream, at, TRUNCATED) : faultAt(stream, broken?.at ?? at, MALFORMED);
}

const REPORT = 'is a report of perf-regression, not a result. Give the file that the benchmark itself wrote.';

function fromJson(stream: Stream, search: Search): Finding[] {
  const { formats } = search;
  const findings: Finding[] = [];
  const formatOf = (fields: Fields): Format | undefined => formats.find((one) => one.matches?.(fields));
  const bulk = formats.flatMap((format) => format.bulk ?? []);
  let [end, onlyJson] = [0, !search.ranked];
  for (const span of jsonSpans(stream, bulk, (at) => isLabelled(stream, at) || search.allowance-- > 0)) {
    const { at, alone } = span;
    onlyJson &&= isBlank(stream.bytes, end, at);
    end = span.end;
    if (span.broken) {
      if (wasResult(stream, span) || (onlyJson && findings.length > 0)) throw brokenJson(stream, span);
      if (alone) search.fault ??= brokenJson(stream, span);
      continue;
    }
    // In another format, the same key may hold a metric's samples.
    const whole = !span.thinned || [span.value].flat().every((item) => isFields(item) && formatOf(item)?.bulk);
    const value = whole ? span.value : parseAt(stream, at, alone, true).value;
    const items = Array.isArray(value) ? value : [value];
    const before = findings.length;
    for (const fields of items.filter(isFields)) {
      if (isLogLine(fields) && search.allowance-- <= 0) continue;
      if (has(fields, 'verdict', 'rows', 'baselines')) throw faultAt(stream, at, REPORT);
      const format = formatOf(fields);
      const sure = format ? SURE.certain : formats.includes(native) ? nativeSureness(stream, fields, alone) : 0;
      const apart = sure > SURE.logged && (alone || isLabelled(stream, at));
      if (sure > 0) findings.push({ format: format ?? native, stream, at, fields, sure, apart });
    }
    const stray = items.find((item) => !isFields(item));
    if (stray !== undefined && alone && findings.length > before) {
      throw faultAt(stream, at, `an item of the array is ${describeJson(stray)}, not an object.`);
    }
  }
  // A file that holds nothing but JSON is no log: all of it counts.
  search.onlyJson = onlyJson && isBlank(stream.bytes, end, stream.bytes.length);
  if (search.onlyJson) {
    for (const finding of findings)
      if (![SURE.logged, SURE.conditions].includes(finding.sure)) finding.sure = SURE.certain;
  }
  return findings;
}

/** A tool's own table is read as its JSON would be; any other by the names of its columns. */
function fromTable(stream: Stream, table: TextTable, formats: Format[]): Finding[] {
  const names = table.header.map(slug);
  const shape = Object.fromEntries(names.map((name) => [name, '']));
  const format = formats.find((one) => one.matches?.(shape));
  if (!format) {
    const figures = table.rows.some(({ cells }) => cells.some((cell) => isFigure(cell) || /^oom$/i.test(cell)));
    const apart = names.some((name) => isMeasured(name, '')) || namesMetrics(table.rows.map(({ cells }) => cells[0]));
    const sure = table.drawn ? SURE.drawn : SURE.table;
    const read =
      formats.includes(csv) && (figures || (apart && table.fault && !table.drawn)) && !isForeign(stream, table.header);
    return read ? [{ format: csv, stream, at: table.at, fields: { table }, sure, apart }] : [];
  }
  if (table.fault) throw table.fault;
  const records =
    format.rows?.(table) ??
    table.rows.map(({ at, cells }) => {
      const values = names.map((name, index) => [name, cells[index] ? numeral(cells[index], table.mark) : null]);
      return { at, fields: Object.fromEntries(values) };
    });
  return records.map((record) => ({ ...record, format, stream, sure: SURE.certain, apart: true }));
}

/** The names of a finding's numbers, for when it is not read. */
export function numbersOf({ format, fields }: Finding): string[] {
  if (format !== csv) return numbersIn(fields, isLogLine(fields) ? isDirected : undefined);
  const { header, rows } = fields.table as TextTable;
  return header.filter((title, index) => isDirected(title) || rows.some(({ cells }) => isFigure(cells[index] ?? '')));
}

/** The records of any of `formats` that the streams of one source hold: the surest ones, and the rest. */
export function detect(streams: Stream[], formats: Format[], allowance = SAMPLED): [Finding[], Finding[]] {
  const search: Search = { formats, allowance, ranked: streams.length > 1 };
  // Two names for one reader must not find each record twice.
  const textual = formats.filter((format) => formats.find(({ find }) => find === format.find) === format);
  const findings = streams.flatMap((stream) => {
    // The output that a test report has captured is no result.
    const xml = xmlStart(stream) >= 0;
    const json = xml ? [] : fromJson(stream, search);
    const printed = textual
      .filter(({ name }) => xml === (name === 'junit'))
      .flatMap((format) =>
        (format.find?.(stream) ?? []).map((found) => ({ ...found, format, stream, sure: SURE.certain, apart: true })),
      );
    const tables = xml || search.onlyJson || printed.some(({ format }) => format.ownsTables) ? [] : findTables(stream);
    return [...json, ...printed, ...tables.flatMap((table) => fromTable(stream, table, formats))];
  });
  const surest = findings.reduce((most, { sure }) => Math.max(most, sure), 0);
  if (search.allowance < 0 && !findings.some(({ sure, apart }) => sure === surest && apart))
    return detect(streams, formats, Number.POSITIVE_INFINITY);
  if (search.fault && surest < SURE.logged) throw search.fault;
  return [findings.filter(({ sure }) => sure === surest), findings.filter(({ sure }) => sure < surest)];
}
