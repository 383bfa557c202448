import { openComparator } from '../compare/case.ts';
import { toTrack } from '../compare/history-entry.ts';
import type { RunComparison, RunInfo } from '../compare/report.ts';
import type { Policy } from '../config/config.ts';
import { digestsOf } from '../model/digests.ts';
import { type Baseline, type History, READER_REVISION } from '../model/history.ts';
import { benchmarkKey, caseKey } from '../model/params.ts';
import { type Benchmark, emptyRun } from '../model/run.ts';
import { seriesOf } from '../model/series.ts';
import { compareRun } from './compare-run.ts';

export function baselineOf(history: History): Baseline {
  const found = history.runs.length > 0;
  const { hardware } = history;
  return {
    hardware,
    state: found ? 'found' : 'first-run',
    history: found ? history : undefined,
    unmeasured: 0,
    caveats: [],
  };
}

/** Two result files, for which nothing is launched. */
export function compareResults(
  { suite, base, head }: { suite: string; base: Benchmark[]; head: Benchmark[] },
  policy: Policy,
  info: RunInfo,
): RunComparison {
  const owner = { suite, params: {}, hardware: '' };
  const tracks = [...seriesOf([{ seed: 0, benchmarks: base }]).values()].map(toTrack);
  const runs = [{ id: 'base', commit: '', time: '', machine: {}, reader: READER_REVISION }];
  // A file cannot be launched again, so it is taken to give its digest at any seed.
  const digests = { base: digestsOf([0, 1].map((seed) => ({ seed, benchmarks: base }))) ?? {} };
  const failed = { base: base.filter((one) => one.failed).map(benchmarkKey) };
  const history = { hardware: '', runs, cases: [{ ...owner, runs: ['base'], digests, failed, tracks }], absorbed: [] };
  const result = { ...owner, command: '', launches: [{ seed: 0, benchmarks: head }], retries: [] };
  const run = { ...emptyRun(), cases: [result], declared: [caseKey(owner)] };
  return compareRun(run, openComparator([baselineOf(history)], policy, 'pr'), info);
}
