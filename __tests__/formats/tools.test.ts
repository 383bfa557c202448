import { describe, expect, test } from 'vitest';
import { FORMAT_NAMES } from '../../src/formats/table.ts';
import { project } from '../support/cli.ts';
import { describeRow, lines, read, rowsOf } from './reading.ts';
import { block, guided, instrumented, LLAMA, PROFILED, SAMPLES, SERVED } from './samples.ts';

const identities = (content) => read(content).map(({ benchmark, params }) => ({ benchmark, ...params }));

test('the CLI reads a sample of every format', async () => {
  expect(new Set(SAMPLES.map(({ format }) => format))).toEqual(new Set(FORMAT_NAMES));
  const files = Object.fromEntries(SAMPLES.map(({ text }, index) => [`sample-${index}`, text]));
  const { json, stderr } = await project(files).json(['read', ...Object.keys(files)]);
  expect(stderr).toBe('');
  expect(json.map(describeRow)).toEqual(SAMPLES.flatMap(({ rows }) => rows.map((row) => row.replace(/ shown$/, ''))));
});

test.each(SAMPLES)('$format gates the right metrics, forced or not, and keeps no secret', ({ format, text, rows }) => {
  expect(rowsOf(text)).toEqual(rows);
  expect(rowsOf(text, { format })).toEqual(rows);
  expect(JSON.stringify(read(text))).not.toContain('SECRET');
});

test('a forced format that does not fit names the one that does', () => {
  expect(() => read(SERVED, { format: 'hyperfine' })).toThrow(/no `hyperfine` results.*reads as `vllm-serve`/);
});

