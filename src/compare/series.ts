import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import type { Track } from '../model/history.ts';
import { isSpeed } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import { joinParams } from '../model/params.ts';
import type { Role, Row } from '../model/report.ts';
import { describeSeries, type Series, valuesIn, whyIncomparable } from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { type Better, conversion, kindOf, slowdownRatio, worseFactor } from '../model/units.ts';
import { testExact } from '../stats/exact.ts';
import { type Samples, type TestResult, testAgainstHistory } from '../stats/history.ts';
import type { StoppingRule } from '../stats/paired.ts';
import { screen } from '../stats/screen.ts';
import { checkLimits, inUnitOf, type LimitCheck } from './limits.ts';
import { describeChanges, type MachineChange } from './machine.ts';
import { comparePairs, type PairedTest, type Pairs, pairsOf } from './pairs.ts';
import { type Gate, gateFor } from './rules.ts';

export type CaseId = Pick<Row, 'suite' | 'params' | 'hardware'>;

/** What a series is compared with, and under which rules. */
export interface SeriesContext {
  owner: CaseId;
  policy: Policy;
  role: Role;
  /** How many of its values are from planned launches. The rest are retries. */
  planned: number;
  /** Whether more samples can be taken. */
  launchable: boolean;
  /** Its stored tracks, the most recently measured first, and the ids of their runs. */
  tracks: readonly Track[];
  runs: readonly string[];
  /** A driver or power limit that the recent runs did not have. */
  unseen: readonly MachineChange[];
  /** Set when its case may be paired. With `always`, the history clears nothing. */
  pairing: 'auto' | 'always' | undefined;
  /** Set when its case was launched beside the base commit. */
  paired?: { base: Series | undefined; head: Series | undefined; rule: StoppingRule } | undefined;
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
  historyTest: TestResult | undefined;
  /** Why the history leaves it to pairs, if it does. A second launch may still clear a `suspect`. */
  doubt: 'suspect' | 'needs-pairs' | undefined;
  /** Its values beside the base commit, if those can be compared. */
  pairs?: Pairs;
  /** Set when the pairs are what decides. */
  pairedTest?: PairedTest;
  /** Further pairs would decide something. */
  needsPairs: boolean;
  /** The test that decides its status. */
  test: TestResult | undefined;
}

type Matched = Pick<SeriesComparison, 'series' | 'gate' | 'observed' | 'track' | 'history' | 'incomparable' | 'limits'>;
type HistoryTested = Matched & Pick<SeriesComparison, 'samples' | 'historyTest'>;

/** A larger slowdown is not put down to a driver or a power limit. */
const MAX_SETUP_SLOWDOWN = 2;

/** The value that a speed had last, if one of `values` is a zero that can only mean that nothing was measured. */
function valueBeforeZero({ series, gate, history }: Matched, values: Series['values']): number | undefined {
  if (!values.includes(0) || !isSpeed(series)) return undefined;
  // A rate of errors or evictions may well fall to zero.
  if (gate.better === 'lower' && kindOf(series.unit) === 'rate') return undefined;
  // So may goodput, when no request meets its targets.
  if (/goodput/i.test(series.metric)) return undefined;
  return history.findLast((value) => value !== null) || undefined;
}

/** Results that parse, and yet cannot be a measurement. */
function refuseBroken(matched: Matched): void {
  const { series, gate } = matched;
  if (gate.level === 'info') return;
  const absent = series.values.indexOf(null);
  if (absent >= 0 && present(series.values).length > 0) {
    throw new InputError(`launch ${absent + 1} did not give ${describeSeries(series)}, which another launch gave`);
  }
  const before = valueBeforeZero(matched, series.values);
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
  // A baseline branch that reverts a setting finds its old track again. A PR must meet what the branch does now.
  const track = tracks.find((one, age) => (age === 0 || role === 'baseline') && !whyIncomparable(one, series));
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
  // A loop, since a callback makes an object of each of a million values.
  let run = 0;
  while (run < history.length && (history[run] === null || (history[run] as number) > 0)) run++;
  return run === history.length ? history : history.map((value) => (value !== null && value > 0 ? value : null));
}

function testHistory(matched: Matched, { runs, launchable }: SeriesContext): HistoryTested {
  const { series, gate, observed, track, history } = matched;
  if (!track || !gate.better || gate.level === 'info' || observed.length === 0)
    return { ...matched, samples: undefined, historyTest: undefined };
  const factor = conversion(track.unit, series.unit) ?? 1;
  const positions = (ids: string[] = []): number[] => ids.map((id) => runs.indexOf(id)).filter((index) => index >= 0);
  const hasRatios =
    !series.exact && [history.findLast((value) => value !== null) ?? 0, ...observed].every((x) => x > 0);
  const samples: Samples = {
    better: gate.better,
    threshold: worseFactor(gate.threshold, gate.better),
    history: hasRatios ? positive(history) : history,
    steps: positions(track.steps),
    paired: positions(track.paired),
    launches: track.launches.map((run) => run.map((value) => value * factor)).filter((run) => run.every((x) => x > 0)),
    observed,
    readOnly: !launchable,
  };
  const test = hasRatios ? testAgainstHistory(samples) : testExact(samples, series.exact ?? false);
  return { ...matched, samples: hasRatios ? samples : undefined, historyTest: applyMinChange(matched, test) };
}

