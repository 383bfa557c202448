import { copyFileSync, existsSync, linkSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Failure } from '../model/failure.ts';
import { execute, type Shell } from '../runner/process/command.ts';
import { git, gitList, gitLookUp, headCommit, localCommit, originOf } from './git.ts';

/** Its shell has the credentials. `deadline` is on the clock of `performance.now()`. */
export interface Fetcher {
  shell: Omit<Shell, 'cwd'>;
  deadline: number;
}

const CHECK_OUT = `
if [ -n "$ORIGIN" ]; then git remote add origin "$ORIGIN"; fi
if [ -n "$PARTIAL" ]; then git config remote.origin.promisor true; fi
if [ -z "$FOUND" ]; then
  git fetch -q --no-tags --no-recurse-submodules --depth=1 -- origin "\${WANTED#origin/}"
  FOUND=$(git rev-parse 'FETCH_HEAD^{commit}')
fi
GIT_LFS_SKIP_SMUDGE=1 git read-tree --reset -u --no-recurse-submodules "$FOUND"
git update-ref --no-deref HEAD "$FOUND"
if [ -n "$LFS" ]; then git lfs install --local --skip-repo >/dev/null; git lfs pull; fi
if [ -f .gitmodules ]; then git submodule -q init 2>/dev/null || true; fi
`;

/** Git never changes an object's file, so two repositories can share it. Returns the number of files. */
function linkObjects(from: string, to: string): number {
  if (!existsSync(from)) return 0;
  mkdirSync(to, { recursive: true });
  let files = 0;
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    files += entry.isDirectory() ? linkObjects(source, target) : 1;
    if (entry.isDirectory()) continue;
    try {
      linkSync(source, target);
    } catch {
      // Another file system, or another user's file.
      copyFileSync(source, target);
    }
  }
  return files;
}

/**
 * Gives `folder` a repository with the clone's objects and tags. It refers to nothing outside itself, so it works in a
 * container. `git worktree` and a fetch into the clone would both leave traces there.
 */
function copyRepository(clone: string | undefined, folder: string): { lfs: boolean } {
  const own = join(folder, '.git');
  mkdirSync(own, { recursive: true });
  if (!clone) return { lfs: false };
  const source = resolve(clone, git(clone, 'rev-parse', '--git-common-dir'));
  linkObjects(join(source, 'objects'), join(own, 'objects'));
  if (existsSync(join(source, 'shallow'))) copyFileSync(join(source, 'shallow'), join(own, 'shallow'));
  // A fetch leaves out what a ref already reaches, and a build may take its version from the tags.
  const tags = git(clone, 'for-each-ref', '--format=%(objectname) %(refname)', 'refs/tags');
  const head = headCommit(clone);
  writeFileSync(join(own, 'packed-refs'), `${head && `${head} refs/workspace\n`}${tags && `${tags}\n`}`);
  return { lfs: linkObjects(join(source, 'lfs/objects'), join(own, 'lfs/objects')) > 0 };
}

/** The commit of each submodule in the index, by its path. */
export function submodulesOf(folder: string): Map<string, string> {
  const links = existsSync(join(folder, '.gitmodules')) ? gitList(folder, 'ls-files', '--stage', '-z') : [];
  return new Map(
    links.flatMap((line) => {
      const [, commit, path] = /^160000 (\w+) \d\t(.*)$/s.exec(line) ?? [];
      return commit && path ? [[path, commit] as const] : [];
    }),
  );
}

function submoduleUrl(folder: string, path: string): string {
  const entries = gitLookUp(folder, 'config', '-z', '-f', '.gitmodules', '--get-regexp', '\\.path$').split('\0');
  const entry = entries.find((each) => each.endsWith(`\n${path}`));
  return entry ? gitLookUp(folder, 'config', entry.replace(/path\n.*/s, 'url')) : '';
}

/**
 * Makes the empty `folder` hold the commit `wanted`, from `clone` or else from the origin. It gets the submodules and LFS files
 * if the clone has them. Returns why it failed.
 */
export async function fetchInto(
  folder: string,
  wanted: string,
  from: { clone: string | undefined; origin?: string },
  fetcher: Fetcher,
): Promise<Failure | undefined> {
  const { clone } = from;
  const { lfs } = copyRepository(clone, folder);
  const variables = {
    WANTED: wanted,
    FOUND: clone ? localCommit(clone, wanted) : '',
    ORIGIN: from.origin || (clone ? originOf(clone) : ''),
    PARTIAL: clone ? gitLookUp(clone, 'config', 'remote.origin.promisor') : '',
    LFS: lfs ? 'yes' : '',
  };
  const shell = { ...fetcher.shell, cwd: folder, env: { ...fetcher.shell.env, ...variables } };
  const failure = await execute('git', `git init -q${CHECK_OUT}`, shell, fetcher.deadline - performance.now());
  if (failure) return failure;

  const inClone = clone ? [...submodulesOf(clone).keys()] : [];
  const present = inClone.filter((path) => existsSync(join(clone ?? '', path, '.git')));
  for (const [path, commit] of submodulesOf(folder)) {
    // One that the head no longer has is wanted unless the clone does without submodules.
    if (inClone.includes(path) ? !present.includes(path) : inClone.length > 0 && present.length === 0) continue;
    const source = {
      clone: clone && present.includes(path) ? join(clone, path) : undefined,
      origin: submoduleUrl(folder, path),
    };
    const failed = await fetchInto(join(folder, path), commit, source, fetcher);
    if (failed) return { ...failed, cause: `in the submodule ${path}, ${failed.cause}` };
  }
  return undefined;
}
