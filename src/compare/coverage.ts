import type { Policy } from '../config/config.ts';
import { isGated, type Row } from '../model/report.ts';
import type { LeftOut } from '../model/run.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestTracks } from '../model/series.ts';
import type { CaseComparison } from './case.ts';
import type { Upgrade } from './upgrade.ts';

function lostDirectionInUpgrade({ upgrade, series }: CaseComparison): boolean {
  return !!upgrade && series.some(({ track, gate }) => track?.better && !track.info && !gate.better);
}

/** The rows that `min-compared` asks for. It leaves out what an upgrade renamed or added, and what is broken on main. */
export function minComparedRows(
  policy: Policy,
  rows: readonly Row[],
  cases: readonly CaseComparison[],
  leftOut?: readonly LeftOut[],
): number {
  const { amount = 0, percent = false } = policy['min-compared'] ?? {};
  if (amount === 0 || (!rows.some(isGated) && cases.some(lostDirectionInUpgrade))) return 0;
  const total = (part: keyof Upgrade): number =>
    cases.reduce((sum, { upgrade }) => sum + (upgrade?.[part].size ?? 0), 0);
  const due = rows.filter((row) => row.status !== 'skipped' && row.status !== 'removed' && !isRunnerMetric(row)).length;
  if (percent) return Math.max(0, Math.ceil((amount * (Math.max(1, due) - total('added'))) / 100));
  const broken = cases
    .filter(({ failsToo }) => failsToo !== undefined)
    .map(({ past }) => latestTracks(past).filter((track) => !isRunnerMetric(track)).length);
  const rest = broken.reduce((left, lost) => left - lost, amount);
  // How many rows a case would give is not known if it never ran or was left out.
  // A run that compared nothing still fails.
  return Math.max(0, Math.max(1, leftOut || broken.includes(0) ? Math.min(rest, due) : rest) - total('superseded'));
}
