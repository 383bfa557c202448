// How exact the built-in client is, and where it becomes the limit. The reference is what the server's own clock saw.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, loadavg } from 'node:os';
import { markdownTable } from 'markdown-table';
import type { Client } from '../src/config/config.ts';
import type { Metric } from '../src/model/run.ts';
import { describeNumber } from '../src/model/text.ts';
import { dueTimes } from '../src/runner/client/arrivals.ts';
import { BUSY_LIMIT, runClient } from '../src/runner/client/client.ts';

const STREAMS = 256;
const TTFT_MS = 200;

const average = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const middle = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1] ?? 0;

/** Worked out apart from the client's own code, from each request's arrival and token times. */
function reference(requests: number[][]): Record<string, number> {
  const since = (times: number[], from: number, to: number): number => (times.at(to) ?? 0) - (times.at(from) ?? 0);
  const series = {
    ttft: requests.map((times) => since(times, 0, 1)),
    tpot: requests.map((times) => since(times, 1, -1) / (times.length - 2)),
    itl: requests.flatMap((times) => times.slice(2).map((_, index) => since(times, index + 1, index + 2))),
    e2el: requests.map((times) => since(times, 0, -1)),
  };
  const first = Math.min(...requests.map((times) => times[0] ?? 0));
  const last = Math.max(...requests.map((times) => times.at(-1) ?? 0));
  return Object.fromEntries([
    ...Object.entries(series).flatMap(([name, values]) => [
      [`mean_${name}_ms`, average(values)],
      [`median_${name}_ms`, middle(values)],
    ]),
    ['output_throughput', (1000 * (series.itl.length + requests.length)) / (last - first)],
  ]);
}

interface Observed {
  busy: number;
  metrics: Metric[];
  /** By the server's clock: each request's arrival, then its tokens. */
  requests: number[][];
}

/** `pace` is the arguments of the paced server. */
async function observe(pace: number[], load: Partial<Client>): Promise<Observed> {
  const server = fork(new URL('paced-server.ts', import.meta.url), pace.map(String));
  try {
    const [{ port }] = await once(server, 'message');
    const url = new URL(`http://127.0.0.1:${port}`);
    const result = await runClient({
      client: { api: 'completions', model: 'paced', prompt: 128, output: 16, ...load },
      params: {},
      url,
      ownServer: true,
      apiKey: undefined,
      directory: '.',
      seed: 1,
      timeout: 120_000,
      signal: new AbortController().signal,
    });
    if ('failure' in result) throw new Error(result.failure.cause);
    const requests = await (await fetch(new URL('/truth', url))).json();
    return { busy: result.busy, metrics: result.benchmark.metrics, requests };
  } finally {
    server.kill();
  }
}

interface Comparison {
  busy: number;
  rows: { metric: Metric; measured: number; actual: number; within: boolean }[];
}

async function compareClocks(gap: number, output: number): Promise<Comparison> {
  const { busy, metrics, requests } = await observe([TTFT_MS, gap], { concurrency: STREAMS, output });
  const truth = reference(requests);
  const rows = metrics.flatMap((metric) => {
    const [measured, actual] = [metric.value ?? 0, truth[metric.metric]];
    if (actual === undefined) return [];
    const allowed = Math.max(0.02 * actual, metric.unit === 'ms' ? 1 : 0);
    return [{ metric, measured, actual, within: Math.abs(measured - actual) <= allowed }];
  });
  return { busy, rows };
}

const valueIn = ({ metrics }: Observed, name: string): number =>
  metrics.find(({ metric }) => metric === name)?.value ?? Number.NaN;

console.log(
  `Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)} at the start\n`,
);
const exact = await compareClocks(25, 64);
console.log(`${STREAMS} streams, first token after ${TTFT_MS} ms, then one every 25 ms:\n`);
console.log(
  markdownTable([
    ['Metric', 'Server', 'Client', 'Error', 'Within 2% or 1 ms'],
    ...exact.rows.map(({ metric, measured, actual, within }) => [
      metric.metric,
      actual.toFixed(2),
      measured.toFixed(2),
      `${((100 * (measured - actual)) / actual).toFixed(2)}%`,
      within ? 'yes' : 'NO',
    ]),
  ]),
);

