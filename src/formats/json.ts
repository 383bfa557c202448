import { messageOf } from '../model/errors.ts';
import { faultAt, type Stream } from './stream.ts';

export const MAX_NESTING = 100;

/** A stretch of a stream that starts as JSON does. */
export interface JsonSpan {
  at: number;
  end: number;
  /** Nothing comes before it on its line but other JSON. */
  alone: boolean;
  /** Undefined when it is broken. Bare NaN and Infinity are both infinite in it. */
  value?: unknown;
  thinned?: boolean;
  broken?: { at: number; truncated: boolean };
}

type Edit = [from: number, to: number, text: string];

const [NEWLINE, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [0x5b, 0x5d, 0x7b, 0x7d];

/** 1 for the bytes of numbers, separators and white space. */
const PLAIN = Uint8Array.from({ length: 256 }, (_, byte) => Number(/[-+.\deE,: \t\n]/.test(String.fromCharCode(byte))));

const WORD = /^(?:(true|false|null)|NaN|nan|Infinity|inf)/;

/** A smaller array is parsed, even under a key that a format declares as `bulk`. */
const BULK_BYTES = 16 * 1024;

/** A larger array of numbers is parsed in pieces, which halves the memory that it takes. */
const PIECE_BYTES = 2 ** 20;

function numbersAt(bytes: Buffer, open: number): unknown[] {
  const list = bytes.subarray(open + 1, bytes.indexOf(CLOSE_ARRAY, open));
  const pieces: unknown[][] = [];
  for (let at = 0, end = 0; at < list.length; at = end + 1) {
    end = list.indexOf(',', at + PIECE_BYTES);
    if (end < 0) end = list.length;
    pieces.push(JSON.parse(`[${list.toString('latin1', at, end)}]`));
  }
  return (pieces.shift() ?? []).concat(...pieces);
}

function skipSpace(bytes: Buffer, from: number): number {
  let at = from;
  while (at < bytes.length && (bytes[at] as number) <= 0x20 && bytes[at] !== 0) at++;
  return at;
}

/** The offset of the closing quote, or of what came in its place. */
function stringEnd(bytes: Buffer, open: number): number {
  let at = open + 1;
  for (; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE || byte === NEWLINE) break;
    if (byte === BACKSLASH) at++;
  }
  return Math.min(at, bytes.length);
}

/** Finds where a value ends and what `JSON.parse` must be spared. The grammar is left to `JSON.parse`. */
function scan(stream: Stream, start: number, bulk: string[] = []): { end: number; edits?: Edit[] } {
  const { bytes } = stream;
  const opens: number[] = [];
  const edits: Edit[] = [];
  for (let at = start, last = start; at < bytes.length; last = at++) {
    while (PLAIN[bytes[at] as number]) at++;
    if (at >= bytes.length) break;
    const byte = bytes[at] as number;
    if (byte === QUOTE) {
      at = stringEnd(bytes, at);
      if (bytes[at] !== QUOTE) return { end: at };
    } else if (byte === OPEN_OBJECT || byte === OPEN_ARRAY) {
      if (opens.push(at) > MAX_NESTING) throw faultAt(stream, at, `JSON is nested more than ${MAX_NESTING} deep.`);
    } else if (byte === CLOSE_OBJECT || byte === CLOSE_ARRAY) {
      const open = opens.pop() as number;
      if (opens.length === 0) return { end: at + 1, edits };
      const large = byte === CLOSE_ARRAY && at - open > BULK_BYTES;
      const key = large && /"(\w+)": ?$/.exec(bytes.toString('latin1', Math.max(0, open - 40), open))?.[1];
      if (key && bulk.includes(key)) {
        while ((edits.at(-1)?.[0] ?? 0) > open) edits.pop();
        edits.push([open, at + 1, '[]']);
      } else if (large && last === open && bytes[open] === OPEN_ARRAY && at - open > 8 * PIECE_BYTES)
        edits.push([open, at + 1, JSON.stringify(`\0${open}`)]);
    } else {
      const word = WORD.exec(bytes.toString('latin1', at, at + 8));
      if (!word) return { end: at };
      if (!word[1]) edits.push([at, at + word[0].length, '1e999']);
      at += word[0].length - 1;
    }
  }
  return { end: bytes.length };
}

/** Arrays under the keys in `bulk` come back empty. A value is only scanned unless it is `wanted`. */
export function parseAt(stream: Stream, at: number, alone: boolean, wanted: boolean, bulk?: string[]): JsonSpan {
  const { bytes } = stream;
  const { end, edits } = scan(stream, at, bulk);
  if (!edits) {
    const rest = bytes.toString('latin1', end, end + 16);
    return { at, end, alone, broken: { at: end, truncated: rest.length < 16 && /^[A-Za-z]*\s*$/.test(rest) } };
  }
  if (!wanted) return { at, end, alone };
  let [text, from] = ['', at];
  for (const [start, stop, replacement] of edits) {
    text += bytes.toString('utf8', from, start) + replacement;
    from = stop;
  }
  try {
    const thinned = edits.some(([, , replacement]) => replacement === '[]');
    const lists = edits.filter(([, , replacement]) => replacement.startsWith('"'));
    const parsed = new Map(lists.map(([open]) => [`\0${open}`, numbersAt(bytes, open)]));
    const reviver = parsed.size > 0 ? (_: string, value: string): unknown => parsed.get(value) ?? value : undefined;
    return { at, end, alone, thinned, value: JSON.parse(text + bytes.toString('utf8', from, end), reviver) };
  } catch (error) {
    // The parser's own message may quote the file, and some files hold keys.
    const position = Number(/at position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    return { at, end, alone, broken: { at: Math.min(at + position, end), truncated: false } };
  }
}

/** Where the object, or the array of objects, starts whose first brace is at `brace`; -1 for a brace in prose. */
function startOf(bytes: Buffer, brace: number, floor: number): number {
  const next = skipSpace(bytes, brace + 1);
  if (next < bytes.length && bytes[next] !== QUOTE) return -1;
  let before = brace - 1;
  while (before >= floor && (bytes[before] as number) <= 0x20) before--;
  return before >= floor && bytes[before] === OPEN_ARRAY ? before : brace;
}

/** Every JSON object and array of objects in a stream. Those inside a line of text are parsed only if `wanted`. */
export function* jsonSpans(stream: Stream, bulk: string[], wanted: (at: number) => boolean): Generator<JsonSpan> {
  const { bytes } = stream;
  const first = skipSpace(bytes, 0);
  // Arrays of arrays hold no results, but their depth is refused as any other.
  if (bytes[first] === OPEN_ARRAY && bytes[skipSpace(bytes, first + 1)] === OPEN_ARRAY) scan(stream, first);
  let last = { end: 0, alone: true };
  for (let brace = bytes.indexOf(OPEN_OBJECT); brace >= 0; ) {
    const at = startOf(bytes, brace, last.end);
    if (at >= 0) {
      let indent = at;
      while (indent > last.end && (bytes[indent - 1] === 0x20 || bytes[indent - 1] === 0x09)) indent--;
      const alone = bytes[indent - 1] === NEWLINE || (indent === last.end && last.alone);
      const span = parseAt(stream, at, alone, alone || wanted(at), bulk);
      last = span;
      yield span;
    }
    brace = bytes.indexOf(OPEN_OBJECT, Math.max(brace + 1, last.end));
  }
}

/** Whether there is only white space from `from` up to `to`. */
export function isBlank(bytes: Buffer, from: number, to: number): boolean {
  return skipSpace(bytes, from) >= to;
}
