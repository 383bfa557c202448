import type { Bisection } from '../model/bisection.ts';
import type { Chart } from '../model/chart.ts';
import { isSlowdown, type Row, rowKeyOnHardware, type Step } from '../model/report.ts';
import { isCount } from '../model/runner-metrics.ts';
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

/** The rows that pairs showed to be the code's. A history alone cannot tell a commit from a slow job. */
export function pairedRows({ rows }: Pick<Step, 'rows'>): Row[] {
  return rows.filter(({ pairs }) => pairs !== undefined);
}

/** Blames the last commit of a paired step, if its range holds no other. `parent` is that commit's first parent. */
export function withCulprit(step: Step, parent: string | undefined): Step {
  return step.from === parent && pairedRows(step).length > 0 ? { ...step, culprit: step.to } : step;
}

/** Whether a search of its commits could tell more. */
export function isWorthBisecting(step: Step): boolean {
  const { from, to, culprit, machine, rows } = step;
  // A bisect takes no counts.
  const isOpen = (row: Row): boolean => !row.accepted && !isCount(row);
  return isSlowdown(step) && !culprit && !machine && !!from && from !== to && rows.some(isOpen);
}

/** A step for each culprit, with its rows against its parent, and one with the rows that none explains. */
export function withBisection(step: Step, { culprits, unresolved }: Bisection): Step[] {
  const { from, to } = step;
  const found = culprits.map(
    ({ commit, title, rows, causes }): Step => ({ from, to, culprit: commit, title, rows, causes }),
  );
  const explained = new Set(found.flatMap(({ rows }) => rows.map(rowKeyOnHardware)));
  const rest = step.rows.filter((row) => !explained.has(rowKeyOnHardware(row)));
  const steps = rest.length > 0 ? [...found, { ...step, rows: rest }] : found;
  return steps.map((one, index) =>
    index === steps.length - 1 && unresolved.length > 0 ? { ...one, unresolved } : one,
  );
}
