import * as z from 'zod';
import { causeSchema } from './causes.ts';
import { paramsKey } from './params.ts';
import { betterSchema, caveatSchema, leftOutSchema, paramsSchema } from './run.ts';
import { STATUSES } from './status.ts';
import { type Better, slowdownRatio } from './units.ts';

/** The report JSON. Field names are public, and a new field must be optional. A fork may have written one that is read. */

export const VERDICTS = ['error', 'regressed', 'changed', 'accepted', 'not-compared', 'not-needed', 'passed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const LEVELS = ['fail', 'warn', 'info'] as const;
export type Level = (typeof LEVELS)[number];

/** `baseline` runs record; every other run is judged as a PR is. */
export const ROLES = ['pr', 'baseline'] as const;
export type Role = (typeof ROLES)[number];

/** `first-run`: nothing was ever recorded. `new-hardware`: only for other keys. `no-ancestor`: only for other commits. */
const BASELINE_STATES = ['found', 'first-run', 'new-hardware', 'no-ancestor', 'expired', 'unreadable'] as const;
export type BaselineState = (typeof BASELINE_STATES)[number];

const figure = z.number().nullable();
const commit = z.string().regex(/^[0-9a-f]{0,64}$/i);
const checkId = z.string().regex(/^[\w-]{1,20}$/);
const time = z.iso.datetime();

/** One series, or one whole case (with an empty `metric`) where it has no series to show. */
const row = z.object({
  suite: z.string(),
  benchmark: z.string(),
  /** The case's parameters, then the benchmark's own. */
  params: paramsSchema,
  hardware: z.string(),
  metric: z.string(),
  unit: z.string(),
  better: betterSchema,
  baseline: figure,
  current: figure,
  /** (current − baseline) / |baseline| in percent. */
  change: figure,
  /** What decided the status. Absent when nothing was compared. On a paired row, `baseline` is the base commit's. */
  method: z.enum(['history', 'paired', 'limit']).optional(),
  /** The 95% interval of `change`, on a paired row. */
  interval: z.tuple([z.number(), z.number()]).optional(),
  pairs: z.number().optional(),
  status: z.enum(STATUSES),
  /** Plain text, as in a caveat. Empty when the status says it all. */
  reason: z.string(),
  level: z.enum(LEVELS),
  /** It was compared with a baseline or a limit. */
  compared: z.boolean(),
  /** The limit in force in percent of the baseline: the threshold, or the noise where that is wider. */
  limit: figure,
  /** How far noise alone may move the series, in percent of the baseline. Null while unknown. */
  noise: figure,
  /** This run's value from each launch, in order. */
  launches: z.array(z.number()).max(2000),
  /** The latest values on the baseline branch, oldest first. */
  recent: z.array(z.number()).max(100),
  /** Set when the series was last measured before the rest of its baseline. */
  measured: z.object({ commit, time }).optional(),
  /** Set on rows that someone may want to launch again. */
  command: z.string().optional(),
  accepted: z.boolean().optional(),
  /** False on a finding that the label does not waive. */
  accept: z.boolean().optional(),
  /** True on a finding of an earlier attempt that no later one has decided. */
  carried: z.boolean().optional(),
  /** On the findings of a report that has carried ones: the ids of the comparisons that would clear each. */
  checks: z.array(checkId).optional(),
});
export type Row = z.output<typeof row>;

/** What one hardware key's rows were compared with. */
const baselineSummary = z.object({
  hardware: z.string(),
  state: z.enum(BASELINE_STATES),
  /** Of the newest run; empty when there is none. */
  commit,
  time: time.or(z.literal('')),
  runs: z.number(),
  /** Commits after `commit`, up to the base of this run, that no run has measured on this hardware. */
  unmeasured: z.number(),
  /** The commit that paired rows were compared with. */
  base: commit.optional(),
  /** The names of the runners that measured this run. */
  runners: z.array(z.string()).optional(),
  /** Set where the runners only submitted the launches: `separate Slurm jobs`. */
  placement: z.string().optional(),
});
export type BaselineSummary = z.output<typeof baselineSummary>;

const acceptedFinding = z.object({
  /** The series, on any hardware: in a mixed pool the next push may land on another GPU. */
  key: z.string(),
  /** Other hardware keys on which the series was compared too. What it does there is not accepted with this. */
  except: z.array(z.string()),
  status: z.enum(STATUSES),
  change: figure,
  current: figure,
});
export type AcceptedFinding = z.output<typeof acceptedFinding>;

/** What a label accepts: the findings that could be seen when it was added, and nothing worse. */
const acceptance = z.object({
  by: z.string(),
  /** Tells one application of the label from the next. */
  event: z.string(),
  findings: z.array(acceptedFinding),
});
export type Acceptance = z.output<typeof acceptance>;

/** Commits among which a bisect could not name one. */
const unresolved = z.object({ from: commit, to: commit, reason: z.string() });
export type Unresolved = z.output<typeof unresolved>;

/** A change that a baseline run confirmed. Its rows all got worse, or all got better. */
const step = z.object({
  /** The last commit that was measured before it. Empty outside git. */
  from: commit,
  to: commit,
  /** Set when pairs showed that this commit differs from its parent. */
  culprit: commit.nullable(),
  /** The culprit's. */
  title: z.string().optional(),
  /** The merged PR that holds the culprit, or is the whole range. */
  pull: z.int().optional(),
  /** Set when it is put down to the machine: what changed there. Plain text, as in a caveat. */
  machine: z.string().optional(),
  rows: z.array(row),
  unresolved: z.array(unresolved).optional(),
  /** Of a culprit that a bisect found: what differs from its parent. */
  causes: z.array(causeSchema).optional(),
});
export type Step = z.output<typeof step>;

export const reportSchema = z.object({
  verdict: z.enum(VERDICTS),
  /** Regressed rows at level `fail`. */
  regressions: z.number(),
  rows: z.array(row),
  name: z.string(),
  role: z.enum(ROLES),
  commit,
  /** The baseline branch. */
  branch: z.string(),
  time,
  /** Spent measuring, summed over jobs. */
  minutes: z.number(),
  /** The fewest compared rows that pass; 0 when `min-compared` is not set. */
  minCompared: z.number(),
  baselines: z.array(baselineSummary).max(512),
  caveats: z.array(caveatSchema),
  causes: z.array(causeSchema).optional(),
  /** On a baseline branch. */
  steps: z.array(step).optional(),
  /** The ref that it was paired with, in place of the usual base. */
  against: z.string().optional(),
  acceptance: acceptance.optional(),
  /** The suites that `paths` or `labels` left out. They have no rows. */
  leftOut: z.array(leftOutSchema).optional(),
  /** The same as a row's `checks`, for findings of earlier attempts whose rows are gone. */
  openChecks: z.array(checkId).optional(),
});
export type Report = z.output<typeof reportSchema>;

export function rowKey(row: Row): string {
  return JSON.stringify([row.suite, row.benchmark, paramsKey(row.params), row.metric]);
}

export function rowKeyOnHardware(row: Row): string {
  return rowKey(row) + row.hardware;
}

/** The `slowdownRatio` of a change in percent. */
export function slowdownOf(change: number, better: Better | null): number {
  return slowdownRatio(Math.max(0, 1 + change / 100), 1, better ?? 'lower');
}

/** Worse than its baseline by more than the limit, as opposed to outside only a `min`, `max` or `max-cv`. */
export function isWorse({ change, limit, better, baseline, current }: Row): boolean {
  if (limit === null || baseline === null || current === null) return false;
  // From zero, any change is infinite.
  return (better === 'higher' ? -1 : 1) * (change ?? (current - baseline) * Infinity) > limit;
}

/** Whether the row could have regressed. */
export function isGated({ compared, level }: Row): boolean {
  return compared && level !== 'info';
}

/** Whether the row fails the gate, acceptance apart. */
export function isFinding(row: Row, role: Role): boolean {
  if (row.status === 'regressed') return row.level === 'fail';
  return role === 'pr' && (row.status === 'incomparable' || row.status === 'missing');
}

export function isSlowdown({ rows }: Pick<Step, 'rows'>): boolean {
  return rows.some(isWorse);
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
