import { writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { baselinesOf, historyOf, recordedBy } from '../support/github/stored.ts';
import { byModel, engine, expectEnd, recordMain, story, times } from '../support/github/story.ts';

story('a PR is compared with the base of its test merge, never with a later or a stale one', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  const merged = hub.push(times({ llama: 30 }));
  await merged.job();
  const run = pull.trigger();
  await hub.push(times({ llama: 10 })).job();

  expect(run.payload.pull_request.base.sha).not.toBe(merged.sha);
  const job = expectEnd(await run.job(), 'passed');
  expect(job.report.baselines).toMatchObject([{ commit: merged.sha, runs: 2, unmeasured: 0 }]);
});

story('commits that main has not measured are counted, also beyond a page of them', async ({ hub }) => {
  const measured = await recordMain(hub);
  for (let i = 0; i < 3; i++) hub.commit(times({ llama: 80 }));
  const pull = hub.openPull();
  const job = expectEnd(await pull.job(), 'regressed');
  expect(job.report.baselines).toMatchObject([{ commit: measured.sha, unmeasured: 3 }]);
  expect(pull.comment).toMatch(/3 (\w+ )?commits/);

  for (let i = 0; i < 120; i++) hub.commit();
  expect((await pull.job()).report.baselines).toMatchObject([{ commit: measured.sha, unmeasured: 123 }]);
});

story('a PR older than every baseline is not compared with one', async ({ hub }) => {
  const run = hub.openPull().trigger();
  await hub.push().job();
  expect(expectEnd(await run.job(), 'not-compared').report.baselines).toMatchObject([{ state: 'no-ancestor' }]);
});

story('overlapping runs on main lose no entry, whichever ends first', async ({ hub }) => {
  const runs = [hub.push(), hub.push(), hub.push(), hub.push()];
  await runs[0].job();

  // The second is about to upload when the third starts and ends.
  const held = hub.hold(/CreateArtifact/);
  const second = runs[1].job();
  const release = await held;
  expect(recordedBy(await runs[2].job())).toEqual([runs[0].sha, runs[2].sha]);
  release();
  expect(recordedBy(await second)).toEqual([runs[0].sha, runs[1].sha]);

  expect(recordedBy(await runs[3].job())).toEqual(runs.map(({ sha }) => sha));
});

story('a run that ends while another measures is in the history that the other uploads', async ({ hub }) => {
  const wait = 'touch "$JOB_DIR/waiting"; while [ -n "$GATE" ] && [ ! -e "$GATE" ]; do sleep 0.05; done';
  const runs = [hub.push(engine({ llama: 40 }, {}, { setup: wait })), hub.push()];
  const gate = `${hub.dir}/job-gate`;
  const later = await runs[1].start({}, { env: { GATE: gate } });
  await expect.poll(() => later.trace('waiting'), { timeout: 60_000 }).toBe('');
  await runs[0].job();
  writeFileSync(gate, '');
  expect(recordedBy(await later.done)).toEqual(runs.map(({ sha }) => sha));
});

story.for(['coexist', 'conflict', 'vanish'])(
  "a re-run on main records when the attempts' artifacts %s",
  async (acrossAttempts, { hub }) => {
    hub.acrossAttempts = acrossAttempts;
    const before = hub.push();
    await before.job();
    const main = hub.push();
    await main.job();
    const again = expectEnd(await main.rerun().job(), 'passed');
    expect(again.report.baselines, 'it is not compared with itself').toMatchObject([{ commit: before.sha }]);
    expect(new Set(recordedBy(again))).toEqual(new Set([before.sha, main.sha]));

    const run = hub.openPull().trigger();
    await run.job();
    const job = expectEnd(await run.rerun().job(), 'passed');
    expect(job.report.baselines).toMatchObject([{ commit: main.sha }]);
    expect(job.warnings).toEqual([]);
  },
);

