import type { Chart } from '../../model/chart.ts';
import type { RecordedRun } from '../../model/history.ts';
import { pack } from '../../model/packing.ts';
import { sameParams } from '../../model/params.ts';
import type { Report, Row } from '../../model/report.ts';

/** What many series have in common. */
export type Subject = Pick<Row, 'suite' | 'benchmark' | 'params' | 'hardware'>;
export type Measure = Pick<Row, 'metric' | 'unit' | 'better' | 'status' | 'level' | 'accepted'>;

/** One series. Percentages are in hundredths, and `steps` are places in its timeline. */
export type Entry = [
  subject: number,
  measure: number,
  timeline: number,
  change: number | null,
  limit: number | null,
  noise: number | null,
  reason: number,
  command: number,
  steps: number[],
];

/** What the page is told. Whatever repeats stands once in a table, and entries hold its index. */
export interface Payload {
  report: Omit<Report, 'rows' | 'acceptance'>;
  repositoryUrl: string;
  compared: number;
  runs: RecordedRun[];
  /** Indices into `runs`. */
  timelines: number[][];
  subjects: Subject[];
  measures: Measure[];
  texts: string[];
  entries: Entry[];
}

/** More than a chart can show. */
export const PAGE_DIGITS = 4;

const LATEST = 8;

/**
 * An item is compared only with the latest few of its name. Like items come close together, so this finds nearly every
 * repeat, at a fraction of the cost of a key that spells each item out. A repeat that it misses is stored twice.
 */
class Table<T> {
  readonly items: T[] = [];
  readonly #byName = new Map<unknown, number[]>();
  readonly #same: (a: T, b: T) => boolean;

  constructor(same: (a: T, b: T) => boolean = Object.is) {
    this.#same = same;
  }

  index(item: T, name: unknown = item): number {
    const indices = this.#byName.get(name) ?? [];
    for (let i = indices.length - 1; i >= 0 && i >= indices.length - LATEST; i--) {
      const index = indices[i] as number;
      if (this.#same(item, this.items[index] as T)) return index;
    }
    if (indices.push(this.items.length) === 1) this.#byName.set(name, indices);
    return this.items.push(item) - 1;
  }
}

function sameSubject(a: Subject, b: Subject): boolean {
  return a.benchmark === b.benchmark && a.suite === b.suite && sameParams(a.params, b.params);
}

function sameMeasure(a: Measure, b: Measure): boolean {
  return (
    a.status === b.status &&
    a.unit === b.unit &&
    a.better === b.better &&
    a.level === b.level &&
    a.accepted === b.accepted
  );
}

function sameRuns(a: RecordedRun[], b: RecordedRun[]): boolean {
  if (a === b) return true;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return a.length === b.length;
}

function hundredths(percent: number | null): number | null {
  return percent === null ? null : Math.round(percent * 100);
}

export function payloadOf(report: Report, charts: Chart[], repositoryUrl: string): Payload {
  const timelines = new Table(sameRuns);
  const subjects = new Table(sameSubject);
  const measures = new Table(sameMeasure);
  const texts = new Table<string>();
  const entries = charts.map(({ row, runs: own, steps }): Entry => {
    const { suite, benchmark, params, hardware, metric, unit, better, status, level, accepted } = row;
    return [
      subjects.index({ suite, benchmark, params, hardware }, hardware),
      measures.index({ metric, unit, better, status, level, accepted }, metric),
      timelines.index(own, own.at(-1)?.id ?? ''),
      hundredths(row.change),
      hundredths(row.limit),
      hundredths(row.noise),
      texts.index(row.reason),
      texts.index(row.command ?? ''),
      steps.map((id) => own.findIndex((run) => run.id === id)).filter((place) => place >= 0),
    ];
  });
  const runs = new Table<RecordedRun>();
  const { rows, acceptance: _, ...summary } = report;
  return {
    report: summary,
    repositoryUrl,
    compared: rows.filter((row) => row.compared).length,
    timelines: timelines.items.map((timeline) => timeline.map((run) => runs.index(run))),
    runs: runs.items,
    subjects: subjects.items,
    measures: measures.items,
    texts: texts.items,
    entries,
  };
}

/** Two packed lines for each entry: its baseline, current value and launches, then its history. */
export function numbersOf(charts: Chart[]): string {
  const line = (list: (number | null)[]): string => `${pack(list, PAGE_DIGITS)}\n`;
  return charts.map(({ row, values }) => line([row.baseline, row.current, ...row.launches]) + line(values)).join('');
}
