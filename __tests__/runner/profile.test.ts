import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { openDeviceSet } from '../../src/runner/devices/open.ts';
import { openLauncher } from '../../src/runner/launcher.ts';
import { openJournal } from '../../src/runner/process/journal.ts';
import { VLLM_PROFILER_FLAGS } from '../../src/runner/profile.ts';
import { CLEAN_ENV, project, ROOT } from '../support/cli.ts';

async function open(fields, before = '') {
  const folder = project();
  const server = {
    run: `echo "KV cache: 512"; ${before} node ${join(ROOT, '__tests__/support/openai-server.mjs')}`,
    ready: 'http://127.0.0.1:$PERF_PORT/health',
  };
  const suite = { server, client: { concurrency: 2, prompt: 8 }, matrix: { output: [70] }, ...fields };
  const { suites, health } = parseConfig({ path: 'c', text: JSON.stringify({ suites: { suite } }) }, {});
  const job = {
    env: { ...CLEAN_ENV, HF_TOKEN: 'words-of-a-secret' },
    health,
    log: { info() {}, warn() {}, output() {}, section: () => ({ output() {}, close() {} }) },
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
    profile: (to = 'kept') => launcher.profile(item, checkout, folder.path(to), 60_000),
    starts: () => folder.read('starts').trim().split('\n').length,
  };
}

test.for(['vllm', 'sglang'])('`profile: %s` records one short wave of requests', async (engine) => {
  const { profile, read } = await open({ profile: engine }, `ROUTES=${engine}`);
  expect(await profile()).toBeUndefined();
  expect(JSON.parse(read('kept/trace.json')).filter((tokens) => tokens > 1)).toEqual([64, 64]);
});

const WRITES = 'env > "$PERF_PROFILE_DIR/env"';
const SHORT = { matrix: { output: [2] } };

test.for([
  ['a command', 1, { profile: WRITES }, ''],
  ["SGLang's routes", 1, { profile: 'sglang' }, 'ROUTES=sglang'],
  ["vLLM's routes", 1, { profile: 'vllm' }, 'ROUTES=vllm'],
  ['flags for a profile', 2, { profile: 'vllm' }, 'ROUTES=vllm VLLM_TORCH_PROFILER_DIR=$PERF_PROFILE_DIR'],
  ['an idle profiler', 1, { profile: 'vllm', counts: true }, 'ROUTES=vllm VLLM_TORCH_PROFILER_DIR=$PERF_PROFILE_DIR'],
  ['a wrapper', 2, { profile: WRITES, counts: true }, 'WRAPPED=$PERF_PROFILE_DIR'],
])('a launch and a profile by %s take %i starts', async ([, expected, fields, before]) => {
  const { launcher, item, checkout, profile, starts } = await open({ ...SHORT, ...fields }, before);
  expect(launcher.canProfile(item, checkout)).toBe(false);
  await launcher.launch(item, checkout, 0);
  expect(launcher.canProfile(item, checkout)).toBe(expected === 1);
  expect(await profile()).toBeUndefined();
  await launcher.close();
  expect(starts()).toBe(expected);
});

test('a profile on a running server gets no secret, and that server is timed no more', async () => {
  const { launcher, item, checkout, profile, starts, read } = await open({ ...SHORT, profile: WRITES });
  await launcher.launch(item, checkout, 0);
  expect([await profile(), await profile('again'), starts()]).toEqual([undefined, undefined, 1]);
  await launcher.launch(item, checkout, 1);
  await launcher.close();
  expect(starts()).toBe(2);
  expect(read('kept/env')).toMatch(/^PERF_PORT=\d+$/m);
  expect(read('kept/env')).not.toContain('words-of-a-secret');
});

test("a server's script that profiles it gets a start of its own, and time to write", async () => {
  const { launcher, item, checkout, profile, read, path } = await open({ ...SHORT, profile: 'true' }, 'bash wrap.sh');
  const write = 'sleep 5.5; echo done > "$PERF_PROFILE_DIR/report"';
  writeFileSync(path('wrap.sh'), `[ -z "$PERF_PROFILE_DIR" ] || trap '${write}' TERM; "$@" & wait`);
  await launcher.launch(item, checkout, 0);
  expect((await profile()).cause).toContain('nothing was written');
  expect([launcher.canProfile(item, checkout), await profile()]).toEqual([false, undefined]);
  expect(read('kept/report')).toBe('done\n');
});

test('a vLLM server with no routes gets the flags that it lacks', async () => {
  expect((await (await open({ profile: 'vllm' })).profile()).cause).toContain('--profiler-config.profiler=torch');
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
])("with the folder %j, vLLM's flags are %i words", ([VLLM_TORCH_PROFILER_DIR, words]) => {
  const env = { PATH: process.env.PATH, VLLM_TORCH_PROFILER_DIR };
  expect(Number(execFileSync('bash', ['--norc', '-c', `set -- ${VLLM_PROFILER_FLAGS}; echo $#`], { env }))).toBe(words);
});
