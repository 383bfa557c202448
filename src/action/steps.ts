import { withCulprit } from '../compare/steps.ts';
import { pullOfCommit } from '../github/merges.ts';
import { messageOf } from '../model/errors.ts';
import { isSlowdown, type Report, type Step, shortCommit } from '../model/report.ts';
import type { BaselineAccess, Context } from './context.ts';
import type { Measured } from './measure.ts';

/** Each costs a call. */
const MAX_TRACED_STEPS = 10;

/** The step with its culprit and its PR, where its range holds no other. */
async function trace({ api, log }: Context, { ancestry, target }: BaselineAccess, given: Step): Promise<Step> {
  if (given.machine) return given;
  let step = given;
  try {
    const parents = new Map((await ancestry.commits()).map((commit) => [commit.sha, commit.parents[0]]));
    step = withCulprit(given, parents.get(given.to));
    // A PR that was merged by rebasing is several commits: the first of the range is its own, and so is the last.
    let first = step.culprit ?? step.to;
    while (!step.culprit && first && parents.get(first) !== step.from) first = parents.get(first) ?? '';
    const pull = first ? await pullOfCommit(api, first, target.branch) : undefined;
    if (pull && (step.culprit || first === step.to || pull.merge_commit_sha === step.to))
      return { ...step, pull: pull.number };
  } catch (error) {
    log[isSlowdown(step) ? 'warn' : 'info'](`Could not look up the PR of ${shortCommit(step.to)}. ${messageOf(error)}`);
  }
  return step;
}

/** On a baseline branch, once the run is recorded. Nothing that goes wrong here changes the verdict. */
export async function followSteps(context: Context, { access }: Measured, report: Report): Promise<Report> {
  if (!report.steps) return report;
  const steps = [...report.steps];
  for (const [index, step] of steps.slice(0, MAX_TRACED_STEPS).entries())
    steps[index] = await trace(context, access, step);
  return { ...report, steps };
}
