import { expect, test } from 'vitest';
import { gate } from '../support/gate.ts';

test('first run, clean PR, slow PR; and a PR never becomes its own baseline', async () => {
  const repo = gate();
  expect(await repo.pr({ a: 100 })).toMatchObject({ verdict: 'not-compared', code: 0, row: { status: 'new' } });
  expect(await repo.main({ a: 100 })).toMatchObject({ verdict: 'not-compared', code: 0, launches: 'a a a' });
  expect(await repo.pr({ a: 101 })).toMatchObject({ verdict: 'passed', code: 0, launches: 'a' });
  for (const _ of [1, 2]) {
    expect(await repo.pr({ a: 120 })).toMatchObject({
      verdict: 'regressed',
      code: 1,
      row: { baseline: 100, current: 120, change: 20 },
    });
  }
});

test('a new case and new hardware get grace, each in its own words', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  const added = await repo.pr({ a: 100, b: 900 });
  expect(added.verdict).toBe('passed');
  expect(added.by('case', 'reason').b).toContain('a new case');
  const other = await repo.pr({ a: 150 }, ['--hardware', 'H100 PCIe']);
  expect(other).toMatchObject({ verdict: 'not-compared', json: { baselines: [{ state: 'new-hardware' }] } });
});

test("a result's own parameter never hides the case's", async () => {
  const repo = gate({ rules: [{ where: { case: 'a' }, level: 'info' }] });
  const result = (value) => ({ params: { case: 'b' }, metrics: { ttft_ms: { value } } });
  await repo.main({ a: result(100), b: result(100) });
  expect((await repo.pr({ a: result(200), b: result(200) })).rows.map((row) => [row.params, row.status])).toEqual([
    [{ case: 'a', 'result.case': 'b' }, 'info'],
    [{ case: 'b' }, 'regressed'],
  ]);
});

test('limits need no baseline', async () => {
  const repo = gate({ rules: [{ max: '1s' }] });
  expect((await repo.pr({ a: 900 })).verdict).toBe('passed');
  expect(await repo.pr({ a: 1100 })).toMatchObject({ verdict: 'regressed', launches: 'a a a' });
  expect((await repo.pr({ a: [1100, 900] })).row.status).toBe('unsure');
});

test('a failed case stops no other, and never enters the baseline', async () => {
  const repo = gate();
  await repo.main({ a: 100, b: 100, c: 100 });
  const broken = await repo.main({ a: 'crash', b: 0, c: 200 });
  expect(broken).toMatchObject({ verdict: 'error', code: 1 });
  expect(broken.by('case')).toEqual({ a: 'failed', b: 'failed', c: 'regressed' });
  const next = await repo.pr({ a: 100, b: 100, c: 200 });
  expect(next.by('case', 'baseline')).toEqual({ a: 100, b: 100, c: 200 });
  expect(next.rows.map((row) => row.measured !== undefined)).toEqual([true, true, false]);
});

test('launches that disagree about their metrics fail the case', async () => {
  const { row } = await gate({}, { repeats: 2 }).pr({ a: [{ a_ms: 1, b_ms: 1 }, { a_ms: 1 }] });
  expect(row).toMatchObject({ status: 'failed', reason: expect.stringContaining('launch 2 did not give `b_ms`') });
});

test('cases that are skipped or removed are counted, and keep their history', async () => {
  const repo = gate();
  await repo.main({ a: 100, b: 100, c: 100 });
  const partial = await repo.pr({ a: 100, b: 100 }, ['--only', '{ where: { case: a } }']);
  expect(partial).toMatchObject({ verdict: 'passed', launches: 'a' });
  expect(partial.by('case')).toEqual({ a: 'unchanged', b: 'skipped', c: 'removed' });
  await repo.main({ a: 100, b: 100 }, ['--only', 'where: { case: a }']);
  expect((await repo.pr({ a: 100, b: 100 })).by('case')).toEqual({ a: 'unchanged', b: 'unchanged' });
  expect((await repo.pr({ a: 100, b: 100, c: 150 })).by('case').c).toBe('regressed');
});

