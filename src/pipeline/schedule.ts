import { setTimeout as sleep } from 'node:timers/promises';
import { ATTEMPTS } from '../compare/judge.ts';
import { groupBy } from '../model/groups.ts';
import { serverKey } from '../runner/case.ts';
import type { Session, Trial } from './session.ts';

/** The launches of a case whose history cannot tell its noise. */
const LAUNCHES_WHILE_YOUNG = 3;

/** With nothing else to launch in between, a suspect waits as long as a launch takes, up to this. */
const LONGEST_PAUSE_MS = 5000;

function isLaunched({ item: { suite } }: Trial): boolean {
  return Boolean(suite.run ?? suite.client);
}

/** Reading files takes none of the budget. */
function runsNothing(trial: Trial): boolean {
  const { suite } = trial.item;
  return !isLaunched(trial) && !suite.setup && !suite['before-each'];
}

/** Cases that can take turns with no server start or `setup` in between. */
function stageOf({ item }: Trial): string {
  return serverKey(item) ?? (item.suite.setup || item.suite.teardown ? `suite ${item.suite.name}` : '');
}

/**
 * Launches every trial: warm-ups, then repeats in round-robin order, so that heat and drift fall on all cases alike.
 * A suspect's first further launch follows the next launch of another case, and its second comes last, so that one
 * disturbance is unlikely to cover all three. Suspects go first when the budget could not cover them later.
 */
export async function measureAll(
  trials: readonly Trial[],
  session: Session,
  learnsNoise: (trial: Trial) => boolean,
): Promise<void> {
  const { assess } = session;
  const warmups = (trial: Trial): number => (isLaunched(trial) ? trial.item.suite.warmup : 0);
  const repeats = (trial: Trial): number => {
    if (!isLaunched(trial)) return 1;
    return Math.max(trial.item.suite.repeats, learnsNoise(trial) ? LAUNCHES_WHILE_YOUNG : 1);
  };
  const owed = (trial: Trial): number => {
    if (assess(trial.result).failure || trial.result.retries.length > 0) return 0;
    return Math.max(0, warmups(trial) + repeats(trial) - trial.launched);
  };
  let ahead = trials.reduce((sum, trial) => sum + owed(trial), 0);

  async function launchPlanned(trial: Trial): Promise<void> {
    const warming = trial.launched < warmups(trial);
    const why = warming ? 'warm-up' : `launch ${trial.result.launches.length + 1} of ${repeats(trial)}`;
    const others = ahead - owed(trial);
    const outcome = await session.launch(trial, { why, ahead: ahead - 1 });
    if ('failure' in outcome)
      trial.result = { ...trial.result, failure: `${warming ? 'in warm-up, ' : ''}${outcome.failure}` };
    else if (!warming) trial.result = { ...trial.result, launches: [...trial.result.launches, outcome] };
    ahead = others + owed(trial);
  }

  async function launchAgain(trial: Trial, waiting: number): Promise<void> {
    const outcome = await session.launch(trial, { why: 'a suspect, measured again', ahead: ahead + waiting });
    if ('failure' in outcome) trial.result = { ...trial.result, failure: `when launched again, ${outcome.failure}` };
    else trial.result = { ...trial.result, retries: [...trial.result.retries, outcome] };
  }

  /** Should the budget end before its next turn, its warm-up would be wasted, or its slowdown left unconfirmed. */
  const keepsItsTurn = ({ result }: Trial): boolean =>
    (result.launches.length === 0 || assess(result).suspect) && !session.affords(ahead + ATTEMPTS - 1);

  for (const queue of groupBy(trials, stageOf)) {
    const suspects: Trial[] = [];
    let last: Trial | undefined;
    while (queue.length + suspects.length > 0) {
      if (session.stopped()) break;
      const due = suspects.reduce((sum, { result }) => sum + ATTEMPTS - 1 - result.retries.length, 0);
      const pressed = !session.affords(due + 1);
      const rested = suspects.filter((trial) => trial !== last);
      const suspect =
        pressed || queue.length === 0
          ? (rested[0] ?? suspects[0])
          : rested.find(({ result }) => result.retries.length === 0);
      const trial = suspect ?? queue.shift();
      if (!trial) break;
      if (suspect) {
        suspects.splice(suspects.indexOf(suspect), 1);
        if (suspect === last && !pressed) await pause(session);
        if (!session.stopped()) await launchAgain(suspect, suspects.length);
      } else await launchPlanned(trial);
      last = trial;
      if (owed(trial) > 0) queue.splice(keepsItsTurn(trial) ? 0 : queue.length, 0, trial);
      else if (assess(trial.result).suspect) suspects.push(trial);
    }
  }

  for (const trial of trials.filter(({ result }) => result.launches.length === 0 && !result.failure)) {
    if (runsNothing(trial) && !session.signal.aborted) await launchPlanned(trial);
    else trial.result = { ...trial.result, failure: `not measured: ${session.stopped()}` };
  }
}

async function pause({ longest, signal }: Session): Promise<void> {
  // It rejects only on cancellation, which the caller looks for next.
  await sleep(Math.min(longest(), LONGEST_PAUSE_MS), undefined, { signal }).catch(() => {});
}
