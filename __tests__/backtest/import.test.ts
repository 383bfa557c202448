import { existsSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { parseDataJs } from '../../src/backtest/data-js.ts';
import { importDataJs } from '../../src/backtest/import.ts';
import { readStore } from '../../src/baseline/folder-store.ts';
import { project } from '../support/cli.ts';
import { commitOf } from '../support/history.ts';

const runsOf = (count, tool, bench, from = 0) =>
  Array.from({ length: count }, (_, i) => ({
    commit: { id: commitOf(from + i) },
    date: Date.UTC(2020, 0, 2 + from + i),
    tool,
    benches: [bench],
  }));
const dataJs = (entries) => `window.BENCHMARK_DATA = ${JSON.stringify({ entries }, null, 2)}`;
const DECODE = { name: 'decode', unit: 'ms', value: 100 };
const custom = (count, from) => runsOf(count, 'customSmallerIsBetter', DECODE, from);
const TARGET = ['--store', 'store', '--hardware', 'H100'];
const withResult = (result, data) =>
  project({
    '.github/perf-regression.yml': { suites: { gpu: { run: 'cat out.json' } } },
    'out.json': result,
    'data.js': data,
  });

test('a long history becomes the baseline and the year, however often it is imported', async () => {
  const here = withResult([{ ...DECODE, value: 120 }], dataJs({ Benchmark: custom(300) }));
  expect((await here.json(['import', 'data.js', ...TARGET])).json).toEqual({
    hardware: 'H100',
    runs: 300,
    series: 1,
    caveats: [],
  });
  here.write({ 'data.js': dataJs({ Benchmark: custom(60, 250) }) });
  expect((await here.cli(['import', 'data.js', ...TARGET])).stdout).toMatch(/^Imported 60 runs of 1 series/);
  const [{ runs }] = await readStore(here.path('store'));
  expect(runs.map(({ commit }) => commit)).toEqual(Array.from({ length: 100 }, (_, i) => commitOf(210 + i)));

  const { json } = await here.json(['run', ...TARGET]);
  expect(json.rows).toMatchObject([{ suite: 'gpu', benchmark: 'decode', baseline: 100, status: 'regressed' }]);
  await here.cli(['report', '--store', 'store', '--csv', 'out.csv']);
  expect(parse(here.read('out.csv'), { columns: true })).toHaveLength(210 / 7 + 100);
});

test.for([
  [
    'googlecpp',
    { name: 'BM_gemm/8', unit: 'us/iter', value: 5 },
    { context: {}, benchmarks: [{ name: 'BM_gemm/8', real_time: 10, cpu_time: 10, time_unit: 'us' }] },
  ],
  [
    'pytest',
    { name: 't.py::test_a', unit: 'iter/sec', value: 4 },
    { benchmarks: [{ fullname: 't.py::test_a', stats: { mean: 0.5, median: 0.5 } }] },
  ],
])("a history of %s continues with that tool's own output", async ([tool, bench, result]) => {
  const here = withResult(result, dataJs({ Benchmark: runsOf(6, tool, bench) }));
  await here.cli(['import', 'data.js', ...TARGET]);
  const { rows } = (await here.json(['run', ...TARGET])).json;
  expect(rows.filter(({ status }) => status !== 'new')).toMatchObject([{ status: 'regressed', change: 100 }]);
});

const suite = (name, cells = [{}]) => ({ name, cells });
const imported = (entries, suites) => importDataJs(parseDataJs(dataJs(entries), 'data.js', 'H100'), suites, 'data.js');

test('a date in seconds is not taken for one in 1970', () => {
  const [run] = custom(1);
  expect(imported({ a: [{ ...run, date: run.date / 1000 }] }, []).whole.runs[0].time).toBe('2020-01-02T00:00:00.000Z');
});

test('suites share the run of a commit, and a commit that ran twice has two', () => {
  const { whole } = imported({ a: [...custom(3), ...custom(1, 2)], b: custom(2, 1).reverse(), empty: [] }, []);
  expect(whole.runs.map(({ commit }) => commit)).toEqual([0, 1, 2, 2].map(commitOf));
  expect(whole.cases[1].runs).toEqual(whole.cases[0].runs.slice(1, 3));
});

test.for([
  [{ a: custom(1), b: custom(1) }, [suite('a'), suite('c')], /`b` until the config has a suite of that name/],
  [{ a: custom(1) }, [suite('x', [{ batch: 1 }, { batch: 2 }])], /`x` has a matrix/],
  [{ a: runsOf(1, 'cargo', DECODE) }, [suite('a')], /its tool was `cargo`/],
])('a history that new runs will not continue says so: %#', ([entries, suites, message]) => {
  expect(imported(entries, suites).caveats).toEqual([{ level: 'warning', text: expect.stringMatching(message) }]);
});

test.for([
  [dataJs({ a: custom(1) }), [], 'names no hardware'],
  [dataJs({ a: [] }), TARGET, 'nothing to import'],
  [dataJs({ a: [{ ...custom(1)[0], commit: { id: 'v1.2' } }] }), TARGET, '`v1.2`'],
  ['{"ttft_ms": 4}', TARGET, 'is not the data.js'],
])('what cannot be imported is refused, and nothing is written: %#', async ([data, flags, message]) => {
  const here = project({ 'data.js': data });
  const result = await here.cli(['import', 'data.js', '--store', 'store', ...flags]);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(here.path('store'))).toBe(false);
});
