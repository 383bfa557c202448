import { closeSync, openSync, readSync, type Stats, statSync, utimesSync } from 'node:fs';
import { codeOf } from '../model/errors.ts';

/** More than a tick of the coarsest file system's clock. */
const BACKDATE_MS = 10_000;
const SAMPLE_BYTES = 32_768;

interface Leftover {
  original: Stats;
  marked: Stats;
  sample: Buffer;
}

/** A file that a launch wrote, from the byte at `offset` on. */
export interface Written {
  path: string;
  offset: number;
}

export function readRange(path: string, offset: number, length: number): Buffer {
  const file = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(length);
    let filled = 0;
    for (let got = 1; got > 0 && filled < length; filled += got) {
      got = readSync(file, bytes, filled, length - filled, offset + filled);
    }
    return bytes.subarray(0, filled);
  } finally {
    closeSync(file);
  }
}

/** Both ends of the first `size` bytes. */
function sampleOf(path: string, size: number): Buffer {
  const length = Math.min(size, SAMPLE_BYTES);
  return Buffer.concat([readRange(path, 0, length), readRange(path, size - length, length)]);
}

/** Does nothing to another user's file, such as one that a container wrote. Its own time is then compared. */
function setModified(path: string, { atimeMs }: Stats, mtimeMs: number): void {
  try {
    utimesSync(path, atimeMs / 1000, Math.max(0, mtimeMs) / 1000);
  } catch (error) {
    if (!['EPERM', 'EACCES', 'EROFS'].includes(String(codeOf(error)))) throw error;
  }
}

function writtenPart(path: string, { original, marked, sample }: Leftover): Written | undefined {
  const now = statSync(path);
  const kept = now.size >= marked.size && sampleOf(path, marked.size).equals(sample);
  if (kept && now.size === marked.size && now.mtimeMs === marked.mtimeMs) {
    setModified(path, original, original.mtimeMs);
    return undefined;
  }
  const grew = kept && now.size > marked.size && marked.size > 0;
  // `41` written over `4` is not an append, which begins where a line or a JSON value ended.
  const appended = grew && /^[\n}\]]|[\r\n]$/.test(readRange(path, marked.size - 1, 2).toString('latin1'));
  return { path, offset: appended ? marked.size : 0 };
}

/**
 * Call it before a launch, and what it returns after. No clock is consulted, since a file server has its own.
 * Files that are already there are backdated meanwhile, so that even an identical rewrite within one tick shows.
 * They are not moved away, because a tool may be collecting its results in them.
 */
export function watchFiles(list: () => string[]): () => { written: Written[]; leftOver: string[] } {
  const before = new Map<string, Leftover>();
  for (const path of list()) {
    const original = statSync(path);
    setModified(path, original, original.mtimeMs - BACKDATE_MS);
    before.set(path, { original, sample: sampleOf(path, original.size), marked: statSync(path) });
  }
  return () => {
    const found = { written: [] as Written[], leftOver: [] as string[] };
    for (const path of list()) {
      const old = before.get(path);
      const part = old ? writtenPart(path, old) : { path, offset: 0 };
      if (part) found.written.push(part);
      else found.leftOver.push(path);
    }
    return found;
  };
}
