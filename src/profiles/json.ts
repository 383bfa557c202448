import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { getManyValues, isMany, none } from 'stream-chain/core';
import { Assembler } from 'stream-json/core/assembler.js';
import { jsonParser, type Token } from 'stream-json/core/parser.js';
import { InputError, messageOf } from '../model/errors.ts';
import { isUsedCategory, Trace, type TraceHeader } from './kineto.ts';
import { NotAProfile, type Profile } from './profile.ts';
import { readSpeedscope, readV8, type Speedscope, type V8Profile } from './stacks.ts';
import { readSummaryRecords } from './summary.ts';

/** The tokens of so little text die in the young generation. */
const SLICE_BYTES = 16 * 1024;

/**
 * Most of a trace is Python frames, and PyTorch does not escape their names, so they are taken out before the parser sees
 * them. One that is written otherwise is parsed like any event.
 */
const PYTHON_FRAME =
  /\{\s*"ph": ?"X",\s*"cat": ?"python_function",\s*"name": ?"([^{}]*?)",\s*"pid": ?(\d+),\s*"tid": ?(\d+),(?=[^{}]*?"ts": ?([\d.]+)\s*,)(?=[^{}]*?"dur": ?([\d.]+)\s*,)[^{}]*"args": ?\{[^{}"]*(?:"[^"\\]*"[^{}"]*)*\}\s*\}/g;

/** The end of a slice waits for the next, which may complete a frame. */
const HELD_BACK = 1024;

/** The top-level keys that are read. */
const KEYS = new Set([
  'traceEvents',
  'deviceProperties',
  'distributedInfo',
  'nodes',
  'samples',
  'timeDeltas',
  'profiles',
  'shared',
]);

/** Keys that show a file to be a profile, even where it is cut off before its events. */
const PROFILE_KEYS = new Set(['traceEvents', 'deviceProperties', 'timeDeltas', 'callFrame', 'endValue']);

/** Builds a document from its tokens, less the parts that are not read. Events go to the trace, and are not kept. */
class Document {
  readonly assembler = new Assembler<unknown>();
  readonly trace: Trace;
  /** Rows of a bare array that are no events: nsys writes its reports so. */
  readonly records: Record<string, unknown>[] = [];
  isProfile = false;
  /** The depth of the events, while in their list. */
  private eventDepth = -1;
  private depth = 0;
  /** Tokens are dropped until the depth is below this again. */
  private skipFrom = 0;

  constructor(source: string) {
    this.trace = new Trace(source);
  }

  take(token: Token): void {
    const { name } = token;
    const opens = name === 'startObject' || name === 'startArray';
    const closes = name === 'endObject' || name === 'endArray';
    if (opens) this.depth++;
    else if (closes) this.depth--;
    if (this.skipFrom > 0) {
      if (this.depth < this.skipFrom) this.skipFrom = 0;
      return;
    }
    const { assembler } = this;
    const { key } = assembler;
    if (token.name === 'keyValue') this.isProfile ||= PROFILE_KEYS.has(token.value);
    else if (token.name === 'stringValue') {
      if (key === 'cat' && this.depth === this.eventDepth && !isUsedCategory(token.value)) return void this.skip();
    } else if (opens) {
      const isEvents = this.depth === 1 ? name === 'startArray' : this.depth === 2 && key === 'traceEvents';
      if (isEvents) this.eventDepth = this.depth + 1;
      else if (this.depth === 2 && key !== null && !KEYS.has(key)) {
        this.skipFrom = this.depth;
        return;
      }
    }
    assembler.consume(token);
    if (!closes || this.depth >= this.eventDepth) return;
    if (this.depth === this.eventDepth - 1) this.takeEvent();
    else this.eventDepth = -1;
  }

  private skip(): void {
    this.skipFrom = this.depth;
    this.assembler.dropToLevel(this.depth - 1);
  }

  private takeEvent(): void {
    const { current } = this.assembler;
    const event = Array.isArray(current) ? current.pop() : undefined;
    if (event?.ph === undefined) return void (this.depth === 1 && event?.Name && this.records.push(event));
    this.isProfile = true;
    this.trace.add(event);
  }
}

/** A Kineto trace, a V8 or speedscope profile, or an nsys report, from a stream whose first chunk is `head`. */
export async function readJson(head: Uint8Array, chunks: AsyncIterable<Uint8Array>, source: string): Promise<Profile> {
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8');
  const tokenize = jsonParser({ packValues: true, streamValues: false });
  const document = new Document(source);
  const parse = (text: string | typeof none): void => {
    try {
      const tokens = tokenize(text as string);
      if (isMany(tokens)) for (const token of getManyValues<Token>(tokens)) document.take(token);
    } catch (error) {
      if (error instanceof InputError) throw error;
      const cause = text === none ? 'ends early: the file is truncated' : `is malformed (${messageOf(error)})`;
      // A slice with a fault gives no tokens, not even those before it.
      const isProfile = document.isProfile || [...PROFILE_KEYS].some((key) => String(text).includes(`"${key}"`));
      const Fault = isProfile ? InputError : NotAProfile;
      throw new Fault(`${source}: the JSON ${cause}. Let the profiler finish writing before its process is stopped.`);
    }
  };
  const takeFrame = (_: string, name: string, pid: string, tid: string, ts: string, dur: string): string => {
    document.trace.add({ ph: 'X', cat: 'python_function', name, pid, tid, ts, dur });
    return '{}';
  };
  let held = '';
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length; at += SLICE_BYTES) {
      const slice = decoder.decode(chunk.subarray(at, at + SLICE_BYTES), { stream: true });
      const text = (held + slice).replace(PYTHON_FRAME, takeFrame);
      parse(text.slice(0, -HELD_BACK));
      held = text.slice(-HELD_BACK);
    }
  }
  parse(held);
  parse(none);

  const top = document.assembler.current as TraceHeader & Partial<V8Profile> & Speedscope;
  if (top.profiles && top.shared) return readSpeedscope(top, source);
  if (Array.isArray(top.nodes) && document.isProfile) return readV8({ ...top, nodes: top.nodes }, source);
  if (document.isProfile) return document.trace.finish(top);
  const summary = readSummaryRecords(document.records, source);
  if (summary) return summary;
  throw new NotAProfile(`${source}: is JSON, but has neither a trace's "traceEvents" nor a V8 profile's "nodes".`);
}
