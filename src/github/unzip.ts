import { fromBufferPromise } from 'yauzl';
import { InputError, messageOf } from '../model/errors.ts';

/** Our artifacts have one file, so an archive of many is not worth searching. */
const MAX_ENTRIES = 100;

/** The text of an archive's first JSON file. The reader stops at the size that the archive declares, true or not. */
export async function unzipJson(zip: Buffer, source: string, limit: number): Promise<string> {
  try {
    const archive = await fromBufferPromise(zip);
    for await (const entry of archive.entryCount <= MAX_ENTRIES ? archive.eachEntry() : []) {
      if (!entry.fileName.endsWith('.json')) continue;
      if (entry.uncompressedSize > limit)
        throw new InputError(`${source} unpacks to over the limit of ${limit / 2 ** 20} MiB.`);
      const content = Buffer.allocUnsafe(entry.uncompressedSize);
      let length = 0;
      for await (const chunk of await archive.openReadStreamPromise(entry)) length += chunk.copy(content, length);
      return content.toString('utf8', 0, length);
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source} is corrupt: it is not a whole zip file (${messageOf(error)}).`);
  }
  throw new InputError(`${source} is corrupt: it holds no JSON file.`);
}
