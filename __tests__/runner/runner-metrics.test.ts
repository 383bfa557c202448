import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { H100, machine } from '../support/gpus.ts';

const SERVE = `setTimeout(() => require('http').createServer((_, reply) => reply.end()).listen(process.env.PERF_PORT, '127.0.0.1'), 300)`;
const run = `echo 1000 > used; echo '{"latency_ms": 5}'`;
const server = { run: `'${process.execPath}' serve.cjs`, ready: 'http://127.0.0.1:$PERF_PORT' };

test("peak memory and time to ready follow the benchmark's rows, and no gate or older job is affected", async () => {
  const config = (suite) => ({
    '.github/perf-regression.yml': {
      'min-compared': '100%',
      rules: [{ suite: 's', max: 10 }],
      suites: { s: { run, warmup: 0, ...suite } },
    },
  });
  const gpus = [1, 2].map(() => ({ ...H100, limit: '700.00' }));
  const host = machine({ gpus }, { 'serve.cjs': SERVE, ...config({ server }) });
  const { json, code } = await host.json(['run', '--save', '--store', 'store'], host.env);
  expect([code, json.minCompared]).toEqual([0, 1]);
  expect(json.rows).toMatchObject([
    { metric: 'latency_ms' },
    { metric: 'peak_gpu_memory', current: 2000, unit: 'MiB', level: 'info', status: 'info', compared: false },
    { metric: 'time_to_ready', current: expect.toSatisfy((seconds) => seconds >= 0.3), level: 'info', status: 'info' },
  ]);

  const files = readdirSync(host.path('store'), { recursive: true }).filter((name) => name.endsWith('.json'));
  const stored = JSON.parse(readFileSync(host.path(`store/${files.at(-1)}`), 'utf8'));
  expect(stored.cases[0].tracks.map(({ metric }) => metric)).toEqual([
    'latency_ms',
    'peak_gpu_memory',
    'time_to_ready',
  ]);
  expect(stored.runs[0].machine).toMatchObject({ power: '700 W', host: 'rack-7' });

  const { stdout } = await host.cli(['run', '--store', 'store', '--markdown'], host.env);
  expect(stdout).toMatch(/^### ✅ No regressions\.?\n.*latency_ms.*peak_gpu_memory/s);

  host.write(config({}));
  const next = await host.json(['run', '--store', 'store'], host.env);
  expect([next.code, next.json.rows.map(({ metric, baseline }) => [metric, baseline])]).toEqual([
    0,
    [
      ['latency_ms', 5],
      ['peak_gpu_memory', 2000],
    ],
  ]);
});
