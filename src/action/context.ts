import { existsSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import type { Store } from '../baseline/store.ts';
import { pathWithin, repositoryTop } from '../checkout/files.ts';
import { headCommit, originOf } from '../checkout/git.ts';
import type { RunInfo } from '../compare/report.ts';
import { type Ancestry, ancestryOf } from '../github/ancestry.ts';
import { type Api, openApi } from '../github/api.ts';
import { type Artifacts, openArtifacts } from '../github/artifacts.ts';
import { changedFiles } from '../github/changes.ts';
import type { Job, PullRequest } from '../github/event.ts';
import { type ResultsFinder, resultsFinder } from '../github/results.ts';
import { artifactStore } from '../github/store/store.ts';
import { findTarget, type Target, UNREADABLE_COMMIT } from '../github/target.ts';
import { messageOf } from '../model/errors.ts';
import { NO_STORE } from '../pipeline/measure.ts';
import { textHider } from '../runner/secrets/text.ts';
import { secretsIn } from '../runner/secrets/variables.ts';
import type { Inputs } from './inputs.ts';
import type { JobLog } from './job-log.ts';

/** What every mode of the action works with. */
export interface Context {
  inputs: Inputs;
  job: Job;
  api: Api;
  artifacts: Artifacts;
  results: ResultsFinder;
  /** Lists them once. `pull` is the PR as it is now. */
  changedFiles(pull: PullRequest | undefined): Promise<string[]>;
  log: JobLog;
  env: NodeJS.ProcessEnv;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
}

/** The run's target branch, ancestors and baseline store. */
export interface BaselineAccess {
  target: Target;
  ancestry: Ancestry;
  store: Store;
}

export function openContext(given: Pick<Context, 'inputs' | 'job' | 'log' | 'env' | 'signal'>): Context {
  const { inputs, job, log } = given;
  const api = openApi(inputs.token, job.repository, log);
  const artifacts = openArtifacts(api, { temp: job.temp, retentionDays: inputs.retentionDays });
  let files: string[] | undefined;
  return {
    ...given,
    api,
    artifacts,
    results: resultsFinder(api, artifacts, inputs.name),
    async changedFiles(pull): Promise<string[]> {
      files ??= await changedFiles(api, job, pull);
      return files;
    },
  };
}

/** An error's message, fit to leave the job's log. */
export function reasonFor({ env }: Context, error: unknown): string {
  return textHider(secretsIn(env))(messageOf(error));
}

/** The top of the clone that the commands run in. A repository above the workspace is not the job's. */
export function cloneOf({ job, inputs }: Pick<Context, 'job' | 'inputs'>): string | undefined {
  const top = repositoryTop(inputs.directory);
  const workspace = existsSync(job.workspace) ? realpathSync(job.workspace) : job.workspace;
  return top && (pathWithin(workspace, top) !== undefined || top === realpathSync(inputs.directory)) ? top : undefined;
}

/** A clone of the job's repository that actions/checkout made with `path`. */
function cloneBelow({ workspace, repository, sha }: Job): string | undefined {
  const clones = globSync(['*/.git/HEAD', '*/*/.git/HEAD'], { cwd: workspace, dot: true, deep: 4 }).map((file) =>
    join(workspace, file, '../..'),
  );
  const isOwn = (clone: string): boolean =>
    originOf(clone)
      .replace(/\.git$/, '')
      .toLowerCase()
      .endsWith(repository.toLowerCase());
  return clones.find((clone) => headCommit(clone) === sha) ?? clones.find(isOwn);
}

/** Empty when nothing is checked out, and `UNREADABLE_COMMIT` when git cannot read what is. */
export function checkedOutCommit(context: Context): string {
  const { job } = context;
  const clone = existsSync(join(job.workspace, '.git')) ? job.workspace : (cloneOf(context) ?? cloneBelow(job));
  return clone ? headCommit(clone) || UNREADABLE_COMMIT : '';
}

/** A run `against` a ref is judged as a PR is, and has no store. */
export async function openBaselines(context: Context, checkedOut: string, against?: string): Promise<BaselineAccess> {
  const { api, job, inputs } = context;
  const target = await findTarget(api, job, inputs.baselineBranches, checkedOut);
  const ancestry = ancestryOf(api, target.base);
  if (against) return { target: { ...target, role: 'pr', caveats: [] }, ancestry, store: NO_STORE };
  return { target, ancestry, store: artifactStore({ ...context, ancestry, target }, inputs.name) };
}

/** `target` is absent for a run that failed before it found one. */
export function runInfo({ inputs, job }: Pick<Context, 'inputs' | 'job'>, target?: Target): RunInfo {
  const { role = 'pr', branch = '', commit = job.payload.pull_request?.head.sha ?? job.sha } = target ?? {};
  return { name: inputs.name, role, branch, commit, time: new Date() };
}
