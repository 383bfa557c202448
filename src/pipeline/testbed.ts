import type { Store } from '../baseline/store.ts';
import type { Comparator } from '../compare/case.ts';
import { whyGpuExpected } from '../compare/devices.ts';
import { gateFor } from '../compare/rules.ts';
import { workloadHash } from '../compare/workload.ts';
import type { Config, Suite } from '../config/config.ts';
import { CaseState } from '../experiment/case-state.ts';
import { flakeCaveats } from '../experiment/flakes.ts';
import type { BuildsLeft } from '../experiment/forecast.ts';
import { openSession, type Session } from '../experiment/session.ts';
import type { CheckoutSettings, Sides } from '../experiment/side.ts';
import { openSides } from '../experiment/sides.ts';
import type { NamedValues } from '../model/causes.ts';
import { newFailure } from '../model/failure.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult, Caveat, LeftOut, Run } from '../model/run.ts';
import { latestTracks } from '../model/series.ts';
import { listSome, quote } from '../model/text.ts';
import { worseFactor } from '../model/units.ts';
import { type Case, ignoredAxes } from '../runner/case.ts';
import { MAX_RATE } from '../runner/client/max-rate.ts';
import { lockClocks } from '../runner/devices/clocks.ts';
import type { DeviceSet } from '../runner/devices/device-set.ts';
import { commandEnv } from '../runner/environment.ts';
import { imageOf } from '../runner/environment-record.ts';
import { type Checkout, openLauncher } from '../runner/launcher.ts';
import { namedFiles } from '../runner/named-files.ts';
import type { Journal } from '../runner/process/journal.ts';
import { abCommandLine, commandLine, placeOf } from '../runner/reproduce.ts';
import { hideInFiles } from '../runner/secrets/files.ts';
import { hideInFailure, withoutSecrets } from '../runner/secrets/launches.ts';
import { textHider } from '../runner/secrets/text.ts';
import { secretsIn } from '../runner/secrets/variables.ts';
import { type OpenDevices, withDevices } from '../runner/slurm/nodes.ts';
import { loadComparator } from './baselines.ts';
import { timeBuilds } from './build-times.ts';
import { openCaptures } from './captures.ts';
import { type Counter, openCounter } from './counts.ts';
import { type Investigator, type KeepProfiles, openInvestigator } from './evidence.ts';
import { plan, requireSuites, type Shard } from './plan.ts';

export interface TestbedOptions {
  config: Config;
  role: Role;
  store: Store;
  /** The user's working directory. */
  head: Checkout;
  checkouts?: CheckoutSettings | undefined;
  /** For sides that are not commits. */
  chooseSides?(ofCommits: Sides): Sides;
  keepProfiles?: KeepProfiles | undefined;
  hardware: string | undefined;
  devices: string | undefined;
  shard?: Shard | undefined;
  leftOut?: LeftOut[] | undefined;
  env: NodeJS.ProcessEnv;
  journal: Journal;
  log: Log;
  /** Aborts when the job is cancelled. What was measured until then is still returned. */
  signal: AbortSignal;
  now(): Date;
}

/** This job's devices and cases, ready for launches. */
export interface Testbed {
  states: CaseState[];
  session: Session;
  comparator: Comparator;
  sides: Sides;
  /** Records the workspace's packages and `environment`, to be compared with a history's. */
  recordEnvironment(): Promise<void>;
  /** Takes the profiles that cost no start now. */
  afterTurn: Investigator['collect'];
  investigate: Investigator['investigate'];
  counter: Counter;
  buildsLeft(): BuildsLeft;
  /** Takes secrets out of a text. */
  hide(text: string): string;
}

