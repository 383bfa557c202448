import {
  constants,
  cpSync,
  linkSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { submodulesOf } from './fetch.ts';
import { filesUnder, lstatOf, namesIn, pathWithin, statOf } from './files.ts';
import { editedFiles } from './git.ts';
import type { Relocate } from './relocate.ts';
import { isBuildTree, isEnvironment, repositoriesIn, untrackedPaths, WEIGHTS } from './untracked.ts';

/** How the user's files get into another folder. A command cannot write through a copy, so all but the largest are copied. */

const MAX_COPIED_FILE_BYTES = 64 * 2 ** 20;
const MAX_COPIED_DATA_BYTES = 2 ** 30;
const MAX_COPIED_FILES = 100_000;
/** An environment's scripts and path files name its own folder, and the sources of an editable install. */
const NAMES_PATHS = /\/(bin\/[^/]+|pyvenv\.cfg|[^/]*\.(pth|egg-link)|__editable__[^/]*\.py)$/;
const MAX_SCRIPT_BYTES = 65_536;

/** Whether a checkout has something of its own at `path`, or a file or a link where `path` needs a folder. */
export function occupies(folder: string, path: string): boolean {
  if (lstatOf(join(folder, path))) return true;
  const parent = dirname(path);
  return parent !== '.' && !lstatOf(join(folder, parent))?.isDirectory() && occupies(folder, parent);
}

function copy(from: string, to: string): void {
  cpSync(from, to, {
    recursive: true,
    preserveTimestamps: true,
    verbatimSymlinks: true,
    mode: constants.COPYFILE_FICLONE,
  });
}

export function symlink(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  symlinkSync(from, to);
}

/** A hard link where the file system allows one, since it also works in a container that mounts only this folder. */
function link(from: string, to: string): void {
  mkdirSync(dirname(to), { recursive: true });
  try {
    linkSync(from, to);
  } catch {
    symlinkSync(from, to);
  }
}

/** Infinite for a folder with too many files to copy. */
function sizeOfFolder(path: string): number {
  const visits = { left: MAX_COPIED_FILES };
  const size = filesUnder(path, visits).reduce((sum, file) => sum + (lstatOf(file)?.size ?? 0), 0);
  return visits.left < 0 ? Infinity : size;
}

/** Gives `folder` those of the workspace's `paths` that it lacks. Returns the ones that it was given. */
export function linkData(top: string, folder: string, paths: readonly string[]): string[] {
  let room = MAX_COPIED_DATA_BYTES;
  const sizes = new Map(paths.map((path) => [path, lstatOf(join(top, path))?.size ?? 0]));
  const smallestFirst = paths.toSorted((a, b) => (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0));
  return smallestFirst.filter((path) => {
    const [from, to] = [join(top, path), join(folder, path)];
    const stats = lstatOf(from);
    if (!stats || occupies(folder, path)) return false;
    if (stats.isSymbolicLink()) {
      const target = resolve(dirname(from), readlinkSync(from));
      symlink(pathWithin(top, target) === undefined ? target : readlinkSync(from).replace(top, () => folder), to);
    } else if (stats.isDirectory() && namesIn(from).length === 0) mkdirSync(to, { recursive: true });
    else if (stats.isDirectory() && sizeOfFolder(from) <= room) {
      room -= sizeOfFolder(from);
      copy(from, to);
    } else if (!stats.isFile()) symlink(from, to);
    else if (stats.size > room || (stats.size > MAX_COPIED_FILE_BYTES && WEIGHTS.test(path))) link(from, to);
    else {
      room -= stats.size;
      copy(from, to);
    }
    return true;
  });
}

/** Copies a virtual environment or a `node_modules`, so that a `pip install` or `npm ci` leaves the user's alone. */
export function copyEnvironment(from: string, to: string, relocate: Relocate): void {
  mkdirSync(to, { recursive: true });
  for (const name of namesIn(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    const stats = lstatOf(source);
    if (stats?.isDirectory()) copyEnvironment(source, target, relocate);
    else if (stats?.isSymbolicLink()) symlinkSync(relocate(readlinkSync(source)), target);
    else if (!stats?.isFile()) continue;
    else if (stats.size > MAX_COPIED_FILE_BYTES) link(source, target);
    else if (stats.size > MAX_SCRIPT_BYTES || !NAMES_PATHS.test(source)) copy(source, target);
    else {
      const bytes = readFileSync(source);
      writeFileSync(target, bytes.includes(0) ? bytes : relocate(bytes.toString()), { mode: stats.mode });
    }
  }
}

/** Brings a checkout of HEAD up to the working tree: its edits, its deletions and the new files that are not ignored. */
export function copyChanges(top: string, folder: string): void {
  const edited = repositoriesIn(top).flatMap((inner) => {
    const submodules = submodulesOf(join(top, inner));
    return editedFiles(join(top, inner)).flatMap((path) => (submodules.has(path) ? [] : join(inner, path)));
  });
  for (const path of edited) rmSync(join(folder, path), { recursive: true, force: true });
  const isBuilt = (path: string): boolean =>
    path !== '.' && (isEnvironment(join(top, path)) || isBuildTree(join(top, path)) || isBuilt(dirname(path)));
  const added = untrackedPaths(top, '--exclude-standard').filter(
    (path) => !isBuilt(path) && (statOf(join(top, path))?.size ?? 0) <= MAX_COPIED_FILE_BYTES,
  );
  for (const path of [...edited, ...added])
    if (lstatOf(join(top, path))?.isDirectory() === false && !occupies(folder, path))
      copy(join(top, path), join(folder, path));
}
