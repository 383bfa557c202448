import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { traitsOf } from '../../src/model/names.ts';
import { ROOT } from '../support/cli.ts';
import { compared, lines, read, rowsOf } from './reading.ts';

const FOLDER = join(ROOT, '__tests__/fixtures/misreads');
const file = (start) =>
  readFileSync(
    join(
      FOLDER,
      readdirSync(FOLDER).find((name) => name.startsWith(start)),
    ),
    'utf8',
  );
const label = ({ benchmark, params }) => [benchmark, ...Object.values(params)].filter(Boolean).join(' ');
const named = (rows, status) => [...new Set(rows.filter((row) => row.status === status).map(label))];

test.each([
  ['reading-as-identity', 'regressed', { regressed: ['512 1', '512 8', '4096 1'] }],
  ['row-renamed', 'regressed', { regressed: ['attn 1024'], new: ['attn 512'] }],
  ['labelled-arrays', 'regressed', { regressed: ['huge'], unchanged: ['tiny', 'small', 'medium', 'large'] }],
  ['go-runs-merged', 'regressed', { regressed: ['BenchmarkDecode example.test/lark/infer 3'] }],
  ['spread-gated', 'passed', {}],
  ['clock-as-memory', 'passed', {}],
  ['setting-as-metric', 'changed', { improved: [], incomparable: [''] }],
  ['unit-in-heading', 'regressed', { regressed: ['brief'] }],
])('%s is %s', (name, verdict, statuses) => {
  const report = compared(file(`${name}.base`), file(`${name}.head`));
  expect(report.verdict).toBe(verdict);
  for (const [status, labels] of Object.entries({ missing: [], new: [], ...statuses }))
    expect(named(report.rows, status)).toEqual(labels);
});

const table = (title, cell) => lines(title, '', '| Case | Wren |', '|-|-|', `| a | ${cell} |`);

test.each([
  [file('comma-with-unit'), [640, 4215, 12980].map((ms) => `ttft ${ms} ms lower`)],
  [file('code-span-number'), [3.4, 41.8].map((value) => `tflops ${value} TFLOPS higher`)],
  [file('setting-as-metric.base'), ['p50 9.6 ms lower', 'p99 11.52 ms lower shown']],
  [table('**Latency [ms, lower is better]**', '*2*'), ['wren 2 ms lower']],
  [table('All times are in us.', 2), ['wren 2 us lower']],
  [`${table('# Results', 2)}\n_All values in tok/s_\n`, ['wren 2 tok/s higher']],
  [table('## Speed (tok/s)', 9) + table('## Wait (ms)', 2), ['wren 9 tok/s higher', 'wren 2 ms lower']],
  [lines('name,speedup', 'a,3.5X'), ['speedup 3.5 higher']],
  [lines('name,rate', 'a,"1,234.5 tok/s"'), ['rate 1234.5 tok/s higher']],
  [lines('temp_c,ms', '61,1', '64,3'), ['temp_c 62.5', 'ms 2 ms lower']],
  [{ preemptions: [0, 0, 1], ms: [1, 2, 3] }, ['preemptions 0', 'ms 2 ms lower']],
  [{ spills: [0, 0, 1], ms: [1, 2, 3] }, ['spills 0', 'ms 2 ms lower']],
  [{ input_lens: [37, 41, 52], ms: [1, 2, 3] }, ['ms 2 ms lower']],
  [{ sizes: [1, 8], t_ms: { a: [1, 2] } }, ['sizes=1 t_ms.a 1 ms lower', 'sizes=8 t_ms.a 2 ms lower']],
  [{ config: { batch_sizes: [1, 8] }, ms: [1, 2] }, ['batch_sizes=1 ms 1 ms lower', 'batch_sizes=8 ms 2 ms lower']],
  [{ labels: ['a', 'b'], series: [{ name: 'x', ms: [1, 2] }] }, ['labels=a ms 1 ms lower', 'labels=b ms 2 ms lower']],
  [{ sizes: [1, 8], results: [{ name: 'x', ms: [1, 2] }] }, ['sizes=1 ms 1 ms lower', 'sizes=8 ms 2 ms lower']],
  [
    { batches: [1, 8], results: [1, 8].map((batch) => ({ batch, ms: [batch, batch + 2] })) },
    ['batch=1 ms 2 ms lower', 'batch=8 ms 9 ms lower'],
  ],
  [{ sizes: [1, 8], bs1: { ms: [1, 3] }, bs8: { ms: [5, 7] } }, ['bs1 ms 2 ms lower', 'bs8 ms 6 ms lower']],
  [{ concurrency_levels: [1, 4], ms: [1, 2] }, ['levels=1 ms 1 ms lower', 'levels=4 ms 2 ms lower']],
  [{ op: { 0: 'add', 1: 'mul' }, ms: { 0: 1, 1: 2 } }, ['op=add ms 1 ms lower', 'op=mul ms 2 ms lower']],
  [{ headers: ['batch', 'ms'], rows: [[8, 2]] }, ['batch=8 ms 2 ms lower']],
  [lines('# batch,ms', '8.0e+00,2.0e+00'), ['batch=8 ms 2 ms lower']],
  [lines('# In ms, lower is better', '#\top\tms', '1\tadd\t2'), ['op=add ms 2 ms lower']],
  [lines('op,#,ms', 'add,1,2'), ['op=add ms 2 ms lower']],
  [lines('op,ms,power', ',-,W', 'add,2,300'), ['op=add ms 2 ms lower', 'op=add power 300']],
  [lines('index,qps', 'IVF,2', 'HNSW,9'), ['index=IVF qps 2 req/s higher', 'index=HNSW qps 9 req/s higher']],
  [lines('name,latency_99_percentile', 'a,2'), ['latency_99_percentile 2 lower shown']],
  [{ t_ms: { prompt: 1.5, kernel: 2 } }, ['ms.prompt 1.5 ms lower', 'ms.kernel 2 ms lower']],
  [
    lines('name,ms', 'a,1', 'mean,1', 'std,0.5'),
    ['a ms 1 ms lower', 'mean ms 1 ms lower', 'std ms 0.5 ms lower shown'],
  ],
  [
    {
      machine_info: {},
      benchmarks: [{ name: 't', stats: { median: 2 }, extra_info: { tok_s: 9, score: 1, tag: 'x' } }],
    },
    ['t median 2 s lower', 't tok_s 9 tok/s higher', 't score 1'],
  ],
])('%j is read', (content, endings) => {
  expect(rowsOf(content).map((row, at) => row.slice(-endings[at]?.length))).toEqual(endings);
});

