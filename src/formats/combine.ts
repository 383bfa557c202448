import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { Benchmark, Metric } from '../model/run.ts';
import { groupApart, labelOf, type ParsedBenchmark } from './assemble.ts';
import { excerpt } from './fields.ts';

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
    return {
      ...first,
      ...(digest && { digest }),
      ...(unread.length > 0 && { unread }),
      settings: Object.fromEntries(union(group, (part) => Object.entries(part.settings), String)),
      work: Object.fromEntries(union(group, (part) => Object.entries(part.work), String)),
      metrics: metrics.map(([, metric]) => metric),
    };
  });
}

/** Joins everything that one launch wrote. Fields that told no two of its benchmarks apart go no further. */
export function combineBenchmarks(parts: { source: string; benchmarks: ParsedBenchmark[] }[]): Benchmark[] {
  const all = parts.flatMap(({ source, benchmarks }) => benchmarks.map((one) => Object.assign(one, { source })));
  return mergeBenchmarks(all).map(({ swept, columns, single, at, source, ...benchmark }) => benchmark);
}
