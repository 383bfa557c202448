import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { ignoredAxes } from '../../src/runner/case.ts';
import { dispatch, dueTimes } from '../../src/runner/client/arrivals.ts';
import { runClient } from '../../src/runner/client/client.ts';
import { loadOf, settingsOf } from '../../src/runner/client/load.ts';
import { summarize } from '../../src/runner/client/metrics.ts';
import { failureOf, SERVER, valuesOf, withSuites } from '../support/launches.ts';

const requests = (p) => p.lines('requests').map((line) => JSON.parse(line));
const measured = (p) => requests(p).filter((request) => request.max_tokens > 1);

test("the figures follow vLLM's definitions", () => {
  const answers = [
    { sent: 0, arrivals: [100, 110, 130], ended: 130, promptTokens: 8, outputTokens: 3 },
    // Five tokens in two chunks: TPOT counts tokens, and ITL chunks.
    { sent: 1000, arrivals: [1200, 1300], ended: 1300, promptTokens: 8, outputTokens: 5 },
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

test.each([4, 1])('a chat of which only %i tokens have text is timed to its finish reason', async (TEXT) => {
  const client = { api: 'chat', output: 21, requests: 1 };
  const { rows } = await withSuites({ one: { env: { TEXT, GAP: 20 }, server: SERVER, client } }).measure();
  // The server takes at least 400 ms, and the text is over after 60.
  expect(valuesOf(rows).mean_e2el_ms).toBeGreaterThan(380);
  expect(valuesOf(rows).mean_tpot_ms).toBeGreaterThan(10);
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

/** The suite that this YAML gives, beside a server. */
function suiteOf(fields, server = 'serve') {
  const text = `suites: { s: { server: { run: '${server}', ready: 'http://localhost' }, ${fields} } }`;
  return parseConfig({ path: 'perf.yml', text }, {}).suites[0];
}

describe('the load', () => {
  const PLAIN = { api: 'completions', prompt: 128, output: 128 };
  const ONE = { ...PLAIN, concurrency: 1, requests: 8 };

  test.each([
    ['client: {}', [ONE]],
    ['matrix: { rate: 4, request_rate: 4, prefix: 64, body: a, goodput: 1s }, client: {}', [ONE]],
    ['client: { rate: 20 req/s }', [{ ...PLAIN, rate: 20, requests: 200 }]],
    ['client: { rate: "0,5", concurrency: 4 }', [{ ...PLAIN, rate: 0.5, concurrency: 4, requests: 8 }]],
    [
      'matrix: { qps: [2.0, inf], include: { qps: 3, max_concurrency: 2 } }, client: { rate: $MATRIX_QPS }',
      [
        { ...PLAIN, rate: 2, requests: 20 },
        { ...PLAIN, requests: 8 },
        { ...PLAIN, rate: 3, concurrency: 2, requests: 30 },
      ],
    ],
    [
      'matrix: { include: [{ shared: 0 }, { shared: 9 }, { other: 1 }] }, client: { prefix: $MATRIX_SHARED }',
      [ONE, { ...ONE, prefix: 9 }, ONE],
    ],
    [
      'matrix: { slo: 2s }, client: { goodput: { ttft: $MATRIX_SLO, tpot: 50 ms } }',
      [{ ...ONE, 'goodput.ttft': '2000ms', 'goodput.tpot': '50ms' }],
    ],
    [
      'matrix: { t: 1.0 }, client: { body: { top_p: 1.0, user: "1.0", more: { z: [$MATRIX_T], a: true } } }',
      [{ ...ONE, 'body.top_p': '1', 'body.user': '"1.0"', 'body.more': '{"a":true,"z":[1]}' }],
    ],
  ])('of %s', (fields, settings) => {
    const { client, cells } = suiteOf(fields);
    expect(cells.map((params) => settingsOf(loadOf(client, params)))).toStrictEqual(settings);
  });

  test.each([
    ['client: { rate: 0 }', /perf.yml:1: suites.s.client.rate: expected requests a second/],
    ['client: { rate: 5/min }', /expected requests a second/],
    ['client: { rate: [1, 2] }', /rate: .*\$MATRIX_NAME/],
    ['client: { rate: $MATRIX_RATE }', /no axis gives \$MATRIX_RATE. Add a `matrix`/],
    ['matrix: { qps: 1 }, client: { body: { a: $MATRIX_RATE } }', /no axis gives \$MATRIX_RATE.*MATRIX_QPS/],
    ['matrix: { rate: [1, fast] }, client: { rate: $MATRIX_RATE }', /\$MATRIX_RATE: expected requests .* "fast"/],
    ['matrix: { rate: [] }, client: { rate: $MATRIX_RATE }', /needs at least one value/],
    ['client: { goodput: { ttft: 500 } }', /goodput.ttft: expected a time with its unit/],
    ['client: { goodput: { itl: 5ms } }', /goodput.itl: unknown key/],
    ['client: { body: { max_tokens: 5 } }', /body.max_tokens: the client sets it. Use `client.output`/],
  ])('%s is refused', (fields, message) => {
    expect(() => suiteOf(fields)).toThrow(message);
  });

  test.each([
    ['matrix: { request-rate: [1, 2] }, client: {}', 'serve', /`request-rate`.*`rate: \$MATRIX_REQUEST_RATE`/],
    ['matrix: { prefix_len: 64 }, client: {}', 'serve', /`prefix: \$MATRIX_PREFIX_LEN`/],
    ['matrix: { users: [1, 2], tp: 2 }, client: {}', 'serve $MATRIX_TP', /^[^|]*ignores the axis `users`[^|]*$/],
    ['matrix: { rate: 1, model: a, isl: 8, api: chat }, client: { rate: $MATRIX_RATE }', 'serve', /^$/],
    ['matrix: { tp: [1, 2] }, client: {}', './serve.sh # reads MATRIX_TP', /^$/],
    ['matrix: { rate: [1, 2] }, run: ./bench.sh', 'serve', /^$/],
  ])('the warning about ignored axes in %s', (fields, server, warning) => {
    const texts = ignoredAxes(suiteOf(fields, server)).map(({ text }) => text);
    expect(texts.join('|')).toMatch(warning);
  });
});

describe('at a rate', () => {
  test('the gaps are exponential and follow the seed, and every seed offers the same load', () => {
    const times = [...dueTimes(1, 20_000, 50)];
    const gaps = times.map((time, at) => time - (times[at - 1] ?? 0));
    for (const ms of [2, 20, 60]) {
      expect(gaps.filter((gap) => gap > ms).length / gaps.length).toBeCloseTo(Math.exp(-ms / 20), 1.7);
    }
    expect(dueTimes(7, 10, 4)).toEqual(dueTimes(7, 10, 4));
    expect(dueTimes(7, 10, 4)).not.toEqual(dueTimes(8, 10, 4));
    expect([7, 8].map((seed) => dueTimes(seed, 10, 4).at(-1))).toEqual([2500, 2500]);
  });

  test('a request is never early, and waits for no answer', async () => {
    const held = [];
    const send = (request, due) =>
      new Promise((answer) => {
        const early = performance.now() < due;
        held.push(() => answer({ request, early }));
        if (held.length === 20) for (const release of held.reverse()) release();
      });
    const answers = await dispatch({ requests: 20, rate: 200 }, 1, new AbortController().signal, send);
    expect(answers).toEqual(Array.from({ length: 20 }, (_, request) => ({ request, early: false })));
  });

  test('arrivals that outlast the timeout are refused at once', async () => {
    const { client } = suiteOf('client: { rate: 0.1, requests: 100 }');
    const { failure } = await runClient({ client, params: {}, timeout: 60_000 });
    expect(failure.cause).toMatch(/^100 requests at 0.1 a second take 17 min, and `timeout` is 60 s/);
  });
});

test.each([
  [{ ttft: 100 }, 2],
  [{ tpot: 15 }, 2],
  [{ ttft: 100, tpot: 14 }, 1],
  [{ e2el: 50 }, 0],
])('goodput counts the requests that meet all of %j', (targets, good) => {
  const answers = [
    { sent: 0, arrivals: [100, 110, 130], ended: 130, outputTokens: 3 },
    { sent: 0, arrivals: [200, 300], ended: 300, outputTokens: 5 },
    // As in vLLM, one token meets any target for TPOT.
    { sent: 0, arrivals: [60], ended: 60, outputTokens: 1 },
  ];
  const goodput = summarize(answers, 2, targets).metrics.find(({ metric }) => metric === 'request_goodput');
  expect(goodput).toMatchObject({ value: good / 2, unit: 'req/s', better: 'higher' });
});

/** Runs the client against a server in this process. `answer` gives the pieces of text for a timed request. */
async function served(fields, answer) {
  let count = 0;
  const server = createServer(async (request, response) => {
    const { prompt, max_tokens } = await json(request);
    const pieces = max_tokens > 1 ? await answer(prompt, count++) : ['a'];
    const usage = { prompt_tokens: prompt.split(' ').length, completion_tokens: Math.min(max_tokens, 2) };
    const chunks = [...pieces.map((text) => ({ choices: [{ text }] })), { usage }];
    response.end(chunks.map((chunk) => `data: ${JSON.stringify(chunk)}\n\n`).join(''));
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const url = new URL(`http://127.0.0.1:${server.address().port}`);
  const { client } = suiteOf(`client: { model: m, ${fields} }`);
  const signal = new AbortController().signal;
  const result = await runClient({ client, params: {}, url, seed: 1, timeout: 60_000, signal });
  return result.benchmark ?? result;
}

test('the wait behind a stalled request counts in the latency of those that were due', async () => {
  const stall = async (_, count) => sleep(count === 0 ? 400 : 0, ['a', 'b']);
  const { metrics } = await served('output: 2, rate: 100, requests: 10, concurrency: 1', stall);
  expect(metrics.find(({ metric }) => metric === 'median_ttft_ms').value).toBeGreaterThan(300);
});

test('the digest follows the text, and neither the order of the answers nor their chunks', async () => {
  const digest = async (answer) => (await served('output: 2, concurrency: 4, requests: 4', answer)).digest;
  const inOrder = await digest((prompt) => [prompt]);
  expect(await digest((prompt, count) => sleep(90 - 30 * count, [prompt.slice(0, 7), prompt.slice(7)]))).toBe(inOrder);
  expect(await digest((prompt, count) => [count === 2 ? `${prompt}!` : prompt])).not.toBe(inOrder);
});

test('a short answer is no failure once the body lets the model stop', async () => {
  const { work } = await served('output: 9, body: { ignore_eos: false }', () => ['a', 'b']);
  expect(work['output tokens']).toBe(16);
});

test('a rate, a prefix, a body and goodput reach the server and the report', async () => {
  const body = { top_k: '$MATRIX_K', temperature: null, min_tokens: 2 };
  const client = {
    rate: '$MATRIX_RATE',
    prefix: 60,
    prompt: 40,
    output: 2,
    requests: 3,
    goodput: { e2el: '1h' },
    body,
  };
  const p = withSuites({ one: { matrix: { rate: [50, 100], k: 5, users: 1 }, server: SERVER, client } });
  const { rows, json: report } = await p.measure();
  expect(p.lines('starts')).toEqual(['{"MATRIX_USERS":"1"}']);
  expect(measured(p)).toMatchObject(Array(6).fill({ top_k: 5, min_tokens: 2, usage: { prompt_tokens: 100 } }));
  expect(measured(p)[0]).not.toHaveProperty('temperature');

  // Two trials, then the prefix alone, which fills the cache.
  const [, , primer, ...first] = requests(p).slice(0, 6);
  expect(primer).toMatchObject({ min_tokens: 1, usage: { prompt_tokens: 60 } });
  expect(first.map(({ text }) => text.startsWith(`${primer.text} `))).toEqual([true, true, true]);
  expect(new Set(first.map(({ text }) => text)).size).toBe(3);
  expect(valuesOf(rows).request_goodput).toBe(valuesOf(rows).request_throughput);
  expect(JSON.stringify(report.caveats).match(/ignores the axis `\w+`/g)).toEqual(['ignores the axis `users`']);
});

test('goodput that falls to nothing fails the gate', async () => {
  const p = withSuites(
    { one: { server: SERVER, client: { output: 2, requests: 1, goodput: { ttft: '1s' } } } },
    {},
    { rules: [{ level: 'info' }, { metric: 'request_goodput', level: 'fail' }] },
  );
  await p.measure(['--save']);
  const { rows, code } = await p.measure([], { TTFT: '1100' });
  expect([code, rows.find(({ metric }) => metric === 'request_goodput')]).toMatchObject([1, { current: 0 }]);
});
