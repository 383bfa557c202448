import { createHash } from 'node:crypto';
import {
  mkdirSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { codeOf, messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { hasEnded, ownerName } from '../runner/process/owner.ts';
import { literally, lstatOf, namesIn, textOf } from './files.ts';
import { editableRecords } from './packages.ts';

/**
 * A side's folder has the same path in every run, so that compiler caches hit. Its lock is a link beside it, which no
 * `git clean` reaches, and whose target names the process. A folder with no lock is not ours, and is never removed.
 */

/** Beside the repository, so that paths such as `../models` lead to the same place. Never within it. */
function prefixes(top: string): [beside: string, fallback: string] {
  const hash = createHash('sha256').update(top).digest('hex').slice(0, 8);
  return [`${top}.perf-side-`, join(realpathSync(tmpdir()), `${basename(top)}-${hash}.perf-side-`)];
}

function claimAt(prefix: string, mode: number): string {
  for (let number = 1; ; number++) {
    const folder = prefix + number;
    if (lstatOf(folder)) continue;
    try {
      symlinkSync(ownerName(), `${folder}.lock`);
    } catch (error) {
      if (codeOf(error) === 'EEXIST') continue;
      throw error;
    }
    mkdirSync(folder, { mode });
    return folder;
  }
}

/** An empty folder, for `removeFolder`. */
export function claimFolder(top: string): string {
  const [beside, fallback] = prefixes(top);
  const mode = statSync(top).mode | 0o700;
  try {
    return claimAt(beside, mode);
  } catch {
    return claimAt(fallback, mode);
  }
}

/** What cannot be removed keeps its lock, so that a later run tries again. */
export function removeFolder(folder: string, log: Log): void {
  try {
    rmSync(folder, { recursive: true, force: true });
    rmSync(`${folder}.lock`, { force: true });
  } catch (error) {
    log.warn(`Could not remove ${folder}: ${messageOf(error)}. Run containers with --user "$(id -u)".`);
  }
}

/** Removes the folders of runs that were killed. */
export function removeAbandonedFolders(top: string, log: Log): void {
  for (const prefix of prefixes(top)) {
    for (const lock of namesIn(dirname(prefix)).map((name) => join(dirname(prefix), name))) {
      const stats = lock.startsWith(prefix) && lock.endsWith('.lock') ? lstatOf(lock) : undefined;
      if (!stats?.isSymbolicLink() || !hasEnded(readlinkSync(lock), stats)) continue;
      const folder = lock.slice(0, -'.lock'.length);
      log.info(`Removing ${folder}, which a killed run left.`);
      // Taken over first, or another run could remove the folder that this one makes next.
      rmSync(lock, { force: true });
      symlinkSync(ownerName(), lock);
      removeFolder(folder, log);
    }
  }
}

/** A side's `pip install -e` into a Python that all share would leave the user's imports leading to a removed folder. */
export function restoreEditableInstalls(top: string, sites: readonly string[]): void {
  const folders = new RegExp(`(?:${prefixes(top).map(literally).join('|')})\\d+`, 'g');
  for (const file of editableRecords(sites)) {
    const text = textOf(file);
    const restored = text.replace(folders, (folder) => (lstatOf(folder) ? folder : top));
    if (restored === text) continue;
    writeFileSync(`${file}.new`, restored);
    renameSync(`${file}.new`, file);
  }
}