describe('identity', () => {
  test('an upgraded llama-bench on a model with more layers reads as slower', async () => {
    const { use_mmap: _, ...kept } = LLAMA;
    const head = { ...kept, load_mode: 'mmap', flash_attn: -1, n_gpu_layers: -1, n_depth: 0, avg_ts: 40 };
    Object.assign(head, { model_filename: '/tmp/x/tiny.gguf', model_type: 'llama 3B F16', model_size: 3000 });
    const { code, json } = await project({ base: [LLAMA], head: [head] }).json(['compare', 'base', 'head']);
    expect([code, json.rows.map(({ status }) => status)]).toEqual([1, ['regressed']]);
  });

  test("a Markdown table's model keeps its identity as it grows, and two sizes in one table stay apart", () => {
    const table = (...models) =>
      identities(lines('| model | test | t/s |', ...models.map((model) => `| ${model} | tg8 | 5 ± 1 |`)));
    expect(table('llama ?B F16')).toEqual(table('llama 1B F16 (guessed)'));
    expect(table('llama 7B F16', 'llama 13B F16').map(({ description }) => description)).toEqual([
      'llama 7B F16',
      'llama 13B F16',
    ]);
  });

  test('a swept option has one spelling, and only swept options count', () => {
    const sweep = (...values) => identities(values.map((flash_attn) => ({ ...LLAMA, flash_attn })));
    expect(sweep(false, true)).toEqual(
      [0, 1].map((flash_attn) => ({ benchmark: 'tg16', model: 'tiny.gguf', flash_attn })),
    );
    expect(sweep(0, 1)).toEqual(sweep(false, true));
  });

  test("a vLLM sweep's arguments tell benchmarks apart, and its runs give a median", () => {
    const runs = [16, 32].flatMap((seqs) =>
      [9, 1, 2].map((time, run) => ({
        ...SERVED,
        date: `${run}`,
        rtfx: run,
        mean_ttft_ms: seqs * time,
        run_number: run,
        max_num_seqs: seqs,
        api_key: `k${run}`,
      })),
    );
    expect(rowsOf(runs).filter((row) => row.includes('mean'))).toEqual([
      'org/tiny max_concurrency=4 max_num_seqs=16 mean_ttft_ms 32 ms lower',
      'org/tiny max_concurrency=4 max_num_seqs=32 mean_ttft_ms 64 ms lower',
    ]);
  });

  test('appended vLLM runs differ by their metadata', () => {
    const appended = ['128', '512'].map((input_len) => JSON.stringify({ ...SERVED, input_len })).join('');
    expect(identities(appended).map(({ input_len }) => input_len)).toEqual(['128', '512']);
  });

  test('an argument counts though a word such as `sha` is inside its name', () => {
    const runs = [8, 9].map((length) => ({ ...SERVED, sharegpt_output_len: length, gitSha: `c${length}` }));
    expect(identities(runs)).toEqual(
      [8, 9].map((length) => ({ benchmark: 'org/tiny', max_concurrency: 4, sharegpt_output_len: length })),
    );
  });

  test('appended runs are repeats only where they did about the same work', () => {
    const blocks = (...amounts) =>
      identities(amounts.map((tokens) => ({ ...SERVED, total_input_tokens: tokens, duration: tokens }))).map(
        (identity) => identity.block,
      );
    expect([blocks(1000, 1100), blocks(1000, 2000)]).toEqual([[undefined], [1, 2]]);
  });

  test("the size of a model's file is no part of its identity", () => {
    const table = (size) =>
      identities(
        lines(
          '| model | size | test | t/s |',
          `| llama 7B | ${size} GiB | tg8 | 5 |`,
          '| llama 13B | 7 GiB | tg8 | 4 |',
        ),
      );
    expect(table(3.56)).toEqual(table(3.57));
  });

  test("a guidellm sweep's measured rates are no identity", () => {
    const sweep = (rate) => identities({ benchmarks: [guided({ type_: 'constant', rate }, { profile: 'sweep' })] });
    expect(sweep(3.17)).toEqual(sweep(3.21));
  });

  test('console blocks are numbered, and one that was printed twice counts once', () => {
    const [first, second] = [5, 6].map((time) => block(`Mean TTFT (ms): ${time}`));
    expect(rowsOf(first + first)).toEqual(['mean_ttft_ms 5 ms lower']);
    expect(rowsOf(first + second)).toEqual(['block=1 mean_ttft_ms 5 ms lower', 'block=2 mean_ttft_ms 6 ms lower']);
  });

  test('fewer generated tokens are no speed-up', async () => {
    const head = { ...SERVED, total_output_tokens: 320, request_throughput: 5 };
    const { json } = await project({ base: SERVED, head }).json(['compare', 'base', 'head']);
    expect(json.verdict).toBe('changed');
    expect(json.rows[0]).toMatchObject({ status: 'incomparable', reason: expect.stringContaining('output tokens') });
  });
});

