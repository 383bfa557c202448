import { lines } from './reading.ts';

export const SERVED = {
  date: '20260320-101500',
  model_id: 'org/tiny',
  num_prompts: 20,
  request_rate: 'inf',
  max_concurrency: 4,
  completed: 20,
  total_output_tokens: 640,
  request_throughput: 2.5,
  request_goodput: null,
  mean_ttft_ms: 31.5,
  'p99.9_ttft_ms': 80,
};

export const LLAMA = {
  build_commit: 'abc1234',
  model_filename: '/models/tiny.gguf',
  model_type: 'llama 1B F16',
  model_size: 1000,
  n_batch: 2048,
  n_gpu_layers: 99,
  flash_attn: false,
  use_mmap: true,
  n_prompt: 0,
  n_gen: 16,
  test_time: '2026-03-20T10:15:00Z',
  avg_ts: 88.5,
  samples_ts: [88, 89],
};

export const block = (...rows) => lines('============ Serving Benchmark Result ============', ...rows, '='.repeat(50));

const status = (code, ...pairs) => [
  ...pairs.map((pair) => `INSTRUMENTATION_STATUS: ${pair}`),
  `INSTRUMENTATION_STATUS_CODE: ${code}`,
];

export const instrumented = (code = 0, stack = '') =>
  lines(
    ...status(1, 'class=a.Perf', 'current=1', 'numtests=1', 'test=testSpeed'),
    ...status(0, 'measured_tps=1.45E1'),
    ...status(0, 'min_tps_threshold=1.0'),
    ...status(0, 'load_ms=950.0'),
    ...status(code, 'class=a.Perf', 'current=1', `stack=${stack}`, 'test=testSpeed'),
    'INSTRUMENTATION_CODE: -1',
  );

export const guided = (strategy, { errored = 0, profile = 'constant' } = {}) => ({
  config: { strategy, profile: { kind: profile }, backend: { model: 'tiny', api_key: 'SECRET' } },
  metrics: {
    request_totals: { successful: 9, errored, incomplete: 1 },
    request_latency: { successful: { mean: 0.5, percentiles: { p99: 0.75 } }, total: { mean: 9 } },
  },
});

export const PROFILED = {
  request_throughput: { unit: 'requests/sec', avg: 2.5 },
  time_to_first_token: { unit: 'ms', avg: 30, p99: 45 },
  max_response_timestamp: { unit: 'ns', avg: 1.7e18 },
  goodput: null,
  input_config: { endpoint: { model_names: ['tiny'] }, loadgen: { concurrency: 2 }, cli_command: '--api-key SECRET' },
};

const timed = (real_time, more) => ({
  run_name: 'BM_Fill/8',
  run_type: 'iteration',
  iterations: 9,
  real_time,
  time_unit: 'us',
  ...more,
});

