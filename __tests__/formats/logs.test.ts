import { expect, test } from 'vitest';
import { compared, lines, read, rowsOf } from './reading.ts';
import { block, SERVED } from './samples.ts';

const unreadIn = (content) => read(content).flatMap(({ unread = [] }) => unread);

const DRAWN = {
  rich: ['┏━━━━┳━━━━┓', '┃ op ┃ Time (ms) ┃', '┡━━━━╇━━━━┩', '│ a │ 1.5 │', '│ b │ 3 │', '└────┴────┘'],
  'a wrapped header': ['┏━━┳━━┓', '┃ ┃ Time ┃', '┃ op ┃ (ms) ┃', '┡━━╇━━┩', '│ a │ 1.5 │', '│ b │ 3 │', '└──┴──┘'],
  grid: ['+--+--+', '| op | time_ms |', '+==+==+', '| a | 1.5 ms |', '+--+--+', '| b | 3 ms |', '+--+--+'],
  fancy_grid: ['╒══╤══╕', '│ op │ time_ms │', '╞══╪══╡', '│ a │ 1.5 │', '├──┼──┤', '│ b │ 3 │', '╘══╧══╛'],
  psql: ['+--+--+', '| op | time_ms |', '|--+--|', '| a | 1.5 |', '| b | 3 |', '+--+--+'],
  'a title': ['+-----+', '| Run |', '+--+--+', '| op | time_ms |', '+--+--+', '| a | 1.5 |', '| b | 3 |', '+--+--+'],
};

test.each(Object.entries(DRAWN))('a drawn table is read, alone and deep in a log: %s', (_, table) => {
  const rows = ['op=a time_ms 1.5 ms lower', 'op=b time_ms 3 ms lower'];
  const chatter = 'waiting for the server\n'.repeat(15_000);
  expect(rowsOf(lines(...table))).toEqual(rows);
  expect(rowsOf(lines({ load_s: 2 }, chatter, ...table, chatter))).toEqual(['load_s 2 s lower', ...rows]);
});

test.each([
  ['has no header', ['┌──┬──┐', '│ Latency │ 4 ms │', '└──┴──┘'], ['tps 2 tok/s higher', 'latency 4 ms lower']],
  ['is cut short', DRAWN.rich.slice(0, 4).concat('│ b'), ['tps 2 tok/s higher']],
])('a drawn table that %s does not displace an inline result', (_, table, rows) => {
  expect(rowsOf(lines('got {"tps": 2}', ...table))).toEqual(rows);
});

test.each([
  ['latency: 10 ms', ['latency']],
  ['- Decode speed = 1,200.5 tokens/s', ['Decode speed']],
  ['INFO Step: 4.36 ms / sample', ['Step']],
  ['Peak memory: 3.5 GiB', ['Peak memory']],
  ['prefill_ms: 7', ['prefill_ms']],
  ['accuracy: 0.8', ['accuracy']],
  [lines('op      time_ms', '------  -------', 'a           1.5'), ['time_ms']],
  [lines('+--+--+', '| Option | Value |', '+--+--+', '| exit_timeout | 30 |', '+--+--+'), []],
  ['TTFT: 0.041 s', []],
  ['Batch size: 8', []],
  ['Timeout: 30 s', []],
  ['INFO 03-20 10:15:00 [gpu_worker.py:298] Available KV cache memory: 50.2 GiB', []],
  ['INFO 03-20 10:15:00 [kv_cache_utils.py:864] GPU KV cache size: 411,000 tokens', []],
  ['Engine 000: Avg prompt throughput: 9.5 tokens/s, Running: 1 reqs', []],
  ['load_tensors:   CPU_Mapped model buffer size =  4685.30 MiB', []],
  ['llama_perf_context_print:        load time =     812.11 ms', []],
  ['print_info: file size   = 4.58 GiB (4.89 BPW)', []],
  [
    lines('+-----+', '| GPU  Name | Memory-Usage |', '|=====+=====|', '| 0  Toy  On | 1MiB / 81559MiB |', '+--+--+'),
    [],
  ],
])('beside a result, %j leaves %j unread', (line, names) => {
  const log = lines(line, { ttft_ms: 41.2 });
  expect([rowsOf(log), unreadIn(log)]).toEqual([['ttft_ms 41.2 ms lower'], names]);
});

test("a figure after a tool's own lines is named, and those are not", () => {
  expect(unreadIn(lines(block('Mean TTFT (ms): 3'), 'latency: 10 ms'))).toEqual(['latency']);
});

test.each([
  [{ device: 'cuda' }, { ms: 1 }],
  [{ env: { device: 'cuda:0' } }, { benchmark: 'a', ms: 1 }],
  [{ backend: 'cuda', layers: 4 }, 'name,ms\na,1'],
  [{ device: 'cuda' }, SERVED],
])('%j holds for the result %j, in a log or not', (line, result) => {
  for (const text of [lines('starting', line, result), lines(line, result)])
    expect([text, text.replace('cuda', 'cpu')].map((head) => compared(text, head).verdict)).toEqual([
      'passed',
      'changed',
    ]);
});

