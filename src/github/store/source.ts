import { decodeHistory, MAX_HISTORY_BYTES } from '../../baseline/format.ts';
import { NewerFormatError } from '../../baseline/stored.ts';
import { InputError } from '../../model/errors.ts';
import type { History } from '../../model/history.ts';
import type { Log } from '../../model/log.ts';
import type { Ancestry } from '../ancestry.ts';
import { type Api, httpStatus, needing } from '../api.ts';
import type { Artifact, Artifacts } from '../artifacts.ts';
import type { Job } from '../event.ts';
import type { Target } from '../target.ts';

/** What a job has for reaching baselines. */
export interface StoreContext {
  api: Api;
  artifacts: Artifacts;
  ancestry: Ancestry;
  job: Job;
  target: Target;
  log: Log;
}

/** The artifacts that hold the history of one `name`, branch and hardware key. */
export interface BaselineArtifacts extends StoreContext {
  hardware: string;
  /** Their name, and the start of it that they share with those of other hardware. */
  name: string;
  namePrefix: string;
  trusted(runId: number): Promise<boolean>;
}

/** Of artifacts that a baseline run skips or merges. Each costs two calls, and the next run goes on from there. */
export const MAX_DOWNLOADS = 10;

export function isCorrupt(error: unknown): boolean {
  return error instanceof InputError && !(error instanceof NewerFormatError);
}

/** Undefined when it has expired since it was listed. */
export async function downloadHistory(
  { artifacts, hardware }: BaselineArtifacts,
  artifact: Artifact,
  from: 'this run' | 'any run',
): Promise<History | undefined> {
  const text = await artifacts.read(artifact, from, MAX_HISTORY_BYTES).catch((error) => {
    if (httpStatus(error) === 410) return undefined;
    if (error instanceof InputError) throw error;
    return needing('actions: read')(error);
  });
  if (text === undefined) return undefined;
  const source = `The artifact ${artifact.name} (id ${artifact.id})`;
  const history = decodeHistory(text, source);
  if (history.hardware !== hardware) throw new InputError(`${source} is corrupt: it is for other hardware.`);
  return { ...history, absorbed: [...history.absorbed, String(artifact.id)] };
}
