import { groupBy } from '../../model/groups.ts';
import type { History, RecordedRun, Track } from '../../model/history.ts';
import { caseKey } from '../../model/params.ts';
import { seriesKey, valuesIn, whyIncomparable } from '../../model/series.ts';
import { compareText } from '../../model/text.ts';
import { conversion } from '../../model/units.ts';
import type { Year, YearCase, YearStep, YearTrack } from '../../model/year.ts';
import { KEPT_RUNS } from '../merge-case.ts';

/** Only weeks that have a run count, so that one run with a wrong clock cannot push the others out. */
export const KEPT_WEEKS = 53;

/** Of one series. The largest stay, so a series that flaps cannot fill the file. */
export const KEPT_STEPS = 24;

const KEPT_CULPRITS = 1000;

/** Half of what a history keeps, so an update that fails can be tried as many times again before a run is lost. */
export const UPDATE_EVERY_RUNS = KEPT_RUNS / 2;

export const WEEK_MS = 7 * 86_400_000;

const weekOf = ({ time }: RecordedRun): number => Math.floor(Date.parse(time) / WEEK_MS);
const byTime = (a: RecordedRun, b: RecordedRun): number => compareText(a.time, b.time) || compareText(a.id, b.id);

function firstOfEachWeek(runs: readonly RecordedRun[]): RecordedRun[] {
  return groupBy(runs.toSorted(byTime), (run) => String(weekOf(run))).flatMap((week) => week.slice(0, 1));
}

/** A step whose run before has left the history is in the year already. */
function stepsOf({ steps, values }: Track, runs: readonly RecordedRun[]): YearStep[] {
  return steps.flatMap((id) => {
    const at = runs.findIndex((run) => run.id === id);
    const previous = values.findLastIndex((value, index) => index < at && value !== null);
    const [from, to, before, after] = [runs[previous], runs[at], values[previous], values[at]];
    return from && to && typeof before === 'number' && typeof after === 'number' ? [{ from, to, before, after }] : [];
  });
}

function yearTrack(series: Track | YearTrack, values: YearTrack['values'], steps: YearStep[]): YearTrack {
  const { benchmark, params, metric, unit, settings, work } = series;
  return { benchmark, params, metric, unit, settings, work, values, steps };
}

function thinOut({ hardware, runs: all, cases }: History): Year {
  const byId = new Map(all.map((run) => [run.id, run]));
  return {
    hardware,
    culprits: [],
    cases: cases.map((item): YearCase => {
      const own = item.runs.flatMap((id) => byId.get(id) ?? []);
      const runs = firstOfEachWeek(own);
      const places = runs.map((run) => own.indexOf(run));
      const tracks = item.tracks.map((track) =>
        yearTrack(
          track,
          places.map((place) => track.values[place] ?? null),
          stepsOf(track, own),
        ),
      );
      return { suite: item.suite, params: item.params, runs, tracks };
    }),
  };
}

/** The track with its values in another unit of the same quantity. */
export function inUnit(track: YearTrack, unit: string): YearTrack {
  const factor = conversion(track.unit, unit) ?? 1;
  if (factor === 1) return track;
  const steps = track.steps.map((step) => ({ ...step, before: step.before * factor, after: step.after * factor }));
  return { ...track, unit, values: valuesIn(track, unit), steps };
}

function largestSteps(all: readonly YearStep[], firstWeek: number): YearStep[] {
  if (all.length === 0) return [];
  const steps = all.filter(
    ({ to }, i) => !all.some((other, j) => j > i && other.to.id === to.id) && weekOf(to) >= firstWeek,
  );
  const size = ({ before, after }: YearStep): number =>
    Math.abs(after - before) / (Math.abs(after) + Math.abs(before) || 1);
  if (steps.length > KEPT_STEPS) steps.sort((a, b) => size(b) - size(a) || byTime(b.to, a.to)).splice(KEPT_STEPS);
  return steps.sort((a, b) => byTime(a.to, b.to));
}

/** One case of several years, of which the later have the last word. Undefined when none of it is recent enough. */
function joinCase(copies: readonly YearCase[], firstWeek: number): YearCase | undefined {
  const runs = firstOfEachWeek(copies.flatMap((copy) => copy.runs)).filter((run) => weekOf(run) >= firstWeek);
  const joined: YearTrack[] = [];
  /** Positions in `joined`. A lone copy has no twins, and so needs no keys. */
  const bySeries = new Map<string, number[]>();
  for (const copy of copies) {
    const places = runs.map(({ id }) => copy.runs.findIndex((run) => run.id === id));
    for (const track of copy.tracks) {
      const key = copies.length > 1 ? seriesKey(track) : undefined;
      const others = (key && bySeries.get(key)) || [];
      const position = others.find((at) => !whyIncomparable(joined[at] ?? track, track)) ?? joined.length;
      const twin = joined[position];
      const old = twin && inUnit(twin, track.unit);
      const values = places.map(
        (place, index) => (place < 0 ? null : track.values[place]) ?? old?.values[index] ?? null,
      );
      joined[position] = yearTrack(
        track,
        values,
        largestSteps(old?.steps.concat(track.steps) ?? track.steps, firstWeek),
      );
      if (key && !twin) bySeries.set(key, [...others, position]);
    }
  }
  const tracks = joined.filter(({ values, steps }) => steps.length > 0 || values.some((value) => value !== null));
  const last = copies.at(-1);
  return last && tracks.length > 0 ? { ...last, runs, tracks } : undefined;
}

/** The year with a history's runs taken in. `years` are copies that overlapping writers left. Repeating it is harmless. */
export function updateYear(years: readonly Year[], history: History): Year {
  const recent = thinOut(history);
  const cases = [...years, recent].flatMap((year) => year.cases);
  const weeks = [...new Set(cases.flatMap(({ runs }) => runs.map(weekOf)))].sort((a, b) => a - b);
  const [firstWeek = 0] = weeks.slice(-KEPT_WEEKS);
  const culprits = new Map(years.flatMap((year) => year.culprits).map((one) => [JSON.stringify(one), one]));
  return {
    ...recent,
    culprits: [...culprits.values()].slice(-KEPT_CULPRITS),
    cases: groupBy(cases, caseKey).flatMap((copies) => joinCase(copies, firstWeek) ?? []),
  };
}
