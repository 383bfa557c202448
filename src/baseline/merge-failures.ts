import type { CaseHistory, FailedCase, History, RecordedRun } from '../model/history.ts';
import { caseKey } from '../model/params.ts';

/** The runs of both histories. */
interface Order {
  runs: readonly RecordedRun[];
  position(id: string | undefined): number;
  /** Newest first. */
  lineage: readonly string[];
}

function casesOf({ cases }: History): Map<string, CaseHistory> {
  return new Map(cases.map((item) => [caseKey(item), item]));
}

/** The failures of two histories that still stand, with those of `b` on top. */
export function joinFailures(a: History, b: History, { runs, position, lineage }: Order): FailedCase[] {
  if (!a.failures && !b.failures) return [];
  const [ofA, ofB] = [casesOf(a), casesOf(b)];

  /** Whether `other` measured or dropped the case after it failed. The commits tell, where both are known. */
  function isOvertaken(failure: FailedCase, own: CaseHistory | undefined, other: CaseHistory | undefined): boolean {
    const latest = (item: CaseHistory | undefined): number => position(item?.retired ?? item?.runs.at(-1));
    const [failed = -1, measured = -1] = [failure, runs[latest(other)]].map((one) =>
      lineage.indexOf(one?.commit ?? ''),
    );
    return failed >= 0 && measured >= 0 && failed !== measured ? measured < failed : latest(other) > latest(own);
  }

  const standing = new Map<string, FailedCase>();
  for (const failure of a.failures ?? []) {
    const key = caseKey(failure);
    if (!isOvertaken(failure, ofA.get(key), ofB.get(key))) standing.set(key, failure);
  }
  for (const failure of b.failures ?? []) {
    const key = caseKey(failure);
    // A run that is being recorded has no past of its own: it follows that of `a`.
    if (isOvertaken(failure, ofB.get(key) ?? ofA.get(key), ofA.get(key))) continue;
    // A launch that the budget cut short has no kind, so the earlier crash stands.
    const kind = failure.kind ?? standing.get(key)?.kind;
    standing.delete(key);
    standing.set(key, { ...failure, kind });
  }
  return [...standing.values()];
}
