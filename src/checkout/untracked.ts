import {
  constants,
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  rmSync,
  type Stats,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { submodulesOf } from './fetch.ts';
import { gitList } from './git.ts';
import { pathWithin } from './top.ts';

const BUILD_FOLDER =
  /^(_?build([-_.].*)?|.*[-_]build|cmake-.*|bazel-.*|buck-out|out|dist|target|bin|obj|__pycache__|.*\.egg-info)$/i;
const BUILD_FILES = ['CMakeCache.txt', 'build.ninja', '.rustc_info.json'];
/** These mark a virtual environment, a conda environment, and a clone of another repository. */
const ENVIRONMENT_FILES = ['pyvenv.cfg', 'conda-meta', '.git'];
const WEIGHTS = /\.(gguf|ggml|safetensors|pth?|ckpt|onnx|npz|h5|tflite)$|model.*\.bin$/i;
const CODE = /\.(so(\.\d+)*|dylib|[ao]|cubin|ptx|wasm|node|jar|class|py[cx]?|[cm]?[jt]s|sh|c|cc|cpp|cuh?|h|hpp|rs|go)$/;
/** A data set may have millions of files, and its first few thousand tell what it is. */
const MAX_VISITS = 5000;
const MAX_COPIED_BYTES = 2 ** 20;
const MAX_OUTPUT_BYTES = 2 ** 32;
/** Our own folder, with the CLI's store and the launches' output. */
export const OWN_FOLDER = '.perf-regression';

/** Undefined for a broken link, or what may not be read. */
export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** Empty for what is no folder, or may not be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function isEnvironment(path: string): boolean {
  return basename(path) === 'node_modules' || ENVIRONMENT_FILES.some((name) => existsSync(join(path, name)));
}

function isBuildFolder(path: string): boolean {
  return BUILD_FOLDER.test(basename(path)) || BUILD_FILES.some((name) => existsSync(join(path, name)));
}

/** The environments and models under a path, and whether there is any code beside them. */
function survey(path: string, visits: { left: number }): { found: string[]; code: boolean } {
  const stats = visits.left-- > 0 ? statOf(path) : undefined;
  if (!stats?.isDirectory()) {
    const program = !!stats && (stats.mode & 0o111) !== 0 && !extname(path);
    return { found: WEIGHTS.test(path) ? [path] : [], code: program || CODE.test(path) };
  }
  if (isEnvironment(path)) return { found: [path], code: false };
  if (isBuildFolder(path)) return { found: [], code: true };
  const names = namesIn(path);
  // A Hugging Face model may bring Python files of its own.
  if (names.includes('config.json') && names.some((name) => WEIGHTS.test(name))) return { found: [path], code: false };
  const parts = names.map((name) => survey(join(path, name), visits));
  return { found: parts.flatMap(({ found }) => found), code: parts.some(({ code }) => code) };
}

function checkedOutSubmodules(top: string): string[] {
  return [...submodulesOf(top).keys()].filter((path) => existsSync(join(top, path, '.git')));
}

function untracked(top: string, ...flags: string[]): string[] {
  return gitList(top, 'ls-files', '--others', '-z', ...flags)
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => !path.split('/').includes(OWN_FOLDER));
}

/**
 * The untracked files and folders that another commit needs as well: environments, models and other data. Code and
 * build folders are left out, since they were made from the head. The paths are relative to `top`.
 */
export function sharedPaths(top: string): string[] {
  const own = untracked(top, '--directory').flatMap((path) => {
    const { found, code } = survey(join(top, path), { left: MAX_VISITS });
    return code ? found.map((inner) => inner.slice(top.length + 1)) : [path];
  });
  const nested = checkedOutSubmodules(top).flatMap((path) => sharedPaths(join(top, path)).map((to) => join(path, to)));
  return [...own, ...nested];
}

/** The shared paths that could be part of an uncommitted change: not ignored, and neither a model nor an environment. */
export function newData(top: string, shared: readonly string[]): string[] {
  const added = new Set(untracked(top, '--exclude-standard', '--directory', '--no-empty-directory'));
  const isOther = (path: string): boolean => survey(join(top, path), { left: MAX_VISITS }).found.length === 0;
  return shared.filter((path) => added.has(path) && !path.startsWith('.github') && isOther(path));
}

/** Whether a checkout has something of its own at `path`, or a file where `path` needs a folder. */
export function occupies(folder: string, path: string): boolean {
  const parent = dirname(path);
  if (parent !== '.' && occupies(folder, parent) && !statOf(join(folder, parent))?.isDirectory()) return true;
  return !!lstatSync(join(folder, path), { throwIfNoEntry: false });
}

function copy(from: string, to: string): void {
  cpSync(from, to, { preserveTimestamps: true, verbatimSymlinks: true, mode: constants.COPYFILE_FICLONE });
}

/**
 * Makes `from` reachable at `to`. Small files are copied, so that a command that rewrites one leaves the user's alone.
 * So are the first gigabytes at or under `outputs`, the paths that a build may write. The rest is linked.
 */
export function mirror(
  from: string,
  to: string,
  outputs: readonly string[] = [],
  visits = { left: MAX_VISITS, bytes: MAX_OUTPUT_BYTES },
): void {
  const stats = lstatSync(from);
  mkdirSync(dirname(to), { recursive: true });
  // A larger file costs as much as several small ones, which bounds the bytes that are copied as well.
  visits.left -= stats.size <= MAX_COPIED_BYTES ? 1 + stats.size / 2 ** 14 : 0;
  const room = visits.left > 0;
  const limit = outputs.some((path) => pathWithin(path, from) !== undefined) ? visits.bytes : MAX_COPIED_BYTES;
  if (room && stats.isDirectory() && !isEnvironment(from)) {
    mkdirSync(to);
    for (const name of namesIn(from)) mirror(join(from, name), join(to, name), outputs, visits);
  } else if (room && stats.isFile() && stats.size <= limit) {
    visits.bytes -= stats.size;
    copy(from, to);
  } else symlinkSync(from, to);
}

/** Brings a checkout of HEAD up to the working tree: its edits, its deletions and the new files that are not ignored. */
export function copyChanges(top: string, folder: string): void {
  const submodules = submodulesOf(top);
  const edited = gitList(top, 'diff-index', '--name-only', '-z', 'HEAD').filter((path) => !submodules.has(path));
  for (const path of edited) rmSync(join(folder, path), { recursive: true, force: true });
  for (const path of edited) {
    const stats = occupies(top, path) && existsSync(join(top, dirname(path), '/')) && lstatSync(join(top, path));
    if (stats && !stats.isDirectory()) copy(join(top, path), join(folder, path));
  }
  for (const path of untracked(top, '--exclude-standard', '--directory')) {
    const built = BUILD_FILES.some((name) => existsSync(join(top, path, name)));
    if (built || occupies(folder, path)) continue;
    const whole = isEnvironment(join(top, path));
    const files = whole ? [path] : untracked(top, '--exclude-standard', '--', `:(literal)${path}`);
    // Data is left to `sharedPaths`, which would otherwise find its folder taken and leave out the ignored part.
    if (!whole && !survey(join(top, path), { left: MAX_VISITS }).code) continue;
    for (const file of files) mirror(join(top, file), join(folder, file));
  }
  for (const path of checkedOutSubmodules(top)) copyChanges(join(top, path), join(folder, path));
}
