import type { Client, Health } from '../config/config.ts';
import { messageOf } from '../model/errors.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Caveat, Launch } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { type Case, seedOf } from './case.ts';
import type { Checkout } from './checkout.ts';
import { BUSY_LIMIT, runClient } from './client/client.ts';
import { assemble, type Measured, readExisting, runCommand } from './collect.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { matrixEnv } from './environment.ts';
import { type Fixture, FixtureError, openFixture, serverStartKey, setupKey } from './fixture.ts';
import { withVariables } from './process/cleanup.ts';
import { CANCELLED, execute, type Shell } from './process/command.ts';
import type { Journal } from './process/journal.ts';
import { openScratch } from './scratch.ts';
import { httpUrl } from './server.ts';

export type { Checkout };

export interface LauncherOptions {
  /** Already without secrets. */
  env: NodeJS.ProcessEnv;
  deviceSet: DeviceSet;
  health: Health;
  journal: Journal;
  log: Log;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
}

/** One line that names the cause, then perhaps the end of the output. */
type Failure = { failure: string };

export interface Launcher {
  /**
   * Launches a case once, after whatever `setup` and server it needs. One call at a time.
   * `index` counts the case's launches from 0, warm-ups included.
   */
  launch(item: Case, checkout: Checkout, index: number): Promise<Launch | Failure>;
  /** Stops the server and tears down. The launcher can be used again, and then gives failed servers a new chance. */
  close(): Promise<void>;
  caveats: Caveat[];
}

export function openLauncher({ env, deviceSet, health, journal, log, signal }: LauncherOptions): Launcher {
  let cancelledAt = signal.aborted ? performance.now() : undefined;
  signal.addEventListener('abort', () => {
    cancelledAt = performance.now();
  });
  const job = { env, journal, log, signal, cancelledAt: () => cancelledAt };
  const caveats: Caveat[] = [];
  /** Why a setup or a server failed, by its key. */
  const broken = new Map<string, string>();
  let current: Fixture | undefined;

  async function closeFixture(): Promise<void> {
    const fixture = current;
    current = undefined;
    await fixture?.close();
  }

  async function putLoad(
    item: Case,
    client: Client,
    fixture: Fixture,
    shell: Shell,
    until: AbortSignal,
  ): Promise<Measured> {
    const { suite, params } = item;
    const result = await runClient({
      client,
      params,
      url: httpUrl('client.url', client.url ?? fixture.server?.origin ?? '', shell.env),
      ownServer: !!fixture.server,
      apiKey: shell.env.OPENAI_API_KEY,
      seed: Number(shell.env.PERF_SEED),
      timeout: suite.timeout,
      signal: until,
    });
    if ('failure' in result) return result;
    const text = `The built-in client could not keep up in the suite ${quote(suite.name)}, so its figures may show the client's limit and not the server's. Lower the concurrency, or \`run\` a load generator with several processes.`;
    if (result.busy > BUSY_LIMIT && !caveats.some((known) => known.text === text))
      caveats.push({ level: 'warning', text });
    return { parts: [{ source: 'the client', benchmarks: [result.benchmark] }] };
  }

  async function measure(
    item: Case,
    fixture: Fixture,
    shell: Shell,
  ): Promise<Measured & { fault?: string | undefined }> {
    const { suite } = item;
    const hook = suite['before-each'];
    const failure = hook && (await execute('`before-each`', hook, shell, suite.timeout));
    if (failure) return { failure };
    const until = fixture.server ? AbortSignal.any([signal, fixture.server.died]) : signal;
    const { run, client } = suite;
    if (client) {
      const { result, fault } = await deviceSet.watch(() => putLoad(item, client, fixture, shell, until));
      return { ...result, fault };
    }
    if (!run) return { parts: readExisting(suite, shell) };
    const { result: read, fault } = await deviceSet.watch(() => runCommand(suite, run, shell, until));
    return { ...read(), fault };
  }

  /** `fault` is set when the machine spoiled the attempt, whatever else came of it. */
  async function attempt(
    item: Case,
    checkout: Checkout,
    seed: number,
  ): Promise<(Launch | Failure) & { fault?: string | undefined }> {
    if (!current?.fits(item, checkout)) await closeFixture();
    current ??= await openFixture(item, checkout, deviceSet, job);
    const fixture = current;
    const busy = await fixture.prepare(item);
    if (busy || signal.aborted) return { failure: '', fault: busy };

    const scratch = item.suite.run || item.suite['before-each'] ? openScratch(fixture.shell) : undefined;
    try {
      const shell = withVariables(fixture.shell, {
        ...matrixEnv(item.params),
        ...scratch?.env,
        PERF_SEED: String(seed),
      });
      const measured = await measure(item, fixture, shell);
      const { fault } = measured;
      const death = await fixture.server?.death('failure' in measured && !measured.interrupted);
      if (death && !fault) throw new FixtureError(death, serverStartKey(item, checkout));
      // A container outlives its client, and a server may still be busy with the requests.
      if (death || ('failure' in measured && measured.interrupted)) await closeFixture();
      if ('failure' in measured) return { failure: death ?? measured.failure, fault };
      return fault ? { failure: '', fault } : { seed, benchmarks: assemble(measured.parts, item.suite, shell) };
    } finally {
      scratch?.remove();
    }
  }

  async function healthyLaunch(item: Case, checkout: Checkout, index: number): Promise<Launch | Failure> {
    const { suite, params } = item;
    for (let retry = 0; !signal.aborted; retry++) {
      const seed = suite.run || suite.client ? seedOf(item, index, retry) : 0;
      const { fault, ...outcome } = await attempt(item, checkout, seed);
      if (!fault) return outcome;
      if (retry >= health.retries) {
        const blame = `no healthy launch in ${count(retry + 1, 'try', 'tries')}. The machine is at fault, not the code: ${fault}`;
        return { failure: [blame, 'failure' in outcome && outcome.failure].filter(Boolean).join('\n') };
      }
      log.warn(`Launching ${describeCase({ suite: suite.name, params })} again: ${fault}`);
    }
    return { failure: CANCELLED };
  }

  return {
    caveats,
    async launch(item, checkout, index): Promise<Launch | Failure> {
      const known = broken.get(setupKey(item, checkout)) ?? broken.get(serverStartKey(item, checkout));
      if (known) return { failure: known };
      const outcome = await healthyLaunch(item, checkout, index).catch(async (error) => {
        if (error instanceof FixtureError) {
          broken.set(error.key, error.message);
          await (error.key === setupKey(item, checkout) ? closeFixture() : current?.stopServer());
        }
        return { failure: messageOf(error) };
      });
      return signal.aborted && 'failure' in outcome ? { failure: CANCELLED } : outcome;
    },
    async close(): Promise<void> {
      broken.clear();
      await closeFixture();
    },
  };
}
