import { InputError } from '../model/errors.ts';
import { decode, UNDECODED } from './text.ts';

/** What one process wrote, as UTF-8, less colour codes and the prefixes that loggers and launchers put on lines. */
export interface Stream {
  /** The source, and the rank if there is one. */
  name: string;
  bytes: Buffer;
}

export interface Line {
  /** The offset of its first byte. */
  at: number;
  text: string;
}

/** No tool's result line is longer, and the cut bounds the time that a regular expression can take. */
const MAX_LINE_BYTES = 1000;

// biome-ignore lint/suspicious/noControlCharactersInRegex: terminal codes start with ESC
const COLOUR = /\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\([A-Z])/g;

const PAGE_BYTES = 64 * 1024;

const DATE = String.raw`\d{2,4}[-/]\d\d(?:[-/]\d{2,4})?[T -]`;
const TIME = String.raw`(?:${DATE})?\d\d:\d\d:\d\d(?:[.,]\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?`;
const LEVEL = 'INFO|DEBUG|WARN(?:ING)?';
const PREFIXES = [
  // Python's logging cookbook, and SGLang
  `${TIME} - [\\w.]{1,60} - (?:${LEVEL}) - `,
  `\\[${TIME}(?: [A-Z]P\\d+){1,4}\\] `,
  `${TIME} \\| (?:${LEVEL}) *\\| `,
  `(?:${TIME}|${LEVEL}):?(?: -)? `,
  `(?:${LEVEL}):[\\w.]*:`,
  `\\[(?:${TIME}|${LEVEL}|info|[IW]|TRT-LLM|[\\w.]+:\\d+| *\\d+\\.\\d{3,9})\\]:? ?`,
  String.raw`\(\w+ pid=\d+\) `,
  // Docker Compose
  String.raw`[\w.-]{1,60}-\d+ {1,40}\| `,
];
const PREFIX = new RegExp(`^(?=[\\d[(DIW]|[\\w.-]+ +\\| )(?:${PREFIXES.join('|')}){1,8}`, 'gm');

/** As srun, torchrun, mpirun and PyTorch's own logging label a line. */
const RANK = /^(?: {0,3}(\d{1,4}): |\[(?:rank|default|\d+,) ?(\d{1,5})\](?:<std(?:out|err)>)?:? ?)/im;

