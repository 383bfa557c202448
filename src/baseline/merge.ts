import type { CaseHistory, History, RecordedRun, Track } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import { difference, latestIndex, seriesKey, tracksByKey } from '../model/series.ts';
import { conversion } from '../model/units.ts';

/** Counted for each case, so that frequent runs of a few cases do not push out a nightly run of the rest. */
export const KEPT_RUNS = 100;

/** After this many runs, the runs themselves tell the noise better than their launches do. */
const RUNS_WITH_LAUNCHES = 10;

const KEPT_SEEDS = 8;
const KEPT_IDS = 500;

export function emptyHistory(hardware: string): History {
  return { hardware, runs: [], cases: [], absorbed: [] };
}

/** Six digits are far inside any noise, and halve the stored size. The latest value and exact metrics keep all. */
function shorten(value: number): number {
  return Number(value.toPrecision(6));
}

/** A track, with the index into its values of each run of some other list; -1 for a run that it does not have. */
interface Placed {
  track: Track;
  from: readonly number[];
}

function valueAt({ track, from }: Placed, run: number): number | null {
  const index = from[run] ?? -1;
  return index < 0 ? null : (track.values[index] ?? null);
}

function latestRun({ track, from }: Placed): number {
  const index = latestIndex(track);
  return index < 0 ? -1 : from.lastIndexOf(index);
}

function moveTrack(placed: Placed, runs: readonly string[]): Track {
  const values = runs.map((_, run) => valueAt(placed, run));
  return { ...placed.track, values, steps: placed.track.steps.filter((id) => runs.includes(id)) };
}

function joinTracks(a: Placed, b: Placed, runs: readonly string[]): Track {
  const [older, newer] = latestRun(b) >= latestRun(a) || latestRun(b) < 0 ? [a, b] : [b, a];
  const [old, now] = [older.track, newer.track];
  const factor = conversion(old.unit, now.unit) ?? 1;
  const superseded = now.exact || latestRun(older) >= latestRun(newer) ? -1 : latestRun(older);
  const values: (number | null)[] = [];
  let measured = 0;
  for (let run = 0; run < runs.length; run++) {
    const before = valueAt(older, run);
    const value = valueAt(newer, run) ?? (before === null ? null : before * factor);
    values.push(value !== null && run === superseded ? shorten(value) : value);
    if (value !== null) measured++;
  }
  const launches = new Map<string, number[]>();
  if (measured <= RUNS_WITH_LAUNCHES) {
    for (const run of [...old.launches.map((each) => each.map((value) => value * factor)), ...now.launches]) {
      launches.set(String(run), run);
    }
  }
  return {
    ...now,
    settings: { ...old.settings, ...now.settings },
    work: Object.fromEntries(Object.entries({ ...old.work, ...now.work }).slice(0, KEPT_SEEDS)),
    values,
    launches: [...launches.values()],
    steps: [...new Set([...old.steps, ...now.steps])].filter((id) => runs.includes(id)),
  };
}

/** The case over another list of runs, with a gap at each that it does not have. */
export function realign(item: CaseHistory, runs: string[]): CaseHistory {
  const from = runs.map((id) => item.runs.indexOf(id));
  return { ...item, runs, tracks: item.tracks.map((track) => moveTrack({ track, from }, runs)) };
}

function joinCases(a: CaseHistory, b: CaseHistory, position: (id: string | undefined) => number): CaseHistory {
  const runs = [...new Set([...a.runs, ...b.runs])].sort((x, y) => position(x) - position(y)).slice(-KEPT_RUNS);
  const [fromA, fromB] = [runs.map((id) => a.runs.indexOf(id)), runs.map((id) => b.runs.indexOf(id))];
  const byKey = tracksByKey(a.tracks);
  const joined = new Map<Track, Track>();
  const added: Track[] = [];
  for (const track of b.tracks) {
    const twin = byKey.get(seriesKey(track))?.find((other) => !joined.has(other) && !difference(other, track));
    if (twin) joined.set(twin, joinTracks({ track: twin, from: fromA }, { track, from: fromB }, runs));
    else added.push(moveTrack({ track, from: fromB }, runs));
  }
  const kept = a.tracks
    .filter((track) => joined.has(track) || latestRun({ track, from: fromA }) >= 0)
    .map((track) => joined.get(track) ?? moveTrack({ track, from: fromA }, runs));
  const retired = [a.retired, b.retired].find((id) => position(id) > position(runs.at(-1)));
  return { suite: b.suite, params: b.params, runs, retired, tracks: [...kept, ...added] };
}

/** Puts each run that `runs` lacks after those of its ancestors. `lineage` is newest first. */
function joinRuns(
  runs: readonly RecordedRun[],
  more: readonly RecordedRun[],
  lineage: readonly string[],
): RecordedRun[] {
  const joined = [...runs];
  const known = new Set(runs.map((run) => run.id));
  const isLater = (a: RecordedRun, b: RecordedRun): boolean => {
    const [x, y] = [lineage.indexOf(a.commit), lineage.indexOf(b.commit)];
    return x >= 0 && y >= 0 && x !== y ? x < y : a.time > b.time;
  };
  for (const run of more.filter(({ id }) => !known.has(id))) {
    joined.splice(joined.findLastIndex((other) => !isLater(other, run)) + 1, 0, run);
  }
  return joined;
}

/**
 * Every run of both histories, once. Recording a run and healing after overlapping runs are both this merge, and
 * merging the same thing twice changes nothing.
 */
export function mergeHistories(a: History, b: History, lineage: readonly string[] = []): History {
  const runs = joinRuns(a.runs, b.runs, lineage);
  const positions = new Map(runs.map((run, index) => [run.id, index]));
  const position = (id: string | undefined): number => positions.get(id ?? '') ?? -1;
  const byKey = new Map(a.cases.map((item) => [caseKey(item), item]));
  for (const item of b.cases) {
    const twin = byKey.get(caseKey(item));
    byKey.set(caseKey(item), twin ? joinCases(twin, item, position) : item);
  }
  const cases = [...byKey.values()].filter(({ retired }) => !retired || runs.length - position(retired) <= KEPT_RUNS);
  const used = new Set<string | undefined>();
  for (const item of cases) for (const id of [item.retired, ...item.runs]) used.add(id);
  return {
    hardware: a.hardware,
    runs: runs.filter((run) => used.has(run.id)),
    cases,
    absorbed: [...new Set([...a.absorbed, ...b.absorbed])].slice(-KEPT_IDS),
  };
}

/** The history as it was before its run at `end`. */
export function historyBefore(history: History, end: number): History {
  const runs = history.runs.slice(0, end);
  const kept = new Set(runs.map((run) => run.id));
  const cases = history.cases.flatMap((item) => {
    const ids = item.runs.filter((id) => kept.has(id));
    const retired = kept.has(item.retired ?? '') ? item.retired : undefined;
    return ids.length > 0 ? [{ ...realign(item, ids), retired }] : [];
  });
  return { ...history, runs, cases };
}

/** The history up to its latest run of a commit in `lineage`; undefined when it has none. */
export function ancestralHistory(history: History, lineage: readonly string[]): History | undefined {
  const ancestors = new Set(lineage);
  const end = history.runs.findLastIndex((run) => ancestors.has(run.commit)) + 1;
  if (end === 0) return undefined;
  return end === history.runs.length ? history : historyBefore(history, end);
}
