import type { Checkout } from '../checkout/checkout.ts';
import { relocatedSuite } from '../checkout/relocate.ts';
import type { Health } from '../config/config.ts';
import {
  CANCELLED,
  describeFailure,
  type Failure,
  failureFromError,
  newFailure,
  wasInterrupted,
} from '../model/failure.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Caveat, Launch } from '../model/run.ts';
import { runnerBenchmarks } from '../model/runner-metrics.ts';
import { type Case, seedOf } from './case.ts';
import { openClientLaunches } from './client/launches.ts';
import { loadOf } from './client/load.ts';
import { type Collected, checkCommit, launchBenchmarks, readExisting, readingOf, runCommand } from './collect.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { matrixEnv } from './environment.ts';
import { openFactReader } from './facts.ts';
import { type Fixture, FixtureError, openFixture, serverStartKey, setupKey } from './fixture.ts';
import { withVariables } from './process/cleanup.ts';
import { execute, type Shell } from './process/command.ts';
import type { Journal } from './process/journal.ts';
import { captureInPlace, captureOnOwnStart } from './profile.ts';
import { needsFixture, needsOwnStart } from './profiler.ts';
import { openScratch } from './scratch.ts';
import { watchSlurm } from './slurm/launches.ts';

export type { Checkout };

export interface LauncherOptions {
  /** The head's working directory. */
  workspace: string;
  /** Already without secrets. */
  env: NodeJS.ProcessEnv;
  deviceSet: DeviceSet;
  health: Health;
  journal: Journal;
  log: Log;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
  onStart?: Shell['onStart'];
}

export interface LaunchFailure {
  failure: Failure;
  /** A `setup` failed, or a server that another launch has tried already. Launching again would only repeat it. */
  final?: boolean;
}

function inCheckout(item: Case, { relocate }: Checkout): Case {
  return relocate ? { ...item, suite: relocatedSuite(item.suite, relocate) } : item;
}

export interface Launcher {
  /**
   * Launches a case once, after whatever `setup` and server it needs. One call at a time.
   * `index` counts the case's launches from 0, warm-ups included. `onReady` is called after a `setup` or a server start.
   */
  launch(item: Case, checkout: Checkout, index: number, onReady?: () => void): Promise<Launch | LaunchFailure>;
  /** Whether `profile` would use the server or the `setup` that is up, or needs neither, and so costs no start. */
  canProfile(item: Case, checkout: Checkout): boolean;
  /**
   * Runs the case's `profile` for at most `ms`, and copies its files to `folder`. Returns why it failed. Call it after
   * the timed launches: a profiler can leave a server slower, so the next launch starts a new one.
   */
  profile(item: Case, checkout: Checkout, folder: string, ms: number): Promise<Failure | undefined>;
  /** Stops the server and tears down. The launcher can be used again, and then gives failed servers a new chance. */
  close(): Promise<void>;
  caveats: Caveat[];
}

export function openLauncher(options: LauncherOptions): Launcher {
  return watchSlurm(options, openUnwatched);
}

