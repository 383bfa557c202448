import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fromBufferPromise } from 'yauzl';
import { InputError, messageOf } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { History } from '../model/history.ts';
import type { Log } from '../model/log.ts';
import { listSome, quote } from '../model/text.ts';
import type { Year } from '../model/year.ts';
import { checkSize, isFile, listFolder } from './files.ts';
import { decodeHistory } from './format.ts';
import { decodeYear, YEAR_FILE } from './year/format.ts';

/** Artifacts as a browser or `gh run download` leaves them: zipped or unpacked, alone or side by side in a folder. */

const BASELINE_FILE = 'baseline.json';

interface Found {
  source: string;
  text: string;
}

async function unzip(bytes: Buffer, archive: string, wanted: string): Promise<Found[]> {
  const found: Found[] = [];
  let total = 0;
  try {
    const zip = await fromBufferPromise(bytes);
    for await (const entry of zip.eachEntry()) {
      if (basename(entry.fileName) !== wanted) continue;
      total += entry.uncompressedSize;
      checkSize(total, archive);
      found.push({
        source: `${entry.fileName} in ${archive}`,
        text: await text(await zip.openReadStreamPromise(entry)),
      });
    }
    return found;
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${archive} is not a whole zip file (${messageOf(error)}). Download it again.`);
  }
}

async function readFile(file: string, wanted: string): Promise<Found[]> {
  let bytes: Buffer;
  try {
    checkSize(statSync(file).size, file);
    bytes = readFileSync(file);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${file} cannot be opened: ${messageOf(error)}.`);
  }
  const zipped = /\.zip$/i.test(file) || bytes.toString('latin1', 0, 2) === 'PK';
  return zipped ? unzip(bytes, file, wanted) : [{ source: file, text: bytes.toString() }];
}

/** A folder may hold the user's own `baseline.json`. One that is not even JSON may be ours, cut short. */
function isOtherJson({ text }: Found): boolean {
  if (text.includes('"perf-regression-')) return false;
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

async function findInFolder(folder: string, wanted: string): Promise<Found[]> {
  if (listFolder(folder).length === 0) return [];
  const files = readdirSync(folder)
    .sort()
    .map((name) => (name === wanted || /\.zip$/i.test(name) ? join(folder, name) : join(folder, name, wanted)))
    .filter(isFile);
  const found = await Promise.all(files.map((file) => readFile(file, wanted)));
  return found.flat().filter((one) => !isOtherJson(one));
}

/** The baselines that were downloaded to `path`, one for each hardware key. Throws when one cannot be read. */
export async function downloadedHistories(path: string): Promise<History[]> {
  const found = await (isFile(path) ? readFile : findInFolder)(path, BASELINE_FILE);
  if (isFile(path) && found.every(isOtherJson)) {
    throw new InputError(
      `The store ${path} is not a folder, and holds no baseline. Name a folder, or a downloaded artifact whose name starts with perf-baseline.`,
    );
  }
  // An archive and its unpacked copy are one baseline.
  const distinct = [...new Map(found.map((one) => [one.text, one])).values()];
  const read = distinct.map(({ source, text }) => ({ source, history: decodeHistory(text, source) }));
  const [twins] = groupBy(read, ({ history }) => history.hardware).filter((group) => group.length > 1);
  if (twins) {
    const hardware = quote(twins[0]?.history.hardware ?? '');
    const sources = listSome(twins.map(({ source }) => source));
    throw new InputError(`${path} holds several baselines of ${hardware}: ${sources}. Name one of them as the store.`);
  }
  return read.map(({ history }) => history);
}

/** The years that were downloaded into a folder. What cannot be read is a warning. */
export async function downloadedYears(folder: string, warn: Log['warn']): Promise<Year[]> {
  try {
    return (await findInFolder(folder, YEAR_FILE)).map(({ source, text }) => decodeYear(text, source));
  } catch (error) {
    warn(`Skipped a year of history, which no verdict needs. ${messageOf(error)}`);
    return [];
  }
}
