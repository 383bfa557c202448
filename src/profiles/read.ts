import { stripVTControlCharacters } from 'node:util';
import { decode } from '../formats/text.ts';
import { readJson } from './json.ts';
import { NotAProfile, type Profile } from './profile.ts';
import { readFolded } from './stacks.ts';
import { readSummary } from './summary.ts';
import { readTorchTable } from './torch-table.ts';

/** Unpacked. JSON is streamed, so its limit is one of time. Text is held whole. */
export const MAX_MIB = { json: 2048, text: 128 };

const KNOWN =
  'Readable are Kineto traces, nsys and rocprof summaries, torch tables, V8 and speedscope profiles, and folded stacks, gzipped or not.';

/** For a file that is in a profiler's own format. */
const EXPORTS = {
  nsys: 'For a report of Nsight Systems, run `nsys stats --report cuda_gpu_kern_sum,cuda_api_sum --format csv --output .` on it.',
  rocprof: 'For rocprof, record with `--stats`, and for rocprofv3 add `--output-format csv`.',
};

export function exportAdvice(path: string): string {
  if (/\.(nsys-rep|qdrep|qdstrm|sqlite)$/.test(path)) return EXPORTS.nsys;
  return /\.(db|pftrace)$/.test(path) ? EXPORTS.rocprof : `${EXPORTS.nsys} ${EXPORTS.rocprof}`;
}

export interface ProfileBytes {
  source: string;
  /** Unpacked. */
  size: number;
  /** Its first bytes, again. */
  head: Uint8Array;
  chunks(): AsyncIterable<Uint8Array>;
}

/** Tells the format from the content. */
export async function readProfile({ source, size, head, chunks }: ProfileBytes): Promise<Profile> {
  const opening = decode(head);
  if (size === 0) throw new NotAProfile(`${source}: is empty. nsys writes such a file for a report with no data.`);
  if (opening.startsWith('PK\x03\x04')) throw new NotAProfile(`${source}: is a zip file. Unpack it first.`);
  if (opening.includes('\0')) throw new NotAProfile(`${source}: is a binary file. ${exportAdvice(source)} ${KNOWN}`);
  if (/^\s*(\{\s*["}]|\[\s*[{\]])/.test(opening)) return readJson(head, chunks(), source);
  if (size > MAX_MIB.text * 2 ** 20) {
    throw new NotAProfile(`${source}: is over the limit of ${MAX_MIB.text} MiB for text. Record a shorter capture.`);
  }
  const pieces: Uint8Array[] = [];
  for await (const chunk of chunks()) pieces.push(chunk);
  const lines = stripVTControlCharacters(decode(Buffer.concat(pieces)))
    .replaceAll('\u00a0', ' ')
    .split('\n');
  const profile = readTorchTable(lines, source) ?? readSummary(lines, source) ?? readFolded(lines, source);
  if (!profile)
    throw new NotAProfile(`${source}: holds no kernels, API calls or stacks. ${KNOWN} ${exportAdvice(source)}`);
  return profile;
}
