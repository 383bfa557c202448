import { isUndecided } from '../compare/checks.ts';
import { combined, merge, NO_RESULTS, resultsOf } from '../compare/merge.ts';
import { buildReport, NOTHING_COMPARED } from '../compare/report.ts';
import { isFirstForCommit, type PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { unmeasuredOf } from '../github/target.ts';
import { messageOf } from '../model/errors.ts';
import { isFinding, type Row, shortCommit } from '../model/report.ts';
import { compareRun } from '../pipeline/compare-run.ts';
import { record } from '../pipeline/record.ts';
import { findAcceptance, findQueueAcceptance } from './acceptance.ts';
import { type Context, runInfo } from './context.ts';
import { uploadPage } from './history-page.ts';
import type { Measured } from './measure.ts';
import { checkBenchmarkEdits, checkConfigEdits, checkStacked, checkUniqueName } from './pull-checks.ts';
import { findPrevious } from './reruns.ts';
import { followSteps } from './steps.ts';
import type { Needs } from './work.ts';

/** By hardware key. A finding's own baseline may be older than its hardware's, and then more commits are to blame. */
async function countUnmeasuredCommits(
  { log }: Context,
  { access: { target, ancestry }, comparator }: Measured,
  rows: readonly Row[],
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { hardware, history } of comparator.baselines) {
    const commits = rows
      .filter((row) => isFinding(row, target.role) && row.hardware === hardware && row.baseline !== null)
      .map((row) => (row.measured ?? history?.runs.at(-1))?.commit);
    const oldest = history?.runs.find(({ commit }) => commits.includes(commit));
    if (!oldest?.commit) continue;
    const distance = await ancestry.distance(oldest.commit).catch((error) => {
      log.info(`Could not count the commits since ${shortCommit(oldest.commit)}: ${messageOf(error)}`);
    });
    if (distance) counts.set(hardware, await unmeasuredOf(target, distance));
  }
  return counts;
}

/** From measurements to final results: compare, record, gather the facts that GitHub has, and build the report. */
export async function finalizeReport(
  context: Context,
  measured: Measured,
  pull: PullRequest | undefined,
): Promise<Results> {
  const { job, log, signal } = context;
  const { access } = measured;
  const { runId } = job;
  const info = runInfo(context, access.target);
  const { commit } = info;

  const comparison = compareRun(measured.run, measured.comparator, info);
  const { rows } = comparison;
  const parent = async (): Promise<string | undefined> => (await access.ancestry.commits())[0]?.parents[0];
  const recording = await record(measured, info, { store: access.store, runName: String(runId), parent, log });
  const failures = [...(measured.failures ?? []), ...recording.failures];
  if (signal.aborted) return { report: buildReport(info, comparison, { failures }), runId };

  const unmeasured = await countUnmeasuredCommits(context, measured, rows);
  if (pull) failures.push(...(await checkUniqueName(context, pull, { commit, rows })));
  const edits = pull ? await checkConfigEdits(context, measured, rows) : [];
  if (pull) edits.push(...(await checkBenchmarkEdits(context, measured, pull)), ...checkStacked(measured, pull, rows));
  const adds = comparison.leftOut?.some(({ by }) => by === 'results');
  const previous = info.role === 'pr' ? await findPrevious(context, pull, commit, { adds }) : { results: NO_RESULTS };
  if (previous.unreadable && rows.some(isUndecided)) {
    const reason = `some series were not decided, and an earlier attempt may have found them red. ${previous.unreadable}`;
    failures.push({ what: 're-run', reason });
  }
  const attempts = [previous.results, measured.earlier ?? NO_RESULTS, resultsOf(comparison, info.role)];
  const whole = combined(attempts.reduce(merge), measured.comparator.policy);
  const { acceptance, caveats = [] } = pull
    ? await findAcceptance(context, pull, { commit, rows: whole.rows })
    : await findQueueAcceptance(context, whole);

  const facts = { failures, caveats: [...caveats, ...edits, ...recording.caveats], unmeasured, acceptance };
  const report = await followSteps(context, measured, buildReport(info, whole, facts));
  return { report, runId, pageId: await uploadPage(context, measured, report, comparison.charts) };
}

/** The results of a run that had nothing to launch. It reads no baseline, and probes no device. */
export async function reportUnneeded(context: Context, needs: Needs, pull: PullRequest | undefined): Promise<Results> {
  const { leftOut, caveats, config } = needs;
  const info = runInfo(context);
  const { commit } = info;
  // What `paths` leaves out, an earlier run has measured only if it could not list the files.
  const byPaths = leftOut.every(({ by }) => by === 'paths');
  const looksBack = pull && !(byPaths && isFirstForCommit(context.job));
  const marker = !byPaths || context.job.attempt > 1;
  const previous = looksBack ? await findPrevious(context, pull, commit, { marker }) : { results: NO_RESULTS };
  const own = resultsOf({ ...NOTHING_COMPARED, leftOut, caveats }, 'pr');
  const whole = combined(merge(previous.results, own), config.policy);
  const facts = pull ? await findAcceptance(context, pull, { commit, rows: whole.rows }) : {};
  const failures = previous.unreadable ? [{ what: 'earlier results', reason: previous.unreadable }] : [];
  return { report: buildReport(info, whole, { ...facts, failures }), runId: context.job.runId };
}
