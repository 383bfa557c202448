import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLEAN_ENV, project } from '../support/cli.ts';

const BENCH = `#!/bin/bash
[[ $PWD = *-base-* ]] && side=A || side=B
printf $side >> "$TOP/order"
echo "{\\"ttft_ms\\": $(( $(cat "\${INSTALLED:-ms}") * \${HOST:-100} / 100 ))}"
`;

/** A git repository whose commits each hold a time. */
function repository(build = 'echo built >> "$TOP/builds"') {
  const folder = project({
    'repo/bench.sh': BENCH,
    'repo/perf.yml': { build, suites: { decode: { run: './bench.sh' } } },
  });
  const cwd = folder.path('repo');
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd,
      env: CLEAN_ENV,
      encoding: 'utf8',
    }).trim();
  git('init', '-q');
  return {
    ...folder,
    commit(ms) {
      folder.write({ 'repo/ms': String(ms) });
      git('add', '.');
      git('commit', '-q', '--allow-empty', '-m', `${ms} ms`);
      return git('rev-parse', 'HEAD');
    },
    checkOut: (commit) => git('checkout', '-q', commit),
    async run(flags = [], env = {}) {
      rmSync(folder.path('order'), { force: true });
      const args = ['run', '--config', 'perf.yml', '--store', '../store', '--hardware', 'H100', '--json', ...flags];
      const { stdout, stderr } = await folder.startIn('repo', args, { TOP: folder.dir, ...env }).done;
      expect(stdout, stderr).not.toBe('');
      const report = JSON.parse(stdout);
      return { ...report, row: report.rows[0], order: folder.read('order') };
    },
  };
}

async function withBaseline(build, env) {
  const repo = repository(build);
  repo.first = repo.commit(100);
  repo.write({ installed: '100' });
  await repo.run(['--save'], env?.(repo));
  return repo;
}

test('a clean PR builds nothing', async () => {
  const repo = await withBaseline();
  repo.commit(101);
  expect(await repo.run()).toMatchObject({ verdict: 'passed', order: 'B' });
  expect(existsSync(repo.path('builds'))).toBe(false);
});

test('a surviving suspect is confirmed in ABBA order, after one build that leaves nothing behind', async () => {
  const repo = await withBaseline();
  repo.commit(130);
  const run = await repo.run();
  expect(run).toMatchObject({ verdict: 'regressed', order: 'BBBABBA' });
  expect(run.row.reason).toBe('confirmed beside the base commit: 130 ms against 100 ms');
  expect(repo.read('builds')).toBe('built\n');
  expect(readdirSync(repo.dir).filter((name) => name.includes('base'))).toEqual([]);
});

test('a slow host is not blamed on the PR, and hides no slowdown', async () => {
  const repo = await withBaseline();
  repo.commit(100);
  expect((await repo.run([], { HOST: '140' })).row).toMatchObject({
    status: 'unsure',
    reason: expect.stringContaining('the base commit is as slow'),
  });
  repo.commit(120);
  expect((await repo.run([], { HOST: '140' })).verdict).toBe('regressed');
});

test('an unmeasured commit of main is not blamed on the PR', async () => {
  const repo = await withBaseline();
  const base = repo.commit(130);
  repo.commit(130);
  expect(await repo.run(['--base', base])).toMatchObject({ verdict: 'passed', row: { status: 'unsure' } });
});

test('hardware with no history gets a verdict', async () => {
  const repo = await withBaseline();
  const flags = ['--hardware', 'B200', '--base', repo.first];
  repo.commit(130);
  expect(await repo.run(flags)).toMatchObject({ verdict: 'regressed', row: { baseline: 100, current: 130 } });
  repo.commit(102);
  expect(await repo.run(flags)).toMatchObject({ verdict: 'passed', row: { status: 'unchanged' } });
});

test.for([['H100'], ['B200']])("a build that replaces the head's own stays red, on %s", async ([hardware]) => {
  const env = (repo) => ({ INSTALLED: repo.path('installed') });
  const repo = await withBaseline('cp ms "$INSTALLED"', env);
  repo.commit(130);
  repo.write({ installed: '130' });
  const run = await repo.run(['--hardware', hardware, '--base', repo.first], env(repo));
  expect(run).toMatchObject({ verdict: 'regressed', row: { current: 130 } });
  expect(run.row.reason).toContain('recovered only after the base was built');
});

test('a base that does not build clears nothing', async () => {
  const repo = await withBaseline('exit 3');
  repo.commit(130);
  const run = await repo.run();
  expect(run).toMatchObject({ verdict: 'regressed', order: 'BBB' });
  expect(run.caveats[0].text).toMatch(/Not confirmed beside the base commit.*`build`/);
});

test('a checkout is compared with its own ancestors, and a step on main names its commits', async () => {
  const repo = await withBaseline();
  const second = repo.commit(150);
  const step = await repo.run(['--save']);
  expect(step.caveats[0].text).toContain(`\`${repo.first.slice(0, 7)}..${second.slice(0, 7)}\``);
  repo.checkOut(repo.first);
  expect((await repo.run()).row).toMatchObject({ status: 'unchanged', baseline: 100 });
});
