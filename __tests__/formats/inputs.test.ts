import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { InvalidResult } from '../../src/model/errors.ts';
import { ROOT } from '../support/cli.ts';
import { compared, read, rowsOf } from './reading.ts';

const FOLDER = join(ROOT, '__tests__/fixtures/inputs');
const file = (start) =>
  readFileSync(
    join(
      FOLDER,
      readdirSync(FOLDER).find((name) => name.startsWith(start)),
    ),
    'utf8',
  );

test.each([
  ['seconds-as-rate', 'passed', []],
  [
    'sweep-folded',
    'regressed',
    [16, 32].flatMap((load) => [`toy ${load} achieved_requests_per_sec`, `toy ${load} avg_latency_sec`]),
  ],
  ['index-sweep', 'regressed', ['1 latency_ms', '64 latency_ms']],
  ['column-sweep', 'regressed', ['1 latency_ms', '64 latency_ms']],
  ['measured-as-identity', 'passed', []],
  ['describe', 'passed', []],
  ['total-row', 'passed', []],
  ['triton-report', 'not-compared', []],
  ['long-table', 'regressed', ['toy_norm triton 1024 p50_speed']],
  ['nested-results', 'regressed', ['int8 latency.mean_ms', 'int8 throughput.output_tokens_per_sec']],
  ['nested-beside-flat', 'regressed', ['kernel_ms']],
  ['number-beside-metrics', 'regressed', ['latency_ms']],
  ['number-with-unit', 'regressed', ['decode']],
  ['result-after-other-json', 'regressed', ['latency_ms']],
  ['serve-extra-metrics', 'regressed', ['2 audio_throughput', '2 mean_audio_rtf', '2 mean_audio_ttfp_ms']],
  ['two-tools-one-log', 'regressed', ['256 64 8 s_tg_t_per_s']],
  ['no-output', 'changed', []],
  ['accuracy-falls', 'regressed', ['gsm8k_accuracy']],
  ['backend-changed', 'changed', []],
  ['tail-only', 'passed', []],
])('%s is %s', (name, verdict, regressed) => {
  const report = compared(file(`${name}.base`), file(`${name}.head`));
  const rows = report.rows.filter(({ status }) => status === 'regressed');
  expect([report.verdict, rows.map(({ params, metric }) => [...Object.values(params), metric].join(' '))]).toEqual([
    verdict,
    regressed,
  ]);
});

test.each([
  file('verified-false.head'),
  file('errors-inside-metrics.head'),
  file('mlperf').replace('VALID', 'INVALID'),
  file('nccl-tests').replace('38.36      0', '38.36      7'),
  '{"latency_ms": 3, "checks": {"passed": false}}',
  '{"ms": 3, "checks": [{"name": "a", "passed": false}]}',
  '{"ms": 3, "metadata": {"verified": false}}',
  '{"ms": 3}\nchecking\n{"verified": false}\n',
  '{"ms": 3, "errors": {"timeout": 2}}',
  '{"ms": 3, "accuracy": 0.5, "correct": false}',
  '{"ms": 3, "result": "FAIL"}',
  'name,time_us,correctness\na,1.5,FAIL\n',
])('%j says that it is wrong', (text) => {
  expect(() => read(text)).toThrow(InvalidResult);
});

test('of names.json, the first five are better higher and the last four lower', () => {
  const directions = read(file('names.json'))[0].metrics.map(({ better }) => better);
  expect(directions).toEqual([...Array(5).fill('higher'), ...Array(4).fill('lower')]);
});

test.each([
  ['triton-report', 'better: higher'],
  ['tail-only', 'p99'],
])('the report of %s warns of `%s`', (name, text) => {
  const { caveats } = compared(file(`${name}.base`), file(`${name}.head`));
  expect(caveats).toMatchObject([{ level: 'warning', text: expect.stringContaining(text) }]);
});

test.each([
  ['value-as-parameter', ['m=512 n=512 k=512 triton 6']],
  ['skipped-row', ['model=small prompt_len=512 decode_tok_s 80.5 tok/s higher']],
  ['flag-named-like-metric', ['output_throughput 31.5 higher']],
  ['sweep-lines', ['engine=toy concurrency=1 ttft_p50 0.021 lower', 'engine=toy concurrency=8 ttft_p50 0.048 lower']],
  [
    'negative-memory-delta',
    ['model=toy-b tokens_per_sec 35.5 tok/s higher', 'model=toy-b ram_usage_gb -0.07 GB lower shown'],
  ],
  ['nested-by-name', ['level1/toy_matmul mean 1.75']],
  ['two-tables', ['operation=sort block=1 gpu_ms 1.5 ms lower', 'operation=sort block=2 gpu_ms 1.2 ms lower']],
  ['total-throughput', ['total_throughput 900 tok/s higher']],
  [
    'nvbench.csv',
    ['toy_copy Elements=1024 gpu_time 0.0000065 s lower', 'toy_copy Elements=4096 gpu_time 0.000013 s lower'],
  ],
  ['nvbench.md', ['toy_copy Elements=1024 gpu_time 6.5 us lower', 'toy_copy Elements=4096 gpu_time 1.3 ms lower']],
  ['mlperf', ['Offline samples_per_second 412.5 samples/s higher']],
  ['trtexec', ['throughput 812.5 qps higher', 'median_latency 1.25 ms lower']],
  [
    'nccl-tests',
    ['time 40 us lower', 'busbw 39.32 GB/s higher'].map((row) => `size=1048576 type=float redop=sum ${row}`),
  ],
  ['optimum-benchmark', ['forward mean_latency 0.42 s lower', 'forward throughput 19.5 samples/s higher']],
  ['lm-eval', ['toy_task acc 0.61 higher']],
  ['seconds-as-rate.base', ['pp=256 tg=64 b=1 t_s 1.8 s lower shown']],
])('%s is read', (name, rows) => {
  expect(rowsOf(file(name))).toEqual(expect.arrayContaining(rows));
  expect(read(file(name)).flatMap(({ unread = [] }) => unread)).toEqual([]);
});
