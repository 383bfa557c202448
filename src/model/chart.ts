import type { Change } from './causes.ts';
import type { RecordedRun, Track } from './history.ts';
import type { Row } from './report.ts';
import { compareText } from './text.ts';
import type { YearStep } from './year.ts';

/** The values of one series on the baseline branch. */
export interface Line {
  /** Oldest first. The series of one case share one array. */
  runs: RecordedRun[];
  /** One for each of `runs`, in the row's unit; null where that run gave none. */
  values: (number | null)[];
  /** Ids of the runs at which a step was confirmed. */
  steps: string[];
}

/** What the year holds of a series from before its recent runs. */
export interface OlderRuns extends Omit<Line, 'steps'> {
  steps: YearStep[];
}

/** One row of a report with its past on the baseline branch. A new series has none. */
export interface Chart extends Line {
  row: Row;
  /** Ids of the runs whose change was tested in pairs. */
  paired?: string[] | undefined;
  /** What its past was measured under. */
  conditions?: Pick<Track, 'unit' | 'settings' | 'work'> | undefined;
  older?: OlderRuns;
  /** The run that gave the row, where that was recorded. `steps` may name it. */
  run?: RecordedRun | undefined;
}

/** Where some series moved between two runs on one hardware key. */
export interface ChartStep {
  /** Undefined when that run is no longer kept. */
  from: RecordedRun | undefined;
  to: RecordedRun;
  /** The two commits were launched side by side, so the code is to blame. */
  paired: boolean;
  /** Commits. Empty when none is known. */
  culprits: string[];
  /** In the facts, the environment and the machine. The likeliest to matter come first. */
  changes: Change[];
  /** Positions among the charts. */
  charts: number[];
}

const DAY_MS = 86_400_000;

/** In a store, the latest run of one GPU type may be of an older commit than the newest run, or much older. */
export function isStale(
  run: Pick<RecordedRun, 'commit' | 'time'>,
  newest: Pick<RecordedRun, 'commit' | 'time'>,
): boolean {
  return run.commit !== newest.commit || Date.parse(newest.time) - Date.parse(run.time) >= DAY_MS;
}

/** The weekly runs, those on both sides of each older step, and then the recent ones. */
export function wholeLine({ runs, values, steps, older }: Line & { older?: OlderRuns | undefined }): Line {
  if (!older) return { runs, values, steps };
  const points = new Map(older.runs.map((run, i) => [run.id, { run, value: older.values[i] ?? null }]));
  for (const { from, to, before, after } of older.steps) {
    points.set(from.id, { run: from, value: before }).set(to.id, { run: to, value: after });
  }
  for (const { id } of runs) points.delete(id);
  const sorted = [...points.values()]
    .filter(({ value }) => value !== null)
    .sort((a, b) => compareText(a.run.time, b.run.time));
  return {
    runs: [...sorted.map(({ run }) => run), ...runs],
    values: [...sorted.map(({ value }) => value), ...values],
    steps: [...new Set([...older.steps.map(({ to }) => to.id), ...steps])],
  };
}
