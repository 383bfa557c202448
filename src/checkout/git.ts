import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathWithin, repositoryTop } from './top.ts';

/** A token, and the only server that may see it. */
export interface GitToken {
  /** `https://github.com` */
  server: string;
  value: string;
}

const MAX_ANCESTORS = 10_000;
const ACCESS_KEYS = '^((http|url|credential|lfs|filter)\\.|core\\.sshcommand$)';
const LOOKUP_TIMEOUT_MS = 120_000;

/**
 * In a container job the checkout belongs to another user, and git refuses to discover it. Every version of git accepts
 * a repository that is named, which is done only for the job's own: the folder itself, or one in the job's workspace.
 */
function nameRepository(directory: string): string[] {
  const top = repositoryTop(directory);
  const workspace = process.env.GITHUB_WORKSPACE;
  const own =
    top &&
    (top === realpathSync(directory) ||
      (workspace && existsSync(workspace) && pathWithin(realpathSync(workspace), top) !== undefined));
  return own ? [`--git-dir=${join(top, '.git')}`, `--work-tree=${top}`] : [];
}

/** What a git command that only reads prints. Empty when it fails, or git is not installed. */
export function git(directory: string, ...args: string[]): string {
  const { status, stdout } = spawnSync('git', [...nameRepository(directory), ...args], {
    cwd: directory,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return status === 0 ? stdout.replace(/\n$/, '') : '';
}

/** For a command with `-z`. */
export function gitList(directory: string, ...args: string[]): string[] {
  return git(directory, ...args)
    .split('\0')
    .filter(Boolean);
}

/** Empty when the repository has no such commit. */
export function localCommit(directory: string, ref: string): string {
  return ref.startsWith('-') ? '' : git(directory, 'rev-parse', '--verify', '--quiet', `${ref}^{commit}`);
}

/** Empty outside git. */
export function headCommit(directory: string): string {
  return localCommit(directory, 'HEAD');
}

/** HEAD and its ancestors, newest first. Empty outside git. */
export function commitLine(directory: string): string[] {
  return git(directory, 'rev-list', '--date-order', `--max-count=${MAX_ANCESTORS}`, 'HEAD').split('\n').filter(Boolean);
}

/** Empty when the clone has no `origin`. */
export function originOf(top: string): string {
  const url = git(top, 'config', 'remote.origin.url');
  return url.startsWith('.') ? resolve(top, url) : url;
}

/** `key=value` settings that make the token stand in for credentials that the clone lacks. */
export function tokenSettings({ server, value }: GitToken, own: readonly string[], origin: string): string[] {
  const { origin: site, hostname } = new URL(server);
  const header = `http.${site}/.extraheader=`;
  const overSsh = origin.startsWith(`git@${hostname}:`) && own.some((entry) => entry.startsWith('core.sshcommand='));
  return [
    // GitHub refuses a request with two such headers.
    ...(own.some((entry) => entry.startsWith(header) || /^http\.extraheader=authorization/i.test(entry))
      ? []
      : [`${header}AUTHORIZATION: basic ${Buffer.from(`x-access-token:${value}`).toString('base64')}`]),
    // As actions/checkout does, for submodules.
    ...(overSsh ? [] : [`git@${hostname}:`, `ssh://git@${hostname}/`].map((ssh) => `url.${site}/.insteadof=${ssh}`)),
  ];
}

/** The environment of a fetch. Credentials travel in it alone, so that no URL, argument or file holds them. */
export function fetchEnv(top: string, env: NodeJS.ProcessEnv, token?: GitToken): NodeJS.ProcessEnv {
  const own = gitList(top, 'config', '--local', '--includes', '-z', '--get-regexp', ACCESS_KEYS).map((entry) =>
    entry.replace('\n', '='),
  );
  const settings = [...own, ...(token ? tokenSettings(token, own, originOf(top)) : []), 'core.hookspath=/dev/null'];
  const quoted = settings.map((entry) => `'${entry.replaceAll("'", `'\\''`)}'`);
  return {
    ...env,
    // A git hook that runs the CLI has these set, to the user's repository.
    GIT_DIR: undefined,
    GIT_WORK_TREE: undefined,
    GIT_INDEX_FILE: undefined,
    GIT_CONFIG_PARAMETERS: [env.GIT_CONFIG_PARAMETERS, ...quoted].filter(Boolean).join(' '),
    GIT_TERMINAL_PROMPT: '0',
  };
}

const LOOK_UP = `git init -q --bare && git remote add origin "$ORIGIN" &&
git fetch -q --no-tags --depth=1 --filter=tree:0 -- origin "\${WANTED#origin/}" && git rev-parse 'FETCH_HEAD^{commit}'`;

/** The full id of the commit that `ref` names in the clone or else on its `origin`. The clone is not changed. */
export function resolveCommit(workspace: string, ref: string, token?: GitToken): string | undefined {
  const top = repositoryTop(workspace);
  if (!top || !ref) return undefined;
  const local = localCommit(workspace, ref);
  // A fetch would read these characters as a refspec's.
  const origin = local || /^\+|[:*^]/.test(ref) ? '' : originOf(top);
  if (!origin) return local || undefined;
  const cwd = mkdtempSync(join(tmpdir(), 'perf-regression-'));
  try {
    const env = { ...fetchEnv(top, process.env, token), ORIGIN: origin, WANTED: ref };
    const { status, stdout } = spawnSync('sh', ['-c', LOOK_UP], {
      cwd,
      env,
      encoding: 'utf8',
      timeout: LOOKUP_TIMEOUT_MS,
    });
    return status === 0 ? stdout.trim() : undefined;
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
