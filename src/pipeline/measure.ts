import type { Store } from '../baseline/store.ts';
import type { Side } from '../experiment/side.ts';
import type { NamedValues } from '../model/causes.ts';
import { InputError } from '../model/errors.ts';
import { describeFailure, newFailure } from '../model/failure.ts';
import type { CaseResult } from '../model/run.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { checkFailuresOnBase } from './base-check.ts';
import { pairWithBase, whyUnpairable } from './pairing.ts';
import { measureAll, type Sampling } from './schedule.ts';
import type { CaseState } from './session.ts';
import { type Measurement, type Testbed, type TestbedOptions, withTestbed } from './testbed.ts';

/** With 3% noise in each launch, an interval of 1% takes over a hundred pairs. */
const MAX_PAIRS_FOR_PRECISION = 200;

export interface MeasureOptions extends TestbedOptions {
  /** The commit to pair with. Default: the one at which each case was last recorded. */
  base?: (() => Promise<string>) | undefined;
  /** A base that the user named, in place of `base`. A history that ends at another commit cannot stand in for it. */
  namedBase?: string | undefined;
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

/** Screens each case against the history, pairs those that it cannot clear, and retries the suspects that got no pairs. */
async function screenAndPair(
  testbed: Testbed,
  screened: Side,
  options: MeasureOptions,
  recorded: () => NamedValues | undefined,
): Promise<void> {
  const { states, session, sides, comparator } = testbed;
  const { config, role, precision, namedBase } = options;
  const { compareCase } = session;
  const lastRecorded = ({ result }: CaseState): string | undefined => {
    const { history } = comparator.baselines.find(({ hardware }) => hardware === result.hardware) ?? {};
    return (compareCase(result).runs.at(-1) ?? (role === 'pr' ? history?.runs.at(-1) : undefined))?.commit;
  };
  const modeOf = (state: CaseState): typeof config.pairing => {
    const { suite } = state.item;
    const recorded = lastRecorded(state);
    if (namedBase) return namedBase !== recorded || config.pairing === 'always' ? 'always' : 'auto';
    const readOnly = !suite.client && whyUnpairable(suite);
    return readOnly || (role === 'baseline' && !recorded) ? 'never' : config.pairing;
  };
  for (const state of states) {
    const pairingMode = modeOf(state);
    if (pairingMode !== 'never') state.result = { ...state.result, pairingMode };
  }

  const byHistory: Sampling = {
    side: screened,
    learnsNoise: ({ result }) => role === 'baseline' && compareCase(result).needsNoiseSamples,
    needsRetry: ({ result }) => compareCase(result).needsRetry,
  };
  // A case that will be paired skips its last retry, unless there is a budget, which may end before the pairs.
  const needsRetry = ({ result }: CaseState): boolean => {
    const { mayClear, needsRetry, needsPairing } = compareCase(result);
    return mayClear || (needsRetry && (!needsPairing || config.budget !== undefined));
  };
  await measureAll(states, session, { ...byHistory, needsRetry });
  for (const state of states) {
    if (state.result.pairingMode && options.mustPair?.(state.result))
      state.result = { ...state.result, pairingMode: 'always' };
  }
  const head = (): Side => (screened === sides.workspace ? sides.head() : screened);
  await pairWithBase(testbed, {
    head,
    recorded,
    baseOf: async (state) => namedBase ?? options.base?.() ?? lastRecorded(state),
    maxPairs: config['max-pairs'] ?? (precision ? MAX_PAIRS_FOR_PRECISION : DEFAULT_MAX_PAIRS),
    precision,
    jobs: options.shard?.count ?? 1,
  });
  if (session.stopped() || !states.some(byHistory.needsRetry)) return;
  const side = sides.isActive(screened) ? screened : head();
  // A head that cannot be restored would be launched with the base's install, and clear itself.
  if (!(await sides.activate(side))) await measureAll(states, session, { ...byHistory, side });
}

/** Measures the user's working directory against the history in the store. */
export function measure(options: MeasureOptions): Promise<Measurement> {
  return withTestbed(options, async (testbed) => {
    await testbed.recordEnvironment();
    const { config, role, namedBase, base } = options;
    const latest = testbed.comparator.baselines.find(({ history }) => history)?.history?.runs.at(-1);
    await screenAndPair(testbed, testbed.sides.workspace, options, () => latest?.environment);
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
    await screenAndPair(testbed, head, options, () => (isolated ? undefined : head.packages()));
    for (const state of testbed.states) {
      const { pairing, unpaired = whyUnpairable(state.item.suite), failure } = state.result;
      if (unpaired && !pairing && !failure)
        state.result = { ...state.result, failure: newFailure('external', `not paired: ${unpaired}`) };
    }
    const doubt =
      !isolated &&
      testbed.states.some(({ result }) => result.pairing) &&
      sides.whyVoid(sides.open(base), sides.head(), undefined);
    return doubt ? [{ level: 'warning', text: `A slowdown may be hidden, since ${doubt.reason}.` }] : [];
  });
}
