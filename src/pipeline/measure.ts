import type { Store } from '../baseline/store.ts';
import { InputError } from '../model/errors.ts';
import { newFailure } from '../model/failure.ts';
import type { CaseResult, Caveat } from '../model/run.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { checkFailuresOnBase } from './base-check.ts';
import { pairWithBase, whyUnpairable } from './pairing.ts';
import { BUILD_TIMEOUT_MS, type Side } from './pairs.ts';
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
export async function screenAndPair(testbed: Testbed, head: Side, options: MeasureOptions): Promise<Caveat[]> {
  const { states, session, comparator } = testbed;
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
    checkout: head.checkout,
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
  const caveats = await pairWithBase(states, session, {
    head,
    builds: config.build !== undefined,
    baseOf: async (state) => namedBase ?? options.base?.() ?? lastRecorded(state),
    open: testbed.open,
    investigate: testbed.investigate,
    maxPairs: config['max-pairs'] ?? (precision ? MAX_PAIRS_FOR_PRECISION : DEFAULT_MAX_PAIRS),
    precision,
    jobs: options.shard?.count ?? 1,
  });
  await measureAll(states, session, byHistory);
  return caveats;
}

/** Measures the user's working directory against the history in the store. */
export function measure(options: MeasureOptions): Promise<Measurement> {
  return withTestbed(options, async (testbed) => {
    await testbed.recordEnvironment();
    const caveats = await screenAndPair(testbed, testbed.workspace, options);
    const { config, role, namedBase, base } = options;
    if (role !== 'pr') return caveats;
    const baseOf = async (): Promise<string | undefined> => namedBase ?? base?.();
    const plan = { head: testbed.workspace, builds: config.build !== undefined, baseOf, open: testbed.open };
    return [...caveats, ...(await checkFailuresOnBase(testbed, config, plan))];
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
    const head = isolated && (await testbed.open(isolated.commit, BUILD_TIMEOUT_MS));
    if (head && 'failure' in head) throw new InputError(head.failure);
    if (head?.sharesInstall)
      given.log.warn(
        '`build` replaces an install that your working tree uses. Afterwards, build there again from clean.',
      );
    try {
      const caveats = await screenAndPair(testbed, head ?? testbed.workspace, options);
      for (const state of testbed.states) {
        const { pairing, unpaired = whyUnpairable(state.item.suite), failure } = state.result;
        if (unpaired && !pairing && !failure)
          state.result = { ...state.result, failure: newFailure('external', `not paired: ${unpaired}`) };
      }
      return caveats;
    } finally {
      await testbed.session.reset();
      await head?.close();
    }
  });
}
