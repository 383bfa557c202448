import { expect, test } from 'vitest';
import { lines, read, rowsOf } from './reading.ts';

const CLEAN = ['prefill batch=1 ttft_ms 1412.5 ms lower', 'decode batch=8 ttft_ms 1.125 ms lower'];

test.each([
  ['tabs', 'name\tbatch\tttft_ms\nprefill\t1\t1412.5\ndecode\t8\t1.125'],
  ['semicolons and decimal commas', 'sep=;\nname;batch;ttft_ms\nprefill;1;1.412,5\ndecode;8;1,125\n'],
  ['thousands separators', 'name,batch,ttft_ms\nprefill,1,"1,412.5"\ndecode,8,1.125\n'],
  [
    'a title, empty rows and a footnote',
    'Nightly run, March\n,,\nname,batch,ttft_ms\n\nprefill,1,1412.5\n,,\ndecode,8,1.125\nSource: the rack,,\n',
  ],
  ['header case and padding', 'NAME , Batch , TTFT (MS)\nprefill , 1 , 1412.5\ndecode , 8 , 1.125\n'],
  [
    'Markdown in a fence',
    '```\n| name | batch | ttft_ms |\n|---|--:|--:|\n| prefill | 1 | 1412.5 |\n| decode | 8 | 1.125 |\n```\n',
  ],
  ['a repeated header', 'name,batch,ttft_ms\nprefill,1,1412.5\nname,batch,ttft_ms\ndecode,8,1.125\n'],
  ['a row of units', 'name,batch,ttft_ms\n,,ms\nprefill,1,1412.5\ndecode,8,1.125\n'],
  [
    'an index, a key and a column of text after the figures',
    ',name,batch,api_key,ttft_ms,cache\n0,prefill,1,k1,1412.5,paged\n1,decode,8,k2,1.125,paged\n',
  ],
  ['a line break in a cell', 'name,notes,batch,ttft_ms\nprefill,"one\ntwo",1,1412.5\ndecode,,8,1.125\n'],
  ['a total', 'name,batch,host,ttft_ms\nprefill,1,a,1412.5\ndecode,8,a,1.125\nTotal,9,,1413.625\n'],
  ['one metric a row', 'name,batch,metric,value,unit\nprefill,1,ttft_ms,1412.5,ms\ndecode,8,ttft_ms,1.125,ms\n'],
  [
    'a log around it',
    'loading, please wait\nready\nname,batch,ttft_ms\nprefill,1,1412.5\ndecode,8,1.125\nall done, bye\n',
  ],
])('a table with %s reads as the clean one', (_, text) => {
  expect(rowsOf(text)).toEqual(CLEAN);
});

test.each([
  ['repeated rows give a median', lines('run,latency_ms', '1,9', '2,1', '3,2'), ['latency_ms 2 ms lower']],
  ['one column holds samples', lines('latency_ms', '9', '1', '2'), ['latency_ms 2 ms lower']],
  [
    'whole numbers that tell rows apart are parameters',
    lines('experts,tps', '2,9', '4,7'),
    ['experts=2 tps 9 tok/s higher', 'experts=4 tps 7 tok/s higher'],
  ],
  ...[
    ['message_bytes', 1024, 4096],
    ['node_count', 1, 2],
    ['version', 'v1', 'v2'],
    ['step', 'prefill', 'decode'],
    ['id', 'naive', 'fused'],
    ['node', 'conv', 'relu'],
    ['url', '/a', '/b'],
  ].map(([name, a, b]) => [
    `rows that differ only in ${name} are not repeats`,
    lines(`${name},time_us`, `${a},1.5`, `${b},9.5`),
    [`${name}=${a} time_us 1.5 us lower`, `${name}=${b} time_us 9.5 us lower`],
  ]),
  [
    'steps that only count are repeats',
    lines('step,id,time_us', '1,a1f,9', '2,b2e,1', '3,c3d,2'),
    ['time_us 2 us lower'],
  ],
  [
    'two Markdown tables are two benchmarks',
    lines(...[9, 1].flatMap((time) => ['## Phase', '| batch | time_ms |', '|-|-|', `| 1 | ${time} |`])),
    ['batch=1 block=1 time_ms 9 ms lower', 'batch=1 block=2 time_ms 1 ms lower'],
  ],
  [
    'what is read off a run is no part of its identity',
    lines('name,gpu_util,time_ms,max_abs_diff,gpu_temperature', 'a,91,1,0,60', 'a,93,3,0,62'),
    ['a gpu_util 92', 'a time_ms 2 ms lower', 'a max_abs_diff 0 lower', 'a gpu_temperature 61'],
  ],
  ['other numbers are shown', lines('name,score', 'a,9', 'b,7'), ['a score 9', 'b score 7']],
  ['a cell may carry its unit', lines('name,wait', 'a,12.5 ± 0.5 us'), ['a wait 12.5 us lower']],
])('%s', (_, text, rows) => {
  expect(rowsOf(text)).toEqual(rows);
});

test.each([
  [lines('name,ttft_ms', 'a,"1,234"'), /line 2: .*"1,234".*ambiguous/],
  [lines('name,ttft_ms', 'a,1.5', 'b,1,5'), /line 3: .*2 columns and this row has 3/],
  ['name,batch,ttft_ms\na,1,1.5\nb,8', /line 3: .*truncated/],
  ['name,ttft_ms\na,1.5\n"b,', /line 3: .*never closed/],
  [lines('name,ttft_ms', 'b,OOM'), /line 2: .*"OOM"/],
  [lines('name,batch,ttft_ms', 'b,1,'), /line 2: .*no metric/],
  [lines('name,ttft_ms', 'a,nan'), /NaN/],
  [lines('name,ttft_ms,status', 'a,0,FAILED'), /FAILED/],
  [lines('name,ttft_ms,errors', 'a,1,3'), /`errors` is 3/],
  [lines('metric,value', 'ttft_ms,1', 'Failed,99'), /line 3: .*`failed` is 99/],
  [lines('name,ttft_ms,status', 'a,0.2,CUDA out of memory'), /out of memory/],
  [lines('name,ttft_ms,TTFT (ms)', 'a,1,2'), /two columns/],
  [lines('name,ttft_ms'), /no rows/],
  [lines('index, memory.used [MiB]', '0, 512 MiB'), /describes devices/],
])('%j is refused', (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});
