import { CsvError, parse } from 'csv-parse/sync';
import { InputError } from '../model/errors.ts';
import { traitsOf } from '../model/names.ts';
import { kindOf } from '../model/units.ts';
import { BORDER_MARKS, drawnTable, TOP_BORDER } from './drawn.ts';
import { type DecimalMark, decimalMarkOf, numeral } from './numerals.ts';
import { faultAt, type Line, lineEnd, lineStart, linesWith, type Stream } from './stream.ts';

export interface TextRow {
  at: number;
  cells: string[];
  /** Which of a document's Markdown tables it is in, from 1, and the section's title. */
  block?: number | undefined;
  heading?: string;
}

export interface TextTable {
  at: number;
  header: string[];
  /** From a second header row; empty where there is none. */
  units: string[];
  /** The unit that its heading or caption gives. */
  caption?: string;
  /** As wide as the header. */
  rows: TextRow[];
  mark: DecimalMark;
  /** With box characters, or in a way that engines also draw their own state. */
  drawn?: boolean | undefined;
  /** Why it is malformed, which matters only if it is a result. */
  fault?: InputError | undefined;
}

const DELIMITERS = ['\t', ';', ',', '|'];

/** A header with no Markdown rule under it is looked for this far from either end of a stream. */
const HEADER_BYTES = 256 * 1024;

const RECORD_BYTES = 20_000;

const RULE = /^(?=.*\|)(?=.*-)[-|: ]+$/;

const CSV = { relax_column_count: true, relax_quotes: true, trim: true, record_delimiter: '\n' };

/** Good enough to tell a header from prose, and far cheaper than the parser. */
function roughCells(line: string, delimiter: string): string[] {
  const unquoted = line.replace(/"([^"]*)"/g, (_, inner: string) => inner.replaceAll(delimiter, '.'));
  return unquoted.split(delimiter).map((cell) => cell.trim());
}

