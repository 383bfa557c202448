import type { Params } from './params.ts';
import type { Caveat } from './run.ts';

export interface PlannedCase {
  suite: string;
  params: Params;
  /** Warm-ups included. None for a suite that is only read. */
  launches: number;
  warmups: number;
  /** The expected time, for each hardware key whose history has timed this case. */
  seconds: Record<string, number>;
}

/** What a run would do, worked out from the config and the history alone. */
export interface DryRun {
  cases: PlannedCase[];
  /** The cases that `only` leaves out. */
  skipped: number;
  serverStarts: number;
  threshold: string;
  pairing: string;
  /** In the config's order, each with the number of cases that it may apply to. */
  rules: { selector: string; effects: string; cases: number }[];
  /** Sums over the `cases` that each hardware key has timed. */
  estimates: {
    hardware: string;
    cases: number;
    /** If no case falls in doubt. */
    seconds: number;
    /** If every case stays in doubt, and each change of sides takes a build. It is no more than the budget. */
    worstSeconds: number;
    /** Pairs need a build, and no recorded run has timed one. */
    withoutBuilds: boolean;
  }[];
  caveats: Caveat[];
}
