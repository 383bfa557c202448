import { randomBytes } from 'node:crypto';
import type { Store } from '../baseline/store.ts';
import { additionOf } from '../compare/addition.ts';
import { type Comparison, compare, type Occasion } from '../compare/compare.ts';
import { bareRow } from '../compare/series-row.ts';
import { settle } from '../compare/verdict.ts';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { DEFAULT_SUITE } from '../model/params.ts';
import type { Run } from '../model/run.ts';
import type { Yardstick } from './yardstick.ts';

export interface ConcludeOptions {
  store: Store;
  occasion: Occasion;
  /** The workflow run's id, by which `history.ignore` can name this run. */
  runName: string;
  log: Log;
}

/** Compares, and on a baseline branch records, whatever the verdict: a red run must not freeze the baseline. */
export async function conclude(run: Run, yardstick: Yardstick, options: ConcludeOptions): Promise<Comparison> {
  const { store, occasion, log } = options;
  const { baselines, assess, policy } = yardstick;
  const { report, charts } = compare(run, baselines, assess, policy, occasion);
  if (occasion.role !== 'baseline') return { report, charts };

  const id = `${options.runName}-${randomBytes(4).toString('hex')}`;
  const declared = new Set(run.declared);
  for (const { hardware, history } of baselines) {
    const recorded = { id, commit: occasion.commit, time: report.time, machine: run.machines[hardware] ?? {} };
    const addition = additionOf(hardware, run.cases.map(assess), { run: recorded, declared, history });
    if (!addition) continue;
    try {
      await store.record(addition);
      log.info(`Recorded ${count(addition.cases.filter(({ retired }) => !retired).length, 'case')} in the baseline of ${hardware}.`);
    } catch (error) {
      const place = { suite: DEFAULT_SUITE, params: {}, hardware };
      const row = { ...bareRow(place, 'failed', `this run could not be recorded: ${messageOf(error)}`), benchmark: 'baseline' };
      report.rows.push(row);
      charts.push({ row, runs: [], values: [], steps: [] });
    }
  }
  return { report: settle(report, undefined), charts };
}
