import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { isFeatureAvailable, restoreCache, saveCache } from '@actions/cache';
import { MAX_HISTORY_BYTES } from '../../baseline/format.ts';
import { InputError } from '../../model/errors.ts';
import { isForbidden, needing, PER_PAGE } from '../api.ts';
import { transferDeadline, withDeadline } from '../deadline.ts';
import type { BaselineArtifacts } from './source.ts';

/** The literal path is part of an entry's version, so it is the same relative one on every runner. */
const PATH = '.perf-regression-cache/baseline.json';

async function withFile<T>(workspace: string, work: (file: string) => Promise<T>, bytes = 0): Promise<T> {
  const file = join(workspace, PATH);
  const clear = (): void => rmSync(dirname(file), { recursive: true, force: true });
  clear();
  mkdirSync(dirname(file));
  // The client resolves a relative path against the current folder.
  const before = process.cwd();
  process.chdir(workspace);
  try {
    return await withDeadline(work(file), transferDeadline(bytes));
  } finally {
    process.chdir(before);
    clear();
  }
}

/** The newest copy under a name. Restoring it also keeps it from being evicted. */
export async function restoreCopy(workspace: string, name: string): Promise<Buffer | undefined> {
  if (!isFeatureAvailable()) return undefined;
  return withFile(workspace, async (file) => {
    if (!(await restoreCache([PATH], `${name}-`, [`${name}-`])) || !existsSync(file)) return undefined;
    if (statSync(file).size > MAX_HISTORY_BYTES)
      throw new InputError('The cache copy is over the limit for a baseline.');
    return readFileSync(file);
  });
}

/** The keys of the branch's newest entries that start with `prefix`. */
async function listCopies({ api, target }: BaselineArtifacts, prefix: string): Promise<string[]> {
  const query = { ...api.repo, key: prefix, ref: `refs/heads/${target.branch}`, per_page: PER_PAGE };
  const listing = await api.octokit.rest.actions
    .getActionsCacheList(query)
    // An older server has no such endpoint.
    .catch((error) => (isForbidden(error) ? undefined : needing('actions: read')(error)));
  return listing?.data.total_count ? listing.data.actions_caches.map(({ key = '' }) => key) : [];
}

/** The hardware keys that have a copy, as slugs. Unlike artifacts, cache entries can be listed by a prefix. */
export async function hardwareInCache(source: BaselineArtifacts): Promise<string[]> {
  const keys = await listCopies(source, source.namePrefix);
  return keys.map((key) => key.slice(source.namePrefix.length).replace(/-\d+-\w+$/, ''));
}

/** For when there is no other copy. The client reports a failure as a miss, so a miss is checked against the API. */
export async function restoreCacheOrThrow(source: BaselineArtifacts): Promise<Buffer | undefined> {
  const { name } = source;
  const { workspace } = source.job;
  const copy = await restoreCopy(workspace, name);
  if (copy) return copy;
  if ((await listCopies(source, `${name}-`)).length === 0) return undefined;
  const savedSince = await restoreCopy(workspace, name);
  if (savedSince) return savedSince;
  throw new Error(
    `The cache has a copy that could not be restored. Run the job again. If that fails too, install zstd on every runner or on none, or delete the entries that start with ${name}.`,
  );
}

/** Entries cannot be replaced, so each has a key of its own. False when it was not saved. */
export async function saveCopy(workspace: string, name: string, id: string, text: string): Promise<boolean> {
  if (!isFeatureAvailable()) return false;
  return withFile(
    workspace,
    async (file) => {
      writeFileSync(file, text);
      return (await saveCache([PATH], `${name}-${id}`)) !== -1;
    },
    text.length,
  );
}