/** For each format, a small result with invented figures, and every row that it holds. */
export const SAMPLES = [
  [
    'native',
    { ttft_ms: 41.5, tbt_ms: [11, 19, 12], model: 'tiny', accept_len: 2.5 },
    ['ttft_ms 41.5 ms lower', 'tbt_ms 12 ms lower', 'accept_len 2.5 higher'],
  ],
  [
    'native',
    [
      {
        benchmark: 'préfill',
        params: { batch: 8 },
        metrics: { wait: { value: 4, unit: 'µs' }, score: { samples: [1, 2], better: 'higher' } },
      },
    ],
    ['préfill batch=8 wait 4 µs lower', 'préfill batch=8 score 1.5 higher'],
  ],
  [
    'junit',
    lines(
      '<?xml version="1.0" encoding="utf-8"?><testsuites><testsuite name="pytest" skipped="0">',
      '<testcase classname="tests.test_a.TestB" name="test_c[8]" time="9.5"><properties>',
      '<property name="ttft_ms" value="41.5" /><property name="api_key" value="SECRET" /></properties>',
      '<system-out>{"load_ms": 3}</system-out></testcase></testsuite></testsuites>',
    ),
    ['tests/test_a.py::TestB::test_c[8] ttft_ms 41.5 ms lower'],
  ],
  [
    'vllm-serve',
    SERVED,
    ['request_throughput 2.5 req/s higher', 'mean_ttft_ms 31.5 ms lower', 'p99.9_ttft_ms 80 ms lower shown'].map(
      (row) => `org/tiny max_concurrency=4 ${row}`,
    ),
  ],
  [
    'vllm-latency',
    { avg_latency: 1.5, latencies: [1, 2], percentiles: { 99: 2 } },
    ['avg_latency 1.5 s lower', 'p99_latency 2 s lower shown'],
  ],
  [
    'vllm-throughput',
    { elapsed_time: 8, num_requests: 4, total_num_tokens: 800, tokens_per_second: 100, seed: 1 },
    ['elapsed_time 8 s lower shown', 'tokens_per_second 100 tok/s higher'],
  ],
  [
    'sglang-serving',
    '{"dataset_name": "sharegpt", "request_rate": Infinity, "random_input_len": 1024, "server_info": {"api_key": "SECRET", "x": NaN}, "completed": 5, "total_output_tokens_retokenized": 50, "mean_e2e_latency_ms": 285.5, "concurrency": 4.9, "accept_length": null}\n',
    ['sharegpt mean_e2e_latency_ms 285.5 ms lower'],
  ],
  [
    'sglang-one-batch',
    lines(
      ...[30, 10, 20].map((overall_throughput) => ({
        run_name: 'a',
        batch_size: 1,
        input_len: 8,
        output_len: 2,
        overall_throughput,
      })),
    ),
    ['a batch_size=1 input_len=8 output_len=2 overall_throughput 20 tok/s higher'],
  ],
  [
    'serving-console',
    block(
      'Max request concurrency:   not set',
      'Successful requests:       10',
      'Output token throughput (tok/s):   64.84',
      'Peak output token throughput (tok/s):   151.00',
      '------End-to-End Latency------',
      'Mean E2E Latency (ms):   6505.51',
      'P99 Latency(s):   8.50',
    ),
    [
      'output_throughput 64.84 tok/s higher',
      'max_output_tokens_per_s 151 tok/s higher shown',
      'mean_e2e_latency_ms 6505.51 ms lower',
      'p99_latency_s 8.5 s lower shown',
    ],
  ],
  ['llama-bench', JSON.stringify([LLAMA], null, 2), ['tg16 model=tiny.gguf avg_ts 88.5 tok/s higher']],
  [
    'llama-bench',
    lines('build_commit,model_filename,n_prompt,n_gen,n_depth,avg_ts', '"abc","a, b.gguf","32","8","64","17.5"'),
    ['pp32+tg8 @ d64 model=a, b.gguf avg_ts 17.5 tok/s higher'],
  ],
  [
    'llama-bench',
    lines(
      '| model | ngl | fa | test | t/s |',
      '| --- | --: | --: | --: | --: |',
      '| tiny | 99 | 0 | pp 64 | 20.5 ± 1.5 |',
      'load: done',
      '| tiny | 99 | 1 | pp 64 | 30.5 ± 2.5 |',
    ),
    [
      'fa=0 avg_ts 20.5 tok/s higher',
      'fa=0 stddev_ts 1.5 tok/s shown',
      'fa=1 avg_ts 30.5 tok/s higher',
      'fa=1 stddev_ts 2.5 tok/s shown',
    ].map((row) => `pp64 model=tiny ${row}`),
  ],
  [
    'trtllm-bench',
    {
      engine: { model: 'tiny' },
      request_info: { num_requests: 4 },
      performance: { request_throughput_req_s: 2.5 },
      streaming_metrics: { avg_ttft_ms: 30, ttft_percentiles: { p50: 29, maximum: 45, average: 30 } },
    },
    [
      'request_throughput_req_s 2.5 req/s higher',
      'avg_ttft_ms 30 ms lower',
      'p50_ttft_ms 29 ms lower',
      'max_ttft_ms 45 ms lower shown',
    ],
  ],
  [
    'trtllm-bench',
    lines(
      '= PERFORMANCE OVERVIEW ',
      '=====',
      'Token Throughput (tokens/sec):\t90.5',
      'Per GPU Output Throughput (tps/gpu):  45.25',
      'Total Latency (ms):\t1000.5',
      '[Latency] P99    : 70.5',
    ),
    [
      'system_output_throughput_tok_s 90.5 tok/s higher',
      'output_throughput_per_gpu_tok_s 45.25 tok/s higher',
      'total_latency_ms 1000.5 ms lower shown',
      'p99_request_latency_ms 70.5 ms lower shown',
    ],
  ],
  [
    'aiperf',
    PROFILED,
    [
      'request_throughput 2.5 req/s higher',
      'time_to_first_token 30 ms lower',
      'p99_time_to_first_token 45 ms lower shown',
    ].map((row) => `tiny concurrency=2 ${row}`),
  ],
  [
    'genai-perf',
    {
      request_throughput: { unit: 'requests/sec', avg: 2.5 },
      request_latency: { unit: 'ns', avg: 4e8 },
      input_config: { model_names: ['tiny'], perf_analyzer: { stimulus: { request_rate: 3 } } },
    },
    [
      'tiny request_rate=3 request_throughput 2.5 req/s higher',
      'tiny request_rate=3 request_latency 400000000 ns lower',
    ],
  ],
  [
    'genai-perf',
    lines(
      'Metric,avg,p99',
      'Request Latency (ms),"1,250.50","2,000.25"',
      '',
      'Metric,Value',
      'Request Throughput (per sec),0.75',
    ),
    [
      'request_latency 1250.5 ms lower',
      'p99_request_latency 2000.25 ms lower shown',
      'request_throughput 0.75 req/s higher',
    ],
  ],
  [
    'guidellm',
    { benchmarks: [guided({ type_: 'constant', rate: 2 })] },
    ['constant rate=2 request_latency 0.5 s lower', 'constant rate=2 p99_request_latency 0.75 s lower shown'],
  ],
  [
    'yalis',
    { metadata: { precision: 'bf16' }, benchmarks: { small: { batch_size: 1, ttft_ms: 23, throughput_tps: 77 } } },
    ['small batch_size=1 ttft_ms 23 ms lower', 'small batch_size=1 throughput_tps 77 tok/s higher'],
  ],
  [
    'qefficient',
    {
      stage_name: 'LLM',
      models: { 'org/tiny::seq_len=32': { prefill_time: 0.25, qpc_size_bytes: null, batch_size: 1 } },
    },
    [
      'org/tiny stage=LLM seq_len=32 prefill_time 0.25 s lower',
      'org/tiny stage=LLM seq_len=32 qpc_size_bytes null B lower',
    ],
  ],
  [
    'trtllm-module',
    lines(
      'SAMPLER_UPDATE_PERF: greedy',
      '  calls:  20',
      '  median: 9.5 µs',
      '  max:    14.5 µs',
      '  OK: median=9.5 µs',
    ),
    ['sampler/greedy median 9.5 us lower', 'sampler/greedy max 14.5 us lower shown'],
  ],
  [
    'trtllm-perf-csv',
    lines(
      'network_name,threshold,metric_type,perf_metric',
      '"tiny:8,8",0.1,INFERENCE_TIME,900.5',
      '"tiny:8,8",-0.1,NEW_SCORE,3.5',
    ),
    ['tiny:8,8 INFERENCE_TIME 900.5 ms lower', 'tiny:8,8 NEW_SCORE 3.5 higher'],
  ],
  ['am-instrument', instrumented(), ['testSpeed measured_tps 14.5 tok/s higher', 'testSpeed load_ms 950 ms lower']],
  [
    'executorch-stats',
    'PyTorchObserver {"generated_tokens":6,"model_load_start_ms":1000,"model_load_end_ms":1500,"inference_start_ms":2000,"first_token_ms":2100,"inference_end_ms":2900}\n',
    ['ttft_ms 100 ms lower', 'inference_ms 900 ms lower', 'model_load_ms 500 ms lower shown'],
  ],
  [
    'perf-analyzer',
    lines('Concurrency,Inferences/Second,Client Send,p50 latency', '2,500.5,4,322,'),
    ['concurrency=2 inferences_per_second 500.5 inferences/s higher', 'concurrency=2 p50_latency 322 us lower'],
  ],
  [
    'pytest-benchmark',
    {
      machine_info: {},
      benchmarks: [{ fullname: 't.py::test_a[8]', stats: { median: 0.25, max: 0.5, rounds: 9, data: [0.25] } }],
    },
    ['t.py::test_a[8] median 0.25 s lower', 't.py::test_a[8] max 0.5 s lower shown'],
  ],
  [
    'google-benchmark',
    {
      context: {},
      benchmarks: [
        ...[1, 9, 2].map((time) => timed(time, { tokens_per_s: 100 * time })),
        timed(4, { run_type: 'aggregate', aggregate_name: 'mean' }),
        timed(0, { run_name: 'BM_Skipped', skipped: true }),
        ...[
          ['mean', 7],
          ['median', 6],
          ['cv', 0.1],
        ].map(([aggregate_name, time]) => timed(time, { run_name: 'BM_Sum', run_type: 'aggregate', aggregate_name })),
      ],
    },
    ['BM_Fill/8 real_time 2 us lower', 'BM_Fill/8 tokens_per_s 200 tok/s higher', 'BM_Sum real_time 6 us lower'],
  ],
  [
    'hyperfine',
    { results: [{ command: 'sleep 1', mean: 1.25, stddev: null, exit_codes: [0] }] },
    ['sleep 1 mean 1.25 s lower'],
  ],
  [
    'go',
    lines(
      'pkg: a/b',
      'BenchmarkSum/n-16-8   \t 100\t 40.5 ns/op\t 0 B/op\t 7 tok/s',
      'BenchmarkSum/n-16-8   \t 100\t 42.5 ns/op\t 0 B/op\t 9 tok/s',
      'PASS',
    ),
    ['ns/op 41.5 ns/op lower', 'B/op 0 B/op lower', 'tok/s 8 tok/s higher'].map(
      (row) => `BenchmarkSum/n-16 pkg=a/b ${row}`,
    ),
  ],
  [
    'github-action-benchmark',
    [
      { name: 'Decode', unit: 'ms', value: '12.5', range: '5%' },
      { name: 'Free memory', unit: 'Megabytes', value: 150 },
    ],
    ['Decode value 12.5 ms lower', 'Free memory value 150 Megabytes'],
  ],
  [
    'bencher',
    { sum: { latency: { value: 320, lower_value: 1 }, Blocks: { value: 3 } } },
    ['sum latency 320 ns lower', 'sum Blocks 3'],
  ],
  [
    'trtexec',
    lines(
      '=== Performance summary ===',
      'Throughput: 80.5 qps',
      'Latency: min = 1 ms, median = 1.25 ms, percentile(99.9%) = 2 ms',
      'H2D Latency: min = 0 ms',
      'Total Host Walltime: 3 s',
    ),
    [
      'throughput 80.5 qps higher',
      'min_latency 1 ms lower shown',
      'median_latency 1.25 ms lower',
      'p99.9_latency 2 ms lower shown',
      'min_h2d_latency 0 ms lower shown',
    ],
  ],
  [
    'mlperf',
    lines(
      'MLPerf Results Summary',
      'Scenario : SingleStream',
      '90.0th percentile latency (ns) : 5100',
      'Result is : VALID',
      'QPS w/o loadgen overhead : 7.5',
      '50.00 percentile latency (ns) : 4100',
      '99.90 percentile latency (ns) : 9100',
      'Test Parameters Used',
      'target_latency (ns): 0',
    ),
    [
      'score_p90_latency_ns 5100 ns lower',
      'qps_w_per_o_loadgen_overhead 7.5 qps higher shown',
      'p50_latency_ns 4100 ns lower',
      'p99.9_latency_ns 9100 ns lower shown',
    ].map((row) => `SingleStream ${row}`),
  ],
  [
    'nvbench',
    lines(
      '## copy',
      '### [0] Card',
      '| T | Elements | Samples | CPU Time | Noise | GPU Time | Noise |',
      '|---|---|---|---|---|---|---|',
      '| F32 | 2^10 = 1024 | 90x | 9.500 us | 2.00% | 6.500 us | 1.00% |',
    ),
    [
      'cpu_time 9.5 us lower shown',
      'cpu_time_noise 0.02 lower shown',
      'gpu_time 6.5 us lower',
      'gpu_time_noise 0.01 lower shown',
    ].map((row) => `copy T=F32 Elements=1024 ${row}`),
  ],
  [
    'llama-batched-bench',
    lines({ n_batch: 512, pp: 0, tg: 8, pl: 2, n_kv: 16, t_pp: 0, speed_pp: 0, t_tg: 0.5, speed_tg: 32 }),
    ['pp=0 tg=8 b=2 t_tg_s 0.5 s lower shown', 'pp=0 tg=8 b=2 s_tg_t_per_s 32 tok/s higher'],
  ],
  [
    'nccl-tests',
    lines(
      '#  size  count  type  redop  root  time  algbw  busbw #wrong',
      '   1024  256  float  sum  -1  40.5  0.03  0.04  N/A',
    ),
    ['time 40.5 us lower', 'algbw 0.03 GB/s higher shown', 'busbw 0.04 GB/s higher shown'].map(
      (row) => `size=1024 type=float redop=sum ${row}`,
    ),
  ],
  [
    'lm-eval',
    {
      results: { quiz: { alias: 'quiz', 'misses,strict': 0.25, 'misses_stderr,strict': 0.01, 'acc,none': 0.5 } },
      higher_is_better: { quiz: { misses: false } },
      config: { model_args: 'api_key=SECRET', batch_size: 8 },
    },
    ['quiz filter=strict misses 0.25 lower', 'quiz filter=strict misses_stderr 0.01 shown', 'quiz acc 0.5 higher'],
  ],
  [
    'optimum-benchmark',
    {
      config: { backend: { name: 'pytorch', device: 'cuda:1', token: 'SECRET' } },
      report: {
        decode: {
          memory: { unit: 'MB', max_allocated: 900, max_global_vram: null },
          latency: { unit: 's', count: 2, mean: 0.5, stdev: 0.1, stdev_: 20, values: [0.4, 0.6] },
          throughput: { unit: 'tokens/s', value: 20 },
        },
      },
    },
    [
      'decode max_allocated 900 MB lower',
      'decode mean_latency 0.5 s lower',
      'decode std_latency 0.1 s lower shown',
      'decode throughput 20 tokens/s higher',
    ],
  ],
  [
    'csv',
    lines('name,batch,date,TTFT (ms),p99_ms', 'prefill,8,2026-03-20,1412.5,2000.25'),
    ['prefill batch=8 ttft_ms 1412.5 ms lower', 'prefill batch=8 p99_ms 2000.25 ms lower shown'],
  ],
].map(([format, content, rows]) => ({
  format,
  text: typeof content === 'string' ? content : JSON.stringify(content, null, 1),
  rows,
}));
