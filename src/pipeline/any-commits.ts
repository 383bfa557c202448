import type { CaseState } from '../experiment/case-state.ts';
import { allotAlpha, type Experiment, runExperiment } from '../experiment/experiment.ts';
import { measureAll } from '../experiment/schedule.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import type { Testbed } from './testbed.ts';

export interface BrokenCommit {
  commit: string;
  reason: string;
}

/** Replaces the cases' pairs with those of any two commits. */
export async function pairAnyCommits(
  { session, sides }: Testbed,
  states: readonly CaseState[],
  commits: { base: string; head: string },
  { maxPairs, needsPairs }: Pick<Experiment, 'needsPairs'> & { maxPairs: number },
): Promise<Experiment | BrokenCommit> {
  for (const state of states) {
    state.discardPairs();
    state.forgetFailure();
    state.plan({ pairingMode: 'always' });
  }
  const [base, head] = [sides.open(commits.base), sides.open(commits.head)];
  // A case's first launches tell which series it has.
  const fresh = states.filter(({ result }) => result.launches.length === 0);
  if (fresh.length > 0) {
    const reason = session.stopped() ?? (await sides.activate(head))?.cause;
    if (reason) return { commit: head.commit, reason };
    for (const state of fresh) state.launched = 0;
    await measureAll(fresh, session, { side: head, learnsNoise: () => false, needsRetry: () => false });
  }
  const experiment: Experiment = {
    sides,
    base,
    head,
    // A range often changes some requirement. That must not end the search for a slowdown in the code.
    recorded: head.packages,
    rule: {
      alpha: allotAlpha(
        states.map(({ result }) => session.compareCase(result)),
        1,
      ),
      maxPairs: needsPairs ? Math.max(maxPairs, DEFAULT_MAX_PAIRS) : maxPairs,
    },
    usesScreen: false,
    endsWhenSettled: false,
    needsPairs,
  };
  const unbuilt = await runExperiment(states, session, experiment);
  return unbuilt ? { commit: commits[unbuilt.side], reason: unbuilt.failure.cause } : experiment;
}
