import type { CaseComparison } from '../compare/case.ts';
import { groupBy } from '../model/groups.ts';
import { mean, median } from '../model/numbers.ts';
import type { Role } from '../model/report.ts';
import type { StoppingRule } from '../stats/paired.ts';
import type { CaseState } from './case-state.ts';
import {
  type Costs,
  learnedCosts,
  NO_TURNS,
  NO_WORK,
  type PricedCase,
  screenWork,
  startOf,
  sumOf,
  type Turns,
  totalOf,
  usualTurns,
  type Work,
  worstWork,
} from './costs.ts';
import { allotAlpha } from './experiment.ts';
import { type Projection, project } from './projection.ts';
import { fixtureKey } from './schedule.ts';
import type { Forecast, Session, TimeLeft } from './session.ts';
import { isRed } from './standing.ts';
import { SIDE_NAMES, type SideName } from './turns.ts';

/** The time that a run still takes, from the costs that its history and its own launches have shown. */

export interface ForecastOptions {
  role: Role;
  limits: Omit<StoppingRule, 'alpha'>;
  jobs: number;
  endsWhenSettled: boolean;
  builds(): BuildsLeft;
}

export interface BuildsLeft {
  /** Of one, if this job or the history has timed any. */
  seconds: number | undefined;
  /** The sides that have yet to be built before they can take a turn. */
  pending: Record<SideName, boolean>;
  /** Each change of sides may build again. */
  repeat: boolean;
}

/** A forecast may take a twentieth of the run's time. */
const REST_FACTOR = 20;

function costsOf({ times }: CaseState, { past }: CaseComparison): Costs | undefined {
  const learned = past?.seconds && learnedCosts(past.seconds);
  if (times.launches.length === 0) return learned;
  return { start: times.starts.length > 0 ? median(times.starts) : 0, launch: mean(times.launches) };
}

/** A case that nothing has timed is taken to be like the others of its suite, or else like all others. */
function fillCosts(
  states: readonly CaseState[],
  known: ReadonlyMap<CaseState, Costs | undefined>,
): Costs[] | undefined {
  const usual = (among: readonly CaseState[]): Costs | undefined => {
    const timed = among.flatMap((state) => known.get(state) ?? []);
    const starts = timed.flatMap(({ start }) => start || []);
    return timed[0] && { start: mean(starts) || 0, launch: mean(timed.map(({ launch }) => launch)) };
  };
  const overall = usual(states);
  const bySuite = new Map(
    groupBy(states, ({ item }) => item.suite.name).map((same) => [same[0]?.item.suite, usual(same)]),
  );
  return overall && states.map((state) => known.get(state) ?? bySuite.get(state.item.suite) ?? overall);
}

