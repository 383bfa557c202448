import { createHash } from 'node:crypto';
import { applyAcceptance } from '../compare/acceptance.ts';
import type { IssueRecord } from '../model/alert.ts';
import { groupBy } from '../model/groups.ts';
import { median } from '../model/numbers.ts';
import { type Acceptance, isSlowdown, type Report, type Row, rowKeyOnHardware, type Step } from '../model/report.ts';
import { sizeOfRow } from './bisect.ts';
import { pairedRows } from './blame.ts';

/** Which steps get a comment or an issue, whether a slowdown has an issue already, and when that is closed. */

const MAX_WATCHED_SERIES = 50;

/** With no confirmed gain, this many runs in a row show a recovery. One may be luck. */
const RUNS_TO_RECOVER = 3;

/** Marks the rows that the label of the step's PR accepted. They count as they would have on the PR. */
export function withAccepted(step: Step, acceptance: Acceptance): Step {
  const asOnPull = step.rows.map((row): Row => ({ ...row, level: 'fail' }));
  const judged = applyAcceptance(asOnPull, 'pr', acceptance);
  return { ...step, rows: step.rows.map((row, index) => (judged[index]?.accepted ? { ...row, accepted: true } : row)) };
}

function unaccepted(steps: readonly Step[]): Step[] {
  return steps.map((step) => ({ ...step, rows: step.rows.filter((row) => !row.accepted) })).filter(isSlowdown);
}

/** The steps of each PR that gets a comment, with the rows that pairs put down to it. */
export function stepsByPull(steps: readonly Step[]): Step[][] {
  const blamed = steps.filter(({ pull }) => pull !== undefined).map((step) => ({ ...step, rows: pairedRows(step) }));
  return groupBy(unaccepted(blamed), ({ pull }) => String(pull));
}

/** The steps of each issue: those of one range of commits, which has several if a bisect found several culprits. */
export function stepsByIssue(steps: readonly Step[]): Step[][] {
  return groupBy(unaccepted(steps), ({ from, machine }) => `${from} ${machine}`);
}

function seriesHash(row: Row): string {
  return createHash('sha256')
    .update(`${rowKeyOnHardware(row)}${row.unit}`)
    .digest('hex')
    .slice(0, 10);
}

/** Within the limit of where the history was, and nearer to that than to the slowdown. */
function recoveryBound({ recent, baseline, current, change, limit, better }: Row): number {
  const level = recent.length > 0 ? median(recent.slice(-RUNS_TO_RECOVER)) : (baseline ?? 0);
  const room =
    change === null ? Math.abs(current ?? 0) / 2 : (Math.abs(level) * Math.min(limit ?? 0, Math.abs(change) / 2)) / 100;
  return better === 'higher' ? level - room : level + room;
}

/** `steps` are one issue's. `rows` are the run's own, which have the history that a bisect's rows lack. */
export function issueRecordOf(steps: readonly Step[], rows: readonly Row[]): IssueRecord {
  const own = new Map(rows.map((row) => [rowKeyOnHardware(row), row]));
  const watched = steps
    .flatMap((step) => step.rows)
    .sort((a, b) => sizeOfRow(b) - sizeOfRow(a))
    .slice(0, MAX_WATCHED_SERIES)
    .map((row) => (row.recent.length > 0 ? row : (own.get(rowKeyOnHardware(row)) ?? row)));
  const { from = '', to = '', machine } = steps[0] ?? {};
  return {
    from,
    to,
    culprits: steps.flatMap(({ culprit }) => culprit ?? []),
    machine: !!machine,
    series: Object.fromEntries(watched.map((row) => [seriesHash(row), recoveryBound(row)])),
  };
}

/** A re-run sees the same range again, and a run that overlaps another sees one with the same start. */
export function isSameSlowdown(a: IssueRecord, b: IssueRecord): boolean {
  if (a.machine !== b.machine || !Object.keys(a.series).some((hash) => hash in b.series)) return false;
  if (a.culprits.some((commit) => b.culprits.includes(commit))) return true;
  const [sameStart, sameEnd] = [a.from === b.from, a.to === b.to];
  return a.from === a.to || b.from === b.to ? sameStart && sameEnd : sameStart || sameEnd;
}

/** Whether a later look at a slowdown is worth rewriting its issue for. */
export function supersedes(later: IssueRecord, earlier: IssueRecord): boolean {
  const more = later.culprits.length - earlier.culprits.length;
  return more > 0 || (more === 0 && later.to === earlier.to);
}

/** The run's rows for the issue's series, if all are back where they were, or have left the config. Else none. */
export function recoveredRows({ series }: IssueRecord, { rows, steps = [] }: Pick<Report, 'rows' | 'steps'>): Row[] {
  const watched = rows.filter((row) => seriesHash(row) in series);
  const gains = new Set(steps.flatMap((step) => (isSlowdown(step) ? [] : step.rows.map(rowKeyOnHardware))));
  const isBack = (row: Row): boolean => {
    const bound = series[seriesHash(row)] ?? Number.NaN;
    const runs = gains.has(rowKeyOnHardware(row)) ? 1 : RUNS_TO_RECOVER;
    const values = [...row.recent, row.current].slice(-runs);
    const within = (value: number | null): boolean =>
      value !== null && (row.better === 'higher' ? value >= bound : value <= bound);
    return values.length === runs && values.every(within);
  };
  const measured = watched.filter(({ status }) => status !== 'removed');
  return watched.length >= Object.keys(series).length && measured.every(isBack) ? measured : [];
}
