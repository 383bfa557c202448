import { type Api, needing, PER_PAGE } from './api.ts';
import type { Job, PullRequest } from './event.ts';

/** Another unfinished run of this workflow, for the same commit of the same PR. */
export interface OtherRun {
  id: number;
  /** Its measuring job has a runner. Otherwise that job may need this very one. */
  running: boolean;
}

interface RunJob {
  name: string;
  status: string;
  runner_name?: string | null;
}

async function jobsOf({ octokit, repo }: Api, runId: number): Promise<RunJob[] | undefined> {
  const query = { ...repo, run_id: runId, per_page: PER_PAGE };
  return octokit.paginate(octokit.rest.actions.listJobsForWorkflowRun, query).catch(() => undefined);
}

/**
 * A run's own status misleads: it is `queued` while any job is, and `in_progress` while the GPU job has yet to be
 * queued. So the job that is named like this one decides, where that name is known.
 */
export function isRunning(status: string | null, jobs: readonly RunJob[] | undefined, name?: string): boolean {
  if (!jobs?.length) return status === 'in_progress';
  const relevant = jobs.filter((job) => job.name === (name ?? job.name) && job.status !== 'completed');
  return relevant.length > 0 && relevant.every((job) => job.status === 'in_progress');
}

/**
 * A run is `pending` while another has its `concurrency` group. If no other run of the branch has started, this very one
 * has it, and waiting for a pending run would never end.
 */
async function holdsGroup({ octokit, repo }: Api, own: { id: number; path: string }, branch: string): Promise<boolean> {
  const { data } = await octokit.rest.actions
    .listWorkflowRunsForRepo({ ...repo, branch, per_page: PER_PAGE })
    .catch(needing('actions: read'));
  return data.workflow_runs.every(
    ({ id, path, status }) => id === own.id || path !== own.path || status === 'completed' || status === 'pending',
  );
}

/** Leaves out those that cannot start before this one ends. `runner` is given when this one job does all the measuring. */
export async function otherRuns(api: Api, job: Job, pull: PullRequest, runner?: string): Promise<OtherRun[]> {
  const { octokit, repo } = api;
  const { data } = await octokit.rest.actions
    .listWorkflowRunsForRepo({ ...repo, head_sha: pull.head.sha, per_page: PER_PAGE })
    .catch(needing('actions: read'));
  const own =
    data.workflow_runs.find(({ id }) => id === job.runId) ??
    (await octokit.rest.actions.getWorkflowRun({ ...repo, run_id: job.runId })).data;
  const unfinished = data.workflow_runs.filter(
    (run) =>
      run.id !== own.id &&
      run.status !== 'completed' &&
      (['path', 'event', 'head_sha', 'head_branch'] as const).every((field) => run[field] === own[field]) &&
      run.head_repository?.id === own.head_repository?.id,
  );
  const started = unfinished.filter(({ status }) => status !== 'pending');
  const others =
    started.length < unfinished.length && (await holdsGroup(api, own, pull.head.ref)) ? started : unfinished;
  const ownJobs = runner && others.length > 0 ? await jobsOf(api, own.id) : undefined;
  const name = ownJobs?.find((one) => one.runner_name === runner && one.status === 'in_progress')?.name;
  return Promise.all(
    others.map(async ({ id, status }) => ({ id, running: isRunning(status, await jobsOf(api, id), name) })),
  );
}

/** False where that cannot be told. */
export function wasCancelled({ octokit, repo }: Api, runId: number): Promise<boolean> {
  return octokit.rest.actions.getWorkflowRun({ ...repo, run_id: runId }).then(
    ({ data }) => data.conclusion === 'cancelled',
    () => false,
  );
}
