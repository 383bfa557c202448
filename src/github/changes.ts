import { type Api, PER_PAGE } from './api.ts';
import type { Job, PullRequest } from './event.ts';

/** GitHub lists no more than these, and does not say when it has stopped. */
const MAX_PULL_FILES = 3000;
const MAX_COMPARED_FILES = 300;

function namesOf(files: readonly { filename: string; previous_filename?: string }[], limit: number): string[] {
  if (files.length >= limit) throw new Error(`GitHub lists no more than ${limit} changed files.`);
  return files.flatMap(({ filename, previous_filename: old }) => (old ? [filename, old] : [filename]));
}

async function compared({ octokit, repo }: Api, base: string, head: string): Promise<string[]> {
  const basehead = `${base}...${head}`;
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 });
  if (!data.files) throw new Error('GitHub did not list the changed files.');
  return namesOf(data.files, MAX_COMPARED_FILES);
}

/**
 * Every path that a PR or a merge group adds, changes, deletes, or renames from or to. Throws where it cannot list
 * them all. `pull` is the PR as it is now.
 */
export async function changedFiles(api: Api, job: Job, pull: PullRequest | undefined): Promise<string[]> {
  const { octokit, repo } = api;
  const { merge_group: group, pull_request: event } = job.payload;
  if (!event) return compared(api, group?.base_sha ?? '', job.sha);
  const ofCommit = (): Promise<string[]> => compared(api, event.base.sha, event.head.sha);
  // The PR's own list is longer, but it is of the present head, and needs `pull-requests: read`.
  if (pull?.head.sha !== event.head.sha) return ofCommit();
  if ((pull.changed_files ?? 0) >= MAX_PULL_FILES) throw new Error(`This PR changes ${pull.changed_files} files.`);
  const query = { ...repo, pull_number: pull.number, per_page: PER_PAGE };
  return octokit
    .paginate(octokit.rest.pulls.listFiles, query)
    .then((files) => namesOf(files, MAX_PULL_FILES), ofCommit);
}
