import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import prerelease from 'semver/functions/prerelease.js';
import rcompare from 'semver/functions/rcompare.js';
import valid from 'semver/functions/valid.js';
import { InputError } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { shortCommit } from '../model/report.ts';
import { quote } from '../model/text.ts';
import { execute } from '../runner/process/command.ts';
import type { Journal } from '../runner/process/journal.ts';
import { repositoryTop } from './files.ts';
import { fetchEnv, type GitToken, git, gitList, headCommit, localCommit, originOf, resolveCommit } from './git.ts';

/** Questions about a clone's history, which may be shallow. The clone is never changed. */

export interface Clone {
  directory: string;
  token?: GitToken | undefined;
  env: NodeJS.ProcessEnv;
  journal: Journal;
  log: Log;
  signal: AbortSignal;
}

export interface CommitFacts {
  id: string;
  /** The first. Empty for a root. */
  parent: string;
  author: string;
  title: string;
  /** The commits that its message says it reverts, perhaps abbreviated. */
  reverts: string[];
}

const FETCH_TIMEOUT_MS = 15 * 60_000;

/** Commits alone, with no trees or files, are small even for a long history. */
const FETCH = `git init -q && git remote add origin "$ORIGIN" &&
git -c maintenance.auto=false -c gc.auto=0 fetch -q --no-tags --no-recurse-submodules --filter=tree:0 -- origin $WANTED`;

