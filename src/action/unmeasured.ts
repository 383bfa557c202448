import { unmeasuredOf } from '../github/target.ts';
import { messageOf } from '../model/errors.ts';
import { type BaselineSummary, isFinding, type Report, shortCommit } from '../model/report.ts';
import type { BaselineAccess, Context } from './context.ts';

/** A finding's own baseline may be older than its hardware's, and then more commits could be to blame for it. */
export async function withOlderCases(
  { log }: Context,
  { target, ancestry }: BaselineAccess,
  report: Report,
): Promise<Report> {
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
    const unmeasured = distance ? await unmeasuredOf(target, distance) : 0;
    baselines.push({ ...baseline, unmeasured: Math.max(baseline.unmeasured, unmeasured) });
  }
  return { ...report, baselines };
}
