import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { repository } from '../support/repository.ts';

const ab = (repo, env = {}) => repo.start(['ab', 'HEAD', '--hardware', 'H100'], env);
const SLOWER = { verdict: 'regressed', row: { method: 'paired', baseline: 100, current: 200 } };

test('edits that share a commit id with the base do not share its build', async () => {
  const repo = repository({ build: 'cp ms "$TOP/$PERF_COMMIT"' }, { run: 'INSTALLED=$TOP/$PERF_COMMIT ./bench.sh' });
  repo.commit(100, 'A');
  repo.write({ 'repo/ms': '200\n' });
  expect(await ab(repo)).toMatchObject(SLOWER);
});

test('a shared library that `make` installs is built again for each side', async () => {
  const repo = repository({ build: 'make -s' }, { run: './bench' });
  repo.write({
    'repo/.gitignore': 'bench\n',
    'repo/engine.c': 'int ms(void) { return 100; }\n',
    'repo/bench.c': '#include <stdio.h>\nint ms(void);\nint main() { printf("{\\"ttft_ms\\": %d}", ms()); }\n',
    'repo/Makefile':
      'all:\n\tcc -shared -fPIC engine.c -o $(TOP)/libengine.so\n\tcc bench.c -L$(TOP) -Wl,-rpath,$(TOP) -lengine -o bench\n',
  });
  repo.commit(100, 'A');
  repo.write({ 'repo/engine.c': 'int ms(void) { return 200; }\n' });
  expect(await ab(repo)).toMatchObject(SLOWER);
});

test("a `git status` in the user's tree is not taken for a read by the base", async () => {
  const repo = repository({}, { run: 'git --no-optional-locks -C "$TOP/repo" status > /dev/null; ./bench.sh' });
  const base = repo.commit(100, 'A');
  repo.commit(100);
  const run = await repo.start(['ab', base, '--hardware', 'H100']);
  expect(run).toMatchObject({ verdict: 'passed', row: { method: 'paired' } });
});

test("from a git hook, a build does not reach the user's index", async () => {
  const repo = repository({ build: 'git reset -q --hard' });
  repo.commit(100, 'A');
  repo.write({ 'repo/side': 'staged\n' });
  repo.git('add', 'side');
  await ab(repo, { GIT_DIR: repo.path('repo/.git'), GIT_INDEX_FILE: repo.path('repo/.git/index') });
  expect(repo.git('diff', '--cached', '--name-only')).toBe('side');
});

test('a launch does not write through to a folder of many files', async () => {
  const repo = repository({}, { run: 'echo theirs > data/index; ./bench.sh' });
  repo.write({ 'repo/.gitignore': 'data\n', 'repo/data/index': 'mine' });
  execFileSync('sh', ['-c', 'seq 5001 | xargs touch'], { cwd: repo.path('repo/data') });
  repo.commit(100, 'A');
  expect((await ab(repo)).verdict).toBe('passed');
  expect(repo.read('repo/data/index')).toBe('mine');
});
