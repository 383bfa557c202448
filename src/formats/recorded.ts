import { groupBy } from '../model/groups.ts';
import { slug } from '../model/names.ts';
import { benchmarkKey, type Params, paramsKey } from '../model/params.ts';
import type { ColumnRole } from '../model/roles.ts';
import type { RecordedSeries } from '../model/series.ts';
import type { ParsedBenchmark } from './assemble.ts';
import { has, pick } from './fields.ts';

/** A result is read as its baseline was, so that another row or column in it renames nothing. */

/** The series of a file that stands for the baseline. */
export function recordedFrom(benchmarks: ParsedBenchmark[]): RecordedSeries[] {
  return benchmarks.flatMap(({ benchmark, params, settings: stated, swept, metrics }) => {
    const settings = { ...stated, ...swept };
    return metrics.map(({ metric }) => ({ benchmark, params, settings, metric }));
  });
}

export function recordedRoles(recorded: readonly RecordedSeries[] = []): Map<string, ColumnRole> {
  const names = new Set([...new Set(recorded.map(({ params }) => params))].flatMap(Object.keys));
  return new Map([
    ...[...new Set(recorded.map(({ metric }) => metric))].map((name) => [slug(name), 'metric'] as const),
    ...[...names].map((name) => [slug(name), 'identity'] as const),
  ]);
}

/** Whether each further parameter of a benchmark was a setting of that value before, or is a column that is new. */
function extendsName(one: ParsedBenchmark, { params, settings }: RecordedSeries): boolean {
  return Object.entries(one.params).every(
    ([name, value]) =>
      has(params, name) ||
      (name === 'block' && !has(settings, name)) ||
      (has(settings, name) ? String(settings[name]) === String(value) : has(one.columns ?? {}, name)),
  );
}

/**
 * Gives a recorded benchmark's name to the one benchmark that is the same but for which of its fields are parameters.
 * False when all had a recorded name already.
 */
export function keepNames(benchmarks: ParsedBenchmark[], recorded: readonly RecordedSeries[]): boolean {
  const known = new Set(recorded.map(benchmarkKey));
  const gives = ({ metrics }: ParsedBenchmark, name: string): boolean =>
    metrics.length === 0 || metrics.some(({ metric }) => metric === name);
  const added = new Set(benchmarks.filter((one) => !known.has(benchmarkKey(one))));
  if (added.size === 0) return false;
  const given = new Map(benchmarks.map((one) => [benchmarkKey(one), one]));
  const absent = recorded.filter((series) => {
    const one = given.get(benchmarkKey(series));
    return !one || !gives(one, series.metric);
  });
  for (const alike of groupBy(absent, ({ params }) => Object.keys(params).sort().join('\0'))) {
    const names = Object.keys(alike[0]?.params ?? {});
    const unnamed = alike.every(({ benchmark }) => !benchmark);
    const keyOf = ({ benchmark, stem = benchmark, params, swept }: ParsedBenchmark): string =>
      `${unnamed ? stem : benchmark}\0${paramsKey(pick({ ...swept, ...params }, ...names) as Params)}`;
    const candidates = new Map(groupBy(added, keyOf).map((same) => [keyOf(same[0] as ParsedBenchmark), same]));
    for (const series of groupBy(alike, benchmarkKey)) {
      const old = series[0] as RecordedSeries;
      const [one, ...others] =
        candidates
          .get(benchmarkKey(old))
          ?.filter((it) => series.some(({ metric }) => gives(it, metric)) && extendsName(it, old)) ?? [];
      if (!one || others.length > 0) continue;
      added.delete(one);
      const moved = Object.entries(one.params).filter(([name]) => !has(old.params, name) && name !== 'block');
      Object.assign(one, {
        benchmark: old.benchmark,
        params: old.params,
        swept: undefined,
        settings: { ...Object.fromEntries(moved), ...one.settings },
      });
    }
  }
  return true;
}
