import { existsSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { H100, machine, printing } from '../../support/gpus.ts';

const RESULT = `echo '{"ttft_ms": 40}'`;
const RUN = ['run', '--config', 'perf.yml', '--store', 'store', '--save'];

function gate(gpus, run = RESULT, settings = {}) {
  return machine({ gpus }, { 'perf.yml': { ...settings, suites: { decode: { run } } } });
}

describe('hardware', () => {
  test('prints the key, the machine and the devices', async () => {
    const host = machine({ gpus: [H100, H100, H100] });
    const { code, json } = await host.json(['hardware', '--devices', '0,2'], host.env);
    expect(code).toBe(0);
    expect(json).toMatchObject({
      key: '2x NVIDIA H100 PCIe 80GB',
      machine: { host: 'rack-7', driver: '550.54.15' },
      devices: [{ index: 0 }, { index: 2 }],
    });
  });

  test("goes through the config's prefix", async () => {
    const config = { 'probe-prefix': 'env CUDA_VISIBLE_DEVICES=1' };
    const host = gate([H100, { name: 'NVIDIA H100 NVL', memory: 95830 }], RESULT, config);
    expect((await host.json(['hardware', '--config', 'perf.yml'], host.env)).json.key).toBe('NVIDIA H100 NVL 94GB');
  });

  test('exits with 2 when the probe fails', async () => {
    const host = machine(undefined, { 'bin/nvidia-smi': printing('Driver/library version mismatch', 18) });
    const { code, stderr } = await host.cli(['hardware'], host.env);
    expect([code, stderr]).toEqual([2, expect.stringContaining('version mismatch')]);
  });
});

describe('run', () => {
  test('a cancellation during the probe is said plainly', async () => {
    const host = gate([H100]);
    host.write({ 'bin/nvidia-smi': '#!/bin/sh\ntouch probing\nsleep 600\n' });
    const { child, done } = host.start(RUN, host.env);
    await vi.waitFor(() => expect(existsSync(host.path('probing'))).toBe(true), { timeout: 30_000 });
    child.kill('SIGTERM');
    expect(await done).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Error: The job was cancelled.*\n$/) });
  });

  test('another model of H100 has its own baseline, and a new driver is noted', async () => {
    const host = gate([H100]);
    await host.cli(RUN, host.env);
    host.set({ gpus: [{ name: 'NVIDIA H100 NVL', memory: 95830 }] });
    expect((await host.json(RUN, host.env)).json.rows).toMatchObject([{ status: 'new' }]);
    host.set({ gpus: [{ ...H100, memory: 81089 }], driver: '580.65.06' });
    const { json } = await host.json(RUN.slice(0, -1), host.env);
    expect(json.rows).toMatchObject([{ status: 'unchanged' }]);
    expect(JSON.stringify(json.caveats)).toMatch(/550\.54\.15.*580\.65\.06/);
  });

  test('a launch during which one GPU of two throttled is repeated, and its result is dropped', async () => {
    const run = `if [ -e first ]; then ${RESULT}; else touch first hot-1; echo '{"ttft_ms": 900}'; fi`;
    const host = machine(
      { gpus: [H100, H100] },
      { 'perf.yml': { suites: { decode: { run, 'before-each': 'rm -f hot-1' } } } },
    );
    const { code, json, stderr } = await host.json(RUN, host.env);
    expect([code, json.rows]).toMatchObject([0, [{ current: 40 }]]);
    expect(stderr).toMatch(/GPU 1 .* thermal slowdown/);
  });

  test('a GPU that always throttles fails the case after bounded tries, unless that is allowed', async () => {
    const gpus = [{ ...H100, mask: '0x0000000000000040' }];
    const host = gate(gpus, `echo >> launches; ${RESULT}`);
    const { code, json } = await host.json(RUN, host.env);
    expect([code, json.verdict, host.read('launches')]).toEqual([1, 'error', '\n\n\n']);
    expect(json.rows).toMatchObject([
      { status: 'failed', reason: expect.stringMatching(/rack-7.*allow: \[throttling\]/) },
    ]);

    host.write({ 'perf.yml': { health: { allow: ['throttling'] }, suites: { decode: { run: RESULT } } } });
    const allowed = await host.json(RUN, host.env);
    expect([allowed.code, allowed.json.rows]).toMatchObject([0, [{ status: 'new' }]]);
    expect(JSON.stringify(allowed.json.caveats)).toContain('hardware thermal slowdown');
  });

  test('a foreign process fails only the job that has its GPU', async () => {
    const host = gate([H100, { ...H100, processes: [[77, 'train']] }], `touch launched; ${RESULT}`, {
      health: { wait: '1s' },
    });
    const { code, json } = await host.json(RUN, { ...host.env, CUDA_VISIBLE_DEVICES: '1' });
    expect([code, existsSync(host.path('launched'))]).toEqual([1, false]);
    expect(json.rows).toMatchObject([{ status: 'failed', reason: expect.stringMatching(/rack-7.*pid 77/) }]);
    expect((await host.cli(RUN, { ...host.env, CUDA_VISIBLE_DEVICES: '0' })).code).toBe(0);
  });

  test('a sampler that fails is a warning in the report', async () => {
    const host = gate([H100]);
    host.set({ gpus: [H100], failOn: 'temperature' });
    const { code, json } = await host.json(RUN, host.env);
    expect([code, JSON.stringify(json.caveats)]).toEqual([
      0,
      expect.stringContaining('health check for throttling failed'),
    ]);
  });
});

describe('lock-clocks', () => {
  test('holds during a launch, and is undone after a failure', async () => {
    const host = gate([H100, H100], 'cat locked-* > seen; exit 3', { 'lock-clocks': 1200 });
    const { code } = await host.cli(RUN, { ...host.env, CUDA_VISIBLE_DEVICES: '1' });
    expect([code, host.read('seen'), host.locks()]).toEqual([1, '1200', {}]);
  });

  test('without permission is a warning in the report', async () => {
    const host = gate([{ ...H100, denied: true }], RESULT, { 'lock-clocks': true });
    const { code, json } = await host.json(RUN, host.env);
    expect([code, JSON.stringify(json.caveats)]).toEqual([0, expect.stringContaining('no permission')]);
  });

  test.each(['SIGINT', 'SIGTERM'])('is undone after %s', async (signal) => {
    const host = gate([H100], 'touch started; sleep 60', { 'lock-clocks': true });
    const { child, done } = host.start(RUN, host.env);
    await vi.waitUntil(() => existsSync(host.path('started')), { timeout: 60_000 });
    expect(host.locks()).toEqual({ 0: 1215 });
    child.kill(signal);
    expect((await done).code).not.toBe(0);
    expect(host.locks()).toEqual({});
  });
});
