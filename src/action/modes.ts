import { setOutput } from '@actions/core';
import { renderMarkdown } from '../comment/markdown.ts';
import { buildReport, NOTHING_COMPARED, type RunFacts } from '../compare/report.ts';
import { carryForward } from '../compare/reruns.ts';
import { failsGate } from '../compare/verdict.ts';
import { isLabelEvent, type PullRequest } from '../github/event.ts';
import { fetchPull } from '../github/pulls.ts';
import type { Results } from '../github/results.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { Report, Row } from '../model/report.ts';
import { secretHider } from '../model/secrets.ts';
import { findAcceptance } from './acceptance.ts';
import { type Context, runInfo } from './context.ts';
import { finalizeReport } from './finalize.ts';
import { measureHere } from './measure.ts';
import { writeOutputs } from './outputs.ts';
import { publish } from './publish.ts';
import { replayForForks, replayForLabel } from './replay.ts';
import { findPreviousVerdict } from './reruns.ts';
import { gatherShards, measureShard } from './shards.ts';

function failureReport(context: Context, error: unknown, rows: Row[] = [], facts: RunFacts = {}): Report {
  if (!(error instanceof InputError) && error instanceof Error) context.log.info(String(error.stack));
  const reason = secretHider(context.env)(messageOf(error));
  return buildReport(
    runInfo(context),
    { ...NOTHING_COMPARED, rows },
    { ...facts, failures: [{ what: 'perf-regression', reason }] },
  );
}

function nothingToDo({ log }: Context, why: string): boolean {
  log.info(why);
  setOutput('verdict', 'not-compared');
  setOutput('regressions', 0);
  setOutput('slowdowns', 0);
  return false;
}

/** Labels change while a job runs. Without the permission to ask, the event's word is taken. */
async function currentPull({ api, job, log, signal }: Context): Promise<PullRequest | undefined> {
  const pull = job.payload.pull_request;
  if (!pull || signal.aborted) return pull;
  return fetchPull(api, pull.number).catch((error) => {
    log.info(`Using the labels that the PR had when the event fired. ${messageOf(error)}`);
    return pull;
  });
}

/** A shard fails its step only on an error. A regression is for the reporting job, where a label can accept it. */
async function runShard(context: Context): Promise<boolean> {
  const { inputs, job, log, env } = context;
  if (isLabelEvent(job))
    return nothingToDo(context, 'A label changed, so nothing is measured: the reporting job replays the verdict.');
  const report = await measureShard(context).catch((error) => failureReport(context, error));
  const fails = failsGate(report, inputs.failOn === 'never' ? 'never' : 'error');
  writeOutputs(
    { report, markdown: renderMarkdown(report), fails },
    { temp: job.temp, summary: env.GITHUB_STEP_SUMMARY, log },
  );
  return fails;
}

async function runGate(context: Context): Promise<boolean> {
  const { inputs, job } = context;
  const event = job.payload.pull_request;
  // With no artifacts there is nothing to replay, so a label event measures like any other.
  if (event && isLabelEvent(job) && job.hasArtifacts) {
    return publish(context, await replayForLabel(context, (await currentPull(context)) ?? event, event.head.sha));
  }
  let pull: PullRequest | undefined;
  let results: Results;
  try {
    const measured = await (inputs.mode === 'report' ? gatherShards(context) : measureHere(context));
    pull = await currentPull(context);
    results = await finalizeReport(context, measured, pull);
  } catch (error) {
    // It is published like any result, so that no green comment of an earlier commit is left standing.
    pull ??= await currentPull(context);
    const { commit } = runInfo(context);
    const previous = pull && !context.signal.aborted ? await findPreviousVerdict(context, pull, commit) : {};
    const rows = carryForward({ rows: previous.rows }, [], 'pr');
    const facts = pull && (await findAcceptance(context, pull, { commit, rows }));
    results = { report: failureReport(context, error, rows, facts), runId: job.runId };
  }
  return publish(context, { ...results, pull, measured: true });
}

/** Does what the mode and the event call for. Returns whether the step fails. */
export async function runAction(context: Context): Promise<boolean> {
  const { inputs, job } = context;
  if (inputs.mode === 'measure') return runShard(context);
  if (inputs.mode !== 'report' || !job.payload.workflow_run) return runGate(context);
  const publication = await replayForForks(context, job.payload.workflow_run);
  if (!publication)
    return nothingToDo(
      context,
      'That run did not finish measuring the head of an open PR, so there is nothing to report.',
    );
  return publish(context, publication);
}
