import * as z from 'zod';
import { numeral } from '../formats/numerals.ts';
import { InputError, messageOf } from '../model/errors.ts';
import type { CaseHistory, History, RecordedRun, Track } from '../model/history.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, oneLine, quote } from '../model/text.ts';
import { type Better, conversion, kindOf } from '../model/units.ts';

/** The history that github-action-benchmark keeps: JSON, alone or behind one assignment. */

const ASSIGNMENT = /^\s*window\.BENCHMARK_DATA\s*=/;

/** That action holds every other tool's values to be better when smaller. */
const BIGGER_IS_BETTER = ['benchmarkjs', 'pytest', 'customBiggerIsBetter'];

const entry = z.object({
  commit: z.object({ id: z.string() }),
  // That action writes milliseconds. What would be before 1973 is in seconds, from a script that wrote the file.
  date: z
    .number()
    .min(0)
    .max(253_402_300_799_999)
    .transform((date) => (date < 1e11 ? 1000 * date : date)),
  tool: z.string(),
  benches: z.array(
    z.object({
      name: z.string(),
      unit: z.string().default(''),
      // JSON writes a NaN as null, and a custom tool may quote its numbers.
      value: z.preprocess((value) => (typeof value === 'string' ? numeral(value) : value), z.number().nullable()),
    }),
  ),
});

type Entry = z.output<typeof entry>;

/** By its assignment, or as JSON by its `entries`. */
export function isDataJs(text: string): boolean {
  return ASSIGNMENT.test(text) || (!text.includes('"perf-regression-baseline"') && /"entries"\s*:/.test(text));
}

function parseSuites(text: string, source: string): [string, Entry[]][] {
  let entries: unknown;
  try {
    entries = JSON.parse(text.replace(ASSIGNMENT, '').trimEnd().replace(/;$/, ''))?.entries;
  } catch (error) {
    throw new InputError(
      `${source} must hold plain JSON, since it is read and never executed: ${oneLine(messageOf(error))}`,
    );
  }
  if (typeof entries !== 'object' || entries === null || Array.isArray(entries)) {
    throw new InputError(`${source} has no \`entries\`, where github-action-benchmark keeps its runs.`);
  }
  return Object.entries(entries).map(([suite, runs]) => {
    const { data, error } = z.array(entry).safeParse(runs);
    if (data) return [suite, data];
    const [issue] = error.issues;
    throw new InputError(
      `${source}: at ${quote(['entries', suite, ...(issue?.path ?? [])].join('.'))}: ${issue?.message}.`,
    );
  });
}

/** A tool has one direction for all of its values, so a suite that mixes times and rates needs the unit's. */
function directionOf(unit: string, declared: Better): Better {
  const kind = kindOf(unit);
  if (kind === 'time') return 'lower';
  return kind === 'rate' ? 'higher' : declared;
}

function tracksOf(entries: readonly Entry[], overruled: Set<string>): Track[] {
  const byName = new Map<string, Track[]>();
  for (const [run, { tool, benches }] of entries.entries()) {
    const declared = BIGGER_IS_BETTER.includes(tool) ? 'higher' : 'lower';
    const seen = new Map<string, number>();
    for (const { name, unit, value } of benches) {
      // A name may stand twice in a run, as for two Go packages. Only their order tells them apart.
      const twin = `${name}\0${unit}`;
      const nth = (seen.get(twin) ?? 0) + 1;
      seen.set(twin, nth);
      const benchmark = nth > 1 ? `${name} #${nth}` : name;
      const better = directionOf(unit, declared);
      if (better !== declared) overruled.add(unit);
      const tracks = byName.get(benchmark) ?? [];
      byName.set(benchmark, tracks);
      let track = tracks.find((one) => one.better === better && conversion(unit, one.unit) !== undefined);
      if (!track) {
        const values = entries.map(() => null);
        track = {
          benchmark,
          params: {},
          metric: 'value',
          unit,
          better,
          settings: {},
          work: {},
          values,
          launches: [],
          steps: [],
        };
        tracks.push(track);
      }
      track.values[run] = value === null ? null : value * (conversion(unit, track.unit) ?? 1);
    }
  }
  return [...byName.values()].flat();
}

export interface DataJs {
  history: History;
  /** By suite, the `tool` of its latest run. */
  tools: Map<string, string>;
  caveats: Caveat[];
}

/** Each name under `entries` becomes a suite with one case. Throws an InputError that names `source`. */
export function parseDataJs(text: string, source: string, hardware: string): DataJs {
  const runs: RecordedRun[] = [];
  const overruled = new Set<string>();
  const tools = new Map<string, string>();
  const cases = parseSuites(text, source).map(([suite, entries], index): CaseHistory => {
    tools.set(suite, entries.at(-1)?.tool ?? '');
    const own = entries.map(({ commit, date }, run) => {
      return { id: `data.${index}.${run}`, commit: commit.id, time: new Date(date).toISOString(), machine: {} };
    });
    for (const run of own) runs.push(run);
    return { suite, params: {}, runs: own.map(({ id }) => id), tracks: tracksOf(entries, overruled) };
  });
  runs.sort((a, b) => a.time.localeCompare(b.time));
  const note = `The direction of values in ${listSome([...overruled].map(quote))} is their unit's, and not their tool's. A rule's \`better\` overrides it.`;
  return {
    history: { hardware, runs, cases, absorbed: [] },
    tools,
    caveats: overruled.size > 0 ? [{ level: 'note', text: note }] : [],
  };
}