function openUnwatched(options: LauncherOptions): Launcher {
  const { workspace, env, deviceSet, health, journal, log, signal, onStart } = options;
  let cancelledAt = signal.aborted ? performance.now() : undefined;
  signal.addEventListener('abort', () => {
    cancelledAt = performance.now();
  });
  const factReader = openFactReader(log);
  const outer = { env, journal, log: factReader.log, signal, onStart, cancelledAt: () => cancelledAt };
  const caveats: Caveat[] = [];
  const launchClient = openClientLaunches(caveats);
  const placed = (item: Case, checkout: Checkout): Case => ({ ...inCheckout(item, checkout), workspace });
  /** Why a setup or a server failed, by its key. */
  const broken = new Map<string, Failure>();
  let current: Fixture | undefined;
  /** No timed launch may use it again. */
  let profiled: Fixture | undefined;
  /** The suites whose profile failed on the fixture of their timed launches. */
  const ownStarts = new Set<string>();

  function readyToProfile(item: Case, checkout: Checkout): Fixture | undefined {
    const able = needsFixture(item.suite) && !needsOwnStart(item.suite) && !ownStarts.has(item.suite.name);
    return able && current?.isReady(placed(item, checkout), checkout) ? current : undefined;
  }

  async function closeFixture(): Promise<void> {
    const fixture = current;
    current = undefined;
    await fixture?.close();
  }

  async function collect(
    item: Case,
    fixture: Fixture,
    shell: Shell,
  ): Promise<Collected & { fault?: string | undefined; peakMiB?: number | undefined }> {
    const { suite } = item;
    const hook = suite['before-each'];
    const failure = hook && (await execute('`before-each`', hook, shell, suite.timeout));
    if (failure) return { failure };
    const until = fixture.server ? AbortSignal.any([signal, fixture.server.crashed]) : signal;
    const { run, client } = suite;
    if (client) {
      const { result, ...seen } = await deviceSet.watch(() =>
        launchClient(item, client, fixture, { ...shell, signal: until }),
      );
      return { ...result, ...seen };
    }
    if (!run) return { sources: readExisting(readingOf(item), shell) };
    const { result: read, ...seen } = await deviceSet.watch(() => runCommand(readingOf(item), run, shell, until));
    return { ...read(), ...seen };
  }

  /** `fault` is set when the machine disturbed the launch, whether or not it gave results. */
  async function launchOnce(
    item: Case,
    checkout: Checkout,
    seed: number,
    onReady: (() => void) | undefined,
  ): Promise<Launch | LaunchFailure | { fault: string; failure?: Failure }> {
    if (current === profiled || !current?.fits(item, checkout)) await closeFixture();
    // A bad line in `prompts` should not cost a server start. A hook may have yet to write the file.
    const { client, setup, 'before-each': hook } = item.suite;
    if (client && !current && !setup && !hook) loadOf(client, item.params, workspace);
    factReader.watch(item.suite.facts);
    current ??= await openFixture(item, checkout, deviceSet, outer);
    const fixture = current;
    const starts = !!(item.suite.server ?? setup) && !fixture.isReady(item, checkout);
    const busy = await fixture.prepare(item);
    if (busy) return { fault: busy };
    if (starts) onReady?.();
    if (signal.aborted) return { failure: CANCELLED };

    const scratch = item.suite.run || item.suite['before-each'] ? openScratch(fixture.shell, item.only) : undefined;
    try {
      const shell = withVariables(fixture.shell, {
        ...matrixEnv(item.params, checkout.relocate),
        ...scratch?.env,
        PERF_SEED: String(seed),
      });
      const collected = await collect(item, fixture, shell);
      const { fault } = collected;
      const facts = factReader.take(fixture.server ?? fixture);
      const crash = await fixture.server?.crash('failure' in collected && !wasInterrupted(collected.failure));
      if (crash && !fault) throw new FixtureError(crash, serverStartKey(item, checkout));
      // A container outlives its client, and a server may still be busy with the requests.
      if (crash || ('failure' in collected && wasInterrupted(collected.failure))) await closeFixture();
      if ('failure' in collected) return { failure: crash ?? collected.failure, ...(fault && { fault }) };
      if (fault) return { fault };
      const benchmarks = [
        ...launchBenchmarks(collected.sources, readingOf(item), shell),
        ...runnerBenchmarks({ peakMiB: collected.peakMiB, readyMs: fixture.server?.readyMs() }),
      ];
      return { seed, benchmarks, ...(facts && { facts }), ...checkCommit(collected.sources, checkout.commit) };
    } finally {
      scratch?.remove();
    }
  }

  async function launchUntilHealthy(
    item: Case,
    checkout: Checkout,
    index: number,
    onReady?: () => void,
  ): Promise<Launch | LaunchFailure> {
    const { suite, params } = item;
    for (let retry = 0; !signal.aborted; retry++) {
      const seed = suite.run || suite.client ? seedOf(item, index, retry) : 0;
      const outcome = await launchOnce(item, checkout, seed, onReady);
      if (!('fault' in outcome)) return outcome;
      const { fault, failure } = outcome;
      if (retry >= health.retries) {
        const blame = `no healthy launch in ${count(retry + 1, 'try', 'tries')}. The machine is at fault, not the code: ${fault}`;
        return { failure: { ...newFailure('external', blame), output: failure && describeFailure(failure) } };
      }
      log.warn(`Launching ${describeCase({ suite: suite.name, params })} again: ${fault}`);
    }
    return { failure: CANCELLED };
  }

  return {
    caveats,
    async launch(item, checkout, index, onReady): Promise<Launch | LaunchFailure> {
      const known = broken.get(setupKey(item, checkout)) ?? broken.get(serverStartKey(item, checkout));
      if (known) return { failure: known, final: true };
      const outcome = await launchUntilHealthy(placed(item, checkout), checkout, index, onReady).catch(
        async (error): Promise<LaunchFailure> => {
          if (error instanceof FixtureError) {
            broken.set(error.key, error.failure);
            const inSetup = error.key === setupKey(item, checkout);
            await (inSetup ? closeFixture() : current?.stopServer());
            return { failure: error.failure, final: inSetup };
          }
          return { failure: failureFromError(error) };
        },
      );
      return signal.aborted && 'failure' in outcome ? { failure: CANCELLED } : outcome;
    },
    canProfile: (item, checkout) => !needsFixture(item.suite) || !!readyToProfile(item, checkout),
    async profile(given, checkout, folder, ms): Promise<Failure | undefined> {
      const [item, job, fixture] = [placed(given, checkout), { ...outer, log }, readyToProfile(given, checkout)];
      if (!fixture) {
        await closeFixture();
        return captureOnOwnStart(item, checkout, { folder, ms }, deviceSet, job);
      }
      profiled = fixture;
      const failure = await captureInPlace(item, checkout, { folder, ms }, fixture, job);
      // A script may read `PERF_PROFILE_DIR` where the config does not show it.
      if (failure) ownStarts.add(item.suite.name);
      return failure;
    },
    async close(): Promise<void> {
      broken.clear();
      await closeFixture();
    },
  };
}
