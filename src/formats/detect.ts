import type { InputError } from '../model/errors.ts';
import { slug, traitsOf } from '../model/names.ts';
import { csv } from './csv.ts';
import { type Fields, isFields } from './fields.ts';
import type { Format, SourceRecord } from './format.ts';
import { isBlank, type JsonSpan, jsonSpans } from './json.ts';
import { describeJson } from './metric.ts';
import { native, resemblance } from './native.ts';
import { numeral } from './numerals.ts';
import { isForeignTable } from './refusals.ts';
import { findTable } from './rows.ts';
import { faultAt, type Stream } from './stream.ts';

export interface DetectedRecord extends SourceRecord {
  format: Format;
  stream: Stream;
}

/**
 * How surely something in a log is its result. Only the surest findings count, so that a printed config or a
 * structured log line is never taken for a result that stands beside it.
 */
const SURE = { certain: 5, ownLine: 4, inLine: 3, logged: 2, numbers: 1 };

interface Candidate extends DetectedRecord {
  sure: number;
}

interface Search {
  formats: Format[];
  /** The source has lines from ranks, so it is a log even where one rank printed only JSON. */
  ranked: boolean;
  /** Whether structured log lines and JSON inside lines may be results. A log has a million, so they come last. */
  thorough: boolean;
  /** Set once one of them was left out. */
  passedOver?: boolean;
  /** Broken JSON that matters only if no result is found. */
  fault?: InputError;
}

function isLogLine({ benchmark, level, levelname, severity, msg, message, event }: Fields): boolean {
  return !benchmark && typeof (msg ?? message ?? levelname ?? severity ?? event ?? level) === 'string';
}

function nativeSureness(fields: Fields, alone: boolean): number {
  const like = resemblance(fields);
  if (like === 'none') return 0;
  if (isLogLine(fields)) return like === 'numbers' ? 0 : SURE.logged;
  if (like === 'numbers') return alone ? SURE.numbers : 0;
  if (!alone) return SURE.inLine;
  return like === 'full' ? SURE.certain : SURE.ownLine;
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

function brokenJson(stream: Stream, { at, broken }: JsonSpan): InputError {
  return broken?.truncated
    ? faultAt(stream, at, 'the JSON that starts here is truncated. The benchmark may have crashed while writing it.')
    : faultAt(
        stream,
        broken?.at ?? at,
        'the JSON is malformed or truncated. Check for a stray comma, a comment, or log text inside it.',
      );
}

function fromJson(stream: Stream, search: Search): Candidate[] {
  const { formats } = search;
  const candidates: Candidate[] = [];
  let [end, onlyJson] = [0, !search.ranked];
  for (const span of jsonSpans(stream, search.thorough)) {
    const { at, alone, value } = span;
    onlyJson &&= isBlank(stream.bytes, end, at);
    end = span.end;
    if (span.broken) {
      if (wasResult(stream, span) || (onlyJson && candidates.length > 0)) throw brokenJson(stream, span);
      if (alone) search.fault ??= brokenJson(stream, span);
      continue;
    }
    search.passedOver ||= value === undefined;
    const items = Array.isArray(value) ? value : [value];
    const before = candidates.length;
    for (const fields of items.filter(isFields)) {
      if (!search.thorough && isLogLine(fields)) {
        search.passedOver = true;
        continue;
      }
      const format = formats.find((one) => one.matches?.(fields));
      const sure = format ? SURE.certain : formats.includes(native) ? nativeSureness(fields, alone) : 0;
      if (sure > 0) candidates.push({ format: format ?? native, stream, at, fields, sure });
    }
    const stray = items.find((item) => !isFields(item));
    if (stray !== undefined && alone && candidates.length > before) {
      throw faultAt(stream, at, `an item of the array is ${describeJson(stray)}, not an object.`);
    }
  }
  // A file that holds nothing but JSON is no log: all of it counts.
  if (onlyJson && isBlank(stream.bytes, end, stream.bytes.length)) {
    for (const candidate of candidates) if (candidate.sure !== SURE.logged) candidate.sure = SURE.certain;
  }
  return candidates;
}

function fromText(stream: Stream, format: Format): Candidate[] {
  return (format.find?.(stream) ?? []).map((found) => ({ ...found, format, stream, sure: SURE.certain }));
}

/** A tool's own table is read as its JSON would be; any other by the names of its columns. */
function fromTable(stream: Stream, formats: Format[]): DetectedRecord[] {
  const table = findTable(stream);
  if (!table || isForeignTable(table.header)) return [];
  const names = table.header.map(slug);
  const shape = Object.fromEntries(names.map((name) => [name, '']));
  const format = formats.find((one) => one.matches?.(shape));
  if (!format) return formats.includes(csv) ? fromText(stream, csv) : [];
  return table.rows.map(({ at, cells }) => {
    const values = names.map((name, index) => [name, cells[index] ? numeral(cells[index], table.mark) : null]);
    return { format, stream, at, fields: Object.fromEntries(values) };
  });
}

/** The records of any of `formats` that the streams of one source hold. */
export function detect(streams: Stream[], formats: Format[], thorough = false): DetectedRecord[] {
  const search: Search = { formats, thorough, ranked: streams.length > 1 };
  // Two names for one reader must not find each record twice.
  const textual = formats.filter(
    (format) => format !== csv && formats.find(({ find }) => find === format.find) === format,
  );
  const candidates = streams.flatMap((stream) => [
    ...fromJson(stream, search),
    ...textual.flatMap((format) => fromText(stream, format)),
  ]);
  const surest = candidates.reduce((most, { sure }) => Math.max(most, sure), 0);
  const findings = candidates.filter(({ sure }) => sure === surest);
  if (findings.some(({ format }) => format !== native)) return findings;
  if (surest >= SURE.ownLine && findings.some(({ fields }) => resemblance(fields) !== 'numbers')) return findings;
  const rows = streams.flatMap((stream) => fromTable(stream, formats));
  if (rows.length > 0) return rows;
  if (search.passedOver) return detect(streams, formats, true);
  if (search.fault && surest < SURE.logged) throw search.fault;
  return findings;
}
