import { type CaseHistory, READER_REVISION, type RecordedRun, type Track } from '../model/history.ts';
import { slug } from '../model/names.ts';
import { hintOf, isSummaryLabel } from '../model/roles.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { latestTracks, type Series, seriesKey } from '../model/series.ts';

/** How a case differs from a baseline that an earlier revision of the readers recorded. Neither is the PR's doing. */
export interface Upgrade {
  /** The `seriesKey`s that the earlier revision did not give. */
  added: ReadonlySet<string>;
  /** What it gave, and is now read under another name or as no metric. */
  superseded: ReadonlySet<Track>;
}

/** Undefined unless the case was last recorded by a revision before `reader`. */
export function upgradeOf(
  { series, reader = READER_REVISION }: { series: ReadonlyMap<string, Series>; reader?: number | undefined },
  past: CaseHistory | undefined,
  latest: RecordedRun | undefined,
): Upgrade | undefined {
  if (!latest || (latest.reader ?? 0) >= reader) return undefined;
  const tracks = latestTracks(past);
  const known = new Set(tracks.map(seriesKey));
  const added = [...series].filter(([key, one]) => !known.has(key) && !isRunnerMetric(one));
  const renamed = new Set(added.map(([, { metric }]) => metric));
  const reshaped = added.some(([, { info }]) => !info);
  // Where nothing took its place, a series that is still a metric today was dropped by the benchmark, and is missing.
  const isSuperseded = ({ benchmark, params, metric }: Track): boolean =>
    reshaped ||
    renamed.has(metric) ||
    !/^(|gauge|count)$/.test(hintOf(slug(metric)) ?? '') ||
    [benchmark, ...Object.values(params)].some((label) => isSummaryLabel(String(label)));
  const superseded = tracks.filter((track) => !series.has(seriesKey(track)) && isSuperseded(track));
  return { added: new Set(added.map(([key]) => key)), superseded: new Set(superseded) };
}
