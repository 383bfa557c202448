import { setTimeout as sleep } from 'node:timers/promises';
import { slug } from '../baseline/stored.ts';
import type { PullRequest } from '../github/event.ts';
import { type ArtifactWithOrigin, listForPull } from '../github/listing.ts';
import { type ConcurrentRun, runToAwait, type ThisRun } from '../github/measuring-lock.ts';
import { otherRuns, wasCancelled } from '../github/other-runs.ts';
import type { Results, ResultsFinder } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import type { Context } from './context.ts';

/** The pause grows with the wait, since each look costs up to six calls. */
const MIN_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 120_000;
const MAX_WAIT_MS = 6 * 3_600_000;

type MarkedRole = Exclude<ConcurrentRun['role'], 'push'>;

function markerName({ inputs }: Context, pull: PullRequest, marker: MarkedRole): string {
  return `perf-${marker}-${slug(inputs.name)}-pr${pull.number}`;
}

/** Tells the other runs of this commit. Without the marker, the commit may be measured twice. */
export async function uploadRoleMarker(context: Context, pull: PullRequest, marker: MarkedRole): Promise<boolean> {
  const upload = { name: markerName(context, pull, marker), file: 'note.txt', text: pull.head.sha };
  return context.artifacts.create(upload).then(
    () => true,
    (error) => {
      context.log.info(`Could not tell the other runs of this commit about this one: ${messageOf(error)}`);
      return false;
    },
  );
}

export function findRoleMarkers(
  context: Context,
  pull: PullRequest,
  marker: MarkedRole,
): Promise<ArtifactWithOrigin[]> {
  return listForPull(context.api, markerName(context, pull, marker), pull, pull.head.sha);
}

/** The results of a commit, once no other run is about to add to them. */
export interface Awaited {
  results: Results | 'expired' | undefined;
  /** Another run has yet to measure the commit, and was not waited for. */
  queued: boolean;
}

export interface Wait {
  role: 'push' | 'label';
  /** Whether results have all the suites that are wanted. */
  suffice(results: Results): boolean;
  waits: boolean;
}

async function findConcurrentRuns(
  context: Context,
  pull: PullRequest,
  since: string,
): Promise<{ others: ConcurrentRun[]; measures: boolean }> {
  const { api, env, inputs, job } = context;
  const runs = await otherRuns(api, job, pull, inputs.mode === 'all' ? env.RUNNER_NAME : undefined);
  if (runs.length === 0) return { others: [], measures: false };
  const labels = await findRoleMarkers(context, pull, 'label');
  const measuring = (await findRoleMarkers(context, pull, 'measuring')).filter(({ created }) => created >= since);
  const has = (markers: ArtifactWithOrigin[], id: number): boolean => markers.some(({ runId }) => runId === id);
  const roleOf = (id: number): ConcurrentRun['role'] =>
    has(measuring, id) ? 'measuring' : has(labels, id) ? 'label' : 'push';
  return { others: runs.map((run) => ({ ...run, role: roleOf(run.id) })), measures: has(measuring, job.runId) };
}

/**
 * The results of the other runs, so that a re-run measures again what it measured. The reporting job of a cancelled run
 * still reports, as when a label cancels it, and such results count as none.
 */
async function usableResults(
  { api, job, results: finder }: Context,
  pull: PullRequest,
): ReturnType<ResultsFinder['newest']> {
  const found = await finder.newest(pull, pull.head.sha, job.runId);
  if (typeof found?.results !== 'object' || found.results.report.verdict !== 'error') return found;
  return (await wasCancelled(api, found.results.runId)) ? undefined : found;
}

/** `pull` is the event's, whose head is the commit in question. Throws when its results cannot be read. */
export async function awaitResults(context: Context, pull: PullRequest, wait: Wait): Promise<Awaited> {
  const { env, inputs, job, log, signal } = context;
  const mayWaitForQueued = inputs.mode !== 'all' && env.RUNNER_ENVIRONMENT === 'github-hosted';
  const start = Date.now();
  let marked: boolean | undefined;
  for (;;) {
    const found = await usableResults(context, pull);
    const results = found?.results;
    const have: ThisRun['results'] = typeof results !== 'object' ? 'none' : wait.suffice(results) ? 'all' : 'some';
    // Only a suite that waits for a label can still be added.
    if (have === 'all' && typeof results === 'object' && !results.report.leftOut?.some(({ labels }) => labels))
      return { results, queued: false };
    if (wait.role === 'label') marked ??= await uploadRoleMarker(context, pull, 'label');

    const { others, measures } = await findConcurrentRuns(context, pull, found?.created ?? '').catch((error) => {
      log.info(`Could not look for other runs of this commit. ${messageOf(error)}`);
      return { others: [], measures: false };
    });
    // Two labels' runs without markers would each take the other for the push's.
    const known = marked === false ? others.filter(({ id }) => id < job.runId) : others;
    const other = runToAwait(
      { id: job.runId, role: measures ? 'measuring' : wait.role, results: have, mayWaitForQueued },
      known,
    );
    const waited = Date.now() - start;
    if (!other || !wait.waits || waited > MAX_WAIT_MS) {
      // The other run may have ended between the two looks.
      return {
        results: (await usableResults(context, pull))?.results,
        queued: others.some(({ role }) => role === 'push'),
      };
    }
    log.info(`Waiting for the results of ${job.repositoryUrl}/actions/runs/${other.id}.`);
    await sleep(Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, waited / 4)), undefined, { signal });
  }
}
