import { randomBytes } from 'node:crypto';
import type { Store } from '../baseline/store.ts';
import type { Comparator } from '../compare/case.ts';
import { toHistoryEntry } from '../compare/history-entry.ts';
import type { Failure, RunInfo } from '../compare/report.ts';
import { messageOf } from '../model/errors.ts';
import type { History } from '../model/history.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import type { CaseResult, Caveat, Run } from '../model/run.ts';
import { recordedContext } from '../warnings/causes.ts';

interface Recorder {
  store: Store;
  runName: string;
  /** The first parent of the commit. */
  parent(): Promise<string | undefined> | string | undefined;
  log: Log;
}

function hasPairedStep({ cases }: History): boolean {
  return cases.some(({ tracks }) => tracks.some(({ steps, paired }) => steps.length > 0 && paired?.length));
}

/**
 * Records a baseline run, whatever its verdict: a red run must not freeze the baseline. Returns what did not work.
 * `runName` is the workflow run's id, by which `history.ignore` can name this run. `kept` has the cases that an
 * earlier attempt measured, and may have recorded.
 */
export async function record(
  { run, comparator, kept }: { run: Run; comparator: Comparator; kept?: ReadonlySet<CaseResult> },
  { role, commit, time }: RunInfo,
  { store, runName, parent, log }: Recorder,
): Promise<{ failures: Failure[]; caveats: Caveat[] }> {
  const [failures, caveats]: [Failure[], Caveat[]] = [[], []];
  if (role !== 'baseline') return { failures, caveats };
  const id = `${runName}-${randomBytes(4).toString('hex')}`;
  const declared = new Set(run.declared);
  for (const baseline of comparator.baselines) {
    const { hardware, recorded: before } = baseline;
    const fresh = run.cases.filter((result) => !(kept?.has(result) && before?.has(caseKey(result))));
    const recorded = {
      id,
      commit,
      time: time.toISOString(),
      machine: run.machines[hardware] ?? {},
      ...recordedContext(run, hardware),
    };
    const entry = toHistoryEntry(baseline, fresh.map(comparator.compareCase), { run: recorded, declared });
    if (!entry) continue;
    // Without it the page names no culprit, which is no reason to lose the run.
    if (entry.runs[0] && hasPairedStep(entry))
      entry.runs[0].pairedParent = await Promise.resolve(parent()).catch(() => undefined);
    try {
      caveats.push(...(await store.record({ ...entry, renames: comparator.policy.renames })));
      if (entry.runs.length === 0) continue;
      const cases = count(entry.cases.filter(({ retired }) => !retired).length, 'case');
      log.info(`Recorded ${cases} in the baseline of ${hardware}.`);
    } catch (error) {
      failures.push({ what: 'baseline', hardware, reason: `this run could not be recorded: ${messageOf(error)}` });
    }
  }
  return { failures, caveats };
}
