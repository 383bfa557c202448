import { InputError } from './errors.ts';
import type { CaseHistory, Track } from './history.ts';
import { traitsOf } from './names.ts';
import { benchmarkKey, describeParams, type Params } from './params.ts';
import { deviceKind } from './roles.ts';
import type { Launch, Metric, Work } from './run.ts';
import { quote } from './text.ts';
import { conversion } from './units.ts';

/** One metric of one benchmark over the launches of a case, in the unit of the first. */
export interface Series extends Omit<Metric, 'value'> {
  benchmark: string;
  params: Params;
  settings: Params;
  /** By seed. */
  work: Record<string, Work>;
  /** By launch; null where a launch gave none. */
  values: (number | null)[];
}

/** A series of the baseline, as far as reading a result needs it. */
export type RecordedSeries = Pick<Series, 'benchmark' | 'params' | 'settings' | 'metric'>;

/** Amounts of work within this share of each other are the same. */
const WORK_TOLERANCE = 0.02;

export function seriesKey(series: { benchmark: string; params: Params; metric: string }): string {
  return `${benchmarkKey(series)}\0${series.metric}`;
}

export function describeSeries({ benchmark, params, metric }: Pick<Series, 'benchmark' | 'params' | 'metric'>): string {
  const owner = [benchmark, describeParams(params)].filter(Boolean).join(' ');
  return owner ? `${quote(metric)} of ${quote(owner)}` : quote(metric);
}

/** By `seriesKey`. Throws when the launches disagree about what they measure. */
export function seriesOf(launches: readonly Launch[]): Map<string, Series> {
  const all = new Map<string, Series>();
  for (const [index, { seed, benchmarks }] of launches.entries()) {
    for (const { benchmark, params, settings, work, metrics } of benchmarks) {
      const prefix = benchmarkKey({ benchmark, params });
      const worked = Object.keys(work).length > 0;
      for (const { metric, unit, better, value, samples, info, exact, answers } of metrics) {
        const key = `${prefix}\0${metric}`;
        let series = all.get(key);
        if (!series) {
          const values = launches.map(() => null);
          series = {
            benchmark,
            params,
            metric,
            unit,
            better,
            samples,
            info,
            exact,
            answers,
            settings,
            work: {},
            values,
          };
          all.set(key, series);
        }
        const problem = index > 0 && whyIncomparable(series, { unit, settings, work: {} }, 'the first launch');
        if (problem) throw new InputError(`in launch ${index + 1} of ${describeSeries(series)}, ${problem}`);
        series.values[index] = value === null ? null : value * (conversion(unit, series.unit) ?? 1);
        if (worked) series.work[seed] = work;
      }
    }
  }
  return all;
}

type Conditions = Pick<Track, 'unit' | 'settings' | 'work'>;

/** Why values under the two conditions cannot be compared, if so. A field that either side lacks is skipped. */
export function whyIncomparable(old: Conditions, now: Conditions, oldName = 'the baseline'): string | undefined {
  const differs = (what: string, is: unknown, was: unknown): string =>
    `${what} is ${quote(String(is))}, and was ${quote(String(was))} in ${oldName}`;
  if (conversion(old.unit, now.unit) === undefined) return differs('the unit', now.unit || 'none', old.unit || 'none');
  for (const [name, value] of Object.entries(now.settings)) {
    const text = (given: unknown): string => (name === 'device' ? deviceKind(String(given)) : String(given));
    if (Object.hasOwn(old.settings, name) && text(old.settings[name]) !== text(value)) {
      return differs(`the setting ${quote(name)}`, value, old.settings[name]);
    }
  }
  for (const [seed, work] of Object.entries(now.work)) {
    for (const [name, amount] of Object.entries(work)) {
      const before = old.work[seed]?.[name];
      if (before !== undefined && Math.abs(amount - before) > WORK_TOLERANCE * before) {
        return differs(`the amount of work (${name})`, amount, before);
      }
    }
  }
  return undefined;
}

/** The values in another unit of the same quantity. They are not copied when it is their own. */
export function valuesIn({ values, unit: own }: Pick<Track, 'values' | 'unit'>, unit: string): (number | null)[] {
  const factor = conversion(own, unit) ?? 1;
  return factor === 1 ? values : values.map((value) => (value === null ? null : value * factor));
}

/** The position of a track's latest value among its case's runs, or -1. */
export function latestIndex(track: Track): number {
  let index = track.values.length - 1;
  while (index >= 0 && track.values[index] === null) index--;
  return index;
}

/** A case's tracks by `seriesKey`, the most recently measured first. */
export function tracksByKey(tracks: readonly Track[]): Map<string, Track[]> {
  const byKey = new Map<string, Track[]>();
  for (const track of tracks) {
    const key = seriesKey(track);
    const others = byKey.get(key);
    byKey.set(key, others ? [...others, track].sort((a, b) => latestIndex(b) - latestIndex(a)) : [track]);
  }
  return byKey;
}

/** The series that the case gave when it was last measured. */
export function latestTracks(past: CaseHistory | undefined): Track[] {
  return past?.tracks.filter((track) => typeof track.values.at(-1) === 'number') ?? [];
}

/** A track of an earlier reader, in the unit that is read today. The values were right, and only their label was not. */
export function withCorrectedUnit(track: Track, { metric, unit }: Pick<Track, 'metric' | 'unit'>): Track {
  const mislabelled = conversion(track.unit, unit) === undefined && (!track.unit || traitsOf(metric).unit === unit);
  return mislabelled ? { ...track, unit } : track;
}
