import type { Benchmark } from './run.ts';

/** The benchmark name of what the runner itself observes during a launch, with no set-up. */
const RUNNER_BENCHMARK = '(runner)';

export function isRunnerMetric({ benchmark }: { benchmark?: string | undefined }): boolean {
  return benchmark === RUNNER_BENCHMARK;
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
