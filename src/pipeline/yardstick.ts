import { correctHistory } from '../baseline/corrections.ts';
import { realign } from '../baseline/merge-case.ts';
import type { Store } from '../baseline/store.ts';
import { type Yardstick, yardstickOf } from '../compare/assess.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline } from '../model/history.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';

/** Reads each hardware key's history, as the config's `history` corrects it. */
export async function loadYardstick(
  store: Store,
  keys: Iterable<string>,
  policy: Policy,
  role: Role,
): Promise<Yardstick> {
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
  return yardstickOf(baselines, policy, role);
}

/**
 * For cases that another job measured, each with the newest `run` that it knew of. Runs that were recorded since may
 * make a suspect of one that can no longer be launched again, so such a case is held against what its own job saw.
 */
export function rewindSuspects(
  yardstick: Yardstick,
  seen: readonly { result: CaseResult; run: string | undefined }[],
  role: Role,
): Yardstick {
  const suspects = seen.filter(({ result }) => yardstick.assess(result).suspect);
  if (suspects.length === 0) return yardstick;
  const ends = new Map(suspects.map(({ result, run }) => [yardstick.assess(result).past, run]));
  const baselines = yardstick.baselines.map((baseline): Baseline => {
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
  return yardstickOf(baselines, yardstick.policy, role);
}