export function isFigure(cell: string): boolean {
  return (
    cell.length < 50 &&
    /^(?:[-+−]?\.?\d[\d.,'’ \u00a0\u202f]*(?:e[-+]?\d+)?(?:± ?[\d.,]+)? ?[a-zµμ/%×]{0,12}|nan|-?inf)$/i.test(cell)
  );
}

function isHeader(cells: string[], below: string[], first: boolean): boolean {
  const names = cells.filter(Boolean);
  if (
    names.some((name) => name.length > 80 || /[{}=]|: |^# .* |\[\d\d:/.test(name) || typeof numeral(name) === 'number')
  )
    return false;
  if (below.length < names.length || below.slice(cells.length + 1).some(Boolean)) return false;
  const figures = below.some(isFigure);
  if (!first && !figures) return false;
  const measured = names.some((name) => traitsOf(name).better !== null);
  // Past the first line, two lines of prose with a comma each must not pass for a table.
  const keyed = names.length > 2 && names.every((name) => /^[a-z]\w*$/i.test(name));
  const long = names.some((name) => /^(metric|value)$/i.test(name));
  if (cells.length > 1 && (names.length > 1 || !cells[0])) return measured || long || (figures && (first || keyed));
  return cells.length === 1 && first && measured && below.length === 1 && typeof numeral(below[0] ?? '') === 'number';
}

const isFiller = (line: string): boolean => /^[-+\s,;|:"]*$|^#|^"?sep=|^\s*```/.test(line);

/** The line at `at`, and the lines after it while a quoted cell is open. */
function recordAt(bytes: Buffer, at: number): Line & { end: number } {
  let end = lineEnd(bytes, at);
  const line = bytes.toString('utf8', at, Math.min(end, at + 50 * RECORD_BYTES));
  const unpaired = line.includes('"') && line.split('"').length % 2 === 0;
  if (!unpaired || !/(^|[,;\t]) *"[^"]*$/.test(line.slice(-RECORD_BYTES).replaceAll('""', '')))
    return { at, end, text: line };
  const closed = /^(?:"[^"]*"|[^"\n])*(?=\n|$)/.exec(bytes.toString('utf8', at, at + RECORD_BYTES))?.[0];
  if (closed) end = Math.max(end, at + Buffer.byteLength(closed));
  return { at, end, text: closed ?? line };
}

/** The next line from `at` that is not filler, and whether a Markdown rule comes before it. */
function nextLine(bytes: Buffer, from: number): { text: string; ruled: boolean } {
  let ruled = false;
  for (let at = from; at < Math.min(bytes.length, from + RECORD_BYTES); at = lineEnd(bytes, at) + 1) {
    const { text } = recordAt(bytes, at);
    ruled ||= at === from && RULE.test(text);
    if (!isFiller(text)) return { text, ruled };
  }
  return { text: '', ruled };
}

/** The delimiter, if a line is a table's header. */
function delimiterOf(bytes: Buffer, { text, end }: ReturnType<typeof recordAt>, first: boolean): string | undefined {
  const present = DELIMITERS.filter((mark) => text.includes(mark));
  if (text.length > RECORD_BYTES || text.includes('{"') || (present.length === 0 && !first)) return undefined;
  const below = nextLine(bytes, end + 1);
  if (below.ruled && text.includes('|')) return '|';
  if (!first && !/(^|[,;|\t]) *"?[-+−.]?(\d|nan|inf)/i.test(below.text)) return undefined;
  present.sort((a, b) => roughCells(text, b).length - roughCells(text, a).length);
  return (present.length > 0 ? present : ['\t']).find((mark) =>
    isHeader(roughCells(text, mark), roughCells(below.text, mark), first),
  );
}

/** NumPy writes its header as a comment, and `#` is also the title of a column of row numbers. */
function uncommented(bytes: Buffer, line: ReturnType<typeof recordAt>): typeof line {
  const bare = /^#(?!#)/.test(line.text) && { ...line, text: line.text.replace(/^# ?/, '') };
  const adjoins = bare && !isFiller(recordAt(bytes, line.end + 1).text);
  return adjoins && delimiterOf(bytes, bare, false) ? bare : line;
}

/** A header's line and the lines under it, up to the next header. */
interface Section {
  delimiter: string;
  heading: string;
  caption: string;
  lines: Line[];
  drawn?: boolean;
}

/** `ms` from `Latency (ms)`, `Latency [ms, lower is better]` or `All times are in ms.` */
function unitIn(text: string): string {
  const marked =
    text.length > 200 ? [] : text.matchAll(/(?:[([,]|\bin) ?([a-zµμ][a-z/]*(?: per \w+)?)(?=[)\],;.:*_]| ?[(—–-]|$)/gi);
  return (
    [...marked].map(([, unit = '']) => unit).find((unit) => kindOf(unit) !== 'other' && !/^(min|[bh])$/i.test(unit)) ??
    ''
  );
}

function sectionsOf(stream: Stream): Section[] {
  const { bytes } = stream;
  const rules = [...linesWith(stream, '|-', '| -', '|:', '| :', ...BORDER_MARKS)].filter(
    ({ text }) => RULE.test(text) || TOP_BORDER.test(text),
  );
  const starts = [...rules.map(({ at }) => at - RECORD_BYTES), bytes.length - HEADER_BYTES].sort((a, b) => b - a);
  const sections: Section[] = [];
  // The units that the last heading and the last line of prose give.
  let [titled, said] = ['', ''];
  let [heading, first, parted, until] = ['', true, true, HEADER_BYTES];
  let last: Line | undefined;
  for (let at = 0; at < bytes.length; ) {
    if (at > until) {
      const next = starts.pop() ?? bytes.length;
      at = Math.max(at, lineStart(bytes, Math.max(next, 0)));
      until = starts.length > 0 ? next + 2 * RECORD_BYTES : bytes.length;
      continue;
    }
    const line = uncommented(bytes, recordAt(bytes, at));
    const { text } = line;
    // A drawn table ends at its border.
    const open = sections.at(-1)?.drawn === undefined ? sections.at(-1) : undefined;
    at = line.end + 1;
    heading = /^##? +(.*)/.exec(text)?.[1]?.trim() ?? heading;
    if (/^#+ /.test(text)) [titled, said] = [unitIn(text), ''];
    const caption = said || titled;
    const { lines = [], end = at } = TOP_BORDER.test(text) ? drawnTable(stream, line.at) : {};
    if (lines[0] && lines[1]) {
      const plain =
        /^[-+\s]*$/.test(text) && isHeader(roughCells(lines[0].text, '|'), roughCells(lines[1].text, '|'), false);
      sections.push({ delimiter: '|', heading, caption, lines, drawn: !plain });
      [at, first, parted] = [end, false, true];
      continue;
    }
    if (isFiller(text)) {
      parted ||= !RULE.test(text);
      continue;
    }
    const head = open?.lines[0]?.text ?? '';
    const piped = open?.delimiter === '|' && /^\s*\|/.test(head);
    const inside = piped
      ? /^\s*\|/.test(text)
      : !!open && !/^\s*[[{]\s*"|\{"/.test(text) && (text.includes(open.delimiter) || /^\S{1,40}$/.test(text.trim()));
    // Rows far outnumber headers, and nearly all have a cell that starts as a number does.
    const row = inside && !parted && /(^|[,;|\t]) *"?-?\.?\d/.test(text) && !(piped && nextLine(bytes, at).ruled);
    const again = inside && text === head;
    const delimiter = row ? undefined : again ? open?.delimiter : delimiterOf(bytes, line, first);
    const reshaped = delimiter && roughCells(text, delimiter).length !== roughCells(head, delimiter).length;
    if (delimiter && (!inside || parted || again || reshaped || nextLine(bytes, at).ruled))
      sections.push({ delimiter, heading, caption, lines: [line] });
    else if (inside) open?.lines.push(line);
    else if (
      open &&
      !open.caption &&
      open.lines.at(-1) === last &&
      /^[\W_]*(table|note|all|units?|values|times)\b/i.test(text) &&
      !nextLine(bytes, at).text.includes(open.delimiter)
    )
      open.caption = unitIn(text);
    [said, last] = [inside || delimiter ? '' : unitIn(text), line];
    if (inside && !parted) until = Math.max(until, at + HEADER_BYTES);
    [first, parted] = [false, !inside && !delimiter];
  }
  return sections;
}

/** The parser is needed only for quotes, which Markdown does not have. */
function cellsOf(stream: Stream, { lines, delimiter }: Section): TextRow[] {
  if (delimiter === '|' && /^\s*\|/.test(lines[0]?.text ?? '')) {
    const plain = (cell: string): string =>
      cell
        .trim()
        .replace(/^\*\*(.*)\*\*$/, '$1')
        .replace(/^([*_`]{1,3})([-+~.]?\d[^*_`]*|oom|nan)\1/i, '$2');
    return lines.map(({ at, text }) => ({
      at,
      cells: text
        .split(/(?<!\\)\|/)
        .slice(1)
        .map(plain),
    }));
  }
  if (!lines.some(({ text }) => text.includes('"')))
    return lines.map(({ at, text }) => ({ at, cells: text.split(delimiter).map((cell) => cell.trim()) }));
  try {
    const rows: string[][] = parse(lines.map(({ text }) => text).join('\n'), { ...CSV, delimiter });
    return rows.map((cells, index) => ({ at: lines[index]?.at ?? 0, cells }));
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const at = lines[Number(error.records)]?.at ?? 0;
    throw faultAt(stream, at, 'a quoted cell is malformed or never closed. The file may be truncated.');
  }
}

function isUnits(row: TextRow | undefined): boolean {
  const cells = row?.cells ?? [];
  const isUnit = (text: string): boolean => kindOf(text) !== 'other' || /^(w|°c|mhz|%)$/i.test(text);
  return !cells.some(isFigure) && cells.some((cell) => isUnit(cell.replace(/[()[\]]/g, '')));
}

/** Adds a section's rows to its table, less footnotes and the log going on. */
function addRows(stream: Stream, table: TextTable, section: Section, block: number | undefined): void {
  const { header } = table;
  const [head, ...body] = cellsOf(stream, section);
  const cutOff = stream.bytes.at(-1) !== 0x0a ? body.at(-1) : undefined;
  if (body.length > 1 && isUnits(body[0]))
    table.units = body.shift()?.cells.map((cell) => cell.replace(/[()[\]]/g, '')) ?? [];
  for (const row of body) {
    const { at, cells } = row;
    // Google Benchmark ends a skipped or failed row at its message. Markdown that is cut short lacks its last bar.
    const width = block && row === body.at(-1) ? (head?.cells.length ?? 0) : header.length;
    const short = cells.length < width && header[cells.length - 1] !== 'error_message';
    const prose = (short || !cells.slice(1).some(Boolean)) && /\S \S/.test(cells[0] ?? '') && !cells.some(isFigure);
    if (prose && !(short && row === cutOff && cells.length > 1)) continue;
    if (short || cells.slice(header.length).some(Boolean)) {
      const cause = short ? 'The file may be truncated.' : `Quote any cell that holds a "${section.delimiter}".`;
      const found =
        cells.length === header.length ? 'is not closed' : `has ${cells.length - (block && !cells.at(-1) ? 1 : 0)}`;
      throw faultAt(stream, at, `the header has ${header.length} columns and this row ${found}. ${cause}`);
    }
    table.rows.push({ at, cells, block, heading: section.heading });
  }
}

/** The tables that a stream holds, in CSV, TSV or Markdown, or drawn. Those with the same header are one. */
export function findTables(stream: Stream): TextTable[] {
  const tables = new Map<string, TextTable>();
  // A table that the engine draws must not renumber those of the benchmark.
  const blocks = { drawn: 0, plain: 0 };
  for (const section of sectionsOf(stream)) {
    const { delimiter, lines, caption } = section;
    const key = roughCells(lines[0]?.text ?? '', delimiter).join() + caption;
    const table = tables.get(key) ?? { at: lines[0]?.at ?? 0, header: [], units: [], rows: [], mark: undefined };
    tables.set(key, table);
    Object.assign(table, { drawn: section.drawn, caption });
    try {
      const titles = cellsOf(stream, { ...section, lines: lines.slice(0, 1) })[0]?.cells ?? [];
      table.header = titles.slice(0, titles.findLastIndex(Boolean) + 1);
      if (!table.fault)
        addRows(stream, table, section, delimiter === '|' ? ++blocks[section.drawn ? 'drawn' : 'plain'] : undefined);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      table.fault = error;
    }
    // Semicolons are what a spreadsheet writes where the comma is the decimal mark.
    if (delimiter === ';' && lines.some(({ text }) => /(^|;)"?-?\d+,\d+"?(;|$)/.test(text))) table.mark = ',';
  }
  for (const table of tables.values()) {
    // With no comma in any cell, no number is in doubt.
    if (!table.rows.some(({ cells }) => cells.some((cell) => cell.includes(',')))) continue;
    const cells = table.rows.flatMap((row) => row.cells);
    const measured = cells.flatMap((cell) => /^([\d.,]{1,30}) ?([num]?s|[a-z]+\/s)$/i.exec(cell)?.[1] ?? []);
    // Beside `640 ms`, the comma of `4,215 ms` is no decimal mark.
    const whole = measured.some((digits) => /^\d+$/.test(digits));
    table.mark = decimalMarkOf([...cells, ...measured], table.mark ?? (whole ? '.' : undefined));
  }
  return [...tables.values()];
}
