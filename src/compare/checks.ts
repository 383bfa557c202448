import { createHash } from 'node:crypto';
import { groupBy } from '../model/groups.ts';
import { isFinding, isGated, isWorse, type Role, type Row, rowKey, rowKeyOnHardware } from '../model/report.ts';

/**
 * A check is the comparison that must be made again to clear a finding. It has a short id, so that the comment's marker
 * can keep it when the finding's row is gone.
 */

type Against = 'pairs' | 'baseline' | 'limits';

export interface Finding {
  check: string;
  row: Row;
}

/** Stands for the findings that a marker had no room for: whether any was paired, and the rows that had a baseline. */
const SUMMARY = /^([pb])(\d+)-(\w*)$/;

export const isSummary = (check: string): boolean => SUMMARY.test(check);

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

function checkId(row: Row, against: Against, ownHardware: boolean): string {
  return hash(`${against} ${ownHardware ? rowKeyOnHardware(row) : rowKey(row)}`);
}

function hasBaseline({ baseline, current, status }: Row): boolean {
  return baseline !== null && current !== null && status !== 'incomparable';
}

/** It was measured, and nothing says whether it is slower. */
export function isUndecided(row: Row): boolean {
  return row.status === 'unsure' || (row.current !== null && !hasBaseline(row));
}

/** Pairs can clear any finding. The history cannot overrule them. */
function decidedAgainst(row: Row): Against[] {
  if (row.status === 'removed') return ['pairs', 'baseline', 'limits'];
  if (row.status === 'unsure') return [];
  // A digest is compared, and has no values.
  const compared = hasBaseline(row) || (row.status === 'unchanged' && row.compared);
  const levels: Against[] = !compared ? [] : row.method === 'paired' ? ['pairs', 'baseline'] : ['baseline'];
  return row.compared ? [...levels, 'limits'] : levels;
}

function foundAgainst(row: Row): Against {
  if (row.status === 'regressed' && !isWorse(row)) return 'limits';
  return row.method === 'paired' ? 'pairs' : 'baseline';
}

/** If other hardware compared the series too, only a finding's own hardware can clear it. */
export function findingsIn(rows: readonly Row[], role: Role): Finding[] {
  if (!rows.some((row) => isFinding(row, role))) return [];
  return groupBy(rows, rowKey).flatMap((series) =>
    series
      .filter((row) => isFinding(row, role))
      .flatMap((row) => {
        const against = foundAgainst(row);
        const elsewhere = series.some(
          (other) => other !== row && (against === 'limits' ? other.compared : hasBaseline(other)),
        );
        return (row.checks ?? [checkId(row, against, elsewhere)]).map((check) => ({ check, row }));
      }),
  );
}

/** The same for two attempts that had a baseline for the same series on the same hardware. */
function coverageOf(rows: readonly Row[]): string {
  return hash(rows.map((row) => `${rowKeyOnHardware(row)} ${hasBaseline(row)}`).join());
}

export function summaryCheck(rows: readonly Row[], role: Role): string {
  const paired = rows.some((row) => isFinding(row, role) && foundAgainst(row) === 'pairs');
  return `${paired ? 'p' : 'b'}${Math.max(1, rows.filter(hasBaseline).length)}-${coverageOf(rows)}`;
}

/** Any series may be among the unnamed findings, so the attempt must decide the same series, or all that it measured. */
function decidesSummary(rows: readonly Row[], check: string): boolean {
  const [, level, compared, coverage] = SUMMARY.exec(check) ?? [];
  const unpaired = (row: Row): boolean => isGated(row) && hasBaseline(row) && row.method !== 'paired';
  if (rows.some((row) => row.status === 'unsure' || (level === 'p' && unpaired(row)))) return false;
  return (
    coverage === coverageOf(rows) || (!rows.some(isUndecided) && rows.filter(hasBaseline).length >= Number(compared))
  );
}

/** Whether an attempt with these rows made a check. Most attempts are never asked, so they hash nothing. */
export function checksMadeBy(rows: readonly Row[]): (check: string) => boolean {
  let made: Set<string> | undefined;
  const idsOf = (row: Row): string[] =>
    decidedAgainst(row).flatMap((against) => [checkId(row, against, true), checkId(row, against, false)]);
  return (check) => {
    if (isSummary(check)) return decidesSummary(rows, check);
    made ??= new Set(rows.flatMap(idsOf));
    return made.has(check);
  };
}

/** Whether only pairs of this row's series can make one of the checks. */
export function needsPairs(checks: readonly string[]): (row: Row) => boolean {
  const open = new Set(checks);
  const all = checks.some((check) => SUMMARY.exec(check)?.[1] === 'p');
  return (row) => all || [true, false].some((own) => open.has(checkId(row, 'pairs', own)));
}
