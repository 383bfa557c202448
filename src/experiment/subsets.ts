import type { CaseComparison, Comparator } from '../compare/case.ts';
import { differsAlone, looksWorse } from '../compare/partial-launches.ts';
import type { SeriesComparison } from '../compare/series.ts';
import type { Launch } from '../model/run.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { type CaseState, hasStarts } from './case-state.ts';

/** Which benchmarks a later launch is asked for, in `PERF_BENCHMARKS`. A command is free to ignore that file. */

export interface Subset {
  names: ReadonlySet<string>;
  /** Benchmarks that were not asked for, and that a whole launch of either side gives. */
  others: readonly string[];
  /** Whether a launch of only these may stand for a whole one. */
  accepts?(launch: Launch): boolean;
}

const nameOf = ({ series }: SeriesComparison): string => series.benchmark;

function hasLine(one: SeriesComparison): boolean {
  return /^.+$/.test(nameOf(one)) && !isRunnerMetric(one.series);
}

function subsetOf(state: CaseState, wanted: SeriesComparison[], known: SeriesComparison[]): Subset | undefined {
  // What a server has cached depends on all that it has served, and its starts are compared as wholes.
  if (state.subsets === 'fail' || !state.item.suite.run || hasStarts(state.item.suite)) return undefined;
  const names = new Set(wanted.map(nameOf));
  const others = known.filter((one) => hasLine(one) && !names.has(nameOf(one))).map(nameOf);
  return names.size > 0 && others.length > 0 && wanted.every(hasLine) ? { names, others } : undefined;
}

/** The history is of whole launches, so a launch of the suspects alone may repeat what they showed, and never clear them. */
export function subsetToRetry(state: CaseState, compareCase: Comparator['compareCase']): Subset | undefined {
  const { result } = state;
  const { series, suspects } = compareCase(result);
  const doubted = new Set(suspects);
  if (result.learnsNoise || series.some((one) => one.need === 'relaunch' && !doubted.has(one))) return undefined;
  const subset = subsetOf(state, suspects, series);
  function accepts(launch: Launch): boolean {
    const after = compareCase({ ...result, retries: [...result.retries, launch] });
    const still = new Set(after.suspects);
    return series.every((before, index) => {
      const now = after.series[index];
      if (!now || !doubted.has(before)) return !!now;
      return (
        (still.has(now) || now.limits.reproduced) && !differsAlone(before, now.observed.slice(-1), before.observed)
      );
    });
  }
  return subset && { ...subset, accepts };
}

/** Those that may be red are asked for first, since a red spares the launches that the others need. */
export function subsetToPair(state: CaseState, { series, digests, subject }: CaseComparison): Subset | undefined {
  const { pairingMode, baseUnmeasured, paired } = subject;
  // Only a whole launch shows what the base has that the head lacks, and an output may depend on what ran before it.
  if ((!paired && (pairingMode === 'always' || baseUnmeasured)) || digests.some(({ level }) => level)) return undefined;
  const inDoubt = series.filter(({ need }) => need && need !== 'gain');
  const open = inDoubt.length > 0 ? inDoubt : series.filter(({ need }) => need);
  const isOnBase = (one: SeriesComparison): boolean => !!(one.track ?? one.pairs);
  const alone = open.filter((one) => hasLine(one) && isOnBase(one) && !one.needsWhole);
  if (alone.length < open.length && !alone.some(looksWorse)) return undefined;
  return subsetOf(state, alone, series.filter(isOnBase));
}

/** What a launch made of a subset: `whole` if it ran the others too, and `short` if it did not measure all of it. */
export function coverageOf({ benchmarks }: Launch, { names, others }: Subset): 'whole' | 'short' | 'subset' {
  const given = new Set(benchmarks.map(({ benchmark }) => benchmark));
  if (others.every((name) => given.has(name))) return 'whole';
  const measured = new Set(benchmarks.flatMap(({ benchmark, metrics }) => (metrics.length > 0 ? benchmark : [])));
  return [...names].every((name) => measured.has(name)) ? 'subset' : 'short';
}

export function ranTheSame(a: Launch, b: Launch): boolean {
  const ran = ({ partial, benchmarks }: Launch): string =>
    partial ? [...new Set(benchmarks.map(({ benchmark }) => benchmark))].sort().join('\n') : '';
  return ran(a) === ran(b);
}
