import { DIGEST_RUNS } from '../model/digests.ts';
import { type CaseHistory, RUNS_WITH_LAUNCHES, type RunLaunches, type Track } from '../model/history.ts';
import { present, withGaps } from '../model/numbers.ts';
import { latestIndex, seriesKey, tracksByKey, valuesIn, whyIncomparable } from '../model/series.ts';
import { conversion } from '../model/units.ts';
import { filled } from './format.ts';

/** Counted for each case, so that frequent runs of a few cases do not push out a nightly run of the rest. */
export const KEPT_RUNS = 100;

const KEPT_SEEDS = 8;

/** Enough starts that three slow ones in a row are a proof, and few enough to follow a change in the noise. */
const KEPT_RUNS_WITH_STARTS = 15;

/** Where the runs of a case go in another list of runs. */
interface Layout {
  runs: readonly string[];
  /** For each of the case's runs, its new position; -1 when it is dropped. */
  to: number[];
}

interface Placed {
  track: Track;
  layout: Layout;
}

function layoutOf({ runs: own }: CaseHistory, runs: readonly string[]): Layout {
  return { runs, to: own.map((id) => runs.indexOf(id)) };
}

/** The values at their new positions, those of a later track on top. */
function placeValues(...tracks: [Placed, ...Placed[]]): (number | null)[] {
  const values = new Array<number>(tracks[0].layout.runs.length).fill(Number.NaN);
  for (const { track, layout } of tracks) {
    for (let index = 0; index < track.values.length; index++) {
      const position = layout.to[index] ?? -1;
      const value = track.values[index];
      if (position >= 0 && typeof value === 'number') values[position] = value;
    }
  }
  return withGaps(values);
}

function latestRun({ track, layout }: Placed): number {
  return layout.to[latestIndex(track)] ?? -1;
}

/** The ids that are still among the runs, each once. */
function keptIds({ runs }: Layout, older: string[] = [], newer: string[] = []): string[] {
  const ids = older.concat(newer);
  return ids.filter((id, index) => ids.indexOf(id) === index && runs.includes(id));
}

/** The launches of runs that are still there. Once the history is long, they matter only while runs keep adding to them. */
function keptLaunches({ runs }: Layout, all: readonly RunLaunches[], values: (number | null)[]): RunLaunches[] {
  if (all.length === 0) return [];
  const position = ({ run }: RunLaunches): number => runs.indexOf(run ?? '');
  const distinct = [...new Map(all.map((one) => [one.run ?? String(one.starts), one])).values()];
  const known = distinct.filter((one) => !one.run || position(one) >= 0).sort((a, b) => position(a) - position(b));
  if (present(values).length <= RUNS_WITH_LAUNCHES) return known;
  const learning = known.some((one) => one.starts.length > 1 && position(one) >= runs.length - RUNS_WITH_LAUNCHES);
  return learning ? known.filter(({ starts }) => starts.length > 1).slice(-KEPT_RUNS_WITH_STARTS) : [];
}

function moveTrack(placed: Placed): Track {
  const { track, layout } = placed;
  const paired = track.paired && keptIds(layout, track.paired);
  const launches = track.launches.filter(({ run }) => !run || layout.runs.includes(run));
  return { ...track, values: placeValues(placed), launches, steps: keptIds(layout, track.steps), paired };
}

function inUnit(track: Track, unit: string): Track {
  const factor = conversion(track.unit, unit) ?? 1;
  if (factor === 1) return track;
  const values = valuesIn(track, unit);
  const scaled = (start: number[]): number[] => start.map((value) => value * factor);
  return { ...track, values, launches: track.launches.map((run) => ({ ...run, starts: run.starts.map(scaled) })) };
}

function latestWork(old: Track['work'], now: Track['work']): Track['work'] {
  if (!filled(old)) return now;
  const others = Object.entries(old).filter(([seed]) => !(seed in now));
  return others.length === 0 ? now : Object.fromEntries([...Object.entries(now), ...others].slice(0, KEPT_SEEDS));
}

function joinTracks(a: Placed, b: Placed): Track {
  const [older, newer] = latestRun(b) >= latestRun(a) || latestRun(b) < 0 ? [a, b] : [b, a];
  const now = newer.track;
  const old = inUnit(older.track, now.unit);
  const values = placeValues({ track: old, layout: older.layout }, newer);
  const steps = keptIds(newer.layout, old.steps, now.steps);
  const ratios = (old.stepRatios ?? now.stepRatios) && Object.entries({ ...old.stepRatios, ...now.stepRatios });
  return {
    ...now,
    settings: filled(old.settings) ? { ...old.settings, ...now.settings } : now.settings,
    work: latestWork(old.work, now.work),
    values,
    launches: keptLaunches(newer.layout, [...old.launches, ...now.launches], values),
    steps,
    stepRatios: ratios && Object.fromEntries(ratios.filter(([id]) => steps.includes(id))),
    paired: (old.paired ?? now.paired) && keptIds(newer.layout, old.paired, now.paired),
  };
}

/** The case over another list of runs, with a gap at each that it does not have. */
export function realign(item: CaseHistory, runs: string[]): CaseHistory {
  const layout = layoutOf(item, runs);
  return { ...item, runs, tracks: item.tracks.map((track) => moveTrack({ track, layout })) };
}

/** Both histories of one case. `position` orders their runs. */
export function joinCases(a: CaseHistory, b: CaseHistory, position: (id: string | undefined) => number): CaseHistory {
  const runs = [...new Set([...a.runs, ...b.runs])].sort((x, y) => position(x) - position(y)).slice(-KEPT_RUNS);
  const [ofA, ofB] = [layoutOf(a, runs), layoutOf(b, runs)];
  const byKey = tracksByKey(a.tracks);
  const joined = new Map<Track, Track>();
  const added: Track[] = [];
  for (const track of b.tracks) {
    const twin = byKey.get(seriesKey(track))?.find((other) => !joined.has(other) && !whyIncomparable(other, track));
    if (twin) joined.set(twin, joinTracks({ track: twin, layout: ofA }, { track, layout: ofB }));
    else added.push(moveTrack({ track, layout: ofB }));
  }
  const kept = a.tracks
    .filter((track) => joined.has(track) || latestRun({ track, layout: ofA }) >= 0)
    .map((track) => joined.get(track) ?? moveTrack({ track, layout: ofA }));
  const retired = [a.retired, b.retired].find((id) => position(id) > position(runs.at(-1)));
  const latest = position(b.runs.at(-1)) >= position(a.runs.at(-1)) ? b : a;
  const [timed, config] = [latest.seconds ?? a.seconds, latest.config ?? a.config];
  const seconds = timed && { ...timed, build: timed.build ?? a.seconds?.build ?? b.seconds?.build };
  const recent = <T>(byRun: Record<string, T>): Record<string, T> | undefined => {
    const entries = Object.entries(byRun).filter(([id]) => runs.includes(id, -DIGEST_RUNS));
    return entries.length > 0 ? Object.fromEntries(entries) : undefined;
  };
  const [digests, failed] = [recent({ ...a.digests, ...b.digests }), recent({ ...a.failed, ...b.failed })];
  const tracks = [...kept, ...added];
  return { suite: b.suite, params: b.params, runs, retired, seconds, config, digests, failed, tracks };
}
