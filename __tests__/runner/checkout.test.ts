import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openCheckout } from '../../src/runner/checkout/checkout.ts';
import { commitLine, headCommit } from '../../src/runner/checkout/git.ts';
import { openJournal } from '../../src/runner/process/journal.ts';
import { CLEAN_ENV, project } from '../support/cli.ts';

/** A remote with the commits `old` and `new`, cloned to work/repo with `flags`. */
function cloned(...flags) {
  const p = project({ 'remote/sub dir/version': 'old', 'work/keep': '' });
  const identity = ['-c', 'user.name=t', '-c', 'user.email=t@example.com'];
  const git = (cwd, ...args) =>
    execFileSync('git', [...identity, ...args], { cwd: p.path(cwd), env: CLEAN_ENV, encoding: 'utf8' }).trim();
  git('remote', 'init', '-q', '-b', 'main');
  git('remote', 'config', 'uploadpack.allowFilter', 'true');
  git('remote', 'add', '.');
  git('remote', 'commit', '-qm', 'old');
  git('remote', 'branch', 'base');
  p.write({ 'remote/sub dir/version': 'new' });
  git('remote', 'commit', '-qam', 'new');
  git('work', 'clone', '-q', ...flags, `file://${p.path('remote')}`, 'repo');
  const [head, old] = git('remote', 'rev-list', 'HEAD').split('\n');
  const build = (options) =>
    openCheckout({
      workspace: p.path('work/repo/sub dir'),
      commit: old,
      build: 'echo "$(cat version) $PERF_COMMIT $GITHUB_WORKSPACE" >> built',
      timeout: 60_000,
      env: { ...CLEAN_ENV, GITHUB_WORKSPACE: p.path('work/repo') },
      deviceSet: { env: {} },
      journal: openJournal(p.path('journal')),
      log: { info() {}, warn() {}, output() {} },
      signal: new AbortController().signal,
      ...options,
    });
  const expectNoTrace = () => {
    expect(readdirSync(p.path('work')).sort()).toEqual(['keep', 'repo']);
    expect(existsSync(p.path('journal'))).toBe(false);
  };
  return { ...p, git, head, old, build, expectNoTrace };
}

test('commits are read from git, and are empty outside it', () => {
  const p = cloned();
  expect([headCommit(p.path('work/repo')), commitLine(p.path('work/repo/sub dir'))]).toEqual([p.head, [p.head, p.old]]);
  expect([headCommit(p.dir), commitLine(p.dir)]).toEqual(['', []]);
});

test.each([
  ['full', []],
  ['shallow', ['--depth=1']],
  ['partial', ['--filter=blob:none']],
])('the base of a %s clone is built beside it, and the clone is untouched', async (_, flags) => {
  const p = cloned(...flags);
  const files = () => readdirSync(p.path('work/repo'), { recursive: true }).sort();
  const before = files();
  const { checkout, close, failure } = await p.build();
  expect(failure).toBeUndefined();
  const root = dirname(checkout.directory);
  expect(checkout).toEqual({ directory: join(root, 'sub dir'), commit: p.old, env: { GITHUB_WORKSPACE: root } });
  expect(dirname(root)).toBe(p.path('work'));
  expect(readFileSync(join(checkout.directory, 'built'), 'utf8')).toBe(`old ${p.old} ${root}\n`);
  await close();
  p.expectNoTrace();
  expect(files()).toEqual(before);
});

test("a ref is fetched with access settings that apply only in the clone's own folder", async () => {
  const p = cloned('--depth=1');
  p.write({ access: `[url "file://${p.path('remote')}"]\ninsteadOf = file://${p.path('private')}\n` });
  p.git('work/repo', 'remote', 'set-url', 'origin', `file://${p.path('private')}`);
  p.git('work/repo', 'config', `includeIf.gitdir:${p.path('work/repo/.git')}.path`, p.path('access'));
  expect(await p.build({ commit: 'origin/base' })).toMatchObject({ checkout: { commit: p.old } });
});

test.each([
  [{ commit: 'f'.repeat(40) }, /^f+ could not be checked out: git ended with exit code \d+ \(fatal.*Fetch that commit/],
  [{ build: 'echo no compiler; exit 2' }, /^`build` of \w{7} ended with exit code 2\nno compiler$/],
  [{ signal: AbortSignal.abort() }, /^cancelled$/],
])('a base that cannot be built leaves nothing behind: %j', async (options, cause) => {
  const p = cloned('--depth=1');
  expect((await p.build(options)).failure).toMatch(cause);
  p.expectNoTrace();
});
