import type { Store } from '../baseline/store.ts';
import type { Comparator } from '../compare/case.ts';
import type { Config, Suite } from '../config/config.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult, Caveat, Run } from '../model/run.ts';
import { secretHider } from '../model/secrets.ts';
import { listSome, quote } from '../model/text.ts';
import { type Case, ignoredAxes } from '../runner/case.ts';
import { type CheckoutSettings, openCheckout } from '../runner/checkout/checkout.ts';
import { lockClocks } from '../runner/devices/clocks.ts';
import type { DeviceSet } from '../runner/devices/device-set.ts';
import { openDeviceSet } from '../runner/devices/open.ts';
import { commandEnv } from '../runner/environment.ts';
import { type Checkout, openLauncher } from '../runner/launcher.ts';
import type { Journal } from '../runner/process/journal.ts';
import { commandLine, placeOf } from '../runner/reproduce.ts';
import { loadComparator } from './baselines.ts';
import { type BaseSource, confirmBesideBase, followsCheckout } from './pairing.ts';
import { plan, requireSuites, type Shard } from './plan.ts';
import { measureAll } from './schedule.ts';
import { type CaseState, launchTimes, openSession } from './session.ts';

export interface MeasureOptions {
  config: Config;
  role: Role;
  store: Store;
  head: Checkout;
  /** The commit for paired confirmation. */
  base(comparator: Comparator): Promise<string | undefined>;
  checkouts?: CheckoutSettings | undefined;
  hardware: string | undefined;
  devices: string | undefined;
  shard?: Shard | undefined;
  env: NodeJS.ProcessEnv;
  journal: Journal;
  log: Log;
  /** Aborts when the job is cancelled. What was measured until then is still returned. */
  signal: AbortSignal;
  now(): Date;
}

function caveatsAbout(states: readonly CaseState[], deviceSet: DeviceSet, stopped: string | undefined): Caveat[] {
  const read = new Set(states.filter(({ result }) => !result.command).map(({ result }) => quote(result.suite)));
  const partial = states.filter(
    ({ item, result }) => result.command && !result.failure && result.launches.length < item.suite.repeats,
  );
  return [
    deviceSet.cpuOnly &&
      read.size > 0 &&
      `The results of ${listSome([...read])} are only read, and are keyed by this runner's CPU. If they were measured elsewhere, set \`hardware\`.`,
    partial.length > 0 &&
      `${count(partial.length, 'case')} had fewer launches than \`repeats\`, since ${stopped}: ${listSome(partial.map(({ result }) => quote(describeCase(result))))}.`,
  ].flatMap((text) => (text ? [{ level: 'warning' as const, text }] : []));
}

/** Plans, measures, and measures suspects again, until every case is settled or the job must stop. */
export async function measure(options: MeasureOptions): Promise<{ run: Run; comparator: Comparator }> {
  const { config, role, head, journal, log, signal } = options;
  requireSuites(config);
  const env = commandEnv(options.env);
  const { health, build } = config;
  const { hardware, devices } = options;
  const deviceSet = await openDeviceSet({
    hardware,
    devices,
    probePrefix: config['probe-prefix'],
    health,
    env,
    log,
    signal,
  });
  const hardwareOf = (suite: Suite): string => (suite['host-bound'] ? deviceSet.hostKey : deviceSet.key);
  const { chosen, skipped, declared } = plan(config, role, hardwareOf, options.shard);
  const keys = [...chosen, ...skipped].map(({ suite }) => hardwareOf(suite));
  log.info(`Measuring ${count(chosen.length, 'case')} on ${deviceSet.key}.`);
  const comparator = await loadComparator(options.store, keys, config.policy, role);

  const hide = secretHider(Object.assign({}, options.env, ...config.suites.map((suite) => suite.env)));
  const place = placeOf(config, head.directory, options.env);
  const unmeasured = (item: Case): CaseResult => ({
    suite: item.suite.name,
    params: item.params,
    hardware: hardwareOf(item.suite),
    command: commandLine(item, place, hide),
    launches: [],
    retries: [],
  });
  const states = chosen.map((item): CaseState => ({ item, result: unmeasured(item), launched: 0 }));
  const launcher = openLauncher({ env, deviceSet, health, journal, log, signal });
  const { compareCase } = comparator;
  const session = openSession({ launcher, head, budget: config.budget, compareCase, log, signal, now: options.now });
  const base: BaseSource | undefined =
    role === 'pr' && build !== undefined
      ? {
          commit: () => options.base(comparator),
          build: (commit, timeout) =>
            openCheckout({
              ...options.checkouts,
              workspace: head.directory,
              commit,
              build,
              timeout,
              env,
              deviceSet,
              journal,
              log,
              signal,
            }),
        }
      : undefined;
  // A case with no history that is to be paired needs its own noise too, from before the base is built.
  const learnsNoise = ({ item, result }: CaseState): boolean => {
    const { needsNoiseSamples, needsPairing, past } = compareCase(result);
    return (
      needsNoiseSamples && (role === 'baseline' || (!!base && needsPairing && !past && followsCheckout(item.suite)))
    );
  };

  const lock = config['lock-clocks'];
  const restoreClocks = lock ? await lockClocks(deviceSet, lock, journal) : undefined;
  let pairing: Caveat[];
  try {
    await measureAll(states, session, learnsNoise);
    pairing = base ? await confirmBesideBase(states, session, base) : [];
  } finally {
    await launcher.close().finally(restoreClocks);
  }

  const order = new Map(declared.map((key, index) => [key, index]));
  const cases = [
    ...states.map((state) => {
      const { result } = state;
      return result.failure ? { ...result, failure: hide(result.failure) } : { ...result, seconds: launchTimes(state) };
    }),
    ...skipped.map((item) => ({ ...unmeasured(item), skipped: true })),
  ].sort((a, b) => (order.get(caseKey(a)) ?? 0) - (order.get(caseKey(b)) ?? 0));
  const caveats = [
    ...deviceSet.caveats,
    ...launcher.caveats,
    ...[...new Set(chosen.map(({ suite }) => suite))].flatMap(ignoredAxes),
    ...caveatsAbout(states, deviceSet, session.stopped()),
    ...pairing,
  ];
  const run: Run = {
    cases,
    declared,
    machines: Object.fromEntries(keys.map((key) => [key, deviceSet.machine])),
    caveats: caveats.map(({ level, text }) => ({ level, text: hide(text) })),
    seconds: session.elapsed() / 1000,
  };
  return { run, comparator };
}
