import { groupBy } from '../model/groups.ts';
import {
  type Acceptance,
  type AcceptedFinding,
  isFinding,
  type Role,
  type Row,
  rowKey,
  slowdownOf,
} from '../model/report.ts';

/** The noise allowed for on a row that has no limit of its own, such as one that broke a `max` with no baseline. */
const DEFAULT_ALLOWANCE = 1.05;

function allowance({ limit, better }: Row): number {
  return limit === null ? DEFAULT_ALLOWANCE : slowdownOf(better === 'higher' ? -limit : limit, better);
}

/**
 * What a label on a PR with these rows accepts. Beside real findings it takes in slowdowns that came close, since the
 * next measurement of the same code may find them just over the limit.
 */
export function findingsOf(rows: readonly Row[]): AcceptedFinding[] {
  if (!rows.some((row) => isFinding(row, 'pr'))) return [];
  return groupBy(rows, rowKey).flatMap((series) =>
    series.flatMap((row): AcceptedFinding[] => {
      const { change, current, hardware } = row;
      const close = row.limit !== null && change !== null && slowdownOf(change, row.better) ** 2 > allowance(row);
      if (!close && !isFinding(row, 'pr')) return [];
      const except = series
        .filter((other) => other.compared && other.hardware !== hardware)
        .map((other) => other.hardware);
      return [{ key: rowKey(row), except, status: isFinding(row, 'pr') ? row.status : 'regressed', change, current }];
    }),
  );
}

/** A slowdown stays accepted until it has grown by the row's own limit. */
function covers(finding: AcceptedFinding, row: Row): boolean {
  if (finding.status !== row.status || finding.except.includes(row.hardware)) return false;
  if (row.status !== 'regressed') return true;
  if (finding.change !== null && row.change !== null) {
    return slowdownOf(row.change, row.better) <= slowdownOf(finding.change, row.better) * allowance(row);
  }
  const growth = Math.abs((row.current ?? 0) / (finding.current ?? 0));
  const worse = row.better ? slowdownOf(100 * (growth - 1), row.better) : Math.max(growth, 1 / growth);
  return row.current === finding.current || worse <= allowance(row);
}

/** The acceptances of PRs that are merged together. Their worst slowdowns multiply, on any hardware. */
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

/** The rows, with `accepted` set on exactly the findings that this acceptance covers. */
export function applyAcceptance(rows: readonly Row[], role: Role, acceptance: Acceptance | undefined): Row[] {
  const byKey = new Map(groupBy(acceptance?.findings ?? [], ({ key }) => key).map((same) => [same[0]?.key, same]));
  return rows.map((row) => {
    const waivable = isFinding(row, role) && row.accept !== false;
    const covered = waivable && byKey.get(rowKey(row))?.some((finding) => covers(finding, row));
    return covered || row.accepted ? { ...row, accepted: covered || undefined } : row;
  });
}
