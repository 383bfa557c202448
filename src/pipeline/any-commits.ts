import type { Config } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import { allotAlpha, type Experiment, runExperiment } from '../experiment/experiment.ts';
import { measureAll } from '../experiment/schedule.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import type { Testbed } from './testbed.ts';

export interface BrokenCommit {
  commit: string;
  reason: string;
}

/** Pairs cases on any two commits. A case keeps its pairs if they are of these two, and otherwise starts afresh. */
export type AnyCommits = (
  states: readonly CaseState[],
  commits: { base: string; head: string },
  hooks: Pick<Experiment, 'needsPairs' | 'afterTurn'>,
) => Promise<Experiment | BrokenCommit>;

export function openAnyCommits({ session, sides, states: all }: Testbed, config: Config): AnyCommits {
  const heads = new Map<CaseState, string>();

  return async (states, commits, hooks) => {
    const [base, head] = [sides.open(commits.base), sides.open(commits.head)];
    const fresh = states.filter((state) => {
      const { pairing, unpaired, failure } = state.result;
      return pairing?.commit !== base.commit || heads.get(state) !== head.commit || unpaired || failure;
    });
    for (const state of fresh) {
      state.forgetLaunches();
      state.plan({ pairingMode: 'always', baseUnmeasured: true });
      heads.set(state, head.commit);
    }
    if (fresh.length > 0) {
      const reason = session.stopped() ?? (await sides.activate(head))?.cause;
      if (reason) return { commit: head.commit, reason };
      const needsRetry = ({ result }: CaseState): boolean => session.compareCase(result).need === 'relaunch';
      await measureAll(fresh, session, { side: head, learnsNoise: () => false, needsRetry });
    }
    // The first pairs of the series that is searched were chosen as the worst of all.
    const compared = all.map(({ result }) => session.compareCase(result));
    const experiment: Experiment = {
      ...hooks,
      sides,
      base,
      head,
      // A range often changes some requirement. That must not end the search for a slowdown in the code.
      recorded: head.packages,
      rule: { alpha: allotAlpha(compared, 1), maxPairs: config['max-pairs'] ?? DEFAULT_MAX_PAIRS },
      endsWhenSettled: false,
    };
    const unbuilt = await runExperiment(states, session, experiment);
    return unbuilt ? { commit: commits[unbuilt.side], reason: unbuilt.failure.cause } : experiment;
  };
}
