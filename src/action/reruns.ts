import { isSummary, needsPairs } from '../compare/checks.ts';
import { DIGEST_METRIC } from '../compare/digests.ts';
import { type CommitResults, merge, NO_RESULTS, resultsOf } from '../compare/merge.ts';
import { emptyRow } from '../compare/rows.ts';
import { isForbidden } from '../github/api.ts';
import { findComment } from '../github/comment.ts';
import { isFirstForCommit, type PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import { joinParams } from '../model/params.ts';
import type { CaseResult } from '../model/run.ts';
import type { Context } from './context.ts';

export interface Previous {
  results: CommitResults;
  /** Why some of them could not be looked up. */
  unreadable?: string | undefined;
}

const stored = (found: Results | 'expired' | undefined): CommitResults =>
  typeof found === 'object' && found.report.role === 'pr' ? resultsOf(found.report, 'pr') : NO_RESULTS;

/**
 * What earlier attempts and runs have said of this commit. `adds` is for a run that adds suites to those of another.
 * `early` is for a look before the measuring, which must not stand in for the one after it.
 */
export async function findPrevious(
  { api, inputs, job, results: finder }: Context,
  pull: PullRequest | undefined,
  commit: string,
  { marker = true, adds = false, early = false } = {},
): Promise<Previous> {
  async function fromArtifacts(): Promise<CommitResults> {
    // A merge group or a branch has only the run's own artifacts.
    if (!pull) return job.attempt === 1 ? NO_RESULTS : stored(await finder.own(undefined));
    const last = early ? (await finder.newest(pull, commit))?.results : await finder.latest(pull, commit);
    if (!adds || typeof last !== 'object' || last.runId !== job.runId) return stored(last);
    // A re-run would otherwise inherit the failures of its own earlier attempt.
    return { ...stored(last), runs: stored((await finder.newest(pull, commit, job.runId))?.results).runs };
  }

  const previous: Previous = { results: NO_RESULTS };
  try {
    if (job.hasArtifacts) previous.results = await fromArtifacts();
  } catch (error) {
    previous.unreadable = messageOf(error);
  }
  // No attempt at a new head has lost its results yet.
  if (!pull || !marker || (job.hasArtifacts && isFirstForCommit(job))) return previous;
  // "Re-run all jobs" deletes the earlier attempts' artifacts, which leaves the comment as the only trace of a red.
  try {
    const comment = await findComment(api, { pull: pull.number, name: inputs.name });
    const hasRows = previous.results.findings.length > 0;
    const openChecks = comment?.commit === commit ? comment.checks.filter((id) => !(hasRows && isSummary(id))) : [];
    previous.results = merge(previous.results, { ...NO_RESULTS, openChecks });
  } catch (error) {
    if (job.attempt > 1 && !isForbidden(error)) previous.unreadable = messageOf(error);
  }
  return previous;
}

/** Only pairs clear what pairs have found, so a re-run pairs those cases even where the history would clear them. */
export async function casesToPairAgain(context: Context, commit: string): Promise<(result: CaseResult) => boolean> {
  const { job } = context;
  if (isFirstForCommit(job)) return () => false;
  const { results, unreadable } = await findPrevious(context, job.payload.pull_request, commit, { early: true });
  const checks = [...results.findings.map(({ check }) => check), ...results.openChecks];
  if (unreadable || checks.length === 0) return () => !!unreadable && job.attempt > 1;
  const needed = needsPairs(checks);
  return (result) =>
    !!result.launches[0]?.benchmarks.some(({ benchmark, params, metrics }) => {
      const owner = { ...emptyRow(result, 'new', ''), benchmark, params: joinParams(result.params, params) };
      return [...metrics.map(({ metric }) => metric), DIGEST_METRIC].some((metric) => needed({ ...owner, metric }));
    });
}
