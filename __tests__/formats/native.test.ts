import { describe, expect, test } from 'vitest';
import { combineBenchmarks } from '../../src/formats/combine.ts';
import { MAX_RESULT_BYTES } from '../../src/formats/read.ts';
import { traitsOf } from '../../src/model/names.ts';
import { conversion } from '../../src/model/units.ts';
import { project } from '../support/cli.ts';
import { lines, read, rowsOf } from './reading.ts';

test.each([
  [
    'ms lower',
    'ttft_ms p99_ttft_ms ttft_ms_p99 latencyMs e2e_ms cold_start_ms ms_per_token latency_per_request_ms latency_at_10_qps_ms target_model_ms reduction_kernel_ms',
  ],
  ['s lower', 'load_s time_to_first_token_s time_per_output_token_s first_token_s elapsed_seconds build_time_sec'],
  ['us lower', 'kernel_us median_µs'],
  [' lower', 'latency p99_latency max_throughput_ttft TTFT prefill_time end_to_end_time memory energy'],
  [
    'tok/s higher',
    'throughput_tps tps tok_s tok/s tokens_per_second decode_tokens_per_sec output_throughput_tok_s tokensPerSecond e2e_tps e2e_tok_s',
  ],
  ['req/s higher', 'qps max_rps requests_per_second req_s qps_at_p99_latency qps_at_100_ms'],
  [' higher', 'throughput e2e_throughput decode_speed speedup latency_speedup memory_bandwidth'],
  ['GB/s higher', 'bandwidth_gb_s gb_per_s'],
  ['B lower', 'model_bytes peak_rss_bytes'],
  ['MB lower', 'memory_mb peak_gpu_mem_MB'],
  ['GiB lower', 'vram_gib vramGiB'],
  [
    ' null',
    'score batch_size tokens seed start_time timestamp request_rate constructor __proto__ latency_mode latency_reduction_pct instructions_per_cycle',
  ],
  ['tok/s higher', 'tokens_per_gpu_s tokens_per_sec_per_gpu'],
  ['steps/s higher', 'steps_sec'],
  [
    ' higher',
    'throughput_e2e speedup_ttft speedup_ms gsm8k_accuracy accept_len pass@1 tokens_per_joule cache_hit_rate',
  ],
  ['errors/s lower', 'errors_per_sec'],
  ['req/s lower', 'failed_requests_per_s'],
  ['s lower', 's_per_token t_s step_sec'],
  [' lower', 'perplexity eval_loss error_rate joules_per_token'],
  ['ms null', 'throughput_ms time_saved_ms'],
  [' null', 'latency_ratio latency_count accuracy_drop loss_scale grad_acc_steps'],
  [' null', 'inverse_rtf mem_clock_mhz fan_speed grad_acc time_of_day'],
  [' higher', 'mAP@0.5 map50 bleu4 sqnr_db'],
  [' lower', 'top1_error mae fid J/token'],
  [' lower', 'max_abs_error rel_err onnx_max_abs_diff l2_error mape cross_entropy mismatch_rate wall_clock'],
  [' higher', 'precision_at_5 r2_score clip_score top1_agreement'],
  ['mtok/s higher', 'mtok_s'],
  [' null', 'latency_reps throughput_runs memory_fraction max_error_tolerance max_accuracy_diff'],
  ['req/s null', 'qps_target'],
  ['s null', 'timeout_s weights_s audio_duration_s'],
  ['ns null', 'start_ns'],
  ['MB null', 'free_memory_mb memory_savings_mb'],
])('names that are "%s"', (expected, names) => {
  const described = names.split(' ').map((name) => `${name}: ${traitsOf(name).unit} ${traitsOf(name).better}`);
  expect(described).toEqual(names.split(' ').map((name) => `${name}: ${expected}`));
});

test('the size of a file is exact, and measured memory is not', () => {
  const names = ['model_size_bytes', 'onnx_mb', 'peak_memory_mb', 'kv_cache_size_gb'];
  expect(names.map((name) => traitsOf(name).exact)).toEqual([true, true, undefined, undefined]);
});

test('units convert whichever way they are spelled', () => {
  const pairs = [
    ['tps', 'tokens per second'],
    ['QPS', 'requests/sec'],
    ['Megabytes', 'kB'],
    ['mebibytes', 'KiB'],
    ['tps', 'qps'],
  ];
  expect(pairs.map(([from, to]) => conversion(from, to))).toEqual([1, 1, 1000, 1024, undefined]);
});

test('a tail is gated, a spread is shown, and a size may be null', () => {
  expect(
    rowsOf({ p99_ms: 9, stddev_ms: 1, model_bytes: null, error: null, runtime: 'cuda', time: '2026-03-20' }),
  ).toEqual(['p99_ms 9 ms lower', 'stddev_ms 1 ms lower shown', 'model_bytes null B lower']);
});

