import { CsvError, parse } from 'csv-parse/sync';
import { decimalMarkOf, numeral, whyNoNumber } from '../formats/numerals.ts';
import { InputError } from '../model/errors.ts';
import { quote } from '../model/text.ts';
import { type Entry, longestFirst, type Profile, profileOf, sumByName, sumOf } from './profile.ts';

const MICROSECONDS: Record<string, number> = { n: 1e-3, u: 1, µ: 1, μ: 1, m: 1e3, '': 1e6 };

/** Spaces and punctuation are gone from a title by the time that these see it. */
const TITLES = {
  name: /^(name|operation)$/,
  total: /^(?:totaltime|totalduration|duration(?=.?sec))(?:([nuµμm]?)s(?:ec)?)?$/,
  calls: /^(instances|numcalls|calls|count|operations)$/,
  longest: /^max([nuµμm]?s(ec)?)?$/,
  percent: /^(time%|percentage|percentinc)$/,
  category: /^(category|domain)$/,
};

const DELIMITERS = [',', ';', '\t', '|'];

type List = 'entries' | 'copies' | 'api';

/** One report of `nsys stats`, one file of `rocprof --stats`, or the table of `rocprofv3 --summary`. */
interface Table {
  titles: string[];
  at: Record<keyof typeof TITLES, number>;
  /** Empty for columns that are aligned with spaces. */
  delimiter: string;
  rows: { line: number; cells: string[] }[];
}

function tableOf(header: string[], delimiter: string): Table | undefined {
  const titles = header.map((title) => title.toLowerCase().replace(/[^a-zµμ%]/g, ''));
  const find = (pattern: RegExp): number => titles.findIndex((title) => pattern.test(title));
  const [name, total, calls] = [find(TITLES.name), find(TITLES.total), find(TITLES.calls)];
  if (Math.min(name, total, calls) < 0) return undefined;
  const at = {
    name,
    total,
    calls,
    percent: find(TITLES.percent),
    category: find(TITLES.category),
    longest: find(TITLES.longest),
  };
  return { titles: titles.slice(0, titles.findLastIndex(Boolean) + 1), at, delimiter, rows: [] };
}

function cellsOf(line: string, delimiter: string): string[] {
  if (!delimiter) return line.trim().split(/\s{2,}/);
  // nsys draws its `table` format with bars, and quotes nothing in it.
  const quoted = !(delimiter === '|' && /^\s*\|/.test(line));
  return parse(line, { delimiter, quote: quoted, relax_quotes: true, trim: true })[0] ?? [];
}

function headerOf(line: string): Table | undefined {
  if (line.length > 1000 || !/total.?time|duration/i.test(line)) return undefined;
  const delimiter = DELIMITERS.find((mark) => line.split(mark).length > 2) ?? '';
  return tableOf(delimiter ? line.split(delimiter) : cellsOf(line, ''), delimiter);
}

