import { decodeHistory, encodeHistory, MAX_HISTORY_BYTES } from '../baseline/format.ts';
import { ancestralHistory, emptyHistory, historyBefore, mergeHistories } from '../baseline/merge.ts';
import { type Store, unreadable } from '../baseline/store.ts';
import { NewerFormatError, slug } from '../baseline/stored.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { Baseline, History } from '../model/history.ts';
import type { Log } from '../model/log.ts';
import { type BaselineState, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import type { Ancestry } from './ancestry.ts';
import { type Api, needing, statusOf } from './api.ts';
import type { Artifacts, Listed } from './artifacts.ts';
import { insistOnCopy, restoreCopy, saveCopy } from './cache-copy.ts';
import { onBranch, runTrust, SearchLimitError, searchBaselines } from './candidates.ts';
import type { Job } from './event.ts';
import { listArtifacts, newestFirst } from './listing.ts';
import type { Standing } from './standing.ts';

export interface ArtifactStoreOptions {
  api: Api;
  artifacts: Artifacts;
  ancestry: Ancestry;
  job: Job;
  standing: Standing;
  /** The `name` input. */
  name: string;
  log: Log;
}

/** Of artifacts that a baseline run skips or merges. Each costs two calls, and the next run goes on from there. */
const MOST_DOWNLOADS = 10;

/** The nearest measured ancestor's history, or why there is none. */
type Found = { history: History; unmeasured: number } | { history?: undefined; state: BaselineState };

/** Baselines as artifacts, one for each name, branch and hardware key, with a second copy in the cache. */
export function artifactStore({ api, artifacts, ancestry, job, standing, name, log }: ArtifactStoreOptions): Store {
  const { branch, role } = standing;
  const family = `perf-baseline-${slug(name, branch)}-`;
  const nameFor = (hardware: string): string => family + slug(hardware);
  const trusted = runTrust(api);
  const loaded = new Map<string, History>();
  const unread = new Set<string>();
  const lineage = async (pages?: number): Promise<string[]> => (await ancestry.commits(pages)).map(({ sha }) => sha);

  /** Undefined when it has gone since it was listed. */
  async function download(
    artifact: Listed,
    hardware: string,
    from: 'this run' | 'any run',
  ): Promise<History | undefined> {
    const text = await artifacts.read(artifact, from, MAX_HISTORY_BYTES).catch((error) => {
      if (statusOf(error) === 410 || statusOf(error) === 404) return undefined;
      if (error instanceof InputError) throw error;
      return needing('actions: read')(error);
    });
    if (text === undefined) return undefined;
    const source = `The artifact ${artifact.name} (id ${artifact.id})`;
    const history = decodeHistory(text, source);
    if (history.hardware !== hardware) throw new InputError(`${source} is corrupt: it is for other hardware.`);
    return { ...history, absorbed: [...history.absorbed, String(artifact.id)] };
  }

  const isCorrupt = (error: unknown): boolean => error instanceof InputError && !(error instanceof NewerFormatError);

  async function fromArtifacts(hardware: string, caveats: Caveat[]): Promise<Found> {
    const search = searchBaselines(api, { name: nameFor(hardware), branch, ancestry, trusted });
    const corrupt: string[] = [];
    let expired = false;
    for await (const candidate of search.nearest()) {
      try {
        const history = candidate.expired ? undefined : await download(candidate, hardware, 'any run');
        if (history)
          return {
            history: { ...history, absorbed: [...history.absorbed, ...corrupt] },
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
        if (corrupt.push(String(candidate.id)) >= MOST_DOWNLOADS) break;
      }
    }
    if (corrupt.length > 0) {
      loaded.set(hardware, { ...emptyHistory(hardware), absorbed: corrupt });
      return { state: 'first-run' };
    }
    if (expired) return { state: 'expired' };
    if (search.sawOthers()) return { state: 'no-ancestor' };
    const recent = (await listArtifacts(api, { page: 1 })).artifacts;
    const others = recent.some((artifact) => artifact.name.startsWith(family) && onBranch(artifact, branch));
    return { state: others ? 'new-hardware' : 'first-run' };
  }

  async function fromCache(copy: Buffer, hardware: string, caveats: Caveat[]): Promise<Found | undefined> {
    let whole: History;
    try {
      whole = decodeHistory(copy.toString(), 'The cache copy of the baseline');
    } catch (error) {
      if (role !== 'baseline' || !isCorrupt(error)) throw error;
      caveats.push({ level: 'warning', text: `Skipped: ${messageOf(error)}` });
      return undefined;
    }
    const history = ancestralHistory(whole, await lineage()) ?? ancestralHistory(whole, await lineage(3));
    if (!history || history.hardware !== hardware) return undefined;
    const why = job.hasArtifacts ? 'its artifacts have expired' : 'this server has no artifacts';
    const text = `The baseline of ${quote(hardware)} came from the cache, since ${why}. A PR can shadow a cache entry, so it proves less than an artifact.`;
    caveats.push({ level: 'warning', text });
    return { history, unmeasured: (await ancestry.distance(history.runs.at(-1)?.commit ?? '')) ?? 0 };
  }

  async function find(hardware: string, caveats: Caveat[]): Promise<Found> {
    const found: Found = job.hasArtifacts ? await fromArtifacts(hardware, caveats) : { state: 'first-run' };
    if (found.history && role === 'baseline') return found;
    const onlyCopy = !found.history && (!job.hasArtifacts || found.state === 'expired');
    const restoring = onlyCopy
      ? insistOnCopy(api, job.workspace, nameFor(hardware), branch)
      : restoreCopy(job.workspace, nameFor(hardware));
    const copy = await restoring.catch((error) => {
      if (!found.history) throw error;
      log.warn(`The cache copy of the baseline was not kept alive: ${messageOf(error)}`);
    });
    // The cache never stands in for a live artifact that was turned down.
    if (found.history || !copy || found.state === 'no-ancestor') return found;
    return (await fromCache(copy, hardware, caveats)) ?? found;
  }

  async function load(hardware: string): Promise<Baseline> {
    const caveats: Caveat[] = [];
    try {
      const found = await find(hardware, caveats);
      if (!found.history) return { hardware, state: found.state, unmeasured: 0, caveats };
      loaded.set(hardware, found.history);
      // A re-run is not compared with its own earlier attempt.
      const own = found.history.runs.findIndex(({ id }) => id.startsWith(`${job.runId}-`));
      if (own === 0) return { hardware, state: 'first-run', unmeasured: 0, caveats };
      const history = own < 0 ? found.history : historyBefore(found.history, own);
      // A push is its own base, and this run is measuring it.
      const unmeasured = Math.max(0, found.unmeasured - ((await standing.base()) === standing.commit ? 1 : 0));
      return { hardware, state: 'found', history, unmeasured, caveats };
    } catch (error) {
      if (!(error instanceof SearchLimitError)) unread.add(hardware);
      return unreadable(hardware, `The baseline of ${quote(hardware)} could not be read. ${messageOf(error)}`);
    }
  }

  /** Merges what overlapping runs of ancestors have recorded. What it cannot fetch is left for the next run. */
  async function heal(start: History): Promise<History> {
    const { hardware } = start;
    let history = start;
    try {
      const listed = (await listArtifacts(api, { name: nameFor(hardware), page: 1 })).artifacts;
      const fresh = listed.filter(
        (one) => onBranch(one, branch) && !one.expired && !history.absorbed.includes(String(one.id)),
      );
      const ancestors = fresh.length > 0 ? await lineage() : [];
      let downloads = 0;
      for (const artifact of fresh.filter(({ sha }) => ancestors.includes(sha)).sort(newestFirst)) {
        if (history.absorbed.includes(String(artifact.id)) || ++downloads > MOST_DOWNLOADS) continue;
        const other = (await trusted(artifact.runId))
          ? await download(artifact, hardware, 'any run').catch((error) => {
              if (!isCorrupt(error)) throw error;
              log.warn(`Skipped the baseline of ${shortCommit(artifact.sha)}. ${messageOf(error)}`);
            })
          : undefined;
        history = mergeHistories(
          history,
          other ?? { ...emptyHistory(hardware), absorbed: [String(artifact.id)] },
          ancestors,
        );
      }
    } catch (error) {
      if (error instanceof NewerFormatError) throw error;
      log.warn(`Could not look for runs that overlapped this one; the next run will. ${messageOf(error)}`);
    }
    return history;
  }

  async function upload(start: History): Promise<string> {
    const content = { name: nameFor(start.hardware), file: 'baseline.json', text: encodeHistory(start) };
    if ((await artifacts.create(content)) !== undefined) return content.text;
    // An earlier attempt of this run recorded too, and the listing may not have shown it yet.
    let history = start;
    for (const earlier of (await artifacts.own()).filter((artifact) => artifact.name === content.name)) {
      if (history.absorbed.includes(String(earlier.id))) continue;
      const other = await download(earlier, history.hardware, 'this run').catch((error) => {
        if (!isCorrupt(error)) throw error;
      });
      if (other) history = mergeHistories(history, other);
    }
    const text = encodeHistory(history);
    await artifacts.replace({ ...content, text });
    return text;
  }

  async function record(addition: History): Promise<void> {
    const { hardware } = addition;
    // A history that is there but out of reach is never started again: it is read now, or this run is not recorded.
    const late = unread.has(hardware) ? await find(hardware, []) : undefined;
    const start = late?.history ?? loaded.get(hardware) ?? emptyHistory(hardware);
    const history = mergeHistories(job.hasArtifacts ? await heal(start) : start, addition);
    const text = job.hasArtifacts ? await upload(history) : encodeHistory(history);
    const saved = await saveCopy(job.workspace, nameFor(hardware), addition.runs[0]?.id ?? '', text).catch((error) => {
      log.warn(`The cache copy of the baseline was not saved: ${messageOf(error)}`);
    });
    if (!saved && !job.hasArtifacts)
      throw new Error('this server has no artifacts, and its cache did not take the baseline');
  }

  return { load, record, lineage: () => lineage(3) };
}