test('no failure is read into empty errors, or into a numerical one', () => {
  expect(rowsOf({ ttft_ms: 1, error: 0.5, errors: ['', null], failed: false, exit_code: 0 })).toEqual([
    'ttft_ms 1 ms lower',
    'error 0.5',
    'exit_code 0',
  ]);
});

test('a word is a spread or a tail only where it says so of the metric', () => {
  const names = ['sd_step_ms', 'sd_ms', 'latency_sd', 'latency max_tokens=8', 'max_tokens_per_s'];
  expect(rowsOf(names.map((name) => ({ name, unit: 'ms', value: 1 }))).map((row) => row.endsWith('shown'))).toEqual([
    false,
    true,
    true,
    false,
    true,
  ]);
});

test('a unit beside the numbers is that of those that it fits', () => {
  expect(rowsOf({ latency: 1200, load_s: 2, score: 3, unit: 'us' })).toEqual([
    'latency 1200 us lower',
    'load_s 2 s lower',
    'score 3',
  ]);
});

test('numbers that are not read are named, in `read` and once in the report', async () => {
  const folder = project({ result: { load_s: 12, runs: [{ latency_ms: 10 }], config: { max_time_s: 60 } } });
  const warning = /Not read, and so not compared: `config.max_time_s`\./;
  expect((await folder.cli(['read', 'result'])).stderr).toMatch(warning);
  const { json } = await folder.json(['compare', 'result', 'result']);
  expect(json.caveats).toEqual([{ level: 'warning', text: expect.stringMatching(warning) }]);
});

test('names of the prototype are names like any other', () => {
  const [{ params, metrics }] = read('{"params": {"__proto__": 1}, "metrics": {"__proto__": 2, "constructor": 3}}');
  expect([Object.entries(params), metrics.map(({ metric }) => metric)]).toEqual([
    [['__proto__', 1]],
    ['__proto__', 'constructor'],
  ]);
});

test.each([
  ['', 'is empty'],
  [' \n\n', 'is empty'],
  ['{}', 'holds no results'],
  ['[]', 'holds no results'],
  ['42', 'holds no results'],
  ['{"benchmark": "a", "metrics": {}}', 'has no metric'],
  ['{"verdict": "passed", "rows": [{"current": 3}], "baselines": []}', 'is a report of perf-regression'],
  ['{"ttft_ms": NaN}', 'NaN'],
  ['{"score": -Infinity}', 'Infinity'],
  ['{"ttft_ms": 1e999}', 'Infinity'],
  ['{"ttft_ms": [1, NaN]}', 'NaN'],
  ['{"ttft_ms": null, "tps": 3}', '`ttft_ms` is null'],
  ['{"ttft_ms": [1, null]}', 'null'],
  ['{"ttft_ms": []}', 'no samples'],
  ['{"ttft_ms": -1}', 'negative'],
  ['{"latency": -1}', 'negative'],
  ['{"ttft_ms": "fast"}', 'the text "fast", not a number'],
  ['{"ttft_ms": true}', 'not a number'],
  ['{"metrics": [1]}', '`metrics` is an array'],
  ['{"metrics": {"a": {"value": 1, "better": "less"}}}', '"lower" or "higher"'],
  ['{"metrics": {"a": {"value": 1, "unit": 5}}}', '`a.unit`'],
  ['{"params": {"a": [1]}, "ttft_ms": 1}', '`params.a`'],
  ['{"benchmark": [], "ttft_ms": 1}', '`benchmark`'],
  ['[{"ttft_ms": 1}, 7]', 'item of the array'],
  ['{"error": "out of memory"}', 'out of memory'],
  ['{"status": "failed", "ttft_ms": 0}', 'failed'],
  ['{"ttft_ms": 1, "error": {"type": "RuntimeError", "message": "no memory"}}', 'an error: no memory'],
  ['{"ttft_ms": 1, "errors": ["", "no memory"]}', '`errors` is no memory'],
  ['{"ttft_ms": 1, "completed": 3, "failed": 197}', '`failed` is 197'],
  ['{"ttft_ms": 1', 'truncated'],
  ['{"ttft_ms": 1}\n{"tb', 'line 2: the JSON that starts here is truncated'],
  ['starting\n{"ttft_ms": 1}\n{"tbt_ms": oops}\ndone\n', 'line 3: the JSON is malformed'],
  ['{\n"ttft_ms": 1,\n}', 'line 3: the JSON is malformed'],
  ["{'ttft_ms': 1}", 'json.dumps'],
  ['\x7fELF\x02\x01\x01\0 text text text', 'binary'],
  [`${'['.repeat(101)}${']'.repeat(101)}`, 'nested more than 100'],
  [`${'{"a":'.repeat(101)}1${'}'.repeat(101)}`, 'nested more than 100'],
  ['Benchmark   Time   CPU   Iterations\n', '--benchmark_format=json'],
])('%j is refused', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test('a file over the limit is refused unread', () => {
  expect(() => read(new Uint8Array(MAX_RESULT_BYTES + 1))).toThrow('limit of 400 MiB');
});

test('the CLI names the file, the line and the cause', async () => {
  const result = await project({ 'a.jsonl': lines({ tps: 1 }, { benchmark: 'b', ttft_ms: '1.2.3' }) }).json([
    'read',
    'a.jsonl',
  ]);
  expect(result).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/a\.jsonl, line 2: `b`: `ttft_ms` is the text/),
  });
});

