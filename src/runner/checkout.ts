import { spawnSync } from 'node:child_process';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import type { Journal } from './cleanup.ts';
import type { Rig } from './devices/rig.ts';
import { shellWord } from './environment.ts';
import { execute } from './process.ts';

/** A folder in which commands run, and the commit that it holds. */
export interface Checkout {
  directory: string;
  commit: string;
  /** Variables that differ from the job's there. */
  env?: Record<string, string>;
}

const MOST_ANCESTORS = 10_000;

/** Empty when git fails or is not installed. In a container job the workspace belongs to another user. */
function git(directory: string, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', ['-c', 'safe.directory=*', ...args], {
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
  return git(directory, 'rev-list', '--date-order', `--max-count=${MOST_ANCESTORS}`, 'HEAD')
    .split('\n')
    .filter(Boolean);
}

/**
 * A repository of its own, since `git worktree` and a fetch into the user's clone would both leave traces there.
 * It borrows the clone's objects. The clone's config, which holds the remote and its credentials, is read for the
 * commands that download, and is never copied.
 */
const CHECK_OUT = `
git init -q
echo "$CLONE/objects" > .git/objects/info/alternates
if [ -f "$CLONE/shallow" ]; then cp "$CLONE/shallow" .git/; fi
online() { git -c "include.path=$CLONE/config" "$@"; }
if [ -z "$FOUND" ]; then
  online fetch -q --no-tags --no-recurse-submodules --depth=1 -- origin "$WANTED"
  FOUND=FETCH_HEAD
fi
online -c advice.detachedHead=false checkout -q --detach "$FOUND"
if [ -n "$SUBMODULES" ] && [ -f .gitmodules ]; then online submodule -q update --init --recursive --depth=1; fi
`;

export interface BaseOptions {
  head: Checkout;
  /** A sha or a ref. */
  commit: string;
  build: string;
  /** For the checkout and for the build, in milliseconds. */
  timeout: number;
  env: NodeJS.ProcessEnv;
  rig: Rig;
  journal: Journal;
  log: Log;
  signal: AbortSignal;
}

/** Checks a commit out beside the repository and builds it there. The checkout's folder corresponds to the head's. */
export async function buildBase(
  options: BaseOptions,
): Promise<{ checkout: Checkout; remove(): Promise<void> } | { failure: string }> {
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
    const variables = {
      CLONE: git(top, 'rev-parse', '--path-format=absolute', '--git-common-dir'),
      WANTED: commit,
      FOUND: git(top, 'rev-parse', '--verify', '--quiet', '--end-of-options', `${commit}^{commit}`),
      SUBMODULES: /^[^-]/m.test(git(top, 'submodule', 'status')) ? 'yes' : '',
      GIT_TERMINAL_PROMPT: '0',
    };
    const shell = { cwd: root, env: { ...env, ...variables }, log, journal, signal };
    const unavailable = await execute(`the checkout of the base ${commit}`, CHECK_OUT, shell, timeout);
    if (unavailable) return unavailable;
    const directory = join(root, git(head.directory, 'rev-parse', '--show-prefix'), '.').replace(/\/$/, '');
    const checkout = { directory, commit: headCommit(root), env: { GITHUB_WORKSPACE: root } };
    const buildEnv = { ...env, ...options.rig.env, ...checkout.env, PERF_COMMIT: checkout.commit };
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
