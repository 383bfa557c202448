import { CsvError, parse } from 'csv-parse/sync';
import { traitsOf } from '../model/names.ts';
import { kindOf } from '../model/units.ts';
import { type DecimalMark, decimalMarkOf, numeral } from './numerals.ts';
import { faultAt, lineEnd, type Stream } from './stream.ts';

export interface Row {
  at: number;
  cells: string[];
  /** Which of a document's Markdown tables with this header it is in, from 1. */
  block?: number;
}

export interface Table {
  header: string[];
  /** From a second header row; empty where there is none. */
  units: string[];
  /** As wide as the header. */
  rows: Row[];
  mark: DecimalMark;
}

const DELIMITERS = ['\t', ';', ',', '|'];

/** A header is looked for this far into a stream, past titles and a tool's start-up log. */
const HEADER_BYTES = 256 * 1024;

const RECORD_BYTES = 20_000;

const CSV = { relax_column_count: true, relax_quotes: true, trim: true, record_delimiter: '\n' };

/** Good enough to tell a header from prose, and far cheaper than the parser. */
function roughCells(line: string, delimiter: string): string[] {
  const unquoted = line.replace(/"([^"]*)"/g, (_, inner: string) => inner.replaceAll(delimiter, '.'));
  return unquoted.split(delimiter).map((cell) => cell.trim());
}

function isFigure(cell: string): boolean {
  return (
    cell.length < 50 &&
    /^(?:[-+−]?\.?\d[\d.,'’ \u00a0\u202f]*(?:e[-+]?\d+)?(?:± ?[\d.,]+)? ?[a-zµμ/%]{0,12}|nan|-?inf)$/i.test(cell)
  );
}

function isHeader(cells: string[], below: string[], first: boolean): boolean {
  const names = cells.filter(Boolean);
  if (names.some((name) => name.length > 80 || /[{}=]|: |^#/.test(name) || typeof numeral(name) === 'number'))
    return false;
  if (below.length < names.length || below.slice(cells.length + 1).some(Boolean)) return false;
  const measured = names.some((name) => traitsOf(name).better !== null);
  // Past the first line, two lines of prose with a comma each must not pass for a table.
  const keyed = names.length > 2 && names.every((name) => /^[a-z]\w*$/i.test(name));
  const likely = first || measured || keyed || names.some((name) => /^(metric|value)$/i.test(name));
  if (cells.length > 1 && (names.length > 1 || !cells[0]))
    return (first && measured) || (likely && below.some(isFigure));
  return cells.length === 1 && first && measured && below.length === 1 && typeof numeral(below[0] ?? '') === 'number';
}

const isFiller = (line: string): boolean => /^[-\s,;|:"]*$|^#|^"?sep=|^\s*```/.test(line);

/** The line at `at`, and the lines after it while a quoted cell is open. */
function recordAt(bytes: Buffer, at: number): string {
  const line = bytes.toString('utf8', at, Math.min(lineEnd(bytes, at), at + RECORD_BYTES));
  if (line.split('"').length % 2 > 0) return line;
  return /^(?:"[^"]*"|[^"\n])*/.exec(bytes.toString('utf8', at, at + RECORD_BYTES))?.[0] ?? line;
}

function findHeader({ bytes }: Stream): { at: number; delimiter: string } | undefined {
  let above: { at: number; text: string } | undefined;
  let first = true;
  for (let at = 0; at < Math.min(bytes.length, HEADER_BYTES); at = lineEnd(bytes, at) + 1) {
    const text = recordAt(bytes, at);
    if (isFiller(text)) continue;
    if (above) {
      const header = above.text;
      const present = DELIMITERS.filter((mark) => header.includes(mark));
      present.sort((a, b) => roughCells(header, b).length - roughCells(header, a).length);
      const delimiter = (present.length > 0 ? present : ['\t']).find((mark) =>
        isHeader(roughCells(header, mark), roughCells(text, mark), first),
      );
      if (delimiter) return { at: above.at, delimiter };
      first = false;
    }
    above = { at, text };
  }
  return undefined;
}

/** The rows from the line at `at` to the end of the stream, less empty ones and comments. */
export function splitRows(stream: Stream, at: number, delimiter: string): Row[] {
  const rows: Row[] = [];
  let next = at;
  try {
    parse(stream.bytes.subarray(at), {
      ...CSV,
      delimiter,
      on_record(cells, { bytes }) {
        if (!isFiller(cells.join(' '))) rows.push({ at: next, cells });
        next = at + bytes;
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    throw faultAt(stream, next, 'a quoted cell is malformed or never closed. The file may be truncated.');
  }
  return rows;
}

/** A spreadsheet's closing sum has a gap in a column that every real row fills. A benchmark named `total` has none. */
function isTotal(rows: Row[]): boolean {
  const cells = rows.at(-1)?.cells ?? [];
  const others = rows.slice(0, -1);
  const gap = cells.some(
    (cell, index) =>
      !cell && others.length > 0 && others.every((row) => row.cells[index] && !isFigure(row.cells[index])),
  );
  return gap && /^(grand )?(totals?|sum|average|mean):?$/i.test(cells.find(Boolean) ?? '');
}

function isUnits(row: Row | undefined): boolean {
  const cells = row?.cells ?? [];
  return !cells.some(isFigure) && cells.some((cell) => kindOf(cell.replace(/[()[\]]/g, '')) !== 'other');
}

/** The table with a header that a stream holds, in CSV, TSV or Markdown. */
export function findTable(stream: Stream): Table | undefined {
  const start = findHeader(stream);
  if (!start) return undefined;
  const [head, ...body] = splitRows(stream, start.at, start.delimiter);
  const header = head?.cells.slice(0, head.cells.findLastIndex(Boolean) + 1) ?? [];
  const cutOff = stream.bytes.at(-1) !== 0x0a ? body.at(-1) : undefined;
  let block = 1;
  const rows = body.filter((row) => {
    const { cells } = row;
    const filled = cells.filter(Boolean);
    const again = cells.slice(0, header.length).join() === header.join();
    if (start.delimiter === '|') row.block = again ? ++block : block;
    if (again) return false;
    // Google Benchmark ends a skipped or failed row at its message.
    const short = cells.length < header.length && header[cells.length - 1] !== 'error_message';
    // A footnote, or the log going on.
    const prose = (short || filled.length === 1) && /\S \S/.test(filled[0] ?? '') && !cells.some(isFigure);
    if (prose && !(short && row === cutOff && cells.length > 1)) return false;
    if (!short && !cells.slice(header.length).some(Boolean)) return true;
    const cause = short ? 'The file may be truncated.' : `Quote any cell that holds a "${start.delimiter}".`;
    throw faultAt(stream, row.at, `the header has ${header.length} columns and this row has ${cells.length}. ${cause}`);
  });
  if (isTotal(rows)) rows.pop();
  const units = rows.length > 1 && isUnits(rows[0]) ? rows.shift()?.cells : undefined;
  const cells = rows.flatMap((row) => row.cells);
  // Semicolons are what a spreadsheet writes where the comma is the decimal mark.
  const usual = start.delimiter === ';' && cells.some((cell) => /^-?\d+,\d+$/.test(cell)) ? ',' : undefined;
  return {
    header,
    units: header.map((_, index) => units?.[index]?.replace(/[()[\]]/g, '') ?? ''),
    rows,
    mark: decimalMarkOf(cells, usual),
  };
}
