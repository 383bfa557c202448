import { spawnSync } from 'node:child_process';
import { chmodSync, mkdtempSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { shellWord } from './environment.ts';
import { execute } from './process/command.ts';
import type { Journal } from './process/journal.ts';

/** A folder in which commands run, and the commit that it holds. */
export interface Checkout {
  directory: string;
  commit: string;
  /** Variables that differ from the job's there. */
  env?: Record<string, string>;
}

const MAX_ANCESTORS = 10_000;
const ACCESS_KEYS = '^((http|url|credential|lfs|filter)\\.|core\\.sshcommand$)';

/** Empty when git fails or is not installed. In a container job the workspace belongs to another user. */
function git(directory: string, ...args: string[]): string {
  const trusted = `safe.directory=${process.env.GITHUB_WORKSPACE ?? directory}`;
  const { status, stdout } = spawnSync('git', ['-c', trusted, ...args], {
    cwd: directory,
    encoding: 'utf8',
  });
  return status === 0 ? stdout.replace(/\n$/, '') : '';
}

/** Empty outside git. */
export function headCommit(directory: string): string {
  return git(directory, 'rev-parse', '--verify', '--quiet', 'HEAD');
}

/** HEAD and its ancestors, newest first. Empty outside git. */
export function commitLine(directory: string): string[] {
  return git(directory, 'rev-list', '--date-order', `--max-count=${MAX_ANCESTORS}`, 'HEAD').split('\n').filter(Boolean);
}

/**
 * A repository of its own that borrows the clone's objects, since `git worktree` and a fetch into the clone would both
 * leave traces there. The promisor setting lets it download the files that a partial clone left out.
 */
const CHECK_OUT = `
git init -q
echo "$CLONE/objects" > .git/objects/info/alternates
if [ -f "$CLONE/shallow" ]; then cp "$CLONE/shallow" .git/; fi
if [ -n "$ORIGIN" ]; then git remote add origin "$ORIGIN"; fi
if [ -n "$PARTIAL" ]; then git config remote.origin.promisor true; fi
if [ -z "$FOUND" ]; then
  git fetch -q --no-tags --no-recurse-submodules --depth=1 -- origin "\${WANTED#origin/}"
  FOUND=FETCH_HEAD
fi
git checkout -q --detach "$FOUND"
if [ -n "$SUBMODULES" ]; then git submodule -q update --init --recursive --depth=1; fi
`;

/** The variables of `CHECK_OUT`. The clone's credentials travel in the environment, so no copy of them is left. */
function cloneVariables(top: string, commit: string, env: NodeJS.ProcessEnv): Record<string, string> {
  const access = git(top, 'config', '--local', '--includes', '-z', '--get-regexp', ACCESS_KEYS)
    .split('\0')
    .filter(Boolean)
    .map((entry) => `'${entry.replace('\n', '=').replaceAll("'", `'\\''`)}'`);
  return {
    WANTED: commit,
    FOUND: git(top, 'rev-parse', '--verify', '--quiet', `${commit}^{commit}`),
    CLONE: resolve(top, git(top, 'rev-parse', '--git-common-dir')),
    ORIGIN: git(top, 'config', 'remote.origin.url'),
    PARTIAL: git(top, 'config', 'remote.origin.promisor'),
    SUBMODULES: /^[^-]/m.test(git(top, 'submodule', 'status')) ? 'yes' : '',
    GIT_CONFIG_PARAMETERS: [env.GIT_CONFIG_PARAMETERS, ...access].filter(Boolean).join(' '),
    GIT_TERMINAL_PROMPT: '0',
  };
}

export interface BaseOptions {
  head: Checkout;
  /** A sha or a ref. */
  commit: string;
  build: string;
  /** For the checkout and for the build, in milliseconds. */
  timeout: number;
  env: NodeJS.ProcessEnv;
  deviceSet: DeviceSet;
  journal: Journal;
  log: Log;
  signal: AbortSignal;
}

export type BuiltBase = { checkout: Checkout; remove(): Promise<void> } | { failure: string };

/** Checks a commit out beside the repository and builds it there. The checkout's folder corresponds to the head's. */
export async function buildBase(options: BaseOptions): Promise<BuiltBase> {
  const { head, commit, timeout, env, journal, log, signal } = options;
  const top = git(head.directory, 'rev-parse', '--show-toplevel');
  if (!top) return { failure: `${head.directory} is not in a git repository, so the base cannot be checked out` };
  let root: string;
  try {
    root = mkdtempSync(join(dirname(top), `${basename(top)}-base-`));
  } catch (error) {
    return { failure: `no folder for the base could be made beside the repository: ${messageOf(error)}` };
  }
  const forget = journal.add({
    what: 'the removal of the base checkout',
    command: `rm -rf ${shellWord(root)}`,
    cwd: '/',
    env: {},
  });
  const remove = (): Promise<void> =>
    rm(root, { recursive: true, force: true }).then(forget, (error) =>
      log.warn(`Could not remove ${root}: ${messageOf(error)}`),
    );

  const prepare = async (): Promise<Checkout | string> => {
    chmodSync(root, statSync(top).mode);
    const shell = { cwd: root, env: { ...env, ...cloneVariables(top, commit, env) }, log, journal, signal };
    const unavailable = await execute(`the checkout of the base ${commit}`, CHECK_OUT, shell, timeout);
    if (unavailable) return unavailable;
    const directory = resolve(root, git(head.directory, 'rev-parse', '--show-prefix'));
    const checkout = { directory, commit: headCommit(root), env: { GITHUB_WORKSPACE: root } };
    const buildEnv = { ...env, ...options.deviceSet.env, ...checkout.env, PERF_COMMIT: checkout.commit };
    return (
      (await execute('`build` of the base', options.build, { ...shell, cwd: directory, env: buildEnv }, timeout)) ??
      checkout
    );
  };
  const outcome = await prepare().catch(messageOf);
  if (typeof outcome !== 'string') return { checkout: outcome, remove };
  await remove();
  return { failure: outcome };
}
