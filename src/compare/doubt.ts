import type { Role } from '../model/report.ts';
import type { Better } from '../model/units.ts';
import { at, signOf, symmetricRatio } from '../stats/ratios.ts';
import { MUST_NOT_CLEAR, toLog } from '../stats/sample.ts';
import { agreementTolerance, isUsual, type Need, oftenStartsSlowly, type Screening, screen } from '../stats/screen.ts';
import type { HistoryReference, Learned } from './history-reference.ts';
import { byStart, type HistoryComparison, type LaunchId, type Subject } from './reference.ts';

/** Where pairing is on: which series the history clears, and what the others need next. */

/** A series with what its history knows. */
export interface Known extends Subject, HistoryReference {
  learned: Learned | undefined;
}

export interface DoubtContext {
  role: Role;
  /** With `always`, the history clears nothing. */
  pairing: 'auto' | 'always';
  /** One for each of a series' `observed` values. */
  launches: readonly LaunchId[];
  /** This run of a baseline branch takes the launches from which noise is learned. */
  learnsNoise: boolean;
}

export interface Doubt {
  need: Need | undefined;
  /** What the history says, where that differs from its verdict with no pairing. */
  cleared?: HistoryComparison | undefined;
  /** The job's launches were seen to vary no more than those of the history. */
  quiet?: boolean;
}

/** How well a case's launches agree with its history. */
export type Agreement = Pick<Screening, 'tolerance' | 'usualStarts'>;

export function agreementOf(all: readonly Known[], launches: readonly LaunchId[]): Agreement {
  const tolerance = agreementTolerance(all.filter(({ learned }) => learned).length);
  const looksUsual = (launch: number): boolean => {
    const each = all.flatMap(({ learned, samples, observed }) =>
      learned && samples
        ? isUsual(signOf(samples.better) * Math.log(observed[launch] ?? 0), learned.level, tolerance)
        : [],
    );
    return 2 * each.filter(Boolean).length >= each.length;
  };
  const isFirstOfStart = (index: number): boolean =>
    index === 0 || launches[index]?.start !== launches[index - 1]?.start;
  return { tolerance, usualStarts: [...launches.keys()].filter(isFirstOfStart).map(looksUsual) };
}

/**
 * A baseline branch looks for steps, in both directions, since a gain becomes the level that PRs must meet. While it
 * learns, it pairs all that is beyond the threshold: steps that it missed would pass for noise between jobs.
 */
function stepDoubt(known: Known, head: number[][], { learnsNoise, launches }: DoubtContext): Doubt {
  const { series, historyTest: test, learned } = known;
  const excesses = head.flat().map((value) => value - (learned?.level.center ?? value));
  const threshold = learned?.threshold ?? Infinity;
  const isBeyond = [1, -1].some((sign) => excesses.length > 0 && excesses.every((one) => sign * one > threshold));
  const moved = test?.outcome === 'worse' || test?.outcome === 'better' || (learnsNoise && isBeyond);
  if (!moved || series.exact) return { need: undefined };
  if (known.observed.length === 1 && !learnsNoise) return { need: 'relaunch' };
  const firstStart = launches[0]?.start !== undefined && head.length === 1;
  return {
    need: firstStart && oftenStartsSlowly(learned?.noise, Math.min(...excesses), threshold) ? 'restart' : 'base',
  };
}

/** Any doubt asks the base: a value that the history cannot clear, a gain, and a series that the history lacks. */
export function doubtOf(known: Known, context: DoubtContext, agreement: Agreement): Doubt {
  const { series, gate, observed, samples, historyTest: test, learned } = known;
  const { role, pairing, launches } = context;
  if (gate.level === 'info' || observed.length === 0) return { need: undefined };
  const server = launches[0]?.start !== undefined;
  const head = samples ? toLog(server ? byStart(observed, launches) : [observed], samples.better) : [];
  const screened = learned && screen({ head, server, ...learned, ...agreement });
  const quiet = screened?.quiet ?? false;
  if (pairing === 'always') return { need: 'base', quiet };
  if (role === 'baseline') return { ...stepDoubt(known, head, context), quiet };
  if (!test) return { need: 'base' };
  // Another launch on this start would repeat the answers.
  if (series.answers) return { need: test.outcome === 'same' ? undefined : 'base' };
  if (!screened || !samples || !learned) {
    const moved = !series.exact && (test.outcome === 'worse' || test.outcome === 'better');
    return { need: moved ? (observed.length === 1 ? 'relaunch' : 'base') : undefined };
  }
  // Steps that no pairs confirmed may have been other hosts, which the runs since the last of them do not show.
  const unconfirmedSteps = samples.steps.some((step) => !samples.paired?.includes(step));
  if (unconfirmedSteps && Math.log(test.limit) > MUST_NOT_CLEAR * learned.threshold) return { need: 'base', quiet };
  if (screened.need || test.outcome === 'worse') return { need: screened.need ?? 'base', quiet };
  return { need: undefined, quiet, cleared: asCleared(test, known, learned, samples.better) };
}

/** The row of a series that the screen cleared. The history's own test allows for more, such as a slow latest run. */
function asCleared(test: HistoryComparison, { observed }: Known, learned: Learned, better: Better): HistoryComparison {
  const limit = Math.exp(learned.threshold);
  const current = test.outcome === 'unsure' ? at(observed, observed.length - 1) : test.current;
  const center = Math.exp(signOf(better) * learned.level.center);
  const baseline = symmetricRatio(current, test.baseline) > limit ? center : test.baseline;
  const reason = test.outcome === 'unsure' && observed.length > 1 ? 'one slow launch, not reproduced' : '';
  return { ...test, outcome: 'same', baseline, current, limit, reason: test.outcome === 'same' ? test.reason : reason };
}
