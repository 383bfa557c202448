import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { type Experiment, measurePairs } from './pairs.ts';
import { measureAll } from './schedule.ts';
import type { CaseState } from './session.ts';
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
  { maxPairs, needsPairs }: Pick<Experiment, 'maxPairs' | 'needsPairs'>,
): Promise<Experiment | BrokenCommit> {
  const cleared = { pairing: undefined, unpaired: undefined, failure: undefined, evidence: undefined };
  for (const state of states) {
    state.result = { ...state.result, ...cleared, pairingMode: 'always' };
    state.baseFailure = undefined;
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
    maxPairs: needsPairs ? Math.max(maxPairs, DEFAULT_MAX_PAIRS) : maxPairs,
    jobs: 1,
    needsPairs,
  };
  const unbuilt = await measurePairs(states, session, experiment);
  return unbuilt ? { commit: commits[unbuilt.side], reason: unbuilt.failure.cause } : experiment;
}
