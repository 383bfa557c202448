import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { dueTimes } from '../../src/runner/client/arrivals.ts';
import { runClient } from '../../src/runner/client/client.ts';
import { findMaxRate, judgeTrial, MIN_TRIAL_REQUESTS, TRIAL_ARRIVALS } from '../../src/runner/client/max-rate.ts';
import { SERVER, withSuites } from '../support/launches.ts';
import { trueMaxRate, waits } from '../support/queue.ts';

/** Searches a simulated server. The measure of throughput counts as a trial. */
async function search(queue, hints = {}, overrides = {}) {
  const rates = [];
  const server = {
    async trial(rate) {
      rates.push(rate);
      const due = dueTimes(TRIAL_ARRIVALS, Math.max(MIN_TRIAL_REQUESTS, Math.ceil(10 * rate)), rate);
      const answers = [...waits(queue, due)].map((wait, request) => {
        const [sent, first] = [due[request], due[request] + wait];
        return { sent, arrivals: [first], ended: first + queue.serviceMs, outputTokens: 2 };
      });
      return {
        ...judgeTrial(answers, { ttft: queue.ttftMs }),
        busy: rate / (overrides.clientLimit ?? Infinity),
      };
    },
    async throughput() {
      rates.push('all at once');
      return (1000 * queue.slots) / queue.serviceMs;
    },
    meetsWhenIdle: async () => true,
    ...overrides,
  };
  return { ...(await findMaxRate(server, hints)), rates };
}

// None of these had a part in the choice of the arrivals.
test.each([
  [2, 100, 150],
  [8, 200, 100],
  [8, 200, 400],
  [1, 20, 300],
  [32, 1600, 400],
  [3, 60, 2000],
  [2, 50, 40],
  [16, 100, 200],
  [1, 100, 500],
  [2, 400, 60_000],
])('%i slots of %i ms, with a target of %i ms', async (slots, serviceMs, ttftMs) => {
  const queue = { slots, serviceMs, ttftMs };
  const cold = await search(queue);
  expect(Math.abs(cold.rate / trueMaxRate(queue) - 1)).toBeLessThan(0.05);
  expect(cold.rates.length).toBeLessThanOrEqual(8);
  for (const drift of [0.96, 1, 1.04]) {
    const known = await search(queue, { from: cold.rate * drift });
    expect(known.rate).toBe(cold.rate);
    expect(known.rates.length).toBeLessThanOrEqual(4);
  }
  for (const drift of [0.1, 10]) expect((await search(queue, { from: cold.rate * drift })).rate).toBe(cold.rate);
});

const QUEUE = { slots: 4, serviceMs: 200, ttftMs: 400 };

test('the step is finer than the threshold', async () => {
  const { rate, rates } = await search(QUEUE, { from: 17, threshold: 1.01 });
  const [below, above] = [rates.filter((one) => one <= rate), rates.filter((one) => one > rate)];
  expect(Math.min(...above) / Math.max(...below)).toBeCloseTo(1.005, 3);
});

test("a client that is the bottleneck gives no figure, unless it was so only past the server's limit", async () => {
  await expect(search(QUEUE, {}, { clientLimit: 10 })).rejects.toThrow(/client is the bottleneck/);
  expect((await search(QUEUE, { from: 40 }, { clientLimit: 25 })).rate).toBe((await search(QUEUE)).rate);
});

const clientOf = (fields) =>
  parseConfig({ path: 'c', text: `suites: { s: { client: { url: x, model: m, ${fields} } } }` }, {}).suites[0].client;

test('a search needs a target', () => {
  expect(() => clientOf('rate: Max')).toThrow(/`rate: max` needs a target/);
});

test.each([
  [429, /meets `goodput` at no rate/],
  [500, /request 1 of 10 .*HTTP 500/],
])('a server that answers every request of a search with %i', async (status, cause) => {
  const prompts = [];
  const server = createServer(async (request, response) => {
    const { prompt, max_tokens } = await json(request);
    prompts.push(prompt);
    if (max_tokens > 1) return response.writeHead(status).end();
    response.end(`data: {"choices": [{"text": "a"}], "usage": {"prompt_tokens": 1, "completion_tokens": 1}}\n\n`);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => server.close());
  await once(server, 'listening');
  const { failure } = await runClient({
    client: clientOf('rate: max, requests: 10, concurrency: 1, goodput: { ttft: 1s }'),
    params: {},
    url: new URL(`http://127.0.0.1:${server.address().port}`),
    search: { from: 100 },
    seed: 1,
    timeout: 60_000,
    signal: new AbortController().signal,
  });
  expect(failure.cause).toMatch(cause);
  expect(new Set(prompts).size).toBe(prompts.length);
});

test("a run starts its search from the history's latest rate", async () => {
  const p = withSuites({ one: { run: `echo '{"metric": "max_rate", "value": 77, "unit": "req/s"}'` } });
  await p.measure(['--save']);
  const server = { ...SERVER, run: `TTFT=20 ${SERVER.run}` };
  // No rate meets this target, so the search ends after two trials.
  const client = { rate: 'max', requests: 4, output: 2, goodput: { ttft: '1ms' } };
  p.write({ 'perf.yml': { suites: { one: { server, client } } } });
  const [first] = (await p.measure()).stderr.match(/(?<=Trial at )[\d.]+/g);
  expect(77 / first).toBeGreaterThanOrEqual(1);
  expect(77 / first).toBeLessThan(1.025);
});