const sweep = [['Gap', 'Tokens/s', 'Client busy', 'Metrics outside 2% or 1 ms', 'Warns']];
for (const [gap, output] of [
  [10, 128],
  [5, 256],
  [2, 256],
  [0, 1024],
] as const) {
  const { busy, rows } = await compareClocks(gap, output);
  sweep.push([
    gap > 0 ? `${gap} ms` : 'none',
    describeNumber(rows.at(-1)?.measured ?? 0),
    `${Math.round(100 * busy)}%`,
    rows.flatMap(({ metric, within }) => (within ? [] : [metric.metric])).join(' ') || 'none',
    busy > BUSY_LIMIT ? 'yes' : 'no',
  ]);
}
console.log(`\nThe same streams, ever faster:\n\n${markdownTable(sweep)}`);

const rates = [['Asked', 'Arrived', 'Error', 'CV of the gaps', "Mean TTFT over the server's", 'Client busy']];
let worst = 0;
for (const rate of [2, 10, 50, 200]) {
  const observed = await observe([TTFT_MS, 25], { rate });
  const arrivals = observed.requests.map(([arrived = 0]) => arrived).sort((a, b) => a - b);
  // The server cannot see the wait before the first request, so that one gap is taken from the schedule.
  const [lead = 0] = dueTimes(1, arrivals.length, rate);
  const arrived = (1000 * arrivals.length) / (lead + (arrivals.at(-1) ?? 0) - (arrivals[0] ?? 0));
  const gaps = arrivals.slice(1).map((time, before) => time - (arrivals[before] ?? 0));
  const mean = average(gaps);
  worst = Math.max(worst, Math.abs(arrived / rate - 1));
  rates.push([
    `${rate}/s`,
    `${arrived.toFixed(2)}/s`,
    `${(100 * (arrived / rate - 1)).toFixed(2)}%`,
    (Math.sqrt(average(gaps.map((gap) => (gap - mean) ** 2))) / mean).toFixed(2),
    `${(valueIn(observed, 'mean_ttft_ms') - (reference(observed.requests).mean_ttft_ms ?? 0)).toFixed(1)} ms`,
    `${Math.round(100 * observed.busy)}%`,
  ]);
}
console.log(`\nTen seconds of arrivals at a rate. A Poisson process has a CV of 1:\n\n${markdownTable(rates)}`);

const STALL_MS = 2000;
const stalls = [['Load', 'Mean TTFT', 'p99 TTFT', 'Goodput']];
const stalledMeans: number[] = [];
for (const [name, load, stall] of [
  ['50/s, no stall', { rate: 50 }, 0],
  ['50/s', { rate: 50 }, STALL_MS],
  ['50/s, at most 8 streams', { rate: 50, concurrency: 8 }, STALL_MS],
  ['1 stream, no rate', { concurrency: 1 }, STALL_MS],
] as const) {
  const observed = await observe([10, 1, 100, stall], { ...load, output: 4, requests: 500, goodput: { ttft: 100 } });
  if ('rate' in load && stall > 0) stalledMeans.push(valueIn(observed, 'mean_ttft_ms'));
  const cell = (metric: string, unit: string): string => describeNumber(valueIn(observed, metric)) + unit;
  stalls.push([name, cell('mean_ttft_ms', ' ms'), cell('p99_ttft_ms', ' ms'), cell('request_goodput', '/s')]);
}
console.log(`\n500 requests to a server that answers in 10 ms, and stalls once for 2 s:\n\n${markdownTable(stalls)}`);

// A fifth of the requests fall due during the stall, and wait half of it on average: 200 ms over all requests.
const stallShows = stalledMeans.every((mean) => mean > 150);
if (!exact.rows.every(({ within }) => within) || !(worst <= 0.02) || !stallShows) process.exitCode = 1;
