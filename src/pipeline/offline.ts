import { historyBefore } from '../baseline/merge.ts';
import { openComparator } from '../compare/case.ts';
import { toHistoryEntry } from '../compare/history-entry.ts';
import { compare, type ReportWithCharts, type RunInfo } from '../compare/report.ts';
import type { Policy } from '../config/config.ts';
import type { Baseline, CaseHistory, History } from '../model/history.ts';
import { benchmarkKey, caseKey } from '../model/params.ts';
import type { Benchmark, CaseResult, Run } from '../model/run.ts';

/** Comparisons in which nothing is launched: of two result files, and of a history's latest values with its past. */

function runOf(cases: CaseResult[]): Run {
  return { cases, declared: cases.map(caseKey), machines: {}, caveats: [], seconds: 0 };
}

function found(hardware: string, history: History | undefined): Baseline {
  return { hardware, state: history ? 'found' : 'first-run', history, unmeasured: 0, caveats: [] };
}

export function compareResults(
  { suite, base, head }: { suite: string; base: Benchmark[]; head: Benchmark[] },
  policy: Policy,
  info: RunInfo,
): ReportWithCharts {
  const resultOf = (benchmarks: Benchmark[]): CaseResult => ({
    suite,
    params: {},
    hardware: '',
    command: '',
    launches: [{ seed: 0, benchmarks }],
    retries: [],
  });
  const recorded = { id: 'base', commit: '', time: '', machine: {} };
  // The base is only read: a rule that failed it would leave nothing to compare with.
  const first = openComparator([], { ...policy, rules: [] }, 'baseline').assess(resultOf(base));
  const history = toHistoryEntry('', [first], {
    run: recorded,
    declared: new Set(),
    history: undefined,
  });
  return compare(runOf([resultOf(head)]), openComparator([found('', history)], policy, 'pr'), info);
}

/** A case's latest run, as the launch that would have given its values. */
function latestResult({ suite, params, tracks }: CaseHistory, hardware: string): CaseResult {
  const given = tracks.filter((track) => typeof track.values.at(-1) === 'number');
  const seed = given.flatMap((track) => Object.keys(track.work))[0] ?? '0';
  const benchmarks = new Map<string, Benchmark>();
  for (const track of given) {
    const { benchmark, metric, unit, better, info, exact, settings } = track;
    const owner = benchmarks.get(benchmarkKey(track)) ?? {
      benchmark,
      params: track.params,
      settings,
      work: track.work[seed] ?? {},
      metrics: [],
    };
    owner.metrics.push({ metric, unit, better, info, exact, value: track.values.at(-1) ?? null });
    benchmarks.set(benchmarkKey(track), owner);
  }
  return {
    suite,
    params,
    hardware,
    command: '',
    launches: [{ seed: Number(seed), benchmarks: [...benchmarks.values()] }],
    retries: [],
  };
}

/** Each history's latest run against those before it. Cases that it did not measure are shown as skipped. */
export function compareLatest(histories: readonly History[], policy: Policy, info: RunInfo): ReportWithCharts {
  const cases = histories.flatMap(({ hardware, runs, cases: all }) =>
    all
      .filter(({ retired }) => !retired)
      .map((item) => ({ ...latestResult(item, hardware), skipped: item.runs.at(-1) !== runs.at(-1)?.id })),
  );
  const baselines = histories.map((history) =>
    found(history.hardware, history.runs.length > 1 ? historyBefore(history, history.runs.length - 1) : undefined),
  );
  const comparison = compare(runOf(cases), openComparator(baselines, policy, info.role), info);
  for (const row of comparison.report.rows) if (row.status === 'skipped') row.reason = 'not in the latest run';
  return comparison;
}
