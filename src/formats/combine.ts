import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { Benchmark, Metric } from '../model/run.ts';
import type { RecordedSeries } from '../model/series.ts';
import { groupApart, labelOf, type ParsedBenchmark, withOutcome } from './assemble.ts';
import { excerpt } from './fields.ts';
import { keepNames } from './recorded.ts';

const ADVICE =
  'Under srun or torchrun, only rank 0 should write. ' +
  'Different benchmarks need different names or `params`, or a matrix axis that launches them apart.';

function figureOf({ value, unit }: Metric): string {
  return `${value} ${unit}`.trim();
}

/** The union of the parts' items by name. `textOf` is equal for items that agree. */
function union<T>(
  parts: ParsedBenchmark[],
  itemsOf: (part: ParsedBenchmark) => [string, T][],
  textOf: (item: T) => string,
): [string, T][] {
  const items = parts.flatMap((part) => itemsOf(part).map(([name, item]) => ({ name, item, part })));
  return groupBy(items, ({ name }) => name).map((group) => {
    const { name, item, part } = group[0] as (typeof items)[number];
    const other = group.find((one) => textOf(one.item) !== textOf(item));
    if (!other) return [name, item];
    const there = part.source === other.part.source ? '' : ` in ${part.source}`;
    const values = `${excerpt(textOf(item))}${there}, then ${excerpt(textOf(other.item))}`;
    const cause = `one launch gave differing results for \`${excerpt(name)}\`: ${values}.`;
    throw new InputError(`${other.part.source}: ${labelOf(part)}${cause} ${ADVICE}`);
  });
}

/** Metrics of one benchmark merge, duplicates collapse, and a disagreement is an error. */
export function mergeBenchmarks(all: ParsedBenchmark[]): ParsedBenchmark[] {
  // Telling benchmarks apart changes their parameters, and the caller may yet give up some of them.
  return groupApart(all.map((one) => ({ ...one }))).map((group) => {
    const first = group[0] as ParsedBenchmark;
    const own = first.metrics;
    const alone = group.length === 1 && new Set(own.map(({ metric }) => metric)).size === own.length;
    if (alone) return first;
    const metrics = union(group, (part) => part.metrics.map((metric) => [metric.metric, metric]), figureOf);
    const [digest, unread] = [group.find((part) => part.digest)?.digest, group.flatMap((part) => part.unread ?? [])];
    return withOutcome(group, {
      ...first,
      ...(digest && { digest }),
      ...(unread.length > 0 && { unread }),
      swept: Object.assign({}, ...group.map(({ swept }) => swept)),
      settings: Object.fromEntries(union(group, (part) => Object.entries(part.settings), String)),
      work: Object.fromEntries(union(group, (part) => Object.entries(part.work), String)),
      metrics: metrics.map(([, metric]) => metric),
    });
  });
}

/** A failure stands alone only beside something that was measured. */
export function requireFigures(benchmarks: ParsedBenchmark[], source: string): void {
  if (benchmarks.some(({ metrics }) => metrics.length > 0)) return;
  const skipped = benchmarks[0]?.skipped ? ` The first was skipped: ${benchmarks[0].skipped}.` : '';
  throw (
    benchmarks.find(({ error }) => error)?.error?.() ??
    new InputError(`${source}: holds no results: no benchmark in it ran.${skipped}`)
  );
}

/** Joins everything that one launch wrote. Fields that told no two of its benchmarks apart go no further. */
export function combineBenchmarks(
  parts: { source: string; benchmarks: ParsedBenchmark[] }[],
  { recorded, partial }: { recorded?: readonly RecordedSeries[] | undefined; partial?: boolean | undefined } = {},
): Benchmark[] {
  const all = mergeBenchmarks(parts.flatMap(({ source, benchmarks }) => benchmarks.map((one) => ({ ...one, source }))));
  if (all[0] && !partial) requireFigures(all, all[0].source ?? '');
  const renamed = recorded?.[0] && keepNames(all, recorded);
  return (renamed ? mergeBenchmarks(all) : all).map(
    ({ swept, columns, single, at, source, error, stem, test, ...benchmark }) => benchmark,
  );
}
