import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import type { Checkout } from '../checkout/checkout.ts';
import { type Failure, newFailure } from '../model/failure.ts';
import { describeCase, paramsKey } from '../model/params.ts';
import { type Case, serverKey, serverParams, setupParams } from './case.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { matrixEnv } from './environment.ts';
import { type CleanupShell, registerCleanup, withVariables } from './process/cleanup.ts';
import { type Running, start } from './process/command.ts';
import { hasIdleProfiler, idleProfilerVariables } from './profiler.ts';
import { openScratch } from './scratch.ts';
import { type LiveServer, startServer } from './server.ts';

const TEARDOWN_CANCEL_DEADLINE_MS = 3200;

/** What a suite's launches need around them: its `setup`, its server, and the name and port that those share. */
export interface Fixture {
  /** Has the variables that all commands of this fixture see. */
  shell: CleanupShell;
  server: LiveServer | undefined;
  /** Where the server's idle profiler writes, if it has one. */
  profileFolder: string | undefined;
  /** Whether the case can use this fixture, if need be after a restart of the server. */
  fits(item: Case, checkout: Checkout): boolean;
  /** Whether it can do so as it is. */
  isReady(item: Case, checkout: Checkout): boolean;
  /**
   * Makes the fixture ready for a launch, or returns the devices' fault. It throws a FixtureError when `setup` or the
   * server fails.
   */
  prepare(item: Case): Promise<string | undefined>;
  stopServer(): Promise<void>;
  close(): Promise<void>;
}

export async function freePort(): Promise<number> {
  const listener = createServer().listen(0);
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

/** Equal for cases that share one run of `setup`. */
export function setupKey(item: Case, { directory, commit }: Checkout): string {
  return [directory, commit, item.suite.name, paramsKey(setupParams(item))].join('\0');
}

/** A failure that every case with this `key` would meet as well. */
export class FixtureError extends Error {
  readonly failure: Failure;
  readonly key: string;

  constructor(failure: Failure, key: string) {
    super(failure.cause);
    this.failure = failure;
    this.key = key;
  }
}

export function serverStartKey(item: Case, checkout: Checkout): string {
  return `${setupKey(item, checkout)}\0${serverKey(item)}`;
}

export async function openFixture(
  first: Case,
  checkout: Checkout,
  deviceSet: DeviceSet,
  outer: Omit<CleanupShell, 'cwd'>,
): Promise<Fixture> {
  const { suite } = first;
  const baseShell = { ...outer, cwd: checkout.directory };
  const variables = {
    ...deviceSet.env,
    ...checkout.env,
    ...suite.env,
    ...matrixEnv(setupParams(first), checkout.relocate),
    PERF_COMMIT: checkout.commit,
    PERF_PORT: String(await freePort()),
    PERF_ID: `perf-${randomBytes(6).toString('hex')}`,
  };
  const shell = withVariables(baseShell, variables);
  const scratch = hasIdleProfiler(suite) ? openScratch(shell) : undefined;
  const profileFolder = scratch?.env.PERF_OUTPUT_DIR;
  const launches = !!(suite.run ?? suite.client);
  let setupStarted = false;
  let setup: Running | undefined;
  let tearDown: (() => Promise<void>) | undefined;
  let serving: string | undefined;
  /** What was on the devices between `setup` and the first server. */
  let daemons: string[] | undefined;

  /** A daemon may also be a container, which we cannot see; a `teardown` with no server is the sign of one. */
  const ownWorkOnDevices = (): boolean => !!setup && (setup.alive() || (!!suite.teardown && !suite.server));
  /** With no server of ours, the client measures someone else's process. */
  const mustBeFree = (): boolean => launches && !(suite.client && !suite.server) && !ownWorkOnDevices();

  const runSetup = async (): Promise<void> => {
    setupStarted = true;
    if (suite.setup) setup = start(suite.setup, shell);
    const cleanup = {
      what: `the \`teardown\` of ${suite.name}`,
      variables,
      cancelDeadlineMs: TEARDOWN_CANCEL_DEADLINE_MS,
    };
    if (suite.teardown)
      tearDown = registerCleanup({ ...cleanup, command: suite.teardown, timeout: suite.timeout }, baseShell);
    const exit = await setup?.wait(suite.timeout, outer.signal);
    if (!setup || !exit) return;
    await setup.end();
    throw new FixtureError(setup.failure(exit.kind, `\`setup\` ${exit.phrase}`), setupKey(first, checkout));
  };

  const serve = async (item: Case): Promise<void> => {
    if (!suite.server) return;
    serving = serverKey(item);
    const params = serverParams(item);
    const profiler = profileFolder && idleProfilerVariables(suite, profileFolder);
    const own = { ...variables, ...profiler, ...matrixEnv(params, checkout.relocate) };
    outer.log.info(`Starting the server of ${describeCase({ suite: suite.name, params })}.`);
    const failure = await startServer(suite.server, suite, own, baseShell).then(
      (server) => {
        fixture.server = server;
        return server.ready();
      },
      (error: Error) => newFailure('crash', error.message),
    );
    if (failure) throw new FixtureError(failure, serverStartKey(item, checkout));
  };

  const fixture: Fixture = {
    shell,
    server: undefined,
    profileFolder,
    fits(item, wanted): boolean {
      if (setupKey(item, wanted) !== setupKey(first, checkout)) return false;
      // The name and port last as long as something that may use them.
      return !!(suite.setup ?? suite.teardown) || (!!fixture.server && serverKey(item) === serving);
    },
    isReady(item, wanted): boolean {
      if (setupKey(item, wanted) !== setupKey(first, checkout)) return false;
      return suite.server ? !!fixture.server && serverKey(item) === serving : setupStarted;
    },
    async prepare(item): Promise<string | undefined> {
      if (fixture.server && serverKey(item) === serving) return undefined;
      await fixture.stopServer();
      const fault = mustBeFree() ? await deviceSet.awaitFree() : undefined;
      if (fault || outer.signal.aborted) return fault;
      if (!setupStarted) await runSetup();
      if (suite.server && ownWorkOnDevices()) {
        // The previous server must exit. What stays may be a daemon that was slow to start, so it is no fault.
        if (daemons) await deviceSet.awaitFree(daemons);
        daemons ??= await deviceSet.listProcesses();
      }
      await serve(item);
      return undefined;
    },
    async stopServer(): Promise<void> {
      const { server } = fixture;
      fixture.server = undefined;
      await server?.stop();
    },
    async close(): Promise<void> {
      for (const step of [fixture.stopServer, tearDown, setup?.end]) {
        await step?.().catch((error: Error) =>
          outer.log.warn(`Could not clean up after ${suite.name}: ${error.message}`),
        );
      }
      scratch?.remove();
    },
  };
  return fixture;
}
