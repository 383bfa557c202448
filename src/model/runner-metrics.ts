import type { Benchmark } from './run.ts';

/** The benchmark name of what the runner itself observes during a launch, with no set-up. */
const RUNNER_BENCHMARK = '(runner)';

/** The benchmark name of what is counted in a suite's profile. */
export const COUNTS_BENCHMARK = '(profile)';

export const COUNT_METRICS = ['launches', 'graph_launches', 'syncs', 'copies'] as const;

export interface RecordedCounts {
  /** 0 where the profile marks none. */
  steps: number;
  calls: Partial<Record<(typeof COUNT_METRICS)[number], number>>;
}

export function isCount({ benchmark }: { benchmark?: string | undefined }): boolean {
  return benchmark === COUNTS_BENCHMARK;
}

/** Whether it is built in, and not a result of the benchmark's own. */
export function isRunnerMetric(series: { benchmark?: string | undefined }): boolean {
  return series.benchmark === RUNNER_BENCHMARK || isCount(series);
}

export function countsBenchmark({ steps, calls }: RecordedCounts): Benchmark {
  const metrics = Object.entries(calls).map(([metric, count]) => ({
    metric,
    unit: steps > 0 ? 'calls/step' : 'calls',
    value: count / (steps || 1),
    better: 'lower' as const,
    exact: true,
  }));
  return { benchmark: COUNTS_BENCHMARK, params: {}, settings: {}, work: {}, metrics };
}

/** None when nothing was observed. */
export function runnerBenchmarks(seen: { peakMiB: number | undefined; readyMs: number | undefined }): Benchmark[] {
  const figures: [string, string, number | undefined][] = [
    ['peak_gpu_memory', 'MiB', seen.peakMiB],
    ['time_to_ready', 's', seen.readyMs && Math.round(seen.readyMs) / 1000],
  ];
  const metrics = figures.flatMap(([metric, unit, value]) =>
    value ? [{ metric, unit, value, better: 'lower' as const, info: true }] : [],
  );
  return metrics.length > 0 ? [{ benchmark: RUNNER_BENCHMARK, params: {}, settings: {}, work: {}, metrics }] : [];
}
