import { join } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { startHub } from '../support/github/hub.ts';

// The repository on which release 1.0.0 wrote the fixtures. They name its commits, so nothing here may change.

export const FIXTURES = join(ROOT, '__tests__/fixtures/releases/1.0.0');

/** `SLOW_HOST` slows one model at every commit, as a busy machine does. */
const BENCH = `#!/bin/sh
[ "$SLOW_HOST" != "$MATRIX_MODEL" ] || exec sed 's/"ttft_ms":[0-9.]*/"ttft_ms":90/' "results/$MATRIX_MODEL.json"
exec cat "results/$MATRIX_MODEL.json"
`;
const SUITES = { decode: { run: './bench.sh', matrix: { model: ['llama', 'qwen'] }, settings: { dtype: 'bf16' } } };

export const FILES = {
  'bench.sh': BENCH,
  '.github/perf-regression.yml': { suites: SUITES },
  'paired.yml': { build: 'true', suites: SUITES },
};

export function resultFiles({ llama, qwen }, more = {}) {
  const result = (metrics) => ({
    ...{ benchmark: 'serve', params: { batch: 8 }, settings: { paged: true }, work: { tokens: 1000 } },
    ...{ metrics, ...more },
  });
  return { 'results/llama.json': result(llama), 'results/qwen.json': qwen ? result(qwen) : 'out of memory' };
}

const SIZE = 123_456_789_012;

/** What main measured. `llama` steps up in the fourth run; `qwen` fails in the second, and lacks a metric in the third. */
export const MAIN = [
  { llama: { ttft_ms: 40.1234, engine_size_bytes: SIZE }, qwen: { ttft_ms: 60, decode_tps: 200 } },
  { llama: { ttft_ms: 40.4, engine_size_bytes: SIZE } },
  { llama: { ttft_ms: 39.8, engine_size_bytes: SIZE + 1 }, qwen: { ttft_ms: 60.5 } },
  { llama: { ttft_ms: 52, engine_size_bytes: SIZE + 1 }, qwen: { ttft_ms: 59.5, decode_tps: 201 } },
  { llama: { ttft_ms: 52.3, engine_size_bytes: SIZE + 2 }, qwen: { ttft_ms: 60.2, decode_tps: 199 } },
  { llama: { ttft_ms: 52.1234567, engine_size_bytes: SIZE + 3 }, qwen: { ttft_ms: 60.1, decode_tps: 200.5 } },
];
export const LATEST = MAIN.at(-1);
export const SLOWER = { ...LATEST, llama: { ...LATEST.llama, ttft_ms: 78 } };

/** Main's runs, and a slower PR with one run, on a stand-in whose clock makes the same commit ids every time. */
export async function repository() {
  vi.setSystemTime('2025-06-01T00:00:00Z');
  const hub = await startHub();
  hub.inputs = { hardware: 'H100' };
  const main = MAIN.map((results, index) => {
    hub.commit({ ...FILES, ...resultFiles(results) });
    return hub.trigger('push', { id: 101 + index });
  });
  const pull = hub.openPull(resultFiles(SLOWER));
  const run = pull.trigger('opened', { id: 201 });
  vi.useRealTimers();
  onTestFinished(() => {
    hub.close();
    expect(hub.surprises).toEqual([]);
  });
  return { hub, main, pull, run };
}