describe('one launch', () => {
  const combine = (...contents) =>
    combineBenchmarks(contents.map((content, index) => ({ source: `file${index}`, benchmarks: read(content) })));

  test('merges metrics and collapses duplicates', () => {
    const joined = combine({ params: { n: 8 }, ttft_ms: 1 }, { params: { n: '8' }, ttft_ms: 1, tps: 2 });
    expect(joined.map(({ metrics }) => metrics.map(({ value }) => value))).toEqual([[1, 2]]);
  });

  test('never lets the last writer win', () => {
    expect(() => combine({ ttft_ms: 1 }, { ttft_ms: 2 })).toThrow(/file1: .*1 ms in file0, then 2 ms.*only rank 0/);
    expect(() => combine({ settings: { a: 1 }, tps: 1 }, { settings: { a: 2 }, ttft_ms: 1 })).toThrow('`a`');
    expect(() => read(lines({ ttft_ms: 1 }, { ttft_ms: 2 }))).toThrow('only rank 0');
    expect(() => read(lines('0: loading', '0: {"tps": 1}', '1: {"tps": 2}'))).toThrow('only rank 0');
    expect(() => read(lines('0: BenchmarkA 1 5 ns/op', '1: BenchmarkA 1 6 ns/op'))).toThrow(/rank 1.*rank 0/);
  });

  test('takes interleaved ranks apart', () => {
    const log = lines('0: {', '1: {', '1:  "tps": 3', '0:  "tps": 3', 'srun: step done', '0: }', '1: }');
    expect(rowsOf(log)).toEqual(['tps 3 tok/s higher']);
  });
});

test.each([
  ['a printed config', '{"hidden_size": 4096, "layers": {"n": 2}}'],
  ['a structured log line', '{"level": "info", "msg": "loaded", "elapsed_ms": 7}'],
  ['JSON inside a line', 'options: {"warmup_ms": 5}'],
  ['braces in prose', 'using {device} and {"a": <Tensor>} [[1. 2.]]'],
  ['a verdict of some other check', 'FAIL /opt/engine/check'],
  ['a list of devices', 'GPU 0: Card (UUID: GPU-1)'],
])('%s beside a result is not read', (_, line) => {
  expect(rowsOf(lines('starting', line, { ttft_ms: 3 }, line, 'done'))).toEqual(['ttft_ms 3 ms lower']);
  expect(rowsOf(lines('starting', line, 'name,ttft_ms', 'a,3'))).toEqual(['a ttft_ms 3 ms lower']);
});

test.each(['RESULT {"ttft_ms": 3} ok', '{"event": "result", "ttft_ms": 3}'])(
  '%s is read where there is nothing else',
  (line) => {
    expect(rowsOf(lines('starting', line))).toEqual(['ttft_ms 3 ms lower']);
  },
);

describe('patterns', () => {
  const log = lines(
    '2026-03-20 10:15:00 INFO TTFT = \x1b[1m1,200.5\x1b[0m ms',
    'load took 2.5 s',
    'step took 9 ms',
    'step took 3 ms',
    'step took 0.004 s',
  );

  test('give a metric each, a benchmark each name, and the median of repeats', () => {
    const patterns = {
      ttft_ms: '(?i)^ttft = (\\S+)',
      took: '^(?<benchmark>\\w+) took (?P<value>[\\d.]+) (?<unit>\\w+)$',
    };
    expect(rowsOf(log, { patterns })).toEqual([
      'ttft_ms 1200.5 ms lower',
      'load took 2.5 s lower',
      'step took 4 ms lower',
    ]);
  });

  test('may spell out a prefix', () => {
    expect(rowsOf(log, { patterns: { ttft_ms: 'INFO TTFT = (\\S+)' } })).toEqual(['ttft_ms 1200.5 ms lower']);
  });

  test('add to a format', () => {
    expect(rowsOf(log + lines({ tps: 2 }), { format: 'native', patterns: { load_s: 'load took (\\S+)' } })).toEqual([
      'tps 2 tok/s higher',
      'load_s 2.5 s lower',
    ]);
  });

  test.each([
    ['TBT = (\\S+)', 'matches nothing'],
    ['(step)', 'line 3: `a_ms` is the text "step"'],
    ['step', 'needs a group'],
    ['(', 'not a regular expression'],
    ['(?<benchmark>\\w+) took (\\d+)', '(?<value>'],
    ['(?<valeu>\\d+)', '`valeu`'],
  ])('%s is refused', (pattern, cause) => {
    expect(() => read(log, { patterns: { load_s: 'load took (\\S+)', a_ms: pattern } })).toThrow(cause);
  });
});
