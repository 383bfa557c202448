import { mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { CANCELLED, type Failure, newFailure } from '../model/failure.ts';
import { shortCommit } from '../model/report.ts';
import { listSome, quote } from '../model/text.ts';
import { execute, type Shell } from '../runner/process/command.ts';
import { copyChanges, copyEnvironment, linkData, occupies, symlink } from './copies.ts';
import { fetchInto } from './fetch.ts';
import { isWithin, lstatOf, namesIn } from './files.ts';
import { editedFiles, fetchEnv, type GitToken, gitList, headCommit } from './git.ts';
import { siteFingerprint } from './installs.ts';
import { findSites, sitesOf } from './packages.ts';
import { type Relocate, relocatedEnv, relocator } from './relocate.ts';
import { listUntracked, OWN_FOLDER, untrackedPaths } from './untracked.ts';
import type { Workspace } from './workspace.ts';

/** A folder in which commands run, and the commit that it holds. */
export interface Checkout {
  directory: string;
  commit: string;
  /** Variables that differ from the job's there. */
  env?: Record<string, string>;
  /** Set where it is not the workspace. Commands and their variables must go through it. */
  relocate?: Relocate;
}

/** A checkout that can be built: the workspace, or a commit in a folder of its own. */
export interface BuildFolder {
  top: string;
  checkout: Checkout;
  /** The tracked paths in which it differs from the workspace. */
  differences: string[];
  /** What its first build made, relative to `top`. An environment is stood for by the file that Python reads first. */
  products: string[];
  /** What it was given from the workspace after its build, relative to `top`. */
  given?: string[];
  /** Its build was seen to remove untracked files, as `git clean` does. */
  cleans?: boolean;
  /** Where its commands find Python packages. */
  sites: string[];
  build(command: string | undefined, timeout: number): Promise<Failure | undefined>;
}

/** `env` has the devices' variables. */
export type BuildShell = Omit<Shell, 'cwd'>;

async function runBuild(
  what: string,
  command: string | undefined,
  checkout: Checkout,
  shell: BuildShell,
  timeout: number,
): Promise<Failure | undefined> {
  if (!command) return undefined;
  shell.log.info(`Building ${what}.`);
  const env = { ...shell.env, ...checkout.env, PERF_COMMIT: checkout.commit };
  const own = { ...shell, env, cwd: checkout.directory };
  return execute(`\`build\` of ${what}`, checkout.relocate?.(command) ?? command, own, timeout);
}

export function workspaceFolder({ top, checkout, untracked, sites }: Workspace, shell: BuildShell): BuildFolder {
  const build: BuildFolder['build'] = (command, timeout) => runBuild('the head', command, checkout, shell, timeout);
  return { top, checkout, differences: [], products: untracked.code, sites, build };
}

export interface CheckoutRequest {
  /** Undefined for a copy of the working tree, with its uncommitted changes. */
  commit: string | undefined;
  /** The workspace was launched as this side, so the side also gets the code that earlier steps put there. */
  standsInForWorkspace: boolean;
  token: GitToken | undefined;
  /** On the clock of `performance.now()`. */
  deadline: number;
}

function fetchFailure(failure: Failure, commit: string, token: GitToken | undefined): Failure {
  const lines = failure.output?.split('\n') ?? [];
  const reason = lines.findLast((line) => /^(fatal|error):/.test(line)) ?? lines.at(-1);
  const advice = token
    ? 'Give the job `contents: read`. For a private submodule, give `github-token` access to it, or let actions/checkout keep its credentials'
    : 'Fetch that commit into the clone, with its submodules and LFS files';
  const cause = `${commit} could not be checked out: ${failure.cause}${reason ? ` (${reason})` : ''}. ${advice}`;
  return { ...newFailure('external', cause), output: failure.output };
}

/** Links what `share` lists. Where the commit has the folder, as for a `.gitkeep`, its entries are linked. */
function linkShared(top: string, folder: string, path: string): void {
  if (!occupies(folder, path)) symlink(join(top, path), join(folder, path));
  else if (lstatOf(join(folder, path))?.isDirectory())
    for (const name of namesIn(join(top, path))) linkShared(top, folder, join(path, name));
}

/** Leaves an ignored file and an empty folder, neither of which `git status` shows. What it returns looks for them. */
function watchCleaning(directory: string): () => boolean {
  const [ignored, empty] = [join(directory, OWN_FOLDER, '.gitignore'), join(directory, `${OWN_FOLDER}-build`)];
  for (const folder of [dirname(ignored), empty]) mkdirSync(folder, { recursive: true });
  writeFileSync(ignored, '*\n');
  return () => {
    const isGone = !lstatOf(ignored) || !lstatOf(empty);
    rmSync(empty, { recursive: true, force: true });
    return isGone;
  };
}

/** The user's data that no launch has made or changed. A launch's output may be compiled from the head's code. */
function dataBeforeLaunches({ top, untracked }: Workspace): string[] {
  return [...untracked.data].flatMap(([path, modified]) => {
    const stats = lstatOf(join(top, path));
    return stats?.isDirectory() || stats?.mtimeMs === modified ? path : [];
  });
}

function warnOfNewData({ top, untracked }: Workspace, { log }: BuildShell): void {
  const added = untrackedPaths(top, '--exclude-standard').filter((path) => untracked.data.has(path));
  const named = listSome(added.filter((path) => !path.startsWith('.github/')).map(quote));
  if (named)
    log.info(`Both sides get the untracked ${named}, as data. If that is part of your change, \`git add\` it.`);
}

/** Checks a commit out in the empty `folder`, without changing the clone. */
export async function checkOut(
  workspace: Workspace,
  folder: string,
  { commit, standsInForWorkspace, token, deadline }: CheckoutRequest,
  shell: BuildShell,
): Promise<BuildFolder | Failure> {
  const { top, untracked, shared, env } = workspace;
  const fetcher = { shell: { ...shell, env: fetchEnv(top, env, token) }, deadline };
  const failure = await fetchInto(folder, commit ?? 'HEAD', { clone: top }, fetcher);
  if (failure) return shell.signal.aborted ? CANCELLED : fetchFailure(failure, commit ?? 'HEAD', token);
  const differences = [
    ...gitList(folder, 'diff-tree', '-r', '--name-only', '-z', 'refs/workspace', 'HEAD'),
    ...editedFiles(top),
  ];
  if (!commit) copyChanges(top, folder);
  if (!commit) warnOfNewData(workspace, shell);

  const isShared = (path: string): boolean => shared.some((one) => isWithin(one, path));
  const environments = untracked.environments.filter((path) => !isShared(path) && !occupies(folder, path));
  // In `.git`, which no `git clean` reaches.
  const outer = workspace.venvs.map((from, index) => [from, join(folder, `.git/perf-venv-${index + 1}`)] as const);
  const copies = new Map([
    ...environments.map((path) => [realpathSync(join(top, path)), join(folder, path)] as const),
    ...outer,
  ]);
  const relocate = relocator({ top, env, shared: shared.map((path) => join(top, path)) }, folder, copies);
  const checkout: Checkout = {
    directory: join(folder, workspace.inner),
    commit: headCommit(folder),
    env: { ...relocatedEnv(env, workspace.sites, relocate), GITHUB_WORKSPACE: relocate(env.GITHUB_WORKSPACE ?? top) },
    relocate,
  };
  let linked: string[] | undefined;

  /** A script that names an environment by its path installs into the original, so the launches must use that too. */
  function watchOriginals(): () => void {
    const before = new Map([...copies.keys()].map((from) => [from, siteFingerprint(sitesOf(from))]));
    return () => {
      for (const [from, to] of copies) {
        if (siteFingerprint(sitesOf(from)) === before.get(from)) continue;
        rmSync(to, { recursive: true, force: true });
        symlink(from, to);
      }
    };
  }

  function noteProducts(): void {
    const held = listUntracked(folder);
    const venvs = outer.map(([, to]) => to);
    const isOwn = (path: string): boolean => !lstatOf(join(folder, path))?.isSymbolicLink();
    const own = [...held.environments, ...venvs.map((to) => to.slice(folder.length + 1))].filter(isOwn);
    self.products = [...held.code, ...held.data.keys(), ...own.map((path) => join(path, 'pyvenv.cfg'))];
    self.sites = findSites(folder, held, venvs, { ...env, ...checkout.env });
  }

  async function build(command: string | undefined, timeout: number): Promise<Failure | undefined> {
    // Even with no build, since a hook or a launch may install too, as `uv run` does.
    for (const [from, to] of linked ? [] : copies) copyEnvironment(from, to, relocate);
    for (const path of linked ?? []) rmSync(join(folder, path), { recursive: true, force: true });
    for (const path of shared) linkShared(top, folder, path);
    const useChangedOriginals = watchOriginals();
    const what = commit ? shortCommit(checkout.commit) : 'the working tree';
    const wasCleaned = watchCleaning(checkout.directory);
    const failed = await runBuild(what, command, checkout, shell, timeout);
    self.cleans ||= wasCleaned();
    if (failed) return failed;
    useChangedOriginals();
    if (!linked) noteProducts();
    // The build may have cleaned the links away.
    for (const path of shared) linkShared(top, folder, path);
    const code = standsInForWorkspace ? untracked.code.filter((path) => basename(path) !== '__pycache__') : [];
    linked = linkData(top, folder, [...dataBeforeLaunches(workspace), ...code]);
    self.given = linked;
    return undefined;
  }

  const self: BuildFolder = { top: folder, checkout, differences, products: [], sites: [], build };
  return self;
}
