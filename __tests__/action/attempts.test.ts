import { expect } from 'vitest';
import { overwrite } from '../support/github/artifacts.ts';
import { fleet, measure, report } from '../support/github/fleet.ts';
import { engine, expectEnd, recordMain, story, times } from '../support/github/story.ts';

const ELSEWHERE = { hardware: 'B200' };

/** The run of a PR that is slower on the one GPU that main has measured. */
async function slowRun(hub) {
  await hub.push().job();
  return hub.openPull(times({ llama: 80 })).trigger();
}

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

story.for(['stay', 'vanish'])(
  'a re-run pairs what pairs found, though the history would clear it (artifacts: %s)',
  async (artifacts, { hub }) => {
    if (artifacts === 'vanish') hub.acrossAttempts = artifacts;
    const run = 'echo "{\\"ttft_ms\\": $(( $(cat ms/llama) / (FAST + 1) ))}"';
    await hub.push(engine({ llama: 40 }, { pairing: 'auto' }, { run })).job();
    const pull = hub.openPull(times({ llama: 80 })).trigger();
    expectEnd(await pull.job(), 'regressed');
    const onFastHost = { env: { FAST: '1' } };
    expect((await pull.rerun().job({ pairing: 'never' }, onFastHost)).code).toBe(1);
    const again = expectEnd(await pull.rerun().job({}, onFastHost), 'regressed');
    expect(again.report.rows[0]).toMatchObject({ method: 'paired', baseline: 20, current: 40 });
    expectEnd(await pull.rerun().job({ threshold: '5x' }, onFastHost), 'passed');
  },
);

story('the red of a merge group or a branch outlives a re-run too, until it is compared again', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }));
  for (const run of [pull.enqueue(), hub.trigger('push', { branch: pull.branch })]) {
    expectEnd(await run.job(), 'regressed');
    expectEnd(await run.rerun().job(ELSEWHERE), 'regressed');
  }
});
