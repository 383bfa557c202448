import { withFailures } from '../compare/failures.ts';
import type { PullRequest } from '../github/event.ts';
import { messageOf } from '../model/errors.ts';
import { type Report, rowKeyOnHardware } from '../model/report.ts';
import type { Context } from './context.ts';

function seriesOf({ rows }: Report): string {
  return rows.map(rowKeyOnHardware).join();
}

/**
 * A `name` has one comment and one set of results, which a label replays. Were two jobs of a run to share it, the green
 * of the later would hide the red of the earlier.
 */
export async function withNamesakes(
  { job, results, log }: Context,
  pull: PullRequest,
  report: Report,
): Promise<Report> {
  if (!job.hasArtifacts) return report;
  const other = await results.own(pull).catch((error) => {
    log.info(`Could not tell whether another job of this run has the same \`name\`: ${messageOf(error)}`);
  });
  if (other?.attempt !== job.attempt || other.report.commit !== report.commit) return report;
  if (seriesOf(other.report) === seriesOf(report)) return report;
  const reason =
    'another job of this run has reported under the same `name`, and only one report can be kept. Give each job its own `name`, or join them with `mode: measure` and `mode: report`.';
  return withFailures(report, [{ what: 'name', reason }]);
}
