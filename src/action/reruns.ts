import { withFailures } from '../compare/failures.ts';
import { findComment } from '../github/comment.ts';
import type { PullRequest } from '../github/event.ts';
import type { Results } from '../github/results.ts';
import { messageOf } from '../model/errors.ts';
import { isFinding, type Report, type Row, rowKey, rowKeyOnHardware } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import type { Context } from './context.ts';

/** A re-run that lands on hardware with no history must not turn a red commit green. */

const hasBoth = (row: Row): boolean => row.baseline !== null && row.current !== null;
const lacksBaseline = (row: Row): boolean => row.baseline === null && row.current !== null;

/** For a report with a finding that is not accepted, how many of its rows were held against a baseline. */
export function redOf({ rows, role }: Report): number | undefined {
  return rows.some((row) => isFinding(row, role) && !row.accepted) ? rows.filter(hasBoth).length : undefined;
}

function couldBeBlind({ verdict, rows }: Report): boolean {
  return verdict === 'not-compared' || (verdict === 'passed' && rows.some(lacksBaseline));
}

/** Whether `report` had nothing to compare with for something that `earlier` found. */
function overlooks(report: Report, earlier: Report): boolean {
  const findings = earlier.rows.filter((row) => isFinding(row, 'pr'));
  if (report.verdict === 'not-compared') return findings.length > 0;
  const seen = new Set(report.rows.filter(hasBoth).map(rowKeyOnHardware));
  const blind = new Set(report.rows.filter(lacksBaseline).map(rowKey));
  return findings.some((row) => row.baseline !== null && blind.has(rowKey(row)) && !seen.has(rowKeyOnHardware(row)));
}

/** The results of an earlier attempt at this commit, where they stand in place of `report`. */
export async function earlierRed(
  { job, results }: Context,
  pull: PullRequest,
  report: Report,
): Promise<Results | undefined> {
  if (!couldBeBlind(report) || !job.hasArtifacts) return undefined;
  const earlier = await results.latest(pull, report.commit);
  if (typeof earlier !== 'object' || !overlooks(report, earlier.report)) return undefined;
  const text =
    'These are the results of an earlier attempt at this commit: the latest had nothing to compare them with.';
  const caveats: Caveat[] = [
    { level: 'warning', text },
    ...earlier.report.caveats.filter((caveat) => caveat.text !== text),
  ];
  return { ...earlier, report: { ...earlier.report, caveats } };
}

/** "Re-run all jobs" deletes the earlier attempts' artifacts, which leaves the comment as the only trace of a red. */
export async function withForgottenRed(
  { api, inputs, job, log }: Context,
  pull: PullRequest,
  report: Report,
): Promise<Report> {
  if (job.attempt === 1 || !couldBeBlind(report)) return report;
  const comment = await findComment(api, { pull: pull.number, name: inputs.name }).catch((error) => {
    log.info(`Could not look up the verdict of the attempt before: ${messageOf(error)}`);
  });
  const red = comment?.commit === report.commit && comment.red;
  const compared = report.rows.filter(hasBoth).length;
  if (!red || compared >= red) return report;
  const reason = `an earlier attempt at this commit was red with a baseline for ${red} series, and this one had a baseline for ${compared}. Re-run on the earlier attempt's hardware, or push again.`;
  return withFailures(report, [{ what: 're-run', reason }]);
}
