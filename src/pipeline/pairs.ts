import { createHash } from 'node:crypto';
import type { SeriesComparison } from '../compare/series.ts';
import type { Side, Sides } from '../experiment/side.ts';
import type { NamedValues } from '../model/causes.ts';
import type { Failure } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Launch } from '../model/run.ts';
import { slowdownRatio } from '../model/units.ts';
import { FOLLOW_UP_ALPHA, MIN_PAIRS, nextOrder, RUN_ALPHA } from '../stats/paired.ts';
import { percentChange } from '../stats/ratios.ts';
import { repeatBase } from './base-repeat.ts';
import { fixtureKey } from './schedule.ts';
import { type CaseState, fail, type Session } from './session.ts';

export interface PairingLimits {
  maxPairs: number;
  precision?: number | undefined;
  /** How many jobs share this run's chance of a false red. */
  jobs: number;
}

export interface Experiment extends PairingLimits {
  sides: Sides;
  base: Side;
  head: Side;
  /** The Python packages that the base is known to have had, as in the baseline's latest run. */
  recorded(): NamedValues | undefined;
  /** A stopping rule in place of the paired test's. */
  needsPairs?: ((state: CaseState) => boolean) | undefined;
}

type SideName = 'base' | 'head';

export interface Unbuilt {
  side: SideName;
  failure: Failure;
}

/** The ratio of its ends. On a noisy host, the first few pairs give intervals of millions of percent. */
const WIDEST_INTERVAL_SHOWN = 10;

function slowdownOf({ gate, test }: SeriesComparison): number {
  return (test && gate.better && slowdownRatio(test.current, test.baseline, gate.better)) || 1;
}

function describeProgress(series: readonly SeriesComparison[]): string {
  const shown = series.filter(({ pairedTest }) => pairedTest?.result.interval);
  const [worst] = shown.sort((a, b) => Number(b.needsPairs) - Number(a.needsPairs) || slowdownOf(b) - slowdownOf(a));
  if (!worst?.pairedTest) return '';
  const { ratio = 1, interval: [low, high] = [1, 1], pairs } = worst.pairedTest.result;
  const percent = (value: number): string => percentChange(1, value).toFixed(1);
  const interval = high / low > WIDEST_INTERVAL_SHOWN ? 'still uncertain' : `${percent(low)} to ${percent(high)}`;
  return `${worst.series.metric} changes by ${percent(ratio)}% (${interval}) after ${count(pairs, 'pair')}`;
}

