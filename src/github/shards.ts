import { randomBytes } from 'node:crypto';
import * as z from 'zod';
import { decodeStored, encodeStored, type StoredKind, slug } from '../baseline/stored.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { runSchema } from '../model/run.ts';
import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';
import type { Artifact, Artifacts } from './artifacts.ts';
import { TRIES } from './retry.ts';

const MAX_SHARD_BYTES = 256 * 1024 * 1024;

const schema = z.object({
  shard: z.object({ pool: z.string(), index: z.int().positive(), count: z.int().positive().max(256) }),
  attempt: z.int(),
  /** Tells two jobs that claim one shard from one job that had to upload twice. */
  job: z.string(),
  /** The commit in its workspace; empty outside git. */
  checkedOut: z.string(),
  /** What it was judged by, for a reporting job that has no checkout. */
  config: z.object({ path: z.string(), text: z.string() }).optional(),
  inputs: z.object({ threshold: z.string(), rules: z.string(), 'min-compared': z.string() }).partial(),
  run: runSchema,
  /** Why it measured nothing. */
  failure: z.string().optional(),
  /** By hardware key, the id of the newest run in the history that it was compared with. */
  seen: z.record(z.string(), z.string()),
});

/** What a measuring job hands to the reporting job of its run. */
export type ShardResult = z.output<typeof schema>;

const SHARD: StoredKind<ShardResult> = { format: 'perf-regression-shard', version: '1.0.0', schema };

function namePrefix(name: string): string {
  return `perf-shard-${slug(name)}-`;
}

/** Every upload has a name of its own, so attempts never collide, however GitHub treats a name that is used again. */
export async function uploadShard(artifacts: Artifacts, name: string, result: Omit<ShardResult, 'job'>): Promise<void> {
  const { shard, attempt } = result;
  const text = encodeStored(SHARD, { ...result, job: randomBytes(8).toString('hex') });
  for (let tries = 0; tries < TRIES; tries++) {
    const parts = [shard.pool, `${shard.index}of${shard.count}`, `attempt${attempt}`, randomBytes(3).toString('hex')];
    const upload = { name: namePrefix(name) + parts.filter(Boolean).join('-'), file: 'shard.json', text };
    if ((await artifacts.create(upload)) !== undefined) return;
  }
  throw new Error("GitHub refused every name for this shard's artifact. Run the job again.");
}

function isSuperseded({ name }: Artifact, all: readonly Artifact[]): boolean {
  const parts = (text: string): string[] => /^(.*)-attempt(\d+)-\w+$/.exec(text)?.slice(1) ?? [];
  const [shard, attempt] = parts(name);
  return all
    .map((other) => parts(other.name))
    .some(([same, later]) => same === shard && Number(later) > Number(attempt));
}

/** What every attempt of this run has uploaded, and what could not be read. */
export interface Shards {
  results: ShardResult[];
  problems: string[];
}

export async function downloadShards(artifacts: Artifacts, name: string): Promise<Shards> {
  const results = new Map<string, ShardResult>();
  const problems: string[] = [];
  const listed = (await artifacts.own()).filter((one) => one.name.startsWith(namePrefix(name)));
  for (const artifact of listed) {
    try {
      const result = decodeStored(
        SHARD,
        await artifacts.read(artifact, 'this run', MAX_SHARD_BYTES),
        `The artifact ${artifact.name}`,
      );
      results.set(result.job, result);
    } catch (error) {
      if (!(error instanceof InputError))
        problems.push(`The artifact ${artifact.name} could not be fetched (${messageOf(error)}). Re-run this job.`);
      else if (!isSuperseded(artifact, listed)) problems.push(`${messageOf(error)} Re-run that shard's job.`);
    }
  }
  return { results: [...results.values()], problems };
}

/** The pools that reported in another run, from its artifacts' names. A run that was deleted has none. */
export async function poolsOfRun({ octokit, repo }: Api, name: string, runId: number): Promise<string[]> {
  const listed = await octokit
    .paginate(octokit.rest.actions.listWorkflowRunArtifacts, { ...repo, run_id: runId, per_page: PER_PAGE })
    .catch((error) => (httpStatus(error) === 404 ? [] : needing('actions: read')(error)));
  const shardName = new RegExp(`^${namePrefix(name)}(?:(.+)-)?\\d+of\\d+-attempt\\d+-\\w+$`);
  return [...new Set(listed.flatMap((one) => shardName.exec(one.name)?.map((part) => part ?? '')[1] ?? []))];
}
