import { expect } from 'vitest';
import { fleet, measure, report } from '../support/github/fleet.ts';
import { engine, expectEnd, launches, recordMain, story, times } from '../support/github/story.ts';

const LABEL = 'perf-accepted';

/** A PR whose run found `llama` at 60 ms against 40 ms. */
async function slowPull(hub, options = {}) {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 60 }), options);
  expectEnd(await pull.job(), 'regressed');
  return pull;
}

story('the label turns the check green with no launch, and removing it turns it red', async ({ hub }) => {
  const pull = await slowPull(hub);
  const accepted = expectEnd(await pull.label(LABEL, 'lead-reviewer').job(), 'accepted');
  expect(pull.comment).toContain('lead-reviewer');
  expect(pull.comment).toMatch(/[%×] slower/);

  const withdrawn = expectEnd(await pull.unlabel(LABEL).job(), 'regressed');
  expect(pull.comment).not.toContain('lead-reviewer');
  expect([accepted, withdrawn].flatMap(launches)).toEqual([]);
});

story('an unrelated label replays the verdict, red or green', async ({ hub }) => {
  const pull = await slowPull(hub);
  expect(launches(expectEnd(await pull.label('docs').job(), 'regressed'))).toEqual([]);
  expectEnd(await pull.label(LABEL).job({ 'accept-label': 'slower-on-purpose' }), 'regressed');
  await pull.push(times({ llama: 40 })).job();
  expectEnd(await pull.label('ready').job(), 'passed');
});

story('the replay holds the measurements against their own base, though main has moved', async ({ hub }) => {
  const pull = await slowPull(hub);
  await hub.push(times({ llama: 60, qwen: 30 })).job();
  const job = expectEnd(await pull.label('docs').job(), 'regressed');
  expect(job.report.rows.filter(({ status }) => status === 'regressed')).toMatchObject([{ baseline: 40, current: 60 }]);
});

story('the label does not accept a failed case', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 60, qwen: 'crash' }));
  await pull.job();
  expectEnd(await pull.label(LABEL).job(), 'error');
});

story('the label covers later pushes, until one is slower than what was accepted', async ({ hub }) => {
  const pull = await slowPull(hub);
  await pull.label(LABEL).job();
  expectEnd(await pull.push({ 'README.md': 'Typo' }).job(), 'accepted');
  expectEnd(await pull.push(times({ qwen: 90 })).job(), 'regressed');
  expectEnd(await pull.push(times({ llama: 120, qwen: 60 })).job(), 'regressed');
  expectEnd(await pull.label('docs').job(), 'regressed');
  expectEnd(await pull.push({ 'README.md': 'Again' }).job(), 'regressed');

  pull.unlabel(LABEL);
  expectEnd(await pull.label(LABEL).job(), 'accepted');
});

story('a label whose own run was cancelled does not accept a larger slowdown pushed after it', async ({ hub }) => {
  const pull = await slowPull(hub);
  pull.label(LABEL);
  expectEnd(await pull.push(times({ llama: 120 })).job(), 'regressed');
});

story("a re-run of the label's run after the label was removed is red", async ({ hub }) => {
  const pull = await slowPull(hub);
  const run = pull.label(LABEL);
  pull.unlabel(LABEL);
  expectEnd(await run.job(), 'regressed');
});

story('a re-run of the red run after the label was added is green', async ({ hub }) => {
  const pull = await slowPull(hub);
  const red = hub.runs.at(-1);
  pull.label(LABEL);
  expectEnd(await red.rerun().job(), 'accepted');
});

story("another PR's results for the same commit are not replayed", async ({ hub }) => {
  const pull = await slowPull(hub);
  const twin = hub.openPull({}, { owner: 'stranger', branch: pull.branch });
  await twin.trigger('opened', { headSha: pull.head }).job();
  expectEnd(await pull.label('docs').job(), 'regressed');
});

story('in a sharded workflow the shards do nothing, and the report replays', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 60 }));
  expectEnd(await fleet(pull.trigger(), '2'), 'regressed');
  const run = pull.label(LABEL);
  const shard = await measure(run, '1/2');
  expect([shard.code, launches(shard), shard.uploaded]).toEqual([0, [], []]);
  expectEnd(await report(run, '2'), 'accepted');
});

story("a fork's label turns its check green, and workflow_run says so", async ({ hub }) => {
  const pull = await slowPull(hub, { owner: 'stranger' });
  const run = pull.label(LABEL, 'lead-reviewer');
  expectEnd(await run.job(), 'accepted');
  expectEnd(await report(run.complete()), 'accepted');
  expect(pull.comment).toContain('lead-reviewer');
});

