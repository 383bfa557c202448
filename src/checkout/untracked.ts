import { existsSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { submodulesOf } from './fetch.ts';
import { lstatOf, namesIn, statOf } from './files.ts';
import { gitList } from './git.ts';

const BUILD_FOLDER =
  /^(_?build([-_.].*)?|.*[-_]build|cmake-.*|bazel-.*|buck-out|out|dist|target|bin|obj|__pycache__|.*\.(egg|dist)-info)$/i;
const BUILD_FILES = ['CMakeCache.txt', 'build.ninja', '.rustc_info.json'];
export const WEIGHTS = /\.(gguf|ggml|safetensors|pth?|ckpt|onnx|npz|h5|tflite)$|model.*\.bin$/i;
const CODE = /\.(so(\.\d+)*|dylib|[ao]|cubin|ptx|wasm|node|jar|class|py[cx]?|[cm]?[jt]s|sh|c|cc|cpp|cuh?|h|hpp|rs|go)$/;
/** A data set may have millions of files. Beyond this many, a folder is one entry. */
const MAX_VISITS = 5000;
/** Our own folder, with the CLI's store and the launches' output. */
export const OWN_FOLDER = '.perf-regression';

/** What a checkout holds beside its commit. Paths are relative to its top. */
export interface Untracked {
  /** Virtual and conda environments, and `node_modules`. */
  environments: string[];
  /** Programs, libraries and build folders. They belong to the commit that is checked out. */
  code: string[];
  /** All else, file by file, each with the time of its last change. */
  data: Map<string, number>;
}

export function isEnvironment(path: string): boolean {
  return basename(path) === 'node_modules' || ['pyvenv.cfg', 'conda-meta'].some((name) => existsSync(join(path, name)));
}

export function isBuildTree(path: string): boolean {
  return BUILD_FILES.some((name) => existsSync(join(path, name)));
}

/** The checkout itself, and its submodules at any depth, relative to `top`. */
export function repositoriesIn(top: string, inner = ''): string[] {
  const present = [...submodulesOf(join(top, inner)).keys()].filter((path) => statOf(join(top, inner, path, '.git')));
  return [inner, ...present.flatMap((path) => repositoriesIn(top, join(inner, path)))];
}

export function untrackedPaths(top: string, ...flags: string[]): string[] {
  return repositoriesIn(top)
    .flatMap((inner) => gitList(join(top, inner), 'ls-files', '--others', '-z', ...flags).map((to) => join(inner, to)))
    .map((path) => path.replace(/\/$/, ''))
    .filter((path) => !path.split('/').includes(OWN_FOLDER));
}

export function listUntracked(top: string): Untracked {
  const found: Untracked = { environments: [], code: [], data: new Map() };

  /** `whole`: it is part of a model or of another repository's clone, whose code is not this commit's. */
  function visit(path: string, visits: { left: number }, whole: boolean): unknown {
    const [name, full] = [basename(path), join(top, path)];
    const [own, target] = [lstatOf(full), statOf(full)];
    if (!own || name === OWN_FOLDER) return;
    if (!target?.isDirectory()) {
      const isProgram = !!target && (target.mode & 0o111) !== 0 && !extname(name);
      return !whole && (isProgram || CODE.test(name)) ? found.code.push(path) : found.data.set(path, own.mtimeMs);
    }
    if (isEnvironment(full)) return found.environments.push(path);
    if (!whole && (BUILD_FOLDER.test(name) || isBuildTree(full))) return found.code.push(path);
    const names = own.isDirectory() ? namesIn(full) : [];
    if (names.length === 0 || names.length > visits.left) return found.data.set(path, own.mtimeMs);
    visits.left -= names.length;
    const isModel = names.includes('config.json') && names.some((one) => WEIGHTS.test(one));
    for (const one of names) visit(join(path, one), visits, whole || isModel || names.includes('.git'));
    return undefined;
  }

  for (const path of untrackedPaths(top, '--directory')) visit(path, { left: MAX_VISITS }, false);
  return found;
}