test.each([
  ['lost requests', { ...SERVED, completed: 17 }, '17 of 20 requests completed'],
  ['no request', { ...SERVED, completed: 0, mean_ttft_ms: 0 }, '0 of 20 requests completed'],
  ['a failure count', { ...SERVED, num_prompts: undefined, failed: 2 }, '2 failed'],
  ['errors in the detail', { ...SERVED, errors: ['', 'Traceback\nClientError: refused\n'] }, 'ClientError: refused'],
  ['one bad run among good ones', lines(SERVED, { ...SERVED, completed: 1 }), 'line 2: 1 of 20'],
  ['zero latencies', { ...SERVED, mean_ttft_ms: 0 }, 'every latency is zero'],
  ['zero throughput', [{ ...LLAMA, avg_ts: 0 }], 'every throughput is zero'],
  ['a null metric', { ...SERVED, mean_ttft_ms: null }, '`mean_ttft_ms` is null'],
  [
    'failed requests on the console',
    block('Successful requests: 8', 'Failed requests: 2', 'Mean TTFT (ms): 3'),
    '8 of 10',
  ],
  ['nan on the console', block('Successful requests: 8', 'Mean TTFT (ms): nan'), 'NaN'],
  ['a block with no end', block('Mean TTFT (ms): 3').slice(0, -51), 'truncated'],
  ['an open llama-bench array', `[\n${JSON.stringify(LLAMA)}`, 'truncated'],
  ['the same before an error', `[\n${JSON.stringify(LLAMA)}\nmain: error: failed to load model\n`, 'truncated'],
  ['an array with no item', '[\nmain: error: failed to load model\n', 'truncated'],
  [
    'a cut Markdown row',
    lines('| model | test | t/s |', '| a | tg1 | 2.5 ± 1 |', '| a | tg2 | 2'),
    'this row is not closed',
  ],
  ['a cut overview', lines('= PERFORMANCE OVERVIEW', 'Request Throughput (req/sec): 4'), 'truncated'],
  ['a cut module block', lines('SCHEDULER_PERF: a', '  calls: 2', '  mean: 1.5 µs'), 'truncated'],
  ['a cancelled profile', { ...PROFILED, was_cancelled: true }, 'cancelled'],
  ['a profile in which all failed', { input_config: {}, error_summary: [{ count: 3 }] }, '0 of 3 requests'],
  ['errored guidellm requests', { benchmarks: [guided({}, { errored: 2 })] }, '9 of 11'],
  [
    'an error row',
    { context: {}, benchmarks: [{ name: 'BM_A', error_occurred: true, error_message: 'no memory' }] },
    'no memory',
  ],
  [
    'only skipped rows',
    { context: {}, benchmarks: [{ name: 'BM_A', skipped: true, real_time: 0 }] },
    'no benchmark in it ran',
  ],
  ['an exit code', { results: [{ command: 'a', mean: 1, exit_codes: [0, 3] }] }, 'exit code 3'],
  ['a signal', { results: [{ command: 'a', mean: 1, exit_codes: [null] }] }, 'signal'],
  ['a Go failure', lines('BenchmarkA-8 10 5 ns/op', '--- FAIL: BenchmarkB'), '--- FAIL: BenchmarkB'],
  ['a cut Go line', 'BenchmarkA-8 10 5 ns/op\nBenchmarkB-8 10 5', 'truncated'],
  ['an invalid state', lines('network_name,metric_type,perf_metric,state', 'a,INFERENCE_TIME,1,failed'), '"failed"'],
  [
    'a crashed test run',
    instrumented().replace('INSTRUMENTATION_CODE: -1', 'INSTRUMENTATION_RESULT: shortMsg=Process crashed.'),
    'crashed',
  ],
  ['a test run with no end', instrumented().replace('INSTRUMENTATION_CODE: -1', ''), 'truncated'],
  ['a test that threw', instrumented(-2, 'java.lang.IllegalStateException: no model'), 'no model'],
])('%s fails the case', (_, content, cause) => {
  expect(() => read(content)).toThrow(cause);
});

test("a row of Google Benchmark's CSV may be skipped or failed, and then has no counters", () => {
  const header = 'name,iterations,real_time,cpu_time,time_unit,error_occurred,error_message,"FLOPS"';
  const table = (failed) => lines(header, '"BM_A",10,2.5,2.5,us,,,7', `"BM_B",,,,,${failed},"needs sm90"`);
  expect(identities(table(false))).toEqual([{ benchmark: 'BM_A' }]);
  expect(() => read(table(true))).toThrow('needs sm90');
});

test("SGLang's decode rate is not gated where nothing is decoded", () => {
  const run = { run_name: 'a', batch_size: 1, input_len: 8, overall_throughput: 5, output_throughput: 9e6 };
  const gated = (length) => !rowsOf({ ...run, output_len: length }).some((row) => row.endsWith('shown'));
  expect([gated(1), gated(2)]).toEqual([false, true]);
});

test('a test that only missed its own limit is read', () => {
  expect(rowsOf(instrumented(-2, 'java.lang.AssertionError: 14.5 is under the threshold'))).toEqual(
    rowsOf(instrumented()),
  );
});

test('per-token detail is skipped, whatever it holds', () => {
  const detail = `"itls": [${'[0.01, NaN], '.repeat(3000)}[]], "generated_texts": ["NaN ] } \\" Infinity"]`;
  expect(rowsOf(JSON.stringify(SERVED).replace('{', `{${detail}, `))).toEqual(rowsOf(SERVED));
});
