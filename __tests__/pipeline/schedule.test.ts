import { expect, test } from 'vitest';
import { gate } from '../support/gate.ts';
import { RESULT, withSuites } from '../support/launches.ts';

test('warm-ups are thrown away, and repeats go round-robin', async () => {
  const run = await gate({}, { warmup: 1, repeats: 3 }).pr({ a: [900, 10, 30, 11], b: [900, 20] });
  expect(run.launches).toBe('a b a b a b a b');
  expect(run.by('case', 'current')).toEqual({ a: 11, b: 20 });
  expect(run.stderr).toMatch(/\[2\/8, about .* left\] decode case=b \(warm-up\)/);
});

test('only suspects are launched again, up to twice, and not back to back', async () => {
  const repo = gate();
  await repo.main({ a: 100, b: 100, c: 100, d: 100 });
  const run = await repo.pr({ a: 130, b: [130, 100], c: 100, d: 100 });
  expect(run.launches).toBe('a b a b c d a');
  expect(run.by('case')).toEqual({ a: 'regressed', b: 'unsure', c: 'unchanged', d: 'unchanged' });
  expect(run.row.launches).toEqual([130, 130, 130]);
});

test('a suspect whose further launch crashes is not cleared', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  const run = await repo.pr({ a: [130, 'crash'] });
  expect(run.rows.map((row) => row.status)).toEqual(['failed', 'regressed']);
  expect(run.row.reason).toMatch(/when launched again.*out of memory/s);
});

test('a spent budget keeps what was measured, names the rest, and clears no suspect', async () => {
  const repo = gate();
  await repo.main({ a: 100, b: 100 });
  repo.top.budget = '500ms';
  const run = await repo.pr({ a: 130, b: 100 }, [], { PAUSE: '0.6' });
  expect(run).toMatchObject({ verdict: 'error', launches: 'a' });
  expect(run.by('case')).toEqual({ a: 'regressed', b: 'failed' });
  expect(run.by('case', 'reason')).toEqual({
    a: 'it could not be launched again',
    b: 'not measured: the budget of 0.5 s was spent',
  });
  expect(run.json.minutes).toBeGreaterThanOrEqual(0.01);
});

test('an unconfirmed slowdown on main is not recorded', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  repo.top.budget = '500ms';
  await repo.main({ a: 130 }, [], { PAUSE: '0.6' });
  expect((await repo.pr({ a: 100 })).row.recent).toEqual([100]);
});

test('under a tight budget, confirming a suspect comes before another case', async () => {
  const repo = gate();
  await repo.main({ a: 100, b: 100 });
  repo.top.budget = '5.9s';
  // However slow the machine, there is no room for b: three launches take the whole budget.
  const run = await repo.pr({ a: 130, b: 100 }, [], { PAUSE: '2' });
  expect(run.launches).toMatch(/^a a( a)?$/);
  expect(run.by('case')).toEqual({ a: 'regressed', b: 'failed' });
});

test('a tight budget is not spent on warm-ups alone', async () => {
  const repo = gate({ budget: '2s' }, { warmup: 1 });
  const run = await repo.pr(Object.fromEntries([...'abcdefgh'].map((name) => [name, 100])), [], { PAUSE: '0.3' });
  expect(run.launches).toMatch(/^a a/);
  expect(run.by('case')).toMatchObject({ a: 'new', h: 'failed' });
});

test("under a tight budget, a suspect's repeats come before another case", async () => {
  const repo = gate();
  const others = Object.fromEntries([...'bcdefgh'].map((name) => [name, 100]));
  await repo.main({ a: 100 });
  repo.top.budget = '2s';
  repo.suite.repeats = 3;
  expect((await repo.pr({ a: 130, ...others }, [], { PAUSE: '0.3' })).launches).toMatch(/^a a/);
});

test('files are still read once the budget is spent', async () => {
  const suites = { launched: { run: `sleep 0.6; ${RESULT} > out.json; ${RESULT}` }, read: { results: 'out.json' } };
  const { rows } = await withSuites(suites, {}, { budget: '500ms' }).measure();
  expect(rows.map((row) => row.status)).toEqual(['new', 'new']);
});

test('a matrix has include and exclude as in a workflow', async () => {
  const matrix = {
    batch: [1, 8],
    dtype: ['bf16', 'fp8'],
    exclude: [{ batch: '1', dtype: 'fp8' }],
    include: [
      { batch: 8, paged: true },
      { batch: 64, dtype: 'fp8' },
    ],
  };
  const { rows } = await gate({}, { matrix }).pr({ only: 1 });
  expect(rows.map((row) => row.params)).toEqual([
    { batch: 1, dtype: 'bf16' },
    { batch: 8, dtype: 'bf16', paged: true },
    { batch: 8, dtype: 'fp8', paged: true },
    { batch: 64, dtype: 'fp8' },
  ]);
});

test('what looks like a secret is hidden in the report', async () => {
  const run = 'echo "bad login with $HF_TOKEN" >&2; false --api-key abc123def456';
  const { stdout, row } = await gate({}, { run }).pr({ a: 1 }, [], { HF_TOKEN: 'plain-words-here' });
  expect(row.reason).toContain('bad login with $HF_TOKEN');
  expect(stdout).not.toMatch(/plain-words-here|abc123def456/);
});

test('hosts that take turns do not excuse far more than they differ by', async () => {
  const repo = gate();
  const runs = [];
  for (const ms of [100, 130, 100, 130, 100]) runs.push(await repo.main({ a: ms }));
  expect(runs[1].caveats).toMatch(/A confirmed step since the previous run made/);
  expect((await repo.pr({ a: 135 })).row.status).toBe('unsure');
  expect((await repo.pr({ a: 160 })).verdict).toBe('regressed');
});
