// The built-in client beside `vllm bench serve`, on one real vLLM server. Run it through __tests__/real/vllm/inside.sh.
import { execFile, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { markdownTable } from 'markdown-table';
import { median } from '../src/model/numbers.ts';
import { runClient } from '../src/runner/client/client.ts';
import { promptText } from '../src/runner/client/prompts.ts';

type Figures = Record<string, number>;

const [ROUNDS, WORDS, OUTPUT] = [3, 400, 64];
const STREAMS = [1, 16];
const MODEL = process.env.TINY_MODEL ?? '';
const URL_OF_SERVER = new URL('http://127.0.0.1:8000');
const METRICS = ['ttft', 'tpot', 'itl', 'e2el']
  .flatMap((name) => [`mean_${name}_ms`, `median_${name}_ms`])
  .concat('server_mean_ttft_ms', 'request_throughput', 'output_throughput', 'total_token_throughput');

const directory = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const texts = Array.from({ length: 64 }, (_, index) => promptText(0, index, WORDS));
writeFileSync(join(directory, 'prompts.jsonl'), texts.map((prompt) => JSON.stringify({ prompt })).join('\n'));
const conversations = texts.map((value) => ({ conversations: [{ value }, { value: 'unused' }] }));
writeFileSync(join(directory, 'sharegpt.json'), JSON.stringify(conversations));

async function builtIn(concurrency: number, requests: number): Promise<Figures> {
  const result = await runClient({
    client: { api: 'completions', prompts: 'prompts.jsonl', prompt: 1, output: OUTPUT, concurrency, requests },
    params: {},
    url: URL_OF_SERVER,
    ownServer: true,
    apiKey: undefined,
    directory,
    seed: 1,
    timeout: 600_000,
    signal: new AbortController().signal,
  });
  if ('failure' in result) throw new Error(result.failure.cause);
  return Object.fromEntries(result.benchmark.metrics.map(({ metric, value }) => [metric, value ?? Number.NaN]));
}

async function benchServe(concurrency: number, requests: number, dataset: string): Promise<Figures> {
  const load = `--max-concurrency ${concurrency} --num-prompts ${requests} --ignore-eos ${dataset}`;
  const report = '--percentile-metrics ttft,tpot,itl,e2el --save-result --result-filename result.json';
  await promisify(execFile)('vllm', ['bench', 'serve', '--model', MODEL, ...`${load} ${report}`.split(' ')], {
    cwd: directory,
  });
  return JSON.parse(readFileSync(join(directory, 'result.json'), 'utf8'));
}

/** Adds the mean TTFT by the server's own clock, which tells a client's overhead from a difference in its requests. */
async function withServersClock(run: () => Promise<Figures>): Promise<Figures> {
  const totals = async (): Promise<number[]> => {
    const text = await (await fetch(new URL('/metrics', URL_OF_SERVER))).text();
    const total = (name: string): number => Number(text.match(`time_to_first_token_seconds_${name}\\S* (.*)`)?.[1]);
    return [total('sum'), total('count')];
  };
  const [sum = 0, count = 0] = await totals();
  const figures = await run();
  const [sumAfter = 0, countAfter = 0] = await totals();
  return { ...figures, server_mean_ttft_ms: (1000 * (sumAfter - sum)) / (countAfter - count) };
}

const flags = '--host 127.0.0.1 --max-model-len 2048 --no-enable-prefix-caching'.split(' ');
const server = spawn('vllm', ['serve', MODEL, ...flags], { stdio: 'ignore' });
const runs: Record<string, Figures[]> = {};
try {
  while (!(await fetch(new URL('/health', URL_OF_SERVER)).catch(() => undefined))?.ok) {
    if (server.exitCode !== null) throw new Error('vLLM did not start');
    await sleep(500);
  }
  await builtIn(16, 16);
  const sameText = `--dataset-name sharegpt --dataset-path sharegpt.json --sharegpt-output-len ${OUTPUT}`;
  for (let round = 0; round < ROUNDS; round++) {
    for (const streams of STREAMS) {
      const requests = Math.max(24, 4 * streams);
      const note = async (name: string, run: () => Promise<Figures>): Promise<void> => {
        runs[`${name} ${streams}`] = [...(runs[`${name} ${streams}`] ?? []), await withServersClock(run)];
      };
      await note('theirs', () => benchServe(streams, requests, sameText));
      await note('ours', () => builtIn(streams, requests));
    }
  }
} finally {
  server.kill();
  rmSync(directory, { recursive: true });
}

const of = (name: string, metric: string): number => median((runs[name] ?? []).map((run) => run[metric] ?? Number.NaN));
const cells = (metric: string, streams: number): string[] => {
  const [theirs, ours] = [of(`theirs ${streams}`, metric), of(`ours ${streams}`, metric)];
  return [theirs.toFixed(2), ours.toFixed(2), `${(100 * (ours / theirs - 1)).toFixed(1)}%`];
};
console.log(`${availableParallelism()} cores, load ${loadavg()[1]?.toFixed(1)}. The median of ${ROUNDS} rounds:\n`);
console.log(
  markdownTable([
    ['Metric', ...STREAMS.flatMap((streams) => [`vLLM, ${streams}`, `Built-in, ${streams}`, 'Difference'])],
    ...METRICS.map((metric) => [metric, ...STREAMS.flatMap((streams) => cells(metric, streams))]),
  ]),
);