test.each([
  ['higher', 'times_faster x_faster throughputhf HFThroughput tok_s_temp'],
  ['lower', 'times_slower latencyhf wall_clock_s range_query_ms'],
  ['not gated', 'avg_mem_clock memory_temp memory_freq cuda_runtime throughput_spread latency_range_ms tps_err'],
])('names that are %s', (expected, names) => {
  const traits = names.split(' ').map((name) => traitsOf(name));
  expect(new Set(traits.map(({ better, info }) => (!info && better) || 'not gated'))).toEqual(new Set([expected]));
});

test('a kernel that is named as a summary is gated, whatever its time', () => {
  const kernels = (max) => lines('kernel,time_us', 'add,10.01', 'mul,10.03', `max,${max}`);
  expect(named(compared(kernels(10.02), kernels(30.06)).rows, 'regressed')).toEqual(['max']);
});

test.each([
  [{ model: 'heron-30b' }, { model: 'heron-7b' }, /heron-7b.*heron-30b/],
  [{ args: { batch_size: 16 } }, { args: { batch_size: 1 } }, /batch_size/],
  [{ run: { precision: 'fp16' } }, { run: { precision: 'int8' } }, /precision/],
  [{ input_len: [128, 1024] }, { input_len: [128, 256] }, /input_len/],
  [{ input_len: { min: 128, max: 1024 } }, { input_len: { min: 128, max: 256 } }, /input_len/],
  [{ prompt_len_range: '128-1024' }, { prompt_len_range: '128-256' }, /prompt_len_range/],
  [{ model_size: 'large' }, { model_size: 'small' }, /model_size/],
  [{ draft_model: 'heron-1b' }, { draft_model: 'wren' }, /draft_model/],
  [{ compute_type: 'float16' }, { compute_type: 'int8' }, /compute_type/],
  [{ num_prompts: 200 }, { num_prompts: 80 }, /num_prompts/],
  [{ prompt_tokens: 1024 }, { prompt_tokens: 128 }, /prompt_tokens/],
])('from %j to %j is no gain', (base, head, reason) => {
  const shapes = [
    (settings, ttft_ms) => ({ ...settings, ttft_ms }),
    (settings, ttft_ms) => ({ ...settings, results: [{ name: 'a', ttft_ms }] }),
  ];
  for (const shape of shapes) {
    const { verdict, rows } = compared(shape(base, 1600), shape(head, 640));
    expect([verdict, rows.find(({ metric }) => metric === 'ttft_ms').reason]).toEqual([
      'changed',
      expect.stringMatching(reason),
    ]);
  }
});

