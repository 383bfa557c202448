import { InputError } from '../model/errors.ts';
import { benchmarkKey } from '../model/params.ts';
import type { Benchmark } from '../model/run.ts';

/** Joins the files of one launch. */
export function combineBenchmarks(parts: { source: string; benchmarks: Benchmark[] }[]): Benchmark[] {
  const joined = new Map<string, Benchmark>();
  for (const { source, benchmarks } of parts) {
    for (const next of benchmarks) {
      const known = joined.get(benchmarkKey(next)) ?? { ...next, metrics: [] };
      joined.set(benchmarkKey(next), known);
      for (const metric of next.metrics) {
        const twin = known.metrics.find((other) => other.metric === metric.metric);
        if (!twin) known.metrics.push(metric);
        else if (twin.value !== metric.value) {
          throw new InputError(
            `${source}: differing results for \`${metric.metric}\` in one launch. Under srun or torchrun, only rank 0 should write.`,
          );
        }
      }
    }
  }
  return [...joined.values()];
}
