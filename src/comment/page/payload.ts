import type { Chart } from '../../model/chart.ts';
import type { RecordedRun } from '../../model/history.ts';
import type { Report, Row } from '../../model/report.ts';
import { pack } from './packing.ts';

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

class Table<T> {
  readonly items: T[] = [];
  readonly #indices = new Map<unknown, number>();

  index(item: T, key: unknown = item): number {
    let index = this.#indices.get(key);
    if (index === undefined) {
      index = this.items.push(item) - 1;
      this.#indices.set(key, index);
    }
    return index;
  }
}

function hundredths(percent: number | null): number | null {
  return percent === null ? null : Math.round(percent * 100);
}

export function payloadOf(report: Report, charts: Chart[], repositoryUrl: string): Payload {
  const runs = new Table<RecordedRun>();
  const timelines = new Table<number[]>();
  const subjects = new Table<Subject>();
  const measures = new Table<Measure>();
  const texts = new Table<string>();

  // Neighbours nearly always have the same runs, and seeing that costs far less than looking each run up.
  let last: { runs: RecordedRun[]; index: number } | undefined;
  function timelineOf(own: RecordedRun[]): number {
    const known = last?.runs;
    if (last && (own === known || (own.length === known?.length && own.every((run, i) => run === known[i])))) {
      return last.index;
    }
    const indices = own.map((run) => runs.index(run));
    last = { runs: own, index: timelines.index(indices, indices.join()) };
    return last.index;
  }

  const entries = charts.map(({ row, runs: own, steps }): Entry => {
    const { suite, benchmark, params, hardware, metric, unit, better, status, level, accepted } = row;
    const subject = { suite, benchmark, params, hardware };
    const measure = { metric, unit, better, status, level, accepted };
    return [
      subjects.index(subject, JSON.stringify(subject)),
      measures.index(measure, `${metric}\0${unit}\0${better}${status}${level}${accepted}`),
      timelineOf(own),
      hundredths(row.change),
      hundredths(row.limit),
      hundredths(row.noise),
      texts.index(row.reason),
      texts.index(row.command ?? ''),
      steps.map((id) => own.findIndex((run) => run.id === id)).filter((place) => place >= 0),
    ];
  });
  const { rows, acceptance: _, ...summary } = report;
  return {
    report: summary,
    repositoryUrl,
    compared: rows.filter((row) => row.compared).length,
    runs: runs.items,
    timelines: timelines.items,
    subjects: subjects.items,
    measures: measures.items,
    texts: texts.items,
    entries,
  };
}

function* lists(charts: Chart[]): Generator<(number | null)[]> {
  for (const { row, values } of charts) {
    yield [row.baseline, row.current, ...row.launches];
    yield values;
  }
}

/** Two packed lines for each entry: its baseline, current value and launches, then its history. */
export function numbersOf(charts: Chart[]): string {
  return pack(lists(charts));
}
