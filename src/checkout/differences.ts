import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { gitList } from './git.ts';
import { statOf } from './untracked.ts';

/** By repository: the files in which some checkout of this process differs from the workspace's commit. */
const differing = new Map<string, Set<string>>();

export function noteDifferences(top: string, folder: string): void {
  const changed = [
    ...gitList(folder, 'diff', '--name-only', '--no-renames', '-z', 'refs/workspace', '--'),
    ...gitList(top, 'diff-index', '--name-only', '-z', 'HEAD'),
  ];
  differing.set(top, new Set([...(differing.get(top) ?? []), ...changed]));
}

/**
 * Dates those files to now, in `folder`. Where two sides build into one place, `make` would otherwise find the other
 * side's output newer than this side's sources, and leave it there.
 */
export function touchDifferences(top: string, folder: string): void {
  const now = new Date();
  for (const path of differing.get(top) ?? []) {
    const file = join(folder, path);
    const submodule = statOf(join(file, '.git')) ? gitList(file, 'ls-files', '-z') : [''];
    for (const each of submodule.map((inner) => join(file, inner))) if (statOf(each)) utimesSync(each, now, now);
  }
}
