import type { CaseComparison } from '../compare/case.ts';
import type { NamedValues } from '../model/causes.ts';
import { codeFault, type Failure } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import { describeCase } from '../model/params.ts';
import type { Launch } from '../model/run.ts';
import { DEFAULT_MAX_PAIRS, RUN_ALPHA, type StoppingRule } from '../stats/paired.ts';
import { type CaseState, hasStarts } from './case-state.ts';
import { fixtureKey } from './schedule.ts';
import type { Session } from './session.ts';
import type { Side, Sides } from './side.ts';
import {
  describeProgress,
  hasProved,
  hasSlowBase,
  isLikelyRed,
  isRed,
  slowdownOf,
  worstOpenSeries,
} from './standing.ts';
import { type Contender, type ContenderOptions, openContender, SIDE_NAMES, type SideName } from './turns.ts';

/** Two sides on one device, and the launches that compare them. */
export interface Experiment extends ContenderOptions {
  sides: Sides;
  /** The Python packages that the base is known to have had, as in the baseline's latest run. */
  recorded(): NamedValues | undefined;
  /** Only the verdict is wanted: it ends at the first red, and proves one gain at most. */
  endsWhenSettled: boolean;
  /** Called while the server that these cases were just launched on is still up. */
  afterTurn?: ((name: SideName, side: Side, launched: readonly CaseState[]) => Promise<void>) | undefined;
}

export interface Unbuilt {
  side: SideName;
  failure: Failure;
}

/** Most cases need only this many turns, so all get those before any gets more. */
const FIRST_TURNS = 3;

const RUN_IS_RED = { kind: 'run-is-red', reason: 'the run was red already' } as const;

/**
 * Each series' share of the run's chance of a false red. Those that the history cleared count too, since the launch
 * that put a series in doubt is part of its experiment. `jobs` is the number of shards.
 */
export function allotAlpha(cases: readonly CaseComparison[], jobs: number): StoppingRule['alpha'] {
  const gated = cases.flatMap(({ series }) => series.filter((one) => one.gate.level !== 'info' && !one.series.exact));
  return RUN_ALPHA / (Math.max(1, gated.length) * jobs);
}

/** Gives the sides turns until no case is open. Returns the side that could not be built, if any. */
async function takeTurns(
  states: readonly CaseState[],
  session: Session,
  experiment: Experiment,
): Promise<Unbuilt | undefined> {
  const { sides, endsWhenSettled, rule } = experiment;
  const compare = ({ result }: CaseState): CaseComparison => session.compareCase(result);
  const slowdown = ({ state }: Contender): number => {
    const worst = worstOpenSeries(compare(state));
    return worst ? slowdownOf(worst) : 1;
  };
  const all = states.map((state) => openContender(state, session, experiment));
  const sizes = new Map(all.map((one) => [one, slowdown(one)]));
  all.sort((a, b) => (sizes.get(b) ?? 0) - (sizes.get(a) ?? 0) || 0);
  const sharing = new Map(
    groupBy(all, ({ state }) => fixtureKey(state) || undefined).flatMap((group) => group.map((one) => [one, group])),
  );
  let unbuilt: Unbuilt | undefined;
  let red = false;
  /** The case whose gain is being proved. */
  let gaining: Contender | undefined;
  /** The case that is likely to settle the run. No other is launched meanwhile. */
  let suspect: Contender | undefined;
  const stopped = (): string | undefined => session.stopped() ?? unbuilt?.failure.cause;

  function isOpen(one: Contender): boolean {
    const { failure, need } = compare(one.state);
    if (one.state.result.unpaired || failure) return false;
    return experiment.needsPairs?.(one.state) ?? (need === 'gain' ? !endsWhenSettled || one === gaining : !!need);
  }
  // The machine may spoil launches, whose pairs then count for nothing. Whole pairs may follow partial ones.
  const mayGoOn = (one: Contender): boolean =>
    isOpen(one) && one.turns < (one.state.subsets ? 4 : 2) * Math.max(rule.maxPairs, DEFAULT_MAX_PAIRS);

  async function launch(one: Contender, name: SideName, ahead: number): Promise<void> {
    await one.takeTurn(name, ahead);
    const comparison = compare(one.state);
    const progress = !one.isWaiting() && describeProgress(comparison);
    if (progress) session.log.info(`${describeCase(one.state.result)}: ${progress}.`);
    if (!endsWhenSettled) return;
    red ||= isRed(comparison);
    suspect = mayGoOn(one) && isLikelyRed(comparison) ? one : undefined;
  }

  /** Other cases join a turn only to save a build, a server start or a `setup`. */
  async function takeTurn(lead: Contender): Promise<void> {
    const costsBuild = sides.changeCostsBuild();
    const active = costsBuild ? SIDE_NAMES.find((one) => sides.isActive(experiment[one])) : undefined;
    const name = lead.wantedSide() ?? active ?? lead.drawSide();
    const failure = await sides.activate(experiment[name]);
    if (failure) {
      unbuilt = { side: name, failure };
      return;
    }
    const others = (costsBuild ? all : (sharing.get(lead) ?? [])).filter((one) => one !== lead);
    // A server's starts need not come in pairs, so one that is paid for serves every open case.
    const sharesStart = (one: Contender): boolean =>
      hasStarts(one.state.item.suite) && !!sharing.get(lead)?.includes(one) && !one.hasStreak(name);
    const joins = (one: Contender): boolean =>
      mayGoOn(one) && (sharesStart(one) || (one.wantedSide() ?? name) === name);
    for (const group of groupBy([lead, ...others.filter(joins)], ({ state }) => fixtureKey(state))) {
      const launched: Contender[] = [];
      for (const [index, one] of group.entries()) {
        if (stopped() || red || (suspect && suspect !== one)) break;
        // Speed differs from one start of a server to the next, so each turn has a start of its own.
        if (index === 0 && hasStarts(one.state.item.suite)) await session.reset();
        launched.push(one);
        await launch(one, name, suspect ? 0 : group.length - 1 - index);
      }
      if (launched[0])
        await experiment.afterTurn?.(
          name,
          experiment[name],
          launched.map(({ state }) => state),
        );
      for (const one of name === 'base' ? launched : []) await one.repeatBase();
    }
  }

  async function decide(queue: Contender[]): Promise<void> {
    for (const one of queue) {
      do if (!stopped() && !red && (suspect || mayGoOn(one))) await takeTurn(suspect ?? one);
      while (!stopped() && !red && (suspect || (mayGoOn(one) && (one.isWaiting() || one.turns < FIRST_TURNS))));
      if (stopped() || red) return;
      if (mayGoOn(one)) queue.push(one);
    }
  }

  try {
    await decide([...all]);
    if (endsWhenSettled && !all.some(({ state }) => hasProved(compare(state), 'better'))) {
      [gaining] = all.filter(({ state }) => compare(state).need === 'gain').sort((a, b) => slowdown(a) - slowdown(b));
      await decide(gaining ? [gaining] : []);
      gaining = undefined;
    }
  } finally {
    await session.reset();
  }
  const kind = unbuilt?.side === 'base' && codeFault(unbuilt.failure) ? 'broken-base' : undefined;
  for (const { state } of all.filter(isOpen))
    state.endPairing(red ? RUN_IS_RED : { kind, reason: stopped() ?? 'the machine spoiled too many of its pairs' });
  return unbuilt;
}

