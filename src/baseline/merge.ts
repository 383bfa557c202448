import type { CaseHistory, History } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import { seriesKey, tracksByKey, withCorrectedUnit } from '../model/series.ts';
import { joinCases, KEPT_RUNS } from './merge-case.ts';
import { joinFailures } from './merge-failures.ts';
import { joinRuns } from './order.ts';
import { withRenames } from './rename.ts';

const KEPT_IDS = 500;

export function emptyHistory(hardware: string): History {
  return { hardware, runs: [], cases: [], absorbed: [] };
}

/**
 * Every run of both histories, once. Recording a run and joining the uploads of overlapping runs are both this merge, and
 * merging the same thing twice changes nothing.
 */
export function mergeHistories(a: History, b: History, lineage: readonly string[] = []): History {
  const runs = joinRuns(a.runs, b.runs, lineage);
  const positions = new Map(runs.map((run, index) => [run.id, index]));
  const position = (id: string | undefined): number => positions.get(id ?? '') ?? -1;
  const readerOf = (item: CaseHistory): number => runs[position(item.runs.at(-1))]?.reader ?? 0;
  const corrected = (item: CaseHistory, other: CaseHistory): CaseHistory => {
    if (readerOf(item) >= readerOf(other)) return item;
    const later = tracksByKey(other.tracks);
    return {
      ...item,
      tracks: item.tracks.map((track) => withCorrectedUnit(track, later.get(seriesKey(track))?.[0] ?? track)),
    };
  };
  const byKey = new Map(withRenames(a, b.renames, { stored: true }).cases.map((item) => [caseKey(item), item]));
  for (const item of b.cases) {
    const twin = byKey.get(caseKey(item));
    byKey.set(caseKey(item), twin ? joinCases(corrected(twin, item), corrected(item, twin), position) : item);
  }
  const cases = [...byKey.values()].filter(({ retired }) => !retired || runs.length - position(retired) <= KEPT_RUNS);
  const used = new Set<string | undefined>();
  for (const item of cases) for (const id of [item.retired, ...item.runs]) used.add(id);
  const failures = joinFailures(a, b, { runs, position, lineage });
  return {
    ...(failures.length > 0 && { failures }),
    hardware: a.hardware,
    runs: runs.filter((run) => used.has(run.id)),
    cases,
    absorbed: [...new Set([...a.absorbed, ...b.absorbed])].slice(-KEPT_IDS),
  };
}