test.each([
  ['Batch size', 8, 1],
  ['Model', 'heron-30b', 'heron-7b'],
])('in a table of names and values, %s is a setting', (name, base, head) => {
  const list = (value, ms) => lines('| Metric | Value |', '|-|-|', `| ${name} | ${value} |`, `| TTFT | ${ms} ms |`);
  expect(compared(list(base, 40), list(head, 10)).verdict).toBe('changed');
});

test('a row that another section of the table gains renames none in this one', () => {
  const section = (title, ...rows) =>
    lines(`## ${title}`, '| op | ms |', '|-|-|', ...rows.map((op) => `| ${op} | 1 |`));
  const report = (...backward) => section('Forward', 'add', 'mul') + section('Backward', ...backward);
  expect(rowsOf(report('add', 'mul'))).toEqual(expect.arrayContaining(rowsOf(report('add'))));
});

test('the list of the points of a sweep is no setting', () => {
  const swept = (...batch_sizes) => ({ batch_sizes, results: batch_sizes.map((batch) => ({ batch, ms: 1 })) });
  expect(compared(swept(1, 8), swept(1, 8, 64)).verdict).toBe('passed');
});

test('a setting may stand on a line of its own, and the folder of a model is none', () => {
  const log = (model) => lines('starting', { model, layers: 4 }, 'name,ms', 'a,1');
  expect(['/b/x.gguf', '/a/y.gguf'].map((model) => compared(log('/a/x.gguf'), log(model)).verdict)).toEqual([
    'passed',
    'changed',
  ]);
});

test("a log that starts with nvidia-smi's banner gets the advice on patterns", () => {
  expect(() => read(file('banner'))).toThrow('set `patterns`');
});

test.each([
  [file('failed-row-dropped'), '64x128', 2],
  [file('one-row-refuses-all'), 'eager 131072', 3],
  ...['OOM', 'nan', 'null', '', 'CUDA out of memory', 'RuntimeError'].map((cell) => [
    lines('batch,ms', '1,2', `8,${cell}`),
    '8',
    1,
  ]),
  [lines('batch,eager_ms,fused_ms,mem_gb', '1,2,1,9', '8,OOM,4,79'), '8', 4],
  [lines('batch,ms,tok_s', '1,2,500', '8,0,0'), '8', 2],
  [lines('batch,disposition,ms', '1,passed,2', '8,incorrect,1'), '8', 1],
  [lines('batch,ms,notes', '1,2,', '8,-,oom'), '8', 1],
  [
    [
      { name: 'a', ms: 1 },
      { name: 'b', ms: null, mem_gb: 79 },
    ],
    'b',
    1,
  ],
  ['[{"batch": 1, "ms": 1}, {"batch": 8, "ms": NaN}]', '8', 1],
  [
    {
      results: [
        { name: 'a', ms: 1 },
        { name: 'b', ms: null },
      ],
    },
    'b',
    1,
  ],
  [{ a: { ms: 1 }, b: { error: 'no memory' } }, 'b', 1],
  [{ a: { ms: 1 }, b: 'OOM' }, 'b', 1],
  [{ batch: [1, 8], ms: [1, null] }, '8', 1],
  [lines('starting', { batch: 1, ms: 1 }, { batch: 8, status: 'OOM' }), '8', 1],
  [lines('batch,run,ms', '1,1,2', '8,1,3', '8,2,OOM'), '8', 1],
])('in %j, only %s failed', (content, name, figures) => {
  expect([
    read(content)
      .filter(({ failed }) => failed)
      .map(label),
    rowsOf(content).length,
  ]).toEqual([[name], figures]);
});

const sweep = (...cells) => lines('batch,ms', ...cells.map((cell, at) => `${at + 1},${cell}`));

test.each([
  [sweep(1, 2), sweep(1, 'OOM'), 'error', ['failed', 'unchanged']],
  [sweep(1), sweep(1, 'OOM'), 'error', ['failed', 'unchanged']],
  [sweep(1, 'OOM'), sweep(1, 'OOM'), 'passed', ['skipped', 'unchanged']],
  [sweep(1, 'OOM'), sweep(3, 'OOM'), 'regressed', ['skipped', 'regressed']],
  [sweep(1, 'OOM'), sweep(1, 2), 'passed', ['unchanged', 'new']],
  [sweep(1, 2), sweep(1, 'N/A'), 'changed', ['skipped', 'unchanged', 'missing']],
])('from %j to %j is %s', (base, head, verdict, statuses) => {
  const report = compared(base, head);
  expect([report.verdict, report.rows.map(({ status }) => status)]).toEqual([verdict, statuses]);
  if (statuses.includes('skipped')) expect(report.caveats[0].text).toContain('`batch=2`');
});
