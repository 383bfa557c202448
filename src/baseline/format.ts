import * as z from 'zod';
import { InputError } from '../model/errors.ts';
import { failedCaseSchema, type History, type Track } from '../model/history.ts';
import { pack, unpack } from '../model/packing.ts';
import { type Params, sameParams } from '../model/params.ts';
import { betterSchema, launchTimesSchema, paramsSchema, workSchema } from '../model/run.ts';
import { latestIndex } from '../model/series.ts';
import { quote } from '../model/text.ts';
import { fromChanges, storedRunSchema, toChanges } from './changes.ts';
import { decodeStored, encodeStored, type StoredKind } from './stored.ts';

/** Ten thousand series with a full history take 5 MB. */
export const MAX_HISTORY_BYTES = 256 * 1024 * 1024;

/** Six digits are far inside any noise. The latest value and exact metrics keep all. */
const OLDER_DIGITS = 6;

/** A plain loop, since a schema for each of a million values would take most of a run's time. */
const values = z.custom<(number | null)[]>((list) => {
  if (!Array.isArray(list)) return false;
  let index = 0;
  while (index < list.length && Number.isFinite(list[index] ?? 0)) index++;
  return index === list.length;
}, 'expected a list of numbers');

const track = z.object({
  benchmark: z.string().optional(),
  params: paramsSchema.optional(),
  metric: z.string(),
  unit: z.string(),
  better: betterSchema,
  info: z.boolean().optional(),
  exact: z.boolean().optional(),
  answers: z.string().optional(),
  settings: paramsSchema.optional(),
  work: z.record(z.string(), workSchema).optional(),
  /** Only in files up to format 1.1.0, which kept neither the run nor the start of a launch. */
  launches: z.array(z.array(z.number())).optional(),
  starts: z.array(z.object({ run: z.string().optional(), starts: z.array(z.array(z.number())) })).optional(),
  stepRatios: z.record(z.string(), z.number()).optional(),
  steps: z.array(z.string()).optional(),
  paired: z.array(z.string()).optional(),
  older: z.string().optional(),
  values,
});
type StoredTrack = z.output<typeof track>;

const schema = z.object({
  hardware: z.string(),
  runs: z.array(storedRunSchema),
  cases: z.array(
    z.object({
      suite: z.string(),
      params: paramsSchema,
      runs: values,
      retired: z.string().optional(),
      seconds: launchTimesSchema.optional(),
      config: z.string().optional(),
      digests: z.record(z.string(), z.record(z.string(), z.record(z.string(), z.string()))).optional(),
      failed: z.record(z.string(), z.array(z.string())).optional(),
      tracks: z.array(track),
      /** Only in files of format 1.1.0, which kept the built-in metrics apart. */
      runnerTracks: z.array(track).optional(),
    }),
  ),
  absorbed: z.array(z.string()),
  failures: z.array(failedCaseSchema).optional(),
});

const BASELINE: StoredKind<z.output<typeof schema>> = { format: 'perf-regression-baseline', version: '1.2.0', schema };

/** Undefined for an empty field, which a file leaves out. */
export function filled<T extends object>(field: T): T | undefined {
  for (const _ in field) return field;
  return undefined;
}

function storedTrack(track: Track): StoredTrack {
  const { benchmark, params, metric, unit, better, info, exact, settings, work, launches, steps, values } = track;
  const packed = exact ? 0 : Math.max(0, latestIndex(track));
  return {
    benchmark: benchmark || undefined,
    params: filled(params),
    metric,
    unit,
    better,
    info: info || undefined,
    exact: exact || undefined,
    answers: track.answers,
    settings: filled(settings),
    work: filled(work),
    starts: launches.length > 0 ? launches : undefined,
    stepRatios: track.stepRatios && filled(track.stepRatios),
    steps: steps.length > 0 ? steps : undefined,
    paired: track.paired?.length ? track.paired : undefined,
    older: pack(values, OLDER_DIGITS, packed) || undefined,
    values: values.slice(packed),
  };
}

/** A case names its runs by their position in `runs`, and a track leaves out its empty fields. */
export function encodeHistory(history: History): string {
  const positions = new Map(history.runs.map((run, index) => [run.id, index]));
  const cases = history.cases.map((item) => ({
    ...item,
    runs: item.runs.map((id) => positions.get(id)),
    tracks: item.tracks.map(storedTrack),
  }));
  return encodeStored(BASELINE, { ...history, runs: toChanges(history.runs), cases });
}

/** No track is ever changed, so all can share their empty fields. */
const EMPTY = { params: {}, settings: {}, work: {}, launches: [], steps: [] };

/** The tracks of a benchmark share one `params` again, whose key is then worked out once. */
function tracksOf(stored: readonly StoredTrack[], runs: number, source: string): Track[] {
  let params: Params = EMPTY.params;
  return stored.map((track): Track => {
    const { benchmark = '', metric, unit, better, info, exact, paired, stepRatios } = track;
    const { settings = EMPTY.settings, work = EMPTY.work, steps = EMPTY.steps } = track;
    const launches = track.starts ?? track.launches?.map((values) => ({ starts: [values] })) ?? EMPTY.launches;
    if (!sameParams(params, track.params ?? EMPTY.params)) params = track.params ?? EMPTY.params;
    const values = unpack(track.older ?? '', OLDER_DIGITS, track.values);
    if (values?.length !== runs)
      throw new InputError(`${source} is corrupt: ${quote(metric)} does not have one value for each run of its case.`);
    return {
      benchmark,
      params,
      metric,
      unit,
      better,
      info,
      exact,
      answers: track.answers,
      settings,
      work,
      values,
      launches,
      steps,
      paired,
      stepRatios,
    };
  });
}

/** Throws an InputError that names `source`. */
export function decodeHistory(text: string, source: string): History {
  const stored = decodeStored(BASELINE, text, source);
  const idAt = (position: number | null): string => {
    const run = stored.runs[position ?? -1];
    if (!run) throw new InputError(`${source} is corrupt: a case refers to a run that it does not hold.`);
    return run.id;
  };
  const cases = stored.cases.map(({ runnerTracks = [], ...item }) => ({
    ...item,
    runs: item.runs.map(idAt),
    tracks: tracksOf([...item.tracks, ...runnerTracks], item.runs.length, source),
  }));
  return { ...stored, runs: fromChanges(stored.runs), cases };
}
