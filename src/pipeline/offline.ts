import { selectHistory } from '../baseline/select.ts';
import { type CaseSamples, openComparator } from '../compare/case.ts';
import { toTrack } from '../compare/history-entry.ts';
import { compareRun, type RunComparison, type RunInfo } from '../compare/report.ts';
import { latestTracks } from '../compare/rows.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline, History } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import { type Benchmark, emptyRun } from '../model/run.ts';
import { seriesKey, seriesOf } from '../model/series.ts';

/** Comparisons in which nothing is launched: of two result files, and of a history's latest values with its past. */

function baselineOf(history: History): Baseline {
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

export function compareResults(
  { suite, base, head }: { suite: string; base: Benchmark[]; head: Benchmark[] },
  policy: Policy,
  info: RunInfo,
): RunComparison {
  const owner = { suite, params: {}, hardware: '' };
  const tracks = [...seriesOf([{ seed: 0, benchmarks: base }]).values()].map(toTrack);
  const runs = [{ id: 'base', commit: '', time: '', machine: {} }];
  const history = { hardware: '', runs, cases: [{ ...owner, runs: ['base'], tracks }], absorbed: [] };
  const result = { ...owner, command: '', launches: [{ seed: 0, benchmarks: head }], retries: [] };
  const run = { ...emptyRun(), cases: [result], declared: [caseKey(owner)] };
  return compareRun(run, openComparator([baselineOf(history)], policy, 'pr'), info);
}

/** Each history's latest run against those before it. Cases that it did not measure are shown as skipped. */
export function compareLatest(histories: readonly History[], policy: Policy, info: RunInfo): RunComparison {
  const subjects = histories.flatMap(({ hardware, runs, cases }) =>
    cases
      .filter(({ retired }) => !retired)
      .map(
        (item): CaseSamples => ({
          suite: item.suite,
          params: item.params,
          hardware,
          series: new Map(latestTracks(item).map((one) => [seriesKey(one), { ...one, values: one.values.slice(-1) }])),
          planned: 1,
          retries: 0,
          launchable: false,
          skipped: item.runs.at(-1) === runs.at(-1)?.id ? undefined : 'not in the latest run',
        }),
      ),
  );
  const baselines = histories.map((whole) =>
    baselineOf(selectHistory(whole, { before: whole.runs.at(-1)?.id }).history),
  );
  const comparator = openComparator(baselines, policy, info.role);
  const run = { ...emptyRun(), declared: subjects.map(caseKey) };
  return compareRun(run, comparator, info, subjects.map(comparator.compareSamples));
}
