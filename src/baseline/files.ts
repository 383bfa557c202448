import { randomUUID } from 'node:crypto';
import { linkSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import { MAX_HISTORY_BYTES } from './format.ts';

/** The files of a folder store. A hard link makes each appear whole, and only for one writer. */

const DRAFT_FILE = /^\.draft-/;
const ABANDONED_AFTER_MS = 3_600_000;

/** Empty for a folder that does not exist, and for a store that is one file. */
export function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || (codeOf(error) === 'ENOTDIR' && isFile(folder))) return [];
    throw new InputError(`The store ${folder} is not a folder that can be read: ${messageOf(error)}`);
  }
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function checkSize(bytes: number, source: string): void {
  if (bytes > MAX_HISTORY_BYTES) throw new InputError(`${source} is over the limit of 256 MiB for a baseline.`);
}

export function readStoredFile(file: string): string {
  checkSize(statSync(file).size, file);
  return readFileSync(file, 'utf8');
}

/** False when another writer made the file first. */
export function publish(folder: string, file: string, text: string): boolean {
  const draft = join(folder, `.draft-${randomUUID()}`);
  try {
    writeFileSync(draft, text, { flush: true });
    linkSync(draft, file);
    return true;
  } catch (error) {
    if (codeOf(error) === 'EEXIST') return false;
    throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

export function removeAbandonedDrafts(folder: string): void {
  for (const draft of listFolder(folder).filter((name) => DRAFT_FILE.test(name))) {
    const written = statSync(join(folder, draft), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > ABANDONED_AFTER_MS) rmSync(join(folder, draft), { force: true });
  }
}
