import type { RecordedRun, Track } from './history.ts';
import type { Params } from './params.ts';

/** A confirmed step of one series: the run that showed it, the run before, and the value of each. */
export interface YearStep {
  from: RecordedRun;
  to: RecordedRun;
  before: number;
  after: number;
}

export interface YearTrack extends Pick<Track, 'benchmark' | 'params' | 'metric' | 'unit' | 'settings' | 'work'> {
  /** One for each of its case's `runs`; null where that run gave none. */
  values: (number | null)[];
  /** Oldest first. */
  steps: YearStep[];
}

export interface YearCase {
  suite: string;
  params: Params;
  /** The first run of each week, oldest first. */
  runs: RecordedRun[];
  tracks: YearTrack[];
}

/** The commit that a bisect blamed for a step, by the ids of the step's two runs. */
export interface Culprit {
  from: string;
  to: string;
  commit: string;
}

/** A year of one hardware key's history, thinned out. It is only ever shown: no verdict reads it. */
export interface Year {
  hardware: string;
  cases: YearCase[];
  /** They are found after their run was recorded, so no baseline has them. */
  culprits: Culprit[];
}
