import { expect, test } from 'vitest';
import { commandLine } from '../../src/runner/case.ts';
import { summarize } from '../../src/runner/client/metrics.ts';
import { failureOf, SERVER, valuesOf, withSuites } from '../support/launches.ts';

const requests = (p) => p.lines('requests').map((line) => JSON.parse(line));
const measured = (p) => requests(p).filter((request) => request.max_tokens > 1);

test("the figures follow vLLM's definitions", () => {
  const answers = [
    { sent: 0, arrivals: [100, 110, 130], promptTokens: 8, outputTokens: 3 },
    // Five tokens in two chunks: TPOT counts tokens, and ITL chunks.
    { sent: 1000, arrivals: [1200, 1300], promptTokens: 8, outputTokens: 5 },
  ];
  const { metrics, work } = summarize(answers, 2);
  expect(Object.fromEntries(metrics.map(({ metric, value }) => [metric, Number(value.toFixed(2))]))).toEqual({
    ...{ mean_ttft_ms: 150, median_ttft_ms: 150, p99_ttft_ms: 199 },
    ...{ mean_tpot_ms: 20, median_tpot_ms: 20, p99_tpot_ms: 24.9 },
    ...{ mean_itl_ms: 43.33, median_itl_ms: 20, p99_itl_ms: 98.4 },
    ...{ mean_e2el_ms: 215, median_e2el_ms: 215, p99_e2el_ms: 298.3 },
    ...{ request_throughput: 1, output_throughput: 4, total_token_throughput: 12 },
  });
  expect(work).toEqual({ requests: 2, 'input tokens': 16, 'output tokens': 8 });
  expect(metrics.filter(({ info }) => info).map(({ metric }) => metric.slice(0, 3))).toEqual(Array(4).fill('p99'));
});

test.each(['completions', 'chat'])('%s: the load is the one that the matrix asks for', async (api) => {
  const p = withSuites({
    one: {
      matrix: { concurrency: [3], prompt: [100], output: [4] },
      env: { TTFT: 200, OPENAI_API_KEY: 'local' },
      server: SERVER,
      client: { api, requests: 7 },
    },
  });
  const values = valuesOf((await p.measure()).rows);
  const usage = { prompt_tokens: 100, completion_tokens: 4 };
  expect(measured(p)).toMatchObject(
    Array(7).fill({ model: 'first', ignore_eos: true, authorization: 'Bearer local', usage }),
  );
  expect(Math.max(...measured(p).map(({ open }) => open))).toBe(3);
  // The role is announced at once, and is no token.
  expect(values.median_ttft_ms).toBeGreaterThan(195);
  expect(values.output_throughput / values.request_throughput).toBeCloseTo(4, 2);
  expect(values.total_token_throughput / values.request_throughput).toBeCloseTo(104, 1);
});

test('the chunk that closes an answer in one piece gives no time between tokens', async () => {
  const p = withSuites({ one: { env: { QUIRK: 'one piece' }, server: SERVER, client: { output: 8 } } });
  const names = Object.keys(valuesOf((await p.measure()).rows));
  expect(names.filter((name) => name.startsWith('mean'))).toEqual(['mean_ttft_ms', 'mean_e2el_ms']);
});

test('prompts share no prefix within a run, and are the same in the next', async () => {
  const suites = { one: { matrix: { concurrency: [1, 2] }, repeats: 2, server: SERVER, client: { output: 2 } } };
  const [a, b] = [withSuites(suites), withSuites(suites)];
  await Promise.all([a.measure(), b.measure()]);
  const texts = (p) => measured(p).map(({ text }) => text);
  expect(new Set(texts(a).map((text) => text.slice(0, 25))).size).toBe(32);
  expect(texts(a).sort()).toEqual(texts(b).sort());
});

test('a `model` axis names the model only when the server lists it', async () => {
  const client = { url: 'http://127.0.0.1:$PERF_PORT/v1/', output: 2, requests: 1 };
  const p = withSuites({ one: { matrix: { model: ['second', 'llama-8b'] }, server: SERVER, client } });
  await p.measure();
  expect(measured(p).map(({ model }) => model)).toEqual(['second', 'first']);
});

test('the line that reproduces a case runs just that case', async () => {
  const p = withSuites({ one: { matrix: { output: [2, 3] }, server: SERVER, client: { requests: 1 } } });
  const line = commandLine({ suite: { name: 'one', client: {} }, params: { output: 3 } });
  const [, only] = /^perf-regression run --only '(.*)'$/.exec(line);
  await p.measure(['--only', only]);
  expect(measured(p)).toMatchObject([{ max_tokens: 3 }]);
});

test('one output token gives no time between tokens', async () => {
  const { rows } = await withSuites({ one: { server: SERVER, client: { output: 1 } } }).measure();
  expect(Object.keys(valuesOf(rows)).filter((name) => name.startsWith('mean'))).toEqual([
    'mean_ttft_ms',
    'mean_e2el_ms',
  ]);
});

test.each([
  ['refuse', /^request 3 of 8 .*HTTP 500 .*queue is full/],
  ['short', /^request 3 of 8 was short: 3 of 4 tokens/],
  ['cut', /^request 3 of 8 .*connection was cut/],
  ['error', /^request 3 of 8 .*engine is dead/],
  ['garbage', /^request 3 of 8 .*not JSON: <html>/],
  ['no usage', /^request 3 of 8 .*without `usage`/],
  ['hang', /^the client timed out after 2 s/],
])('a request that meets "%s" fails the case', async (QUIRK, cause) => {
  const timeout = QUIRK === 'hang' ? '2s' : '1m';
  expect(await failureOf({ env: { QUIRK }, timeout, server: SERVER, client: { output: 4 } })).toMatch(cause);
});

test('an axis that is no count fails the case', async () => {
  const suite = { matrix: { prompt: ['long'] }, server: SERVER, client: {} };
  expect(await failureOf(suite)).toMatch(/whole number .* for `prompt`, not "long"/);
});

test('a client that cannot keep up says so', async () => {
  const suite = { env: { QUIRK: 'flood' }, server: SERVER, client: { concurrency: 4, requests: 4, output: 100_000 } };
  const { json } = await withSuites({ one: suite }).measure();
  expect(json.caveats).toContainEqual({ level: 'warning', text: expect.stringMatching(/client could not keep up/) });
});

test('a client that mostly waits does not', async () => {
  const suite = { env: { TTFT: 1000 }, server: SERVER, client: { requests: 1, output: 2 } };
  const { json, code } = await withSuites({ one: suite }).measure();
  expect(code).toBe(0);
  expect(JSON.stringify(json.caveats)).not.toMatch(/keep up/);
});
