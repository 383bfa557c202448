import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { unescape as percentDecode } from 'node:querystring';
import { oneLine } from '../model/text.ts';
import { pathWithin, repositoryTop } from './files.ts';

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

function runGit(directory: string, args: string[]): { output: string } | { error: string } {
  const { status, stdout, stderr, error } = spawnSync('git', [...nameRepository(directory), ...args], {
    cwd: directory,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return status === 0 ? { output: stdout.replace(/\n$/, '') } : { error: error?.message ?? oneLine(stderr) };
}

/** What a git command that only reads prints. It throws when it fails, since an empty diff would mean "no changes". */
export function git(directory: string, ...args: string[]): string {
  const result = runGit(directory, args);
  if ('output' in result) return result.output;
  throw new Error(`\`git ${args.join(' ')}\` failed in ${directory}: ${result.error}`);
}

/** For a command whose failure is an answer, such as a look-up of what may not exist. Empty when it fails. */
export function gitLookUp(directory: string, ...args: string[]): string {
  const result = runGit(directory, args);
  return 'output' in result ? result.output : '';
}

/** For a command with `-z`. */
export function gitList(directory: string, ...args: string[]): string[] {
  return git(directory, ...args)
    .split('\0')
    .filter(Boolean);
}

/** The tracked paths that differ from HEAD. Unlike `git diff`, this never writes the index. */
export function editedFiles(top: string): string[] {
  const status = [
    'status',
    '--porcelain',
    '-z',
    '--no-renames',
    '--untracked-files=no',
    '--ignore-submodules=untracked',
  ];
  return gitList(top, '--no-optional-locks', ...status).map((entry) => entry.slice(3));
}

/** Empty when the repository has no such commit. */
export function localCommit(directory: string, ref: string): string {
  return ref.startsWith('-') ? '' : gitLookUp(directory, 'rev-parse', '--verify', '--quiet', `${ref}^{commit}`);
}

/** Empty outside git. */
export function headCommit(directory: string): string {
  return localCommit(directory, 'HEAD');
}

/** HEAD and its ancestors, newest first. Empty outside git. */
export function commitLine(directory: string): string[] {
  if (!headCommit(directory)) return [];
  return git(directory, 'rev-list', '--date-order', `--max-count=${MAX_ANCESTORS}`, 'HEAD').split('\n').filter(Boolean);
}

const URL_WITH_USER = /^(https?:\/\/)([^/]*)@([^/]*)/;

const basicAuthorization = (login: string): string => `AUTHORIZATION: basic ${Buffer.from(login).toString('base64')}`;

/** A URL may hold a password, or a token in place of the user's name. Neither may reach an argument or a file. */
const withoutLogin = (url: string): string => url.replace(URL_WITH_USER, '$1$3');

/** Empty when the clone has no `origin`. */
export function originOf(top: string): string {
  const url = gitLookUp(top, 'config', 'remote.origin.url');
  return url.startsWith('.') ? resolve(top, url) : withoutLogin(url);
}

/** The settings that stand in for the login in the origin's URL. A name alone may be a token, or be for a helper. */
function loginSettings(top: string): string[] {
  const [, scheme, login, host] = URL_WITH_USER.exec(gitLookUp(top, 'config', 'remote.origin.url')) ?? [];
  if (!login) return [];
  const site = `${scheme}${host}/`;
  if (login.includes(':')) return [`http.${site}.extraheader=${basicAuthorization(percentDecode(login))}`];
  return [`credential.${site}.username=${percentDecode(login)}`, `credential.${site}.helper=!echo password= #`];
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
      : [header + basicAuthorization(`x-access-token:${value}`)]),
    // As actions/checkout does, for submodules.
    ...(overSsh ? [] : [`git@${hostname}:`, `ssh://git@${hostname}/`].map((ssh) => `url.${site}/.insteadof=${ssh}`)),
  ];
}

/** The environment of a fetch. Credentials travel in it alone, so that no URL, argument or file holds them. */
export function fetchEnv(top: string, env: NodeJS.ProcessEnv, token?: GitToken): NodeJS.ProcessEnv {
  const configured =
    gitLookUp(top, 'config', '--local', '--includes', '-z', '--get-regexp', ACCESS_KEYS).match(/[^\0]+/g) ?? [];
  const own = configured.map((entry) => entry.replace('\n', '='));
  // A server refuses a request with two logins.
  if (!own.some((entry) => /extraheader=authorization/i.test(entry))) own.push(...loginSettings(top));
  const settings = [...own, ...(token ? tokenSettings(token, own, originOf(top)) : []), 'core.hookspath=/dev/null'];
  const quoted = settings.map((entry) => `'${entry.replaceAll("'", `'\\''`)}'`);
  return {
    ...env,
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
