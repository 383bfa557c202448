import { InputError } from '../model/errors.ts';
import { type Role, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { matchesGlob } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { type Api, needing } from './api.ts';
import { BASELINE_EVENTS, branchOf, type Job } from './event.ts';
import { groupChanges } from './queue.ts';

/** The run's role, its baseline branch and its base commit. */
export interface Target {
  role: Role;
  /** The baseline branch. */
  branch: string;
  /** The commit that people know this run by: for a PR, its head. */
  commit: string;
  /** The commit whose nearest measured ancestor is the baseline. */
  base(): Promise<string>;
  caveats: Caveat[];
}

/** The commits that no run has measured, when the baseline is `distance` commits before the base. */
export async function unmeasuredOf(target: Target, distance: number): Promise<number> {
  // A push is its own base, and this run is measuring it.
  return Math.max(0, distance - ((await target.base()) === target.commit ? 1 : 0));
}

async function defaultBranch(api: Api, job: Job): Promise<string> {
  // A schedule's payload may have no repository, but it only ever runs on the default branch.
  const known = job.payload.repository?.default_branch ?? (job.event === 'schedule' ? branchOf(job.ref) : undefined);
  return known ?? (await api.octokit.rest.repos.get(api.repo).catch(needing('contents: read'))).data.default_branch;
}

/** The payload's `base.sha` can be older than what was merged, so the commit that is measured is asked for its own. */
async function baseOf({ octokit, repo }: Api, job: Job, checkedOut: string): Promise<string> {
  const pull = job.payload.pull_request;
  const measured = checkedOut || job.sha;
  if (!pull) return measured;
  const firstParent = async (ref: string): Promise<string> =>
    (await octokit.rest.repos.getCommit({ ...repo, ref, per_page: 1 })).data.parents[0]?.sha ?? pull.base.sha;
  if (measured !== pull.head.sha) return firstParent(measured);
  const hasTestMerge = job.event !== 'pull_request_target' && job.sha !== measured;
  const basehead = `${hasTestMerge ? await firstParent(job.sha) : pull.base.sha}...${measured}`;
  const { data } = await octokit.rest.repos.compareCommitsWithBasehead({ ...repo, basehead, per_page: 1 });
  return data.merge_base_commit.sha;
}

/** Stands for the commit of a clone that git cannot read. */
export const UNREADABLE_COMMIT = 'unreadable';

/** `found` is the commit in the workspace, or empty when there is no clone. */
export async function findTarget(api: Api, job: Job, branches: readonly string[], found: string): Promise<Target> {
  const checkedOut = found === UNREADABLE_COMMIT ? '' : found;
  const { pull_request: pull, merge_group: group } = job.payload;
  if (job.event === 'pull_request_target' && checkedOut === job.sha) {
    throw new InputError(
      "On pull_request_target the checkout is not the PR's code, so nothing of the PR would be measured. Use pull_request, with a workflow_run workflow to comment on PRs from forks.",
    );
  }
  const own = pull?.base.ref ?? branchOf(group?.base_ref ?? job.ref);
  const listed = own !== undefined && branches.some((glob) => matchesGlob(glob, own));
  const branch = listed ? own : await defaultBranch(api, job);
  const records = BASELINE_EVENTS.includes(job.event) && own === branch && (listed || branches.length === 0);
  const elsewhere = found !== '' && found !== job.sha;
  // A commit that the job made itself, by merging or patching, is one that GitHub has never seen.
  const known = checkedOut === pull?.head.sha || job.event === 'pull_request_target' ? checkedOut : '';

  const caveats: Caveat[] = [];
  if (records && elsewhere) {
    const cause = checkedOut
      ? `the checkout is at ${quote(shortCommit(checkedOut))}, and the run is for ${quote(shortCommit(job.sha))}`
      : 'git cannot read the checkout, so the commit that was measured is not known. See that `git rev-parse HEAD` works in this job';
    const text = `Not recorded as the baseline: ${cause}.`;
    caveats.push({ level: 'warning', text });
  }
  let base: Promise<string> | undefined;
  return {
    role: records && !elsewhere ? 'baseline' : 'pr',
    branch,
    commit: pull?.head.sha ?? (checkedOut || job.sha),
    base(): Promise<string> {
      base ??= group
        ? groupChanges(api, job).then((changes) => changes.merge_base_commit.sha)
        : baseOf(api, job, known).catch(needing('contents: read'));
      return base;
    },
    caveats,
  };
}
