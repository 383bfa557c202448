import { existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { countsOf } from '../../src/profiles/counts.ts';
import { callsOf, sumOf, timeOf } from '../../src/profiles/profile.ts';
import { loadProfile } from '../../src/runner/profile-files.ts';
import { project, ROOT } from '../support/cli.ts';
import { event, KERNELS, NSYS_API, NSYS_KERNELS, steps, torchTable, trace } from './samples.ts';

const gzip = (json) => gzipSync(JSON.stringify(json));

test('explain reads one profile, or compares two folders, with no config', async () => {
  const slower = steps(2, { kernels: { ...KERNELS, attention: [2, 80] } });
  const { json } = project({
    'base/rank0.json.gz': gzip(trace(steps(2))),
    'base/rank1.json.gz': gzip(trace(steps(2), { rank: 1 })),
    'base/merged-1.trace.json.gz': gzip(trace(steps(4))),
    'base/async_llm.json': { traceEvents: [event('cpu_op', 'tokenize', 0, 9e6)] },
    'base/profiler_out_0.txt': torchTable([['attention', '0.000us', '1.000ms', 1]], '1.000ms'),
    'base/server.log': 'Started\n',
    'base/blob.bin': new Uint8Array(9),
    'head/a/rank0.json': trace(slower),
    'head/a/rank1.json': trace(slower, { rank: 1 }),
  });
  const [one, two] = await Promise.all([json(['explain', 'base/rank0.json.gz']), json(['explain', 'base', 'head'])]);
  expect(one.json).toMatchObject({ totalUs: 1040, busyUs: 1040, idleUs: 10, counts: { kernelLaunches: 20 } });
  expect(one.json.entries[0]).toEqual({ name: 'gemm_128x64', us: 800, calls: 8 });
  expect(two.json).toMatchObject({
    comparable: true,
    reason: null,
    counts: { kernelLaunches: { base: 40, head: 40 } },
  });
  expect(two.json.movers[0]).toEqual({ name: 'attention', baseUs: 400, headUs: 640, baseCalls: 8, headCalls: 8 });
});

test('Python frames hide no event, whatever their names hold', async () => {
  const frames = ['f', '}}, {', 'a "quoted" \\'].map((name) => event('python_function', name, 0, 9, { id: 1 }));
  const { path } = project({
    't.json': { traceEvents: frames.flatMap((frame, n) => [frame, event('kernel', 'k', n, 1)]) },
  });
  expect((await loadProfile(path('t.json'))).entries).toMatchObject([{ name: 'k', us: 3, calls: 3 }]);
});

test("a folder joins nsys's reports", async () => {
  const { dir } = project({ 'k.csv': NSYS_KERNELS, 'api.csv': NSYS_API, 'empty.csv': '' });
  const { totalUs, api, timeline } = await loadProfile(dir);
  expect([totalUs, countsOf(api, false).streamSyncs, timeline]).toEqual([4000, 3, undefined]);
});

test.for([
  ['cut', /rank0\.json\.gz: is truncated/],
  ['huge.json', /over the limit of 2048 MiB/],
  ['huge.txt', /over the limit of 128 MiB/],
  ['logs', /logs: holds no profile/],
  ['rocprofv3', /--output-format csv/],
  ['absent', /no such file/],
  ['pair', /two sides.*pair\/base .*pair\/head$/],
])('%s is refused', async ([name, message]) => {
  const { path } = project({
    'cut/rank0.json.gz': gzip(trace(steps(9))).subarray(0, -40),
    'cut/rank1.json': trace(steps(1)),
    'huge.json': '{"traceEvents": [',
    'huge.txt': 'a;b 1\n'.repeat(100_000),
    'logs/server.log': 'Started\n',
    'rocprofv3/7_results.db': 'SQLite format 3\0',
    'pair/base/cpu.folded': 'a;b 1\n',
    'pair/head/cpu.folded': 'a;b 2\n',
  });
  if (name.startsWith('huge')) truncateSync(path(name), name.endsWith('json') ? 2 ** 31 + 1 : 2 ** 28);
  await expect(loadProfile(path(name))).rejects.toThrow(message);
});

const CORPUS = resolve(ROOT, process.env.PERF_SHARED ?? '../shared', 'profiles');
const expected = existsSync(CORPUS)
  ? readFileSync(join(CORPUS, 'EXPECTED.tsv'), 'utf8')
      .trimEnd()
      .split('\n')
      .slice(1)
      .map((line) => line.split('\t'))
  : [];

/** Each figure as `[value, calls]`. Those that describe the file, not the run, are left out. */
function figuresOf({ tool, entries, totalUs, timeline, gpus, api, launchedEarlier: earlier }) {
  const counts = countsOf(api, tool === 'torch table');
  const tops = ['top', 'top_self', 'top_api'].flatMap((kind) =>
    entries.slice(0, 3).map(({ us, calls, name }, index) => [`${kind}${index + 1}`, [us, calls, name]]),
  );
  return {
    ...Object.fromEntries(tops),
    kernel_time_sum: [totalUs, callsOf(entries)],
    total: [totalUs, callsOf(entries)],
    footer_self_cuda: [totalUs],
    device_rows_sum: [timeOf(entries)],
    kernel_names: [entries.length],
    gpu_span: [timeline?.busyUs + timeline?.idleUs],
    gpu_busy: [timeline?.busyUs],
    gpu_idle: [timeline?.idleUs],
    longest_gap: [timeline?.longestGapUs],
    gpu_devices: [gpus.length],
    gpu_streams: [sumOf(gpus, ({ streams }) => streams)],
    gpu_busy_launched_in_window: [earlier?.busyUs, callsOf(entries) - earlier?.kernels],
    gpu_span_launched_in_window: [earlier?.spanUs],
    kernels_without_launch: [earlier?.kernels],
    kernel_launch_calls: [counts.kernelLaunches],
    graph_launch_calls: [counts.graphLaunches],
    stream_sync_calls: [counts.streamSyncs],
    event_sync_calls: [counts.eventSyncs],
    device_sync_calls: [counts.deviceSyncs],
  };
}

const OF_THE_FILE = /^(uncompressed|naive_column_sum_WRONG|rows|distinct_names|end_minus_start|negative_deltas)$/;

describe.skipIf(expected.length === 0)('real profiles', () => {
  test.for([...new Set(expected.map(([file]) => file))])('%s', { timeout: 120_000 }, async (file) => {
    const figures = figuresOf(await loadProfile(join(CORPUS, file)));
    for (const [, figure, value, , calls, name] of expected.filter(
      (row) => row[0] === file && !OF_THE_FILE.test(row[1]),
    )) {
      expect(figures[figure][0], figure).toBeCloseTo(Number(value), 1);
      if (calls) expect(figures[figure][1], figure).toBe(Number(calls));
      if (name)
        expect(figures[figure][2], figure).toContain(file.startsWith('cpuprofile') ? name.replace(/ \S+$/, '') : name);
    }
  });

  test('the torch tables blame the copy kernel', async () => {
    const files = readdirSync(join(CORPUS, 'torch-table')).sort().reverse();
    const { json } = await project().json(['explain', ...files.map((file) => join(CORPUS, 'torch-table', file))]);
    expect(json.movers[0]).toMatchObject({ baseCalls: 0, headCalls: 640, headUs: 5_773_000 });
  });

  test.for([
    ['base', 'base-again', /^The profiles do not explain[^`]*$/],
    ['base', 'item-per-token', /^`aten::item` is new: 0 → 96 calls/],
    ['base', 'upcast', /^`aten::_to_copy` is new: 0 → 256 calls[^\n]*\nTime in all/],
    ['stacks-base', 'stacks-slow-scheduler', /^`step \(scheduler\.py\)`/],
  ])('PyTorch on a CPU: %s against %s', async ([base, head, expected]) => {
    const files = [base, head].map((name) => join(CORPUS, 'torch-cpu', `${name}.json.gz`));
    expect((await project().cli(['explain', ...files])).stdout).toMatch(expected);
  });

  test('the nsys reports show more syncs, and no faster head', async () => {
    const files = readdirSync(join(CORPUS, 'nsys')).map((file) => [
      `${file.includes('before') ? 'base' : 'head'}/${file}`,
      readFileSync(join(CORPUS, 'nsys', file)),
    ]);
    const { stdout } = await project(Object.fromEntries(files)).cli(['explain', 'base', 'head']);
    expect(stdout).toMatch(
      /^The profiles are not comparable: the capture includes start-up.*\nStream syncs 561 → 1,097;/,
    );
  });
});
