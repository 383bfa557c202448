import * as z from 'zod';
import { namedValuesSchema } from './causes.ts';
import type { Digests } from './digests.ts';
import { failureKindSchema } from './failure.ts';
import type { Params } from './params.ts';
import type { BaselineState } from './report.ts';
import { type Caveat, type LaunchTimes, machineSchema, paramsSchema, type Work } from './run.ts';
import type { Better } from './units.ts';

/** Raise it when a result that was already read comes to give other names or units. Release 1.0.0 wrote none. */
export const READER_REVISION = 2;

/** One recording on a baseline branch. */
export const recordedRunSchema = z.object({
  /** Unique, so that merging two histories never doubles a run. */
  id: z.string(),
  /** Empty outside a git repository. */
  commit: z.string(),
  time: z.iso.datetime(),
  /** The commit's parents and date, by which a shallow clone can place another run. Only a folder store has them. */
  parents: z.array(z.string()).optional(),
  committed: z.iso.datetime().optional(),
  /** The first parent, where pairs confirmed a step. For a step from that parent, this commit is the culprit. */
  pairedParent: z.string().optional(),
  machine: machineSchema,
  /** The `READER_REVISION` of the release that recorded it. */
  reader: z.number().optional(),
  /** What `environment` printed. */
  environment: namedValuesSchema.optional(),
  /** The `facts` of its cases, by case and name. */
  facts: namedValuesSchema.optional(),
});
export type RecordedRun = z.output<typeof recordedRunSchema>;

/** A series' raw values in one run that took several launches, by start. With no server, each launch is a start. */
export interface RunLaunches {
  /** Absent where format 1.1.0 or older stored them, all as one start. */
  run?: string | undefined;
  starts: number[][];
}

/**
 * One series under one set of conditions (settings, unit, amount of work). Other conditions start another track, so
 * unlike values never mix and a revert finds its old track again.
 */
export interface Track {
  benchmark: string;
  params: Params;
  metric: string;
  unit: string;
  better: Better | null;
  info?: boolean | undefined;
  exact?: boolean | undefined;
  /** Those behind its latest value, for a share of right answers. */
  answers?: string | undefined;
  settings: Params;
  /** The latest amount of work, by seed. */
  work: Record<string, Work>;
  /** One for each of its case's `runs`; null where that run gave none. */
  values: (number | null)[];
  /** Of the latest runs that had several, oldest first. They tell the noise within a job. */
  launches: RunLaunches[];
  /** Ids of the runs at which a step was confirmed. */
  steps: string[];
  /** Ids of the runs whose change was tested in pairs: the code's if it is also in `steps`, else the host's. */
  paired?: string[] | undefined;
  /** For each step that pairs measured, by run: its value over the base's. */
  stepRatios?: Record<string, number> | undefined;
}

export interface CaseHistory {
  suite: string;
  params: Params;
  /** Ids of the runs that measured this case, oldest first. */
  runs: string[];
  /** The id of the first run whose config no longer had this case. */
  retired?: string | undefined;
  /** From the latest run that was timed. */
  seconds?: LaunchTimes | undefined;
  /** The hash of the config that its latest run had. */
  config?: string | undefined;
  /** Of the planned launches of its latest runs, by run. */
  digests?: Record<string, Digests> | undefined;
  /** The `benchmarkKey`s that failed in its latest runs, by run. */
  failed?: Record<string, string[]> | undefined;
  tracks: Track[];
}

/** A case that failed when the branch last launched it. It has no value to keep, and yet no PR is to blame for it. */
export const failedCaseSchema = z.object({
  suite: z.string(),
  params: paramsSchema,
  commit: z.string(),
  time: z.iso.datetime(),
  /** One line. */
  reason: z.string(),
  /** The last lines that the command printed. */
  output: z.string().optional(),
  kind: failureKindSchema.optional(),
});
export type FailedCase = z.output<typeof failedCaseSchema>;

/** What the config says that a case was called. */
export interface Rename {
  /** A `caseKey`. */
  from: string;
  to: Pick<CaseHistory, 'suite' | 'params'>;
  /** Its benchmarks, each with its former name. */
  benchmarks?: Record<string, string> | undefined;
}

/** What one baseline branch has measured on one hardware key. */
export interface History {
  hardware: string;
  /** Oldest commit first. */
  runs: RecordedRun[];
  cases: CaseHistory[];
  /** The store's ids of other copies that need no second look: merged into this one, or found unusable. */
  absorbed: string[];
  /** Oldest first. Each stands until its case is measured again, or leaves the config. */
  failures?: FailedCase[] | undefined;
  /** Only on a run that is being recorded: they apply to the history that it joins. */
  renames?: readonly Rename[] | undefined;
}

/** What a store found for one hardware key. */
export interface Baseline {
  hardware: string;
  state: BaselineState;
  /** Set when `state` is `found`. */
  history?: History | undefined;
  /** Known also when no run has measured anything. */
  failures?: FailedCase[] | undefined;
  /** With `new-hardware`, the keys that have a history, or their slugs. */
  others?: string[] | undefined;
  unmeasured: number;
  caveats: Caveat[];
  /** The `caseKey`s that an earlier attempt of this run has recorded, which `history` leaves out. */
  recorded?: ReadonlySet<string>;
}

/** With fewer runs than this, a history is too short to know the noise from. */
export const SHORT_HISTORY = 5;

/** After this many runs, the runs themselves tell the noise better than their launches do. */
export const RUNS_WITH_LAUNCHES = 2 * SHORT_HISTORY;

/** What a clone knows of the commits. A shallow one knows little, and outside git all is empty. */
export interface CommitGraph {
  head: Pick<RecordedRun, 'commit' | 'parents' | 'committed'>;
  /** The head and its ancestors, newest first. */
  lineage(): string[];
  /** The same, with those of these commits that the clone can place, such as descendants. */
  order(commits: readonly string[]): string[];
}
