import { type Failure, withFailures } from '../compare/failures.ts';
import { compare } from '../compare/report.ts';
import { settle } from '../compare/verdict.ts';
import type { PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { record } from '../pipeline/record.ts';
import { acceptanceAfterPush, hasLabel, settleInQueue } from './acceptance.ts';
import { editsOfConfig } from './config-edits.ts';
import { type Context, runInfo } from './context.ts';
import type { Measured } from './measure.ts';
import { withNamesakes } from './namesakes.ts';
import { uploadPage } from './publish.ts';
import { earlierRed, withForgottenRed } from './reruns.ts';
import { withOlderCases } from './unmeasured.ts';

/** From measurements to final results: compared, recorded on a baseline branch, and accepted where a label says so. */
export async function finalizeReport(
  context: Context,
  measured: Measured & { failures?: Failure[] },
  pull: PullRequest | undefined,
): Promise<Results> {
  const { job, log, signal } = context;
  const { access } = measured;
  const comparison = compare(measured.run, measured.comparator, runInfo(context, access.target));
  let report = withFailures(comparison.report, measured.failures ?? []);
  report = await record(measured, report, { store: access.store, runName: String(job.runId), log });
  if (signal.aborted) return { report, runId: job.runId };

  report = await withOlderCases(context, access, report);
  if (pull) report = await withNamesakes(context, pull, report);
  if (pull) report = { ...report, caveats: [...(await editsOfConfig(context, measured, report)), ...report.caveats] };
  const kept = pull && (await earlierRed(context, pull, report));
  if (pull) report = kept?.report ?? (await withForgottenRed(context, pull, report));
  if (job.payload.merge_group) report = await settleInQueue(context, access, report);
  if (pull)
    report = settle(report, hasLabel(context, pull) ? await acceptanceAfterPush(context, pull, report) : undefined);
  return kept
    ? { ...kept, report }
    : { report, runId: job.runId, pageId: await uploadPage(context, { ...comparison, report }) };
}
