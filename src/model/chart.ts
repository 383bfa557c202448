import type { RecordedRun } from './history.ts';
import type { Row } from './report.ts';

/** One row of a report with its past on the baseline branch. A new series and a failed case have none. */
export interface Chart {
  row: Row;
  /** Oldest first. The series of one case share one array. */
  runs: RecordedRun[];
  /** One for each of `runs`, in the row's unit; null where that run gave none. */
  values: (number | null)[];
  /** Ids of the runs at which a step was confirmed. */
  steps: string[];
}
