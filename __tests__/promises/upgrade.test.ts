import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, ROOT } from '../support/cli.ts';

// Each release wrote its store, with `run --save` over every input that it could read: one suite for each file.

const FIXTURES = join(ROOT, '__tests__/fixtures');
const RUN = ['run', '--config', 'perf.yml', '--store', 'store', '--hardware', 'H100'];

function upgraded(config = {}, release = '1.0.0', inputs = 'inputs') {
  const folder = project();
  cpSync(join(FIXTURES, inputs), folder.dir, { recursive: true });
  cpSync(join(FIXTURES, `releases/${release}/readers`), folder.path('store'), { recursive: true });
  const { cases, failures = [] } = JSON.parse(folder.read(`store/${readdirSync(folder.path('store'))[0]}`));
  const suites = Object.fromEntries([...cases, ...failures].map(({ suite }) => [suite, { results: suite }]));
  folder.write({ 'perf.yml': { ...config, suites } });
  return folder;
}

const statuses = (rows, suite) =>
  rows.filter((row) => row.suite === suite).map(({ metric, status }) => `${metric} ${status}`);

test.each(['100%', 60])('upgrading alone passes with min-compared at %s', async (least) => {
  const { code, json } = await upgraded({ 'min-compared': least }).json(RUN);
  expect([code, json.verdict]).toEqual([0, 'passed']);
  expect(statuses(json.rows, 'index-sweep.base.csv')).toEqual(Array(3).fill('latency_ms new'));
  expect(statuses(json.rows, 'total-row.base.csv')).toEqual(Array(2).fill('ttft_ms unchanged'));
  expect(json.caveats.filter(({ text }) => text.startsWith('An earlier release'))).toHaveLength(1);
});

test('upgrading from 1.1.0 passes, and a series that means the same keeps its history', async () => {
  const folder = upgraded({}, '1.1.0', 'misreads');
  const { code, json } = await folder.json(RUN);
  expect([code, json.verdict]).toEqual([0, 'passed']);
  expect(statuses(json.rows, 'row-renamed.base.csv')).toEqual(Array(3).fill('mean_microseconds unchanged'));
  expect(statuses(json.rows, 'go-runs-merged.base.md')).toEqual(Array(3).fill('ns/op new'));

  folder.write({ 'reading-as-identity.base.csv': folder.read('reading-as-identity.head.csv') });
  expect((await folder.json(RUN)).json.verdict).toBe('regressed');
});

test('a corrected direction or unit uses the stored values, and a dropped metric is still missing', async () => {
  const folder = upgraded();
  folder.write({
    'names.json': { ...JSON.parse(folder.read('names.json')), tokens_per_gpu_s: 6 },
    'accuracy-falls.base.json': { latency_ms: 100.5 },
  });
  const { rows } = (await folder.json(RUN)).json;
  expect(rows.filter(({ status }) => /regressed|missing|incomparable/.test(status))).toMatchObject([
    { metric: 'gsm8k_accuracy', status: 'missing' },
    { metric: 'tokens_per_gpu_s', status: 'regressed', baseline: 12.5, unit: 'tok/s' },
  ]);
});

test('once main has recorded them, the new series are held to the usual rules', async () => {
  const folder = upgraded();
  await folder.cli([...RUN, '--save']);
  folder.write({ 'index-sweep.base.csv': ',latency_ms\n1,10.1\n8,30.5\n128,400.5\n' });
  const { json } = await folder.json(RUN);
  expect(json.rows.filter(({ status }) => status === 'missing')).toMatchObject([{ params: { index: 64 } }]);
  expect(json.rows.find(({ metric }) => metric === 'tokens_per_gpu_s').recent).toEqual([12.5, 12.5]);
});