/** A source without colour codes, in pages of whole lines, so that a long log is never held as one string. */
function* pages(source: Uint8Array): Generator<{ text: string; raw: Buffer }> {
  const bytes = Buffer.from(source.buffer, source.byteOffset, source.length);
  for (let start = 0; start < bytes.length; ) {
    // JSON on one long line may be cut before any comma, since it has no prefix or rank to lose.
    const next = bytes.subarray(start + PAGE_BYTES, start + 2 * PAGE_BYTES);
    const long = !next.includes(0x0a) && next.includes(0x2c);
    const json = long && /^(\[?\{|,)[^\n]*$/.test(bytes.toString('latin1', start, start + PAGE_BYTES));
    const end = json ? start + PAGE_BYTES + next.indexOf(0x2c) : bytes.indexOf(0x0a, start + PAGE_BYTES) + 1;
    const lines = bytes.subarray(start, end || bytes.length);
    // Where a character may hold a zero byte, the byte of a line feed is no safe place to cut.
    const raw = start === 0 && lines.includes(0) ? bytes : lines;
    yield { raw, text: decode(raw).replace(COLOUR, '').replaceAll('\u00a0', ' ') };
    start += raw.length;
  }
}

function* sections(page: string): Generator<[rank: string, text: string]> {
  if (!RANK.test(page)) return yield ['', page];
  const byRank = new Map<string, string>();
  for (const line of page.match(/[^\n]*\n|[^\n]+/g) ?? []) {
    const label = RANK.exec(line);
    const rank = label?.[1] ?? label?.[2] ?? '';
    // An empty line keeps the numbering of the lines that have no rank.
    if (label) byRank.set('', `${byRank.get('') ?? ''}\n`);
    byRank.set(rank, (byRank.get(rank) ?? '') + line.slice(label?.[0].length));
  }
  for (const [rank, text] of byRank) yield [rank, text.replace(PREFIX, '')];
}

function startsAsXml(bytes: Uint8Array): boolean {
  return /^\s*<(\?xml\b|testsuites?\b)/.test(decode(bytes.subarray(0, 100)));
}

/** Where a stream's XML starts: at its top, or in a log where a test report with properties was printed. Else -1. */
export function xmlStart({ bytes }: Stream): number {
  if (startsAsXml(bytes)) return 0;
  const at = bytes.indexOf('<testsuite');
  return at >= 0 && bytes.includes('<property ', at) && bytes.includes('</testsuite>', at) ? at : -1;
}

/** One stream for each rank, so that interleaved lines come apart, and one for the lines that name no rank. */
export function splitStreams(bytes: Uint8Array, source: string): Stream[] {
  if (startsAsXml(bytes)) return [wholeStream(bytes, source)];
  const ranks = new Map<string, Buffer[]>();
  for (const page of pages(bytes)) {
    for (const [rank, text] of sections(page.text.replace(PREFIX, ''))) {
      const pieces = ranks.get(rank) ?? [];
      ranks.set(rank, pieces);
      const plain = !page.raw.includes(0) && !page.raw.includes(0x0d) && !text.includes(UNDECODED);
      const untouched = plain && Buffer.byteLength(text) === page.raw.length;
      const last = pieces.at(-1);
      // Pages that need no change stay one view of the source, which is then never copied.
      if (untouched && last?.buffer === page.raw.buffer && last.byteOffset + last.length === page.raw.byteOffset)
        pieces[pieces.length - 1] = Buffer.from(last.buffer, last.byteOffset, last.length + page.raw.length);
      else pieces.push(untouched ? page.raw : Buffer.from(text));
    }
  }
  return [...ranks].map(([rank, pieces]) => ({
    name: rank ? `${source} (rank ${rank})` : source,
    bytes: pieces.length === 1 && pieces[0] ? pieces[0] : Buffer.concat(pieces),
  }));
}

/** The whole source with its prefixes left on. */
export function wholeStream(bytes: Uint8Array, source: string): Stream {
  return { name: source, bytes: Buffer.concat(Array.from(pages(bytes), ({ text }) => Buffer.from(text))) };
}

export function lineStart(bytes: Buffer, at: number): number {
  return at > 0 ? bytes.lastIndexOf(0x0a, at - 1) + 1 : 0;
}

export function lineEnd(bytes: Buffer, at: number): number {
  const end = bytes.indexOf(0x0a, at);
  return end < 0 ? bytes.length : end;
}

/** The lines from the one that starts at `start`, trimmed. */
export function* linesFrom({ bytes }: Stream, start: number): Generator<Line> {
  for (let at = start; at < bytes.length; ) {
    const end = lineEnd(bytes, at);
    yield { at, text: bytes.toString('utf8', at, Math.min(end, at + MAX_LINE_BYTES)).trim() };
    at = end + 1;
  }
}

/** The lines that hold any of the markers, trimmed. The rest of a long log is never decoded. */
export function* linesWith(stream: Stream, ...markers: string[]): Generator<Line> {
  const { bytes } = stream;
  const starts = new Set<number>();
  for (const marker of markers) {
    for (let at = bytes.indexOf(marker); at >= 0; at = bytes.indexOf(marker, lineEnd(bytes, at))) {
      starts.add(lineStart(bytes, at));
    }
  }
  for (const start of Uint32Array.from(starts).sort()) {
    const [line] = linesFrom(stream, start);
    if (line) yield line;
  }
}

/** An error that names the stream and the line of the byte at `at`. */
export function faultAt({ name, bytes }: Stream, at: number, cause: string, Fault = InputError): InputError {
  let line = 1;
  for (let end = bytes.indexOf(0x0a); end >= 0 && end < at; end = bytes.indexOf(0x0a, end + 1)) line++;
  return new Fault(`${name}, line ${line}: ${cause}`);
}

/** Runs `read`, whose errors name only a cause, and adds the place to them. */
export function locateErrors<T>(stream: Stream, at: number, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (error instanceof InputError) error.message = faultAt(stream, at, error.message).message;
    throw error;
  }
}
