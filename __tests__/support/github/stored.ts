import { strFromU8 } from 'fflate';
import { decodeHistory } from '../../../src/baseline/format.ts';
import { unzip, zip } from './artifacts.ts';

/** The action's own JSON file in an artifact, as `[path, content]`. */
function storedFile(artifact) {
  return Object.entries(unzip(artifact))
    .filter(([path]) => path.endsWith('.json'))
    .map(([path, bytes]) => [path, JSON.parse(strFromU8(bytes))])
    .find(([, content]) => content.format?.startsWith('perf-regression-'));
}

export const contentOf = (artifact) => storedFile(artifact)?.[1];

const holds = (kind) => (artifact) => contentOf(artifact)?.format === `perf-regression-${kind}`;

export const baselinesOf = (job) => job.uploaded.filter(holds('baseline'));
export const resultsOf = (job) => job.uploaded.find(holds('results'));

export const historyIn = (text) => decodeHistory(text, 'the baseline');

/** The history in a job's one baseline. */
export function historyOf(job) {
  const baselines = baselinesOf(job);
  if (baselines.length !== 1) throw new Error(`the job recorded ${baselines.length} baselines:\n${job.log}`);
  return historyIn(JSON.stringify(contentOf(baselines[0])));
}

/** The commits of its runs, oldest first. */
export const recordedBy = (job) => historyOf(job).runs.map((run) => run.commit);

/** The artifact's archive, with the text of its stored file changed. */
export function edited(artifact, edit) {
  const [path, content] = storedFile(artifact);
  return zip({ ...unzip(artifact), [path]: edit(JSON.stringify(content)) });
}
