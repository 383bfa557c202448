import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { lines, read, rowsOf } from './reading.ts';
import { block, LLAMA, PROFILED, SERVED } from './samples.ts';

const { request_throughput, ...unnamed } = SERVED;
const PHASES = [
  { name: 'warmup', concurrency: 1 },
  { name: 'profiling', concurrency: 2 },
];
const SGLANG = { dataset_name: 'sharegpt', request_rate: 4, completed: 5 };
const PROFILE = lines(
  'Metric,avg,p99',
  'Request Latency (ms),9.50,12.00',
  '',
  'Metric,Value',
  'Request Throughput (per sec),2.50',
);
const GOOGLE = 'name,iterations,real_time,cpu_time,time_unit,bytes_per_second,label,error_occurred,error_message';

test.each([
  ['vLLM of early 2024', { ...unnamed, request_inthroughput: request_throughput }, SERVED],
  [
    'SGLang of mid-2024',
    { ...SGLANG, total_output: 9, total_output_retokenized: 9, median_ttft: 4 },
    { ...SGLANG, total_output_tokens: 9, total_output_tokens_retokenized: 9, median_ttft_ms: 4 },
  ],
  [
    'aiperf with phases',
    { ...PROFILED, input_config: { models: { items: [{ name: 'tiny' }] }, phases: PHASES } },
    PROFILED,
  ],
  [
    "aiperf's CSV, saved with tabs and quotes",
    PROFILE.toLowerCase()
      .replace(/[^,\n]+/g, '"$&"')
      .replaceAll(',', '\t'),
    PROFILE,
  ],
  [
    "Google Benchmark's CSV",
    lines(GOOGLE, '"BM_A/8",9,1.5,1,us,,,,', '"BM_A/8_stddev",9,0.1,0.1,us,,,,'),
    { benchmarks: [{ name: 'BM_A/8', real_time: 1.5, cpu_time: 1, time_unit: 'us' }] },
  ],
  [
    "hyperfine's CSV",
    lines('command,mean,stddev,median,user,system,min,max,parameter_n', 'a 2,1.5,0,1.5,1,1,1,2,2'),
    {
      results: [
        {
          command: 'a 2',
          mean: 1.5,
          stddev: 0,
          median: 1.5,
          user: 1,
          system: 1,
          min: 1,
          max: 2,
          parameters: { n: '2' },
        },
      ],
    },
  ],
  [
    "pytest-benchmark's CSV",
    lines('name,median,iqr,outliers,rounds', 't.py::a,0.5,0.1,3;4,9'),
    { benchmarks: [{ fullname: 't.py::a', stats: { median: 0.5 } }] },
  ],
  [
    'a Go benchmark that prints',
    lines('BenchmarkA-8 \tloading', 'done', '  9\t 1.5 ns/op', 'PASS'),
    lines('BenchmarkA-8 \t 9\t 1.5 ns/op'),
  ],
])('%s reads as the usual form does', (_, other, usual) => {
  expect(rowsOf(other).sort()).toEqual(rowsOf(usual).sort());
  expect(read(other)[0].work).toEqual(read(usual)[0].work);
});

test.each([
  [{ ...SERVED, total_output_tokens: 0 }, /no output token/],
  [lines(GOOGLE, '"BM_A",,,,,,,true,"no device"'), /no device/],
  [lines('BenchmarkA-8 \t 9\t 1.5 ns/op', 'BenchmarkB-8 \tsignal: killed'), /line 2: .*no result/],
  [lines({ Action: 'pass', Package: 'a', Elapsed: 1.5 }), /go test -json/],
  [lines({ ...LLAMA, stddev_ts: 1 }, "main: error: failed to create context with model 'a'"), /line 2: .*context/],
])('%j is refused', (content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test('a rate that is printed with one digit is no evidence', async () => {
  const printed = (rate) => block(`Request throughput (req/s): ${rate}`, 'Output token throughput (tok/s): 35.76');
  const files = project({ a: printed('0.03'), b: printed('0.02'), c: printed('3.00'), d: printed('2.00') });
  expect((await files.json(['compare', 'a', 'b'])).json.verdict).toBe('passed');
  expect((await files.json(['compare', 'c', 'd'])).json.verdict).toBe('regressed');
});

test('a benchmark is not taken for a statistic of the same name', () => {
  const names = ['max_pool2d time', 'std::sort', 'max latency', 'p99'];
  const metrics = read(names.map((name) => ({ name, unit: 'ms', value: 1 }))).map(({ metrics }) => metrics[0]);
  expect(metrics.map(({ info }) => !!info)).toEqual([false, false, true, true]);
});

test.each([
  [lines(',wait_ms', 'a,1.5', 'b,2.5'), ['a wait_ms 1.5 ms lower', 'b wait_ms 2.5 ms lower']],
  [
    lines('| Command | Mean [ms] |', '| a | 1.5 |', '| b | 2.5 |'),
    ['a mean_ms 1.5 ms lower', 'b mean_ms 2.5 ms lower'],
  ],
  [lines('name,host,host_overhead_us', 'a,n1,1.5'), ['a host_overhead_us 1.5 us lower']],
  [lines('name,latency,unit', 'a,1.5,ms', 'b,2.5,us'), ['a latency 1.5 ms lower', 'b latency 2.5 us lower']],
])('the table %j keeps its rows and columns', (text, rows) => {
  expect(rowsOf(text)).toEqual(rows);
});

test("a sweep's files are told apart, whatever the order of their keys", async () => {
  const summary = (max_num_seqs) =>
    [0, 1].map((run_number) => {
      const run = { ...SERVED, std_ttft_ms: run_number + 1, run_number, max_num_seqs };
      return Object.fromEntries(Object.entries(run).sort());
    });
  const { json } = await project({
    'perf.yml': 'suites: { sweep: { results: "*.json" } }',
    'a.json': summary(16),
    'b.json': summary(32),
  }).json(['run', '--config', 'perf.yml', '--hardware', 'x']);
  expect(json.rows.filter(({ metric }) => metric === 'mean_ttft_ms').map(({ params }) => params)).toEqual(
    [16, 32].map((max_num_seqs) => ({ max_concurrency: 4, max_num_seqs })),
  );
});

test.each(['2026-03-20 10:15:00,123 - bench.main - INFO - ', '[2026-03-20 10:15:00 DP0 TP0] '])(
  'indented JSON reads behind the prefix %j',
  (prefix) => {
    expect(rowsOf(JSON.stringify(SERVED, null, 1).replace(/^/gm, prefix))).toEqual(rowsOf(SERVED));
  },
);
