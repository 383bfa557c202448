// How exact the built-in client is, and where it becomes the limit. The reference is what the server's own clock saw.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, loadavg } from 'node:os';
import { markdownTable } from 'markdown-table';
import type { Metric } from '../src/model/run.ts';
import { describeNumber } from '../src/model/text.ts';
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

interface CaseState {
  busy: number;
  rows: { metric: Metric; measured: number; actual: number; within: boolean }[];
}

async function state(gap: number, output: number): Promise<CaseState> {
  const server = fork(new URL('paced-server.ts', import.meta.url), [String(TTFT_MS), String(gap)]);
  try {
    const [{ port }] = await once(server, 'message');
    const url = new URL(`http://127.0.0.1:${port}`);
    const result = await runClient({
      client: { api: 'completions', model: 'paced', concurrency: STREAMS, prompt: 128, output },
      params: {},
      url,
      ownServer: true,
      apiKey: undefined,
      seed: 1,
      timeout: 120_000,
      signal: new AbortController().signal,
    });
    if ('failure' in result) throw new Error(result.failure);
    const truth = reference(await (await fetch(new URL('/truth', url))).json());
    const rows = result.benchmark.metrics.flatMap((metric) => {
      const [measured, actual] = [metric.value ?? 0, truth[metric.metric]];
      if (actual === undefined) return [];
      const allowed = Math.max(0.02 * actual, metric.unit === 'ms' ? 1 : 0);
      return [{ metric, measured, actual, within: Math.abs(measured - actual) <= allowed }];
    });
    return { busy: result.busy, rows };
  } finally {
    server.kill();
  }
}

console.log(
  `Node ${process.version}, ${availableParallelism()} cores, load ${loadavg()[0]?.toFixed(1)} at the start\n`,
);
const exact = await state(25, 64);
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
  const { busy, rows } = await state(gap, output);
  sweep.push([
    gap > 0 ? `${gap} ms` : 'none',
    describeNumber(rows.at(-1)?.measured ?? 0),
    `${Math.round(100 * busy)}%`,
    rows.flatMap(({ metric, within }) => (within ? [] : [metric.metric])).join(' ') || 'none',
    busy > BUSY_LIMIT ? 'yes' : 'no',
  ]);
}
console.log(`\nThe same streams, ever faster:\n\n${markdownTable(sweep)}`);
if (!exact.rows.every(({ within }) => within)) process.exitCode = 1;