/** Whether a result says that it was built from the other side's commit. */
function reportsOtherSide({ result: { pairing } }: CaseState, { base, head }: Experiment): boolean {
  const reports = (launches: Launch[] = [], { commit }: Side): boolean =>
    launches.some(({ reportedCommit }) => reportedCommit && commit.startsWith(reportedCommit));
  return base.commit !== head.commit && (reports(pairing?.base, head) || reports(pairing?.head, base));
}

const OTHER_COMMIT =
  "a result reports the other side's commit, so both sides ran the same code. Make `build` produce all that the benchmark runs";
const SLOW_BASE =
  'the base commit is far slower than both its own history and the head, so it may lack something that the head was given. Let `build` make all that the benchmark loads, or list it in `share`';

/** For cases that need the base, in a run that is red before any is launched. */
export function leaveToRed(states: readonly CaseState[]): void {
  for (const state of states) state.endPairing(RUN_IS_RED);
}

/**
 * Launches each case on both sides while its comparison has a `need`. A case gets `pairing`, and `unpaired` if its pairs
 * were cut short or are void. It leaves no server running, and returns the side that could not be built, if any.
 */
export async function runExperiment(
  states: readonly CaseState[],
  session: Session,
  experiment: Experiment,
): Promise<Unbuilt | undefined> {
  const { sides, base, head } = experiment;
  const unbuilt = await takeTurns(states, session, experiment);
  const invalid = sides.whyVoid(base, head, experiment.recorded());
  if (invalid?.retry && !unbuilt && !session.stopped()) {
    session.log.info("One side's build replaced the other's. Pairing again, with a build at each change of sides.");
    for (const state of states) state.discardPairs();
    return runExperiment(states, session, experiment);
  }
  for (const state of states.filter(({ result }) => result.pairing)) {
    const comparison = session.compareCase(state.result);
    // Sides that ran the same code can fake a pass, but not a slowdown.
    const mayPass = !hasProved(comparison, 'worse') && state.result.unpaired !== RUN_IS_RED;
    if (reportsOtherSide(state, experiment)) state.discardPairs({ reason: OTHER_COMMIT });
    else if (mayPass && invalid) state.discardPairs({ reason: invalid.reason });
    else if (mayPass && hasSlowBase(comparison)) state.discardPairs({ kind: 'broken-base', reason: SLOW_BASE });
  }
  return unbuilt;
}
