import { groupBy } from '../model/groups.ts';
import { benchmarkKey, describeParams } from '../model/params.ts';
import type { Benchmark, CaseResult, Launch } from '../model/run.ts';
import { quote } from '../model/text.ts';

/** A result may carry the value of the compared axis in its name, its parameters or its settings. */

/** The one value that all of a launch's benchmarks have for a parameter, or null if they have several. */
function onlyValue(benchmarks: readonly Benchmark[], name: string): string | null {
  const values = new Set(benchmarks.map(({ params }) => String(params[name])));
  return values.size === 1 ? ([...values][0] ?? null) : null;
}

/** For each benchmark of the base, by its key, the one that is the same on the head but for the axis. */
function counterparts(base: Benchmark[], head: Benchmark[], values: readonly string[]): Map<string, Benchmark> {
  const names = new Set([...base, ...head].flatMap(({ params }) => Object.keys(params)));
  const followsAxis = [...names].filter((name) => onlyValue(base, name) !== null && onlyValue(head, name) !== null);
  const longestFirst = values.filter(Boolean).sort((a, b) => b.length - a.length);
  const byParams = ({ benchmark, params }: Benchmark): string => {
    const others = Object.entries(params).filter(([name]) => !followsAxis.includes(name));
    return benchmarkKey({ benchmark, params: Object.fromEntries(others) });
  };
  const byName = (one: Benchmark): string =>
    byParams({ ...one, benchmark: longestFirst.reduce((name, value) => name.replaceAll(value, '\0'), one.benchmark) });
  const found = new Map<string, Benchmark>();
  const [ofBase, taken] = [new Set(base), new Set<Benchmark>()];
  for (const keyOf of [byParams, byName]) {
    const open = [...base.filter((one) => !found.has(benchmarkKey(one))), ...head.filter((one) => !taken.has(one))];
    for (const [first, second, third] of groupBy(open, keyOf)) {
      if (!first || !second || third || !ofBase.has(first) || ofBase.has(second)) continue;
      found.set(benchmarkKey(first), second);
      taken.add(second);
    }
  }
  return found;
}

export function describeBase({ axis }: Pick<CaseResult, 'axis'>): string {
  return axis ? quote(describeParams({ [axis.name]: axis.first })) : 'the base commit';
}

/** With `ab --axis`, gives the base's benchmarks the names and settings of the head's. Their work stays their own. */
export function withHeadsNames(result: CaseResult): CaseResult {
  const { axis, pairing, baseRepeat } = result;
  const [base, head] = [pairing?.base[0], pairing?.head[0]];
  if (!axis || !pairing || !base || !head) return result;
  const values = [axis.first, result.params[axis.name]].map(String);
  const onHead = counterparts(base.benchmarks, head.benchmarks, values);
  const renamed = (launch: Launch): Launch => ({
    ...launch,
    benchmarks: launch.benchmarks.map((one) => {
      const { benchmark, params, settings } = onHead.get(benchmarkKey(one)) ?? one;
      return { ...one, benchmark, params, settings };
    }),
  });
  const repeat = baseRepeat && renamed(baseRepeat);
  return { ...result, pairing: { ...pairing, base: pairing.base.map(renamed) }, baseRepeat: repeat };
}
