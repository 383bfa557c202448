import { expect } from 'vitest';
import { engine, expectEnd, recordMain, story, times } from '../support/github/story.ts';

const paired = (suite) => engine({ llama: 40 }, { pairing: 'auto' }, suite);
const typo = (hub) => hub.openPull({ [`docs/${hub.pulls.length}`]: 'Typo' });

story('a harmless entry answers for the slow one ahead of it, until that is on the branch', async ({ hub }) => {
  await recordMain(hub, paired({ paths: 'ms' }));
  const slow = hub.openPull(times({ llama: 80 })).enqueue();
  const entry = typo(hub).enqueue({ behind: slow });
  const job = expectEnd(await entry.job(), 'regressed');
  expect(job.report.rows).toMatchObject([{ method: 'paired', baseline: 40, current: 80 }]);
  expect(job.calls.length, job.calls.join('\n')).toBeLessThanOrEqual(15);
  hub.branches.set('main', slow.sha);
  expectEnd(await typo(hub).enqueue({ behind: entry }).job(), 'not-needed');
});

story('an entry runs the suites that the labels of the PRs ahead of it ask for', async ({ hub }) => {
  await recordMain(hub, paired({ labels: 'perf-full' }));
  const slow = hub.openPull(times({ llama: 80 }));
  slow.label('perf-full');
  expectEnd(await typo(hub).enqueue({ behind: slow.enqueue() }).job(), 'regressed');
});

story('in a queue that rebases, what a PR ahead had accepted stays accepted, and no more', async ({ hub }) => {
  await recordMain(hub, paired());
  const slow = hub.openPull(times({ llama: 80 }));
  await slow.job();
  slow.label('perf-accepted');
  const behind = typo(hub).enqueue({ behind: slow.enqueue({ rebase: true }), rebase: true });
  expectEnd(await typo(hub).enqueue({ behind, rebase: true }).job(), 'accepted');
  const slower = hub.openPull(times({ llama: 120 }));
  expectEnd(await slower.enqueue({ behind, rebase: true }).job(), 'regressed');

  // Once it is merged, pairs leave its slowdown out, so its label must not cover another of the same size.
  slow.merge();
  expectEnd(
    await hub
      .openPull(times({ llama: 160 }))
      .enqueue()
      .job(),
    'regressed',
  );
});

story('a stacked PR is told that its base counts against it only where it does', async ({ hub }) => {
  await recordMain(hub, paired());
  hub.commit(times({ llama: 80 }), 'feature');
  const pull = hub.openPull({ 'README.md': 'Typo' }, { base: 'feature' });
  expectEnd(await pull.job(), 'passed');
  expect(pull.comment).not.toContain('not a baseline branch');
  expectEnd(await pull.job({ pairing: 'never' }), 'regressed');
  expect(pull.comment).toContain('not a baseline branch');
});