export interface Measurement {
  run: Run;
  comparator: Comparator;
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

/** A search for the highest rate starts from the history's latest, in steps that suit the threshold. */
function withSearchHints(item: Case, result: CaseResult, { compareCase, policy }: Comparator, role: Role): Case {
  if (!item.suite.client?.rate) return item;
  const { suite, params, hardware } = result;
  const latest = latestTracks(compareCase(result).past).find(({ metric }) => metric === MAX_RATE);
  const { threshold } = gateFor(
    policy,
    { suite, params, hardware, benchmark: '', metric: MAX_RATE },
    { better: 'higher' },
    role,
  );
  return { ...item, search: { from: latest?.values.at(-1) ?? undefined, threshold: worseFactor(threshold, 'higher') } };
}

type Strategy = (testbed: Testbed) => Promise<Caveat[]>;

/** Opens the devices, lets `strategy` launch, and cleans up. The run is what the strategy left in the states. */
export async function withTestbed(options: TestbedOptions, strategy: Strategy): Promise<Measurement> {
  requireSuites(options.config);
  const env = commandEnv(options.env);
  return withDevices(options.config, { ...options, env }, (opened) => measureOn(opened, options, strategy));
}

async function measureOn(
  { deviceSet, env, signal }: OpenDevices,
  options: TestbedOptions,
  strategy: Strategy,
): Promise<Measurement> {
  const { config, role, head, journal, log } = options;
  const { health, build } = config;
  const hardwareOf = (suite: Suite): string => (suite['host-bound'] ? deviceSet.hostKey : deviceSet.key);
  const { chosen, skipped, declared } = plan(config, role, hardwareOf, options);
  const keys = [...chosen, ...skipped].map(({ suite }) => hardwareOf(suite));
  log.info(`Measuring ${count(chosen.length, 'case')} on ${deviceSet.key}.`);
  const comparator = await loadComparator(options.store, keys, config.policy, role);

  const secrets = secretsIn(options.env, config);
  const hide = textHider(secrets);
  const place = placeOf(config, head.directory, options.env);
  // No copy, since locking the clocks and launching add to it.
  const machine = Object.assign(deviceSet.machine, imageOf(env));
  const hashes = new Map(
    config.suites.map((suite) => [suite, { hash: workloadHash(suite, build), settings: suite.settings }]),
  );
  const unmeasured = (item: Case): CaseResult => ({
    suite: item.suite.name,
    params: item.params,
    hardware: hardwareOf(item.suite),
    command: commandLine(item, place, hide),
    launches: [],
    retries: [],
    machine,
    config: hashes.get(item.suite),
  });
  const states = chosen.map(
    (item) => new CaseState(withSearchHints(item, unmeasured(item), comparator, role), unmeasured(item)),
  );
  const noGpu = deviceSet.cpuOnly ? whyGpuExpected(comparator.baselines, machine) : undefined;
  if (noGpu && role === 'pr') for (const state of states) state.fail(newFailure('external', noGpu));
  const launcher = withoutSecrets(
    openLauncher({ workspace: head.directory, env, deviceSet, health, journal, log, signal }),
    secrets,
  );
  const { compareCase } = comparator;
  const session = openSession({ launcher, budget: config.budget, compareCase, log, signal, now: options.now });
  const shell = { env: { ...env, ...deviceSet.env }, journal, log, signal };
  const ofCommits = openSides({
    ...options.checkouts,
    config,
    head,
    shell,
    endLaunches: session.reset,
    remaining: session.remaining,
  });
  const { sides, buildSeconds, buildsLeft } = timeBuilds(
    options.chooseSides?.(ofCommits) ?? ofCommits,
    states,
    session,
    options,
  );
  const captures = openCaptures(launcher, session);
  const keep = options.keepProfiles;
  const keepProfiles: KeepProfiles | undefined =
    keep && ((folder, result) => hideInFiles(folder, secrets).then(() => keep(folder, result)));
  const profiling = { keepProfiles, captures, session, sides };
  const investigator = openInvestigator({ ...profiling, command: config.environment, shell, hide });
  const counter = openCounter({ ...options, ...profiling, states, policy: config.policy });
  let environments: Record<string, NamedValues> | undefined;
  const recordEnvironment = async (): Promise<void> => {
    const values = await investigator.environment(sides.workspace);
    if (Object.keys(values).length > 0) environments = Object.fromEntries(keys.map((key) => [key, values]));
  };

  const lock = config['lock-clocks'];
  const restoreClocks = lock ? await lockClocks(deviceSet, lock, journal) : undefined;
  const sideCaveats: Caveat[] = [];
  const close = async (): Promise<unknown> => sideCaveats.push(...(await sides.close()));
  const own = await strategy({
    states,
    session,
    comparator,
    sides,
    recordEnvironment,
    hide,
    async afterTurn(name, side, launched): Promise<void> {
      if (name === 'base') await counter.countBase(side);
      await investigator.collect(name, side, launched);
      await captures.release();
    },
    investigate: investigator.investigate,
    counter,
    buildsLeft,
  }).finally(() => launcher.close().finally(close).finally(restoreClocks).finally(captures.close));

  const finished = ({ result }: CaseState): CaseResult => {
    const base = config.standalone && result.command && result.pairing?.commit;
    const command = base ? abCommandLine(result, place, base) : result.command;
    const { failure, unpaired } = result;
    const build = role === 'baseline' ? buildSeconds() : undefined;
    // An unchanged result keeps its cached comparison.
    if (!base && !failure && !unpaired && !build) return result;
    return {
      ...result,
      command,
      seconds: result.seconds && { ...result.seconds, build },
      failure: failure && hideInFailure(failure, hide),
      unpaired: unpaired && { ...unpaired, reason: hide(unpaired.reason) },
    };
  };
  const order = new Map(declared.map((key, index) => [key, index]));
  const cases = [...states.map(finished), ...skipped.map((item) => ({ ...unmeasured(item), skipped: true }))].sort(
    (a, b) => (order.get(caseKey(a)) ?? 0) - (order.get(caseKey(b)) ?? 0),
  );
  const caveats = [
    ...deviceSet.caveats,
    ...launcher.caveats,
    ...flakeCaveats(states),
    ...(noGpu && role === 'baseline' ? [{ level: 'warning' as const, text: noGpu }] : []),
    ...[...new Set(chosen.map(({ suite }) => suite))].flatMap(ignoredAxes),
    ...caveatsAbout(states, deviceSet, session.stopped()),
    ...own,
    ...sideCaveats,
    ...counter.caveats,
    ...investigator.caveats,
  ];
  const run: Run = {
    cases,
    declared,
    ...(options.leftOut?.[0] && { leftOut: options.leftOut }),
    ...(role === 'pr' && { namedFiles: namedFiles(chosen, head.directory, place.folder, env) }),
    machines: Object.fromEntries(keys.map((key) => [key, machine])),
    environments,
    caveats: caveats.map((caveat) => ({ ...caveat, text: hide(caveat.text) })),
    seconds: session.elapsed() / 1000,
  };
  return { run, comparator };
}
