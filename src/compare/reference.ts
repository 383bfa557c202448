import type { Track } from '../model/history.ts';
import type { Launch } from '../model/run.ts';
import type { Series } from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { type Better, slowdownRatio, worseFactor } from '../model/units.ts';
import { type AnswersResult, testAnswers } from '../stats/answers.ts';
import type { TestResult } from '../stats/history.ts';
import type { PairedResult, StoppingRule } from '../stats/paired.ts';
import { inUnitOf } from './limits.ts';
import type { Gate } from './rules.ts';

/** A series is compared with one of two references: its history, or launches of the base commit in this job. */

/** What tells one launch from another, apart from its values. */
export type LaunchId = Pick<Launch, 'seed' | 'start' | 'partial'>;

/** A case's values beside the base commit. */
export interface PairedSeries {
  /** By `seriesKey`. */
  base: ReadonlyMap<string, Series>;
  head: ReadonlyMap<string, Series>;
  launches: Record<'base' | 'head', readonly LaunchId[]>;
  rule: StoppingRule;
}

/** A series of this run, with its rules and its history. */
export interface Subject {
  series: Series;
  gate: Gate;
  /** The median of the planned launches, then each retry. Empty for a null size. */
  observed: number[];
  /** The history that it can be compared with. */
  track: Track | undefined;
  /** The track's values in the series' unit. */
  history: (number | null)[];
}

export interface HistoryComparison extends TestResult {
  method: 'history';
}

export interface PairedComparison extends TestResult {
  method: 'paired';
  /** What the test found, of which `outcome` is the short form. */
  finding: PairedResult['outcome'] | 'too-few-digits' | 'too-few-answers';
  /** The 95% interval of head over base. Absent while nothing is known of the noise, and for values with no ratio. */
  interval?: [number, number] | undefined;
  /** For a server, the starts of the side that had more. */
  pairs: number;
  /** Further launches are not worth their cost. */
  done: boolean;
  next?: PairedResult['next'];
}

export type Comparison = HistoryComparison | PairedComparison;

/** The comparison, if it was made beside the base commit. */
export function pairedOf(test: Comparison | undefined): PairedComparison | undefined {
  return test?.method === 'paired' ? test : undefined;
}

/** One value for each launch, grouped by start. A launch with no server is a start of its own. */
export function byStart(values: readonly (number | null)[], launches: readonly LaunchId[]): number[][] {
  const starts = new Map<number, number[]>();
  for (const [index, value] of values.entries()) {
    const start = launches[index]?.start ?? -1 - index;
    if (value !== null) starts.set(start, [...(starts.get(start) ?? []), value]);
  }
  return [...starts.values()];
}

/** Undefined unless both sides answered the same prompts. */
export function compareAnswers(
  subject: Subject,
  base: string | undefined,
  head: string | undefined,
): AnswersResult | undefined {
  if (!base || base.length !== head?.length) return undefined;
  return testAnswers(base, head, (baseline) => allowedRatio(subject, 'higher', baseline));
}

/** A change under the rule's `min-change` is none. */
export function applyMinChange<T extends TestResult>({ series, gate }: Subject, test: T): T {
  const floor = gate['min-change'] && inUnitOf(series, gate['min-change']);
  if (floor === undefined || Math.abs(test.current - test.baseline) >= floor || test.outcome === 'same') return test;
  return { ...test, outcome: 'same', reason: `under the min-change of ${describeValue(floor, series.unit)}` };
}

/** The slowdown ratio that is allowed from this baseline: the threshold, or `min-change` where that is more. */
export function allowedRatio({ series, gate }: Subject, better: Better, baseline: number): number {
  const floor = (baseline > 0 && gate['min-change'] && inUnitOf(series, gate['min-change'])) || 0;
  const worse = better === 'lower' ? baseline + floor : Math.max(0, baseline - floor);
  return Math.max(worseFactor(gate.threshold, better), floor > 0 ? slowdownRatio(worse, baseline, better) : 1);
}
