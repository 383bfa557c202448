import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expand } from '../runner/environment.ts';
import { pathWithin } from './top.ts';
import { isEnvironment, namesIn, statOf } from './untracked.ts';

/** Where both sides of a comparison find installed software. */
export interface InstallPlaces {
  top: string;
  /** Absolute: the untracked paths that both sides use. */
  shared: string[];
  /** Paths outside the repository that the commands name. */
  named: string[];
  env: NodeJS.ProcessEnv;
}

const PROBE_TIMEOUT_MS = 30_000;
const MAX_FILES = 5000;
const SMALL_BYTES = 16_384;
const EMPTY = 'empty';
/** Devices, caches and logs, which change without anything being installed. */
const VOLATILE = /^\/(dev|proc|sys|run)\/|cache[^/]*(\/|$)|\.(log|out|lock)$/i;
/** The files that record what a `node_modules` has installed, and what a clone has checked out. */
const ENVIRONMENT_STATE = ['.package-lock.json', '.git/HEAD'];
const SITE_FOLDERS = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'NODE_PATH'];

/** Empty when the program is not installed. */
function linesOf(program: string, args: string[], env: NodeJS.ProcessEnv): string[] {
  const { status, stdout } = spawnSync(program, args, { env, cwd: '/', encoding: 'utf8', timeout: PROBE_TIMEOUT_MS });
  return status === 0 ? stdout.split('\n').filter(Boolean) : [];
}

/** Empty for what is no file, or may not be read. */
function textOf(path: string): string {
  try {
    return statOf(path)?.isFile() ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

/** The `site-packages` folders of the Python on `PATH`, and of the environments in the workspace. */
export function sitePackages({ shared, env }: InstallPlaces): string[] {
  const own = shared.flatMap((path) =>
    namesIn(join(path, 'lib')).map((name) => join(path, 'lib', name, 'site-packages')),
  );
  return [...new Set([...own, ...linesOf('python3', ['-c', SITE_FOLDERS], env)])].filter((path) => existsSync(path));
}

/** The local project or wheel that pip installed a package from, if any. */
function originOf(site: string, name: string): { path: string; editable: boolean } | undefined {
  const origin = name.endsWith('.dist-info') ? textOf(join(site, name, 'direct_url.json')) : '';
  const url = /"(file:\/\/\/[^"]*)"/.exec(origin)?.[1];
  return url ? { path: fileURLToPath(url), editable: /"editable":\s*true/.test(origin) } : undefined;
}

/** A Python package that was copied out of the repository, as by `pip install .`. Only a build can replace it. */
export function copiedPackage({ top, shared }: InstallPlaces, sites: readonly string[]): string | undefined {
  const isCopy = (site: string, name: string): boolean => {
    const { path = '', editable = true } = originOf(site, name) ?? {};
    const holds = (folder: string): boolean => pathWithin(folder, path) !== undefined;
    return !editable && holds(top) && !shared.some(holds);
  };
  return sites.flatMap((site) => namesIn(site).filter((name) => isCopy(site, name)))[0]?.split('-')[0];
}

/** The folders that an editable install imports from: pip records the project, and a `.pth` file or a finder the rest. */
function editableSources(site: string, name: string): string[] {
  if (/\.(pth|egg-link)$/.test(name)) return textOf(join(site, name)).split('\n').filter(isAbsolute);
  if (/^__editable__.*\.py$/.test(name)) {
    const mapping = /^MAPPING.*/m.exec(textOf(join(site, name)))?.[0] ?? '';
    return [...mapping.matchAll(/: '(\/[^']*)\/[^/']*'/g)].map(([, parent]) => parent ?? '');
  }
  const origin = originOf(site, name);
  return origin?.editable ? [origin.path] : [];
}

export function editablePaths(sites: readonly string[]): string[] {
  return [...new Set(sites.flatMap((site) => namesIn(site).flatMap((name) => editableSources(site, name))))];
}

function packageFingerprints(site: string): [string, string][] {
  return namesIn(site)
    .filter((name) => /\.(dist-info|egg-info|egg-link|egg)$/.test(name))
    .map((name) => {
      // An editable install is the same while it points at the same folder, whatever version it claims.
      const record = name.endsWith('.dist-info')
        ? textOf(join(site, name, 'RECORD'))
        : statOf(join(site, name))?.mtimeMs;
      const print = editableSources(site, name).join() || createHash('sha1').update(`${record}`).digest('hex');
      return [`the Python package ${name.replace(/(-.*)?\.[a-z-]+$/, '')} in ${site}`, print];
    });
}

