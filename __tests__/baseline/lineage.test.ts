import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { gate } from '../support/gate.ts';

/** A git repository of this many commits in a line. */
function repository(length) {
  const repo = gate();
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: repo.dir,
      encoding: 'utf8',
    }).trim();
  git('init', '-q');
  const commits = Array.from({ length }, (_, index) => {
    git('commit', '-q', '--allow-empty', '-m', String(index));
    return git('rev-parse', 'HEAD');
  });
  const at = (index) => {
    git('checkout', '-q', commits[index]);
    return repo;
  };
  return { repo, commits, at };
}

test('the folder store follows the commits, whichever build finished last', async () => {
  const { at } = repository(4);
  await at(1).main({ a: 100 });
  await at(3).main({ a: 200 });
  await at(2).main({ a: 101 });
  expect((await at(3).pr({ a: 200 })).row).toMatchObject({ status: 'unchanged', recent: [100, 101, 200] });
  expect((await at(2).pr({ a: 200 })).row).toMatchObject({ status: 'regressed', recent: [100, 101] });
  expect((await at(0).pr({ a: 100 })).caveats).toContain('No stored run is of a known ancestor');
});

test('a correction applies, can be taken back, and says when it names nothing', async () => {
  const { repo, commits, at } = repository(3);
  await at(0).main({ a: 100, b: 100 });
  for (const _ of [1, 2]) await at(1).main({ a: 50, b: 50 });
  const under = async (history) => {
    repo.top.history = history;
    return at(2).pr({ a: 100, b: 100 });
  };
  expect(await under({ ignore: commits[1].slice(0, 7) })).toMatchObject({ verdict: 'passed', caveats: '' });
  const restarted = await under({ restart: { commit: commits[2], where: { case: 'a' } } });
  expect(restarted.by('case')).toEqual({ a: 'new', b: 'regressed' });
  const mistyped = await under({ ignore: '0000000' });
  expect(mistyped).toMatchObject({ verdict: 'regressed' });
  expect(mistyped.caveats).toContain('has no run `0000000`');
});

test('depth-1 clones keep commit order, whichever was saved last', async () => {
  const { commits, repo: origin } = repository(5);
  const repo = gate();
  const git = (...args) => execFileSync('git', args, { cwd: repo.dir, stdio: 'ignore' });
  git('init', '-q');
  const at = (index) => {
    git('fetch', '-q', '--depth=1', `file://${origin.dir}`, commits[index]);
    git('checkout', '-q', commits[index]);
    return repo;
  };
  await at(0).main({ a: 200 });
  await at(2).main({ a: 100 });
  expect((await at(1).main({ a: 201 })).row, 'it meets no later commit').toMatchObject({ recent: [200] });
  expect((await at(4).pr({ a: 200 })).row).toMatchObject({ baseline: 100, recent: [200, 201, 100] });
});
