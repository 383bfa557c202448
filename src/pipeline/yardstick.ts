import { correctHistory } from '../baseline/corrections.ts';
import type { Store } from '../baseline/store.ts';
import { type Yardstick, yardstickOf } from '../compare/assess.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline } from '../model/history.ts';
import type { Role } from '../model/report.ts';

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
