import { spawnSync } from 'node:child_process';
import { delimiter, dirname, isAbsolute, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { NamedValues } from '../model/causes.ts';
import { namesIn, statOf, textOf } from './files.ts';
import type { Untracked } from './untracked.ts';

/** Installed Python packages, from the records that every installer leaves in a `site-packages` folder. */

const PROBE_TIMEOUT_MS = 30_000;
const SITE_FOLDERS = 'import site; print(site.getusersitepackages(), *site.getsitepackages(), sep="\\n")';
const RECORD = /^([^-]+)-([^-]+?)(-py.*)?\.(dist|egg)-info$/;
/** Files that may pin a package, and a pin in one: `torch==2.8`, `vllm[bench] >= 0.11`, or Poetry's `ray = "^2.9"`. */
const PINNING_FILE = /\.(txt|in|toml|cfg|lock|ya?ml|sh)$|(^|\/)(setup\.py|Dockerfile[^/]*|Makefile|Pipfile)$/;
const PIN = /(?<![\w.-])([a-z][\w.-]*)(?:\[[\w, -]*\])? *((?:[<>=~!]=?|= *"[\^~<>=]*) *\d[\w.*+,<>=!]*)/gi;

/** Empty when the program is not installed. */
export function linesOf(program: string, args: string[], env: NodeJS.ProcessEnv): string[] {
  const { status, stdout } = spawnSync(program, args, { env, cwd: '/', encoding: 'utf8', timeout: PROBE_TIMEOUT_MS });
  return status === 0 ? stdout.split('\n').filter(Boolean) : [];
}

const packageName = (name: string): string => name.toLowerCase().replaceAll('_', '-');

export function sitesOf(environment: string): string[] {
  return namesIn(join(environment, 'lib')).map((python) => join(environment, 'lib', python, 'site-packages'));
}

/** Where a checkout's commands find packages: in `venvs`, in what it holds, and through the Python on `PATH`. */
export function findSites(top: string, held: Untracked, venvs: readonly string[], env: NodeJS.ProcessEnv): string[] {
  return [
    ...new Set([
      ...(env.PYTHONPATH?.split(delimiter).filter(isAbsolute) ?? []),
      ...held.code.filter((path) => path.endsWith('.dist-info')).map((path) => join(top, dirname(path))),
      ...[...venvs, ...held.environments.map((path) => join(top, path))].flatMap(sitesOf),
      ...linesOf('python3', ['-c', SITE_FOLDERS], env),
    ]),
  ];
}

export interface Package {
  name: string;
  version: string;
  /** Its `.dist-info`. */
  record: string;
  /** The local project or wheel that it was installed from. */
  origin?: { path: string; isProject: boolean; editable: boolean } | undefined;
}

export function packagesIn(sites: readonly string[]): Package[] {
  return sites.flatMap((site) =>
    namesIn(site).flatMap((entry): Package[] => {
      const [, name, version] = RECORD.exec(entry) ?? [];
      if (!name || !version) return [];
      const text = textOf(join(site, entry, 'direct_url.json'));
      const url = /"(file:\/\/\/[^"]*)"/.exec(text)?.[1];
      const kind = { isProject: text.includes('"dir_info"'), editable: /"editable":\s*true/.test(text) };
      const origin = url ? { path: fileURLToPath(url), ...kind } : undefined;
      return [{ name: packageName(name), version, record: join(site, entry), origin }];
    }),
  );
}

/** By name, as the first site has them. The project itself is left out, since its version changes with every commit. */
export function versionsOf(packages: readonly Package[], commit: string): NamedValues {
  const others = packages.filter(
    ({ version, origin }) => !origin?.isProject && !(commit && version.includes(commit.slice(0, 7))),
  );
  return Object.fromEntries(others.toReversed().map(({ name, version }) => [name, version]));
}

/** The files in which an installer may have written an editable project's folder. */
export function editableRecords(sites: readonly string[]): string[] {
  return sites
    .flatMap((site) => namesIn(site).map((name) => join(site, name)))
    .flatMap((path) => (path.endsWith('.dist-info') ? join(path, 'direct_url.json') : path))
    .filter((path) => /\.(pth|egg-link)$|\/(__editable__[^/]*\.py|direct_url\.json)$/.test(path));
}

/** The folders that editable installs import from: pip records the project, and a `.pth` file or a finder the rest. */
export function editablePaths(sites: readonly string[]): string[] {
  const named = (path: string): string[] => {
    if (/\.(pth|egg-link)$/.test(path)) return textOf(path).split('\n').filter(isAbsolute);
    const mapping = /\/__editable__[^/]*\.py$/.test(path) ? /^MAPPING.*/m.exec(textOf(path))?.[0] : undefined;
    return mapping?.match(/(?<=: ')\/[^']*(?=\/[^/']*')/g) ?? [];
  };
  const projects = packagesIn(sites).flatMap(({ origin }) => (origin?.editable ? origin.path : []));
  return [...new Set([...editableRecords(sites).flatMap(named), ...projects])];
}

/** How two checkouts' requirements differ. `added` and `dropped` are any words, and only some of them name packages. */
export type RequirementChanges = Record<'repinned' | 'added' | 'dropped', string[]>;

export function changedRequirements(base: string, head: string, paths: Iterable<string>): RequirementChanges {
  const pinning = [...paths].filter((path) => PINNING_FILE.test(path));
  const [before = '', after = ''] = [base, head].map((top) =>
    pinning.map((path) => textOf(join(top, path))).join('\n'),
  );
  const pins = (text: string): Set<string> =>
    new Set(
      [...text.matchAll(PIN)].map(([, name = '', range = '']) => `${packageName(name)} ${range.replaceAll(' ', '')}`),
    );
  const [old, now] = [pins(before), pins(after)];
  const words = (text: string): Set<string> => new Set(packageName(text).match(/[\w.-]+/g));
  const [inBase, inHead] = [words(before), words(after)];
  const changed = [...old, ...now].filter((pin) => old.has(pin) !== now.has(pin));
  return {
    repinned: [...new Set(changed.map((pin) => pin.slice(0, pin.indexOf(' '))))].filter((name) => inBase.has(name)),
    added: [...inHead].filter((word) => !inBase.has(word)),
    dropped: [...inBase].filter((word) => !inHead.has(word)),
  };
}

/** Whether one of its modules was read since it was installed or copied. A mount with `relatime` records that first read. */
export function wasImported({ record }: Package): boolean {
  return (textOf(join(record, 'RECORD')).match(/^[^,\n]+\.(pyc?|so)(?=,)/gm) ?? []).some((path) => {
    const stats = statOf(join(dirname(record), path));
    return !!stats && stats.atimeMs > stats.ctimeMs;
  });
}

/** `names`, and the installed packages that those require, at any depth. */
export function withDependencies(names: readonly string[], packages: readonly Package[]): string[] {
  const found = new Set(names);
  for (const name of found) {
    const record = packages.find((one) => one.name === name)?.record;
    const required = record ? textOf(join(record, 'METADATA')).match(/(?<=^Requires-Dist: )[\w.-]+/gm) : undefined;
    for (const other of required ?? []) found.add(packageName(other));
  }
  return [...found];
}
