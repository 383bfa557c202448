import { randomUUID } from 'node:crypto';
import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { codeOf, InputError, messageOf } from '../model/errors.ts';
import type { Baseline, History } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import { decodeHistory, encodeHistory, MAX_HISTORY_BYTES } from './format.ts';
import { emptyHistory, mergeHistories } from './merge.ts';
import { selectHistory } from './select.ts';
import { type Store, unreadable } from './store.ts';
import { NewerFormatError, slug } from './stored.ts';

/**
 * Each save writes the next numbered file of its hardware key, and the highest number is the history. A hard link
 * makes that file appear whole, and only for one writer. There is no lock, so a killed writer leaves none behind.
 */

const HISTORY_FILE = /^(.*[0-9a-f]{8})\.(\d+)\.json$/;
const DRAFT_FILE = /^\.draft-/;
const ABANDONED_AFTER_MS = 3_600_000;

/** The newest file of a hardware key, with its history or the reason why it cannot be read. */
type Generation = { number: number; file: string } & (
  | { history: History }
  | { history?: undefined; error: InputError; corrupt: boolean }
);

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return [];
    throw new InputError(`The store ${folder} is not a folder that can be read: ${messageOf(error)}`);
  }
}

/** The highest number for each key's name. */
function newestNumbers(folder: string): Map<string, number> {
  const newest = new Map<string, number>();
  for (const file of listFolder(folder)) {
    const [, name, number] = HISTORY_FILE.exec(file) ?? [];
    if (name) newest.set(name, Math.max(newest.get(name) ?? 0, Number(number)));
  }
  return newest;
}

function readHistoryFile(file: string): History {
  if (statSync(file).size > MAX_HISTORY_BYTES)
    throw new InputError(`${file} is over the limit of 256 MiB for a baseline.`);
  return decodeHistory(readFileSync(file, 'utf8'), file);
}

function readNewest(folder: string, name: string, known?: Generation): Generation | undefined {
  const number = newestNumbers(folder).get(name);
  if (number === undefined) return undefined;
  if (number === known?.number) return known;
  const file = join(folder, `${name}.${number}.json`);
  try {
    return { number, file, history: readHistoryFile(file) };
  } catch (error) {
    const replaced = codeOf(error) === 'ENOENT' && newestNumbers(folder).get(name) !== number;
    if (replaced) return readNewest(folder, name);
    if (error instanceof InputError) return { number, file, error, corrupt: !(error instanceof NewerFormatError) };
    return { number, file, error: new InputError(`${file} cannot be opened: ${messageOf(error)}.`), corrupt: false };
  }
}

/** Every history in a store, or just that of one hardware key. The store may be one file, such as a downloaded baseline. */
export function storedHistories(folder: string, hardware?: string): History[] {
  if (existsSync(folder) && statSync(folder).isFile()) {
    return [readHistoryFile(folder)].filter((history) => !hardware || history.hardware === hardware);
  }
  const names = [...newestNumbers(folder).keys()].filter((name) => !hardware || name === slug(hardware)).sort();
  return names.flatMap((name) => {
    const newest = readNewest(folder, name);
    if (newest && !newest.history) throw newest.error;
    return newest?.history ?? [];
  });
}

/** Throws when there is no history, or one is unreadable. */
export function readStore(folder: string, hardware?: string): History[] {
  const histories = storedHistories(folder, hardware);
  if (histories.length > 0) return histories;
  const what = hardware ? `no history for the hardware "${hardware}"` : 'no history';
  throw new InputError(`The store ${folder} has ${what}. Record one with \`perf-regression run --save\`.`);
}

/** False when another writer made the file first. */
function publish(folder: string, file: string, text: string): boolean {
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

function removeAbandonedDrafts(folder: string): void {
  for (const draft of listFolder(folder).filter((name) => DRAFT_FILE.test(name))) {
    const written = statSync(join(folder, draft), { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
    if (Date.now() - written > ABANDONED_AFTER_MS) rmSync(join(folder, draft), { force: true });
  }
}

/** A shallow clone knows few of its ancestors, so a history that has none of them is still used. */
function seenFrom(lineage: readonly string[], whole: History): Pick<Baseline, 'history' | 'caveats'> {
  const ancestral = selectHistory(whole, { ancestors: lineage }).history;
  const history = ancestral.runs.length > 0 ? ancestral : undefined;
  const others = whole.runs.length - (history ?? whole).runs.length;
  const unrelated = !history && lineage.length > 0 && whole.runs.some((run) => run.commit);
  const notes = [
    others > 0 && `Left out: ${count(others, 'later run')} of commits that this checkout does not contain.`,
    unrelated && 'No stored run is of a known ancestor of this commit, so the baseline may hold changes that it lacks.',
  ];
  return { history: history ?? whole, caveats: notes.flatMap((text) => (text ? [{ level: 'note', text }] : [])) };
}

/** With `ancestorsOnly`, runs of commits that `lineage` lacks are left out, as they are for a PR. */
export function folderStore(folder: string, options: { lineage(): string[]; ancestorsOnly: boolean }): Store {
  const loaded = new Map<string, Generation | undefined>();

  async function load(hardware: string): Promise<Baseline> {
    const newest = readNewest(folder, slug(hardware));
    loaded.set(hardware, newest);
    if (!newest) {
      return {
        hardware,
        state: newestNumbers(folder).size > 0 ? 'new-hardware' : 'first-run',
        unmeasured: 0,
        caveats: [],
      };
    }
    if (!newest.history) {
      const advice = newest.corrupt ? ' Restore it, or start a new history with `--save`.' : '';
      return unreadable(hardware, `The baseline could not be read. ${newest.error.message}${advice}`);
    }
    const lineage = options.ancestorsOnly ? options.lineage() : [];
    return { hardware, state: 'found', unmeasured: 0, ...seenFrom(lineage, newest.history) };
  }

  async function record(entry: History): Promise<void> {
    const name = slug(entry.hardware);
    mkdirSync(folder, { recursive: true });
    removeAbandonedDrafts(folder);
    for (;;) {
      const newest = readNewest(folder, name, loaded.get(entry.hardware));
      // A corrupt file stays where it is, and the history starts again after it. Any other fault may pass.
      if (newest && !newest.history && !newest.corrupt) throw newest.error;
      const number = (newest?.number ?? 0) + 1;
      const file = join(folder, `${name}.${number}.json`);
      const merged = mergeHistories(newest?.history ?? emptyHistory(entry.hardware), entry);
      if (!publish(folder, file, encodeHistory(merged))) continue;
      if (newest?.history) rmSync(newest.file, { force: true });
      if (newestNumbers(folder).get(name) === number) return;
      // The number may have been free only because faster writers had used and removed it. Merging again is harmless.
      rmSync(file, { force: true });
    }
  }

  return { load, record, lineage: async () => options.lineage() };
}
