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
const MODEL = process.env.TINY_MODEL ?? '';
const URL_OF_SERVER = new URL('http://127.0.0.1:8000');
const METRICS = ['ttft', 'tpot', 'itl', 'e2el']
  .flatMap((name) => [`mean_${name}_ms`, `median_${name}_ms`])
  .concat('request_throughput', 'output_throughput', 'total_token_throughput');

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
  const note = (name: string, figures: Figures): void => {
    runs[name] = [...(runs[name] ?? []), figures];
  };
  for (let round = 0; round < ROUNDS; round++) {
    const theirs = await benchServe(1, 12, sameText);
    note('theirs 1', theirs);
    note('ours 1', await builtIn(1, 12));
    const tokens = Math.round((theirs.total_input_tokens ?? 0) / 12);
    const random = `--dataset-name random --random-input-len ${tokens} --random-output-len ${OUTPUT} --seed ${round}`;
    note('random 1', await benchServe(1, 12, random));
    note('theirs 16', await benchServe(16, 64, sameText));
    note('ours 16', await builtIn(16, 64));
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
    ['Metric', ...[1, 16].flatMap((streams) => [`vLLM, ${streams}`, `Built-in, ${streams}`, 'Difference'])],
    ...METRICS.map((metric) => [metric, ...cells(metric, 1), ...cells(metric, 16)]),
  ]),
);
const tokens = Math.round(of('theirs 1', 'total_input_tokens') / 12);
console.log(
  `\nPrompts had ${tokens} tokens. With as many random ones, vLLM's median TTFT at one stream is ${of('random 1', 'median_ttft_ms').toFixed(2)} ms.`,
);