/** A change under the rule's `min-change` is none. */
function applyMinChange({ series, gate }: Matched, test: TestResult): TestResult {
  const floor = gate['min-change'] && inUnitOf(series, gate['min-change']);
  if (floor === undefined || Math.abs(test.current - test.baseline) >= floor || test.outcome === 'same') return test;
  return { ...test, outcome: 'same', reason: `under the min-change of ${describeValue(floor, series.unit)}` };
}

/** The slowdown ratio that is allowed from this baseline: the threshold, or `min-change` where that is more. */
export function allowedRatio({ series, gate }: Matched, better: Better, baseline: number): number {
  const floor = (baseline > 0 && gate['min-change'] && inUnitOf(series, gate['min-change'])) || 0;
  const worse = better === 'lower' ? baseline + floor : Math.max(0, baseline - floor);
  return Math.max(worseFactor(gate.threshold, better), floor > 0 ? slowdownRatio(worse, baseline, better) : 1);
}

/** What the history says on its own. It does not blame the code for what a fast host or a new driver could explain. */
function unconfirmed({ samples, historyTest: test }: HistoryTested, context: SeriesContext): TestResult | undefined {
  if (!samples || test?.outcome !== 'worse') return test;
  if (context.role === 'pr' && test.undoesLatestGain)
    return { ...test, outcome: 'unsure', reason: 'undoes a gain that only one baseline run has shown' };
  if (context.unseen.length === 0 || slowdownRatio(test.current, test.baseline, samples.better) > MAX_SETUP_SLOWDOWN)
    return test;
  return { ...test, outcome: 'unsure', reason: describeChanges(context.unseen) };
}

/** The history's verdict, and whether it should be left to pairs. */
function screenSeries(tested: HistoryTested, context: SeriesContext): Pick<SeriesComparison, 'test' | 'doubt'> {
  const { series, gate, samples, observed, incomparable } = tested;
  const test = unconfirmed(tested, context);
  if (!context.pairing || gate.level === 'info' || incomparable || observed.length === 0)
    return { test, doubt: undefined };
  if (context.pairing === 'always') return { test, doubt: 'needs-pairs' };
  // A gain on a baseline branch becomes the baseline that PRs must meet, so it too has to be real.
  const stepped = test?.outcome === 'worse' || (test?.outcome === 'better' && context.role === 'baseline');
  if (!samples || !test || context.role === 'baseline')
    return { test, doubt: stepped && !series.exact ? 'suspect' : undefined };
  const cleared = screen({ ...samples, threshold: allowedRatio(tested, samples.better, test.baseline) }, test);
  if (cleared === 'too-noisy') return { test, doubt: 'needs-pairs' };
  if (cleared === 'suspect') return { test, doubt: 'suspect' };
  if (test.outcome !== 'unsure') return { test, doubt: undefined };
  return {
    test: { ...test, outcome: 'same', current: cleared, reason: 'one slow launch, not reproduced' },
    doubt: undefined,
  };
}

/** The base goes through the same checks as a history. Pairs overrule the history, unless they decide nothing. */
function withPairs(screened: SeriesComparison, paired: NonNullable<SeriesContext['paired']>): SeriesComparison {
  const { series, gate, doubt, test } = screened;
  const { base, head, rule } = paired;
  const settled = { ...screened, needsPairs: false };
  if (!base || screened.incomparable || screened.observed.length === 0) return settled;
  const incomparable = whyIncomparable(base, { ...series, work: head?.work ?? {} }, 'the base commit');
  if (incomparable) return { ...settled, incomparable, test: undefined };
  const values = [...series.values, ...(head ? valuesIn(head, series.unit) : [null])];
  refuseBroken({ ...screened, series: { ...series, values }, history: valuesIn(base, series.unit) });
  const pairs = head && pairsOf(base, head, series.unit);
  if (!pairs?.base.length || valueBeforeZero(screened, pairs.base)) return settled;
  if (gate.level === 'info' || !gate.better) return { ...settled, pairs };

  const threshold = allowedRatio(screened, gate.better, median(pairs.base));
  const pairedTest = comparePairs(pairs, gate.better, threshold, rule, series.exact);
  const { outcome, done } = pairedTest.result;
  const needsPairs = !done && (!!doubt || outcome === 'likely-worse');
  // Pairs that were cut short leave the history's verdict standing, where they agree with it or it had no doubt.
  const historyStands = test?.outcome === 'worse' ? outcome === 'likely-worse' : test && !doubt;
  if (pairedTest.outcome === 'unsure' && historyStands) return { ...screened, pairs, needsPairs };
  return { ...screened, pairs, pairedTest, needsPairs, test: applyMinChange(screened, pairedTest) };
}

/** Throws an InputError when the series must fail its case. */
export function compareSeries(series: Series, context: SeriesContext): SeriesComparison {
  const matched = match(series, context);
  refuseBroken(matched);
  const tested = testHistory(matched, context);
  const { test, doubt } = screenSeries(tested, context);
  const screened = { ...tested, test, doubt, needsPairs: !!doubt };
  return context.paired ? withPairs(screened, context.paired) : screened;
}