test('under min-compared, a run that launched nothing fails, and claims no knowledge of noise', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  repo.top['min-compared'] = '80%';
  const only = ['--only', 'hardware: A100'];
  expect(await repo.pr({ a: 100 }, only)).toMatchObject({ verdict: 'not-compared', code: 1 });
  const { stdout } = await repo.cli(['run', '--store', 'store', '--hardware', 'H100', ...only]);
  expect(stdout).toContain('old, 1 run)');
});

test('a metric that main has dropped is missing only until then', async () => {
  const repo = gate();
  await repo.main({ a: { a_ms: 1, b_ms: 1 } });
  expect((await repo.pr({ a: { a_ms: 1 } })).verdict).toBe('changed');
  expect(await repo.main({ a: { a_ms: 1 } })).toMatchObject({ verdict: 'passed', code: 0 });
  expect((await repo.pr({ a: { a_ms: 1 } })).by('metric')).toEqual({ a_ms: 'unchanged' });
});

test('less work is not a speed-up', async () => {
  const serve = (tokens, ms) => ({
    ...{ model_id: 'm', tokenizer_id: 'm', num_prompts: 10, completed: 10, request_throughput: 2 },
    ...{ total_input_tokens: 1000, total_output_tokens: tokens, mean_ttft_ms: ms },
  });
  const repo = gate();
  await repo.main({ a: serve(1000, 100) });
  expect((await repo.pr({ a: serve(990, 100) })).verdict).toBe('passed');
  const less = await repo.pr({ a: serve(500, 50) });
  expect(less.verdict).toBe('changed');
  expect(less.by('metric', 'reason').mean_ttft_ms).toMatch(/amount of work .* is `500`, and was `1000`/);
});

test('a step on main is announced, is the level at once, and hides no further slowdown', async () => {
  const repo = gate();
  for (const ms of [100, 101, 100]) await repo.main({ a: ms });
  const step = await repo.main({ a: 130 });
  expect(step).toMatchObject({ verdict: 'passed', code: 0, row: { status: 'regressed', level: 'warn' } });
  expect(step.caveats).toMatch(/confirmed step .*`ttft_ms` of `decode case=a` \(\+(29|30)\.\d%\)/);
  expect(step.json.steps).toMatchObject([{ culprit: null, rows: [{ metric: 'ttft_ms', method: 'history' }] }]);
  expect((await repo.pr({ a: 130 })).verdict).toBe('passed');
  expect((await repo.pr({ a: 145 })).verdict).toBe('regressed');
});

test('a fluke on main neither becomes the level nor disarms the next PR', async () => {
  const repo = gate();
  for (let run = 0; run < 5; run++) await repo.main({ a: 100 });
  expect(await repo.main({ a: [150, 100] })).toMatchObject({ launches: 'a a', row: { status: 'unsure' } });
  expect(await repo.pr({ a: 120 })).toMatchObject({ verdict: 'regressed', row: { baseline: 100 } });
});

test('slow creep is reported on main', async () => {
  const repo = gate({}, { run: undefined, results: 'queue/a' });
  const runs = [];
  for (let run = 0; run < 14; run++) runs.push(await repo.main({ a: 100 * 1.012 ** run }));
  expect(runs.flatMap(({ rows }) => rows).filter(({ status }) => status === 'regressed')).toEqual([]);
  expect(runs.at(-1).caveats).toMatch(/Slow creep since .*`ttft_ms`/);
});

test('a size needs no second launch, on main or on a PR', async () => {
  const repo = gate();
  expect((await repo.main({ a: { engine_size_bytes: 1000 } })).launches).toBe('a');
  expect(await repo.pr({ a: { engine_size_bytes: 1100 } })).toMatchObject({ verdict: 'regressed', launches: 'a' });
});
