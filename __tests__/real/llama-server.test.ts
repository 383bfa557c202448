import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { eventually, survivors, withSuites } from '../support/launches.ts';

const SERVER = {
  run: `"${ROOT}/.tools/bin/llama-server" --model model.gguf --host 127.0.0.1 --port "$PERF_PORT" --parallel 2 \
    --ctx-size 8192 --threads 1 --metrics --chat-template chatml & echo $! >> pids; wait $!`,
  ready: 'http://127.0.0.1:$PERF_PORT/health',
};

const LOG = '.perf-regression/server.log';

function writeModel(p, layers, width) {
  const writer = join(ROOT, 'examples/llama-cpp-cpu/tiny-model.mjs');
  execFileSync(process.execPath, [writer, p.path('model.gguf'), String(layers), String(width)]);
}

/** A row's value in the case with these parameters. */
function valueIn(rows, metric, params) {
  const same = (row) => Object.entries(params).every(([name, value]) => row.params[name] === value);
  return rows.find((row) => row.metric === metric && same(row)).current;
}

test("a full matrix runs from one start, and counts the tokens that the server's own log counts", async () => {
  const matrix = { api: ['completions', 'chat'], concurrency: [1, 2], prompt: [128, 256], output: [8, 16] };
  const p = withSuites({ serving: { matrix, server: SERVER, client: { requests: 3 } } });
  writeModel(p, 2, 128);
  const { rows, code } = await p.measure();
  expect(rows.filter((row) => row.status === 'failed')).toEqual([]);
  expect(code).toBe(0);
  expect(rows).toHaveLength(16 * (15 + 1));
  expect(p.lines('pids')).toHaveLength(1);
  expect(survivors(p.lines('pids'))).toEqual([]);

  // The server logs the tokens that it generated for each request, and those that its slot held at the end.
  const logged = (pattern) => [...p.read(LOG).matchAll(pattern)].map((match) => Number(match[1]));
  const sum = (values) => values.reduce((total, value) => total + value, 0);
  const generated = logged(/ {3}eval time =.*?\/ +(\d+) tokens/g);
  const held = logged(/stop processing: n_tokens = (\d+)/g);
  const theirs = { output: sum(generated.filter((tokens) => tokens > 1)), total: 0 };
  // The last token is never fed back. Requests for one token are the client's trials.
  theirs.total = sum(held.filter((_, index) => generated[index] > 1).map((tokens) => tokens + 1));

  const ours = { output: 0, total: 0 };
  for (const { params, current: requestRate } of rows.filter((row) => row.metric === 'request_throughput')) {
    const tokensEach = (metric) => valueIn(rows, metric, params) / requestRate;
    const [output, total] = [tokensEach('output_throughput'), tokensEach('total_token_throughput')];
    expect(Math.abs(total - output - params.prompt)).toBeLessThan(8);
    ours.output += Math.round(3 * output);
    ours.total += Math.round(3 * total);
  }
  expect(ours).toEqual(theirs);
});

test('a heavier model is reported as slower', async () => {
  const p = withSuites({ serving: { server: SERVER, client: { prompt: 128, output: 32, requests: 4 } } });
  writeModel(p, 2, 256);
  expect((await p.measure(['--save'])).code).toBe(0);
  writeModel(p, 12, 512);
  const { json, rows, code } = await p.measure();
  expect([json.verdict, code]).toEqual(['regressed', 1]);
  const regressed = rows.filter((row) => row.status === 'regressed').map((row) => row.metric);
  expect(regressed).toEqual(expect.arrayContaining(['median_ttft_ms', 'median_tpot_ms', 'output_throughput']));
});

test('`ab --axis` finds that a small `--ubatch-size` slows the prompt down', async () => {
  const server = { ...SERVER, run: SERVER.run.replace('--metrics', '--ubatch-size "$MATRIX_UBATCH"') };
  const suite = { matrix: { ubatch: [512, 1] }, server, client: { prompt: 128, output: 1, requests: 3 } };
  const rules = [{ level: 'info' }, { metric: 'median_ttft_ms', level: 'fail' }];
  const p = withSuites({ serving: suite }, {}, { rules });
  writeModel(p, 2, 256);
  const { json, code } = await p.json(['ab', '--axis', 'ubatch', '--config', 'perf.yml']);
  const row = json.rows.find(({ metric }) => metric === 'median_ttft_ms');
  expect(row).toMatchObject({ params: { ubatch: 1 }, method: 'paired', status: 'regressed' });
  expect([code, json.against, row.change > 50]).toEqual([1, 'ubatch=512', true]);
  expect(survivors(p.lines('pids'))).toEqual([]);
});

test('a cancellation under load leaves no process', async () => {
  const p = withSuites({ serving: { server: SERVER, client: { concurrency: 2, output: 2000, requests: 1000 } } });
  writeModel(p, 4, 256);
  const { child, done } = p.start([...p.args, '--json']);
  // Two trial requests, then the two streams.
  await eventually(() => expect(p.read(LOG).match(/processing task/g)?.length).toBeGreaterThanOrEqual(4));
  expect(survivors(p.lines('pids'))).toHaveLength(1);
  child.kill('SIGINT');
  expect((await done).code).not.toBe(0);
  expect(survivors(p.lines('pids'))).toEqual([]);
});

test('at a rate, with a prefix and a body, the server finds the prefix in its cache', async () => {
  const client = {
    ...{ rate: 5, requests: 20, prefix: 256, prompt: 32, output: 8 },
    ...{ goodput: { e2el: '1m' }, body: { cache_prompt: '$MATRIX_CACHE' } },
  };
  const server = { ...SERVER, run: SERVER.run.replace('--parallel 2', '--parallel 1') };
  const p = withSuites({ serving: { matrix: { cache: [true, false] }, server, client } });
  writeModel(p, 2, 128);
  const { rows, code } = await p.measure();
  expect(code).toBe(0);
  const goodput = valueIn(rows, 'request_goodput', { cache: true });
  expect(goodput).toBe(valueIn(rows, 'request_throughput', { cache: true }));
  expect(goodput).toBeLessThanOrEqual(5);

  // The prompt tokens that the server evaluated. Each case has three untimed requests, and then twenty.
  const evaluated = [...p.read(LOG).matchAll(/prompt eval time =.*?\/ +(\d+) tokens/g)].map((match) =>
    Number(match[1]),
  );
  expect(evaluated).toHaveLength(46);
  expect(Math.max(...evaluated.slice(3, 23))).toBeLessThan(48);
  expect(Math.min(...evaluated.slice(26))).toBeGreaterThan(272);
});