/** Gives `read` a repository with the clone's commits, and all that `wanted` reaches on its origin. */
async function withFetched<T>(clone: Clone, wanted: string[], read: (folder: string) => T): Promise<T> {
  const top = repositoryTop(clone.directory) ?? clone.directory;
  const cwd = mkdtempSync(join(tmpdir(), 'perf-regression-'));
  try {
    const env = { ...fetchEnv(top, clone.env, clone.token), ORIGIN: originOf(top), WANTED: wanted.join(' ') };
    clone.log.info('Fetching the history that the clone lacks, into a temporary folder.');
    const failure = await execute('git', `set -f; ${FETCH}`, { ...clone, cwd, env }, FETCH_TIMEOUT_MS);
    if (failure) {
      const reason = failure.output?.split('\n').findLast((line) => /^(fatal|error):/.test(line)) ?? failure.cause;
      throw new InputError(
        `The clone lacks part of the history, and its origin did not give it (${reason}). Run \`git fetch --unshallow --tags\`, or give actions/checkout \`fetch-depth: 0\`.`,
      );
    }
    // Only now, since a fetch leaves out the ancestors of any commit that it can already see.
    mkdirSync(join(cwd, '.git/objects/info'), { recursive: true });
    const objects = resolve(top, git(top, 'rev-parse', '--git-common-dir'), 'objects');
    writeFileSync(join(cwd, '.git/objects/info/alternates'), `${objects}\n`);
    return read(cwd);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** The commits whose history is not in the clone: those that it lacks, and those at which a shallow clone ends. */
function cutOff(directory: string, commits: readonly string[]): string[] {
  const local = commits.filter((commit) => localCommit(directory, commit));
  const shallow = local.length > 0 && git(directory, 'rev-parse', '--is-shallow-repository') === 'true';
  const ends = shallow ? (git(directory, 'rev-list', '--max-parents=0', ...local, '--').match(/\w+/g) ?? []) : [];
  return [...commits.filter((commit) => !local.includes(commit)), ...ends];
}

function logOf(folder: string, ...range: string[]): CommitFacts[] {
  const format = ['-z', '--no-show-signature', '--format=%H%n%P%n%an%n%s%n%b'];
  return gitList(folder, 'log', '--first-parent', '--reverse', ...format, ...range, '--').map((entry) => {
    const [id = '', parents = '', author = '', title = '', ...body] = entry.split('\n');
    const reverts = body.join(' ').match(/(?<=\breverts commit )[0-9a-f]{7,64}/gi) ?? [];
    return { id, parent: parents.split(' ')[0] ?? '', author, title, reverts };
  });
}

/**
 * `good`, and then the first parents that lead to `bad`. Where `good` is on another branch, as a release often is,
 * the commit at which the two part comes second. Both are full ids.
 */
export async function firstParents(clone: Clone, good: string, bad: string): Promise<CommitFacts[]> {
  if (!headCommit(clone.directory))
    throw new InputError('this job has no git clone. Give it actions/checkout, and the GPU that measured.');
  const read = (folder: string): CommitFacts[] => {
    const line = logOf(folder, `${good}..${bad}`);
    const fork = line[0]?.parent;
    if (!fork) return [];
    return [...new Set([good, fork])].flatMap((commit) => logOf(folder, '-1', commit)).concat(line);
  };
  const missing = cutOff(clone.directory, [good, bad]);
  const local = [good, bad].every((commit) => localCommit(clone.directory, commit)) ? read(clone.directory) : [];
  const whole = missing.length === 0 || local[1]?.parent === good;
  const line = whole ? local : await withFetched(clone, missing, read);
  if (line.length > 0) return line;
  throw new InputError(
    `No commits lead from ${quote(shortCommit(good))} to ${quote(shortCommit(bad))}. Name the older, faster commit first, and a later one second.`,
  );
}

/** For `main~20` or an abbreviated id, which an origin cannot be asked for, when they lie beyond a shallow clone's end. */
async function inWholeHistory(clone: Clone, ref: string): Promise<string | undefined> {
  const { directory, token } = clone;
  const [, name = '', ancestor = ''] = /^([^~^]*)(.*)$/s.exec(ref) ?? [];
  const start = ancestor ? resolveCommit(directory, name, token) : undefined;
  if (!start && !/^[0-9a-f]{4,}$/i.test(name)) return undefined;
  const read = (folder: string): string => localCommit(folder, (start ?? name) + ancestor);
  const missing = originOf(directory) ? cutOff(directory, [start ?? headCommit(directory)]) : [];
  return missing.length > 0 ? withFetched(clone, missing, read) : read(directory);
}

/** The full id of a commit, in the clone or on its origin. `what` is the input, flag or argument that gave the ref. */
export async function findCommit(clone: Clone, ref: string, what: string): Promise<string> {
  const inClone = headCommit(clone.directory);
  const commit = resolveCommit(clone.directory, ref, clone.token) ?? (inClone && (await inWholeHistory(clone, ref)));
  if (commit) return commit;
  const advice = inClone ? 'Check its spelling, or fetch it' : 'Run this in a git repository';
  throw new InputError(`${what}: ${quote(ref)} names no commit. ${advice}.`);
}

const LATEST_RELEASE = 'latest-release';

/** The highest stable semantic version, with or without a `v`. */
export function highestRelease(tags: readonly string[]): string | undefined {
  return tags.filter((tag) => valid(tag) && !prerelease(tag)).sort(rcompare)[0];
}

export interface Release {
  /** As people know it: the tag, or the ref as it was typed. */
  name: string;
  commit: string;
}

async function latestRelease(clone: Clone, head: string): Promise<Release | undefined> {
  const read = (folder: string): Release | undefined => {
    const tags = git(
      folder,
      'for-each-ref',
      `--merged=${head}`,
      `--no-contains=${head}`,
      '--format=%(refname:strip=2)',
      'refs/tags',
    );
    const name = highestRelease(tags.split('\n'));
    return name ? { name, commit: localCommit(folder, `refs/tags/${name}`) } : undefined;
  };
  const missing = cutOff(clone.directory, [head]);
  const local = missing.length === 0 ? read(clone.directory) : undefined;
  if (local || !originOf(clone.directory)) return local ?? read(clone.directory);
  return withFetched(clone, [...missing, 'refs/tags/*:refs/tags/*'], read);
}

/** What `against` names. `what` is the input or flag that gave it. */
export async function findRelease(clone: Clone, ref: string, what: string): Promise<Release> {
  const head = headCommit(clone.directory);
  if (!head) throw new InputError(`${what} needs a git clone in ${clone.directory}, to check the other commit out.`);
  if (ref !== LATEST_RELEASE) return { name: ref, commit: await findCommit(clone, ref, what) };
  const release = await latestRelease(clone, head);
  if (release) return release;
  throw new InputError(
    `${what}: no ancestor of ${quote(shortCommit(head))} has a tag such as \`v1.2.0\`. Tags on this very commit, on other branches and of prereleases do not count. Name the release instead.`,
  );
}
