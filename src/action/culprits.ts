import { type MergedPull, pullOfCommit } from '../github/merges.ts';
import { messageOf } from '../model/errors.ts';
import { isSlowdown, type Step, shortCommit } from '../model/report.ts';
import { withAccepted } from '../steps/alerts.ts';
import { withCulprit } from '../steps/blame.ts';
import { acceptanceOf, hasLabel } from './acceptance.ts';
import type { BaselineAccess, Context } from './context.ts';

/** Each costs a call, or four if its PR has the label. */
const MAX_TRACED_STEPS = 10;

/** What the label accepted is in the PR's last results. Where there are none, it accepts every row. */
async function accepted(context: Context, step: Step, pull: MergedPull): Promise<Step> {
  if (!isSlowdown(step) || !hasLabel(context, pull)) return step;
  const earlier = context.job.hasArtifacts ? await context.results.latest(pull, pull.head.sha) : undefined;
  const rows = step.rows.map((row) => ({ ...row, level: 'fail' as const }));
  return withAccepted(step, await acceptanceOf(context, pull, typeof earlier === 'object' ? earlier.report : { rows }));
}

async function trace(context: Context, { ancestry, target }: BaselineAccess, given: Step): Promise<Step> {
  let step = given;
  try {
    const commits = new Map((await ancestry.commits()).map((commit) => [commit.sha, commit]));
    const parentOf = (sha: string): string => commits.get(sha)?.parents[0] ?? '';
    if (!step.culprit) step = withCulprit(step, parentOf(step.to));
    if (step.culprit) step = { title: commits.get(step.culprit)?.message.split('\n')[0], ...step };
    // A PR that was merged by rebasing is several commits: the first of the range is its own, and so is the last.
    let first = step.culprit ?? step.to;
    while (!step.culprit && first && parentOf(first) !== step.from) first = parentOf(first);
    const pull = first ? await pullOfCommit(context.api, first, target.branch) : undefined;
    if (!pull || !(step.culprit || first === step.to || pull.merge_commit_sha === step.to)) return step;
    step = { ...step, pull: pull.number };
    return await accepted(context, step, pull);
  } catch (error) {
    const level = isSlowdown(step) && context.inputs.alerts !== 'never' ? 'warn' : 'info';
    context.log[level](`Could not look up the PR of ${shortCommit(step.culprit ?? step.to)}. ${messageOf(error)}`);
    return step;
  }
}

/** Gives each step its culprit and its PR, where its range holds no other, and marks what that PR's label accepted. */
export async function traceSteps(context: Context, access: BaselineAccess, steps: readonly Step[]): Promise<Step[]> {
  const traced: Step[] = [];
  for (const step of steps)
    traced.push(step.machine || traced.length >= MAX_TRACED_STEPS ? step : await trace(context, access, step));
  return traced;
}
