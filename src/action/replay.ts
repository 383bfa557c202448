import { buildReport, NOTHING_COMPARED } from '../compare/report.ts';
import { withVerdict } from '../compare/verdict.ts';
import type { Job, PullRequest } from '../github/event.ts';
import { pullsOfRun } from '../github/pulls.ts';
import type { Results } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import { shortCommit } from '../model/report.ts';
import { acceptanceOf, hasLabel } from './acceptance.ts';
import { type Context, runInfo } from './context.ts';
import type { Publication } from './publish.ts';

/** Verdicts from results that an earlier run uploaded. Nothing is launched, and nothing is recorded. */

/** A fork's run that waits for approval counts as completed, with `action_required`. */
const UNFINISHED = ['cancelled', 'skipped', 'action_required'];

async function replay(
  context: Context,
  about: { pull: PullRequest; commit: string; runId: number },
  finding: Promise<Results | 'expired' | undefined>,
): Promise<Publication> {
  const { pull, commit, runId } = about;
  const results = await finding.catch(messageOf);
  if (typeof results === 'object') {
    const acceptance = hasLabel(context, pull) ? await acceptanceOf(context, pull, results.report) : undefined;
    return { ...results, report: withVerdict(results.report, acceptance), pull, measured: true };
  }
  const again = 'Push again, or re-run the workflow run that measures this commit.';
  const reasons = {
    expired: `the measurements of ${shortCommit(commit)} have expired. ${again}`,
    none: `no measurements of ${shortCommit(commit)} were found. If its run is still queued, that will update the comment, and this job can be re-run once it has ended. If not: ${again}`,
  };
  const reason = results === 'expired' ? reasons.expired : (results ?? reasons.none);
  const report = buildReport({ ...runInfo(context), commit }, NOTHING_COMPARED, {
    failures: [{ what: 'measurements', reason }],
  });
  return { report, runId, pull, measured: false };
}

/** On a label event, or where a label's run has measured in this one's place. `commit` is the event's head, for which the check is reported. */
export function replayForLabel(
  context: Context,
  pull: PullRequest,
  commit: string,
  results: Results | 'expired' | undefined,
): Promise<Publication> {
  return replay(context, { pull, commit, runId: context.job.runId }, Promise.resolve(results));
}

/** On `workflow_run`, for PRs whose own run could not comment. Undefined when the run has no open PR at its commit. */
export async function replayForForks(
  context: Context,
  run: NonNullable<Job['payload']['workflow_run']>,
): Promise<Publication | undefined> {
  if (run.event !== 'pull_request' || UNFINISHED.includes(run.conclusion ?? '')) return undefined;
  const publications: Publication[] = [];
  for (const pull of await pullsOfRun(context.api, run)) {
    const publication = await replay(
      context,
      { pull, commit: run.head_sha, runId: run.id },
      context.results.ofRun(pull, run.id),
    );
    // The history page is the fork's own HTML, so it gets no link.
    publications.push({ ...publication, runId: run.id, pageId: undefined });
  }
  // One branch can have PRs against several bases, and the run was for one of them.
  return publications.find(({ measured }) => measured) ?? publications[0];
}
