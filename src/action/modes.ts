import { setOutput } from '@actions/core';
import { renderMarkdown } from '../comment/markdown.ts';
import { combined, NO_RESULTS } from '../compare/merge.ts';
import { buildReport, NOTHING_COMPARED, type RunFacts } from '../compare/report.ts';
import { failsGate } from '../compare/verdict.ts';
import { parseConfig } from '../config/load.ts';
import { isLabelEvent, type PullRequest } from '../github/event.ts';
import { downloadShards } from '../github/shards.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { Report, Verdict } from '../model/report.ts';
import { describeLeftOut } from '../model/run.ts';
import { findAcceptance } from './acceptance.ts';
import { type Context, reasonFor, runInfo } from './context.ts';
import { finalizeReport, reportUnneeded } from './finalize.ts';
import { type Measured, measureHere } from './measure.ts';
import { writeOutputs } from './outputs.ts';
import { type Publication, publish } from './publish.ts';
import { replayForForks, replayForLabel } from './replay.ts';
import { findPrevious } from './reruns.ts';
import { gatherShards, measureShard } from './shards.ts';
import { currentPull, type Earlier, findEarlier, findNeeds, findWork, isNeeded, stillNeeded } from './work.ts';

function failureReport(context: Context, error: unknown, earlier = NOTHING_COMPARED, facts: RunFacts = {}): Report {
  if (!(error instanceof InputError) && error instanceof Error) context.log.info(String(error.stack));
  const reason = reasonFor(context, error);
  return buildReport(runInfo(context), earlier, { ...facts, failures: [{ what: 'perf-regression', reason }] });
}

function endWithoutReport({ log }: Context, why: string, verdict: Verdict = 'not-compared'): boolean {
  log.info(why);
  setOutput('verdict', verdict);
  setOutput('inconclusive', false);
  setOutput('regressions', 0);
  setOutput('slowdowns', 0);
  return false;
}

/** Says whether a job with a GPU has anything to launch. The verdict and the comment are left to the reporting job. */
async function runPlan(context: Context): Promise<boolean> {
  const { needs, earlier } = await findWork(context);
  const needed = !earlier?.replay && isNeeded(needs);
  setOutput('needed', needed);
  if (needed) return endWithoutReport(context, 'There are suites to measure.');
  if (!needs || needs.leftOut.some(({ by }) => by === 'results'))
    return endWithoutReport(context, 'Another run measures this commit, and the reporting job replays its verdict.');
  return endWithoutReport(context, `Not needed: ${describeLeftOut(needs.leftOut)}.`, 'not-needed');
}

/** A shard fails its step only on an error. A regression is for the reporting job, where a label can accept it. */
async function runShard(context: Context): Promise<boolean> {
  const { inputs, job, log, env } = context;
  const report = await measureShard(context, async () => {
    const { needs, earlier } = await findWork(context);
    const leftToOthers = !isNeeded(needs) && needs?.leftOut.some(({ by }) => by === 'results');
    return earlier?.replay || leftToOthers ? 'replay' : needs;
  }).catch((error) => failureReport(context, error));
  if (!report)
    return endWithoutReport(context, 'Another run measures this commit, and the reporting job replays its verdict.');
  const fails = failsGate(report, inputs.failOn === 'never' ? 'never' : 'error');
  writeOutputs(
    { report, markdown: renderMarkdown(report), fails },
    { temp: job.temp, summary: env.GITHUB_STEP_SUMMARY, log },
  );
  return fails;
}

async function replay(context: Context, event: PullRequest, earlier: Earlier): Promise<Publication> {
  return replayForLabel(context, (await currentPull(context)) ?? event, event.head.sha, earlier.results);
}

async function finalized(context: Context, measured: Measured): Promise<Publication> {
  const pull = await currentPull(context);
  return { ...(await finalizeReport(context, measured, pull)), pull, measured: true };
}

/** `mode: all` */
async function measureAndReport(context: Context): Promise<Publication> {
  const event = context.job.payload.pull_request;
  const { needs, earlier, pull } = await findWork(context);
  if (event && earlier?.replay) return replay(context, event, earlier);
  if (needs && !isNeeded(needs)) return { ...(await reportUnneeded(context, needs, pull)), pull, measured: true };
  return finalized(context, await measureHere(context, needs));
}

/** `mode: report` */
async function reportShards(context: Context): Promise<Publication> {
  const { artifacts, inputs, job } = context;
  const event = job.payload.pull_request;
  const earlier = await findEarlier(context);
  if (event && earlier?.replay) return replay(context, event, earlier);
  const shards = await downloadShards(artifacts, inputs.name);
  const noShards = shards.results.length + shards.problems.length === 0;
  // A job with `mode: plan` may have spared the shards. Where that cannot be told, they are missing.
  const found = noShards ? await findNeeds(context).catch((error) => context.log.info(messageOf(error))) : undefined;
  const { pull, needs } = found ?? {};
  const left = stillNeeded(context, needs, earlier && { ...earlier, queued: false });
  if (left && !isNeeded(left)) return { ...(await reportUnneeded(context, left, pull)), pull, measured: true };
  const leftToOthers = noShards || shards.results.some(({ run }) => run.leftOut?.some(({ by }) => by === 'results'));
  if (event && earlier && typeof earlier.results !== 'object' && leftToOthers) return replay(context, event, earlier);
  const publication = await finalized(context, await gatherShards(context, shards));
  // A label's run whose shards never started must not replace the results that it was to add to.
  return { ...publication, measured: !(earlier && noShards) };
}

async function runGate(context: Context): Promise<boolean> {
  const { inputs, job, signal } = context;
  const publication = await (inputs.mode === 'report' ? reportShards(context) : measureAndReport(context)).catch(
    async (error): Promise<Publication> => {
      // It is published like any result, so that no green comment of an earlier commit is left standing.
      const pull = await currentPull(context);
      const { commit } = runInfo(context);
      const results = signal.aborted ? NO_RESULTS : (await findPrevious(context, pull, commit)).results;
      const open = combined({ ...results, runs: [] }, parseConfig(undefined, {}).policy);
      const facts = pull && (await findAcceptance(context, pull, { commit, rows: open.rows }));
      // A label's failure leaves the commit's results as they are.
      const measured = !(isLabelEvent(job) && job.hasArtifacts);
      return { report: failureReport(context, error, open, facts), runId: job.runId, pull, measured };
    },
  );
  return publish(context, publication);
}

/** Does what the mode and the event call for. Returns whether the step fails. */
export async function runAction(context: Context): Promise<boolean> {
  const { inputs, job } = context;
  if (inputs.mode === 'plan') return runPlan(context);
  if (inputs.mode === 'measure') return runShard(context);
  if (inputs.mode !== 'report' || !job.payload.workflow_run) return runGate(context);
  const publication = await replayForForks(context, job.payload.workflow_run);
  if (!publication)
    return endWithoutReport(
      context,
      'That run did not finish measuring the head of an open PR, so there is nothing to report.',
    );
  return publish(context, publication);
}
