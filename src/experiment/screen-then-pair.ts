import type { Suite } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { type Role, shortCommit } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import { quote } from '../model/text.ts';
import type { StoppingRule } from '../stats/paired.ts';
import { type CaseState, hasStarts } from './case-state.ts';
import { allotAlpha, type Experiment, leaveToRed, runExperiment } from './experiment.ts';
import { fixtureKey, measureAll, type Sampling, startAgain } from './schedule.ts';
import type { Session } from './session.ts';
import type { Side } from './side.ts';
import { isRed } from './standing.ts';

const NO_BASE = { kind: 'no-base', reason: 'no base commit is known. Name one with `--base`' } as const;

export interface Plan
  extends Pick<Experiment, 'sides' | 'recorded' | 'endsWhenSettled' | 'afterTurn'>,
    Pick<Sampling, 'afterScreen'> {
  role: Role;
  /** The side on which every case is launched first. It is the active one. */
  screened: Side;
  /** The same code, as a side of pairs. */
  head(): Side;
  baseOf(state: CaseState): Promise<string | undefined>;
  limits: Omit<StoppingRule, 'alpha'>;
  /** How many jobs share this run's chance of a false red. */
  jobs: number;
  /** Whether a case that has been screened is paired even if the history clears it. */
  mustPair?: ((result: CaseResult) => boolean) | undefined;
  /** Called after each experiment, while its sides are built. */
  investigate(states: readonly CaseState[], experiment: Experiment): Promise<void>;
}

/** Why the suite cannot be paired, if so: both sides would measure the same thing, which would clear every slowdown. */
export function whyUnpairable(suite: Suite): string | undefined {
  if (suite.run ?? suite.server ?? suite.setup ?? suite['before-each'] ?? suite.sizes) return undefined;
  return suite.client
    ? `the server of ${quote(suite.name)} is not started here, so it cannot be made to serve the base`
    : `the results of ${quote(suite.name)} are only read`;
}

/** Gives pairs to each case that needs them, or the reason why it has none. */
async function pairWithBase(states: readonly CaseState[], session: Session, plan: Plan): Promise<void> {
  const compare = ({ result }: CaseState): ReturnType<Session['compareCase']> => session.compareCase(result);
  const isSettled = (): boolean => plan.endsWhenSettled && states.some((state) => isRed(compare(state)));
  const bases = new Map<CaseState, string>();
  for (const state of states.filter((one) => compare(one).need)) {
    const obstacle = (state.result.axis ? undefined : whyUnpairable(state.item.suite)) ?? session.stopped();
    const commit = obstacle ? undefined : await plan.baseOf(state);
    if (commit) bases.set(state, commit);
    else state.endPairing(obstacle ? { reason: obstacle } : NO_BASE);
  }
  for (const group of groupBy(bases.keys(), (state) => bases.get(state))) {
    if (isSettled()) {
      leaveToRed(group);
      continue;
    }
    const base = plan.sides.open(bases.get(group[0] as CaseState) ?? '');
    session.log.info(
      `Preparing the base ${shortCommit(base.commit)}, to launch ${count(group.length, 'case')} beside it.`,
    );
    const alpha = allotAlpha(states.filter(({ result }) => result.pairingMode).map(compare), plan.jobs);
    const experiment = { ...plan, base, head: plan.head(), rule: { ...plan.limits, alpha } };
    await runExperiment(group, session, experiment);
    await plan.investigate(group, experiment);
  }
}

/** Screens each case against the history, pairs those that it cannot clear, and retries the suspects that got no pairs. */
export async function screenThenPair(states: readonly CaseState[], session: Session, plan: Plan): Promise<void> {
  const { compareCase } = session;
  const { sides, screened, role } = plan;
  const byHistory: Sampling = {
    side: screened,
    // A server's noise is learned on two starts, and not from more launches on one.
    learnsNoise: ({ item, result }) =>
      result.learnsNoise ? !hasStarts(item.suite) : role === 'baseline' && compareCase(result).needsNoiseSamples,
    needsRetry: ({ result }) => compareCase(result).needsRetry,
  };
  // A case that will be paired skips the history's retries, unless there is a budget, which may end before the pairs.
  const needsRetry = ({ result }: CaseState): boolean => {
    const { need, needsRetry } = compareCase(result);
    return need === 'relaunch' || (needsRetry && (!need || session.remaining() < Infinity));
  };
  const screening = { ...byHistory, needsRetry };
  await measureAll(states, session, { ...screening, afterScreen: plan.afterScreen });
  for (const group of groupBy(states, fixtureKey)) {
    if (!group.some(({ result }) => compareCase(result).need === 'restart')) continue;
    if (plan.endsWhenSettled && states.some(({ result }) => isRed(compareCase(result)))) break;
    await startAgain(
      group.filter(({ result }) => compareCase(result).need),
      session,
      screening,
    );
  }
  for (const state of states)
    if (state.result.pairingMode && plan.mustPair?.(state.result)) state.plan({ pairingMode: 'always' });

  await pairWithBase(states, session, plan);
  if (session.stopped() || !states.some(byHistory.needsRetry)) return;
  const side = sides.isActive(screened) ? screened : plan.head();
  // A head that cannot be restored would be launched with the base's install, and clear itself.
  if (!(await sides.activate(side))) await measureAll(states, session, { ...byHistory, side });
}
