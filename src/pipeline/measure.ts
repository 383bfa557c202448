import type { Store } from '../baseline/store.ts';
import { isDueToLearn } from '../compare/next-launch.ts';
import type { CaseState } from '../experiment/case-state.ts';
import { openForecast } from '../experiment/forecast.ts';
import { type Plan, screenThenPair, whyUnpairable } from '../experiment/screen-then-pair.ts';
import type { Side } from '../experiment/side.ts';
import { isRed } from '../experiment/standing.ts';
import { InputError } from '../model/errors.ts';
import { describeFailure, newFailure } from '../model/failure.ts';
import type { CaseResult } from '../model/run.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { checkFailuresOnBase } from './base-check.ts';
import { type BaseOptions, openBases } from './bases.ts';
import { type Measurement, type Testbed, type TestbedOptions, withTestbed } from './testbed.ts';

/** With 3% noise in each launch, an interval of 1% takes over a hundred pairs. */
const MAX_PAIRS_FOR_PRECISION = 200;

export interface MeasureOptions extends TestbedOptions, BaseOptions {
  /** A label may accept a red, so the cases after the first red are decided too. */
  mayBeAccepted?: boolean | undefined;
  /** A ratio: how narrow each paired interval should get. */
  precision?: number | undefined;
  /** Whether a case that has been screened is paired even if the history clears it. */
  mustPair?: ((result: CaseResult) => boolean) | undefined;
}

/** A store with no history, to which nothing is recorded. */
export const NO_STORE: Store = {
  load: async (hardware) => ({ hardware, state: 'first-run', unmeasured: 0, caveats: [] }),
  record: async () => [],
  lineage: async () => [],
};

function limitsOf({ config, precision }: Pick<MeasureOptions, 'config' | 'precision'>): Plan['limits'] {
  return { maxPairs: config['max-pairs'] ?? (precision ? MAX_PAIRS_FOR_PRECISION : DEFAULT_MAX_PAIRS), precision };
}

/** With no history, a case that got no pairs was compared with nothing. */
export function failUnpaired(states: readonly CaseState[]): void {
  for (const state of states) {
    const { pairing, unpaired, failure } = state.result;
    const why = unpaired?.reason ?? whyUnpairable(state.item.suite);
    if (why && !pairing && !failure) state.fail(newFailure('external', `not paired: ${why}`));
  }
}

type Measuring = Pick<Plan, 'screened' | 'recorded' | 'endsWhenSettled'>;

/** Says of each case how it is to be judged, and then launches them. */
export async function measureCases(
  testbed: Pick<Testbed, 'states' | 'session' | 'sides' | 'comparator' | 'investigate'> & Partial<Testbed>,
  options: Omit<MeasureOptions, keyof TestbedOptions> & Pick<TestbedOptions, 'config' | 'role' | 'shard'>,
  measuring: Measuring,
): Promise<void> {
  const { states, session, sides, comparator, counter } = testbed;
  const { config, role, namedBase } = options;
  const bases = openBases(comparator, options);
  for (const state of states) {
    const { suite } = state.item;
    const pairable = !whyUnpairable(suite);
    if (!namedBase && (config.pairing === 'never' || (!pairable && !suite.client))) continue;
    const { past } = session.compareCase(state.result);
    // On a baseline branch, a new case has nothing to have stepped from.
    const always = config.pairing === 'always' && (role === 'pr' || !!past);
    state.plan({
      pairingMode: always || (namedBase && !past) ? 'always' : 'auto',
      baseUnmeasured: (namedBase ? true : role === 'pr' && pairable) && (await bases.isUnmeasured(state)),
      learnsNoise: role === 'baseline' && pairable && isDueToLearn(past),
    });
  }
  const { screened } = measuring;
  const [limits, jobs] = [limitsOf(options), options.shard?.count ?? 1];
  const builds = testbed.buildsLeft;
  if (builds) session.showTimeLeft(openForecast(states, session, { ...measuring, role, limits, jobs, builds }));
  const head = (): Side => (screened === sides.workspace ? sides.head() : screened);
  await screenThenPair(states, session, {
    ...measuring,
    role,
    sides,
    head,
    baseOf: bases.of,
    limits,
    jobs,
    mustPair: options.mustPair,
    investigate: testbed.investigate,
    afterScreen: counter?.countHead,
    afterTurn: testbed.afterTurn,
  });
  // A run that is red already takes no start for a count.
  if (measuring.endsWhenSettled && states.some(({ result }) => isRed(session.compareCase(result)))) return;
  for (const [state, base] of (await counter?.confirm(screened, bases.of)) ?? [])
    if (!state.result.evidence)
      await testbed.investigate([state], { base, head: state.result.pairing ? head() : screened });
}

/** Measures the user's working directory against the history in the store. */
export function measure(options: MeasureOptions): Promise<Measurement> {
  return withTestbed(options, async (testbed) => {
    await testbed.recordEnvironment();
    const { config, role, namedBase, base } = options;
    const latest = testbed.comparator.baselines.find(({ history }) => history)?.history?.runs.at(-1);
    const endsWhenSettled = role === 'pr' && !options.mayBeAccepted;
    await measureCases(testbed, options, {
      screened: testbed.sides.workspace,
      recorded: () => latest?.environment,
      endsWhenSettled,
    });
    if (role === 'pr') await checkFailuresOnBase(testbed, config, async () => namedBase ?? base?.());
    return [];
  });
}

/**
 * Pairs every case with `base`, with no history. A case that gets no pairs fails. The head is the user's working
 * directory, or with `isolated` a checkout of its own: that commit, or with none a copy of the working tree.
 */
export function measureAgainst(
  base: string,
  given: Omit<MeasureOptions, 'base' | 'namedBase' | 'store' | 'role'>,
  isolated?: { commit: string | undefined },
): Promise<Measurement> {
  const options: MeasureOptions = { ...given, role: 'pr', store: NO_STORE, namedBase: base };
  return withTestbed(options, async (testbed) => {
    const { sides } = testbed;
    const head = isolated ? sides.open(isolated.commit) : sides.workspace;
    const unbuilt = isolated && (await sides.activate(head));
    if (unbuilt) throw new InputError(describeFailure(unbuilt));
    // Since a release, some requirement has nearly always changed. That earns a warning, and the pairs stand.
    const recorded: Plan['recorded'] = () => (isolated ? undefined : head.packages());
    await measureCases(testbed, options, { screened: head, recorded, endsWhenSettled: false });
    failUnpaired(testbed.states);
    const doubt =
      !isolated &&
      testbed.states.some(({ result }) => result.pairing) &&
      sides.whyVoid(sides.open(base), sides.head(), undefined);
    return doubt ? [{ level: 'warning', text: `A slowdown may be hidden, since ${doubt.reason}.` }] : [];
  });
}
