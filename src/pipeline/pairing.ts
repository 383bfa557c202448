import type { SeriesComparison } from '../compare/series.ts';
import type { Suite } from '../config/config.ts';
import { groupBy } from '../model/groups.ts';
import { count, median } from '../model/numbers.ts';
import { shortCommit } from '../model/report.ts';
import type { Caveat, Launch } from '../model/run.ts';
import { seriesKey, seriesOf } from '../model/series.ts';
import { quote } from '../model/text.ts';
import { slowdownRatio } from '../model/units.ts';
import { BUILD_TIMEOUT_MS, type Experiment, measurePairs, type PairingLimits, type Side } from './pairs.ts';
import type { CaseState, Session } from './session.ts';
import type { Testbed } from './testbed.ts';

/** The launches that test for a shared install. One slow launch may be an outlier. */
const INSTALL_CHECKS = 2;

export interface PairingPlan extends PairingLimits {
  head: Side;
  /** Whether there is a `build`, which could replace the other side's install. */
  builds: boolean;
  baseOf(state: CaseState): Promise<string | undefined>;
  open: Testbed['open'];
  investigate: Testbed['investigate'];
}

/** Why the suite cannot be paired, if so: both sides would measure the same thing, which would clear every slowdown. */
export function whyUnpairable(suite: Suite): string | undefined {
  if (suite.run ?? suite.server ?? suite.setup ?? suite['before-each'] ?? suite.sizes) return undefined;
  return suite.client
    ? `the server of ${quote(suite.name)} is not started here, so it cannot be made to serve the base`
    : `the results of ${quote(suite.name)} are only read`;
}

function leaveUnpaired(states: readonly CaseState[], why: string): void {
  for (const state of states)
    state.result = { ...state.result, pairing: undefined, evidence: undefined, unpaired: why };
}

/** Whether a result says that it was built from the other side's commit. */
export function reportsOtherSide({ result: { pairing } }: CaseState, { base, head }: Experiment): boolean {
  const reports = (launches: Launch[] = [], { checkout }: Side): boolean =>
    launches.some(({ reportedCommit }) => reportedCommit && checkout.commit.startsWith(reportedCommit));
  return reports(pairing?.base, head) || reports(pairing?.head, base);
}

/** Whether `value` is slower, by more than the threshold, than the paired launches of both sides. One may be an outlier. */
function isSlowerThanPairs({ gate, pairs, pairedTest }: SeriesComparison, value: number): boolean {
  const { better } = gate;
  if (!pairs || !pairedTest || !better || pairedTest.outcome === 'worse') return false;
  const all = [...pairs.base, ...pairs.head];
  const close = all.filter((other) => !(slowdownRatio(value, other, better) > pairedTest.limit));
  return close.length <= (all.length > 2 ? 1 : 0);
}

/** The series that were slow until the base was built, and not since. */
export function recovered(state: CaseState, session: Session): SeriesComparison[] {
  return session
    .compareCase(state.result)
    .series.filter((one) => one.doubt && isSlowerThanPairs(one, median(one.observed)));
}

/** With the head built again: whether a case that had recovered is slow once more. Undefined if that cannot be told. */
async function isSlowAgain(state: CaseState, session: Session, head: Side): Promise<boolean | undefined> {
  const { warmup } = state.item.suite;
  let slow = recovered(state, session);
  for (let launch = 0; launch < warmup + INSTALL_CHECKS && slow.length > 0; launch++) {
    if (session.stopped()) return undefined;
    const why = launch < warmup ? 'head, warm-up' : 'head, built again';
    const outcome = await session.launch(state, { why, ahead: 0, checkout: head.checkout });
    if ('failure' in outcome) return undefined;
    const values = seriesOf([outcome]);
    if (launch >= warmup)
      slow = slow.filter((one) => isSlowerThanPairs(one, values.get(seriesKey(one.series))?.values[0] ?? Number.NaN));
  }
  return slow.length > 0;
}

/**
 * Whether the base's build took the head's place, as `pip install .` or one Docker tag does. The sign is a head that was
 * slow before that build, fast after it, and slow again after its own.
 */
