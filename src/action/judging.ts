import { compare } from '../compare/compare.ts';
import { configEdits } from '../compare/edits.ts';
import { type Failure, withFailures } from '../compare/failures.ts';
import { settle } from '../compare/verdict.ts';
import { DEFAULT_CONFIG, parseConfig } from '../config/load.ts';
import { decodeText } from '../formats/text.ts';
import type { PullRequest } from '../github/event.ts';
import { fileAt } from '../github/pulls.ts';
import type { Results } from '../github/results.ts';
import { unmeasuredOf } from '../github/standing.ts';
import { messageOf } from '../model/errors.ts';
import { type BaselineSummary, isFinding, type Report, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { record } from '../pipeline/record.ts';
import { acceptanceAfterPush, hasLabel, settleInQueue } from './acceptance.ts';
import { earlierRed, withForgottenRed } from './attempts.ts';
import { type Context, occasionOf, type Position } from './context.ts';
import type { Measured } from './measuring.ts';
import { withNamesakes } from './namesakes.ts';
import { uploadPage } from './publish.ts';

async function editsOfConfig(
  { api, inputs }: Context,
  { position, file }: Measured,
  report: Report,
): Promise<Caveat[]> {
  const path = file?.path ?? DEFAULT_CONFIG;
  if (path.startsWith('..')) return [];
  try {
    const bytes = await fileAt(api, path, await position.standing.base());
    const text = bytes ? decodeText(bytes, path) : '';
    if (text === (file?.text ?? '')) return [];
    const { threshold, rules, 'min-compared': minCompared } = inputs.overrides;
    const overrides = { threshold, rules, 'min-compared': minCompared };
    const edits = configEdits(parseConfig({ path, text }, overrides), parseConfig(file, overrides), report.rows);
    // A file that GitHub has at neither commit is not the PR's: an earlier step wrote it.
    return bytes || edits.length === 0 || (await fileAt(api, path, report.commit)) ? edits : [];
  } catch (error) {
    return [{ level: 'warning', text: `Could not tell whether this PR edits the config: ${messageOf(error)}` }];
  }
}

/** A finding's own baseline may be older than its hardware's, and then more commits could be to blame for it. */
async function withOlderCases({ log }: Context, { standing, ancestry }: Position, report: Report): Promise<Report> {
  const findings = report.rows.filter((row) => isFinding(row, report.role));
  const baselines: BaselineSummary[] = [];
  for (const baseline of report.baselines) {
    const [oldest] = findings
      .filter((row) => row.hardware === baseline.hardware && row.baseline !== null)
      .map((row) => row.measured ?? baseline)
      .sort((a, b) => a.time.localeCompare(b.time));
    const distance = oldest?.commit
      ? await ancestry.distance(oldest.commit).catch((error) => {
          log.info(`Could not count the commits since ${shortCommit(oldest.commit)}: ${messageOf(error)}`);
        })
      : undefined;
    const unmeasured = distance ? await unmeasuredOf(standing, distance) : 0;
    baselines.push({ ...baseline, unmeasured: Math.max(baseline.unmeasured, unmeasured) });
  }
  return { ...report, baselines };
}

/** From measurements to final results: compared, recorded on a baseline branch, and accepted where a label says so. */
export async function judgeRun(
  context: Context,
  measured: Measured & { failures?: Failure[] },
  pull: PullRequest | undefined,
): Promise<Results> {
  const { job, log, signal } = context;
  const { position } = measured;
  const comparison = compare(measured.run, measured.yardstick, occasionOf(context, position.standing));
  let report = withFailures(comparison.report, measured.failures ?? []);
  report = await record(measured, report, { store: position.store, runName: String(job.runId), log });
  if (signal.aborted) return { report, runId: job.runId };

  report = await withOlderCases(context, position, report);
  if (pull) report = await withNamesakes(context, pull, report);
  if (pull) report = { ...report, caveats: [...(await editsOfConfig(context, measured, report)), ...report.caveats] };
  const kept = pull && (await earlierRed(context, pull, report));
  if (pull) report = kept?.report ?? (await withForgottenRed(context, pull, report));
  if (job.payload.merge_group) report = await settleInQueue(context, position, report);
  if (pull)
    report = settle(report, hasLabel(context, pull) ? await acceptanceAfterPush(context, pull, report) : undefined);
  return kept
    ? { ...kept, report }
    : { report, runId: job.runId, pageId: await uploadPage(context, { ...comparison, report }) };
}
