// Reads results of 100 MB, each in a process of its own, and prints the time and the peak memory that this took.
// An argument keeps only the inputs whose names hold it.
import { execFileSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, statSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { buildSync } from 'esbuild';
import { markdownTable } from 'markdown-table';
import { median } from '../src/model/numbers.ts';

const BYTES = 100e6;
const LIMITS = { seconds: 3, mebibytes: 400 };
const ROWS_SECONDS = 2;
const RUNS = 3;

interface Input {
  name: string;
  head?: string;
  piece(index: number): string;
  tail: string;
  patterns?: Record<string, string>;
  /** In place of 100 MB, with its own limit on the time. */
  rows?: number;
}

const BLOCK = `============ Serving Benchmark Result ============
Successful requests:                     200
Output token throughput (tok/s):         1695.22
Mean TTFT (ms):                          31.42
==================================================
`;

const SERVED =
  '"model_id": "m", "request_rate": Infinity, "completed": 200, "request_throughput": 6.6, "mean_ttft_ms": 31.42';

const gaps = (index: number): string =>
  Array.from({ length: 200 }, (_, n) => 0.01 + Math.sin(index + n) / 1000).join(', ');

function serverLine(index: number): string {
  if (index % 20 === 0) return ` 45%|████▌     | ${index}/900000 [00:12<00:15, 35.9it/s]\r`;
  const stamp = '\x1b[1;36m(APIServer pid=71)\x1b[0m INFO 03-20 10:15:00 [loggers.py:123]';
  return `${stamp} Engine 000: Avg generation throughput: ${index % 997}.5 tokens/s, last: {"id": ${index}, "ttft_ms": 9.5}\n`;
}

const INPUTS: Input[] = [
  { name: 'Server log with colours and progress bars', piece: serverLine, tail: `\n${BLOCK}` },
  {
    name: 'The same, read by `patterns`',
    piece: serverLine,
    tail: `\n${BLOCK}`,
    patterns: { ttft_ms: 'Mean TTFT.*: +(\\S+)' },
  },
  {
    name: 'Log of 8 ranks under `srun --label`',
    piece: (index) =>
      `${index % 8}: 2026-03-20 10:15:00,123 INFO step ${index} finished on this rank, waiting at the barrier\r\n`,
    tail: '0: {"ttft_ms": 31.42}\n',
  },
  {
    name: 'Log of JSON lines',
    piece: (index) =>
      `{"level": "info", "ts": ${1774001700 + index}, "msg": "request finished", "path": "/v1/completions", "latency_ms": ${index % 97}, "status": 200}\n`,
    tail: '{"ttft_ms": 31.42}\n',
  },
  {
    name: '`vllm bench serve --save-detailed`',
    head: `{${SERVED}, "itls": [`,
    piece: (index) => `[${gaps(index)}], `,
    tail: '[0.01]], "errors": [""]}',
  },
  {
    name: '`pytest --benchmark-json` with every round',
    head: '{"machine_info": {}, "benchmarks": [\n',
    piece: (index) =>
      `{"fullname": "test_${index}", "stats": {"median": 1, "data": [${`${gaps(index)}, `.repeat(20).replaceAll(' ', '\n        ')}1]}},\n`,
    tail: '{"fullname": "last", "stats": {"median": 31.42}}]}',
  },
  {
    name: 'JUnit XML with captured output',
    head: '<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest">',
    piece: (index) =>
      `<testcase classname="test_a" name="test_b[${index}]"><properties><property name="ttft_ms" value="31.42" /></properties><system-out>${'INFO step finished\n'.repeat(2500)}</system-out></testcase>`,
    tail: '</testsuite></testsuites>',
  },
  {
    name: 'Native result that is all samples',
    head: '{"ttft_ms": 31.42, "tbt_ms": [',
    piece: (index) => `${gaps(index)}, `,
    tail: '0.01]}',
  },
  {
    name: 'CSV of 100,000 benchmarks',
    head: 'name,batch,dtype,latency_ms,tokens_per_s,peak_memory_mb\n',
    piece: (index) =>
      `kernel_${index >> 3},${2 ** (index % 8)},bf16,${(index % 997) + 0.25},${(index % 89) + 1.5},${index}\n`,
    tail: 'last,1,bf16,31.42,1.5,1\n',
    rows: 100_000,
  },
];

const READER = `
import { readFileSync } from 'node:fs';
import { readResults } from './read.ts';
const [source, patterns] = process.argv.slice(2);
const { metrics } = readResults(readFileSync(source), { source, patterns: JSON.parse(patterns) }).at(-1);
if (!metrics.some(({ value }) => value === 31.42)) throw new Error('misread');
const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
console.log(JSON.stringify([performance.now() / 1e3, (userCPUTime + systemCPUTime) / 1e6, maxRSS / 1024]));
`;

function write(file: string, { head = '', piece, tail, rows = Number.POSITIVE_INFINITY }: Input): void {
  const descriptor = openSync(file, 'w');
  for (let [size, index] = [writeSync(descriptor, head), 0]; size < BYTES && index < rows; index += 10) {
    size += writeSync(descriptor, Array.from({ length: 10 }, (_, n) => piece(index + n)).join(''));
  }
  writeSync(descriptor, tail);
  closeSync(descriptor);
}

const folder = mkdtempSync(join(tmpdir(), 'bench-read-'));
try {
  const [reader, file] = [join(folder, 'reader.mjs'), join(folder, 'result')];
  const stdin = { contents: READER, resolveDir: resolve(import.meta.dirname, '../src/formats') };
  buildSync({ stdin, outfile: reader, bundle: true, platform: 'node', format: 'esm' });
  const rows = INPUTS.filter(({ name }) => name.includes(process.argv[2] ?? '')).map((input) => {
    write(file, input);
    const args = [reader, file, JSON.stringify(input.patterns ?? {})];
    const runs: number[][] = Array.from({ length: RUNS }, () =>
      JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' })),
    );
    const [wall = 0, cpu = 0, memory = 0] = [0, 1, 2].map((column) =>
      median(runs.map((run) => run[column] ?? Number.NaN)),
    );
    if (wall > (input.rows ? ROWS_SECONDS : LIMITS.seconds) || memory > LIMITS.mebibytes) process.exitCode = 1;
    return [
      input.name,
      `${Math.round(statSync(file).size / 1e6)} MB`,
      `${wall.toFixed(1)} s`,
      `${cpu.toFixed(1)} s`,
      `${Math.round(memory)} MiB`,
    ];
  });
  console.log(markdownTable([['Input', 'Size', 'Wall time', 'CPU time', 'Peak memory'], ...rows]));
  if (process.exitCode)
    console.error(
      `An input took more than ${LIMITS.seconds} s (the CSV, ${ROWS_SECONDS} s) or ${LIMITS.mebibytes} MiB.`,
    );
} finally {
  rmSync(folder, { recursive: true, force: true });
}
