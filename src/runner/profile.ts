import { copyFileSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import type { Checkout } from '../checkout/checkout.ts';
import { type Client, isProfiledEngine } from '../config/config.ts';
import { messageOf } from '../model/errors.ts';
import { type Failure, failureFromError, newFailure } from '../model/failure.ts';
import { describeDuration } from '../model/numbers.ts';
import { type Case, seedOf } from './case.ts';
import { runClient } from './client/client.ts';
import { clientLaunch } from './client/launches.ts';
import { clientField, loadOf } from './client/load.ts';
import { exchange } from './client/stream.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { matrixEnv } from './environment.ts';
import { type Fixture, FixtureError, openFixture } from './fixture.ts';
import { type CleanupShell, withVariables } from './process/cleanup.ts';
import { execute, type Shell } from './process/command.ts';
import { engineVariables } from './profiler.ts';
import { openScratch, type Scratch } from './scratch.ts';
import { profiledEnv } from './secrets/variables.ts';

/** A trace grows by megabytes with each step, and steps of one size are all alike. */
const MAX_OUTPUT_TOKENS = 64;

const MAX_KEPT_MIB = 1024;

/** A profiler that wraps the server writes its files as the server ends, and nsys can take minutes over that. */
const WRITE_GRACE_MS = 300_000;

/** No timed launch has these indexes, so the server has not cached their prompts. */
const SEEDS = { warmUp: -1, recorded: -2 };

/** py-spy often exits with 1 after it has written its file, when its child has ended first. */
const PY_SPY_RACE = /Error: No child process/;

const FLUSH = { pollMs: 250, emptyPolls: 40 };

/** For the command of vLLM 0.13 and later. Python stacks would make its trace four times as large. */
export const VLLM_PROFILER_FLAGS =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  '${VLLM_TORCH_PROFILER_DIR:+--profiler-config.profiler=torch --profiler-config.torch_profiler_dir="$VLLM_TORCH_PROFILER_DIR" --profiler-config.torch_profiler_with_stack=false}';

/** Links are left out: one could lead to any file of the runner, and these files are uploaded. */
const filesIn = (cwd: string): string[] => globSync('**', { cwd, followSymbolicLinks: false });

const sizeOf = (folder: string): number =>
  filesIn(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);

/** Ranks write their traces one after another, and some after the route has answered. */
async function flushed(folder: string, signal: AbortSignal): Promise<void> {
  for (let [polls, before] = [0, -1]; !signal.aborted; polls++) {
    const size = sizeOf(folder);
    if (size > 0 ? size === before : polls >= FLUSH.emptyPolls) return;
    before = size;
    await sleep(FLUSH.pollMs);
  }
}

/** One wave of the case's requests to warm the server up, and another between its routes that start and stop a profile. */
async function profileServer(item: Case, client: Client, fixture: Fixture, shell: Shell): Promise<Failure | undefined> {
  const folder = shell.env.PERF_PROFILE_DIR ?? '';
  const { suite, params } = item;
  const launch = clientLaunch(item, client, fixture, shell);
  const { url, apiKey } = launch;
  const load = loadOf(client, params, launch.directory);
  const wave = async (index: number): Promise<Failure | undefined> => {
    const result = await runClient({
      ...launch,
      client: {
        ...client,
        ...(load.rate === 'max' && { rate: Infinity }),
        output: Math.min(load.output, MAX_OUTPUT_TOKENS),
        requests: Math.min(load.requests ?? Infinity, load.concurrency ?? 8),
      },
      params: Object.fromEntries(
        Object.entries(params).filter(([axis]) => !['output', 'requests'].includes(clientField(axis) ?? '')),
      ),
      seed: seedOf(item, index, 0),
    });
    return 'failure' in result ? result.failure : undefined;
  };
  const post = (route: string, body: object): Promise<Failure | undefined> => {
    const headers = { 'content-type': 'application/json', ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
    const options = { method: 'POST', headers, agent: false, signal: shell.signal };
    return exchange(new URL(route, url), options, JSON.stringify(body), () => {}).then(
      () => undefined,
      (error) => {
        const unrouted = suite.profile === 'vllm' && messageOf(error).startsWith('HTTP 404');
        const cause = unrouted
          ? `the server has no \`${route}\`. Add \`${VLLM_PROFILER_FLAGS}\` to its command`
          : `\`${route}\` failed: ${messageOf(error)}`;
        return newFailure('invalid', cause);
      },
    );
  };
  const settings = suite.profile === 'sglang' ? { output_dir: folder, with_stack: false, record_shapes: false } : {};
  const failure =
    (await wave(SEEDS.warmUp)) ??
    (await post('/start_profile', settings)) ??
    (await wave(SEEDS.recorded)) ??
    (await post('/stop_profile', {}));
  if (!failure) await flushed(folder, shell.signal);
  return failure;
}

function keep(from: string, to: string): Failure | undefined {
  const files = filesIn(from);
  if (files.length === 0) return newFailure('invalid', 'nothing was written into `$PERF_PROFILE_DIR`');
  if (sizeOf(from) > MAX_KEPT_MIB * 2 ** 20)
    return newFailure('invalid', `its files are over the limit of ${MAX_KEPT_MIB} MiB. Record fewer steps`);
  for (const file of files) {
    mkdirSync(dirname(join(to, file)), { recursive: true });
    copyFileSync(join(from, file), join(to, file));
  }
  return undefined;
}

/** Where a capture's files go, and how long it may take. */
export interface CaptureRequest {
  folder: string;
  ms: number;
}

/** Runs `before-each` and `profile` on a fixture that is ready. */
async function record(item: Case, fixture: Fixture, shell: Shell, ms: number): Promise<Failure | undefined> {
  const { suite } = item;
  const timeout = Math.ceil(Math.max(1, Math.min(suite.timeout, ms)));
  const hook = suite['before-each'];
  const failure = hook && (await execute('`before-each`', hook, shell, timeout));
  if (failure) return failure;
  if (!suite.client || !isProfiledEngine(suite.profile)) {
    const ended = await execute('`profile`', suite.profile ?? '', shell, timeout);
    return PY_SPY_RACE.test(ended?.output ?? '') ? undefined : ended;
  }
  const late = AbortSignal.timeout(timeout);
  const why = await profileServer(item, suite.client, fixture, {
    ...shell,
    signal: AbortSignal.any([shell.signal, late]),
  });
  return why && late.aborted ? newFailure('hang', `\`profile\` timed out after ${describeDuration(timeout)}`) : why;
}

function launchVariables(item: Case, checkout: Checkout, scratch: Scratch): Record<string, string> {
  const seed = String(seedOf(item, SEEDS.recorded, 0));
  return { ...matrixEnv(item.params, checkout.relocate), ...scratch.env, PERF_SEED: seed };
}

/** Runs a case's `profile` on the fixture of its timed launches. Returns why it failed. */
export async function captureInPlace(
  item: Case,
  checkout: Checkout,
  { folder: destination, ms }: CaptureRequest,
  fixture: Fixture,
  job: Omit<CleanupShell, 'cwd'>,
): Promise<Failure | undefined> {
  const scratch = openScratch(fixture.shell);
  const folder = fixture.profileFolder ?? join(scratch.env.PERF_OUTPUT_DIR, 'profile');
  const inherited = { ...job.env, ...checkout.env };
  const own = Object.entries(fixture.shell.env).filter(
    ([name, value]) => name in item.suite.env || value !== inherited[name],
  );
  const env = {
    ...profiledEnv(inherited, item.suite),
    ...Object.fromEntries(own),
    ...launchVariables(item, checkout, scratch),
    PERF_PROFILE_DIR: folder,
  };
  try {
    mkdirSync(folder, { recursive: true });
    // The folder itself stays, since a container may have it mounted.
    for (const earlier of filesIn(folder)) rmSync(join(folder, earlier));
    const failure = await record(item, fixture, { ...fixture.shell, log: job.log, env }, ms);
    if (!failure && fixture.profileFolder && !isProfiledEngine(item.suite.profile)) await flushed(folder, job.signal);
    return failure ?? keep(folder, destination);
  } catch (error) {
    return failureFromError(error);
  } finally {
    scratch.remove();
  }
}

/** The same with a `setup` and a server of its own, which see `PERF_PROFILE_DIR`. */
export async function captureOnOwnStart(
  { suite, params }: Case,
  checkout: Checkout,
  { folder: destination, ms }: CaptureRequest,
  deviceSet: DeviceSet,
  job: Omit<CleanupShell, 'cwd'>,
): Promise<Failure | undefined> {
  const outer = { ...job, env: profiledEnv(job.env, suite) };
  const scratch = openScratch({ ...outer, cwd: checkout.directory });
  const folder = join(scratch.env.PERF_OUTPUT_DIR, 'profile');
  const env = { ...suite.env, ...engineVariables(suite, folder), PERF_PROFILE_DIR: folder };
  const server = suite.server && {
    ...suite.server,
    timeout: Math.min(suite.server.timeout, ms),
    ending: {
      // py-spy writes nothing after SIGTERM.
      signal: /\bpy-spy\b/.test(suite.server.run) ? ('SIGINT' as const) : undefined,
      graceMs: Math.min(WRITE_GRACE_MS, suite.timeout),
    },
  };
  const item = { suite: { ...suite, env, server }, params };
  // An idle profiler would have a folder of its own.
  const unprofiled = { suite: { ...item.suite, profile: undefined, counts: false }, params };
  const deadline = performance.now() + ms;
  const launch = async (fixture: Fixture): Promise<Failure | undefined> => {
    const busy = await fixture.prepare(item);
    if (busy) return newFailure('external', busy);
    const shell = withVariables(fixture.shell, launchVariables(item, checkout, scratch));
    return record(item, fixture, shell, deadline - performance.now());
  };
  try {
    mkdirSync(folder);
    const fixture = await openFixture(
      unprofiled,
      { ...checkout, env: profiledEnv(checkout.env ?? {}, suite) },
      deviceSet,
      outer,
    );
    return (await launch(fixture).finally(fixture.close)) ?? keep(folder, destination);
  } catch (error) {
    return error instanceof FixtureError ? error.failure : failureFromError(error);
  } finally {
    scratch.remove();
  }
}
