import { correctHistory } from '../baseline/corrections.ts';
import { realign } from '../baseline/merge-case.ts';
import type { Store } from '../baseline/store.ts';
import { type Comparator, openComparator } from '../compare/case.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline } from '../model/history.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';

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
    if (!baseline.history) {
      baselines.push(baseline);
      continue;
    }
    const lineage = policy.history.restart.length > 0 ? await store.lineage() : [];
    const { history, caveats } = correctHistory(baseline.history, policy.history, lineage, role);
    baselines.push({ ...baseline, history, caveats: [...baseline.caveats, ...caveats] });
  }
  return openComparator(baselines, policy, role);
}

/**
 * For cases that another job measured, each with the newest `run` that it knew of. Runs that were recorded since may
 * make a suspect of one that can no longer be launched again, so such a case is held against what its own job saw.
 */
export function rewindSuspects(
  comparator: Comparator,
  seen: readonly { result: CaseResult; run: string | undefined }[],
  role: Role,
): Comparator {
  const suspects = seen.filter(({ result }) => comparator.assess(result).suspect);
  if (suspects.length === 0) return comparator;
  const ends = new Map(suspects.map(({ result, run }) => [comparator.assess(result).past, run]));
  const baselines = comparator.baselines.map((baseline): Baseline => {
    const { history } = baseline;
    if (!history) return baseline;
    const order = history.runs.map(({ id }) => id);
    const cases = history.cases.map((item) => {
      const end = order.indexOf(ends.get(item) ?? '');
      return end < 0
        ? item
        : realign(
            item,
            item.runs.filter((id) => order.indexOf(id) <= end),
          );
    });
    return { ...baseline, history: { ...history, cases } };
  });
  return openComparator(baselines, comparator.policy, role);
}
