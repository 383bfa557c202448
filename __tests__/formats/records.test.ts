import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { columnsBlock } from '../../src/init/templates.ts';
import { compared, lines, read, rowsOf } from './reading.ts';
import { SHAPES } from './shapes.ts';

const AXES = {
  batch_size: (index) => 2 ** index,
  experts: (index) => 8 * (index + 1),
  qps_target: (index) => index + 0.5,
  variant: (index) => ['naive', 'tiled', 'fused', 'split'][index],
};
const WORSE = { ttft_ms: 10, latency_s: 10, errors_per_sec: 10, peak_mem_gb: 10, decode_tok_s: 0.1, accuracy: 0.1 };

test.each(Object.keys(SHAPES))('in %s, a number that gets ten times worse never passes in silence', (shape) => {
  const figure = fc.oneof(
    fc.integer({ min: 1, max: 900 }),
    fc.integer({ min: 100, max: 90_000 }).map((n) => n / 100),
  );
  const drawn = [
    fc.subarray(Object.keys(AXES), { minLength: 1 }),
    fc.shuffledSubarray(Object.keys(WORSE), { minLength: 1 }),
    fc.array(fc.array(figure, { minLength: 6, maxLength: 6 }), { minLength: 2, maxLength: 4 }),
    fc.nat(),
    fc.nat(),
  ];
  const property = fc.property(...drawn, (axes, metrics, values, row, column) => {
    const points = values.map((own, index) => ({
      identity: Object.fromEntries(axes.map((axis) => [axis, AXES[axis](index)])),
      figures: Object.fromEntries(metrics.map((metric, at) => [metric, own[at]])),
    }));
    const [slower, metric] = [structuredClone(points), metrics[column % metrics.length]];
    slower[row % points.length].figures[metric] *= WORSE[metric];
    const [base, head] = [points, slower].map(SHAPES[shape]);
    expect(compared(base, base).verdict).toBe('passed');
    const { verdict, caveats } = compared(base, head);
    if (shape === 'lines inside a log') expect(caveats[0].text).toMatch(/^Not read/);
    else expect(verdict).toBe('regressed');
  });
  fc.assert(property, { seed: 20260320, numRuns: 60 });
});

test.each([
  [
    'dates do not make repeats of a sweep',
    lines('date,experts,ms', '2026-01-01,2,1.5', '2026-01-02,4,2.5'),
    ['experts=2 ms 1.5 ms lower', 'experts=4 ms 2.5 ms lower'],
  ],
  [
    'a reading in numbered runs is no identity',
    lines('run,foo,ms', '1,17,1.5', '2,23,1.6', '3,19,1.7'),
    ['foo 19', 'ms 1.6 ms lower'],
  ],
  [
    'kernels may be named as statistics are',
    lines('op,us', 'sort,3.5', 'max,9.25'),
    ['op=sort us 3.5 us lower', 'op=max us 9.25 us lower'],
  ],
  ['the mean of numbered runs is no run', lines('run,ms', '1,1', '2,4', '3,4', 'mean,3', 'std,1.4'), ['ms 4 ms lower']],
  [
    'a count after the metrics is measured',
    lines('batch,ms,num_preemptions', '1,1.5,3'),
    ['batch=1 ms 1.5 ms lower', 'batch=1 num_preemptions 3'],
  ],
  ['numbered JSON lines are repeats', lines({ run: 1, tps: 1 }, { run: 2, tps: 3 }), ['tps 2 tok/s higher']],
  [
    'a shape tells records apart',
    lines({ shape: [2, 4], ms: 1 }, { shape: [8, 4], ms: 3 }),
    ['shape=2x4 ms 1 ms lower', 'shape=8x4 ms 3 ms lower'],
  ],
  [
    'statistics join the name above them',
    { ttft: { unit: 's', p50: 1, p99: 2, count: 9 } },
    ['ttft.p50 1 s lower', 'ttft.p99 2 s lower shown'],
  ],
  ['a count of samples is no list of them', { a: { ms: 1, samples: 84 } }, ['a ms 1 ms lower']],
  ['figures beside a value are read', { ms: { value: 1, p99: 2 } }, ['ms.p99 2 ms lower shown', 'ms 1 ms lower']],
  [
    "a tool's table with a column of the user's is read by its columns",
    lines('| model | test | t/s | speedup |', '|-|-|-|-|', '| a | tg8 | 5 | 1.5 |'),
    ['tg8 model=a t_per_s 5 tok/s higher', 'tg8 model=a speedup 1.5 higher'],
  ],
  ['a frame may be split', { columns: ['batch', 'ms'], data: [[8, 1.5]] }, ['batch=8 ms 1.5 ms lower']],
  [
    'a list of requests is repeats',
    { requests: [37, 41].map((n, id) => ({ id, prompt_tokens: n, output_tokens: 100 + 20 * id, ms: n })) },
    ['requests ms 39 ms lower'],
  ],
  ['a fraction is no counter', { ms: 1, step: 0.5, node_time: 2 }, ['ms 1 ms lower', 'step 0.5', 'node_time 2 lower']],
  ['records may follow a null, in arrays of any depth', { a: [null, [{ ms: 1 }]] }, ['a ms 1 ms lower']],
  ['a list of configs may hold their times', { configs: [{ batch: 8, ms: 1 }] }, ['configs batch=8 ms 1 ms lower']],
  [
    'an empty text is a gap',
    [1, ''].map((gb, batch) => ({ batch, ms: 1, mem_gb: gb })),
    ['batch=0 ms 1 ms lower', 'batch=0 mem_gb 1 GB lower', 'batch=1 ms 1 ms lower'],
  ],
  [
    'output tokens are identity only where nothing else tells rows apart',
    lines('experts,output_tokens,ms', '2,256,1.5', '4,256,2.5'),
    ['experts=2 ms 1.5 ms lower', 'experts=4 ms 2.5 ms lower'],
  ],
  [
    'the answers that an accuracy counts may be wrong',
    { accuracy: 0.5, answers: [{ correct: true }, { correct: false }] },
    ['accuracy 0.5 higher'],
  ],
  ['samples under a bulk key are read', { itls: Array(9000).fill(0.25) }, ['itls 0.25 lower']],
  [
    "hyperfine 2 keeps release 1's names",
    {
      results: [
        {
          command: 'a 1',
          name: 'a',
          parameters: { n: { value: '1' } },
          summary: { time_wall_clock: { unit: 'second', median: 2 } },
        },
      ],
    },
    ['a n=1 median 2 s lower'],
  ],
  [
    "lm-eval's table names a task once",
    lines(
      '|Tasks|Version|Filter|Metric| |Value| |Stderr|',
      '|-|-|-|-|-|-|-|-|',
      '|quiz|1|none|a|↑|0.5| | |',
      '| | |none|b|↓|0.25| | |',
    ),
    ['quiz a 0.5 higher', 'quiz b 0.25 lower'],
  ],
])('%s', (_, content, rows) => {
  expect(rowsOf(content)).toEqual(rows);
});

