import { groupBy } from '../model/groups.ts';
import { type CaseHistory, READER_REVISION, type RecordedRun, type Track } from '../model/history.ts';
import { isSpeed, slug } from '../model/names.ts';
import { benchmarkKey } from '../model/params.ts';
import { hintOf, isSummaryLabel } from '../model/roles.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestTracks, type Series, seriesKey, withCorrectedUnit } from '../model/series.ts';

/** How a case differs from a history that an earlier revision of the readers recorded. None of it is the PR's doing. */
export interface Upgrade {
  /** How many series the earlier revision did not give. */
  added: number;
  /** What it gave, and is now read under another name or as no metric. */
  superseded: Track[];
  /** It gated a series whose name gives no direction today. */
  lostDirection: boolean;
}

/** A series without its values: the metric, whether it has a benchmark's name, and which parameters it has. */
function shapeOf({ benchmark, params, metric }: Series | Track): string {
  return `${metric} ${!benchmark} ${Object.keys(params).sort()}`;
}

/** Drops the parameters that were readings, from each track that alone becomes one of today's series without them. */
function withoutReadings(tracks: Track[], series: ReadonlyMap<string, Series>): Map<Track, Track> {
  const names = new Set([...series.values()].flatMap(({ params }) => Object.keys(params)));
  const shortened = tracks.map((track): [Track, Track] => {
    const params = Object.fromEntries(Object.entries(track.params).filter(([name]) => names.has(name)));
    return [track, { ...track, params }];
  });
  const groups = groupBy(shortened, ([, track]) => seriesKey(track));
  return new Map(
    groups.flatMap((same) => (same.length === 1 ? same : [])).filter(([, to]) => series.has(seriesKey(to))),
  );
}

/** A case's history as today's readers would have recorded it. It is unchanged unless earlier ones recorded it last. */
export function adaptHistory(
  { series, reader = READER_REVISION }: { series: ReadonlyMap<string, Series>; reader?: number | undefined },
  past: CaseHistory | undefined,
  latest: RecordedRun | undefined,
): { past: CaseHistory | undefined; upgrade?: Upgrade } {
  if (!past || !latest || series.size === 0 || (latest.reader ?? 0) >= reader) return { past };
  const renamed = withoutReadings(latestTracks(past), series);
  const tracks = past.tracks.map((track) => renamed.get(track) ?? track);
  const current = latestTracks({ ...past, tracks });
  const known = new Set(current.map(seriesKey));
  const added = [...series].flatMap(([key, one]) => (known.has(key) || isRunnerMetric(one) ? [] : one));
  const addedMetrics = new Set(added.map(({ metric }) => metric));
  const shapes = new Set([...series.values()].map(shapeOf));
  const metrics = new Set([...series.values()].map(({ metric }) => metric));
  // The zeros of a run that crashed were taken for its result.
  const crashed = new Set(current.filter((one) => isSpeed(one) && one.values.at(-1) === 0).map(benchmarkKey));
  // Release 1.0.0 named series by other rules altogether.
  const reshaped = !latest.reader && added.some(({ info }) => !info);
  // Where nothing took its place, a series that is still a metric today was dropped by the benchmark, and is missing.
  const isSuperseded = (track: Track): boolean =>
    reshaped ||
    (!shapes.has(shapeOf(track)) && metrics.has(track.metric)) ||
    crashed.has(benchmarkKey(track)) ||
    [/^[^.]*\./, /\.\d+$/].some(
      (part) => part.test(track.metric) && addedMetrics.has(track.metric.replace(part, '')),
    ) ||
    /(^|\.)versions?\./i.test(track.metric) ||
    !/^(|gauge)$/.test(hintOf(slug(track.metric.replace(/.*\./, ''))) ?? '') ||
    (!track.better && added.length > 0) ||
    [track.benchmark, ...Object.values(track.params)].some((label) => isSummaryLabel(String(label)));
  const superseded = new Set(current.filter((track) => !series.has(seriesKey(track)) && isSuperseded(track)));
  const adapted = tracks.flatMap((track) => {
    const now = series.get(seriesKey(track));
    return superseded.has(track) ? [] : now ? { ...withCorrectedUnit(track, now), better: now.better } : track;
  });
  const lostDirection = current.some((track) => {
    const now = series.get(seriesKey(track));
    return track.better && !track.info && now && (!now.better || now.info);
  });
  return {
    past: { ...past, tracks: adapted },
    upgrade: { added: added.length, superseded: [...superseded], lostDirection },
  };
}
