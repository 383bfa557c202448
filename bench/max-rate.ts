// `rate: max` over real connections, against paced servers whose highest rate is known from a long simulation.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { availableParallelism, loadavg } from 'node:os';
import { markdownTable } from 'markdown-table';
import { type Queue, trueMaxRate } from '../__tests__/support/queue.ts';
import { runClient } from '../src/runner/client/client.ts';

const QUEUES: Queue[] = [
  { slots: 8, serviceMs: 300, ttftMs: 200 },
  { slots: 6, serviceMs: 300, ttftMs: 600 },
  { slots: 12, serviceMs: 400, ttftMs: 5000 },
];

async function search(port: number, { ttftMs }: Queue, from?: number): Promise<{ rate: number; trials: number }> {
  // From cold, the measure of throughput counts as a trial.
  let trials = from ? 0 : 1;
  const result = await runClient({
    client: { api: 'completions', model: 'paced', prompt: 16, output: 2, rate: 'max', goodput: { ttft: ttftMs } },
    params: {},
    url: new URL(`http://127.0.0.1:${port}`),
    ownServer: true,
    apiKey: undefined,
    directory: '.',
    seed: 1,
    timeout: 600_000,
    signal: new AbortController().signal,
    search: { from },
    progress: () => trials++,
  });
  if ('failure' in result) throw new Error(result.failure.cause);
  return { rate: result.benchmark.metrics[0]?.value ?? Number.NaN, trials };
}

const rows: string[][] = [];
for (const queue of QUEUES) {
  const truth = trueMaxRate(queue);
  const env = { ...process.env, SLOTS: String(queue.slots) };
  const server = fork(new URL('paced-server.ts', import.meta.url), ['0', String(queue.serviceMs)], { env });
  try {
    const [{ port }] = await once(server, 'message');
    const cold = await search(port, queue);
    const known = await search(port, queue, cold.rate);
    const off = Math.max(...[cold, known].map(({ rate }) => Math.abs(rate / truth - 1)));
    if (!(off <= 0.05) || cold.trials > 8 || known.trials > 4) process.exitCode = 1;
    const found = [cold, known].map(({ rate, trials }) => `${rate.toFixed(1)} in ${trials} trials`);
    rows.push([`${queue.slots} × ${queue.serviceMs} ms`, `${queue.ttftMs} ms`, truth.toFixed(1), ...found]);
  } finally {
    server.kill();
  }
}
console.log(`${availableParallelism()} cores, load ${loadavg()[1]?.toFixed(1)}\n`);
console.log(markdownTable([['Slots', 'TTFT target', 'True rate', 'From cold', 'From that value'], ...rows]));
