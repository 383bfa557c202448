import type { Policy } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { type Report, type Role, type Row, rowKeyOnHardware } from '../model/report.ts';
import { quote } from '../model/text.ts';
import { checksMadeBy, type Finding, findingsIn, isSummary, summaryCheck } from './checks.ts';
import { keepSuites } from './left-out.ts';
import { failureRow, NOTHING_COMPARED, type RunComparison } from './report.ts';

/**
 * What is known of one commit, from any number of shards, attempts and runs. A finding stays open until a later row
 * decides it, so no re-run turns a red commit green by luck.
 */
export interface CommitResults {
  /** Oldest first. A run that leaves a suite out takes it from the one before. */
  runs: readonly RunComparison[];
  findings: readonly Finding[];
  /** The checks of findings whose rows are gone. */
  openChecks: readonly string[];
  decides(check: string): boolean;
}

export const NO_RESULTS: CommitResults = { runs: [], findings: [], openChecks: [], decides: () => false };

/** Associative and idempotent, so it does not matter which results were merged and stored before the others came. */
export function merge(earlier: CommitResults, later: CommitResults): CommitResults {
  return {
    runs: [...earlier.runs.filter((run) => !later.runs.includes(run)), ...later.runs],
    findings: [...earlier.findings.filter(({ check }) => !later.decides(check)), ...later.findings],
    openChecks: [...new Set([...earlier.openChecks.filter((check) => !later.decides(check)), ...later.openChecks])],
    decides: (check) => later.decides(check) || earlier.decides(check),
  };
}

/** Of one attempt, or of a stored report. */
export function resultsOf(run: Omit<RunComparison, 'charts'>, role: Role): CommitResults {
  const findings = findingsIn(run.rows, role);
  const [found, made] = [new Set(findings.map(({ check }) => check)), checksMadeBy(run.rows)];
  const { openChecks = [] } = run;
  return { runs: [{ charts: [], ...run }], findings, openChecks, decides: (check) => found.has(check) || made(check) };
}

/** What fits beside the longest comment. */
const MAX_NAMED_CHECKS = 32;
const MAX_SUMMARIES = 4;

/**
 * The short form of a report, which outlives its artifact: the checks of what is red and not accepted. An error clears
 * nothing, so it keeps those of the commit's `earlier` marker, which the run may have failed to read.
 */
export function markerChecks({ rows, role, verdict, openChecks = [] }: Report, earlier: readonly string[]): string[] {
  const own = findingsIn(rows, role).flatMap(({ check, row }) => (row.accepted ? [] : check));
  const all = [...new Set([...(verdict === 'error' ? earlier : []), ...openChecks, ...own])];
  const named = all.filter((check) => !isSummary(check));
  const summaries = [...all.filter(isSummary), ...(named.length > MAX_NAMED_CHECKS ? [summaryCheck(rows, role)] : [])];
  return [...named.slice(0, MAX_NAMED_CHECKS), ...[...new Set(summaries)].slice(0, MAX_SUMMARIES)];
}

/** The newest finding of a series stands for all of them on its hardware, and keeps their checks for later attempts. */
function withFindings(rows: Row[], findings: readonly Finding[]): Row[] {
  const shown = new Set(rows);
  if (findings.every(({ row }) => shown.has(row))) return rows;
  const open = new Map<string, Row>();
  for (const same of groupBy(findings, ({ row }) => rowKeyOnHardware(row))) {
    const row = same.at(-1)?.row;
    if (!row) continue;
    const note = `found on ${quote(row.hardware)} by an earlier attempt, and not decided again`;
    const carried = !shown.has(row) && !row.carried;
    const reason = [row.reason, note].filter(Boolean).join('; ');
    const checks = [...new Set(same.map(({ check }) => check))];
    open.set(rowKeyOnHardware(row), { ...row, checks, ...(carried && { carried, reason }) });
  }
  return [...rows.filter((row) => !open.has(rowKeyOnHardware(row))), ...open.values()];
}

/** What is reported: the newest run, with the suites that it left out and the findings that it did not decide. */
export function combined({ runs, findings, openChecks: given }: CommitResults, policy: Policy): RunComparison {
  const whole = runs.reduce<RunComparison | undefined>((before, run) => keepSuites(run, before, policy), undefined);
  const newest = whole ?? NOTHING_COMPARED;
  const rows = withFindings(newest.rows, findings);
  const withRows = new Set(findings.map(({ check }) => check));
  const openChecks = given.filter((check) => !withRows.has(check));
  if (openChecks.length === 0) return { ...newest, rows, openChecks: undefined };
  const what = openChecks.some(isSummary) ? 'every row' : count(openChecks.length, 'row');
  const reason = `this attempt did not decide ${what} that an earlier attempt found red. Re-run on the earlier attempt's hardware, or push again.`;
  // A red attempt may stop before it has decided every series, and an error is something that no label can accept.
  if (findings.length > 0)
    return { ...newest, rows, openChecks, caveats: [{ level: 'warning', text: `Also, ${reason}` }, ...newest.caveats] };
  return { ...newest, rows: [...rows, failureRow({ what: 're-run', reason })], openChecks };
}
