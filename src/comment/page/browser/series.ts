import type { RecordedRun } from '../../../model/history.ts';
import { unpack } from '../../../model/packing.ts';
import { STATUSES, type Status } from '../../../model/status.ts';
import { type Measure, PAGE_DIGITS, type Payload, type Subject } from '../payload.ts';

export interface Series extends Subject, Measure {
  /** Its own parameters as text. A map, since an axis may be called `constructor`. */
  axes: Map<string, string>;
  runs: RecordedRun[];
  /** Places in `runs`, in order. */
  steps: number[];
  change: number | null;
  limit: number | null;
  noise: number | null;
  reason: string;
  command: string;
  /** Packed, and read only for the few series on the screen. */
  lines: [now: string, history: string];
}

export interface Figures {
  baseline: number | null;
  current: number | null;
  launches: number[];
  values: (number | null)[];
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
export function readSeries(payload: Payload, numbers: string): Series[] {
  const lines = numbers.split('\n');
  const timelines = payload.timelines.map((indices) => indices.map((index) => item(payload.runs, index)));
  const axes = payload.subjects.map(
    ({ params }) => new Map(Object.entries(params).map(([name, value]) => [name, String(value)])),
  );
  const all = payload.entries.map(
    ([subject, measure, timeline, change, limit, noise, reason, command, steps], i): Series => {
      const { suite, benchmark, params, hardware } = item(payload.subjects, subject);
      const { metric, unit, better, status, level, accepted } = item(payload.measures, measure);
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
        axes: item(axes, subject),
        runs: item(timelines, timeline),
        steps: steps.sort((a, b) => a - b),
        change: percent(change),
        limit: percent(limit),
        noise: percent(noise),
        reason: item(payload.texts, reason),
        command: item(payload.texts, command),
        lines: [item(lines, 2 * i), item(lines, 2 * i + 1)],
      };
    },
  );
  const size = ({ status, change }: Series): number => (changed(status) ? Math.abs(change ?? 0) : 0);
  // Tails and spreads are many and jumpy, and would bury the series that are gated.
  const rank = ({ status }: Series): number => (status === 'info' ? STATUSES.length : STATUSES.indexOf(status));
  return all.sort((a, b) => rank(a) - rank(b) || size(b) - size(a));
}

export function figuresOf({ lines, noise, limit, better }: Series): Figures {
  const [own = [], values = []] = lines.map((line) => unpack(line, PAGE_DIGITS));
  const [baseline = null, current = null, ...rest] = own;
  const launches = (rest.length > 0 ? rest : [current]).filter((value) => value !== null);
  const figures = { baseline, current, launches, values, band: null, limit: null };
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