test.each([
  [{ ms: 1, tps: -1 }, ['tps']],
  [lines('name,ms', 'a,1', 'b,2', 'Total,9'), ['Total']],
  [lines({ ms: 1 }, 'step: {"lag_ms": 3}'), ['lag_ms']],
  [lines({ ms: 1 }, 'Results: {"ms": 3}'), ['ms']],
  [{ avg_latency: 1, percentiles: {}, foo: 3, audio: { rtf: 1 } }, ['foo', 'audio']],
  [{ ms: 1, total: '1m30s', elapsed: '0:01:30', perf_info: { mean: 2 } }, ['total', 'elapsed', 'perf_info.mean']],
])('of %j, %j is named as not read', (content, names) => {
  expect(read(content).flatMap(({ unread = [] }) => unread)).toEqual(names);
});

test.each([
  [{ device: 'cuda:0' }, { device: 'cuda:1' }, 'passed'],
  [{ settings: { device: 'cuda:0' } }, { settings: { device: 'cuda:1' } }, 'passed'],
  [{ device: 0 }, { device: 1 }, 'passed'],
  [{ config: { device: 'cuda:0' } }, { config: { device: 'cpu' } }, 'changed'],
  [{ engine: { backend: 'vllm' } }, { engine: { backend: 'eager' } }, 'changed'],
  [{ usage: { completion_tokens: 256 } }, { usage: { completion_tokens: 200 } }, 'changed'],
  [{ metrics: { output_tokens: 256 } }, { metrics: { output_tokens: 200 } }, 'changed'],
  [{ num_trials: 10 }, { num_trials: 20 }, 'passed'],
])('from %j to %j is %s', (base, head, verdict) => {
  expect(compared({ ms: 1, ...base }, { ms: 1, ...head }).verdict).toBe(verdict);
});

test.each([
  [lines('metric,value', 'ms,1', 'backend,cuda'), 'cuda', 'cpu'],
  [lines('metric,value', 'ms,1', 'output_tokens,256'), '256', '200'],
  [lines({ device: 'cuda' }, { ms: 1 }), 'cuda', 'cpu'],
  [lines({ ms: 1, num_new_tokens: 256 }), '256', '200'],
])('%j is changed when its %s becomes %s', (text, from, to) => {
  expect([text, text.replace(from, to)].map((head) => compared(text, head).verdict)).toEqual(['passed', 'changed']);
});

test('a long array is read whole', () => {
  const samples = Array.from({ length: 500_000 }, (_, index) => 1 + index / 700_001);
  const [first, second] = read({ tbt_ms: samples, ttft_ms: [1, 3] })[0].metrics;
  expect([first.samples.join() === samples.join(), second.value]).toEqual([true, 2]);
});

test('a digest is read', () => {
  expect([{ ms: 1, digest: 'a1' }, 'ms,digest\n1,007\n'].map((content) => read(content)[0].digest)).toEqual([
    'a1',
    '007',
  ]);
});

test('stated roles replace the guesses', () => {
  const text = lines('a,b,c,d,e,f,TTFT (ms)', '1.5,x,7,2,0.5,yes,3');
  const columns = {
    a: 'identity',
    b: 'setting',
    c: 'work',
    d: 'ignore',
    e: 'spread',
    f: 'validity',
    'TTFT (ms)': 'metric',
  };
  expect(read(text, { columns })).toMatchObject([
    {
      params: { a: 1.5 },
      settings: { b: 'x' },
      work: { c: 7 },
      metrics: [{ metric: 'e', info: true }, { metric: 'ttft_ms' }],
    },
  ]);
  expect(() => read(text.replace('yes', 'no'), { columns })).toThrow('`f` is no');
});

test.each(Object.keys(SHAPES))('pasting the roles that were guessed for %s changes nothing', (shape) => {
  const points = [0, 1].map((index) => ({
    identity: { variant: AXES.variant(index), experts: 8 },
    figures: { ms: 1 + index, std_ms: 0.5 },
  }));
  const content = SHAPES[shape](points);
  const { columns } = parse(columnsBlock(read(content)).join('\n'));
  expect(Object.values(columns)).toContain('metric');
  expect(rowsOf(content, { columns })).toEqual(rowsOf(content));
});
