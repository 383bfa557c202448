import { slug } from '../baseline/stored.ts';
import { issueTitle, renderAlert, renderRecovery } from '../comment/alert.ts';
import { ancestryOf } from '../github/ancestry.ts';
import { explain, httpStatus, isServerError } from '../github/api.ts';
import { postComment } from '../github/comment.ts';
import { type Issue, openIssues } from '../github/issues.ts';
import { retrying } from '../github/retry.ts';
import type { Alert } from '../model/alert.ts';
import { isSlowdown, type Report, type Step, shortCommit } from '../model/report.ts';
import {
  isSameSlowdown,
  issueRecordOf,
  recoveredRows,
  stepsByIssue,
  stepsByPull,
  supersedes,
} from '../steps/alerts.ts';
import type { BaselineAccess, Context } from './context.ts';

/** Of comments, and of issues. The job summary has the rest. */
const MAX_ALERTS = 5;

/** Tells people of a baseline run's slowdowns. What goes wrong is a warning. */
export interface Alerter {
  /** It may be called again when more is known, and then rewrites what it said. */
  alert(steps: readonly Step[]): Promise<void>;
  closeRecovered(): Promise<void>;
}

export function openAlerter(
  context: Context,
  { ancestry }: BaselineAccess,
  report: Report,
  alertOf: (step: Step) => Alert,
): Alerter {
  const { api, inputs, job, log } = context;
  const runUrl = `${job.repositoryUrl}/actions/runs/${job.runId}`;
  const issues = openIssues(api, slug(inputs.name, report.branch));
  /** GitHub's list may lag behind an issue that was just opened. */
  let known: Issue[] | undefined;

  async function comment(steps: Step[]): Promise<void> {
    const pull = steps[0]?.pull ?? 0;
    const body = renderAlert(steps.map(alertOf), report, 'pull', runUrl);
    // Beside the gate's own comment, since an edit notifies nobody.
    const post = {
      pull,
      name: `${inputs.name}\0merged`,
      commit: report.commit,
      runId: job.runId,
      head: undefined,
      body,
    };
    try {
      log.info(`PR ${pull}: ${await postComment(api, { ...post, create: true, yields: false })}`);
    } catch (error) {
      log.warn(
        `PR ${pull} was not told that it made ${report.branch} slower. ${explain(error, 'pull-requests: write')}`,
      );
    }
  }

  async function fileIssue(steps: Step[]): Promise<void> {
    const alerts = steps.map(alertOf);
    const text = [issueTitle(alerts, report), renderAlert(alerts, report, 'issue', runUrl)] as const;
    const record = issueRecordOf(steps, report.rows);
    const find = (among: Issue[]): Issue | undefined => among.find((issue) => isSameSlowdown(issue.record, record));
    known ??= await issues.list();
    let first = find(known);
    if (!first) {
      const own = await issues.create(...text, record);
      known.push(own);
      // Two runs can both find none and open one. The later closes its own.
      first = find((await issues.list()).filter(({ number }) => number < own.number));
      if (!first) return log.info(`Opened issue ${own.number}.`);
      await issues.close(own, `Duplicate of #${first.number}`, 'not_planned');
      known.unshift(first);
    }
    if (first.open && first.body !== text[1] && supersedes(record, first.record))
      await issues.rewrite(first, ...text, record);
    log.info(`Issue ${first.number} has this slowdown.`);
  }

  /** No later run sees the step again, so a server error gets further tries, each after a fresh look. */
  async function withIssues(failed: string, work: () => Promise<void>): Promise<void> {
    if (inputs.alerts !== 'issue') return;
    await retrying((attempt) => {
      if (attempt > 1) known = undefined;
      return work();
    }, isServerError).catch((error) => {
      const why =
        httpStatus(error) === 410 ? 'Issues are turned off in this repository.' : explain(error, 'issues: write');
      log.warn(`${failed} ${why}`);
    });
  }

  /** A bisect may trace a slowdown that has an issue by then to a PR whose label accepted it. */
  async function withdrawAccepted(steps: readonly Step[]): Promise<void> {
    for (const { from, pull } of steps.filter(({ rows }) => rows.some(({ accepted }) => accepted))) {
      const range = steps.filter((step) => step.from === from && isSlowdown(step));
      const record = issueRecordOf(range, report.rows);
      const issue = known?.find((one) => one.open && isSameSlowdown(one.record, record));
      if (issue && stepsByIssue(range).length === 0)
        await issues.close(issue, `This slowdown came with #${pull}, whose label accepted it.`, 'not_planned');
    }
  }

  async function closeIssues(): Promise<void> {
    known ??= await issues.list();
    const branch = ancestryOf(api, async () => `refs/heads/${report.branch}`);
    for (const issue of known.filter(({ open, record }) => open && !record.recovered)) {
      const commit = issue.record.culprits.at(-1) ?? issue.record.to;
      if ((await ancestry.distance(commit)) !== undefined) {
        const rows = recoveredRows(issue.record, report);
        if (rows.length === 0) continue;
        await issues.close(issue, renderRecovery(rows, report, runUrl), 'completed');
      } else {
        // A run of a commit from before the slowdown may end late, or be run again.
        if ((await branch.distance(commit)) !== undefined) continue;
        // It watches no series from now on, so a slowdown that the new commits still have gets an issue of its own.
        issue.record.series = {};
        const why = `Closed, since a force push took ${shortCommit(commit)} off the branch. [Run](${runUrl})`;
        await issues.close(issue, why, 'not_planned');
      }
      log.info(`Closed issue ${issue.number}.`);
    }
  }

  return {
    async alert(steps): Promise<void> {
      const pulls = inputs.alerts === 'never' || inputs.comment === 'never' ? [] : stepsByPull(steps);
      for (const own of pulls.slice(0, MAX_ALERTS)) await comment(own);
      for (const own of stepsByIssue(steps).slice(0, MAX_ALERTS))
        await withIssues('No issue was opened for the slowdown.', () => fileIssue(own));
      await withIssues('The issue of an accepted slowdown was not closed.', () => withdrawAccepted(steps));
    },
    closeRecovered: () => withIssues('The issues were not checked for recovery.', closeIssues),
  };
}
