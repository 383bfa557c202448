import type { PreviousVerdict } from '../compare/reruns.ts';
import { isForbidden } from '../github/api.ts';
import { findComment } from '../github/comment.ts';
import type { PullRequest } from '../github/event.ts';
import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import type { Context } from './context.ts';

/** What earlier attempts and runs have said of this commit. */
export async function findPreviousVerdict(
  { api, inputs, job, results }: Context,
  pull: PullRequest,
  commit: string,
  { marker = true } = {},
): Promise<PreviousVerdict & { report?: Report }> {
  const previous: PreviousVerdict & { report?: Report } = {};
  try {
    const earlier = job.hasArtifacts ? await results.latest(pull, commit) : undefined;
    if (typeof earlier === 'object') Object.assign(previous, { report: earlier.report, rows: earlier.report.rows });
  } catch (error) {
    previous.unreadable = messageOf(error);
  }
  if (!marker) return previous;
  // "Re-run all jobs" deletes the earlier attempts' artifacts, which leaves the comment as the only trace of a red.
  try {
    const comment = await findComment(api, { pull: pull.number, name: inputs.name });
    if (comment?.commit === commit) previous.red = comment.red;
  } catch (error) {
    if (job.attempt > 1 && !isForbidden(error)) previous.unreadable = messageOf(error);
  }
  return previous;
}
