import type { Policy } from '../config/config.ts';
import { isGated, type Row } from '../model/report.ts';
import type { LeftOut } from '../model/run.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestTracks } from '../model/series.ts';
import type { CaseComparison } from './case.ts';

/** The rows that `min-compared` asks for. It leaves out what an upgrade renamed or added, and what is broken on main. */
export function minComparedRows(
  policy: Policy,
  rows: readonly Row[],
  cases: readonly CaseComparison[],
  leftOut?: readonly LeftOut[],
): number {
  const { amount = 0, percent = false } = policy['min-compared'] ?? {};
  const upgrades = cases.flatMap(({ upgrade }) => upgrade ?? []);
  if (amount === 0 || (!rows.some(isGated) && upgrades.some(({ lostDirection }) => lostDirection))) return 0;
  const added = upgrades.reduce((sum, upgrade) => sum + upgrade.added, 0);
  const superseded = upgrades.flatMap((upgrade) => upgrade.superseded).length;
  const due = rows.filter((row) => row.status !== 'skipped' && row.status !== 'removed' && !isRunnerMetric(row)).length;
  if (percent) return Math.max(0, Math.ceil((amount * (Math.max(1, due) - added)) / 100));
  const broken = cases
    .filter(({ failsToo }) => failsToo !== undefined)
    .map(({ past }) => latestTracks(past).filter((track) => !isRunnerMetric(track)).length);
  if (cases.some(({ unmeasured }) => unmeasured.some((one) => one.outcome === 'failed'))) broken.push(0);
  const rest = broken.reduce((left, lost) => left - lost, amount);
  // How many rows a case would give is not known if it never ran or was left out.
  // A run that compared nothing still fails.
  return Math.max(0, Math.max(1, leftOut || broken.includes(0) ? Math.min(rest, due) : rest) - superseded);
}
