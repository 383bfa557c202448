import { type Params, paramsKey } from './params.ts';
import type { Caveat } from './run.ts';
import type { Better } from './units.ts';

/** In the order in which a reader should meet them. */
export const STATUSES = [
  'failed',
  'regressed',
  'incomparable',
  'missing',
  'unsure',
  'improved',
  'new',
  'info',
  'unchanged',
  'skipped',
  'removed',
] as const;
export type Status = (typeof STATUSES)[number];

export const VERDICTS = ['error', 'regressed', 'changed', 'accepted', 'not-compared', 'passed'] as const;
export type Verdict = (typeof VERDICTS)[number];

export const LEVELS = ['fail', 'warn', 'info'] as const;
export type Level = (typeof LEVELS)[number];

/** `baseline` runs record; every other run is judged as a PR is. */
export const ROLES = ['pr', 'baseline'] as const;
export type Role = (typeof ROLES)[number];

/** One series, or one whole case (with an empty `metric`) where it has no series to show. */
export interface Row {
  suite: string;
  benchmark: string;
  /** The case's parameters, then the benchmark's own. */
  params: Params;
  hardware: string;
  metric: string;
  unit: string;
  better: Better | null;
  baseline: number | null;
  current: number | null;
  /** (current − baseline) / |baseline| in percent. */
  change: number | null;
  status: Status;
  /** Plain text, as in a caveat. Empty when the status says it all. */
  reason: string;
  level: Level;
  /** It was held against a baseline or a limit. */
  compared: boolean;
  /** The limit in force in percent of the baseline: the threshold, or the noise where that is wider. */
  limit: number | null;
  /** How far noise alone may move the series, in percent of the baseline. Null while unknown. */
  noise: number | null;
  /** This run's value from each launch, in order. */
  launches: number[];
  /** The latest values on the baseline branch, oldest first. */
  recent: number[];
  /** Set when the series was last measured before the rest of its baseline. */
  measured?: { commit: string; time: string } | undefined;
  /** Set on rows that someone may want to launch again. */
  command?: string | undefined;
  accepted?: boolean | undefined;
}

/** `first-run`: nothing was ever recorded. `new-hardware`: only for other keys. `no-ancestor`: only for other commits. */
export const BASELINE_STATES = ['found', 'first-run', 'new-hardware', 'no-ancestor', 'expired', 'unreadable'] as const;
export type BaselineState = (typeof BASELINE_STATES)[number];

/** What one hardware key's rows were compared with. */
export interface BaselineSummary {
  hardware: string;
  state: BaselineState;
  /** Of the newest run; empty when there is none. */
  commit: string;
  time: string;
  runs: number;
  /** Commits after `commit`, up to the base of this run, that no run has measured on this hardware. */
  unmeasured: number;
}

export interface AcceptedFinding extends Pick<Row, 'status' | 'change' | 'current'> {
  /** The series, on any hardware: in a mixed pool the next push may land on another GPU. */
  key: string;
  /** Other hardware keys on which the series was compared too. What it does there is not accepted with this. */
  except: string[];
}

/** A label's consent, which covers the findings that its giver could see and nothing worse. */
export interface Acceptance {
  by: string;
  /** Tells one application of the label from the next. */
  event: string;
  findings: AcceptedFinding[];
}

export interface Report {
  verdict: Verdict;
  /** Regressed rows at level `fail`. */
  regressions: number;
  rows: Row[];
  name: string;
  role: Role;
  commit: string;
  /** The baseline branch. */
  branch: string;
  /** ISO 8601. */
  time: string;
  /** Spent measuring, summed over jobs. */
  minutes: number;
  /** The fewest compared rows that pass; 0 when `min-compared` is not set. */
  minCompared: number;
  baselines: BaselineSummary[];
  caveats: Caveat[];
  acceptance?: Acceptance | undefined;
}

export function rowKey(row: Row): string {
  return JSON.stringify([row.suite, row.benchmark, paramsKey(row.params), row.metric]);
}

export function rowKeyOnHardware(row: Row): string {
  return rowKey(row) + row.hardware;
}

/** How many times worse than its baseline a change makes a series; under 1 is better. */
export function badness(change: number, better: Better | null): number {
  const factor = Math.max(0, 1 + change / 100);
  return better === 'higher' ? 1 / factor : factor;
}

/** Whether the row fails the gate, acceptance apart. */
export function isFinding(row: Row, role: Role): boolean {
  if (row.status === 'regressed') return row.level === 'fail';
  return role === 'pr' && (row.status === 'incomparable' || row.status === 'missing');
}

export function shortCommit(commit: string): string {
  return commit.slice(0, 7);
}