story('a red main still records, but never its failed case', async ({ hub }) => {
  await recordMain(hub);
  const red = expectEnd(await hub.push(times({ llama: 'crash', qwen: 61 })).job(), 'error');
  const { cases } = historyOf(red);
  expect(Object.fromEntries(cases.map(({ params, tracks }) => [params.model, tracks[0].values]))).toEqual({
    llama: [40],
    qwen: [60, 61],
  });
});

story('a main on which every case crashes fails no PR, and counts as unmeasured', async ({ hub }) => {
  await recordMain(hub);
  expectEnd(await hub.push(times({ llama: 'crash', qwen: 'crash' })).job(), 'error');
  const job = expectEnd(await hub.openPull(times({ qwen: 60 })).job(), 'passed');
  expect(byModel(job)).toEqual({ llama: 'skipped', qwen: 'unchanged' });
  expect(job.report.baselines).toMatchObject([{ runs: 1, unmeasured: 1 }]);
});

story('a slowdown on main warns, and becomes the level that PRs are held to', async ({ hub }) => {
  await recordMain(hub);
  const slow = await hub.push(times({ llama: 80 })).job();
  expect(slow.code).toBe(0);
  expect(slow.warnings.join()).toContain('ttft_ms');
  expect(byModel(expectEnd(await hub.openPull().job(), 'passed'), 'baseline').llama).toBe(80);
});

story('the nearest ancestor wins in a shuffled listing', async ({ hub }) => {
  const [{ name, blob }] = baselinesOf(await hub.push().job());
  for (let i = 0; i < 10; i++) hub.push().upload(name, blob.bytes);
  const nearest = hub.push();
  await nearest.job();
  const fork = hub.openPull({}, { owner: 'stranger' });
  for (let i = 0; i < 250; i++) fork.trigger().upload(name, blob.bytes);

  for (const seed of [1, 2, 3]) {
    hub.shuffle = seed;
    const job = expectEnd(await hub.openPull().job(), 'passed');
    expect(job.report.baselines, `seed ${seed}`).toMatchObject([{ commit: nearest.sha, unmeasured: 0 }]);
  }
});

story('thousands of older baselines are not paged through', async ({ hub }) => {
  const first = hub.push();
  const [{ name, blob }] = baselinesOf(await first.job());
  for (let i = 0; i < 3000; i++) hub.trigger('schedule').upload(name, blob.bytes);
  const main = await hub.push().job();
  expect(main.calls.length, main.calls.join('\n')).toBeLessThanOrEqual(40);
  const { calls } = expectEnd(await hub.openPull().job(), 'passed');
  expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(15);
});

story('the config can ignore a bad run, or restart a series', async ({ hub }) => {
  await recordMain(hub);
  const bad = hub.push(times({ llama: 10 }));
  await bad.job();
  hub.commit(times({ llama: 40 }));
  expect(byModel(await hub.openPull().job(), 'baseline').llama).toBe(10);

  const models = { llama: 40, qwen: 60 };
  hub.commit(engine(models, { history: { ignore: [bad.sha] } }));
  expect(byModel(expectEnd(await hub.openPull().job(), 'passed'), 'baseline')).toEqual(models);

  const commit = hub.branches.get('main');
  hub.commit(engine(models, { history: { restart: [{ commit, where: { model: 'llama' } }] } }));
  expect(byModel(expectEnd(await hub.openPull().job(), 'passed'))).toEqual({ llama: 'new', qwen: 'unchanged' });
});

story('`retention-days` reaches the baseline', async ({ hub }) => {
  const [{ expires }] = baselinesOf(await hub.push().job({ 'retention-days': 7 }));
  expect((Date.parse(expires) - Date.now()) / 86_400_000).toBeCloseTo(7, 0);
});

story("a checkout of a rebased PR's head is compared with where it now leaves main", async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  const main = hub.push(times({ llama: 20, qwen: 120 }));
  await main.job();
  pull.head = hub.git.commit([main.sha], times({ llama: 40 }), 'Rebased');
  expect(byModel(await pull.trigger().job({}, { checkout: pull.head }), 'baseline')).toEqual({ llama: 20, qwen: 120 });
});
