import type { Change } from '../../model/causes.ts';
import type { Chart, ChartStep } from '../../model/chart.ts';
import type { RecordedRun } from '../../model/history.ts';
import { isInconclusive } from '../../model/inconclusive.ts';
import { isSpeed } from '../../model/names.ts';
import { pack } from '../../model/packing.ts';
import { describeCase, sameParams } from '../../model/params.ts';
import type { Report, Row } from '../../model/report.ts';
import { listSome, quote } from '../../model/text.ts';
import { groupByCause } from '../phrases.ts';

/** What many series have in common. */
export type Subject = Pick<Row, 'suite' | 'benchmark' | 'params' | 'hardware'>;
export type Measure = Pick<Row, 'metric' | 'unit' | 'better' | 'status' | 'level' | 'accepted'> & {
  /** A change reads as slower or faster, and not as worse or better. */
  speed: boolean;
};

/** One series. Percentages are in hundredths. */
export type Entry = [
  subject: number,
  measure: number,
  timeline: number,
  change: number | null,
  limit: number | null,
  noise: number | null,
  reason: number,
  command: number,
  extras?: Extras,
];

/** What few series have. */
export interface Extras {
  /** The timeline of its weekly runs, then the run at each of its older steps. */
  older?: [timeline: number, ...steps: number[]];
  /** Of a paired row: their number, and the interval of the change. */
  pairs?: [count: number, low: number, high: number];
}

/** Its runs are indices into `runs`, and its series into `entries`. */
export interface StepEntry extends Pick<ChartStep, 'paired' | 'culprits'> {
  from: number | null;
  to: number;
  changes: Change[];
  /** The names of those that were left out of `changes`. */
  moreChanges: string[];
  entries: number[];
}

export interface PageOptions {
  repositoryUrl?: string | undefined;
  /** By commit. */
  titles?: ReadonlyMap<string, string>;
}

/** What the page is told. Whatever repeats stands once in a table, and entries hold its index. */
export interface Payload {
  report: Omit<Report, 'rows' | 'acceptance' | 'causes'>;
  repositoryUrl: string;
  titles: [commit: string, title: string][];
  compared: number;
  inconclusive: boolean;
  failedCases: number;
  /** What failed for one reason, in words, and the end of the first one's output. */
  failures: { text: string; output: string }[];
  runs: RecordedRun[];
  /** For each hardware key whose rows were recorded, that run. */
  latest: [hardware: string, run: number][];
  /** Indices into `runs`. */
  timelines: number[][];
  subjects: Subject[];
  measures: Measure[];
  texts: string[];
  entries: Entry[];
  /** Newest first. */
  steps: StepEntry[];
}

/** More than a chart can show. */
export const PAGE_DIGITS = 4;

const LATEST = 8;

/** Of one step. A new image changes hundreds of packages. */
const MAX_CHANGES = 30;
const MAX_FAILURES = 20;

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

/** Near -100%, what is left of a throughput needs all its digits. */
function hundredths(percent: number | null): number | null {
  return percent === null ? null : percent < -90 ? percent * 100 : Math.round(percent * 100);
}

function describeFailures(failed: readonly Row[]): Payload['failures'] {
  return groupByCause(failed)
    .slice(0, MAX_FAILURES)
    .map(({ rows, cause, output }) => {
      const names = rows.map((row) => quote([describeCase(row), row.hardware].filter(Boolean).join(' on ')));
      return { text: `${listSome(names)}: ${cause}`, output };
    });
}

export function payloadOf(report: Report, charts: Chart[], steps: ChartStep[], options: PageOptions): Payload {
  const timelines = new Table(sameRuns);
  const subjects = new Table(sameSubject);
  const measures = new Table(sameMeasure);
  const texts = new Table<string>();
  const runs = new Table<RecordedRun>();
  const timeline = (own: RecordedRun[]): number => timelines.index(own, own.at(-1)?.id ?? '');
  const entries = charts.map(({ row, runs: own, older }): Entry => {
    const { suite, benchmark, params, hardware, metric, unit, better, status, level, accepted, pairs, interval } = row;
    const entry: Entry = [
      subjects.index({ suite, benchmark, params, hardware }, hardware),
      measures.index({ metric, unit, better, status, level, accepted, speed: false }, metric),
      timeline(own),
      hundredths(row.change),
      hundredths(row.limit),
      hundredths(row.noise),
      texts.index(row.reason),
      texts.index(row.command ?? ''),
    ];
    const extras: Extras = {};
    if (older) extras.older = [timeline(older.runs), ...older.steps.map(({ to }) => runs.index(to))];
    if (pairs && interval) extras.pairs = [pairs, ...interval];
    if (older || extras.pairs) entry.push(extras);
    return entry;
  });
  const latest = new Map<string, number>();
  for (const { row, run } of charts) if (run && !latest.has(row.hardware)) latest.set(row.hardware, runs.index(run));
  const { rows, acceptance: _acceptance, causes: _causes, ...summary } = report;
  const failed = rows.filter(({ status }) => status === 'failed');
  return {
    report: summary,
    repositoryUrl: options.repositoryUrl ?? '',
    inconclusive: isInconclusive(report),
    failedCases: failed.filter(({ benchmark }) => !benchmark).length,
    failures: describeFailures(failed),
    compared: rows.filter((row) => row.compared).length,
    latest: [...latest],
    timelines: timelines.items.map((own) => own.map((run) => runs.index(run))),
    steps: steps.map(({ from, to, paired, culprits, changes, charts: own }) => ({
      from: from ? runs.index(from) : null,
      to: runs.index(to),
      paired,
      culprits,
      changes: changes.slice(0, MAX_CHANGES),
      moreChanges: changes.slice(MAX_CHANGES).map(({ name }) => name),
      entries: own,
    })),
    // After all that adds a run. Whole environments would be most of the page.
    runs: runs.items.map(({ id, commit, time, machine }) => ({ id, commit, time, machine })),
    titles: [...new Set([...runs.items.map(({ commit }) => commit), ...steps.flatMap(({ culprits }) => culprits)])].map(
      (commit) => [commit, options.titles?.get(commit) ?? ''],
    ),
    subjects: subjects.items,
    measures: measures.items.map((measure) => ({ ...measure, speed: isSpeed(measure) })),
    texts: texts.items,
    entries,
  };
}

/**
 * Three packed lines for each entry: its baseline, current value and launches; its recent runs; and its weekly runs,
 * followed by both sides of each older step.
 */
export function numbersOf(charts: Chart[]): string {
  const line = (list: (number | null)[]): string => `${pack(list, PAGE_DIGITS)}\n`;
  const year = ({ older }: Chart): string =>
    older ? line(older.values.concat(older.steps.flatMap(({ before, after }) => [before, after]))) : '\n';
  return charts
    .map(
      (chart) =>
        line([chart.row.baseline, chart.row.current, ...chart.row.launches]) + line(chart.values) + year(chart),
    )
    .join('');
}
