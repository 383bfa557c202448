import type { BuiltCheckout } from '../checkout/checkout.ts';
import { shortCommit } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { BUILD_TIMEOUT_MS, type Experiment, measurePairs } from './pairs.ts';
import { measureAll } from './schedule.ts';
import type { CaseState } from './session.ts';
import type { Testbed } from './testbed.ts';

export interface BrokenCommit {
  commit: string;
  reason: string;
}

/** Pairs any two commits, in two checkouts that move from commit to commit, so that builds are incremental. */
export interface CommitPairer {
  /** Replaces the cases' pairs. Returns the experiment, whose sides stay built until the next call. */
  pair(
    states: readonly CaseState[],
    commits: { base: string; head: string },
    needsPairs?: Experiment['needsPairs'],
  ): Promise<Experiment | BrokenCommit>;
  /** Whether each side is built again at its turn. It is set when a build is seen to replace a shared install. */
  rebuild: boolean;
  close(): Promise<void>;
}

const firstLine = (text: string): string => text.split('\n')[0] ?? '';

/** With no pairs, and nothing that went wrong with the last. */
function unpaired(result: CaseResult): CaseResult {
  const cleared = {
    pairing: undefined,
    unpaired: undefined,
    failure: undefined,
    evidence: undefined,
  };
  return { ...result, ...cleared, pairingMode: 'always' };
}

export function openCommitPairer({ session, open }: Testbed, maxPairs: number): CommitPairer {
  /** `commit` is undefined after a build that failed. */
  const checkouts: { side: BuiltCheckout; commit: string | undefined }[] = [];

  async function build(commit: string, other: string): Promise<BuiltCheckout | BrokenCommit> {
    const built = checkouts.find((one) => one.commit === commit);
    if (built) return built.side;
    const stopped = session.stopped();
    if (stopped) return { commit, reason: stopped };
    await session.reset();
    session.log.info(`Building ${shortCommit(commit)}.`);
    const timeout = Math.min(BUILD_TIMEOUT_MS, session.remaining());
    const spare = checkouts.length < 2 ? undefined : checkouts.findLast((one) => one.commit !== other);
    if (!spare) {
      const side = await open(commit, timeout);
      if ('failure' in side) return { commit, reason: firstLine(side.failure) };
      checkouts.push({ side, commit });
      return side;
    }
    const failure = await spare.side.moveTo(commit, timeout);
    spare.commit = failure ? undefined : commit;
    return failure ? { commit, reason: firstLine(failure) } : spare.side;
  }

  /** A case's first launches tell which series it has. */
  async function launchNew(states: readonly CaseState[], head: BuiltCheckout): Promise<void> {
    const fresh = states.filter(({ result }) => result.launches.length === 0);
    if (fresh.length === 0) return;
    for (const state of fresh) state.launched = 0;
    head.enter();
    try {
      await measureAll(fresh, session, { checkout: head.checkout, learnsNoise: () => false, needsRetry: () => false });
    } finally {
      await session.reset();
      head.leave();
    }
  }

  const pairer: CommitPairer = {
    rebuild: false,
    async pair(states, commits, needsPairs): Promise<Experiment | BrokenCommit> {
      for (const state of states) [state.result, state.baseFailure] = [unpaired(state.result), undefined];
      const head = await build(commits.head, commits.base);
      if ('reason' in head) return head;
      await launchNew(states, head);
      const base = await build(commits.base, commits.head);
      if ('reason' in base) return base;
      pairer.rebuild ||= base.sharesInstall || head.sharesInstall;
      const experiment = {
        base,
        head,
        rebuild: pairer.rebuild,
        maxPairs: needsPairs ? Math.max(maxPairs, DEFAULT_MAX_PAIRS) : maxPairs,
        jobs: 1,
        needsPairs,
      };
      await measurePairs(states, session, experiment);
      return experiment;
    },
    async close(): Promise<void> {
      await session.reset();
      for (const { side } of checkouts.splice(0)) await side.close();
    },
  };
  return pairer;
}
