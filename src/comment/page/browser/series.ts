import { wholeLine } from '../../../model/chart.ts';
import type { RecordedRun } from '../../../model/history.ts';
import { median } from '../../../model/numbers.ts';
import { unpack } from '../../../model/packing.ts';
import { STATUSES, type Status } from '../../../model/status.ts';
import type { YearStep } from '../../../model/year.ts';
import { type Extras, type Measure, PAGE_DIGITS, type Payload, type StepEntry, type Subject } from '../payload.ts';
import { distance, slowdown } from './change.ts';

export interface Step extends Omit<StepEntry, 'from' | 'to' | 'entries'> {
  from: RecordedRun | undefined;
  to: RecordedRun;
  series: Series[];
}

export interface Series extends Subject, Measure {
  /** Its own parameters as text. A map, since an axis may be called `constructor`. */
  axes: Map<string, string>;
  /** The recent ones. */
  runs: RecordedRun[];
  /** The run that gave its row, where that was recorded. */
  latest: RecordedRun | undefined;
  /** The weekly runs of the year before, and the runs at which it stepped then. */
  older: { runs: RecordedRun[]; steps: RecordedRun[] } | undefined;
  /** Oldest first. */
  steps: Step[];
  pairs: Extras['pairs'];
  change: number | null;
  limit: number | null;
  noise: number | null;
  reason: string;
  command: string;
  /** Packed, and read only for the few series on the screen. */
  lines: [now: string, recent: string, older: string];
}

/** Two values that a chart was opened to show, in place of the latest run's. */
export interface Focus {
  name: string;
  note: string;
  /** What to call the first value. */
  reference: string;
  values: [number | null, number | null];
  /** A status whose colour it takes. */
  tone: string;
  /** The runs to mark, of which the last gave the second value. Undefined stands for the latest. */
  runs: (RecordedRun | undefined)[];
}

export interface Figures {
  focus: Focus | undefined;
  baseline: number | null;
  current: number | null;
  launches: number[];
  /** The older runs that have a value, then the recent ones. */
  runs: RecordedRun[];
  values: (number | null)[];
  /** How many of `runs` are older. */
  older: number;
  /** For each of the series' steps, its place in `runs`, or just after them for one at the latest run. */
  steps: number[];
  /** The same for each run of the focus. */
  marks: number[];
  /** How far noise alone may move the series, to either side of the baseline. */
  band: { low: number; high: number } | null;
  /** The value at which the series counts as worse. */
  limit: number | null;
}

function item<T>(table: T[], index: number): T {
  const found = table[index];
  if (found === undefined) throw new Error('its data is incomplete');
  return found;
}

function percent(hundredths: number | null): number | null {
  return hundredths === null ? null : hundredths / 100;
}

/** The statuses that say that something moved or broke. */
export function changed(status: Status): boolean {
  return STATUSES.indexOf(status) <= STATUSES.indexOf('improved');
}

/** Changed series come first, the largest change leading. The rest keep the report's order. */
export function readSeries(payload: Payload, numbers: string): { all: Series[]; steps: Step[] } {
  const lines = numbers.split('\n');
  const runAt = (index: number): RecordedRun => item(payload.runs, index);
  const timelines = payload.timelines.map((indices) => indices.map(runAt));
  const latest = new Map(payload.latest.map(([hardware, run]) => [hardware, runAt(run)]));
  const axes = payload.subjects.map(
    ({ params }) => new Map(Object.entries(params).map(([name, value]) => [name, String(value)])),
  );
  const all = payload.entries.map(
    ([subject, measure, timeline, change, limit, noise, reason, command, extras], i): Series => {
      const { suite, benchmark, params, hardware } = item(payload.subjects, subject);
      const { metric, unit, better, status, level, accepted, speed } = item(payload.measures, measure);
      const older = extras?.older;
      return {
        suite,
        benchmark,
        params,
        hardware,
        metric,
        unit,
        better,
        status,
        level,
        accepted,
        speed,
        axes: item(axes, subject),
        runs: item(timelines, timeline),
        latest: latest.get(hardware),
        older: older && { runs: item(timelines, older[0]), steps: older.slice(1).map(runAt) },
        steps: [],
        pairs: extras?.pairs,
        change: percent(change),
        limit: percent(limit),
        noise: percent(noise),
        reason: item(payload.texts, reason),
        command: item(payload.texts, command),
        lines: [item(lines, 3 * i), item(lines, 3 * i + 1), item(lines, 3 * i + 2)],
      };
    },
  );
  const steps = payload.steps.map(({ from, to, entries, ...rest }): Step => {
    const series = entries.map((entry) => item(all, entry));
    const step = { ...rest, from: from === null ? undefined : runAt(from), to: runAt(to), series };
    for (const one of series) one.steps.unshift(step);
    return step;
  });
  const size = (series: Series): number => (changed(series.status) ? distance(slowdown(series, series.change)) : 0);
  // Tails and spreads are many and jumpy, and would bury the series that are gated.
  const rank = ({ status }: Series): number => (status === 'info' ? STATUSES.length : STATUSES.indexOf(status));
  return { all: all.sort((a, b) => rank(a) - rank(b) || size(b) - size(a)), steps };
}

