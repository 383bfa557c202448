import { decodeHistory } from '../../baseline/format.ts';
import { selectHistory } from '../../baseline/select.ts';
import { InputError, messageOf } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import { type BaselineState, shortCommit } from '../../model/report.ts';
import type { Caveat } from '../../model/run.ts';
import { quote } from '../../model/text.ts';
import { listArtifacts } from '../listing.ts';
import { hardwareInCache, restoreCacheOrThrow, restoreCopy } from './cache.ts';
import { onBranch, searchBaselines } from './search.ts';
import { type BaselineArtifacts, downloadHistory, isCorrupt, MAX_DOWNLOADS } from './source.ts';

/** The nearest measured ancestor's history; or why there is none, with the ids of the artifacts that were skipped. */
export type HistoryLookup =
  | { history: History; unmeasured: number }
  | { history?: undefined; state: BaselineState; corrupt?: string[]; others?: string[] };

/** An ancestor's artifact holds only ancestors, so the commits that `lineage` lacks are the oldest. */
function ofAncestors(history: History, lineage: readonly string[]): History {
  const order = new Set([...lineage, ...history.runs.map(({ commit }) => commit).reverse()]);
  return selectHistory(history, { order: [...order] }).history;
}

async function fromArtifacts(source: BaselineArtifacts, caveats: Caveat[]): Promise<HistoryLookup> {
  const { api, ancestry, trusted, name, namePrefix } = source;
  const { branch, role } = source.target;
  const search = searchBaselines(api, { name, branch, ancestry, trusted });
  const corrupt: string[] = [];
  let expired = false;
  for await (const candidate of search.nearest()) {
    try {
      const history = candidate.expired ? undefined : await downloadHistory(source, candidate, 'any run');
      if (history)
        return {
          history: { ...ofAncestors(history, await ancestry.lineage()), absorbed: [...history.absorbed, ...corrupt] },
          unmeasured: candidate.distance,
        };
      expired = true;
    } catch (error) {
      if (!isCorrupt(error)) throw error;
      if (role !== 'baseline')
        throw new InputError(`${messageOf(error)} The next run on ${quote(branch)} replaces it.`);
      caveats.push({
        level: 'warning',
        text: `Skipped the baseline of ${quote(shortCommit(candidate.sha))}. ${messageOf(error)}`,
      });
      if (corrupt.push(String(candidate.id)) >= MAX_DOWNLOADS) break;
    }
  }
  if (corrupt.length > 0) return { state: 'first-run', corrupt };
  if (expired) return { state: 'expired' };
  if (search.sawOthers()) return { state: 'no-ancestor' };
  const recent = (await listArtifacts(api, { page: 1 })).artifacts;
  const others = recent
    .filter((artifact) => artifact.name.startsWith(namePrefix) && onBranch(artifact, branch))
    .map((artifact) => artifact.name.slice(namePrefix.length));
  return { state: others.length > 0 ? 'new-hardware' : 'first-run', others };
}

async function fromCache(
  source: BaselineArtifacts,
  copy: Buffer,
  caveats: Caveat[],
): Promise<HistoryLookup | undefined> {
  const { ancestry, job, target, hardware } = source;
  let whole: History;
  try {
    whole = decodeHistory(copy.toString(), 'The cache copy of the baseline');
  } catch (error) {
    if (target.role !== 'baseline' || !isCorrupt(error)) throw error;
    caveats.push({ level: 'warning', text: `Skipped: ${messageOf(error)}` });
    return undefined;
  }
  const near = selectHistory(whole, { ancestors: await ancestry.lineage() });
  const { history } =
    near.history.runs.length > 0 ? near : selectHistory(whole, { ancestors: await ancestry.lineage(3) });
  if (history.runs.length === 0 || history.hardware !== hardware) return undefined;
  const why = job.hasArtifacts
    ? 'its artifacts have expired, were deleted or could not be uploaded'
    : 'this server has no artifacts';
  const text = `The baseline of ${quote(hardware)} came from the cache, since ${why}. A PR can shadow a cache entry, so it proves less than an artifact.`;
  caveats.push({ level: 'warning', text });
  return { history, unmeasured: (await ancestry.distance(history.runs.at(-1)?.commit ?? '')) ?? 0 };
}

/** From the artifacts, else from the cache. Throws for a history that is there and cannot be read. */
export async function findHistory(source: BaselineArtifacts, caveats: Caveat[]): Promise<HistoryLookup> {
  const { job, name, log } = source;
  const { role } = source.target;
  const found: HistoryLookup = job.hasArtifacts ? await fromArtifacts(source, caveats) : { state: 'first-run' };
  if (found.history && role === 'baseline') return found;
  // Artifacts that were deleted look like a first run.
  const onlyCopy = !found.history && found.state !== 'no-ancestor';
  const restoring = onlyCopy ? restoreCacheOrThrow(source) : restoreCopy(job.workspace, name);
  const copy = await restoring.catch((error) => {
    if (!found.history) throw error;
    log.warn(`The cache copy of the baseline was not kept alive: ${messageOf(error)}`);
  });
  // In a busy repository, the newest artifacts may include no baseline at all.
  if (role === 'pr' && !copy && !found.history && found.state === 'first-run') {
    const others = await hardwareInCache(source);
    if (others.length > 0) return { state: 'new-hardware', others };
  }
  // The cache never stands in for a live artifact that was turned down.
  if (found.history || !copy || found.state === 'no-ancestor') return found;
  return (await fromCache(source, copy, caveats)) ?? found;
}

/** What a recording builds on after a search that gave up, which only a new artifact can end. */
export async function historyInCache(source: BaselineArtifacts): Promise<History | undefined> {
  const copy = await restoreCacheOrThrow(source);
  return copy && (await fromCache(source, copy, []))?.history;
}
