import { expect } from 'vitest';
import { overwrite } from '../support/github/artifacts.ts';
import { fleet, measure, report } from '../support/github/fleet.ts';
import { expectEnd, recordMain, story, times } from '../support/github/story.ts';

const ELSEWHERE = { hardware: 'B200' };

/** The run of a PR that is slower on the one GPU that main has measured. */
async function slowRun(hub) {
  await hub.push().job();
  return hub.openPull(times({ llama: 80 })).trigger();
}

story('a limit that a re-run could check on an unknown GPU does not clear a regression', async ({ hub }) => {
  hub.inputs.rules = [{ metric: 'ttft_ms', max: '1s' }];
  const run = await slowRun(hub);
  expectEnd(await run.job(), 'regressed');
  expectEnd(await run.rerun().job(ELSEWHERE), 'regressed');
});

story('a red outlives "Re-run all jobs", which deletes its artifacts, until it is compared again', async ({ hub }) => {
  hub.acrossAttempts = 'vanish';
  const run = await slowRun(hub);
  expectEnd(await run.job(), 'regressed');
  expectEnd(await run.rerun().job(ELSEWHERE), 'error');
  expectEnd(await run.rerun().job(ELSEWHERE), 'error');
  expect(hub.pulls[0].comment).toContain('earlier attempt');
  expectEnd(await run.rerun().job({ threshold: '3x' }), 'passed');
  expectEnd(await run.rerun().job(ELSEWHERE), 'not-compared');
});

story('a re-run of a crash keeps its first-run grace', async ({ hub }) => {
  const run = hub.openPull().trigger();
  expectEnd(await run.job({ config: 'absent.yml' }), 'error');
  expectEnd(await run.rerun().job(), 'not-compared');
});

story("a shard's failed attempt does not wipe out the regression before it", async ({ hub }) => {
  const run = await slowRun(hub);
  await measure(run, '1/1');
  await measure(run.rerun({ all: false }), '1/1', { config: 'absent.yml' });
  expectEnd(await report(run, '1'), 'error');
  await measure(run.rerun({ all: false }), '1/1', ELSEWHERE);
  expectEnd(await report(run, '1'), 'regressed');
});

story('a re-run of a shard mends its corrupt artifact', async ({ hub }) => {
  const run = hub.openPull().trigger();
  overwrite((await measure(run, '1/1')).uploaded[0], Buffer.from('no archive'));
  expectEnd(await report(run, '1'), 'error');
  expectEnd(await fleet(run.rerun({ all: false }), '1'), 'not-compared');
});

story('the report of a run that a push cancelled leaves the comment, and what a label accepts', async ({ hub }) => {
  expectEnd(await fleet(await slowRun(hub), '1'), 'regressed');
  const [pull] = hub.pulls;
  const { comment } = pull;
  const [cancelled, latest] = [pull.push({ 'README.md': 'Typo' }), pull.push({ 'README.md': 'Again' })];
  expectEnd(await report(cancelled, '1'), 'error');
  expect(pull.comment).toBe(comment);
  pull.label('perf-accepted');
  expectEnd(await fleet(latest, '1'), 'accepted');
});

story('a `changed` red of a shard outlives a re-run on a GPU with no history', async ({ hub }) => {
  await hub.push().job();
  const run = hub.openPull({ 'bench.sh': `#!/bin/sh\necho '{"tpot_ms": 1}'` }).trigger();
  await measure(run, '1/1');
  await measure(run.rerun({ all: false }), '1/1', ELSEWHERE);
  expectEnd(await report(run, '1'), 'changed');
  hub.acrossAttempts = 'vanish';
  expectEnd(await run.rerun().job(ELSEWHERE), 'error');
  expect(hub.pulls[0].comment).toMatch(/^<!-- perf-regression \S+ commit=\w+ run=\d+ red=1 -->/);
});

story('the red of a merge group or a branch outlives a re-run too, until it is compared again', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }));
  for (const run of [pull.enqueue(), hub.trigger('push', { branch: pull.branch })]) {
    expectEnd(await run.job(), 'regressed');
    expectEnd(await run.rerun().job(ELSEWHERE), 'regressed');
  }
});
