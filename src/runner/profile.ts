import { copyFileSync, mkdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { globSync } from 'tinyglobby';
import { type Client, isProfiledEngine } from '../config/config.ts';
import { messageOf } from '../model/errors.ts';
import { type Failure, failureFromError, newFailure } from '../model/failure.ts';
import { describeDuration } from '../model/numbers.ts';
import { looksSecret } from '../model/secrets.ts';
import { type Case, seedOf } from './case.ts';
import type { Checkout } from './checkout/checkout.ts';
import { runClient } from './client/client.ts';
import { clientField, loadOf } from './client/load.ts';
import { exchange } from './client/stream.ts';
import type { DeviceSet } from './devices/device-set.ts';
import { matrixEnv } from './environment.ts';
import { type Fixture, FixtureError, openFixture } from './fixture.ts';
import { type CleanupShell, withVariables } from './process/cleanup.ts';
import { execute, type Shell } from './process/command.ts';
import { openScratch } from './scratch.ts';
import { httpUrl } from './server.ts';

/** A trace grows by megabytes with each step, and steps of one size are all alike. */
const MAX_OUTPUT_TOKENS = 64;

const MAX_KEPT_MIB = 1024;

const FLUSH = { pollMs: 250, emptyPolls: 40 };

/** For the command of vLLM 0.13 and later. Python stacks would make its trace four times as large. */
export const VLLM_PROFILER_FLAGS =
  // biome-ignore lint/suspicious/noTemplateCurlyInString: it is the shell's
  '${PERF_PROFILE_DIR:+--profiler-config.profiler=torch --profiler-config.torch_profiler_dir="$PERF_PROFILE_DIR" --profiler-config.torch_profiler_with_stack=false}';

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
async function profileServer(
  { suite, params }: Case,
  client: Client,
  fixture: Fixture,
  shell: Shell,
): Promise<Failure | undefined> {
  const folder = shell.env.PERF_PROFILE_DIR ?? '';
  const url = httpUrl('client.url', client.url ?? fixture.server?.origin ?? '', shell.env);
  const apiKey = shell.env.OPENAI_API_KEY;
  const load = loadOf(client, params);
  const wave = async (index: number): Promise<Failure | undefined> => {
    const result = await runClient({
      client: {
        ...client,
        output: Math.min(load.output, MAX_OUTPUT_TOKENS),
        requests: Math.min(load.requests, load.concurrency ?? 8),
      },
      params: Object.fromEntries(
        Object.entries(params).filter(([axis]) => !['output', 'requests'].includes(clientField(axis) ?? '')),
      ),
      url,
      ownServer: !!fixture.server,
      apiKey,
      seed: seedOf({ suite, params }, index, 0),
      timeout: suite.timeout,
      signal: shell.signal,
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
    (await wave(0)) ?? (await post('/start_profile', settings)) ?? (await wave(1)) ?? (await post('/stop_profile', {}));
  if (!failure) await flushed(folder, shell.signal);
  return failure;
}

function engineVariables(profile: string | undefined, folder: string): Record<string, string> {
  // vLLM before 0.13 is set up by these. Later ones take flags.
  if (profile === 'vllm') return { VLLM_TORCH_PROFILER_DIR: folder, VLLM_TORCH_PROFILER_WITH_STACK: '0' };
  return profile === 'sglang' ? { SGLANG_TORCH_PROFILER_DIR: folder } : {};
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

/**
 * Runs a case's `profile` with a `setup` and a server of its own, and copies what it wrote to `destination`. Returns why
 * it failed. A profile can hold its process's environment, so only the suite's `env` can give any of them a secret.
 */
export async function captureProfile(
  { suite, params }: Case,
  checkout: Checkout,
  { folder: destination, ms }: { folder: string; ms: number },
  deviceSet: DeviceSet,
  job: Omit<CleanupShell, 'cwd'>,
): Promise<Failure | undefined> {
  const harmless = <T extends NodeJS.ProcessEnv>(env: T): T =>
    Object.fromEntries(Object.entries(env).filter(([name, value = '']) => !looksSecret(name, value))) as T;
  const outer = { ...job, env: harmless(job.env) };
  const scratch = openScratch({ ...outer, cwd: checkout.directory });
  const folder = join(scratch.env.PERF_OUTPUT_DIR, 'profile');
  const env = { ...suite.env, ...engineVariables(suite.profile, folder), PERF_PROFILE_DIR: folder };
  const server = suite.server && { ...suite.server, timeout: Math.min(suite.server.timeout, ms) };
  const item = { suite: { ...suite, env, server }, params };
  const deadline = performance.now() + ms;
  const launch = async (fixture: Fixture): Promise<Failure | undefined> => {
    const busy = await fixture.prepare(item);
    if (busy) return newFailure('external', busy);
    const seed = String(seedOf(item, suite.warmup, 0));
    const timeout = Math.ceil(Math.max(1, Math.min(suite.timeout, deadline - performance.now())));
    const shell = withVariables(fixture.shell, {
      ...matrixEnv(params, checkout.relocate),
      ...scratch.env,
      PERF_SEED: seed,
    });
    const hook = suite['before-each'];
    const failure = hook && (await execute('`before-each`', hook, shell, timeout));
    if (failure) return failure;
    if (!suite.client || !isProfiledEngine(suite.profile))
      return execute('`profile`', suite.profile ?? '', shell, timeout);
    const late = AbortSignal.timeout(timeout);
    const why = await profileServer(item, suite.client, fixture, {
      ...shell,
      signal: AbortSignal.any([shell.signal, late]),
    });
    return why && late.aborted ? newFailure('hang', `\`profile\` timed out after ${describeDuration(timeout)}`) : why;
  };
  try {
    mkdirSync(folder);
    const fixture = await openFixture(item, { ...checkout, env: harmless(checkout.env ?? {}) }, deviceSet, outer);
    // A profiler that wraps the server writes its files as the server ends.
    return (await launch(fixture).finally(fixture.close)) ?? keep(folder, destination);
  } catch (error) {
    return error instanceof FixtureError ? error.failure : failureFromError(error);
  } finally {
    scratch.remove();
  }
}
