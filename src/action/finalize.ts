import { withYears } from '../baseline/year/charts.ts';
import { buildReport, compareRun, type RunComparison } from '../compare/report.ts';
import { withVerdict } from '../compare/verdict.ts';
import type { PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { unmeasuredOf } from '../github/target.ts';
import { messageOf } from '../model/errors.ts';
import { isFinding, shortCommit } from '../model/report.ts';
import { record } from '../pipeline/record.ts';
import { findAcceptance, findQueueAcceptance } from './acceptance.ts';
import { type BaselineAccess, type Context, runInfo } from './context.ts';
import type { Measured } from './measure.ts';
import { uploadPage } from './publish.ts';
import { checkConfigEdits, checkUniqueName } from './pull-checks.ts';
import { findEarlierRed } from './reruns.ts';

/** By hardware key. A finding's own baseline may be older than its hardware's, and then more commits are to blame. */
async function countUnmeasuredCommits(
  { log }: Context,
  { target, ancestry }: BaselineAccess,
  { rows, baselines }: RunComparison,
): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const baseline of baselines) {
    const [oldest] = rows
      .filter((row) => isFinding(row, target.role) && row.hardware === baseline.hardware && row.baseline !== null)
      .map((row) => row.measured ?? baseline)
      .sort((a, b) => a.time.localeCompare(b.time));
    if (!oldest?.commit) continue;
    const distance = await ancestry.distance(oldest.commit).catch((error) => {
      log.info(`Could not count the commits since ${shortCommit(oldest.commit)}: ${messageOf(error)}`);
    });
    if (distance) counts.set(baseline.hardware, await unmeasuredOf(target, distance));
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
  const unrecorded = await record(measured, info, { store: access.store, runName: String(runId), log });
  const failures = [...(measured.failures ?? []), ...unrecorded];
  if (signal.aborted) return { report: buildReport(info, comparison, { failures }), runId };

  const unmeasured = await countUnmeasuredCommits(context, access, comparison);
  if (pull) failures.push(...(await checkUniqueName(context, pull, { commit, rows })));
  const edits = pull ? await checkConfigEdits(context, measured, rows) : [];
  const earlier = pull && failures.length === 0 ? await findEarlierRed(context, pull, commit, comparison) : undefined;
  const kept = earlier?.kept;
  const { acceptance, caveats = [] } = pull
    ? await findAcceptance(context, pull, kept?.report ?? { commit, rows })
    : await findQueueAcceptance(context, access, comparison, unmeasured);
  if (kept) return { ...kept, report: withVerdict(kept.report, acceptance) };

  const report = buildReport(info, comparison, {
    failures: [...failures, ...(earlier?.failures ?? [])],
    caveats: [...caveats, ...edits],
    unmeasured,
    acceptance,
  });
  const charts = withYears(comparison.charts, access.store.years ?? [], measured.comparator.policy.history);
  return { report, runId, pageId: await uploadPage(context, report, charts) };
}
