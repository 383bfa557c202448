import { realpathSync, writeFileSync } from 'node:fs';
import { delimiter, isAbsolute, join, relative, resolve } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Checkout } from './checkout.ts';
import { folderHolding, isWithin, lstatOf, repositoryTop, textOf } from './files.ts';
import { headCommit } from './git.ts';
import { namedPaths } from './installs.ts';
import { findSites } from './packages.ts';
import { listUntracked, OWN_FOLDER, type Untracked } from './untracked.ts';

/** The user's working directory, as it was before the first launch. */
export interface Workspace {
  checkout: Checkout;
  /** The top of its clone. Outside git, the directory itself. */
  top: string;
  isClone: boolean;
  /** The working directory, relative to `top`. */
  inner: string;
  untracked: Untracked;
  /** What `share` lists, relative to `top`. */
  shared: string[];
  /** Absolute: what the commands name outside the repository. */
  outside: string[];
  /** Absolute: the virtual environments outside the repository that are activated, on `PATH`, or named. */
  venvs: string[];
  sites: string[];
  env: NodeJS.ProcessEnv;
}

/** Lists the files that launches have made in the workspace, such as a cached engine. No later run takes them for data. */
const OUTPUTS = join(OWN_FOLDER, 'launch-outputs.txt');

const outputLine = (path: string, modified: number): string => `${modified} ${path}`;

export function rememberOutputs({ top, isClone, checkout, untracked }: Workspace): void {
  if (!isClone || !lstatOf(join(checkout.directory, OWN_FOLDER))) return;
  const made = [...listUntracked(top).data].filter(([path, modified]) => untracked.data.get(path) !== modified);
  const files = made.filter(([path]) => lstatOf(join(top, path))?.isFile());
  if (files.length > 0)
    writeFileSync(join(checkout.directory, OUTPUTS), files.map((file) => outputLine(...file)).join('\n'));
}

/** Each is a path or a glob, from the working directory or else from the top of the repository. */
function findShared(share: readonly string[], top: string, directory: string): string[] {
  const matches = (glob: string, cwd: string): string[] =>
    lstatOf(resolve(cwd, glob))
      ? [resolve(cwd, glob)]
      : globSync(glob, { cwd, absolute: true, dot: true, onlyFiles: false, expandDirectories: false });
  return share
    .flatMap((glob) => [directory, top].map((cwd) => matches(glob, cwd)).find((found) => found.length > 0) ?? [])
    .flatMap((path) => (isWithin(top, path) && relative(top, path)) || []);
}

/** `commands` are all that the config may run, and the values of its variables. */
export function surveyWorkspace(
  checkout: Checkout,
  { commands, share, env }: { commands: readonly string[]; share: readonly string[]; env: NodeJS.ProcessEnv },
): Workspace {
  const directory = realpathSync(checkout.directory);
  const clone = headCommit(directory) ? repositoryTop(directory) : undefined;
  const top = clone ?? directory;
  const untracked: Untracked = clone ? listUntracked(top) : { environments: [], code: [], data: new Map() };
  const outputs = new Set(textOf(join(directory, OUTPUTS)).split('\n'));
  for (const [path, modified] of untracked.data)
    if (outputs.has(outputLine(path, modified))) untracked.data.delete(path);
  const outside = namedPaths(commands, top, directory, env).filter((path) => !isWithin(top, realpathSync(path)));
  const venvs = [env.VIRTUAL_ENV ?? '', ...(env.PATH?.split(delimiter) ?? []), ...outside]
    .filter(isAbsolute)
    .flatMap((path) => folderHolding('pyvenv.cfg', path) ?? [])
    .map((path) => realpathSync(path))
    .filter((path) => !isWithin(top, path) && !isWithin(path, top));
  const known = untracked.environments.map((path) => realpathSync(join(top, path)));
  const own = [...new Set(venvs)].filter((path) => !known.includes(path));
  return {
    checkout,
    top,
    isClone: !!clone,
    inner: relative(top, directory),
    untracked,
    shared: findShared(share, top, directory),
    outside,
    venvs: own,
    sites: findSites(top, untracked, own, env),
    env,
  };
}
