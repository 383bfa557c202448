import { setTimeout as sleep } from 'node:timers/promises';
import { slug } from '../baseline/stored.ts';
import type { PullRequest } from '../github/event.ts';
import { type ArtifactWithOrigin, listForPull } from '../github/listing.ts';
import { otherRuns, wasCancelled } from '../github/other-runs.ts';
import type { Results, ResultsFinder } from '../github/results.ts';
import { type Peer, runToAwait, type Turn } from '../github/turns.ts';
import { messageOf } from '../model/errors.ts';
import type { Context } from './context.ts';

/** The pause grows with the wait, since each look costs up to six calls. */
const MIN_PAUSE_MS = 2000;
const MAX_PAUSE_MS = 120_000;
const MAX_WAIT_MS = 6 * 3_600_000;

type Note = Exclude<Peer['role'], 'push'>;

function noteName({ inputs }: Context, pull: PullRequest, note: Note): string {
  return `perf-${note}-${slug(inputs.name)}-pr${pull.number}`;
}

/** Tells the other runs of this commit. Without the note, the commit may be measured twice. */
export async function leaveNote(context: Context, pull: PullRequest, note: Note): Promise<boolean> {
  const upload = { name: noteName(context, pull, note), file: 'note.txt', text: pull.head.sha };
  return context.artifacts.create(upload).then(
    () => true,
    (error) => {
      context.log.info(`Could not tell the other runs of this commit about this one: ${messageOf(error)}`);
      return false;
    },
  );
}

export function findNotes(context: Context, pull: PullRequest, note: Note): Promise<ArtifactWithOrigin[]> {
  return listForPull(context.api, noteName(context, pull, note), pull, pull.head.sha);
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

async function findPeers(
  context: Context,
  pull: PullRequest,
  since: string,
): Promise<{ peers: Peer[]; measures: boolean }> {
  const { api, env, inputs, job } = context;
  const runs = await otherRuns(api, job, pull, inputs.mode === 'all' ? env.RUNNER_NAME : undefined);
  if (runs.length === 0) return { peers: [], measures: false };
  const labels = await findNotes(context, pull, 'label');
  const measuring = (await findNotes(context, pull, 'measuring')).filter(({ created }) => created >= since);
  const has = (notes: ArtifactWithOrigin[], id: number): boolean => notes.some(({ runId }) => runId === id);
  const roleOf = (id: number): Peer['role'] => (has(measuring, id) ? 'measuring' : has(labels, id) ? 'label' : 'push');
  return { peers: runs.map((run) => ({ ...run, role: roleOf(run.id) })), measures: has(measuring, job.runId) };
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
  let noted: boolean | undefined;
  for (;;) {
    const found = await usableResults(context, pull);
    const results = found?.results;
    const have: Turn['results'] = typeof results !== 'object' ? 'none' : wait.suffice(results) ? 'all' : 'some';
    // Only a suite that waits for a label can still be added.
    if (have === 'all' && typeof results === 'object' && !results.report.leftOut?.some(({ labels }) => labels))
      return { results, queued: false };
    if (wait.role === 'label') noted ??= await leaveNote(context, pull, 'label');

    const { peers, measures } = await findPeers(context, pull, found?.created ?? '').catch((error) => {
      log.info(`Could not look for other runs of this commit. ${messageOf(error)}`);
      return { peers: [], measures: false };
    });
    // Two labels' runs without notes would each take the other for the push's.
    const known = noted === false ? peers.filter(({ id }) => id < job.runId) : peers;
    const other = runToAwait(
      { id: job.runId, role: measures ? 'measuring' : wait.role, results: have, mayWaitForQueued },
      known,
    );
    const waited = Date.now() - start;
    if (!other || !wait.waits || waited > MAX_WAIT_MS) {
      // The other run may have ended between the two looks.
      return {
        results: (await usableResults(context, pull))?.results,
        queued: peers.some(({ role }) => role === 'push'),
      };
    }
    log.info(`Waiting for the results of ${job.repositoryUrl}/actions/runs/${other.id}.`);
    await sleep(Math.min(MAX_PAUSE_MS, Math.max(MIN_PAUSE_MS, waited / 4)), undefined, { signal });
  }
}
