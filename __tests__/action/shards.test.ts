import { expect } from 'vitest';
import { overwrite } from '../support/github/artifacts.ts';
import { fleet, measure, measureAll, report } from '../support/github/fleet.ts';
import { baselinesOf, contentOf, edited, historyOf } from '../support/github/stored.ts';
import { byModel, engine, expectEnd, launches, recordMain, story, times } from '../support/github/story.ts';

const FIVE = { a: 10, b: 20, c: 30, d: 40, e: 50 };

story('sharded and unsharded runs of the same values give the same rows', async ({ hub }) => {
  await recordMain(hub, engine(FIVE));
  const pull = hub.openPull(engine({ ...FIVE, a: 15, b: 10, d: 'crash', f: 5 }));
  const whole = expectEnd(await pull.job(), 'error');
  const sharded = expectEnd(await fleet(pull.trigger(), '3'), 'error');

  expect(new Set(Object.values(byModel(whole)))).toEqual(
    new Set(['regressed', 'improved', 'unchanged', 'failed', 'new']),
  );
  expect(sharded.report.rows).toEqual(whole.report.rows);
  expect(sharded.shards.flatMap(launches).sort(), 'each case and each retry ran once').toEqual(launches(whole).sort());
  expect(sharded.shards.flatMap(({ calls }) => calls).filter((call) => !call.startsWith('GET'))).toEqual([]);
  expect(pull.comments).toHaveLength(1);
});

story("on main the report records each GPU's baseline once, and the shards none", async ({ hub }) => {
  const main = await fleet(hub.push(engine(FIVE)), 'h100:2, a100:1');
  expect(main.shards.flatMap(baselinesOf)).toEqual([]);
  const stored = baselinesOf(expectEnd(main, 'not-compared')).map(contentOf);
  expect(stored.map(({ hardware, runs, cases }) => [hardware, runs.length, cases.length]).sort()).toEqual([
    ['a100', 1, 5],
    ['h100', 1, 5],
  ]);
  expectEnd(await hub.openPull().job({ hardware: 'a100' }), 'passed');
});

story('a shard or a pool that never reported is named, and is an error', async ({ hub }) => {
  await hub.push().job({ hardware: 'h100' });
  const pull = hub.openPull();
  const run = pull.trigger();
  expectEnd(await report(run, 'h100:2'), 'error');

  await measure(run.rerun(), 'h100:1/2');
  const job = expectEnd(await report(run, 'h100:2, a100:2'), 'error');
  expect(pull.comment).toContain('h100:2/2');
  expect(pull.comment).toContain('a100');
  expect(job.report.rows.filter(({ status }) => status === 'unchanged')).toHaveLength(1);
});

story('with no `expect`, the shards themselves tell that one is missing', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  const run = pull.trigger();
  expectEnd(await report(run), 'error');
  expect(pull.comment, 'the PR has not dropped a suite').not.toContain('decode');
  await measure(run.rerun(), '1/2');
  expectEnd(await report(run), 'error');
  expect(pull.comment).toContain('2/2');
});

story('shards that divide the cases otherwise than `expect` says are an error', async ({ hub }) => {
  await recordMain(hub, engine(FIVE));
  const run = hub.openPull().trigger();
  await measureAll(run, ['1/3', '2/3']);
  expectEnd(await report(run, '2'), 'error');
});

story('a corrupt shard is an error, and the other shards are still shown', async ({ hub }) => {
  await recordMain(hub);
  const run = hub.openPull().trigger();
  const [, { uploaded }] = await measureAll(run, ['1/2', '2/2']);
  overwrite(
    uploaded[0],
    edited(uploaded[0], (text) => text.slice(0, 50)),
  );
  expect(expectEnd(await report(run, '2'), 'error').report.rows.map(({ status }) => status)).toContain('unchanged');
});

story('a shard with a failed case fails, so that "Re-run failed jobs" picks it', async ({ hub }) => {
  const shards = await measureAll(hub.openPull(times({ qwen: 'crash' })).trigger(), ['1/2', '2/2']);
  expect(shards.map((job) => [launches(job)[0], job.code]).sort()).toEqual([
    ['llama', 0],
    ['qwen', 1],
  ]);
});

story.for(['coexist', 'conflict'])(
  '"Re-run failed jobs" takes the newest attempt and keeps the other shards, when names %s',
  async (acrossAttempts, { hub }) => {
    Object.assign(hub, { acrossAttempts, shuffle: 4 });
    const flaky = '[ "$MATRIX_MODEL $GITHUB_RUN_ATTEMPT" != "qwen 1" ]; ./bench.sh';
    await hub.push().job();
    const pull = hub.openPull(engine({ llama: 40, qwen: 60 }, {}, { run: flaky }));
    const run = pull.trigger();
    const first = expectEnd(await fleet(run, '2'), 'error');

    const failed = first.shards.findIndex((job) => launches(job).length === 0) + 1;
    await measure(run.rerun({ all: false }), `${failed}/2`);
    expect(byModel(expectEnd(await report(run, '2'), 'passed'))).toEqual({ llama: 'unchanged', qwen: 'unchanged' });
    expect(pull.comments).toHaveLength(1);
  },
);

