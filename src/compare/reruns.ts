import { isFinding, type Report, type Row, rowKey, rowKeyOnHardware, type Verdict } from '../model/report.ts';

/** A re-run that lands on hardware with no history must not turn a red commit green. */

const hasBoth = (row: Row): boolean => row.baseline !== null && row.current !== null;
const lacksBaseline = (row: Row): boolean => row.baseline === null && row.current !== null;

export function rowsWithBaseline(rows: readonly Row[]): number {
  return rows.filter(hasBoth).length;
}

/** For a report with a finding that is not accepted, how many of its rows had a baseline. */
export function redCount({ rows, role }: Report): number | undefined {
  return rows.some((row) => isFinding(row, role) && !row.accepted) ? rowsWithBaseline(rows) : undefined;
}

export function passesUncompared(verdict: Verdict, rows: readonly Row[]): boolean {
  return verdict === 'not-compared' || (verdict === 'passed' && rows.some(lacksBaseline));
}

/** Whether `rows` lack a baseline for something that `earlier` found. */
export function missesFinding(verdict: Verdict, rows: readonly Row[], earlier: readonly Row[]): boolean {
  const findings = earlier.filter((row) => isFinding(row, 'pr'));
  if (verdict === 'not-compared') return findings.length > 0;
  const seen = new Set(rows.filter(hasBoth).map(rowKeyOnHardware));
  const uncompared = new Set(rows.filter(lacksBaseline).map(rowKey));
  return findings.some(
    (row) => row.baseline !== null && uncompared.has(rowKey(row)) && !seen.has(rowKeyOnHardware(row)),
  );
}