story('changed settings need the label too', async ({ hub }) => {
  const withType = (dtype) => engine({ llama: 40 }, {}, { settings: { dtype } });
  await hub.push(withType('bf16')).job();
  const pull = hub.openPull(withType('fp8'));
  expectEnd(await pull.job(), 'changed');
  expectEnd(await pull.label(LABEL).job(), 'accepted');
});

story.for([false, true])(
  'the merge queue keeps an accepted PR and drops another (squash: %s)',
  async (squash, { hub }) => {
    const pull = await slowPull(hub);
    expectEnd(await pull.enqueue({ squash }).job(), 'regressed');
    await pull.label(LABEL).job();
    const entry = pull.enqueue({ squash });
    expectEnd(await entry.job(), 'accepted');

    const [clean, slow] = [hub.openPull({ 'README.md': 'Typo' }), hub.openPull(times({ qwen: 90 }))];
    expectEnd(await clean.enqueue({ behind: entry, squash }).job(), 'accepted');
    expectEnd(await slow.enqueue({ behind: entry, squash }).job(), 'regressed');
  },
);

/** Each GPU reads its times from files of its own. */
const BY_GPU = {
  'bench.sh': '#!/bin/sh\necho "{\\"ttft_ms\\": $(cat "ms/$GPU-$MATRIX_MODEL")}"\n',
  ...times({ 'H-llama': 40, 'H-qwen': 60, 'A-llama': 40, 'A-qwen': 60 }),
};
const on = (run, GPU, inputs = {}) => run.job({ hardware: `${GPU}100`, ...inputs }, { env: { GPU } });

story('a slowdown that was accepted on one GPU is not accepted on another that was fine', async ({ hub }) => {
  const pools = async (run) => {
    for (const gpu of 'HA') await on(run, gpu, { mode: 'measure', shard: `${gpu}:1/1` });
    return report(run, 'H:1, A:1');
  };
  await pools(hub.push(BY_GPU));
  const pull = hub.openPull(times({ 'A-llama': 80 }));
  expectEnd(await pools(pull.trigger()), 'regressed');
  expectEnd(await report(pull.label(LABEL), 'H:1, A:1'), 'accepted');
  expectEnd(await pools(pull.push(times({ 'H-llama': 80 }))), 'regressed');
});

story('in a mixed pool, the label follows the slowdown to the next GPU', async ({ hub }) => {
  const main = hub.push(BY_GPU);
  for (const gpu of 'HA') await on(main, gpu);
  const pull = hub.openPull(times({ 'A-llama': 80, 'H-llama': 80 }));
  await on(pull.trigger(), 'A');
  pull.label(LABEL);
  expectEnd(await on(pull.push({ 'README.md': 'Typo' }), 'H'), 'accepted');
});

story('two jobs with one `name` are an error, so that no label replays one for the other', async ({ hub }) => {
  const main = hub.push(BY_GPU);
  for (const gpu of 'HA') await on(main, gpu);
  const pull = hub.openPull(times({ 'H-llama': 80 }));
  const run = pull.trigger();
  expectEnd(await on(run, 'H'), 'regressed');
  expectEnd(await on(run, 'A'), 'error');
  expect(pull.comment).toContain('Give each job its own `name`');
  expectEnd(await on(pull.label('docs'), 'H'), 'error');
});

story('once its results are deleted, the label accepts nothing until it is added again', async ({ hub }) => {
  const pull = await slowPull(hub);
  await pull.label(LABEL).job();
  hub.artifacts = hub.artifacts.filter(({ name }) => !name.startsWith('perf-results'));
  expectEnd(await pull.push(times({ llama: 400 })).job(), 'regressed');
  pull.unlabel(LABEL);
  expectEnd(await pull.label(LABEL).job(), 'accepted');
});

story('a label from before any measurement accepts the first, of whichever commit', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 60 }));
  expectEnd(await report(pull.label(LABEL)), 'error');
  expectEnd(await pull.push({ 'README.md': 'Typo' }).job(), 'accepted');
});

story('a case that main measured on another GPU since an accepted merge does not empty the queue', async ({ hub }) => {
  await fleet(hub.push(), '2');
  const slow = hub.openPull(times({ qwen: 90 }));
  await fleet(slow.trigger(), '2');
  await report(slow.label(LABEL), '2');
  const main = slow.merge();
  await Promise.all([measure(main, '1/2'), measure(main, '2/2', { hardware: 'B200' })]);
  await report(main, '2');
  const clean = hub.openPull({ 'README.md': 'Typo' });
  expectEnd(await fleet(clean.trigger(), '2'), 'regressed');
  expect(clean.comment).toContain('1 commit since the baseline is unmeasured');
  expectEnd(await fleet(clean.enqueue(), '2'), 'accepted');
});
