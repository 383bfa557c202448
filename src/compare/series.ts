import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import type { Track } from '../model/history.ts';
import { isSpeed } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import { joinParams } from '../model/params.ts';
import type { Role, Row } from '../model/report.ts';
import { describeSeries, type Series, valuesIn, whyIncomparable } from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { conversion, kindOf, worseFactor } from '../model/units.ts';
import { testExact } from '../stats/exact.ts';
import { type Samples, type TestResult, testAgainstHistory } from '../stats/history.ts';
import { testPaired } from '../stats/paired.ts';
import { checkLimits, inUnitOf, type LimitCheck } from './limits.ts';
import { type Gate, gateFor } from './rules.ts';

export type CaseId = Pick<Row, 'suite' | 'params' | 'hardware'>;

/** What a series is compared with, and under which rules. */
export interface SeriesContext {
  owner: CaseId;
  policy: Policy;
  role: Role;
  /** How many of its values are from planned launches. The rest are retries. */
  planned: number;
  /** Its stored tracks, the most recently measured first, and the ids of their runs. */
  tracks: readonly Track[];
  runs: readonly string[];
  /** Set when its case was launched beside the base commit. */
  paired?: { base: Series | undefined; head: Series | undefined } | undefined;
}

/** One series of this run, with all that bears on its row. */
export interface SeriesComparison {
  series: Series;
  gate: Gate;
  /** The median of the planned launches, then each retry. Empty for a null size. */
  observed: number[];
  /** The history that it can be compared with. */
  track: Track | undefined;
  /** The track's values in the series' unit. */
  history: (number | null)[];
  /** Why it cannot be compared, when its only history is under other conditions. */
  incomparable: string | undefined;
  limits: LimitCheck;
  /** Set for a series that has a noise model. */
  samples: Samples | undefined;
  test: TestResult | undefined;
}

type Matched = Omit<SeriesComparison, 'samples' | 'test'>;

/** Results that parse, and yet cannot be a measurement. */
function refuseBroken({ series, gate, history }: Matched): void {
  if (gate.level === 'info') return;
  const absent = series.values.indexOf(null);
  if (absent >= 0 && present(series.values).length > 0) {
    throw new InputError(`launch ${absent + 1} did not give ${describeSeries(series)}, which another launch gave`);
  }
  if (!series.values.includes(0) || !isSpeed(series)) return;
  // A rate of errors or evictions may well fall to zero.
  if (gate.better === 'lower' && kindOf(series.unit) === 'rate') return;
  // So may goodput, when no request meets its targets.
  if (/goodput/i.test(series.metric)) return;
  const before = history.findLast((value) => value !== null);
  if (before) {
    throw new InputError(
      `${describeSeries(series)} is zero, where the baseline has ${describeValue(before, series.unit)}: the benchmark measured nothing`,
    );
  }
}

function match(series: Series, { owner, policy, role, planned, tracks }: SeriesContext): Matched {
  const { benchmark, metric } = series;
  const params = joinParams(owner.params, series.params);
  const gate = gateFor(
    policy,
    { suite: owner.suite, hardware: owner.hardware, benchmark, metric, params },
    series,
    role,
  );
  const first = present(series.values.slice(0, planned));
  const observed = first.length > 0 ? [median(first), ...present(series.values.slice(planned))] : [];
  const track = tracks.find((one) => !whyIncomparable(one, series));
  return {
    series,
    gate,
    observed,
    track,
    history: track ? valuesIn(track, series.unit) : [],
    incomparable: track || !tracks[0] ? undefined : whyIncomparable(tracks[0], series),
    limits: observed.length > 0 ? checkLimits(series, gate, observed) : { checked: false },
  };
}

/** The noise model works on ratios, so it treats a value that is not positive as a gap. */
function positive(history: (number | null)[]): (number | null)[] {
  const usable = (value: number | null): boolean => value === null || value > 0;
  return history.every(usable) ? history : history.map((value) => (usable(value) ? value : null));
}

function testHistory(matched: Matched, runs: readonly string[]): Pick<SeriesComparison, 'samples' | 'test'> {
  const { series, gate, observed, track, history } = matched;
  if (!track || !gate.better || gate.level === 'info' || observed.length === 0)
    return { samples: undefined, test: undefined };
  const factor = conversion(track.unit, series.unit) ?? 1;
  const hasRatios =
    !series.exact && [history.findLast((value) => value !== null) ?? 0, ...observed].every((x) => x > 0);
  const samples: Samples = {
    better: gate.better,
    threshold: worseFactor(gate.threshold, gate.better),
    history: hasRatios ? positive(history) : history,
    steps: track.steps.map((id) => runs.indexOf(id)).filter((index) => index >= 0),
    launches: track.launches.map((run) => run.map((value) => value * factor)).filter((run) => run.every((x) => x > 0)),
    observed,
  };
  if (hasRatios) return { samples, test: applyMinChange(matched, testAgainstHistory(samples)) };
  return { samples: undefined, test: applyMinChange(matched, testExact(samples, series.exact ?? false)) };
}

/** A change under the rule's `min-change` is none. */
function applyMinChange({ series, gate }: Matched, test: TestResult): TestResult {
  const floor = gate['min-change'] && inUnitOf(series, gate['min-change']);
  if (floor === undefined || Math.abs(test.current - test.baseline) >= floor || test.outcome === 'same') return test;
  return { ...test, outcome: 'same', reason: `under the min-change of ${describeValue(floor, series.unit)}` };
}

/** Whether pairs would decide something for this series: it is a suspect, or has no history. */
export function isUnresolved({ gate, test, track, incomparable, observed }: SeriesComparison): boolean {
  return test ? test.outcome === 'worse' : gate.level !== 'info' && !track && !incomparable && observed.length > 0;
}

function testPairs(comparison: SeriesComparison, paired: NonNullable<SeriesContext['paired']>): TestResult | undefined {
  const { series, gate, test } = comparison;
  const valuesOf = (side: Series | undefined): number[] =>
    side && !whyIncomparable(side, series) ? present(valuesIn(side, series.unit)) : [];
  const [before, base, head] = [present(series.values), valuesOf(paired.base), valuesOf(paired.head)];
  if (!gate.better || [before, base, head].some((values) => values.length === 0 || Math.min(...values) <= 0))
    return test;
  const threshold = worseFactor(gate.threshold, gate.better);
  const samples = { better: gate.better, threshold, unit: series.unit, before, base, head };
  return applyMinChange(comparison, testPaired(samples, test));
}

/** Throws an InputError when the series must fail its case. */
export function compareSeries(series: Series, context: SeriesContext): SeriesComparison {
  const matched = match(series, context);
  refuseBroken(matched);
  const screened = { ...matched, ...testHistory(matched, context.runs) };
  return context.paired && isUnresolved(screened)
    ? { ...screened, test: testPairs(screened, context.paired) }
    : screened;
}