const isNumeric = (cell: string): boolean => /^\d[\d.,'’ \u00a0\u202f]*(e[-+]?\d+)?%?$/i.test(cell);

/** One file may hold several reports, among lines of progress. */
function tablesOf(lines: readonly string[], source: string): Table[] {
  const tables: Table[] = [];
  let open: Table | undefined;
  lines.forEach((text, index) => {
    const header = headerOf(text);
    if (header) tables.push(header);
    open = header ?? open;
    if (header || !open || !/\w/.test(text) || text.startsWith('# ')) return;
    try {
      const cells = cellsOf(text, open.delimiter);
      const filled = cells.filter(Boolean);
      if (filled.some(isNumeric)) open.rows.push({ line: index + 1, cells });
      // The header of a report that is not read.
      else if (filled.length > 2) open = undefined;
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      throw new InputError(`${source}, line ${index + 1}: a quoted name is never closed. The file may be truncated.`);
    }
  });
  return tables;
}

/** Reports of other things have the same columns: system calls in nsys; HSA calls, markers and domains in rocprof. */
function listOf(name: string, category: string, titles: string[]): List | undefined {
  if (/^\[CUDA |^MEMORY_COPY_|^Copy(Host|Device)To/.test(name)) return 'copies';
  if (category) return /kernel/i.test(category) ? 'entries' : /(cuda|hip)\w*_api/i.test(category) ? 'api' : undefined;
  if (titles.includes('instances')) return 'entries';
  if (/^(cuda|cu|_*hip)[A-Z]\w*$/.test(name)) return 'api';
  if (!titles.includes('calls') || titles.includes('time%')) return undefined;
  return /^hsa_|^(KERNEL_DISPATCH|MEMORY_\w+|SCRATCH_\w+|[A-Z_]+_API\w*)$/.test(name) ? undefined : 'entries';
}

function readRows(
  { titles, at, rows, delimiter }: Table,
  source: string,
): (Entry & { list?: List; percent: number })[] {
  const numbers = rows.flatMap(({ cells }) => cells.filter(isNumeric));
  const mark = decimalMarkOf(numbers, delimiter === ';' ? undefined : '.');
  const unit = MICROSECONDS[TITLES.total.exec(titles[at.total] ?? '')?.[1] ?? 'n'] ?? 1;
  return rows.flatMap(({ line, cells }) => {
    const fault = (cause: string): InputError => new InputError(`${source}, line ${line}: ${cause}`);
    // A spreadsheet's closing sum.
    if (/^(grand )?total:?$/i.test(cells.find(Boolean) ?? '')) return [];
    // A last name may hold the delimiter, and an aligned grid size before it holds spaces.
    const named = at.name < titles.length - 1 ? [cells[at.name]] : cells.slice(delimiter ? at.name : -1);
    const name = named.filter(Boolean).join(delimiter);
    if (cells.length < titles.length || !name) {
      throw fault(`the header has ${titles.length} columns and this row has fewer. The file may be truncated.`);
    }
    const figure = (column: number): number => {
      const value = numeral(cells[column] ?? '', mark);
      if (typeof value === 'number' && value >= 0 && Number.isFinite(value)) return value;
      throw fault(
        `${quote(cells[column] ?? '')} is not a time or a count.${value === cells[column] ? whyNoNumber(value) : ''}`,
      );
    };
    const [us, calls] = [figure(at.total) * unit, figure(at.calls)];
    const longest = Number(numeral(cells[at.longest] ?? '', mark)) * unit;
    return {
      name,
      us,
      calls,
      // Without its longest call, which may have been disturbed.
      steadyUs: calls <= 1 ? 0 : longest > 0 && longest < us ? ((us - longest) * calls) / (calls - 1) : us,
      list: listOf(name, cells[at.category] ?? '', titles),
      percent: Number(numeral(cells[at.percent]?.replace('%', '') ?? '', mark)),
    };
  });
}

function summarize(tables: Table[], source: string, endsMidLine: boolean): Profile | undefined {
  const [first] = tables;
  if (!first || /(marker|roctx|rccl)(_api)?_stats/.test(source)) return undefined;
  const lists: Record<List, Entry[]> = { entries: [], copies: [], api: [] };
  const reports = new Map<List, string>();
  const warnings: string[] = [];
  for (const table of tables) {
    const rows = readRows(table, source);
    // Each row's share is rounded to a tenth.
    const share = table.at.percent < 0 ? 100 : sumOf(rows, ({ percent }) => percent);
    if (share + 0.05 * rows.length < 99 && rows.some(({ list }) => list)) {
      const text = `${source}: the rows add up to ${Math.round(share)}% of the time, so the file is truncated.`;
      if (endsMidLine) throw new InputError(`${text} Export it again.`);
      warnings.push(text);
    }
    for (const list of ['entries', 'copies', 'api'] as const) {
      const own: Entry[] = rows.filter((row) => row.list === list);
      if (own.length === 0) continue;
      // Another report of the same things, such as `cuda_gpu_sum`, has other columns and would count them twice.
      if ((reports.get(list) ?? String(table.titles)) !== String(table.titles)) continue;
      // The same report again is of a further capture.
      if (reports.has(list)) warnings.push(`${source}: holds several captures, which are summed.`);
      reports.set(list, String(table.titles));
      own.push(...lists[list]);
      const cut = ({ name }: Entry): boolean => name.endsWith('…');
      lists[list] = longestFirst([...sumByName(own.filter((row) => !cut(row))), ...own.filter(cut)]);
    }
  }
  if (Object.values(lists).every((list) => list.length === 0)) return undefined;
  const tool = first.titles[first.at.total]?.includes('duration') ? 'rocprof' : 'nsys';
  const abridged = !first.delimiter || first.at.category >= 0 || first.titles.includes('gridxyz');
  return profileOf(tool, 'kernel', { ...lists, abridged, warnings: [...new Set(warnings)] });
}

/** The kernel, copy and API summaries of nsys or rocprof, as CSV or as text. Undefined if there is none. */
export function readSummary(lines: readonly string[], source: string): Profile | undefined {
  return summarize(tablesOf(lines, source), source, lines.at(-1) !== '');
}

/** The same, from `nsys stats --format json`. */
export function readSummaryRecords(records: Record<string, unknown>[], source: string): Profile | undefined {
  const header = Object.keys(records[0] ?? {});
  const table = tableOf(header, ',');
  const rows = records.map((record, index) => ({ line: index + 1, cells: header.map((key) => String(record[key])) }));
  return table && summarize([{ ...table, rows }], source, false);
}
