import { isDueToLearn, LAUNCHES_A_START } from '../compare/next-launch.ts';
import type { Suite } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { type CaseHistory, SHORT_HISTORY } from '../model/history.ts';
import type { Role } from '../model/report.ts';
import type { LaunchTimes } from '../model/run.ts';
import type { Case } from '../runner/case.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/history.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { hasStarts } from './case-state.ts';
import { fixtureKey, NOISE_SAMPLES } from './schedule.ts';
import type { SideName } from './turns.ts';

/** The work that a case takes and its price in seconds, for the dry run and for progress. */

export interface Costs {
  /** Of its server or its `setup`. Of the cases that share one, only the first has seen it. */
  start: number;
  launch: number;
}

export interface Work {
  /** On the head, before any pair. Warm-ups count. */
  launches: number;
  starts: number;
  /** Of the experiment, on either side. */
  turns: number;
}

export const NO_WORK: Work = { launches: 0, starts: 0, turns: 0 };

export type Turns = Record<SideName, number>;

export const NO_TURNS: Turns = { base: 0, head: 0 };

export const sumOf = ({ base, head }: Turns): number => base + head;

/** Each side may be profiled on a start of its own, and the base may repeat a seed. */
const TURNS_FOR_CAUSES = 3;

export function learnedCosts({ first, later = first }: LaunchTimes): Costs {
  return { start: Math.max(0, first - later), launch: later };
}

/** The launches that a case gets before any doubt arises. `pairable`: pairing is on, and its suite allows it. */
export function screenWork(suite: Suite, role: Role, pairable: boolean, past: CaseHistory | undefined): Work {
  const { run, client, warmup, repeats } = suite;
  if (!run && !client) return NO_WORK;
  const learns = role === 'baseline' && pairable && isDueToLearn(past);
  if (learns && hasStarts(suite))
    return { launches: 2 * warmup + Math.max(repeats, LAUNCHES_A_START) + LAUNCHES_A_START, starts: 2, turns: 0 };
  const short = role === 'baseline' && (past?.runs.length ?? 0) < SHORT_HISTORY;
  return { launches: warmup + Math.max(repeats, learns || short ? NOISE_SAMPLES : 1), starts: 1, turns: 0 };
}

/** The turns that clear a quiet case which has to be paired. With nothing learned, the base is needed twice. */
export function usualTurns(suite: Suite, past: CaseHistory | undefined): Turns {
  return past ? { base: 1, head: 0 } : { base: 2, head: hasStarts(suite) ? 0 : 1 };
}

/** All that a case may get after its screen, if it stays in doubt. With no `maxPairs`, it is not paired. */
export function worstWork({ warmup }: Suite, screen: Work, maxPairs: number | undefined): Work {
  const launches = screen.launches + SAMPLES_TO_CONFIRM - 1;
  if (maxPairs === undefined) return { ...screen, launches };
  // A head that is slower every time goes on beyond a low `max-pairs`. The screen may take a second start.
  const turns = 2 * Math.max(maxPairs, DEFAULT_MAX_PAIRS) + TURNS_FOR_CAUSES;
  return { launches: launches + warmup, starts: screen.starts + 1, turns };
}

export interface PricedCase {
  item: Case;
  costs: Costs;
  work: Work;
}

function launchesOf({ item: { suite }, work }: PricedCase): number {
  return (
    work.launches + work.turns * (suite.warmup + (hasStarts(suite) ? Math.max(LAUNCHES_A_START, suite.repeats) : 1))
  );
}

export function startOf(sharing: readonly PricedCase[]): number {
  return sharing.reduce((longest, { costs }) => Math.max(longest, costs.start), 0);
}

/** The seconds of each case. Cases that share a server or a `setup` share its starts, which fall on the first. */
export function secondsOf(cases: readonly PricedCase[]): number[] {
  const seconds = new Map(cases.map((one) => [one, launchesOf(one) * one.costs.launch]));
  for (const group of groupBy(cases, (one) => fixtureKey(one) || undefined)) {
    const most = (of: (one: PricedCase) => number): number => group.reduce((top, one) => Math.max(top, of(one)), 0);
    const first = group.find((one) => launchesOf(one) > 0);
    if (!first) continue;
    const starts = most(({ work }) => work.starts) + (fixtureKey(first) ? most(({ work }) => work.turns) : 0);
    seconds.set(first, (seconds.get(first) ?? 0) + starts * startOf(group));
  }
  return [...seconds.values()];
}

export interface Total {
  seconds: number;
  launches: number;
  /** Of the case that has most. */
  turns: number;
}

export function totalOf(cases: readonly PricedCase[]): Total {
  return {
    seconds: secondsOf(cases).reduce((sum, one) => sum + one, 0),
    launches: cases.reduce((sum, one) => sum + launchesOf(one), 0),
    turns: cases.reduce((most, { work }) => Math.max(most, work.turns), 0),
  };
}
