import type { Policy } from '../config/config.ts';
import { isGated, type Row } from '../model/report.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import type { CaseComparison } from './case.ts';
import type { Upgrade } from './upgrade.ts';

function lostDirectionInUpgrade({ upgrade, series }: CaseComparison): boolean {
  return !!upgrade && series.some(({ track, gate }) => track?.better && !track.info && !gate.better);
}

/** The rows that `min-compared` asks for. It does not ask for what an upgrade of the readers renamed or added. */
export function minComparedRows(policy: Policy, rows: readonly Row[], cases: readonly CaseComparison[]): number {
  const { amount = 0, percent = false } = policy['min-compared'] ?? {};
  if (amount === 0 || (!rows.some(isGated) && cases.some(lostDirectionInUpgrade))) return 0;
  const total = (part: keyof Upgrade): number =>
    cases.reduce((sum, { upgrade }) => sum + (upgrade?.[part].size ?? 0), 0);
  const due = rows.filter((row) => row.status !== 'skipped' && row.status !== 'removed' && !isRunnerMetric(row)).length;
  return Math.max(
    0,
    percent ? Math.ceil((amount * (Math.max(1, due) - total('added'))) / 100) : amount - total('superseded'),
  );
}
