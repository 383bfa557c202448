import { renameFailures, withRenames } from '../baseline/rename.ts';
import { selectHistory } from '../baseline/select.ts';
import type { Store } from '../baseline/store.ts';
import { type Comparator, openComparator } from '../compare/case.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline, FailedCase } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';

export function isIgnored({ commit }: FailedCase, { history }: Policy): boolean {
  return history.ignore.some((name) => name.length >= 7 && commit.startsWith(name));
}

/** Reads each hardware key's history, as the config's `history` corrects it. */
export async function loadComparator(
  store: Store,
  keys: Iterable<string>,
  policy: Policy,
  role: Role,
): Promise<Comparator> {
  const baselines: Baseline[] = [];
  for (const hardware of new Set(keys)) {
    const baseline = await store.load(hardware);
    const lineage = baseline.history && policy.history.restart.length > 0 ? await store.lineage() : [];
    const corrections = { ...policy.history, lineage, role };
    const renamed = baseline.history && withRenames(baseline.history, policy.renames);
    const { history, caveats = [] } = renamed ? selectHistory(renamed, { corrections }) : {};
    const failures = renameFailures(baseline, policy.renames).filter((failure) => !isIgnored(failure, policy));
    baselines.push({ ...baseline, history, failures, caveats: [...baseline.caveats, ...caveats] });
  }
  return openComparator(baselines, policy, role);
}

/**
 * For cases that another job measured, each with the newest `run` that it knew of. Runs that were recorded since may
 * make a suspect of one that can no longer be retried, so such a case is compared with what its own job saw.
 */
export function rewindSuspects(
  comparator: Comparator,
  seen: readonly { result: CaseResult; run: string | undefined }[],
  role: Role,
): Comparator {
  const suspects = seen.filter(({ result }) => {
    const { needsRetry, need } = comparator.compareCase(result);
    return needsRetry || (need && need !== 'gain');
  });
  if (suspects.length === 0) return comparator;
  const baselines = comparator.baselines.map((baseline): Baseline => {
    const own = suspects.filter(({ result }) => result.hardware === baseline.hardware);
    const upTo = new Map(own.map(({ result, run }) => [caseKey(result), run]));
    return { ...baseline, history: baseline.history && selectHistory(baseline.history, { upTo }).history };
  });
  return openComparator(baselines, comparator.policy, role);
}
