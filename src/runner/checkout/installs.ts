import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { pathWithin } from './top.ts';
import { isEnvironment, namesIn, statOf } from './untracked.ts';

/** A fingerprint of each thing that a build might install, by its name. */
export type Installs = Map<string, string>;

/** Where both sides of a comparison find installed software. */
export interface InstallPlaces {
  top: string;
  /** Absolute: the untracked paths that both sides use. */
  shared: string[];
  env: NodeJS.ProcessEnv;
}

const PROBE_TIMEOUT_MS = 30_000;
const MAX_FILES = 5000;
const SITE_FOLDERS = 'import site; print(*site.getsitepackages(), site.getusersitepackages(), sep="\\n")';
const SEARCH_PATHS = ['PATH', 'PYTHONPATH', 'LD_LIBRARY_PATH', 'DYLD_LIBRARY_PATH', 'NODE_PATH'];

/** Empty when the program is not installed. */
function linesOf(program: string, args: string[], env: NodeJS.ProcessEnv): string[] {
  const { status, stdout } = spawnSync(program, args, { env, cwd: '/', encoding: 'utf8', timeout: PROBE_TIMEOUT_MS });
  return status === 0 ? stdout.split('\n').filter(Boolean) : [];
}

function textOf(path: string): string {
  return statOf(path)?.isFile() ? readFileSync(path, 'utf8') : '';
}

/** Those of the Python on `PATH`, and of the environments in the workspace. */
export function sitePackages({ shared, env }: InstallPlaces): string[] {
  const own = shared.flatMap((path) =>
    namesIn(join(path, 'lib')).map((name) => join(path, 'lib', name, 'site-packages')),
  );
  return [...new Set([...own, ...linesOf('python3', ['-c', SITE_FOLDERS], env)])].filter((path) => existsSync(path));
}

/** The folders that an editable install imports from: pip records the project, and a `.pth` file or a finder the rest. */
function editableSources(site: string, name: string): string[] {
  if (/\.(pth|egg-link)$/.test(name)) return textOf(join(site, name)).split('\n').filter(isAbsolute);
  if (/^__editable__.*\.py$/.test(name)) {
    const mapping = /^MAPPING.*/m.exec(textOf(join(site, name)))?.[0] ?? '';
    return [...mapping.matchAll(/: '(\/[^']*)\/[^/']*'/g)].map(([, parent]) => parent ?? '');
  }
  const origin = name.endsWith('.dist-info') ? textOf(join(site, name, 'direct_url.json')) : '';
  const url = /"editable":\s*true/.test(origin) && /"(file:[^"]*)"/.exec(origin)?.[1];
  return url ? [fileURLToPath(url)] : [];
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

function fileFingerprints(path: string, depth: number, visits = { left: MAX_FILES }): [string, string][] {
  const stats = visits.left-- > 0 ? statOf(path) : undefined;
  if (!stats?.isDirectory()) return stats ? [[path, `${stats.size} ${stats.mtimeMs}`]] : [];
  return depth > 0 ? namesIn(path).flatMap((name) => fileFingerprints(join(path, name), depth - 1, visits)) : [];
}

/** pip rewrites a package's scripts at every install, and the package's own fingerprint covers them. */
function scriptsOf(site: string): string[] {
  return namesIn(site)
    .filter((name) => name.endsWith('.dist-info'))
    .flatMap((name) => textOf(join(site, name, 'RECORD')).match(/^\.\.\/[^,]*/gm) ?? [])
    .map((path) => join(site, path));
}

/** Python packages, programs on `PATH`, shared data and, if `containers`, the tags of images. */
export function readInstalls(places: InstallPlaces, sites: string[], containers: boolean): Installs {
  const { top, shared, env } = places;
  const outside = SEARCH_PATHS.flatMap((name) => env[name]?.split(delimiter) ?? []).filter(
    (folder) => isAbsolute(folder) && pathWithin(top, folder) === undefined,
  );
  const scripts = new Set(sites.flatMap(scriptsOf));
  const files = [
    ...[...new Set(outside)].flatMap((folder) => fileFingerprints(folder, 1)),
    ...shared.filter((path) => !isEnvironment(path)).flatMap((path) => fileFingerprints(path, Infinity)),
  ];
  const images = (containers ? ['docker', 'podman'] : [])
    .flatMap((engine) => linesOf(engine, ['images', '--format', '{{.Repository}}:{{.Tag}} {{.ID}}'], env))
    .filter((line) => !line.includes('<none>'))
    .map((line): [string, string] => [`the image ${line.split(' ')[0]}`, line]);
  return new Map([...sites.flatMap(packageFingerprints), ...files.filter(([path]) => !scripts.has(path)), ...images]);
}

/** The first thing that was there before, and has been changed or removed. */
export function replacedInstall(before: Installs, after: Installs): string | undefined {
  return [...before].find(([name, print]) => after.get(name) !== print)?.[0];
}

/** For a checkout that runs in a folder of its own: search paths and editable installs lead there, not to the head. */
export function redirectedEnv(places: InstallPlaces, sites: string[], folder: string): Record<string, string> {
  const { top, shared, env } = places;
  const redirect = (path: string): string => {
    const real = isAbsolute(path) && existsSync(path) ? realpathSync(path) : path;
    const isShared = shared.some((each) => pathWithin(each, real) !== undefined);
    const inner = isAbsolute(real) && !isShared ? pathWithin(top, real) : undefined;
    return inner === undefined ? path : join(folder, inner);
  };
  const editable = sites
    .flatMap((site) => namesIn(site).flatMap((name) => editableSources(site, name)))
    .filter((path) => redirect(path) !== path);
  const variables = SEARCH_PATHS.flatMap((name) => {
    const paths = [
      ...(env[name] ? env[name].split(delimiter) : []),
      ...(name === 'PYTHONPATH' ? new Set(editable) : []),
    ];
    const value = paths.map(redirect).join(delimiter);
    return value && value !== env[name] ? [[name, value]] : [];
  });
  return { ...Object.fromEntries(variables), GITHUB_WORKSPACE: folder };
}
