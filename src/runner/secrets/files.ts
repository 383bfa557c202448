import { createReadStream, createWriteStream, renameSync } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { createGunzip, createGzip } from 'node:zlib';
import { globSync } from 'tinyglobby';
import { spellings } from './text.ts';
import type { Secret } from './variables.ts';

/** Writes `$NAME` over each value, cut or filled to its length, so that the offsets in a binary file stay right. */
function overwriter(secrets: readonly Secret[]): (chunks: AsyncIterable<Buffer>) => AsyncGenerator<Buffer> {
  const sought = [...spellings(secrets)].map(([text, name]) => ({ bytes: Buffer.from(text), name }));
  const overlap = Math.max(0, ...sought.map(({ bytes }) => bytes.length));
  const overwriteBefore = (end: number, text: Buffer): Buffer => {
    for (const { bytes, name } of sought) {
      for (let at = text.indexOf(bytes); at >= 0 && at < end; at = text.indexOf(bytes, at + bytes.length))
        text.fill('_', at, at + bytes.length).write(`$${name}`, at, bytes.length);
    }
    return text.subarray(0, end);
  };
  return async function* (chunks): AsyncGenerator<Buffer> {
    let held = Buffer.alloc(0);
    for await (const chunk of chunks) {
      held = Buffer.concat([held, chunk]);
      const end = Math.max(0, held.length - overlap);
      yield overwriteBefore(end, held);
      held = held.subarray(end);
    }
    yield overwriteBefore(held.length, held);
  };
}

/** For profiles that are about to be kept. It reaches into gzip files, but not into a format with its own compression. */
export async function hideInFiles(folder: string, secrets: readonly Secret[]): Promise<void> {
  const overwrite = overwriter(secrets);
  for (const file of globSync('**', { cwd: folder, absolute: true, dot: true })) {
    const [from, to] = [createReadStream(file), createWriteStream(`${file}.hidden`)];
    await (file.endsWith('.gz')
      ? pipeline(from, createGunzip(), overwrite, createGzip({ level: 1 }), to)
      : pipeline(from, overwrite, to));
    renameSync(`${file}.hidden`, file);
  }
}
