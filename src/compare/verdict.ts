import { isInconclusive } from '../model/inconclusive.ts';
import { type Acceptance, isFinding, isGated, type Report, type Verdict } from '../model/report.ts';
import { applyAcceptance } from './acceptance.ts';

export const FAIL_ON = ['inconclusive', 'regression', 'error', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];

export function verdictOf(report: Pick<Report, 'rows' | 'role' | 'baselines' | 'minCompared' | 'leftOut'>): Verdict {
  const { rows, role, baselines, minCompared } = report;
  if (rows.some((row) => row.status === 'failed') || baselines.some(({ state }) => state === 'unreadable'))
    return 'error';
  const findings = rows.filter((row) => isFinding(row, role));
  const open = findings.filter((row) => !row.accepted);
  if (open.length > 0) return open.some((row) => row.status === 'regressed') ? 'regressed' : 'changed';
  if (findings.length > 0) return 'accepted';
  if (rows.length === 0 && report.leftOut?.length) return 'not-needed';
  return rows.some(isGated) && rows.filter((row) => row.compared).length >= minCompared ? 'passed' : 'not-compared';
}

/** Works out the verdict from the rows, under this acceptance or none. A stored report's own verdict is ignored. */
export function withVerdict(
  report: Omit<Report, 'verdict' | 'regressions'>,
  acceptance: Acceptance | undefined,
): Report {
  const rows = applyAcceptance(report.rows, report.role, acceptance);
  const regressions = rows.filter((row) => row.status === 'regressed' && row.level === 'fail').length;
  const result = { verdict: verdictOf({ ...report, rows }), regressions };
  // First for the order of the JSON's fields, and last to replace stored ones.
  return { ...result, ...report, rows, acceptance, ...result };
}

export function isClean(verdict: Verdict): boolean {
  return verdict === 'passed' || verdict === 'accepted' || verdict === 'not-needed';
}

export function failsGate(report: Report, failOn: FailOn = 'regression'): boolean {
  const { verdict, minCompared } = report;
  if (failOn === 'never' || failOn === 'error') return failOn === verdict;
  if (failOn === 'inconclusive' && isInconclusive(report)) return true;
  return verdict === 'not-compared' ? minCompared > 0 : !isClean(verdict);
}
