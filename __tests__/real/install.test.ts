import { expect, test } from 'vitest';
import { KERNELS, steps, trace } from '../profiles/samples.ts';
import { installFromGit, installTarball, shell } from '../support/install.ts';
import { repository } from '../support/repository.ts';

test.each([
  ['a packed tarball', installTarball],
  ['a git URL', installFromGit],
])('installed from %s, the CLI runs `run`, `ab`, `bisect` and `explain`', async (_, install) => {
  const repo = repository();
  await install(repo);
  async function cli(args) {
    const command = `cd repo; ../prefix/bin/perf-regression ${args} --json`;
    const { code = 0, stdout, stderr } = await shell(repo, command, { TOP: repo.dir }).catch((error) => error);
    expect(stdout, stderr).not.toBe('');
    return { code, ...JSON.parse(stdout) };
  }
  const flags = '--config perf.yml --hardware H100';
  const slower = { code: 1, rows: [{ status: 'regressed', method: 'paired', baseline: 100, current: 150 }] };

  const good = repo.commit(100);
  expect(await cli(`run ${flags} --store ../store --save`)).toMatchObject({ code: 0 });
  const [, culprit, bad] = [100, 150, 150].map((ms) => repo.commit(ms));
  expect(await cli(`run ${flags} --store ../store`)).toMatchObject(slower);
  expect(await cli(`ab ${good} ${bad} ${flags}`)).toMatchObject(slower);
  expect(await cli(`bisect ${good} ${bad} ${flags}`)).toMatchObject({ code: 0, culprits: [{ commit: culprit }] });

  repo.write({
    'base.json': trace(steps(2)),
    'head.json': trace(steps(2, { kernels: { ...KERNELS, attention: [2, 80] } })),
  });
  const { code, movers } = await cli('explain ../base.json ../head.json');
  expect([code, movers[0]]).toMatchObject([0, { name: 'attention', baseUs: 200, headUs: 320 }]);
});
