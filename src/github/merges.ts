import * as z from 'zod';
import { type Api, needing, PER_PAGE } from './api.ts';
import { pullRequest } from './event.ts';

const mergedPull = pullRequest.extend({ merged_at: z.string().nullish(), merge_commit_sha: z.string().nullish() });
export type MergedPull = z.output<typeof mergedPull>;

/** The PR that brought a commit to the branch. Undefined for a direct push. */
export async function pullOfCommit(
  { octokit, repo }: Api,
  commit: string,
  branch: string,
): Promise<MergedPull | undefined> {
  const { data } = await octokit.rest.repos
    .listPullRequestsAssociatedWithCommit({ ...repo, commit_sha: commit, per_page: PER_PAGE })
    .catch(needing('pull-requests: write'));
  const merged = data
    .map((pull) => mergedPull.parse(pull))
    .filter((pull) => pull.merged_at && pull.base.ref === branch);
  return merged.find((pull) => pull.merge_commit_sha === commit) ?? merged[0];
}