/** The words of a command or a script, with `~` and variables expanded. */
export function wordsOf(text: string, env: NodeJS.ProcessEnv): string[] {
  const words = new Set(expand(text, env).match(/[^\s'"`=:;,|&<>()]+/g));
  return [...words].map((word) => word.replace(/^~(?=\/)/, env.HOME ?? '~'));
}

/** Empty for what is no script, or a large one. */
export function scriptText(path: string): string {
  const text = (statOf(path)?.size ?? 0) <= SMALL_BYTES ? textOf(path) : '';
  return text.startsWith('#!') || /\.(sh|py|[cm]?js)$/.test(path) ? text : '';
}

/** The paths in some commands, and in the scripts that they call. */
export function namedPaths(commands: readonly string[], top: string, cwd: string, env: NodeJS.ProcessEnv): string[] {
  const pathsIn = (text: string): string[] =>
    wordsOf(text, env)
      .map((word) => resolve(cwd, word))
      .filter((path) => statOf(path));
  const direct = commands.flatMap(pathsIn);
  const scripts = direct.filter((path) => pathWithin(top, path) && (statOf(path)?.size ?? 0) <= SMALL_BYTES);
  return [...new Set([...direct, ...scripts.map(textOf).flatMap(pathsIn)])];
}

/** Those of the paths where something could be installed outside the repository. */
export function outsidePaths(paths: readonly string[], top: string, env: NodeJS.ProcessEnv): string[] {
  // A folder such as /tmp or the home folder changes all the time.
  const tooWide = (path: string): boolean =>
    [top, tmpdir(), env.HOME ?? top, env.RUNNER_TEMP ?? top].some((inner) => pathWithin(path, inner) !== undefined);
  return paths.filter(
    (path) => pathWithin(top, realpathSync(path)) === undefined && !tooWide(path) && !VOLATILE.test(path),
  );
}

function filesUnder(path: string, depth = Infinity, visits = { left: MAX_FILES }): string[] {
  const stats = visits.left-- > 0 && !VOLATILE.test(basename(path)) ? statOf(path) : undefined;
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  return depth > 0 ? namesIn(path).flatMap((name) => filesUnder(join(path, name), depth - 1, visits)) : [];
}

/** A small file's content, so that writing the same again is no change. */
function fileFingerprint(path: string): string {
  const stats = statOf(path);
  if (!stats?.size) return EMPTY;
  return (stats.size <= SMALL_BYTES && textOf(path)) || `${stats.size} ${stats.mtimeMs}`;
}

/** pip rewrites a package's scripts at every install, and the package's own fingerprint covers them. */
function scriptsOf(site: string): string[] {
  return namesIn(site)
    .filter((name) => name.endsWith('.dist-info'))
    .flatMap((name) => textOf(join(site, name, 'RECORD')).match(/^\.\.\/[^,]*/gm) ?? [])
    .map((path) => join(site, path));
}

function imageFingerprints(env: NodeJS.ProcessEnv): [string, string][] {
  return ['docker', 'podman']
    .flatMap((engine) => linesOf(engine, ['images', '--format', '{{.Repository}}:{{.Tag}} {{.ID}}'], env))
    .filter((line) => !line.includes('<none>'))
    .map((line) => [`the image ${line.split(' ')[0]}`, line]);
}

/**
 * Call it before a build, and what it returns after. That names the first thing which the build replaced or removed
 * among Python packages, programs on `PATH`, the tags of images, shared data and the paths that the commands name.
 */
export function watchInstalls({ top, shared, named, env }: InstallPlaces, sites: string[]): () => string | undefined {
  const searched = SEARCH_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? []).filter(
    (folder) => isAbsolute(folder) && pathWithin(top, folder) === undefined,
  );
  const scripts = new Set(sites.flatMap(scriptsOf));
  const files = [
    ...searched.flatMap((folder) => filesUnder(folder, 1)),
    ...[...shared, ...named].flatMap((path) =>
      isEnvironment(path) ? ENVIRONMENT_STATE.map((name) => join(path, name)) : filesUnder(path),
    ),
  ].filter((path) => !scripts.has(path));
  const read = (): Map<string, string> =>
    new Map([
      ...sites.flatMap(packageFingerprints),
      ...imageFingerprints(env),
      ...[...new Set(files)].map((path): [string, string] => [path, fileFingerprint(path)]),
    ]);
  const before = read();
  return () => {
    const after = read();
    // A file that only gained lines is a log.
    const kept = (old: string, now = ''): boolean =>
      now === old || old === EMPTY || (old.endsWith('\n') && now.startsWith(old));
    return [...before].find(([name, old]) => !kept(old, after.get(name)))?.[0];
  };
}
