import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import type { Track } from '../model/history.ts';
import { isSpeed } from '../model/names.ts';
import { median, present } from '../model/numbers.ts';
import { joinParams } from '../model/params.ts';
import type { Row } from '../model/report.ts';
import { describeSeries, type Series, valuesIn, whyIncomparable } from '../model/series.ts';
import { describeValue } from '../model/text.ts';
import { kindOf, slowdownRatio } from '../model/units.ts';
import type { Need } from '../stats/screen.ts';
import { asPaired, type BaseReference, baseReferenceOf, compareWithBase } from './base-reference.ts';
import { type Agreement, agreementOf, type Doubt, doubtOf, type Known } from './doubt.ts';
import { type Excuses, historyVerdict, learn, testHistory } from './history-reference.ts';
import { checkLimits, type LimitCheck } from './limits.ts';
import { judgeByPairs } from './partial-launches.ts';
import {
  allowedRatio,
  applyMinChange,
  type Comparison,
  compareAnswers,
  type LaunchId,
  type PairedComparison,
  type PairedSeries,
  type Subject,
} from './reference.ts';
import { gateFor } from './rules.ts';

export type CaseId = Pick<Row, 'suite' | 'params' | 'hardware'>;

/** What the series of one case are compared with, and under which rules. */
export interface SeriesContext extends Excuses {
  owner: CaseId;
  /** What a message calls the other side of its pairs. */
  baseName: string;
  policy: Policy;
  /** The launches that gave their values, of which the first `planned` are no retries. */
  launches: readonly LaunchId[];
  planned: number;
  /** Whether more samples can be taken. */
  launchable: boolean;
  /** The stored tracks by `seriesKey`, the most recently measured first, and the ids of their runs. */
  tracks: ReadonlyMap<string, readonly Track[]>;
  runs: readonly string[];
  /** Set when the case may be paired. With `always`, the history clears nothing. */
  pairing: 'auto' | 'always' | undefined;
  /** The history is of an older commit than the base. */
  baseUnmeasured: boolean;
  learnsNoise: boolean;
  paired: PairedSeries | undefined;
  /** Set when its experiment ended before it was decided. */
  ended: 'early' | 'run-is-red' | undefined;
  /** The base ran the head's commands, and those are not what the history ran. */
  pairedWithItself: boolean;
}

/** One series of this run, with all that bears on its row. */
export interface SeriesComparison extends Known {
  /** Why it cannot be compared, when its only reference is under other conditions. */
  incomparable: string | undefined;
  limits: LimitCheck;
  /** Its values beside the base commit, if those can be compared. */
  pairs?: BaseReference | undefined;
  /** It has another speed alone than in a whole launch, so only whole launches can clear it. */
  needsWhole?: boolean;
  /** Its answers may well be worse than those of its reference, whatever its status. */
  answersFell: boolean;
  /** The comparison that decides its status. */
  test: Comparison | undefined;
  /** What would decide it. `gain`: it is cleared, and further pairs could prove that it is faster. */
  need: Need | 'gain' | undefined;
}

/** The value that a speed had last, if one of `values` is a zero that can only mean that nothing was measured. */
function valueBeforeZero({ series, gate, history }: Subject, values: Series['values']): number | undefined {
  if (!values.includes(0) || !isSpeed(series)) return undefined;
  // A rate of errors or evictions may well fall to zero.
  if (gate.better === 'lower' && kindOf(series.unit) === 'rate') return undefined;
  // So may goodput, when no request meets its targets.
  if (/goodput/i.test(series.metric)) return undefined;
  return history.findLast((value) => value !== null) || undefined;
}

/** Results that parse, and yet cannot be a measurement. */
function refuseBroken(subject: Subject, launches: readonly LaunchId[]): void {
  const { series, gate } = subject;
  if (gate.level === 'info') return;
  const absent = series.values.findIndex((value, index) => value === null && !launches[index]?.partial);
  if (absent >= 0 && present(series.values).length > 0) {
    throw new InputError(`launch ${absent + 1} did not give ${describeSeries(series)}, which another launch gave`);
  }
  const before = valueBeforeZero(subject, series.values);
  if (before) {
    throw new InputError(
      `${describeSeries(series)} is zero, where the baseline has ${describeValue(before, series.unit)}: the benchmark measured nothing`,
    );
  }
}

/** The series beside its history alone. */
function match(key: string, series: Series, context: SeriesContext): SeriesComparison {
  const { owner, policy, role, planned, runs } = context;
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
  const tracks = context.tracks.get(key) ?? [];
  // A baseline branch that reverts a setting finds its old track again. A PR must meet what the branch does now.
  const track = tracks.find((one, age) => (age === 0 || role === 'baseline') && !whyIncomparable(one, series));
  const history = track ? valuesIn(track, series.unit) : [];
  const subject = { series, gate, observed, track, history };
  const limits = observed.length > 0 ? checkLimits(series, gate, observed) : { checked: false };
  refuseBroken(subject, context.launches);
  const reference = testHistory(subject, runs, context.launchable);
  const incomparable = track || !tracks[0] ? undefined : whyIncomparable(tracks[0], series);
  const answersFell = !!compareAnswers(subject, track?.answers, series.answers)?.fell;
  // Spelled out: V8 gives every object that adds fields to a spread a class of its own.
  return {
    series,
    gate,
    observed,
    track,
    history,
    samples: reference.samples,
    historyTest: reference.historyTest,
    incomparable,
    limits,
    answersFell,
    learned: context.pairing && learn(subject, reference, runs),
    test: historyVerdict(reference, context),
    need: undefined,
  };
}