/** Returns the side that could not be built, if any. */
async function takePairs(
  states: readonly CaseState[],
  session: Session,
  experiment: Experiment,
): Promise<Unbuilt | undefined> {
  const { compareCase, log } = session;
  const { sides, base, head, maxPairs, precision } = experiment;
  const seriesOf = ({ result }: CaseState): SeriesComparison[] => compareCase(result).series;
  const gated = states.flatMap(seriesOf).filter(({ gate }) => gate.level !== 'info');
  const strictest = gated.some(({ gate }) => gate.level === 'fail') ? 'fail' : 'warn';
  let alpha = RUN_ALPHA / (Math.max(1, gated.length) * experiment.jobs);
  let unbuilt: Unbuilt | undefined;
  /** The cases that have been launched in this turn. */
  const warm = new Set<CaseState>();
  const stopped = (): string | undefined => session.stopped() ?? unbuilt?.failure.cause;
  const isOpen = (state: CaseState): boolean => {
    const { failure, needsPairing } = compareCase(state.result);
    return !state.result.unpaired && !failure && (experiment.needsPairs?.(state) ?? needsPairing);
  };

  async function switchTo(name: SideName, cases: readonly CaseState[]): Promise<void> {
    // Speed differs from one start of a server to the next, so no start may serve two pairs.
    if (cases.some(({ item }) => item.suite.server)) await session.reset();
    if (!sides.isActive(experiment[name])) warm.clear();
    const failure = await sides.activate(experiment[name]);
    if (failure) unbuilt = { side: name, failure };
  }

  async function launchSide(
    state: CaseState,
    name: SideName,
    round: number,
    ahead: number,
  ): Promise<Launch | undefined> {
    const { suite } = state.item;
    // A turn begins with touched files, which a launch may compile again.
    const cold = !warm.has(state) || suite.server || suite.setup;
    warm.add(state);
    const side = experiment[name];
    for (let warmups = cold ? suite.warmup : 0; !stopped(); warmups--) {
      const [why, index] = warmups > 0 ? ['warm-up', suite.warmup - warmups] : [`pair ${round + 1}`, state.launched];
      const outcome = await session.launch(state, { why: `${name}, ${why}`, ahead, index, side });
      if (!('failure' in outcome)) {
        if (warmups > 0) continue;
        if (name === 'base') await repeatBase(state, session, side);
        return outcome;
      }
      if (name === 'head') fail(state, outcome.failure, 'after the base was built');
      else {
        state.baseFailure = outcome.failure;
        state.result = { ...state.result, unpaired: `it failed on the base: ${outcome.failure.cause}` };
      }
      break;
    }
    return undefined;
  }

  function addPair(state: CaseState, pair: Partial<Record<SideName, Launch | undefined>>): void {
    state.launched++;
    // A launch that the machine spoiled is repeated with another seed, and so did other work than its partner.
    if (!pair.base || !pair.head || pair.base.seed !== pair.head.seed) return;
    const { base: bases = [], head: heads = [] } = state.result.pairing ?? {};
    const rule = { alpha, maxPairs, precision };
    const pairing = {
      base: [...bases, pair.base],
      head: [...heads, pair.head],
      commit: base.commit,
      rule,
      borrowedHash: base.borrowedHash(state.item),
    };
    state.result = { ...state.result, pairing };
    const series = seriesOf(state);
    if (series.some(({ gate, pairedTest }) => gate.level === strictest && pairedTest?.outcome === 'worse'))
      alpha = FOLLOW_UP_ALPHA;
    const progress = describeProgress(series);
    if (progress) log.info(`${describeCase(state.result)}: ${progress}.`);
  }

  /** Takes pairs of the cases in a group, until it has had `rounds` or none is open. */
  async function pairGroup(
    { cases, orders }: { cases: CaseState[]; orders: boolean[] },
    rounds: number,
  ): Promise<void> {
    for (let open = cases.filter(isOpen); open[0] && orders.length < rounds && !stopped(); open = open.filter(isOpen)) {
      const { result } = open[0];
      const round = orders.length;
      // The order is seeded with the first measurements, so that it differs between jobs and repeats in a replay.
      const seed = [base.commit, head.commit, caseKey(result), seriesOf(open[0])[0]?.observed, round];
      const baseFirst = nextOrder(orders, createHash('sha256').update(String(seed)).digest().readInt8() < 0);
      orders.push(baseFirst);
      const pairs = new Map(
        open.map((state): [CaseState, Partial<Record<SideName, Launch | undefined>>] => [state, {}]),
      );
      let ahead = 2 * open.length;
      for (const name of baseFirst ? (['base', 'head'] as const) : (['head', 'base'] as const)) {
        if (!stopped()) await switchTo(name, open);
        for (const [state, pair] of pairs)
          if (isOpen(state)) pair[name] = await launchSide(state, name, round, --ahead);
      }
      for (const [state, pair] of pairs) addPair(state, pair);
    }
  }

  const worst = new Map(
    states.map((state) => [state, seriesOf(state).reduce((most, one) => Math.max(most, slowdownOf(one)), 0)]),
  );
  const worstFirst = states.toSorted((a, b) => (worst.get(b) ?? 0) - (worst.get(a) ?? 0) || 0);
  try {
    // Cases share a round only to save builds, server starts or setups. Otherwise a pair's launches follow each other.
    const all = { cases: worstFirst, orders: [] };
    for (let rounds = 1; rounds <= maxPairs && sides.changeCostsBuild(); rounds++) await pairGroup(all, rounds);
    const groups = groupBy(worstFirst, (state) => fixtureKey(state) || undefined).map((cases) => ({
      cases,
      orders: [...all.orders],
    }));
    // Most cases need only the fewest pairs, so all get those before any gets more.
    for (const rounds of [MIN_PAIRS, maxPairs]) for (const group of groups) await pairGroup(group, rounds);
  } finally {
    await session.reset();
  }
  for (const state of states.filter(isOpen))
    state.result = { ...state.result, unpaired: stopped() ?? 'the machine spoiled too many of its pairs' };
  return unbuilt;
}

export function leaveUnpaired(states: readonly CaseState[], why: string | undefined): void {
  for (const state of states)
    state.result = { ...state.result, pairing: undefined, evidence: undefined, unpaired: why };
}

/** Whether a result says that it was built from the other side's commit. */
function reportsOtherSide({ result: { pairing } }: CaseState, { base, head }: Experiment): boolean {
  const reports = (launches: Launch[] = [], { commit }: Side): boolean =>
    launches.some(({ reportedCommit }) => reportedCommit && commit.startsWith(reportedCommit));
  return reports(pairing?.base, head) || reports(pairing?.head, base);
}

/**
 * Compares two commits on this device: launches each case on both sides, in pairs of random order with equal seeds,
 * while its comparison `needsPairing`. A case gets `pairing`, and `unpaired` if its pairs were cut short or are void.
 * It leaves no server running, and returns the side that could not be built, if any.
 */
export async function measurePairs(
  states: readonly CaseState[],
  session: Session,
  experiment: Experiment,
): Promise<Unbuilt | undefined> {
  const { sides, base, head } = experiment;
  const unbuilt = await takePairs(states, session, experiment);
  const invalid = sides.whyVoid(base, head, experiment.recorded());
  if (invalid?.retry && !unbuilt && !session.stopped()) {
    session.log.info("One side's build replaced the other's. Pairing again, with a build at each change of sides.");
    leaveUnpaired(states, undefined);
    return measurePairs(states, session, experiment);
  }
  // Sides that ran the same code can fake a pass, but not a slowdown.
  const isRed = ({ result }: CaseState): boolean =>
    session.compareCase(result).series.some(({ pairedTest }) => pairedTest?.outcome === 'worse');
  if (invalid)
    leaveUnpaired(
      states.filter((state) => state.result.pairing && !isRed(state)),
      invalid.reason,
    );
  leaveUnpaired(
    states.filter((state) => reportsOtherSide(state, experiment)),
    "a result reports the other side's commit, so both sides ran the same code. Make `build` produce all that the benchmark runs",
  );
  return unbuilt;
}
