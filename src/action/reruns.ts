import type { PreviousVerdict } from '../compare/reruns.ts';
import { isForbidden } from '../github/api.ts';
import { findComment } from '../github/comment.ts';
import { isFirstForCommit, type PullRequest } from '../github/event.ts';
import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import type { Context } from './context.ts';

interface Previous extends PreviousVerdict {
  /** The report whose suites are kept where this run leaves them out. */
  report?: Report;
}

/** A merge group or a branch has no comment, so only the run's own artifacts tell. */
async function findEarlierAttempt({ job, results }: Context): Promise<Previous> {
  if (job.attempt === 1 || !job.hasArtifacts) return {};
  return results.own(undefined).then(
    (earlier) => (earlier?.report.role === 'pr' ? { rows: earlier.report.rows } : {}),
    (error) => ({ unreadable: messageOf(error) }),
  );
}

/** What earlier attempts and runs have said of this commit. `adds` is for a run that adds suites to those of another. */
export async function findPreviousVerdict(
  context: Context,
  pull: PullRequest | undefined,
  commit: string,
  { marker = true, adds = false } = {},
): Promise<Previous> {
  if (!pull) return findEarlierAttempt(context);
  const { api, inputs, job, results } = context;
  const previous: Previous = {};
  try {
    const earlier = job.hasArtifacts ? await results.latest(pull, commit) : undefined;
    if (typeof earlier === 'object') {
      previous.rows = earlier.report.rows;
      // A re-run would otherwise inherit the failures of its own earlier attempt.
      const source =
        adds && earlier.runId === job.runId ? (await results.newest(pull, commit, job.runId))?.results : earlier;
      if (typeof source === 'object') previous.report = source.report;
    }
  } catch (error) {
    previous.unreadable = messageOf(error);
  }
  // No attempt at a new head has lost its results yet.
  if (!marker || (job.hasArtifacts && isFirstForCommit(job))) return previous;
  // "Re-run all jobs" deletes the earlier attempts' artifacts, which leaves the comment as the only trace of a red.
  try {
    const comment = await findComment(api, { pull: pull.number, name: inputs.name });
    if (comment?.commit === commit) previous.red = comment.red;
  } catch (error) {
    if (job.attempt > 1 && !isForbidden(error)) previous.unreadable = messageOf(error);
  }
  return previous;
}
