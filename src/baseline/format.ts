import * as z from 'zod';
import { InputError } from '../model/errors.ts';
import type { History, Track } from '../model/history.ts';
import type { Params } from '../model/params.ts';
import { decodeStored, encodeStored, type StoredKind } from './stored.ts';

/** Ten thousand series with a full history take 10 MB. */
export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** Plain loops, since a schema for each of a million values would take most of a run's time. */
const values = z.custom<(number | null)[]>((list) => {
  if (!Array.isArray(list)) return false;
  let index = 0;
  while (index < list.length && Number.isFinite(list[index] ?? 0)) index++;
  return index === list.length;
}, 'expected a list of numbers');

export const storedParams = z.custom<Params>(
  (params) =>
    typeof params === 'object' &&
    params !== null &&
    !Array.isArray(params) &&
    Object.values(params).every((value) => typeof value !== 'object'),
  'expected names with single values',
);
export const storedBetter = z.enum(['lower', 'higher']).nullable();

const track = z.object({
  benchmark: z.string().default(''),
  params: storedParams.default({}),
  metric: z.string(),
  unit: z.string(),
  better: storedBetter,
  info: z.boolean().optional(),
  exact: z.boolean().optional(),
  settings: storedParams.default({}),
  work: z.record(z.string(), z.record(z.string(), z.number())).default({}),
  values,
  launches: z.array(z.array(z.number())).default([]),
  steps: z.array(z.string()).default([]),
});

const schema = z.object({
  hardware: z.string(),
  runs: z.array(
    z.object({ id: z.string(), commit: z.string(), time: z.iso.datetime(), machine: z.record(z.string(), z.string()) }),
  ),
  cases: z.array(
    z
      .object({
        suite: z.string(),
        params: storedParams,
        runs: values,
        retired: z.string().optional(),
        tracks: z.array(track),
      })
      .refine(
        (item) => item.tracks.every((one) => one.values.length === item.runs.length),
        'values and runs differ in number',
      ),
  ),
  absorbed: z.array(z.string()),
});

const BASELINE: StoredKind<z.output<typeof schema>> = { format: 'perf-regression-baseline', version: '1.0.0', schema };

function filled<T extends object>(field: T): T | undefined {
  for (const _ in field) return field;
  return undefined;
}

function withoutEmpty(track: Track): object {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, launches, steps, values } = track;
  return {
    benchmark: benchmark || undefined,
    params: filled(params),
    metric,
    unit,
    better,
    info: info || undefined,
    exact: exact || undefined,
    settings: filled(settings),
    work: filled(work),
    launches: filled(launches),
    steps: filled(steps),
    values,
  };
}

/** A case names its runs by their position in `runs`, and a track leaves out its empty fields. */
export function encodeHistory(history: History): string {
  const positions = new Map(history.runs.map((run, index) => [run.id, index]));
  const cases = history.cases.map((item) => ({
    ...item,
    runs: item.runs.map((id) => positions.get(id)),
    tracks: item.tracks.map(withoutEmpty),
  }));
  return encodeStored(BASELINE, { ...history, cases });
}

/** Lets the tracks of a benchmark share one object again, whose key is then worked out once. */
function shareParams(tracks: Track[]): void {
  let shared: Params = {};
  for (const track of tracks) {
    const names = Object.keys(track.params);
    const same =
      names.length === Object.keys(shared).length && names.every((name) => track.params[name] === shared[name]);
    if (same) track.params = shared;
    else shared = track.params;
  }
}

/** Throws an InputError that names `source`. */
export function decodeHistory(text: string, source: string): History {
  const stored = decodeStored(BASELINE, text, source);
  const idAt = (position: number | null): string => {
    const run = stored.runs[position ?? -1];
    if (!run) throw new InputError(`${source} is corrupt: a case refers to a run that it does not hold.`);
    return run.id;
  };
  for (const { tracks } of stored.cases) shareParams(tracks);
  return { ...stored, cases: stored.cases.map((item) => ({ ...item, runs: item.runs.map(idAt) })) };
}
