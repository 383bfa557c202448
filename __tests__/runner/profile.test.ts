import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { openDeviceSet } from '../../src/runner/devices/open.ts';
import { openLauncher } from '../../src/runner/launcher.ts';
import { openJournal } from '../../src/runner/process/journal.ts';
import { VLLM_PROFILER_FLAGS } from '../../src/runner/profile.ts';
import { CLEAN_ENV, project, ROOT } from '../support/cli.ts';

async function open(fields, serverEnv = '') {
  const folder = project();
  const server = {
    run: `echo "KV cache: 512"; ${serverEnv} node ${join(ROOT, '__tests__/support/openai-server.mjs')}`,
    ready: 'http://127.0.0.1:$PERF_PORT/health',
  };
  const suite = { server, client: { concurrency: 2, prompt: 8 }, matrix: { output: [70] }, ...fields };
  const { suites, health } = parseConfig({ path: 'c', text: JSON.stringify({ suites: { suite } }) }, {});
  const job = {
    env: CLEAN_ENV,
    health,
    log: { info() {}, warn() {}, output() {} },
    signal: new AbortController().signal,
  };
  const deviceSet = await openDeviceSet({ ...job, hardware: 'H100' });
  const launcher = openLauncher({ ...job, deviceSet, journal: openJournal(folder.path('journal')) });
  const [item, checkout] = [
    { suite: suites[0], params: suites[0].cells[0] },
    { directory: folder.dir, commit: '' },
  ];
  return {
    ...folder,
    launcher,
    item,
    checkout,
    profile: () => launcher.profile(item, checkout, folder.path('kept'), 60_000),
  };
}

test.for(['vllm', 'sglang'])('`profile: %s` records one short wave of requests', async (engine) => {
  const { profile, read } = await open({ profile: engine }, `ROUTES=${engine}`);
  expect(await profile()).toBeUndefined();
  expect(JSON.parse(read('kept/trace.json')).filter((tokens) => tokens > 1)).toEqual([64, 64]);
});

test('a vLLM server with no routes gets the flags that it lacks', async () => {
  expect(await (await open({ profile: 'vllm' })).profile()).toContain('--profiler-config.profiler=torch');
});

test('`profile: vllm` needs the client', () => {
  const text = 'suites: { s: { run: bench, profile: vLLM } }';
  expect(() => parseConfig({ path: 'c', text }, {})).toThrow(/needs the built-in `client`/);
});

test("a server's facts hold for each launch that it serves", async () => {
  const { launcher, item, checkout } = await open({
    facts: { kv: 'KV cache: (\\d+)', graphs: 'graphs: (\\w+)' },
    matrix: { output: [2] },
  });
  const launches = [await launcher.launch(item, checkout, 0), await launcher.launch(item, checkout, 1)];
  await launcher.close();
  expect(launches.map(({ facts }) => facts)).toEqual(Array(2).fill({ kv: '512', graphs: '' }));
});

test.for([
  ['/my engine/p', 3],
  ['', 0],
])("with the folder %j, vLLM's flags are %i words", ([PERF_PROFILE_DIR, words]) => {
  const env = { PATH: process.env.PATH, PERF_PROFILE_DIR };
  expect(Number(execFileSync('bash', ['--norc', '-c', `set -- ${VLLM_PROFILER_FLAGS}; echo $#`], { env }))).toBe(words);
});
