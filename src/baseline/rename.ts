import type { Baseline, FailedCase, History, Rename } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import { joinCases, realign } from './merge-case.ts';

/**
 * Gives each renamed case the runs of its former name, but for those of a time when it had runs of its own. The former
 * case stays, for jobs whose config still has it.
 */
export function withRenames(history: History, renames: readonly Rename[] = []): History {
  if (renames.length === 0) return history;
  const positions = new Map(history.runs.map(({ id }, index) => [id, index]));
  const position = (id: string | undefined): number => positions.get(id ?? '') ?? -1;
  const stored = new Map(history.cases.map((item) => [caseKey(item), item]));
  const cases = new Map(stored);
  for (const { from, to } of renames) {
    const [former, own] = [stored.get(from), cases.get(caseKey(to))];
    const first = own?.runs[0] ? position(own.runs[0]) : Infinity;
    // A name that comes back was retired in between.
    const last = own?.retired ? position(own.retired) : Infinity;
    const runs = former?.runs.filter((id) => position(id) < first || position(id) >= last) ?? [];
    if (!former || runs.length === 0) continue;
    const copy = { ...realign(former, runs), ...to, retired: undefined };
    cases.set(caseKey(to), own ? joinCases(copy, own, position) : copy);
  }
  return { ...history, cases: [...cases.values()] };
}

/** The failures, each also under its case's new name until that has a history of its own. */
export function renameFailures({ failures = [], history }: Baseline, renames: readonly Rename[] = []): FailedCase[] {
  const byKey = new Map(failures.map((failure) => [caseKey(failure), failure]));
  const renamed = renames.flatMap(({ from, to }) => {
    const failure = byKey.get(from);
    return failure && !history?.cases.some((item) => caseKey(item) === caseKey(to)) ? [{ ...failure, ...to }] : [];
  });
  return [...renamed, ...failures];
}
