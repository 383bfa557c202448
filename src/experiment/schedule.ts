import { newFailure } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import { serverKey } from '../runner/case.ts';
import { pause } from '../runner/process/timeout.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/history.ts';
import type { CaseState } from './case-state.ts';
import type { Session } from './session.ts';
import type { Side } from './side.ts';
import { subsetToRetry } from './subsets.ts';

/** The launches of a case whose history cannot tell its noise. */
export const NOISE_SAMPLES = 3;

/** With nothing else to launch in between, a suspect that cannot be paired waits as long as a launch takes, up to this. */
const MAX_PAUSE_MS = 5000;

function isLaunched({ item: { suite } }: CaseState): boolean {
  return Boolean(suite.run ?? suite.client);
}

/** Reading files takes none of the budget. */
function runsNothing(state: CaseState): boolean {
  const { suite } = state.item;
  return !isLaunched(state) && !suite.setup && !suite['before-each'];
}

/** Cases that can take turns with no server start or `setup` in between. */
export function fixtureKey({ item }: Pick<CaseState, 'item'>): string {
  return serverKey(item) ?? (item.suite.setup || item.suite.teardown ? `suite ${item.suite.name}` : '');
}

/** Where cases are launched, and which get more launches than their `repeats`. */
export interface Sampling {
  side: Side;
  learnsNoise(state: CaseState): boolean;
  needsRetry(state: CaseState): boolean;
  /** Called when the cases of a server have had their launches, while it is still up. */
  afterScreen?: ((side: Side, launched: readonly CaseState[]) => Promise<void>) | undefined;
}

/**
 * Launches every case: warm-ups, then repeats in round-robin order, so that heat and drift fall on all cases alike.
 * A suspect's first further launch follows the next launch of another case, and its second comes last, so that one
 * disturbance is unlikely to cover all three. Suspects go first when the budget could not cover them later.
 */
export async function measureAll(states: readonly CaseState[], session: Session, sampling: Sampling): Promise<void> {
  await takeTurns(states, session, sampling, true);
  const deferred = session.stopped() ? [] : states.filter((state) => state.deferredFailures);
  for (const state of deferred) {
    state.launched--;
    state.forgetFailure();
  }
  await takeTurns(deferred, session, sampling, false);
}

async function launchAgain(state: CaseState, session: Session, side: Side, ahead: number): Promise<void> {
  const why = state.result.learnsNoise ? 'to learn its noise' : 'a suspect, measured again';
  const subset = subsetToRetry(state, session.compareCase);
  const outcome = await session.launchWarm(state, { why, ahead, side, subset });
  if (outcome && 'failure' in outcome) state.fail(outcome.failure, 'when launched again');
  else if (outcome) state.addRetry(outcome);
}

/** Gives cases that share a server another start of it. */
export async function startAgain(states: readonly CaseState[], session: Session, sampling: Sampling): Promise<void> {
  await session.reset();
  for (const [index, state] of states.entries())
    await launchAgain(state, session, sampling.side, states.length - 1 - index);
  await takeTurns(states, session, sampling, false);
}

async function takeTurns(
  states: readonly CaseState[],
  session: Session,
  { side, learnsNoise, needsRetry, afterScreen }: Sampling,
  deferRetryIfShortOfTime: boolean,
): Promise<void> {
  const { compareCase } = session;
  const warmups = (state: CaseState): number => (isLaunched(state) ? state.item.suite.warmup : 0);
  const repeats = (state: CaseState): number => {
    if (!isLaunched(state)) return 1;
    return Math.max(state.item.suite.repeats, learnsNoise(state) ? NOISE_SAMPLES : 1);
  };
  const launchesLeft = (state: CaseState): number => {
    if (compareCase(state.result).failure || state.result.retries.length > 0 || state.result.pairing) return 0;
    return Math.max(0, warmups(state) + repeats(state) - state.launched);
  };
  let ahead = states.reduce((sum, state) => sum + launchesLeft(state), 0);

  async function launchPlanned(state: CaseState): Promise<void> {
    const warming = state.launched < warmups(state);
    const why = warming ? 'warm-up' : `launch ${state.result.launches.length + 1} of ${repeats(state)}`;
    const others = ahead - launchesLeft(state);
    const outcome = await session.launch(state, { why, ahead: ahead - 1, side, deferRetryIfShortOfTime });
    if ('failure' in outcome) state.fail(outcome.failure, warming ? 'in warm-up' : undefined);
    else if (!warming) state.addPlanned(outcome);
    ahead = others + launchesLeft(state);
  }

  /** Should the budget end before its next turn, its warm-up would be wasted, or its slowdown left unconfirmed. */
  const keepsItsTurn = (state: CaseState): boolean =>
    (state.result.launches.length === 0 || needsRetry(state)) && !session.affords(ahead + SAMPLES_TO_CONFIRM - 1);

  for (const group of groupBy(states, fixtureKey)) {
    const queue = group.filter((state) => launchesLeft(state) > 0);
    const suspects = group.filter((state) => launchesLeft(state) === 0 && needsRetry(state));
    let last: CaseState | undefined;
    while (queue.length + suspects.length > 0) {
      if (session.stopped()) break;
      const due = suspects.reduce(
        (sum, { result }) => sum + Math.max(1, SAMPLES_TO_CONFIRM - 1 - result.retries.length),
        0,
      );
      const pressed = !session.affords(due + 1);
      const rested = suspects.filter((state) => state !== last);
      const suspect =
        pressed || queue.length === 0
          ? (rested[0] ?? suspects[0])
          : rested.find(({ result }) => result.retries.length === 0);
      const state = suspect ?? queue.shift();
      if (!state) break;
      if (suspect) {
        suspects.splice(suspects.indexOf(suspect), 1);
        if (suspect === last && !pressed && !suspect.result.pairingMode)
          await pause(Math.min(session.longest(), MAX_PAUSE_MS), session.signal);
        await launchAgain(suspect, session, side, ahead + suspects.length);
      } else await launchPlanned(state);
      last = state;
      if (launchesLeft(state) > 0) queue.splice(keepsItsTurn(state) ? 0 : queue.length, 0, state);
      else if (needsRetry(state)) suspects.push(state);
    }
    await afterScreen?.(side, group);
  }

  for (const state of states.filter(({ result }) => result.launches.length === 0 && !result.failure)) {
    if (runsNothing(state) && !session.signal.aborted) await launchPlanned(state);
    else state.fail(newFailure('external', `not measured: ${session.stopped()}`));
  }
}