story('a re-run that lands on a GPU with no history does not clear a regression', async ({ hub }) => {
  await recordMain(hub);
  const run = hub.openPull(times({ llama: 80 })).trigger();
  expectEnd(await fleet(run, '1'), 'regressed');
  await measure(run.rerun(), '1/1', { hardware: 'B200' });
  expectEnd(await report(run, '1'), 'regressed');
});

story('in a mixed pool, the shard on an unknown GPU gets grace, and the comment counts it out', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  const run = pull.trigger();
  await Promise.all([measure(run, '1/2'), measure(run, '2/2', { hardware: 'B200' })]);
  const job = expectEnd(await report(run, '2'), 'passed');
  expect(job.report.rows.map(({ hardware, status }) => [hardware, status]).sort()).toEqual([
    ['B200', 'new'],
    ['H100', 'unchanged'],
  ]);
  expect(pull.comment).toContain('1 of 2');
  expectEnd(await report(run.rerun({ all: false }), '2', { 'min-compared': '100%' }), 'not-compared', 1);
});

story('more shards than cases is no error', async ({ hub }) => {
  await recordMain(hub);
  const job = expectEnd(await fleet(hub.openPull().trigger(), '3'), 'passed');
  expect(job.shards.map(({ code }) => code)).toEqual([0, 0, 0]);
  expect(job.report.rows).toHaveLength(2);
});

story('cases that share a server stay on one shard', async ({ hub }) => {
  const server = {
    run: `echo "$MATRIX_MODEL" >> "$JOB_DIR/servers"; exec node -e 'http.createServer((_, r) => r.end()).listen(process.env.PERF_PORT, "127.0.0.1")'`,
    ready: 'http://127.0.0.1:$PERF_PORT/',
  };
  const matrix = { batch: [1, 8, 64], model: ['llama', 'qwen'] };
  const { shards } = await fleet(hub.openPull(engine({ llama: 40, qwen: 60 }, {}, { matrix, server })).trigger(), '2');
  expect(shards.map((job) => job.trace('servers')).sort()).toEqual(['llama\n', 'qwen\n']);
  expect(shards.flatMap(launches)).toHaveLength(6);
});

story('a dropped connection costs no shard its results', async ({ hub }) => {
  await recordMain(hub);
  for (const call of ['CreateArtifact', 'ListArtifacts', 'GetSignedArtifactURL'])
    hub.fail(new RegExp(call), 'reset', 1);
  expectEnd(await fleet(hub.openPull().trigger(), '2'), 'passed');
});

const storedValues = (job) => historyOf(job).cases.map(({ tracks }) => tracks[0].values);

story('a run of main that ends between a shard and its report costs the history no entry', async ({ hub }) => {
  for (let run = 0; run < 5; run++) await hub.push().job();
  const [slow, revert] = [hub.push(times({ llama: 80 })), hub.push(times({ llama: 40 }))];
  await Promise.all([measure(slow, '1/1'), measure(revert, '1/1')]);
  await report(slow, '1');
  expect(storedValues(await report(revert, '1'))[0].slice(-3)).toEqual([40, 80, 40]);
  // The revert was launched once, and a gain needs more than that.
  await hub.push().job();
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'regressed');
});

story('nor does it turn a PR red on one launch, though it may clear one', async ({ hub }) => {
  await recordMain(hub);
  const main = hub.push(times({ llama: 36, qwen: 90 }));
  const run = hub.openPull(times({ llama: 41 })).trigger();
  await measure(run, '1/1');
  await main.job();
  expect(byModel(expectEnd(await report(run, '1'), 'passed'), 'baseline')).toEqual({ llama: 40, qwen: 90 });
});

story('"Re-run failed jobs" on main records the shards that it keeps only once', async ({ hub }) => {
  await recordMain(hub);
  const main = hub.push(times({ llama: 41, qwen: 61 }));
  await measure(main, '1/2');
  expectEnd(await report(main, '2'), 'error');
  await measure(main.rerun({ all: false }), '2/2');
  expect(storedValues(expectEnd(await report(main, '2'), 'passed'))).toEqual([
    [40, 41],
    [60, 61],
  ]);
});

story("without `expect`, a pool that main's latest run had is missed by name", async ({ hub }) => {
  await fleet(hub.push(), 'h100:1, a100-80g:1');
  const pull = hub.openPull();
  const run = pull.trigger();
  await measure(run, 'h100:1/1');
  expectEnd(await report(run), 'passed');
  expect(pull.comment).toMatch(/^### ⚠️ Inconclusive: no shard of the pool `a100-80g` reported/m);
  await measure(run.rerun({ all: false }), 'a100-80g:1/1');
  await report(run);
  expect(pull.comment).toMatch(/^### ✅/m);
});
