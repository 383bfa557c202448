import type { FailureKind } from '../model/failure.ts';
import type { FailedCase } from '../model/history.ts';
import { shortCommit } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import { quote } from '../model/text.ts';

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
