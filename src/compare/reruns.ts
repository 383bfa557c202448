import { createHash } from 'node:crypto';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { isFinding, isWorse, type Red, type Role, type Row, rowKey, rowKeyOnHardware } from '../model/report.ts';
import { quote } from '../model/text.ts';
import { failureRow } from './report.ts';

/** A finding stays open until its series has been compared again, so no re-run turns a red commit green by luck. */

/** What is known of the earlier attempts at a commit. */
export interface PreviousVerdict {
  /** Of the last report, if it is still there. */
  rows?: readonly Row[] | undefined;
  /** From the comment's marker, which outlives the report. */
  red?: Red | undefined;
  /** Why one of the two could not be looked up. */
  unreadable?: string | undefined;
}

const CARRIED = 'and not compared again';

function hasBaseline({ baseline, current, status }: Row): boolean {
  return baseline !== null && current !== null && status !== 'incomparable';
}

function hash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

/** The same for two attempts that had a baseline for the same series on the same hardware. */
function coverageOf(rows: readonly Row[]): string {
  return hash(rows.map((row) => `${rowKeyOnHardware(row)} ${hasBaseline(row)}`).join());
}

/** Names a check of a series: against its baseline or its limits, on the row's own hardware or on any. */
function checkId(row: Row, against: 'baseline' | 'limits', ownHardware: boolean): string {
  const series = ownHardware ? rowKeyOnHardware(row) : rowKey(row);
  return hash(`${against} ${series}`);
}

/** Each finding, with the check to repeat. If other hardware passed it too, only the finding's own can clear it. */
function openChecks(rows: readonly Row[], role: Role): { row: Row; id: string }[] {
  if (!rows.some((row) => isFinding(row, role))) return [];
  return groupBy(rows, rowKey).flatMap((series) =>
    series
      .filter((row) => isFinding(row, role))
      .map((row) => {
        const against = row.status === 'regressed' && !isWorse(row) ? 'limits' : 'baseline';
        const alsoElsewhere = series.some(
          (other) => other !== row && (against === 'limits' ? other.compared : hasBaseline(other)),
        );
        return { row, id: checkId(row, against, alsoElsewhere) };
      }),
  );
}

function checksMade(row: Row): string[] {
  const gone = row.status === 'removed';
  return [true, false].flatMap((ownHardware) => [
    ...(gone || hasBaseline(row) ? [checkId(row, 'baseline', ownHardware)] : []),
    ...(gone || row.compared ? [checkId(row, 'limits', ownHardware)] : []),
  ]);
}

/** What the comment's marker keeps of the findings that are not accepted; undefined when there is none. */
export function redOf(rows: readonly Row[], role: Role): Red | undefined {
  const open = openChecks(rows, role).filter(({ row }) => !row.accepted);
  if (open.length === 0) return undefined;
  const compared = Math.max(1, rows.filter((row) => hasBaseline(row) && !isCarried(row)).length);
  return { compared, checks: [...new Set(open.map(({ id }) => id))], complete: true, coverage: coverageOf(rows) };
}

function isCarried({ reason }: Row): boolean {
  return reason.endsWith(CARRIED);
}

function carry(row: Row): Row {
  const note = `found on ${quote(row.hardware)} by an earlier attempt, ${CARRIED}`;
  return isCarried(row) ? row : { ...row, reason: [row.reason, note].filter(Boolean).join('; ') };
}

/** Why a red whose rows are gone may still stand. `settled` has the checks that were made again or carried. */
function whyStillRed(previous: PreviousVerdict, rows: readonly Row[], settled: Set<string>): string | undefined {
  const { red, unreadable } = previous;
  const compared = rows.filter(hasBaseline).length;
  const incomplete = rows.some((row) => row.current !== null && !hasBaseline(row));
  const advice = "Re-run on the earlier attempt's hardware, or push again.";
  const open = red?.checks.filter((id) => !settled.has(id)).length;
  if (open) return `this attempt did not compare ${count(open, 'row')} that an earlier attempt found red. ${advice}`;
  // The first release named no findings, and a marker has room for only some. Any series may then be one of them.
  const hasRows = previous.rows?.some((row) => isFinding(row, 'pr')) || rows.some(isCarried);
  const unnamed = red && !red.complete && !hasRows && red.coverage !== coverageOf(rows);
  if (unnamed && (incomplete || compared < red.compared))
    return `an earlier attempt at this commit was red, and this one had a baseline for only ${compared} series. ${advice}`;
  if (unreadable && incomplete)
    return `some series have no baseline, and an earlier attempt may have found them red. ${unreadable}`;
  return undefined;
}

/**
 * This attempt's rows, with each earlier finding that it did not compare again. A red of which only the marker is left
 * has no row to show, so it becomes a failed one.
 */
export function carryForward(previous: PreviousVerdict, rows: Row[], role: Role): Row[] {
  const earlier = openChecks(previous.rows ?? [], role);
  if (earlier.length === 0 && !previous.red && !previous.unreadable) return rows;
  const settled = new Set([...rows.flatMap(checksMade), ...openChecks(rows, role).map(({ id }) => id)]);
  const carried = earlier.filter(({ id }) => !settled.has(id)).map(({ row }) => carry(row));
  for (const { id } of earlier) settled.add(id);
  const replaced = new Set(carried.map(rowKeyOnHardware));
  const reason = whyStillRed(previous, rows, settled);
  return [
    ...rows.filter((row) => !replaced.has(rowKeyOnHardware(row))),
    ...carried,
    ...(reason ? [failureRow({ what: 're-run', reason })] : []),
  ];
}
