import type { Chart } from '../model/chart.ts';
import { rowKeyOnHardware, type Step } from '../model/report.ts';
import type { Culprit } from '../model/year.ts';

/** By hardware key, the culprits of a recorded run's steps that its baseline does not tell: those found after it was saved. */
export function bisectedCulprits(steps: readonly Step[], charts: readonly Chart[]): Map<string, Culprit[]> {
  const found = new Map<string, Culprit[]>();
  const blamed = steps.flatMap(({ culprit, rows }) => (culprit ? rows.map((row) => ({ row, commit: culprit })) : []));
  const byRow = new Map(blamed.length > 0 ? charts.map((chart) => [rowKeyOnHardware(chart.row), chart]) : []);
  for (const { row, commit } of blamed) {
    const { runs = [], values = [], run: to } = byRow.get(rowKeyOnHardware(row)) ?? {};
    const from = runs.findLast((_, index) => values[index] !== null);
    if (!from || !to || from.commit === to.pairedParent) continue;
    const own = found.get(row.hardware) ?? [];
    if (!own.some((one) => one.from === from.id && one.commit === commit))
      found.set(row.hardware, [...own, { from: from.id, to: to.id, commit }]);
  }
  return found;
}
