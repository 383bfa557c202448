import type { Failure, RunComparison } from '../compare/report.ts';
import { missesFinding, passesUncompared, rowsWithBaseline } from '../compare/reruns.ts';
import { verdictOf } from '../compare/verdict.ts';
import { findComment } from '../github/comment.ts';
import type { PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import type { Context } from './context.ts';

const KEPT = 'These are the results of an earlier attempt at this commit: the latest had nothing to compare them with.';

/** Looks up a red that this attempt could not compare again: the earlier results that stand, or a failure. */
export async function findEarlierRed(
  { api, inputs, job, log, results }: Context,
  pull: PullRequest,
  commit: string,
  comparison: RunComparison,
): Promise<{ kept?: Results; failures: Failure[] }> {
  const { rows } = comparison;
  const verdict = verdictOf({ ...comparison, role: 'pr' });
  if (!passesUncompared(verdict, rows)) return { failures: [] };
  const earlier = job.hasArtifacts ? await results.latest(pull, commit) : undefined;
  if (typeof earlier === 'object' && missesFinding(verdict, rows, earlier.report.rows)) {
    const others = earlier.report.caveats.filter(({ text }) => text !== KEPT);
    const report = { ...earlier.report, caveats: [{ level: 'warning' as const, text: KEPT }, ...others] };
    return { kept: { ...earlier, report }, failures: [] };
  }
  if (job.attempt === 1) return { failures: [] };
  // "Re-run all jobs" deletes the earlier attempts' artifacts, which leaves the comment as the only trace of a red.
  const comment = await findComment(api, { pull: pull.number, name: inputs.name }).catch((error) => {
    log.info(`Could not look up the verdict of the attempt before: ${messageOf(error)}`);
  });
  const red = comment?.commit === commit && comment.red;
  const compared = rowsWithBaseline(rows);
  if (!red || compared >= red) return { failures: [] };
  const reason = `an earlier attempt at this commit was red with a baseline for ${red} series, and this one had a baseline for ${compared}. Re-run on the earlier attempt's hardware, or push again.`;
  return { failures: [{ what: 're-run', reason }] };
}
