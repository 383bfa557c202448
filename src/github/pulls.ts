import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';
import { type Job, type PullRequest, pullRequest } from './event.ts';

/** The PR as it is now. An event's payload is as old as the event, also in a re-run. */
export async function fetchPull({ octokit, repo }: Api, number: number): Promise<PullRequest> {
  const { data } = await octokit.rest.pulls.get({ ...repo, pull_number: number }).catch(needing('pull-requests: read'));
  return pullRequest.parse(data);
}

/** The open PRs whose head is still the commit that a run measured. The run's own list is empty for forks. */
export async function pullsOfRun(
  { octokit, repo }: Api,
  run: NonNullable<Job['payload']['workflow_run']>,
): Promise<PullRequest[]> {
  const head = `${run.head_repository?.full_name?.split('/')[0]}:${run.head_branch}`;
  const { data } = await octokit.rest.pulls
    .list({ ...repo, head, state: 'open', per_page: PER_PAGE })
    .catch(needing('pull-requests: write'));
  return data
    .map((pull) => pullRequest.parse(pull))
    .filter((pull) => pull.head.sha === run.head_sha && pull.head.repo?.id === run.head_repository?.id);
}

export function sameLabel(a: string | undefined, b: string): boolean {
  return a?.toLowerCase() === b.toLowerCase();
}

/** Who last added the label, and the id of that event. */
export async function lastLabeling(
  { octokit, repo }: Api,
  number: number,
  label: string,
): Promise<{ by: string; event: string } | undefined> {
  const events = await octokit.paginate(octokit.rest.issues.listEvents, {
    ...repo,
    issue_number: number,
    per_page: PER_PAGE,
  });
  const event = events.findLast((one) => one.event === 'labeled' && 'label' in one && sameLabel(one.label.name, label));
  return event && { by: event.actor?.login ?? '', event: String(event.id) };
}

/** Undefined when the commit has no such file. */
export async function fileAt({ octokit, repo }: Api, path: string, commit: string): Promise<Buffer | undefined> {
  try {
    const { data } = await octokit.rest.repos.getContent({ ...repo, path, ref: commit });
    return 'content' in data ? Buffer.from(data.content, 'base64') : undefined;
  } catch (error) {
    return httpStatus(error) === 404 ? undefined : needing('contents: read')(error);
  }
}