function lineOf(
  { lines, runs, older, steps }: Series,
  focus?: Focus,
): Pick<Figures, 'runs' | 'values' | 'older' | 'steps' | 'marks'> {
  const [values = [], year = []] = [lines[1], lines[2]].map((line) => unpack(line, PAGE_DIGITS));
  const sides = year.slice(older?.runs.length);
  const olderSteps = (older?.steps ?? []).flatMap((to, i): YearStep[] => {
    const from = steps.find((step) => step.to.id === to.id)?.from;
    return from ? [{ from, to, before: sides[2 * i] ?? 0, after: sides[2 * i + 1] ?? 0 }] : [];
  });
  const whole = wholeLine({ runs, values, steps: [], older: older && { ...older, values: year, steps: olderSteps } });
  const placeOf = (run: RecordedRun | undefined): number => {
    const place = whole.runs.findIndex(({ id }) => id === run?.id);
    return place < 0 ? whole.runs.length : place;
  };
  return {
    runs: whole.runs,
    values: whole.values,
    older: whole.runs.length - runs.length,
    steps: steps.map(({ to }) => placeOf(to)),
    marks: focus?.runs.map(placeOf) ?? [],
  };
}

/** Recent runs on each side of a step whose median is given as its size. */
const SIDE = 5;

/** The values before and after a step. Older runs are weeks apart, so there only the step's own two count. */
export function sidesOf(series: Series, step: Step, figures = figuresOf(series)): [number | null, number | null] {
  const index = series.steps.indexOf(step);
  const [previous = 0, place = 0, next] = [-1, 0, 1].map((offset) => figures.steps[index + offset]);
  // A PR's value is not the branch's.
  const values = series.latest ? [...figures.values, figures.current] : figures.values;
  const between = (from: number, to?: number): number[] => values.slice(from, to).filter((value) => value !== null);
  const side = place > figures.older ? SIDE : 1;
  const before = between(side > 1 ? Math.max(previous, figures.older) : 0, place).slice(-side);
  const after = between(place, next).slice(0, side);
  return [before.length > 0 ? median(before) : null, after.length > 0 ? median(after) : null];
}

export function figuresOf(series: Series, focus?: Focus): Figures {
  const { lines, noise, limit, better } = series;
  const [baseline = null, current = null, ...rest] = unpack(lines[0], PAGE_DIGITS) ?? [];
  const launches = (rest.length > 0 ? rest : [current]).filter((value) => value !== null);
  const figures = { baseline, current, launches, focus, ...lineOf(series, focus), band: null, limit: null };
  if (baseline === null) return figures;
  // Noise of more than 100% does not make a time negative.
  const moved = (by: number): number =>
    Math.max(baseline > 0 ? 0 : Number.NEGATIVE_INFINITY, baseline + (Math.abs(baseline) * by) / 100);
  return {
    ...figures,
    band: noise === null ? null : { low: moved(-noise), high: moved(noise) },
    limit: limit === null || better === null ? null : moved(better === 'lower' ? limit : -limit),
  };
}
