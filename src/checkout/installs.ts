import { spawnSync } from 'node:child_process';
import { tmpdir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { expand } from '../runner/environment.ts';
import type { BuildFolder } from './checkout.ts';
import { filesUnder, isWithin, namesIn, statOf, textOf } from './files.ts';
import { editablePaths, linesOf, packagesIn } from './packages.ts';
import { isEnvironment } from './untracked.ts';

const MAX_FILES = 5000;
const SMALL_BYTES = 16_384;
/** Devices, caches and logs, which change without anything being installed. */
const VOLATILE = /^\/(dev|proc|sys|run)\/|cache[^/]*(\/|$)|\.(log|out|lock)$/i;
const SEARCH_PATHS = ['PATH', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'NODE_PATH'];

/** The paths in some commands, and in the scripts of the checkout that they call. */
export function namedPaths(commands: readonly string[], top: string, cwd: string, env: NodeJS.ProcessEnv): string[] {
  const pathsIn = (text: string): string[] =>
    [...new Set(expand(text, env).match(/[^\s'"`=:;,|&<>()]+/g))]
      .map((word) => resolve(cwd, word.replace(/^~(?=\/)/, env.HOME ?? '~')))
      .filter((path) => statOf(path));
  const direct = commands.flatMap(pathsIn);
  const scripts = direct.filter((path) => isWithin(top, path)).map((path) => textOf(path, SMALL_BYTES));
  return [...new Set([...direct, ...scripts.flatMap(pathsIn)])];
}

/** What all sides can reach, and a build could install into. */
export interface CommonPlaces {
  /** The workspace. */
  top: string;
  sites: readonly string[];
  /** What `share` lists, and the paths outside the repository that the commands name. */
  paths: readonly string[];
  env: NodeJS.ProcessEnv;
}

/** A build tree may have thousands, and its libraries are few. */
const MAX_PROGRAMS = 200;

/** A library outside the folder which its programs load, and which was written since `time`, as by `make install`. */
export function installedLibrary({ top, products, checkout }: BuildFolder, time: number): string | undefined {
  const visits = { left: MAX_FILES };
  const programs = products
    .flatMap((path) => filesUnder(join(top, path), visits))
    .filter((path) => statOf(path)?.isFile() && (statOf(path)?.mode ?? 0) & 0o111)
    .slice(0, MAX_PROGRAMS);
  // It fails for a script, and still lists the others.
  const listed = programs.length > 0 ? spawnSync('ldd', programs, { encoding: 'utf8' }).stdout : '';
  return listed
    ?.match(/(?<= => )\/.*(?= \()/g)
    ?.find((path) => !isWithin(top, path) && !path.includes(checkout.commit) && (statOf(path)?.ctimeMs ?? 0) >= time);
}

/** A small file's content, so that writing the same again is no change. */
function fileFingerprint(path: string): string {
  const stats = statOf(path);
  return stats?.size ? textOf(path, SMALL_BYTES) || `${stats.size} ${stats.mtimeMs}` : '';
}

/** Changes when a package is installed, removed or replaced, or an editable one is pointed elsewhere. */
export function siteFingerprint(sites: readonly string[]): string {
  const records = packagesIn(sites).map(({ record }) => [record, statOf(record)?.mtimeMs]);
  return JSON.stringify([records, editablePaths(sites)]);
}

/**
 * Call it before a build, and what it returns after. That names the first thing which the build replaced among Python
 * packages, programs on `PATH`, the tags of images, and `paths`. Finding nothing proves nothing.
 */
export function watchInstalls({ top, sites, paths, env }: CommonPlaces): () => string | undefined {
  // A folder such as /tmp or the home folder changes all the time.
  const isTooWide = (path: string): boolean =>
    [top, tmpdir(), env.HOME ?? top, env.RUNNER_TEMP ?? top].some((inner) => isWithin(path, inner));
  const searched = SEARCH_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? [])
    .filter((folder) => isAbsolute(folder) && !isWithin(top, folder))
    .flatMap((folder) => namesIn(folder).map((name) => join(folder, name)));
  const named = paths
    .filter((path) => !isTooWide(path) && !VOLATILE.test(path) && !isEnvironment(path))
    .flatMap((path) => filesUnder(statOf(path)?.isDirectory() ? `${path}/` : path, { left: MAX_FILES }));
  const files = [...new Set([...searched, ...named])].filter((path) => !VOLATILE.test(path) && statOf(path)?.isFile());
  const images = (): string[] =>
    ['docker', 'podman']
      .flatMap((engine) => linesOf(engine, ['images', '--format', '{{.Repository}}:{{.Tag}} {{.ID}}'], env))
      .filter((line) => !line.includes('<none>'));
  const read = (): Map<string, string> =>
    new Map([
      ...sites.map((site) => [`the Python packages in ${site}`, siteFingerprint([site])] as const),
      ...images().map((line) => [`the image ${line.split(' ')[0]}`, line] as const),
      ...files.map((path) => [path, fileFingerprint(path)] as const),
    ]);
  const before = read();
  return () => {
    const after = read();
    // A file that only gained lines is a log.
    const isKept = (old: string, now = ''): boolean => now === old || (/^$|\n$/.test(old) && now.startsWith(old));
    return [...before].find(([name, old]) => !isKept(old, after.get(name)))?.[0];
  };
}