const CHANGED_COMMANDS =
  "it is worse than its history, and the base commit could only be run with this PR's commands, which differ from the baseline's";

/** The head is beyond its history in the pairs too, and pairs of the same commands say nothing of that. */
function changedItsCommands(
  { historyTest: test, gate: { better } }: SeriesComparison,
  paired: PairedComparison,
): boolean {
  if (!better || test?.outcome !== 'worse' || paired.outcome === 'worse') return false;
  return slowdownRatio(paired.current, test.baseline, better) > test.limit;
}

/** Only a base that is newer than the history, and ran its own commands, may have changed the conditions itself. */
function staysIncomparable(
  { incomparable }: SeriesComparison,
  { baseUnmeasured, pairedWithItself }: SeriesContext,
): boolean {
  return !!incomparable && (!baseUnmeasured || pairedWithItself);
}

/** The base goes through the same checks as a history, and overrules it: the history may be of an older commit. */
function withBase(
  screened: SeriesComparison,
  key: string,
  context: SeriesContext & { paired: PairedSeries },
  doubt: Doubt & Agreement,
): SeriesComparison {
  const { series, gate, learned, test: byHistory } = screened;
  const { launches, rule } = context.paired;
  const [base, head] = [context.paired.base.get(key), context.paired.head.get(key)];
  const settled = { ...screened, need: undefined };
  if (!base || staysIncomparable(screened, context) || screened.observed.length === 0) return settled;
  const incomparable = whyIncomparable(base, { ...series, work: head?.work ?? {} }, context.baseName);
  if (incomparable) return { ...settled, incomparable, test: undefined };
  const values = [...series.values, ...(head ? valuesIn(head, series.unit) : launches.head.map(() => null))];
  const onHead = { ...screened, series: { ...series, values }, history: valuesIn(base, series.unit) };
  refuseBroken(onHead, [...context.launches, ...launches.head]);
  const pairs =
    head &&
    baseReferenceOf({ series: base, launches: launches.base }, { series: head, launches: launches.head }, series.unit);
  if (!pairs?.base.length || !pairs.head.length || valueBeforeZero(screened, pairs.base.flat())) return settled;
  const byAnswers = compareAnswers(screened, base.answers, head?.answers);
  const compared = { ...settled, pairs, incomparable: undefined, answersFell: !!byAnswers?.fell };
  if (gate.level === 'info' || !gate.better) return compared;

  const threshold = allowedRatio(screened, gate.better, median(pairs.base.flat()));
  const { center, fastJob } = learned?.level ?? {};
  const prior = { ...learned, ...doubt, center, fastJob: context.pairing === 'auto' ? fastJob : undefined };
  const test = byAnswers
    ? asPaired(byAnswers)
    : compareWithBase(pairs, { better: gate.better, threshold, exact: series.exact }, { ...prior, ...rule });
  const { finding, done } = test;
  const wanted = finding === 'likely-better' ? 'gain' : 'base';
  const need = !done && (doubt.need || finding === 'likely-worse') ? wanted : undefined;
  const looksWorse = slowdownRatio(test.current, test.baseline, gate.better) > threshold;
  if (context.pairedWithItself && !(need && looksWorse) && changedItsCommands(screened, test))
    return { ...settled, test: undefined, incomparable: CHANGED_COMMANDS };
  // Pairs that decided nothing leave the history's verdict standing, where it had no doubt, or they were cut short agreeing with it.
  const cutShort = context.ended === 'early' && looksWorse;
  const agrees = byHistory?.outcome === 'worse' && cutShort && (finding === 'likely-worse' || test.pairs === 1);
  const undecided = finding === 'undecided' || finding === 'too-noisy';
  if (agrees || (undecided && byHistory && !doubt.need)) return { ...compared, need };
  return { ...compared, need, test: applyMinChange(screened, test) };
}

/** On a PR, only the base confirms a gain, and a series that the experiment left for another's red is undecided. */
function whenEnded(one: SeriesComparison, ended: SeriesContext['ended']): SeriesComparison {
  const { test, need, series, gate } = one;
  if (!test) return one;
  if (ended === 'run-is-red' && need && need !== 'gain' && gate.better) {
    const limit = allowedRatio(one, gate.better, test.baseline);
    return { ...one, test: { ...test, outcome: 'unsure', limit, reason: 'not decided, as the run was red already' } };
  }
  if (test.outcome !== 'better' || test.method === 'paired' || (series.exact && !need)) return one;
  return { ...one, test: { ...test, outcome: 'same', reason: 'a gain that the base commit did not confirm' } };
}

/** Throws an InputError when a series must fail its case. */
export function compareSeries(all: ReadonlyMap<string, Series>, context: SeriesContext): SeriesComparison[] {
  const { role, pairing, paired, planned } = context;
  const keys = [...all.keys()];
  const matched = [...all].map(([key, series]) => match(key, series, context));
  if (!pairing) return matched;
  const launches = context.launches.filter((_, index) => index === 0 || index >= planned);
  const agreement = agreementOf(matched, launches);
  return matched.map((one, index) => {
    const doubt: Doubt = staysIncomparable(one, context)
      ? { need: undefined }
      : doubtOf(one, { ...context, pairing, launches }, agreement);
    const screened = { ...one, test: doubt.cleared ?? one.test, need: doubt.need };
    const key = keys[index] ?? '';
    const judge = (pairs: PairedSeries): SeriesComparison =>
      withBase(screened, key, { ...context, paired: pairs }, { ...doubt, ...agreement });
    const compared = paired ? judgeByPairs(screened, { key, paired, launches: context.launches }, judge) : screened;
    return role === 'pr' ? whenEnded(compared, context.ended) : compared;
  });
}
