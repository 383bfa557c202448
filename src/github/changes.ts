import { type Api, PER_PAGE } from './api.ts';
import type { Job, PullRequest } from './event.ts';
import { groupChanges } from './queue.ts';

/** GitHub lists no more than these, and does not say when it has stopped. */
const MAX_PULL_FILES = 3000;
const MAX_COMPARED_FILES = 300;

function namesOf(
  files: readonly { filename: string; previous_filename?: string }[] | undefined,
  limit: number,
): string[] {
  if (!files) throw new Error('GitHub did not list the changed files.');
  if (files.length >= limit) throw new Error(`GitHub lists no more than ${limit} changed files.`);
  return files.flatMap(({ filename, previous_filename: old }) => (old ? [filename, old] : [filename]));
}

/**
 * Every path that a PR or a merge group adds, changes, deletes, or renames from or to. Throws where it cannot list
 * them all. `pull` is the PR as it is now.
 */
export async function changedFiles(api: Api, job: Job, pull: PullRequest | undefined): Promise<string[]> {
  const { octokit, repo } = api;
  const event = job.payload.pull_request;
  if (!event) return namesOf((await groupChanges(api, job)).files, MAX_COMPARED_FILES);
  const range = { ...repo, basehead: `${event.base.sha}...${event.head.sha}`, per_page: 1 };
  const ofCommit = async (): Promise<string[]> =>
    namesOf((await octokit.rest.repos.compareCommitsWithBasehead(range)).data.files, MAX_COMPARED_FILES);
  // The PR's own list is longer, but it is of the present head, and needs `pull-requests: read`.
  if (pull?.head.sha !== event.head.sha) return ofCommit();
  if ((pull.changed_files ?? 0) >= MAX_PULL_FILES) throw new Error(`This PR changes ${pull.changed_files} files.`);
  const query = { ...repo, pull_number: pull.number, per_page: PER_PAGE };
  return octokit
    .paginate(octokit.rest.pulls.listFiles, query)
    .then((files) => namesOf(files, MAX_PULL_FILES), ofCommit);
}

/** The paths that differ between a commit and a later one. Undefined where GitHub cannot list them all. */
export function filesBetween({ octokit, repo }: Api, from: string, to: string): Promise<string[] | undefined> {
  return octokit.rest.repos
    .compareCommitsWithBasehead({ ...repo, basehead: `${from}...${to}`, per_page: 1 })
    .then(({ data }) => (data.status === 'ahead' ? namesOf(data.files, MAX_COMPARED_FILES) : undefined))
    .catch(() => undefined);
}