export function openForecast(states: readonly CaseState[], session: Session, options: ForecastOptions): Forecast {
  const { role, limits, jobs, endsWhenSettled } = options;
  const compare = ({ result }: CaseState): CaseComparison => session.compareCase(result);
  const projections = new WeakMap<CaseComparison, Projection>();

  /** Its starts count the one that is up. */
  function screenLeft(state: CaseState): Work {
    const { item, result, times } = state;
    const { past, failure, need, needsRetry } = compare(state);
    if (failure || result.pairing || result.unpaired) return NO_WORK;
    const whole = screenWork(item.suite, role, !!result.pairingMode, past);
    const again = need === 'relaunch' || (needsRetry && !need);
    const launches = Math.max(whole.launches - times.launches.length, Number(again));
    return { launches, starts: Math.ceil((whole.starts * launches) / whole.launches) || 0, turns: 0 };
  }

  /** Each case's turns. The run ends at its first red, and proves one gain, where only the verdict is wanted. */
  function turnsLeft(): Turns[] {
    const paired = states.filter(({ result }) => result.pairingMode);
    const rule = { ...limits, alpha: allotAlpha(paired.map(compare), jobs) };
    const each = states.map((state): Projection => {
      const { item, result } = state;
      const comparison = compare(state);
      const { past, need, failure, series } = comparison;
      if (need && !result.unpaired && series.some((one) => one.need)) {
        if (!projections.has(comparison))
          projections.set(comparison, project(comparison, result.pairing?.rule ?? rule));
        return projections.get(comparison) as Projection;
      }
      const unscreened = result.launches.length === 0 && !failure && result.pairingMode;
      const mustPair = result.pairingMode === 'always' || result.baseUnmeasured || (role === 'pr' && !past);
      const turns = unscreened && mustPair ? usualTurns(item.suite, past) : NO_TURNS;
      return { toDecide: turns, toProveGain: turns };
    });
    if (!endsWhenSettled) return each.map(({ toProveGain }) => toProveGain);
    if (states.some((state) => isRed(compare(state)))) return [];
    const [red] = each.flatMap(({ toRed }) => toRed ?? []).sort((a, b) => sumOf(a) - sumOf(b));
    if (red) return each.map(({ toRed }) => (toRed === red ? red : NO_TURNS));
    const gaining = each.find(({ toDecide, toProveGain }) => sumOf(toProveGain) > sumOf(toDecide));
    return each.map((one) => (one === gaining ? one.toProveGain : one.toDecide));
  }

  function worstLeft(state: CaseState): Work {
    const { need, failure, series } = compare(state);
    const { launches, pairingMode, pairing, unpaired } = state.result;
    const screen = screenLeft(state);
    if (failure || unpaired || (launches.length > 0 && screen.launches === 0 && !need)) return NO_WORK;
    const most = worstWork(state.item.suite, screen, pairingMode && limits.maxPairs);
    const { base = [], head = [] } = series.find(({ pairs }) => pairs)?.pairs ?? {};
    return pairing ? { ...NO_WORK, turns: Math.max(1, most.turns - base.length - head.length) } : most;
  }

  function forecast(next: CaseState, last: CaseState | undefined): TimeLeft | undefined {
    const costs = fillCosts(states, new Map(states.map((state) => [state, costsOf(state, compare(state))])));
    if (!costs) return undefined;
    const price = (works: Work[]): PricedCase[] =>
      states.map(({ item }, index) => ({ item, costs: costs[index] as Costs, work: works[index] ?? NO_WORK }));
    const turns = turnsLeft();
    const priced = price(
      states.map((state, index) => ({ ...screenLeft(state), turns: sumOf(turns[index] ?? NO_TURNS) })),
    );
    const [expected, worst] = [totalOf(priced), totalOf(price(states.map(worstLeft)))];
    const key = fixtureKey(next);
    const paid = key && last && fixtureKey(last) === key ? startOf(priced.filter((one) => fixtureKey(one) === key)) : 0;

    const { seconds: build, pending, repeat } = options.builds();
    const unbuilt = SIDE_NAMES.filter((side) => pending[side]);
    const firstBuilds = unbuilt.filter((side) => turns.some((one) => one[side] > 0)).length;
    // The side that is active goes first in the next pair. Whether builds repeat is known once both sides have run.
    const builds = unbuilt.length === 0 && repeat ? Math.floor(expected.turns / 2) : firstBuilds;
    const mostBuilds = worst.turns > 0 ? unbuilt.length + (repeat ? worst.turns : 0) : 0;
    return {
      launches: expected.launches,
      expected: 1000 * (expected.seconds - paid + builds * (build ?? 0)),
      worst: worst.turns > 0 ? 1000 * (worst.seconds + mostBuilds * (build ?? 0)) : undefined,
      withoutBuilds: build === undefined && mostBuilds > 0,
    };
  }

  // Between results, as within a turn, the latest forecast counts down.
  let latest: { left: TimeLeft; results: unknown[]; at: number; launched: number; restsUntil: number } | undefined;
  return (next, last) => {
    const isCurrent = states.every(({ result }, index) => result === latest?.results[index]);
    if (!latest || (!isCurrent && session.elapsed() >= latest.restsUntil)) {
      const began = performance.now();
      const left = forecast(next, last);
      const restsUntil = session.elapsed() + REST_FACTOR * (performance.now() - began);
      const results = states.map(({ result }) => result);
      latest = left && { left, results, at: session.elapsed(), launched: session.launched(), restsUntil };
    }
    if (!latest) return undefined;
    const { launches, expected, worst, withoutBuilds } = latest.left;
    const spent = session.elapsed() - latest.at;
    return {
      launches: launches - (session.launched() - latest.launched),
      expected: expected - spent,
      worst: worst && worst - spent,
      withoutBuilds,
    };
  };
}
