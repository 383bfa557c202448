import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { baselinesOf, recordedBy } from '../support/github/stored.ts';
import {
  BENCH,
  byModel,
  CONFIG,
  engine,
  expectEnd,
  launches,
  recordMain,
  story,
  times,
} from '../support/github/story.ts';

story('main records, a slow PR goes red, and its fix turns the same comment green', async ({ hub }) => {
  const main = hub.push();
  const first = expectEnd(await main.job(), 'not-compared');
  expect(first.report.baselines).toMatchObject([{ hardware: 'H100', state: 'first-run' }]);
  expect(recordedBy(first)).toEqual([main.sha]);

  const pull = hub.openPull(times({ llama: 52 }));
  const slow = expectEnd(await pull.job(), 'regressed');
  expect(slow.outputs.regressions).toBe('1');
  expect(slow.report.rows).toMatchObject([
    { params: { model: 'llama' }, status: 'regressed', baseline: 40, current: 52, change: expect.closeTo(30) },
    { params: { model: 'qwen' }, status: 'unchanged', baseline: 60, current: 60, change: 0 },
  ]);
  expect(launches(slow).sort()).toEqual(['llama', 'llama', 'llama', 'qwen']);
  expect(slow.errors.join()).toContain('ttft_ms');
  for (const text of [pull.comment, slow.summary, slow.markdown]) {
    expect(text).toMatch(/model=llama.*40 ms.*52 ms.*30(\.0)?% slower/);
    expect(text).toContain(main.sha.slice(0, 7));
  }
  expect(baselinesOf(slow)).toEqual([]);

  const [{ id }] = pull.comments;
  const fixed = expectEnd(await pull.push(times({ llama: 40.4 })).job({}, { post: true }), 'passed');
  expect(pull.comments).toMatchObject([{ id }]);
  expect(pull.comment).not.toMatch(/30(\.0)?% slower/);
  expect(pull.comment).toContain(pull.head.slice(0, 7));
  expect(fixed).toMatchObject({ errors: [], warnings: [], outputs: { regressions: '0' }, post: { code: 0 } });
});

story('a PR makes at most 15 REST calls, with 2 cases or with 100', async ({ hub }) => {
  const wide = { matrix: { model: ['llama', 'qwen'], batch: Array.from({ length: 50 }, (_, i) => i) } };
  const counts = [];
  for (const suite of [{}, wide]) {
    await hub.push(engine({ llama: 40, qwen: 60 }, {}, suite)).job();
    const { calls } = expectEnd(await hub.openPull().job(), 'passed');
    expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(15);
    counts.push(calls.length);
  }
  expect(counts[1]).toBe(counts[0]);
});

story('a new model gets grace, and the others are still gated', async ({ hub }) => {
  await recordMain(hub);
  const edited = { 'bench.sh': `${BENCH}# For gemma\n` };
  const pull = hub.openPull({ ...engine({ llama: 40, qwen: 60, gemma: 900 }), ...edited });
  expect(byModel(expectEnd(await pull.job(), 'passed'))).toEqual({
    llama: 'unchanged',
    qwen: 'unchanged',
    gemma: 'new',
  });
  expect(pull.comment).toContain('2 of 3');
  expect(pull.comment.split('<details>')[0]).toMatch(/edits the benchmark that judges it: .*bench\.sh/);

  expectEnd(await pull.push(times({ qwen: 90 })).job(), 'regressed');
});

story('each GPU is held against its own history, whichever main last landed on', async ({ hub }) => {
  await hub.push().job({ hardware: 'NVIDIA H100 PCIe' });
  const pull = hub.openPull();
  const other = expectEnd(await pull.job({ hardware: 'NVIDIA H100 NVL' }), 'not-compared');
  expect(other.report.baselines).toMatchObject([{ state: 'new-hardware' }]);
  expect(other.warnings).not.toEqual([]);
  expect(pull.comment).toContain('H100 NVL');
  expectEnd(await pull.job({ hardware: 'NVIDIA H100 NVL', 'min-compared': 1 }), 'not-compared', 1);

  await hub.push(times({ llama: 20 })).job({ hardware: 'NVIDIA H100 NVL' });
  expect(byModel(await pull.job({ hardware: 'NVIDIA H100 PCIe' }), 'baseline').llama).toBe(40);
  expect(byModel(await pull.job({ hardware: 'NVIDIA H100 NVL' }), 'baseline').llama).toBe(20);
});