async function sharedAnInstall(
  states: readonly CaseState[],
  session: Session,
  experiment: Experiment,
): Promise<boolean> {
  if (states.some((state) => reportsOtherSide(state, experiment))) return true;
  experiment.head.enter();
  try {
    for (const state of states) {
      const slow = await isSlowAgain(state, session, experiment.head);
      if (slow) return true;
      if (slow === undefined)
        leaveUnpaired(
          [state],
          `it recovered only after the base was built, and ${session.stopped() ?? 'failed'} before that could be explained`,
        );
    }
    return false;
  } finally {
    await session.reset();
    experiment.head.leave();
  }
}

/** Pairs the cases with one base. Returns whether the sides share an install, and why the head's last build failed. */
async function pairWith(
  commit: string,
  states: readonly CaseState[],
  session: Session,
  plan: PairingPlan,
): Promise<PairingOutcome> {
  const { head, builds } = plan;
  // Later launches and steps must get the head, so this build runs even when the budget is spent.
  const restoreHead = async (): Promise<string | undefined> =>
    builds && !session.signal.aborted ? head.build(BUILD_TIMEOUT_MS) : undefined;
  session.log.info(`Preparing the base ${shortCommit(commit)}, to launch ${count(states.length, 'case')} beside it.`);
  // No launch could follow a build that outlasts the budget.
  const base = await plan.open(commit, Math.min(BUILD_TIMEOUT_MS, session.remaining()));
  if ('failure' in base) {
    leaveUnpaired(states, session.stopped() ?? base.failure.split('\n')[0] ?? '');
    return { shared: false, failure: base.ranBuild ? await restoreHead() : undefined };
  }
  try {
    const experiment = { ...plan, base, rebuild: base.sharesInstall };
    await measurePairs(states, session, experiment);
    await plan.investigate(states, experiment);
    let failure = await restoreHead();
    if (builds && !experiment.rebuild && !failure && (await sharedAnInstall(states, session, experiment))) {
      session.log.info("The base's build replaced the head's. Pairing again, with a build at each change of sides.");
      for (const state of states)
        state.result = { ...state.result, pairing: undefined, unpaired: undefined, evidence: undefined };
      experiment.rebuild = true;
      await measurePairs(states, session, experiment);
      await plan.investigate(states, experiment);
      failure = await restoreHead();
    }
    if (failure && !experiment.rebuild)
      leaveUnpaired(
        states.filter((state) => recovered(state, session).length > 0),
        'it recovered only after the base was built',
      );
    leaveUnpaired(
      states.filter((state) => reportsOtherSide(state, experiment)),
      "a result reports the other side's commit, so both sides ran the same code. Make `build` produce all that the benchmark runs",
    );
    return { shared: experiment.rebuild, failure };
  } finally {
    await base.close();
  }
}

interface PairingOutcome {
  shared: boolean;
  failure: string | undefined;
}

export function headNotRebuilt(failure: string): Caveat {
  const text = `The head could not be built again after the base, so later steps may run the base's code: ${failure.split('\n')[0]}`;
  return { level: 'warning', text };
}

/** Gives pairs to each case that needs them, or the reason why it has none. */
export async function pairWithBase(
  states: readonly CaseState[],
  session: Session,
  plan: PairingPlan,
): Promise<Caveat[]> {
  const bases = new Map<CaseState, string>();
  for (const state of states.filter(({ result }) => session.compareCase(result).needsPairing)) {
    const obstacle = whyUnpairable(state.item.suite) ?? session.stopped();
    const commit = obstacle ? undefined : await plan.baseOf(state);
    if (commit) bases.set(state, commit);
    else leaveUnpaired([state], obstacle ?? 'no base commit is known. Name one with `--base`');
  }
  const caveats: Caveat[] = [];
  for (const group of groupBy(bases.keys(), (state) => bases.get(state))) {
    await session.reset();
    const { shared, failure } = await pairWith(bases.get(group[0] as CaseState) ?? '', group, session, plan);
    if (shared) {
      const text =
        'Both sides build into one install, so `build` ran at each change of sides. Give each checkout its own, to save those builds.';
      caveats.push({ level: 'note', text });
    }
    if (failure && !session.signal.aborted) caveats.push(headNotRebuilt(failure));
  }
  return caveats;
}
