import { describeCase } from '../model/params.ts';
import type { Caveat, Pairing } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { serverKey } from '../runner/case.ts';
import type { Checkout } from '../runner/launcher.ts';
import { groupCases } from './plan.ts';
import type { Session, Trial } from './session.ts';

/** Base and head are equally early on average, so steady drift, such as a warming GPU, favours neither. */
const ABBA = [
  { side: 'base', round: 0 },
  { side: 'head', round: 0 },
  { side: 'head', round: 1 },
  { side: 'base', round: 1 },
] as const;

export function unpaired(why: string): Caveat {
  return { level: 'warning', text: `Not confirmed beside the base commit, so the history alone decides: ${why}` };
}

/** Launches the trials on the built base and on the head. A trial whose pair is not complete keeps its verdict. */
export async function measurePairs(trials: readonly Trial[], session: Session, base: Checkout): Promise<Caveat[]> {
  const caveats: Caveat[] = [];
  const launchesOf = ({ item }: Trial): number => ABBA.length + item.suite.warmup;
  let ahead = trials.reduce((sum, trial) => sum + launchesOf(trial), 0);

  for (const group of groupCases(trials, ({ item }) => serverKey(item))) {
    const pairs = new Map(group.map((trial): [Trial, Pairing] => [trial, { base: [], head: [] }]));
    for (const [turn, { side, round }] of ABBA.entries()) {
      for (const [trial, pairing] of pairs) {
        const warmups = turn === 0 ? trial.item.suite.warmup : 0;
        for (let left = warmups; left >= 0 && pairs.has(trial); left--) {
          const stopped = session.stopped();
          if (stopped) return [...caveats, unpaired(`${stopped}.`)];
          // The two sides of a round share a seed, and so do the same work.
          const index = left > 0 ? warmups - left : trial.launched + round;
          const why = `${side}, ${left > 0 ? 'warm-up' : `pair ${round + 1} of 2`}`;
          const outcome = await session.launch(trial, {
            why,
            ahead: --ahead,
            index,
            ...(side === 'base' && { checkout: base }),
          });
          if ('failure' in outcome) {
            pairs.delete(trial);
            if (side === 'head')
              trial.result = { ...trial.result, failure: `after the base was built, ${outcome.failure}` };
            else
              caveats.push(
                unpaired(`${quote(describeCase(trial.result))} failed on the base: ${outcome.failure.split('\n')[0]}`),
              );
          } else if (left === 0) pairing[side].push(outcome);
        }
      }
    }
    for (const [trial, pairing] of pairs) trial.result = { ...trial.result, pairing };
  }
  return caveats;
}
