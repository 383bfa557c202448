import { readFileSync } from 'node:fs';
import * as z from 'zod';
import { InputError, messageOf } from '../model/errors.ts';

const repository = z.object({ id: z.number().optional(), full_name: z.string().optional() }).nullish();

export const pullRequest = z.object({
  number: z.number(),
  head: z.object({ sha: z.string(), ref: z.string().default(''), repo: repository }),
  base: z.object({ sha: z.string().default(''), ref: z.string().default('') }),
  labels: z.array(z.object({ name: z.string() })).default([]),
  changed_files: z.number().optional(),
});
export type PullRequest = z.output<typeof pullRequest>;

/** The parts of an event's payload that are used. */
const payload = z.object({
  action: z.string().optional(),
  label: z.object({ name: z.string() }).nullish(),
  sender: z.object({ login: z.string().optional() }).nullish(),
  repository: z.object({ default_branch: z.string().optional() }).nullish(),
  pull_request: pullRequest.optional(),
  merge_group: z.object({ base_sha: z.string(), base_ref: z.string(), head_ref: z.string() }).optional(),
  workflow_run: z
    .object({
      id: z.number(),
      event: z.string(),
      conclusion: z.string().nullish(),
      head_sha: z.string(),
      head_branch: z.string().nullish(),
      head_repository: repository,
    })
    .optional(),
});

/** The job, as the runner describes it. */
export interface Job {
  event: string;
  payload: z.output<typeof payload>;
  repository: string;
  /** `https://github.com/owner/repo` */
  repositoryUrl: string;
  sha: string;
  ref: string;
  runId: number;
  attempt: number;
  workspace: string;
  /** Emptied by the runner after each job. */
  temp: string;
  /** False on GitHub Enterprise Server. */
  hasArtifacts: boolean;
}

/** The events on which a branch's own code runs. On others, such as `issue_comment`, a PR's may run under its name. */
export const BASELINE_EVENTS = ['push', 'schedule', 'workflow_dispatch'];

export function readJob(env: NodeJS.ProcessEnv, temp: string): Job {
  const need = (name: string): string => {
    const value = env[name];
    if (!value) throw new InputError(`${name} is not set. Outside GitHub Actions, use the CLI: perf-regression run.`);
    return value;
  };
  const file = need('GITHUB_EVENT_PATH');
  let event: Job['payload'];
  try {
    event = payload.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch (error) {
    throw new InputError(
      `The event in ${file} cannot be read: ${error instanceof z.ZodError ? z.prettifyError(error) : messageOf(error)}`,
    );
  }
  const server = env.GITHUB_SERVER_URL || 'https://github.com';
  return {
    event: need('GITHUB_EVENT_NAME'),
    payload: event,
    repository: need('GITHUB_REPOSITORY'),
    repositoryUrl: `${server}/${need('GITHUB_REPOSITORY')}`,
    sha: need('GITHUB_SHA'),
    ref: env.GITHUB_REF ?? '',
    runId: Number(need('GITHUB_RUN_ID')),
    attempt: Number(env.GITHUB_RUN_ATTEMPT || 1),
    workspace: env.GITHUB_WORKSPACE || process.cwd(),
    temp,
    hasArtifacts: /^github\.com$|\.(ghe\.com|localhost)$/i.test(new URL(server).hostname),
  };
}

export function branchOf(ref: string): string | undefined {
  return /^refs\/heads\/(.+)$/.exec(ref)?.[1];
}

export function isLabelEvent({ payload: { pull_request, action } }: Job): boolean {
  return !!pull_request && (action === 'labeled' || action === 'unlabeled');
}

/** The event brings a new head, and this is no re-run. */
export function isFirstForCommit({ attempt, payload: { action } }: Job): boolean {
  return attempt === 1 && (action === 'opened' || action === 'synchronize');
}
