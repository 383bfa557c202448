import { groupBy } from '../model/groups.ts';
import type { CaseHistory } from '../model/history.ts';
import { benchmarkKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Benchmark, CaseResult, Launch } from '../model/run.ts';
import { latestTracks, type Series, seriesKey } from '../model/series.ts';

/** A benchmark that failed or was skipped, in a case whose other benchmarks are compared. */
export interface Unmeasured extends Pick<Benchmark, 'benchmark' | 'params'> {
  outcome: 'failed' | 'skipped';
  reason: string;
  /** Whether it fails on the base commit. Undefined when that was not launched, or does not have it. */
  failsOnBase: boolean | undefined;
}

export interface UnmeasuredComparison extends Unmeasured {
  /** It failed, and the commit under test is to blame. */
  broken: boolean;
}

const byKey = (launches: readonly Launch[], keep: (one: Benchmark) => unknown): Map<string, Benchmark[]> => {
  const kept = launches.flatMap(({ benchmarks }) => benchmarks.filter(keep));
  return new Map(groupBy(kept, benchmarkKey).map((same) => [benchmarkKey(same[0] as Benchmark), same]));
};

/** Names what any launch of the head failed or skipped, and takes the values that such a launch lacks out of all. */
export function splitUnmeasured(result: CaseResult): { result: CaseResult; unmeasured: Unmeasured[] } {
  const { launches, retries, pairing } = result;
  const lost = byKey([...launches, ...retries, ...(pairing?.head ?? [])], (one) => one.failed ?? one.skipped);
  if (lost.size === 0) return { result, unmeasured: [] };
  const onBase = byKey(pairing?.base ?? [], (one) => !one.skipped && lost.has(benchmarkKey(one)));
  const unmeasured = [...lost].map(([key, same]): Unmeasured => {
    const { benchmark, params, failed, skipped = '' } = same.find((one) => one.failed) ?? (same[0] as Benchmark);
    const failsOnBase = onBase.get(key)?.some((one) => !!one.failed);
    return { benchmark, params, outcome: failed ? 'failed' : 'skipped', reason: failed ?? skipped, failsOnBase };
  });
  const strip = (launch: Launch): Launch => ({
    ...launch,
    benchmarks: launch.benchmarks.map((one) => {
      const same = lost.get(benchmarkKey(one)) ?? [];
      const isKept = (name: string): boolean => same.every(({ metrics }) => metrics.some((m) => m.metric === name));
      return same.length > 0 ? { ...one, metrics: one.metrics.filter(({ metric }) => isKept(metric)) } : one;
    }),
  });
  const paired = pairing && { pairing: { ...pairing, head: pairing.head.map(strip) } };
  return { result: { ...result, launches: launches.map(strip), retries: retries.map(strip), ...paired }, unmeasured };
}

/**
 * Who is to blame for each failure. The base commit overrules the history, which may be older. Earlier readers kept no
 * failures, nor does a case that failed as a whole. They are then `unrecorded`, and only what had values counts as broken.
 */
export function blameFailures(
  { unmeasured = [], series }: { unmeasured?: Unmeasured[] | undefined; series: ReadonlyMap<string, Series> },
  past: CaseHistory | undefined,
  { role, unrecorded }: { role: Role; unrecorded: boolean },
): UnmeasuredComparison[] {
  if (unmeasured.length === 0) return [];
  // A baseline branch stays in error until what once worked is mended. A row that never fitted is only named.
  const expected = role === 'pr' ? latestTracks(past) : (past?.tracks ?? []);
  const worked = new Set(expected.filter((track) => !series.has(seriesKey(track))).map(benchmarkKey));
  const known = new Set(past?.failed?.[past.runs.at(-1) ?? '']);
  return unmeasured.map((one) => {
    const key = benchmarkKey(one);
    const byHistory = worked.has(key) || (role === 'pr' && !unrecorded && !known.has(key));
    const byBase = role === 'pr' && one.failsOnBase !== undefined ? !one.failsOnBase : undefined;
    return { ...one, broken: one.outcome === 'failed' && (byBase ?? byHistory) };
  });
}
