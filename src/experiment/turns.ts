import { createHash } from 'node:crypto';
import { LAUNCHES_A_START } from '../compare/next-launch.ts';
import { pairedOf } from '../compare/reference.ts';
import { codeFault } from '../model/failure.ts';
import { caseKey } from '../model/params.ts';
import type { Launch } from '../model/run.ts';
import { nextOrder, type StoppingRule } from '../stats/paired.ts';
import { type CaseState, hasStarts } from './case-state.ts';
import type { Session } from './session.ts';
import type { Side } from './side.ts';
import { worstOpenSeries } from './standing.ts';
import { ranTheSame, type Subset, subsetToPair } from './subsets.ts';

/** One case's part in an experiment: which side it wants next, and its launches there. */

export const SIDE_NAMES = ['base', 'head'] as const;
export type SideName = (typeof SIDE_NAMES)[number];

/** After this many starts in a row on one side, a case no longer joins the starts that other cases ask for there. */
const MAX_STREAK = 3;

export interface Contender {
  state: CaseState;
  /** The turns that it has had. */
  turns: number;
  /** Whether it has launched one side of a pair, and not yet the other. */
  isWaiting(): boolean;
  /** Undefined when either side would do. */
  wantedSide(): SideName | undefined;
  /** Whether its latest turns were all on this side. One more would let the host's drift pass for a change. */
  hasStreak(name: SideName): boolean;
  /** For when either would do. The order of pairs is random, so that no rhythm of the host passes for a change. */
  drawSide(): SideName;
  /** Launches it on the side that is active. `ahead` is the number of cases that follow in this turn. */
  takeTurn(name: SideName, ahead: number): Promise<void>;
  /** Where nothing tells whether the base's output repeats, launches the base's latest seed once more. */
  repeatBase(): Promise<void>;
}

export interface ContenderOptions extends Record<SideName, Side> {
  rule: StoppingRule;
  /** A stopping rule in place of the paired test's. */
  needsPairs?: ((state: CaseState) => boolean) | undefined;
}

export function openContender(state: CaseState, session: Session, options: ContenderOptions): Contender {
  const { suite } = state.item;
  const server = hasStarts(suite);
  const launchesATurn = server ? Math.max(LAUNCHES_A_START, suite.repeats) : 1;
  // The launches of the screen count as the head's first start, or as half of the first pair.
  const screened = state.result.pairing ? [] : [...state.result.launches, ...state.result.retries];
  const isAmongFirst = ({ start }: Launch, index: number): boolean => screened[index - launchesATurn]?.start !== start;
  /** Launches that have nothing on the other side to be compared with yet. */
  let waiting: Record<SideName, Launch[]> = {
    base: [],
    head: server ? screened.filter(isAmongFirst) : screened.slice(-1),
  };
  /** The index of the latest timed launch. Both sides of a pair have one, and so one seed. */
  let index = ((suite.run ?? suite.client) ? suite.warmup : 0) + screened.length - 1;
  /** For each pair, whether the base went first. */
  const orders = waiting.head.length > 0 ? [false] : [];
  /** The side of each turn. */
  const taken: SideName[] = waiting.head.length > 0 ? ['head'] : [];
  const isWaiting = (): boolean => waiting.base.length + waiting.head.length > 0;

  /** What the latest launch was asked for. */
  let subset: Subset | undefined;

  /** The second side of a pair runs what the first did, unless that was the screen. */
  function nextSubset(): Subset | undefined {
    const first = waiting.base[0] ?? waiting.head[0];
    if (first && !screened.includes(first)) return first.partial ? subset : undefined;
    // Along an axis, the base may have other names for its benchmarks.
    return options.needsPairs || state.result.axis ? undefined : subsetToPair(state, session.compareCase(state.result));
  }

  function addWaiting(latest: SideName): void {
    const [[base], [head]] = [waiting.base, waiting.head];
    if (!(base && head) && !(server && state.result.pairing)) return;
    if (base && head && !ranTheSame(base, head)) {
      // The latest launch opens the pair instead. Past the screen, it means that only one side reads the list.
      if (!screened.includes(head)) state.subsets = 'fail';
      waiting = { base: [], head: [], [latest]: waiting[latest] };
      orders.splice(-1, 1, latest === 'base');
      return;
    }
    // A launch that the machine spoiled is repeated with another seed, and so did other work than its partner.
    if (server || base?.seed === head?.seed) {
      const { commit, borrowedHash } = options.base;
      state.addPairs({ ...waiting, commit, borrowedHash: borrowedHash(state.item), rule: options.rule });
    }
    waiting = { base: [], head: [] };
  }

  const contender: Contender = {
    state,
    turns: 0,
    isWaiting,
    wantedSide(): SideName | undefined {
      if (isWaiting()) return waiting.base.length > 0 ? 'head' : 'base';
      return server ? pairedOf(worstOpenSeries(session.compareCase(state.result))?.test)?.next : undefined;
    },
    hasStreak: (name) => taken.slice(-MAX_STREAK).filter((side) => side === name).length === MAX_STREAK,
    drawSide(): SideName {
      // Seeded with the first measurements, so that it differs between jobs and repeats in a replay.
      const observed = session.compareCase(state.result).series[0]?.observed;
      const seed = [options.base.commit, options.head.commit, caseKey(state.result), observed, contender.turns];
      return nextOrder(orders, createHash('sha256').update(String(seed)).digest().readInt8() < 0) ? 'base' : 'head';
    },
    async takeTurn(name, ahead): Promise<void> {
      taken.push(name);
      if (!isWaiting()) orders.push(name === 'base');
      if (!server && !isWaiting()) index = state.launched++;
      const number = Math.floor(contender.turns++ / 2 + (screened.length > 0 ? 1.5 : 1));
      const why = server ? name : `${name}, pair ${number}`;
      subset = nextSubset();
      for (let left = launchesATurn - 1; left >= 0 && !session.stopped(); left--) {
        const request = { why, ahead: ahead * launchesATurn + left, side: options[name], ...(!server && { index }) };
        const outcome = await session.launchWarm(state, { ...request, subset });
        if (!outcome) break;
        if (!('failure' in outcome)) waiting[name].push(outcome);
        else if (name === 'head') return state.fail(outcome.failure, 'after the base was built');
        else {
          state.baseFailure = outcome.failure;
          const kind = codeFault(outcome.failure) && 'broken-base';
          return state.endPairing({ kind, reason: `it failed on the base: ${outcome.failure.cause}` });
        }
      }
      if (server) index = state.launched - 1;
      addWaiting(name);
    },
    async repeatBase(): Promise<void> {
      const { digests } = session.compareCase(state.result);
      const inDoubt = digests.some(
        ({ outcome, paired, level }) => outcome === 'unproven' && paired && level !== 'info',
      );
      if (!inDoubt || isWaiting() || state.result.baseRepeat || session.stopped()) return;
      // The sides have a start each, and the output may differ from one start to the next.
      if (server) await session.reset();
      const outcome = await session.launch(state, { why: 'base, same seed', ahead: 0, index, side: options.base });
      if (!('failure' in outcome)) state.addFinding({ baseRepeat: outcome });
    },
  };
  return contender;
}
