import * as z from 'zod';
import { InputError } from '../../model/errors.ts';
import type { RecordedRun } from '../../model/history.ts';
import { pack, unpack } from '../../model/packing.ts';
import { type Params, sameParams } from '../../model/params.ts';
import { paramsSchema, workSchema } from '../../model/run.ts';
import { compareText } from '../../model/text.ts';
import type { Year, YearStep, YearTrack } from '../../model/year.ts';
import { fromChanges, storedRunSchema, toChanges } from '../changes.ts';
import { filled } from '../format.ts';
import { decodeStored, encodeStored, type StoredKind } from '../stored.ts';

const DIGITS = 6;

const track = z.object({
  benchmark: z.string().optional(),
  params: paramsSchema.optional(),
  metric: z.string(),
  unit: z.string(),
  settings: paramsSchema.optional(),
  work: z.record(z.string(), workSchema).optional(),
  values: z.string(),
  /** Two for each step: the positions of its runs, and their packed values. */
  stepRuns: z.array(z.number()).optional(),
  stepValues: z.string().optional(),
});

const schema = z.object({
  hardware: z.string(),
  runs: z.array(storedRunSchema),
  culprits: z.array(z.object({ from: z.string(), to: z.string(), commit: z.string() })),
  cases: z.array(
    z.object({ suite: z.string(), params: paramsSchema, runs: z.array(z.number()), tracks: z.array(track) }),
  ),
});

const YEAR: StoredKind<z.output<typeof schema>> = { format: 'perf-regression-year', version: '1.0.0', schema };

/** The name of the file in its artifact. */
export const YEAR_FILE = 'year.json';

const NONE = {};

export function encodeYear({ hardware, culprits, cases }: Year): string {
  const used = new Map<string, RecordedRun>();
  for (const { runs, tracks } of cases) {
    for (const run of runs) used.set(run.id, run);
    for (const { steps } of tracks) for (const { from, to } of steps) used.set(from.id, from).set(to.id, to);
  }
  const runs = [...used.values()].sort((a, b) => compareText(a.time, b.time));
  const positions = new Map(runs.map(({ id }, position) => [id, position]));
  const positionOf = ({ id }: RecordedRun): number => positions.get(id) ?? -1;
  const storedTrack = ({
    benchmark,
    params,
    metric,
    unit,
    settings,
    work,
    values,
    steps,
  }: YearTrack): z.output<typeof track> => {
    return {
      benchmark: benchmark || undefined,
      params: filled(params),
      metric,
      unit,
      settings: filled(settings),
      work: filled(work),
      values: pack(values, DIGITS),
      stepRuns: filled(steps)?.flatMap(({ from, to }) => [positionOf(from), positionOf(to)]),
      stepValues:
        filled(steps) &&
        pack(
          steps.flatMap(({ before, after }) => [before, after]),
          DIGITS,
        ),
    };
  };
  const stored = cases.map((item) => ({
    ...item,
    runs: item.runs.map(positionOf),
    tracks: item.tracks.map(storedTrack),
  }));
  return encodeStored(YEAR, { hardware, culprits, runs: toChanges(runs), cases: stored });
}

/** Throws an InputError that names `source`. */
export function decodeYear(text: string, source: string): Year {
  const { hardware, culprits, runs: storedRuns, cases } = decodeStored(YEAR, text, source);
  const runs = fromChanges(storedRuns);
  function required<T>(found: T | null | undefined): T {
    if (found === undefined || found === null)
      throw new InputError(`${source} is corrupt: its values do not match its runs.`);
    return found;
  }
  function numbers(packed: string, length: number): (number | null)[] {
    const list = unpack(packed, DIGITS);
    return required(list?.length === length ? list : undefined);
  }
  const runAt = (position: number | undefined): RecordedRun => required(runs[position ?? -1]);
  function stepsOf({ stepRuns = [], stepValues = '' }: z.output<typeof track>): YearStep[] {
    const values = numbers(stepValues, stepRuns.length);
    const steps: YearStep[] = [];
    for (let i = 0; i < stepRuns.length; i += 2) {
      const [before, after] = [required(values[i]), required(values[i + 1])];
      steps.push({ from: runAt(stepRuns[i]), to: runAt(stepRuns[i + 1]), before, after });
    }
    return steps;
  }
  // The tracks of a benchmark share one `params`, whose key is then worked out once.
  let params: Params = NONE;
  function trackOf(stored: z.output<typeof track>, length: number): YearTrack {
    const { benchmark = '', metric, unit, settings = NONE, work = NONE } = stored;
    if (!sameParams(params, stored.params ?? NONE)) params = stored.params ?? NONE;
    const values = numbers(stored.values, length);
    return { benchmark, params, metric, unit, settings, work, values, steps: stepsOf(stored) };
  }
  return {
    hardware,
    culprits,
    cases: cases.map((item) => ({
      ...item,
      runs: item.runs.map(runAt),
      tracks: item.tracks.map((one) => trackOf(one, item.runs.length)),
    })),
  };
}
