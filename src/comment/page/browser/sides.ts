import type { RecordedRun } from '../../../model/history.ts';
import { unpack } from '../../../model/packing.ts';
import { conversion } from '../../../model/units.ts';
import { PAGE_DIGITS } from '../payload.ts';
import { changeBetween, distance, slowdown } from './change.ts';
import { keyOf } from './dimensions.ts';
import type { Series } from './series.ts';

/** One hardware key at one of its runs. With no run, at its latest. */
export interface Side {
  hardware: string;
  run: RecordedRun | undefined;
}

export interface Pair {
  /** That of side B, or of A where B has none. */
  series: Series;
  /** In its unit. */
  values: [a: number | null, b: number | null];
  /** What stands in the place of a value that is missing. */
  gaps: string[];
  /** From A to B, in percent. */
  change: number | null;
}

/** The recent and the weekly runs of these series, newest first. */
export function runsOf(series: Series[]): RecordedRun[] {
  const timelines = new Set(series.flatMap(({ runs, older }) => [runs, older?.runs ?? runs]));
  const runs = new Map([...timelines].flat().map((run) => [run.id, run]));
  return [...runs.values()].sort((a, b) => b.time.localeCompare(a.time));
}

/** The runs to start with: one GPU's last two, or those of the newest commit that both GPUs measured. */
export function defaultRuns(a: Series[], b: Series[]): (string | undefined)[] {
  const [ofA = [], ofB = []] = [a, b].map((series) => [
    { id: 'latest', commit: series[0]?.latest?.commit },
    ...runsOf(series),
  ]);
  if (a[0] === b[0]) return [ofA[1]?.id];
  const shared = ofA.find(({ commit }) => ofB.some((run) => run.commit === commit));
  return [shared?.id, ofB.find(({ commit }) => commit === shared?.commit)?.id];
}

function valueAt({ runs, older, lines }: Series, run: RecordedRun | undefined): number | null {
  const read = (line: string, place: number): number | null => unpack(line, PAGE_DIGITS)?.[place] ?? null;
  if (!run) return read(lines[0], 1);
  const place = runs.findIndex(({ id }) => id === run.id);
  return place >= 0 ? read(lines[1], place) : read(lines[2], older?.runs.findIndex(({ id }) => id === run.id) ?? -1);
}

/** Every series with a value on either side, if one side of it is among `shown`. The largest difference leads. */
export function pairsOf(all: Series[], shown: Series[], a: Side, b: Side): Pair[] {
  const passing = new Set(shown);
  const twins = new Map<string, [Series?, Series?]>();
  for (const series of all) {
    if (!series.metric || (series.hardware !== a.hardware && series.hardware !== b.hardware)) continue;
    const key = keyOf(series, '');
    const twin = twins.get(key) ?? [];
    if (series.hardware === a.hardware) twin[0] = series;
    if (series.hardware === b.hardware) twin[1] = series;
    twins.set(key, twin);
  }
  const pairs = [...twins.values()].flatMap((twin) => {
    const series = twin[1] ?? twin[0];
    if (!series || !twin.some((one) => one && passing.has(one))) return [];
    const [from = null, to = null] = [a, b].map(({ run }, side) => {
      const own = twin[side];
      const [value, factor] = own ? [valueAt(own, run), conversion(own.unit, series.unit)] : [null];
      return value === null || factor === undefined ? null : value * factor;
    });
    const change = from === to && to !== null ? 0 : changeBetween(from, to);
    const gaps = [a, b].map(({ run }, side) => (!run && twin[side]?.status === 'failed' ? 'failed' : 'not measured'));
    const pair: Pair = { series, values: [from, to], gaps, change };
    return from === null && to === null
      ? []
      : { pair, size: change === null ? -1 : distance(slowdown(series, change)) };
  });
  return pairs.sort((x, y) => y.size - x.size).map(({ pair }) => pair);
}
