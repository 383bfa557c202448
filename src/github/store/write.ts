import { decodeHistory } from '../../baseline/format.ts';
import { emptyHistory, mergeHistories } from '../../baseline/merge.ts';
import { encodeBounded } from '../../baseline/prune.ts';
import { NewerFormatError } from '../../baseline/stored.ts';
import { messageOf } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import { shortCommit } from '../../model/report.ts';
import type { Caveat } from '../../model/run.ts';
import { listArtifacts, newestFirst } from '../listing.ts';
import { restoreCopy, saveCopy } from './cache.ts';
import { onBranch } from './search.ts';
import { type BaselineArtifacts, downloadHistory, isCorrupt, MAX_DOWNLOADS } from './source.ts';

/** Merges what overlapping runs of ancestors have recorded. What it cannot fetch is left for the next run. */
async function mergeConcurrentUploads(source: BaselineArtifacts, start: History): Promise<History> {
  const { api, ancestry, trusted, hardware, name, log } = source;
  const { branch } = source.target;
  let history = start;
  try {
    const listed = (await listArtifacts(api, { name, page: 1 })).artifacts;
    const fresh = listed.filter(
      (one) => onBranch(one, branch) && !one.expired && !history.absorbed.includes(String(one.id)),
    );
    const ancestors = fresh.length > 0 ? await ancestry.lineage() : [];
    let downloads = 0;
    for (const artifact of fresh.filter(({ sha }) => ancestors.includes(sha)).sort(newestFirst)) {
      if (history.absorbed.includes(String(artifact.id)) || ++downloads > MAX_DOWNLOADS) continue;
      const other = (await trusted(artifact.runId))
        ? await downloadHistory(source, artifact, 'any run').catch((error) => {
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

/** `text` is `start`, encoded. */
async function upload(source: BaselineArtifacts, start: History, text: string): Promise<void> {
  const { artifacts, name } = source;
  const content = { name, file: 'baseline.json', text };
  if ((await artifacts.create(content)) !== undefined) return;
  // An earlier attempt of this run recorded too, and the listing may not have shown it yet.
  let history = start;
  for (const earlier of (await artifacts.own()).filter((artifact) => artifact.name === content.name)) {
    if (history.absorbed.includes(String(earlier.id))) continue;
    const other = await downloadHistory(source, earlier, 'this run').catch((error) => {
      if (!isCorrupt(error)) throw error;
    });
    if (other) history = mergeHistories(history, other);
  }
  await artifacts.replace({ ...content, text: encodeBounded(history).text });
}

/** Only the cache's newest entry is ever restored, so an older commit that records last must keep the later runs. */
async function withLaterRuns({ job, name, ancestry }: BaselineArtifacts, text: string): Promise<string> {
  const copy = await restoreCopy(job.workspace, name);
  if (!copy) return text;
  try {
    const [own, newest] = [decodeHistory(text, name), decodeHistory(copy.toString(), 'The cache copy of the baseline')];
    return encodeBounded(mergeHistories(newest, own, await ancestry.lineage())).text;
  } catch (error) {
    if (isCorrupt(error)) return text;
    throw error;
  }
}

/** Stores `start` with `entry` and whatever overlapped it. The cache copy goes first: no artifact quota applies. */
export async function writeHistory(source: BaselineArtifacts, start: History, entry: History): Promise<Caveat[]> {
  const { job, name, log } = source;
  const history = mergeHistories(job.hasArtifacts ? await mergeConcurrentUploads(source, start) : start, entry);
  const { text, caveats } = encodeBounded(history);
  // With artifacts, the next run mends a copy that an overlap cut short. A re-run may come long after the last.
  const copy = job.hasArtifacts && job.attempt === 1 ? Promise.resolve(text) : withLaterRuns(source, text);
  const saved = await copy
    .then((content) => saveCopy(job.workspace, name, entry.runs[0]?.id ?? `${job.runId}-${job.attempt}`, content))
    .catch((error) => {
      log.warn(`The cache copy of the baseline was not saved: ${messageOf(error)}`);
    });
  if (job.hasArtifacts) await upload(source, history, text);
  else if (!saved) throw new Error('this server has no artifacts, and its cache did not take the baseline');
  return caveats;
}
