import { expect } from 'vitest';
import { baselinesOf, recordedBy } from '../support/github/stored.ts';
import { byModel, CONFIG, engine, expectEnd, recordMain, story, times } from '../support/github/story.ts';

story('a nightly and a dispatch, from other workflows, feed the PR workflow', async ({ hub }) => {
  const nightly = hub.trigger('schedule', { workflow: 'nightly' });
  await nightly.job();
  const again = await hub.trigger('workflow_dispatch', { workflow: 'manual' }).job();
  expect(recordedBy(again)).toEqual([nightly.sha, nightly.sha]);
  expect(expectEnd(await hub.openPull().job(), 'passed').report.baselines).toMatchObject([{ runs: 2 }]);
});

story('a schedule finds the default branch when its payload names no repository', async ({ hub }) => {
  hub.commit({}, 'trunk');
  hub.defaultBranch = 'trunk';
  const nightly = Object.assign(hub.trigger('schedule'), { payload: { schedule: '0 3 * * *' } });
  expect(recordedBy(await nightly.job())).toEqual([nightly.sha]);
});

story('a push or a dispatch on another branch is judged against where it left main', async ({ hub }) => {
  const fork = await recordMain(hub);
  const push = hub.push(times({ llama: 80 }), 'feature');
  await hub.push(times({ llama: 80 })).job();
  for (const run of [push, hub.trigger('workflow_dispatch', { branch: 'feature' })]) {
    const job = expectEnd(await run.job(), 'regressed');
    expect(job.report.baselines).toMatchObject([{ commit: fork.sha, unmeasured: 0 }]);
    expect(baselinesOf(job)).toEqual([]);
  }
});

story('a release branch has its own baseline', async ({ hub }) => {
  hub.inputs['baseline-branches'] = 'main\nrelease/*';
  const release = hub.push(times({ llama: 80 }), 'release/1.0');
  expect(recordedBy(await release.job())).toEqual([release.sha]);
  await hub.push().job();

  const backport = expectEnd(await hub.openPull({}, { base: 'release/1.0' }).job(), 'passed');
  expect([backport.report.branch, byModel(backport, 'baseline').llama]).toEqual(['release/1.0', 80]);
  expect(byModel(await hub.openPull().job(), 'baseline').llama).toBe(40);
});

story('a stacked PR is compared with main, and told of the commits beneath it', async ({ hub }) => {
  const main = await recordMain(hub);
  const lower = hub.openPull(times({ llama: 80 }));
  const upper = hub.openPull({ 'README.md': 'Typo' }, { base: lower.branch });
  const job = expectEnd(await upper.job(), 'regressed');
  expect(job.report).toMatchObject({ branch: 'main', baselines: [{ commit: main.sha, unmeasured: 1 }] });
});

story('the merge queue compares with its base, and neither records nor comments', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  expect(baselinesOf(expectEnd(await pull.enqueue().job(), 'passed'))).toEqual([]);
  expect(pull.comments).toEqual([]);
});

story('a PR that loosens a limit, drops a suite or changes a command has that said', async ({ hub }) => {
  const { suites } = engine({ llama: 40, qwen: 60 })[CONFIG];
  const prefill = { run: `echo '{"prefill_ms": 5}'` };
  await hub.push({ [CONFIG]: { suites: { ...suites, prefill } } }).job();

  const decode = { ...suites.decode, run: './bench.sh --fast' };
  const pull = hub.openPull({ ...times({ llama: 50 }), [CONFIG]: { threshold: '50%', suites: { decode } } });
  expectEnd(await pull.job(), 'passed');
  const [visible] = pull.comment.split('<details>');
  expect(visible).toMatch(/threshold.*5%.*50%/);
  expect(visible).toMatch(/prefill/);
  expect(visible).toMatch(/(run|command).*decode|decode.*(run|command)/);

  const untouched = hub.openPull();
  await untouched.job();
  expect(untouched.comment).not.toMatch(/threshold|config/);
});

story('a PR that adds a looser config has that said', async ({ hub }) => {
  const inputs = { run: `echo '{"ttft_ms": 5}'`, config: '' };
  hub.commit({ [CONFIG]: null });
  await hub.push().job(inputs);
  const pull = hub.openPull({ [CONFIG]: { threshold: '50%' } });
  expectEnd(await pull.job(inputs), 'passed');
  expect(pull.comment).toMatch(/threshold.*5%.*50%/);
});
