import { createHash } from 'node:crypto';
import { existsSync, readFileSync, renameSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Log } from '../model/log.ts';
import { CREATED_FILE } from './fetch.ts';
import { gitList } from './git.ts';
import { foldersNamed, removeFolder } from './swap.ts';
import { pathWithin } from './top.ts';
import { statOf } from './untracked.ts';

/** When a checkout may be kept for the runner's next job. Nothing of a PR's may go into one. */
export interface KeepRules {
  /** Whether the commit is a baseline branch's. */
  isBaseline(commit: string): Promise<boolean>;
  /** The files and folders in the workspace that say which commands run: the config and the workflows. */
  definitions: string[];
}

/** For a runner that serves two workflows with different builds. */
const MAX_KEPT = 2;
/** What old builds leave behind piles up, so a folder is started afresh after this long. */
const MAX_AGE_MS = 14 * 86_400_000;

export function keptPath(prefix: string, build: string): string {
  return `${prefix}base-${createHash('sha256').update(build).digest('hex').slice(0, 8)}`;
}

/** Whether the commands that the workspace defines are those of the commit in `folder`. */
export function hasOwnCommands(top: string, folder: string, definitions: readonly string[]): boolean {
  const bytes = (path: string): Buffer | undefined => (statOf(path)?.isFile() ? readFileSync(path) : undefined);
  return definitions.every((definition) => {
    const path = pathWithin(top, definition);
    if (!path) return false;
    const tracked = gitList(folder, 'ls-files', '-z', '--', path);
    const present = gitList(top, 'ls-files', '-z', '--cached', '--others', '--', path);
    const same = (file: string): boolean => !!bytes(join(top, file))?.equals(bytes(join(folder, file)) ?? Buffer.of(0));
    return tracked.length === present.length && tracked.every(same);
  });
}

/**
 * Takes the kept folder by renaming it to `folder`, which must not exist. That is the lock: no other job can find it,
 * and it returns only through `putBack`, which an interrupted job never reaches.
 */
export function takeKept(kept: string, folder: string): boolean {
  const created = statOf(join(kept, '.git', CREATED_FILE))?.mtimeMs ?? 0;
  if (Date.now() - created > MAX_AGE_MS) return false;
  try {
    renameSync(kept, folder);
    return true;
  } catch {
    // Another job was first.
    return false;
  }
}

export function putBack(folder: string, kept: string, log: Log): void {
  const marker = join(folder, '.git', CREATED_FILE);
  if (!existsSync(marker)) writeFileSync(marker, '');
  // The origin's URL may hold a password.
  rmSync(join(folder, '.git/config'), { force: true });
  const others = foldersNamed(kept.replace(/[^-]*$/, '')).filter((path) => path !== kept);
  others.sort((a, b) => (statOf(b)?.mtimeMs ?? 0) - (statOf(a)?.mtimeMs ?? 0));
  for (const old of [kept, ...others.slice(MAX_KEPT - 1)]) removeFolder(old, log);
  if (existsSync(kept)) return;
  renameSync(folder, kept);
  utimesSync(kept, new Date(), new Date());
}
