import { groupBy } from '../model/groups.ts';
import {
  type Acceptance,
  type AcceptedFinding,
  badness,
  isFinding,
  type Report,
  type Row,
  rowKey,
  type Verdict,
} from '../model/report.ts';

export const FAIL_ON = ['regression', 'error', 'never'] as const;
export type FailOn = (typeof FAIL_ON)[number];

/** The noise allowed for on a row that has no limit of its own, such as one that broke a `max` with no baseline. */
const DEFAULT_ALLOWANCE = 1.05;

function allowance({ limit, better }: Row): number {
  return limit === null ? DEFAULT_ALLOWANCE : badness(better === 'higher' ? -limit : limit, better);
}

/**
 * What a label given on this report accepts. Beside real findings it takes in slowdowns that came close, since the
 * next measurement of the same code may find them just over the limit.
 */
export function findingsOf({ rows, role }: Report): AcceptedFinding[] {
  if (!rows.some((row) => isFinding(row, role))) return [];
  return groupBy(rows, rowKey).flatMap((series) =>
    series.flatMap((row): AcceptedFinding[] => {
      const { change, current, hardware } = row;
      const close = row.limit !== null && change !== null && badness(change, row.better) ** 2 > allowance(row);
      if (!close && !isFinding(row, role)) return [];
      const except = series
        .filter((other) => other.compared && other.hardware !== hardware)
        .map((other) => other.hardware);
      return [{ key: rowKey(row), except, status: isFinding(row, role) ? row.status : 'regressed', change, current }];
    }),
  );
}

/** A slowdown stays accepted until it has grown by the row's own limit. */
function covers(finding: AcceptedFinding, row: Row): boolean {
  if (finding.status !== row.status || finding.except.includes(row.hardware)) return false;
  if (row.status !== 'regressed') return true;
  if (finding.change !== null && row.change !== null) {
    return badness(row.change, row.better) <= badness(finding.change, row.better) * allowance(row);
  }
  const growth = Math.abs((row.current ?? 0) / (finding.current ?? 0));
  const worse = row.better ? badness(100 * (growth - 1), row.better) : Math.max(growth, 1 / growth);
  return row.current === finding.current || worse <= allowance(row);
}

/** The consents of PRs that are merged together. Their worst slowdowns multiply, on any hardware. */
export function compound(acceptances: readonly Acceptance[]): Acceptance | undefined {
  if (acceptances.length <= 1) return acceptances[0];
  const product = new Map<string, AcceptedFinding>();
  for (const { findings } of acceptances) {
    const worst = findings.toSorted((a, b) => Math.abs(a.change ?? 0) - Math.abs(b.change ?? 0));
    for (const [id, finding] of new Map(worst.map((one) => [`${one.status} ${one.key}`, one]))) {
      const before = product.get(id)?.change ?? 0;
      const change = finding.change === null ? null : before + finding.change + (before * finding.change) / 100;
      product.set(id, { ...finding, except: [], change });
    }
  }
  return { by: [...new Set(acceptances.map(({ by }) => by))].join(', '), event: '', findings: [...product.values()] };
}

function verdictOf({ rows, role, baselines, minCompared }: Report): Verdict {
  if (rows.some((row) => row.status === 'failed') || baselines.some(({ state }) => state === 'unreadable'))
    return 'error';
  const findings = rows.filter((row) => isFinding(row, role));
  const open = findings.filter((row) => !row.accepted);
  if (open.length > 0) return open.some((row) => row.status === 'regressed') ? 'regressed' : 'changed';
  if (findings.length > 0) return 'accepted';
  return rows.filter((row) => row.compared).length < Math.max(1, minCompared) ? 'not-compared' : 'passed';
}

/** The report with its verdict worked out afresh from its rows, under this acceptance or none. */
export function settle(report: Report, acceptance: Acceptance | undefined): Report {
  const accepted = new Map<string, AcceptedFinding[]>();
  for (const finding of acceptance?.findings ?? [])
    accepted.set(finding.key, [...(accepted.get(finding.key) ?? []), finding]);
  const rows = report.rows.map((row) => {
    const covered = isFinding(row, report.role) && accepted.get(rowKey(row))?.some((finding) => covers(finding, row));
    return covered || row.accepted ? { ...row, accepted: covered || undefined } : row;
  });
  const regressions = rows.filter((row) => row.status === 'regressed' && row.level === 'fail').length;
  const settled = { ...report, rows, regressions, acceptance };
  return { ...settled, verdict: verdictOf(settled) };
}

export function failsGate({ verdict, minCompared }: Report, failOn: FailOn = 'regression'): boolean {
  if (failOn !== 'regression') return failOn === 'error' && verdict === 'error';
  return verdict === 'not-compared' ? minCompared > 0 : verdict !== 'passed' && verdict !== 'accepted';
}
