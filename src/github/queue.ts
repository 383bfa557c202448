import { type Api, httpStatus, needing, PER_PAGE } from './api.ts';
import type { Job, PullRequest } from './event.ts';
import { fetchPull } from './pulls.ts';

/**
 * A merge group's `base_sha` is the entry before it, which GitHub may merge with this one even though it failed. So a
 * group answers for all that it adds to the target branch.
 */

type Comparison = Awaited<ReturnType<Api['octokit']['rest']['repos']['compareCommitsWithBasehead']>>['data'];

/** Each costs a call, or four if it has the label that accepts a slowdown. */
const MAX_PULLS = 30;

async function since({ octokit, repo }: Api, job: Job, base: string): Promise<Comparison> {
  const query = { ...repo, basehead: `${base}...${job.sha}` };
  return (await octokit.rest.repos.compareCommitsWithBasehead(query).catch(needing('contents: read'))).data;
}

const known = new WeakMap<Job, Comparison>();

/** The group against the target branch, which is asked once, since it moves. */
export async function groupChanges(api: Api, job: Job): Promise<Comparison> {
  const { base_ref: branch = '', base_sha: entryBefore = '' } = job.payload.merge_group ?? {};
  let changes = known.get(job) ?? (await since(api, job, branch));
  // A group that has been merged meanwhile must not be compared with itself.
  if (changes.merge_base_commit.sha === job.sha) changes = await since(api, job, entryBefore);
  known.set(job, changes);
  return changes;
}

const pullInRef = (ref?: string | null): number | undefined =>
  Number(/\/pr-(\d+)-[^/]*$/.exec(ref ?? '')?.[1]) || undefined;

function pullInTitle(message: string): number | undefined {
  return (
    Number(/^Merge pull request #(\d+)|\(#(\d+)\)$/.exec(message.split('\n')[0] ?? '')?.findLast(Boolean)) || undefined
  );
}

/** By commit. A queue that rebases writes no number into a title, but each group's run has one in its branch. */
async function pullsOfRuns({ octokit, repo }: Api): Promise<Map<string, number | undefined>> {
  const { data } = await octokit.rest.actions
    .listWorkflowRunsForRepo({ ...repo, event: 'merge_group', per_page: PER_PAGE })
    .catch(needing('actions: read'));
  return new Map(data.workflow_runs.map((run) => [run.head_sha, pullInRef(run.head_branch)]));
}

async function numbersSince(api: Api, job: Job, base?: string): Promise<number[]> {
  const changes = await groupChanges(api, job);
  const { commits } = base && base !== changes.merge_base_commit.sha ? await since(api, job, base) : changes;
  const bySha = new Map(commits.map((commit) => [commit.sha, commit]));
  const ahead: Comparison['commits'] = [];
  let next = bySha.get(job.payload.merge_group?.base_sha ?? '');
  for (; next; next = bySha.get(next.parents[0]?.sha ?? '')) ahead.push(next);
  const ofRuns = ahead.length > 0 ? await pullsOfRuns(api) : undefined;
  const numbers = [
    pullInRef(job.payload.merge_group?.head_ref),
    ...ahead.map(({ sha, commit }) => ofRuns?.get(sha) ?? pullInTitle(commit.message)),
  ];
  return numbers.filter((number) => number !== undefined);
}

/** The PRs that the group adds to any of `bases`, by default to its target branch. Its own comes first. */
export async function queuedPulls(
  api: Api,
  job: Job,
  bases: Iterable<string | undefined> = [undefined],
): Promise<PullRequest[]> {
  const numbers = new Set<number>();
  for (const base of bases) for (const number of await numbersSince(api, job, base)) numbers.add(number);
  const pulls: PullRequest[] = [];
  for (const number of [...numbers].slice(0, MAX_PULLS)) {
    try {
      pulls.push(await fetchPull(api, number));
    } catch (error) {
      // A number in a commit's title may be an issue's.
      if (pulls.length === 0 || httpStatus((error as Error).cause) !== 404) throw error;
    }
  }
  return pulls;
}
