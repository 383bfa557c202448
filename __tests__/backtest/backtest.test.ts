import { existsSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { gate } from '../support/gate.ts';

const flat = (runs, value = 100) => Array(runs).fill(value);
const commit = (run) => `c${String(run).padStart(6, '0')}${'a'.repeat(33)}`;
const STEP = [...flat(8), ...flat(6, 120)];
const JUMPY = [100, 125, 90, 118, 85, 110, 95, 128, 88, 115, 92, 122, 87, 104];

/** `series` maps a name to its unit and values. */
function entries(series, tool = 'customSmallerIsBetter') {
  return Object.values(series)[0][1].map((_, run) => ({
    commit: { id: commit(run) },
    date: Date.UTC(2025, 0, 1 + run),
    tool,
    benches: Object.entries(series).map(([name, [unit, values]]) => ({ name, unit, value: values[run] })),
  }));
}

const dataJs = (suites) => `window.BENCHMARK_DATA = ${JSON.stringify({ lastUpdate: 0, entries: suites }, null, 2)}`;

async function backtest(series, { config, args = [], tool } = {}) {
  const files = {
    'data.js': dataJs({ gpu: entries(series, tool) }),
    ...(config && { '.github/perf-regression.yml': config }),
  };
  const { code, json, stderr } = await project(files).json(['backtest', 'data.js', ...args]);
  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  return { ...json, commits: json.failed.map((run) => run.commit) };
}

describe('a data.js', () => {
  test('fails at a step and not at a fluke, and names the noisy series', async () => {
    const result = await backtest({
      step: ['ms', STEP],
      fluke: ['ms', flat(14).with(4, 150)],
      jumpy: ['ms', JUMPY.with(1, 102)],
    });
    expect(result.runs).toBe(14);
    expect(result.failed).toMatchObject([
      {
        commit: commit(8),
        unconfirmed: false,
        rows: [{ suite: 'gpu', benchmark: 'step', baseline: 100, current: 120 }],
      },
    ]);
    const [step, fluke, jumpy] = result.series;
    expect(step).toMatchObject({ runs: 14, failures: 1, noise: 0, limit: 5, detects: 5, tooNoisy: false });
    expect(fluke).toMatchObject({ failures: 0, tooNoisy: false });
    expect(jumpy).toMatchObject({ failures: 0, tooNoisy: true, limit: jumpy.noise });
    expect(jumpy.detects).toBeGreaterThan(jumpy.limit);
  });

  test('is shown as text that admits to its stand-ins', async () => {
    const data = dataJs({ gpu: entries({ 'late\u001b[2J': ['ms', flat(14).with(13, 130)], jumpy: ['ms', JUMPY] }) });
    const { code, stdout } = await project({ 'data.js': `${data};\n` }).cli(['backtest', 'data.js']);
    expect(code).toBe(0);
    expect(stdout).toMatch(/gpu jumpy .* too noisy to gate/);
    expect(stdout).toMatch(/2025-01-14 00:00 c000013 +too recent to confirm .*30\.0% slower/);
    expect(stdout).toContain('next two recorded values stand in');
    expect(stdout).toMatch(/1 of 14 runs would have failed\. Too noisy to gate: 1 of 2 series\.\n$/);
    expect(stdout).not.toContain('\u001b');
  });

  test('takes direction from the unit, else from the tool', async () => {
    const series = { score: ['points', STEP], ttft: ['ms', STEP], rate: ['tok/s', STEP] };
    const bigger = await backtest(series, { tool: 'customBiggerIsBetter' });
    expect(bigger.series.map(({ better, failures }) => [better, failures])).toEqual([
      ['higher', 0],
      ['lower', 1],
      ['higher', 0],
    ]);
    expect(bigger.caveats[0].text).toContain('`ms`');
    expect((await backtest(series, { tool: 'go' })).series.map(({ failures }) => failures)).toEqual([1, 1, 0]);
  });

  test('converts units, and keeps odd and repeated names apart', async () => {
    const runs = entries({ a: ['ms', flat(6, 1000)] }).map((run, index) => ({
      ...run,
      benches: [
        index < 3 ? { name: '__proto__', unit: 's', value: '1' } : { name: '__proto__', unit: 'ms', value: 1000 },
        { name: 'twice', unit: 'ms', value: 1 },
        { name: 'twice', unit: 'ms', value: 9 },
      ],
    }));
    const { json } = await project({ 'data.json': `{"entries": {"__proto__": ${JSON.stringify(runs)}}}` }).json([
      'backtest',
      'data.json',
    ]);
    expect(json.failed).toEqual([]);
    expect(json.series.map(({ suite, benchmark, runs }) => [suite, benchmark, runs])).toEqual(
      ['__proto__', 'twice', 'twice #2'].map((name) => ['__proto__', name, 6]),
    );
  });

  test('is never executed', async () => {
    const here = project({
      'data.js': 'window.BENCHMARK_DATA = process.getBuiltinModule("fs").writeFileSync("ran", "")',
    });
    const { code, stderr } = await here.cli(['backtest', 'data.js']);
    expect([code, existsSync(here.path('ran'))]).toEqual([2, false]);
    expect(stderr).toContain('never executed');
  });

  test.each([
    ['window.BENCHMARK_DATA = {}', 'has no `entries`'],
    [dataJs({ gpu: entries({ a: ['ms', [1, 'fast']] }) }), 'entries.gpu.1.benches.0.value'],
    [dataJs({ gpu: entries({ a: ['ms', [1]] }) }), 'nothing to replay'],
    ['{"ttft_ms": 4}', 'neither a stored history'],
    [undefined, 'could not be read'],
  ])('that is bad is refused: %#', async (content, message) => {
    const { code, stdout, stderr } = await project(content ? { 'data.js': content } : {}).cli(['backtest', 'data.js']);
    expect([code, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});

describe('the config applies', () => {
  const series = { step: ['ms', STEP] };

  test.each([
    ['a threshold', { args: ['--threshold', '25%'] }],
    ['a level', { config: { rules: [{ benchmark: 'step', level: 'warn' }] } }],
    ['a direction', { config: { rules: [{ suite: 'gpu', better: 'higher' }] } }],
    ['a min-change', { config: { rules: [{ 'min-change': '0.03s' }] } }],
    [
      'a rule for its hardware',
      { config: { rules: [{ hardware: '*H100*', level: 'info' }] }, args: ['--hardware', 'H100 NVL'] },
    ],
    ['a restart', { config: { history: { restart: [{ commit: commit(8) }] } } }],
  ])('%s clears the step', async (_, options) => {
    expect((await backtest(series, options)).commits).toEqual([]);
  });

  test('an ignored run passes the blame on', async () => {
    expect((await backtest(series, { config: { history: { ignore: [commit(8)] } } })).commits).toEqual([commit(9)]);
  });

  test('a limit fails every run beyond it, and an idle rule warns', async () => {
    const result = await backtest(series, { config: { rules: [{ max: '110ms' }, { metric: 'typo', level: 'info' }] } });
    expect(result.commits).toEqual([8, 9, 10, 11, 12, 13].map(commit));
    expect(result.caveats[0]).toMatchObject({ level: 'warning', text: expect.stringContaining('Rule 2') });
  });

  test('a suite that is only read gets no second chance', async () => {
    const config = { suites: { gpu: { results: 'out.json' } } };
    expect((await backtest({ fluke: ['ms', flat(9).with(4, 150)] }, { config })).commits).toEqual([commit(4)]);
  });
});

test('a store is replayed, where a step that launches reproduced fails though the next run took it back', async () => {
  const here = project({ '.github/perf-regression.yml': { suites: { decode: { run: 'cat result.json' } } } });
  for (const value of [100, 100, 130, 100]) {
    here.write({ 'result.json': { ttft_ms: value } });
    expect((await here.cli(['run', '--save', '--store', 'store', '--hardware', 'H100'])).code).toBe(0);
  }
  const { json } = await here.json(['backtest', '--store', 'store']);
  expect(json.failed).toMatchObject([{ hardware: 'H100', rows: [{ metric: 'ttft_ms', change: 30 }] }]);
  const file = `store/${readdirSync(here.path('store')).find((name) => name.endsWith('.json'))}`;
  expect((await here.json(['backtest', file])).json).toEqual(json);
  for (const source of [[file], ['--store', 'store']]) {
    expect(await here.cli(['backtest', ...source, '--hardware', 'A100'])).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('A100'),
    });
  }
});

test('a size has no noise, rather than an unknown one', async () => {
  const repo = gate();
  for (const size of [1000, 1001]) await repo.main({ a: { engine_size_bytes: size } });
  expect((await repo.json(['backtest', '--store', 'store'])).json.series).toMatchObject([{ noise: 0, limit: 5 }]);
});

test('long names that differ only at their ends are told apart', async () => {
  const names = [1, 16].map((batch) => `${'very/long/'.repeat(25)}batch=${batch}`);
  const data = dataJs({ gpu: entries(Object.fromEntries(names.map((name) => [name, ['ms', STEP]]))) });
  const { stdout } = await project({ 'data.js': data }).cli(['backtest', 'data.js']);
  for (const name of names) expect(stdout.split(`${name} `)).toHaveLength(3);
});