story('a crashed case is an error, and the finished cases are still reported', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 'crash' }));
  expect(byModel(expectEnd(await pull.job(), 'error'))).toEqual({ llama: 'failed', qwen: 'unchanged' });
  expect(pull.comment).toContain('out of memory');
});

story('fail-on decides only the exit code', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }));
  expect(expectEnd(await pull.job({ 'fail-on': 'error' }), 'regressed', 0).errors).toEqual([]);
  pull.commit(times({ llama: 'crash' }));
  expectEnd(await pull.job({ 'fail-on': 'error' }), 'error', 1);
  expectEnd(await pull.job({ 'fail-on': 'never' }), 'error', 0);
});

story('an inconclusive run has its output, and fails only under `fail-on: inconclusive`', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull({ 'added.txt': 'new' });
  const strict = { 'fail-on': 'inconclusive' };
  expect(expectEnd(await pull.job(strict), 'passed', 0).outputs.inconclusive).toBe('false');
  // The base does not build, so no case gets the pairs that it must have.
  const unpaired = { pairing: 'always', build: 'test -e added.txt' };
  expect(expectEnd(await pull.job(unpaired), 'passed', 0).outputs.inconclusive).toBe('true');
  const job = expectEnd(await pull.job({ ...unpaired, ...strict }), 'passed', 1);
  expect(job.errors.join()).toContain('Inconclusive');
});

story("the README's inputs need no config file, and a bare copy of action.yml and dist/ runs them", async ({ hub }) => {
  const action = join(hub.dir, 'bare');
  for (const path of ['action.yml', 'dist']) cpSync(join(ROOT, path), join(action, path), { recursive: true });
  const inputs = { matrix: 'model: [llama, qwen]\n', run: './bench.sh > "$PERF_OUTPUT"', threshold: '25%' };
  await hub.push({ [CONFIG]: null }).job(inputs, { action });

  const job = expectEnd(
    await hub.openPull(times({ llama: 48, qwen: 90 })).job(inputs, { action, post: true }),
    'regressed',
  );
  expect(byModel(job)).toEqual({ llama: 'unchanged', qwen: 'regressed' });
  expect(job.post.code).toBe(0);
});

story('`only` runs some cases on a PR, and `working-directory` moves the whole job', async ({ hub }) => {
  const inputs = { 'working-directory': 'ms', matrix: { model: ['llama', 'qwen'] }, run: 'cd .. && ./bench.sh' };
  await hub.push({ [CONFIG]: null }).job(inputs);
  const job = await hub.openPull(times({ qwen: 90 })).job({ ...inputs, only: { where: { model: 'llama' } } });
  expect(byModel(expectEnd(job, 'passed'))).toEqual({ llama: 'unchanged', qwen: 'skipped' });
  expect(launches(job)).toEqual(['llama']);
});

story.for([
  [{ threshold: '0.05' }, /threshold.*%/s],
  [{ 'fail-on': 'regresion' }, /fail-on.*regression/s],
  [{ mode: 'measure', shard: '5/4' }, /shard/],
  [{ mode: 'report', expect: 'h100:many' }, /expect/],
  [{ run: './bench.sh' }, /suites/],
  [{ config: 'missing.yml' }, /missing\.yml/],
  [{ 'retention-days': 'soon' }, /retention-days/],
  [{ 'working-directory': 'nowhere' }, /nowhere/],
])('the inputs %j are refused before any benchmark runs', async ([inputs, message], { hub }) => {
  const job = expectEnd(await hub.openPull().job(inputs), 'error');
  expect(job.errors.join()).toMatch(message);
  expect(job.errors.join()).not.toMatch(/\n\s+at /);
  expect(launches(job)).toEqual([]);
});

story('a re-run on a GPU with no history does not turn a red commit green', async ({ hub }) => {
  await recordMain(hub);
  const run = hub.openPull(times({ llama: 80 })).trigger();
  expectEnd(await run.job(), 'regressed');
  expectEnd(await run.rerun().job({ hardware: 'B200' }), 'regressed');
});
