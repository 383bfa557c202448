import { expect } from 'vitest';
import { fleet, measure, report } from '../support/github/fleet.ts';
import { engine, expectEnd, launches, story, times } from '../support/github/story.ts';

const LABEL = 'perf-accepted';

/** A PR whose run found `llama` at 60 ms against 40 ms. */
async function slowPull(hub, options = {}) {
  await hub.push().job();
  const pull = hub.openPull(times({ llama: 60 }), options);
  expectEnd(await pull.job(), 'regressed');
  return pull;
}

story('the label turns the check green with no launch, and removing it turns it red', async ({ hub }) => {
  const pull = await slowPull(hub);
  const accepted = expectEnd(await pull.label(LABEL, 'lead-reviewer').job(), 'accepted');
  expect(pull.comment).toContain('lead-reviewer');
  expect(pull.comment).toContain('% slower');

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

story(
  "a label with no measurements of the head commit is an error, whatever an older commit's said",
  async ({ hub }) => {
    await hub.push().job();
    const pull = hub.openPull();
    expectEnd(await pull.job(), 'passed');
    pull.commit(times({ llama: 80 }));
    expectEnd(await pull.label(LABEL).job(), 'error');
  },
);

story('the replay holds the measurements against their own base, though main has moved', async ({ hub }) => {
  const pull = await slowPull(hub);
  await hub.push(times({ llama: 60, qwen: 30 })).job();
  const job = expectEnd(await pull.label('docs').job(), 'regressed');
  expect(job.report.rows.filter(({ status }) => status === 'regressed')).toMatchObject([{ baseline: 40, current: 60 }]);
});

story('the label does not accept a failed case', async ({ hub }) => {
  await hub.push().job();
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
  await hub.push().job();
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
