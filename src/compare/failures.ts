import { type FailureKind, failureLine } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import type { FailedCase } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { shortCommit } from '../model/report.ts';
import type { CaseResult, Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import type { CaseComparison } from './case.ts';

/** A case that is broken on the baseline branch is not this PR's error. */

/**
 * The commit that fails in the same way, if one is known. A launch of the base overrules the history, which may be
 * older. A crash and a hang count as the same way to fail, and an invalid result as another.
 */
export function whereItFailsToo(
  kind: FailureKind | undefined,
  baseCheck: CaseResult['baseCheck'],
  recorded: FailedCase | undefined,
): string | undefined {
  const other = baseCheck ? baseCheck.failureKind : recorded?.kind;
  return kind && other && (kind === 'invalid') === (other === 'invalid') ? (baseCheck ?? recorded)?.commit : undefined;
}

export function describeFailsToo(commit: string): string {
  return `fails on the baseline branch too${commit && ` (${quote(shortCommit(commit))})`}`;
}

export function failsTooCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const broken = cases.filter(({ failsToo }) => failsToo !== undefined);
  return groupBy(broken, ({ failsToo, subject }) => `${failsToo} ${!subject.baseCheck}`).map((same) => {
    const [{ failsToo = '', failure, subject }] = same as [CaseComparison];
    const names = listSome(same.map((one) => quote(describeCase(one.subject))));
    const text = `Not compared, as it ${describeFailsToo(failsToo)}: ${names}. In this run: ${failure && failureLine(failure)}`;
    // Both sides ran in this job, so a fault that they share may still be the PR's, such as a package that it upgrades.
    const inconclusive = subject.baseCheck && `${count(same.length, 'case')} failed on the base too`;
    return { level: 'warning', text, ...(inconclusive && { inconclusive }) };
  });
}
