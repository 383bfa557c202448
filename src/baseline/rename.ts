import type { Baseline, CaseHistory, FailedCase, History, Rename } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import { renamedBenchmark } from '../model/renames.ts';
import { seriesKey } from '../model/series.ts';
import { joinCases, realign } from './merge-case.ts';

/** Gives a renamed benchmark the tracks and failures of its former name, unless it has its own. */
function renameBenchmarks(item: CaseHistory, names: Record<string, string>, keepFormer: boolean): CaseHistory {
  const stored = new Set(item.tracks.map(seriesKey));
  const tracks = item.tracks.flatMap((track) => {
    const renamed = { ...track, benchmark: renamedBenchmark(track.benchmark, names) };
    return stored.has(seriesKey(renamed)) ? track : keepFormer ? [track, renamed] : renamed;
  });
  const failed = Object.entries(item.failed ?? {}).map(([run, keys]) => {
    const renamed = keys.map((key) => key.replace(/^[^\0]*/, (name) => renamedBenchmark(name, names)));
    return [run, [...new Set([...keys, ...renamed])]];
  });
  return { ...item, tracks, ...(item.failed && { failed: Object.fromEntries(failed) }) };
}

/**
 * Gives each renamed case the runs of its former name, but for those of a time when it had runs of its own. The former
 * case stays, for jobs whose config still has it, and so does a former benchmark in a history that is `stored`.
 */
export function withRenames(history: History, renames: readonly Rename[] = [], { stored = false } = {}): History {
  if (renames.length === 0) return history;
  const positions = new Map(history.runs.map(({ id }, index) => [id, index]));
  const position = (id: string | undefined): number => positions.get(id ?? '') ?? -1;
  const recorded = new Map(history.cases.map((item) => [caseKey(item), item]));
  const cases = new Map(recorded);
  for (const { from, to, benchmarks } of renames) {
    const [former, own] = [recorded.get(from), cases.get(caseKey(to))];
    if (own && benchmarks) cases.set(from, renameBenchmarks(own, benchmarks, stored));
    const first = own?.runs[0] ? position(own.runs[0]) : Infinity;
    // A name that comes back was retired in between.
    const last = own?.retired ? position(own.retired) : Infinity;
    const runs = former?.runs.filter((id) => position(id) < first || position(id) >= last) ?? [];
    if (!former || benchmarks || runs.length === 0) continue;
    const copy = { ...realign(former, runs), ...to, retired: undefined };
    cases.set(caseKey(to), own ? joinCases(copy, own, position) : copy);
  }
  return { ...history, cases: [...cases.values()] };
}

/** The failures, each also under its case's new name until that has a history of its own. */
export function renameFailures({ failures = [], history }: Baseline, renames: readonly Rename[] = []): FailedCase[] {
  const byKey = new Map(failures.map((failure) => [caseKey(failure), failure]));
  const renamed = renames.flatMap(({ from, to }) => {
    const failure = byKey.get(from);
    return failure && !history?.cases.some((item) => caseKey(item) === caseKey(to)) ? [{ ...failure, ...to }] : [];
  });
  return [...renamed, ...failures];
}
