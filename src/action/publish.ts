import { renderMarkdown } from '../comment/markdown.ts';
import { markerChecks } from '../compare/merge.ts';
import { failsGate } from '../compare/verdict.ts';
import { explain, isForbidden } from '../github/api.ts';
import { postComment } from '../github/comment.ts';
import type { PullRequest } from '../github/event.ts';
import { type Results, resultsUpload } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import type { Report } from '../model/report.ts';
import type { Context } from './context.ts';
import { writeOutputs } from './outputs.ts';

export interface Publication extends Results {
  /** The PR as it is now. */
  pull: PullRequest | undefined;
  /** It comes from measuring, even if that failed. Otherwise it is not stored, and replaces no comment on its commit. */
  measured: boolean;
}

function isNews({ verdict, rows, caveats }: Report): boolean {
  const moved = rows.some(({ status }) => status === 'regressed' || status === 'improved' || status === 'removed');
  return (
    (verdict !== 'passed' && verdict !== 'not-needed') || moved || caveats.some(({ level }) => level === 'warning')
  );
}

async function comment(
  context: Context,
  { report, runId, measured }: Publication,
  pull: PullRequest,
  body: string,
): Promise<void> {
  const { api, inputs, job, log } = context;
  const create = inputs.comment === 'always' || isNews(report);
  const post = {
    pull: pull.number,
    name: inputs.name,
    commit: report.commit,
    runId,
    // The event's own copy of the PR says nothing of later pushes.
    head: pull === job.payload.pull_request ? undefined : pull.head.sha,
    body,
    create,
    yields: !measured,
    checks: (earlier: string[]): string[] => markerChecks(report, earlier),
  };
  try {
    log.info(await postComment(api, post));
  } catch (error) {
    const readOnly = isForbidden(error) && job.event === 'pull_request';
    const forks = readOnly
      ? ' A PR from a fork or from Dependabot gets its comment from a `workflow_run` workflow with `mode: report`.'
      : '';
    log.warn(
      `The report is in the job summary, but could not be posted on the PR. ${explain(error, 'pull-requests: write')}${forks}`,
    );
  }
}

/** Tells everyone of a final report. Returns whether the step fails. Nothing that goes wrong here changes the verdict. */
export async function publish(context: Context, publication: Publication): Promise<boolean> {
  const { inputs, job, artifacts, log, signal, env } = context;
  const { report, runId, pageId, pull, measured } = publication;
  const run = `${job.repositoryUrl}/actions/runs/${runId}`;
  // The manual of the version that is running.
  const { GITHUB_ACTION_REPOSITORY: action, GITHUB_ACTION_REF: version } = env;
  const manual = `https://github.com/${action || 'org/perf-regression'}/blob/${version || 'v1'}/docs/report.md`;
  const links = [
    ...(pageId === undefined ? [] : [{ title: 'charts', url: `${run}/artifacts/${pageId}` }]),
    { title: 'log', url: run },
    { title: 'how to read this', url: manual },
  ];
  const markdown = renderMarkdown(report, { acceptLabel: pull && inputs.acceptLabel, links, runUrl: run });
  const fails = signal.aborted || failsGate(report, inputs.failOn);
  writeOutputs({ report, markdown, fails }, { temp: job.temp, summary: env.GITHUB_STEP_SUMMARY, log });
  // A job is mostly cancelled for a newer push, whose report it must not get in the way of. The reporting job
  // of a run that was cancelled so still runs, and finds its shards missing.
  const overtaken = !!pull && pull.head.sha !== report.commit && report.verdict === 'error';
  if (signal.aborted || overtaken) return fails;

  if (measured && job.hasArtifacts && !job.payload.workflow_run) {
    await artifacts
      .replace(resultsUpload({ report, runId, pageId, attempt: job.attempt }, pull?.number))
      .catch((error) => {
        log.warn(`The results were not uploaded, so no label or later job can use them: ${messageOf(error)}`);
      });
  }
  if (pull && inputs.comment !== 'never') await comment(context, publication, pull, markdown);
  return fails;
}
