import {
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';

/** Written before any file moves, so that another process can undo a swap at whatever point it stopped. */
interface SwapRecord {
  /** Where the other commit's files came from. */
  folder: string;
  /** Paths in the workspace that never move, such as models. */
  fixed: string[];
  /** Folders that never move, though their contents do. */
  opened: string[];
  /** The other commit's entries, while they may be in the workspace. Until then, all that is there is the head's. */
  incoming?: string[];
  /** Identifies the other commit's `.git/HEAD`, which any later checkout in the workspace replaces. */
  stamp: string;
}

export type Swap = Pick<SwapRecord, 'folder' | 'fixed' | 'opened'>;

/** The starts of our folders' paths: beside the workspace or, where that is a mount point, within it. */
function prefixes(top: string): [beside: string, within: string] {
  return [`${top}.perf-`, join(top, '.perf-regression', 'perf-')];
}

/** Makes a folder whose contents can be renamed into the workspace. Others of ours are named `${prefix}…` as well. */
export function makeSwapFolder(top: string): { folder: string; prefix: string } {
  const [beside, within] = prefixes(top);
  mkdirSync(dirname(within), { recursive: true });
  const ignore = join(dirname(within), '.gitignore');
  if (!existsSync(ignore)) writeFileSync(ignore, '*\n');
  const made = mkdtempSync(`${within}tmp-`);
  const folder = beside + made.slice(within.length);
  try {
    // Only a rename tells: two mounts of one file system have the same device number.
    renameSync(made, folder);
    return { folder, prefix: beside };
  } catch {
    return { folder: made, prefix: within };
  }
}

function stampOf(folder: string): string {
  const stats = existsSync(join(folder, '.git/HEAD')) ? lstatSync(join(folder, '.git/HEAD')) : undefined;
  const fetched = existsSync(join(folder, '.git/FETCH_HEAD')) ? lstatSync(join(folder, '.git/FETCH_HEAD')) : undefined;
  return `${stats?.ino} ${stats?.mtimeMs} ${fetched?.mtimeMs}`;
}

function write(prefix: string, record: SwapRecord): void {
  writeFileSync(`${prefix}swap.new`, JSON.stringify(record), { flush: true });
  renameSync(`${prefix}swap.new`, `${prefix}swap.json`);
}

function pendingSwap(top: string): { prefix: string; record: SwapRecord } | undefined {
  const prefix = prefixes(top).find((each) => existsSync(`${each}swap.json`));
  return prefix ? { prefix, record: JSON.parse(readFileSync(`${prefix}swap.json`, 'utf8')) } : undefined;
}

/** The entries under `root` that a swap moves, each as a whole. */
function movable(root: string, swap: Swap): string[] {
  const [fixed, opened] = [new Set(swap.fixed), new Set(swap.opened)];
  const under = (folder: string): string[] =>
    readdirSync(join(root, folder), { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (fixed.has(path)) return [];
      return opened.has(path) && entry.isDirectory() ? under(path) : [path];
    });
  return existsSync(root) ? under('') : [];
}

function exists(path: string): boolean {
  return !!lstatSync(path, { throwIfNoEntry: false });
}

function move(paths: readonly string[], from: string, to: string): void {
  for (const path of paths) {
    // A rename would silently replace a file.
    if (exists(join(to, path))) throw new Error(`${join(to, path)} is in the way`);
    mkdirSync(dirname(join(to, path)), { recursive: true });
    renameSync(join(from, path), join(to, path));
  }
}

/** Fails on a file, so that nothing can be lost. */
function removeEmpty(folder: string): void {
  for (const name of readdirSync(folder)) removeEmpty(join(folder, name));
  rmdirSync(folder);
}

/** `late`: other programs may have written to the workspace since, and what they added stays there. */
function undo(top: string, prefix: string, { incoming, ...record }: SwapRecord, late: boolean): void {
  const aside = `${prefix}head`;
  if (incoming) {
    const known = new Set([...incoming, ...movable(aside, record)]);
    const outgoing = movable(top, record).filter((path) => !late || known.has(path));
    move(outgoing, top, record.folder);
    write(prefix, record);
  }
  move(movable(aside, record), aside, top);
  if (existsSync(aside)) removeEmpty(aside);
  rmSync(`${prefix}swap.json`);
}

/** The folder whose files are in the workspace, if any. */
export function swappedIn(top: string): string | undefined {
  return pendingSwap(top)?.record.folder;
}

/** The workspace around `directory` that has a swap to undo. Midway through one, it has no `.git` to find it by. */
export function swappedWorkspace(directory: string): string | undefined {
  for (let folder = realpathSync(directory); folder !== dirname(folder); folder = dirname(folder)) {
    if (pendingSwap(folder)) return folder;
  }
  return undefined;
}

/** Gives the workspace the head's files again. It does nothing if it has them. */
export function swapOut(top: string): void {
  const pending = pendingSwap(top);
  if (pending) undo(top, pending.prefix, pending.record, false);
}

/**
 * Moves the head's files aside and those of `swap.folder` into the workspace. The workspace's own folder stays, since
 * it may be a mount point. If a file cannot be moved, all are put back, and it throws.
 */
export function swapIn(top: string, swap: Swap): void {
  swapOut(top);
  const prefix = swap.folder.replace(/tmp-[^/]*$/, '');
  if (exists(`${prefix}head`)) throw new Error(`${prefix}head is in the way`);
  const fixed = [...swap.fixed, '.perf-regression'];
  const opened = new Set(swap.opened);
  for (const path of [...fixed, ...swap.opened]) {
    for (let parent = dirname(path); parent !== '.'; parent = dirname(parent)) opened.add(parent);
  }
  const record = { folder: swap.folder, fixed, opened: [...opened], stamp: stampOf(swap.folder) };
  write(prefix, record);
  try {
    move(movable(top, record), top, `${prefix}head`);
    const incoming = movable(swap.folder, record);
    write(prefix, { ...record, incoming });
    move(incoming, swap.folder, top);
  } catch (error) {
    swapOut(top);
    throw error;
  }
}

/**
 * Undoes the swap of a job that was killed, and removes its checkouts. In a new job, the workspace may have been checked
 * out again since. It then stays as it is, and the earlier job's files are left beside it.
 */
export function restoreWorkspace(top: string, log: Log, { newJob }: { newJob: boolean }): void {
  const pending = pendingSwap(top);
  if (pending) {
    const { prefix, record } = pending;
    const aside = `${prefix}head`;
    const replaced =
      newJob && exists(join(aside, '.git')) && exists(join(top, '.git')) && stampOf(top) !== record.stamp;
    const setAside = (why: string): void => {
      const kept = mkdtempSync(`${prefix}interrupted-`);
      if (existsSync(aside)) renameSync(aside, kept);
      rmSync(`${prefix}swap.json`);
      log.warn(`${why} The files that an interrupted job had moved aside are in ${kept}. Delete it if you need none.`);
    };
    if (replaced) setAside('The workspace has been checked out again.');
    else {
      log.info('Restoring the workspace, which an interrupted job left at another commit.');
      try {
        undo(top, prefix, record, true);
      } catch (error) {
        setAside(`The workspace could not be restored: ${messageOf(error)}.`);
      }
    }
  }
  for (const folder of prefixes(top).flatMap((prefix) => foldersNamed(`${prefix}tmp-`))) removeFolder(folder, log);
}

/** The paths that begin with `start`. */
export function foldersNamed(start: string): string[] {
  try {
    return readdirSync(dirname(start))
      .filter((name) => name.startsWith(basename(start)))
      .map((name) => join(dirname(start), name));
  } catch {
    // The folder is absent or not ours to read, so we made nothing there.
    return [];
  }
}

export function removeFolder(folder: string, log: Log): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch (error) {
    log.warn(`Could not remove ${folder}: ${messageOf(error)}`);
  }
}
