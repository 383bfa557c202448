import type { Suite } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Caveat, Pairing } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { serverKey } from '../runner/case.ts';
import type { BuiltCheckout } from '../runner/checkout/checkout.ts';
import type { CaseState, Session } from './session.ts';

/** Base and head are equally early on average, so steady drift, such as a warming GPU, favours neither. */
const ABBA = [
  { side: 'base', round: 0 },
  { side: 'head', round: 0 },
  { side: 'head', round: 1 },
  { side: 'base', round: 1 },
] as const;

/** The one turn that follows a turn of its own side, and so finds that side's server running. */
const SECOND_HEAD_TURN = 2;

/** An inference engine can take hours to compile. */
const BUILD_TIMEOUT_MS = 6 * 3_600_000;

/** Where the base comes from. */
export interface BaseSource {
  commit(): Promise<string | undefined>;
  build(commit: string, timeout: number): Promise<BuiltCheckout | { failure: string }>;
}

function unpaired(why: string): Caveat {
  return { level: 'warning', text: `Not confirmed beside the base commit, so the history alone decides: ${why}` };
}

/** With no command to run in the checkout, both sides would measure the same server, and every slowdown be excused. */
export function followsCheckout(suite: Suite): boolean {
  return Boolean(suite.run ?? suite.server ?? suite.setup ?? suite['before-each']);
}

/** Warm-ups go to whatever is cold: the base's fresh build, and each start of a server. */
function warmupsAt(turn: number, { server, warmup }: Suite): number {
  return turn === 0 || (server && turn !== SECOND_HEAD_TURN) ? warmup : 0;
}

/** Launches the trials on the built base and on the head. A trial whose pair is not complete keeps its verdict. */
async function measurePairs(states: readonly CaseState[], session: Session, base: BuiltCheckout): Promise<Caveat[]> {
  const caveats: Caveat[] = [];
  let ahead = states
    .flatMap(({ item }) => ABBA.map((_, turn) => 1 + warmupsAt(turn, item.suite)))
    .reduce((sum, launches) => sum + launches, 0);

  for (const group of groupBy(states, ({ item }) => serverKey(item))) {
    const pairs = new Map(group.map((state): [CaseState, Pairing] => [state, { base: [], head: [] }]));
    const startsCold = group.some(({ item: { suite } }) => suite.server && suite.warmup === 0);
    for (const [turn, { side, round }] of ABBA.entries()) {
      // Otherwise the head alone would get a launch on a warm server, which can hide its slowdown.
      if (turn !== SECOND_HEAD_TURN || startsCold) await session.reset();
      if (side === 'base') base.enter();
      else base.leave();
      for (const [state, pairing] of pairs) {
        const warmups = warmupsAt(turn, state.item.suite);
        for (let left = warmups; left >= 0 && pairs.has(state); left--) {
          const stopped = session.stopped();
          if (stopped) return [...caveats, unpaired(`${stopped}.`)];
          // The two sides of a round share a seed, and so do the same work.
          const index = left > 0 ? warmups - left : state.launched + round;
          const why = `${side}, ${left > 0 ? 'warm-up' : `pair ${round + 1} of 2`}`;
          const outcome = await session.launch(state, {
            why,
            ahead: --ahead,
            index,
            ...(side === 'base' && { checkout: base.checkout }),
          });
          if ('failure' in outcome) {
            pairs.delete(state);
            if (side === 'head')
              state.result = { ...state.result, failure: `after the base was built, ${outcome.failure}` };
            else
              caveats.push(
                unpaired(`${quote(describeCase(state.result))} failed on the base: ${outcome.failure.split('\n')[0]}`),
              );
          } else if (left === 0) pairing[side].push(outcome);
        }
      }
    }
    for (const [state, pairing] of pairs) state.result = { ...state.result, pairing };
  }
  return caveats;
}

async function buildAndPair(states: readonly CaseState[], session: Session, source: BaseSource): Promise<Caveat[]> {
  const commit = await source.commit();
  await session.reset();
  const obstacle = session.stopped() ?? (commit ? undefined : 'no base commit is known');
  if (obstacle || !commit) return [unpaired(`${obstacle}.`)];
  session.log.info(`Building the base commit, to launch ${count(states.length, 'case')} beside it.`);
  // No launch could follow a build that outlasts the budget.
  const base = await source.build(commit, Math.min(BUILD_TIMEOUT_MS, session.remaining()));
  if ('failure' in base) return [unpaired(`${session.stopped() ?? base.failure.split('\n')[0]}.`)];
  try {
    return await measurePairs(states, session, base);
  } finally {
    await session.reset();
    await base.close();
  }
}

/** Gives a pairing to each trial for which one would settle something, or a warning of why it has none. */
export async function confirmBesideBase(
  states: readonly CaseState[],
  session: Session,
  source: BaseSource,
): Promise<Caveat[]> {
  const open = states.filter(({ result }) => session.compareCase(result).needsPairing);
  const able = open.filter(({ item }) => followsCheckout(item.suite));
  const others = new Set(open.filter(({ item }) => !followsCheckout(item.suite)).map(({ item }) => item.suite.name));
  const why = `the server of ${listSome([...others].map(quote))} is not started here, so it cannot be made to serve the base.`;
  return [
    ...(others.size > 0 ? [unpaired(why)] : []),
    ...(able.length > 0 ? await buildAndPair(able, session, source) : []),
  ];
}