test.each(['oom', 'has_nan', 'nan_detected', 'output_has_inf', 'timed_out', 'error_occurred'])(
  '`%s: true` fails the case wherever it stands',
  (flag) => {
    const shapes = (value) => [
      { ms: 1, [flag]: value },
      { ms: 1, checks: { [flag]: value } },
      lines('starting', { ms: 1 }, { [flag]: value }),
      lines(`ms,${flag}`, `1,${value}`),
    ];
    for (const content of shapes(true)) expect(() => read(content)).toThrow(`${flag}\` is true`);
    for (const content of shapes(false)) expect(rowsOf(content)).toEqual(['ms 1 ms lower']);
  },
);

test.each(['Metric', ''])('metrics as rows under %j have their directions, and a comparison has none', (title) => {
  const table = [
    `| ${title} | CPU | GPU | Change |`,
    '|-|-|-|-|',
    '| Latency (ms) | 8 | 2 | -75% |',
    '| tok/s | 5 | 20 | +300% |',
  ];
  expect(rowsOf(lines(...table)).filter((row) => /lower|higher/.test(row))).toEqual([
    'variant=cpu latency_ms 8 ms lower',
    'variant=cpu tok_per_s 5 tok/s higher',
    'variant=gpu latency_ms 2 ms lower',
    'variant=gpu tok_per_s 20 tok/s higher',
  ]);
});

test.each([
  [lines('Statistic,avg', 'Latency (ms),8'), ['avg_latency_ms 8 ms lower']],
  [lines('name,fp16', 'conv,8'), ['conv fp16 8']],
  [{ large: { latency_us: { dense: 13 } } }, ['large latency_us.dense 13 us lower']],
])('%j gives %j', (content, rows) => {
  expect(rowsOf(content)).toEqual(rows);
});

test('a faster kernel whose error grows has regressed', () => {
  const table = (ms, error) => lines('name,ms,max_abs_error', `a,${ms},${error}`);
  expect(compared(table(10, 0.001), table(1, 3.5)).verdict).toBe('regressed');
});

test.each([
  [['a', 'b'].map((variant) => ({ batch: 8, variant, ms: 1 }))],
  [['a', 'b'].map((test) => ({ name: 'x', test, ms: 1 }))],
  [['a', 'b', 'Total'].map((op, index) => ({ op, ms: index + 1 }))],
])('the order of the keys in %j changes nothing', (records) => {
  const reversed = records.map((record) => Object.fromEntries(Object.entries(record).reverse()));
  const identities = (runs) => read({ runs }).map(({ benchmark, params }) => ({ benchmark, params }));
  expect(identities(reversed)).toEqual(identities(records));
  expect(identities(records)).toHaveLength(2);
});

test("NVBench's CSV may have its axes anywhere, and a noise only after its time", () => {
  const titles = ['Benchmark', 'Elements', 'Skipped', 'Samples', 'CPU Time (sec)', 'Noise', 'GPU Time (sec)', 'Noise'];
  const rows = [titles, ['copy', 8, 'No', 90, 2, 0.2, 1, 0.1], ['copy', 16, 'No', 80, 4, 0.2, 3, 0.1]];
  const ordered = (...order) => lines(...rows.map((cells) => order.map((index) => cells[index]).join()));
  expect(rowsOf(ordered(6, 7, 3, 4, 5, 2, 1, 0)).sort()).toEqual(rowsOf(ordered(0, 1, 2, 3, 4, 5, 6, 7)).sort());
  expect(rowsOf(ordered(0, 2, 3, 4, 5, 6, 7, 1))).toContain('copy Elements=16 gpu_time 3 s lower');
  expect(() => read(ordered(7, 6, 5, 4, 3, 2, 1, 0))).toThrow(/line 2: .*order of columns/);
});

test("optimum-benchmark's Markdown has the names of its JSON", () => {
  const table = (title, ...rows) => [`## ${title}:`, '', '| metric | value | unit |', '| :- | -: | -: |', ...rows];
  const report = lines(
    '# decode:',
    ...table('memory', '| max_allocated |  512.50 | MB |'),
    ...table('latency', '| count  |  10 |  - |', '| mean   | 0.25 | s |', '| stdev_ | 0.08 |  % |'),
    ...table('throughput', '| throughput | 7.60 | tokens/s |'),
  );
  expect([rowsOf(report), unreadIn(report)]).toEqual([
    [
      'decode max_allocated 512.5 MB lower',
      'decode mean_latency 0.25 s lower',
      'decode throughput 7.6 tokens/s higher',
    ],
    [],
  ]);
});

test('a failure among figures does not make them identity', () => {
  const text = lines('model,bs_1,bs_8', 'a,4.5,OOM', 'b,7.5,24.6');
  expect([read(text).map(({ params }) => params), read(text)[0].failed]).toEqual([
    [{ model: 'a' }, { model: 'b' }],
    '`bs_8` is the text "OOM", not a number.',
  ]);
});
