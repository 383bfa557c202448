import type { Suite } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { shortCommit } from '../model/report.ts';
import { quote } from '../model/text.ts';
import { type Experiment, leaveUnpaired, measurePairs, type PairingLimits } from './pairs.ts';
import type { CaseState } from './session.ts';
import type { Testbed } from './testbed.ts';

export interface PairingPlan extends PairingLimits, Pick<Experiment, 'recorded'> {
  head(): Experiment['head'];
  baseOf(state: CaseState): Promise<string | undefined>;
}

/** Why the suite cannot be paired, if so: both sides would measure the same thing, which would clear every slowdown. */
export function whyUnpairable(suite: Suite): string | undefined {
  if (suite.run ?? suite.server ?? suite.setup ?? suite['before-each'] ?? suite.sizes) return undefined;
  return suite.client
    ? `the server of ${quote(suite.name)} is not started here, so it cannot be made to serve the base`
    : `the results of ${quote(suite.name)} are only read`;
}

/** Gives pairs to each case that needs them, or the reason why it has none. */
export async function pairWithBase({ states, session, sides, investigate }: Testbed, plan: PairingPlan): Promise<void> {
  const bases = new Map<CaseState, string>();
  for (const state of states.filter(({ result }) => session.compareCase(result).needsPairing)) {
    const obstacle = whyUnpairable(state.item.suite) ?? session.stopped();
    const commit = obstacle ? undefined : await plan.baseOf(state);
    if (commit) bases.set(state, commit);
    else leaveUnpaired([state], obstacle ?? 'no base commit is known. Name one with `--base`');
  }
  for (const group of groupBy(bases.keys(), (state) => bases.get(state))) {
    const base = sides.open(bases.get(group[0] as CaseState) ?? '');
    session.log.info(
      `Preparing the base ${shortCommit(base.commit)}, to launch ${count(group.length, 'case')} beside it.`,
    );
    const experiment = { ...plan, sides, base, head: plan.head() };
    await measurePairs(group, session, experiment);
    await investigate(group, experiment);
  }
}
