import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../src/runner/fixture.ts';
import { CLEAN_ENV, project, ROOT, start } from '../support/cli.ts';
import { eventually, SERVE, SERVER } from '../support/launches.ts';

const BENCH = `#!/bin/bash
[[ $PWD = *-base-* ]] && side=A || side=B
printf $side >> "$TOP/order"
[ -e "$TOP/warm" ] && cold=100 || cold=\${COLD:-100}
touch "$TOP/warm"
[ "$(cat "$TOP/order")" = "\${LUCKY:-}" ] && cold=80
echo "{\\"ttft_ms\\": $(( $(cat "\${INSTALLED:-ms}") * \${HOST:-100} * cold / 10000 ))}"
`;

/** A git repository whose commits each hold a time. */
function repository(build = 'echo built >> "$TOP/builds"', suite = {}) {
  const folder = project({
    'repo/bench.sh': BENCH,
    'repo/perf.yml': { build, suites: { decode: { run: './bench.sh', ...suite } } },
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
      folder.write({ order: '' });
      rmSync(folder.path('warm'), { force: true });
      const args = ['run', '--config', 'perf.yml', '--store', '../store', '--hardware', 'H100', '--json', ...flags];
      const { stdout, stderr } = await folder.startIn('repo', args, { TOP: folder.dir, ...env }).done;
      expect(stdout, stderr).not.toBe('');
      const report = JSON.parse(stdout);
      return { ...report, row: report.rows[0], order: folder.read('order') };
    },
  };
}

async function withBaseline(build, env, suite) {
  const repo = repository(build, suite);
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
  const reason = 'confirmed beside the base commit: 130 ms against 100 ms';
  expect(await repo.run(flags)).toMatchObject({ verdict: 'regressed', row: { baseline: 100, current: 130, reason } });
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

test("one lucky launch does not excuse a head whose build the base's replaced", async () => {
  const env = (repo) => ({ INSTALLED: repo.path('installed') });
  const repo = await withBaseline('cp ms "$INSTALLED"', env, { repeats: 3 });
  repo.commit(130);
  repo.write({ installed: '130' });
  const { verdict, row } = await repo.run([], { ...env(repo), LUCKY: 'BB' });
  expect([verdict, row.launches]).toEqual(['regressed', [130, 104, 130, 130, 130]]);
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

test('with no history, one cold launch does not pass for noise', async () => {
  const repo = repository();
  const base = repo.commit(100);
  repo.commit(130);
  expect((await repo.run(['--base', base], { COLD: '150' })).row).toMatchObject({ status: 'regressed', limit: 5 });
});

test.for([
  [0, 'BBBABBA', 4],
  [1, 'BBBBAABBBAA', 3],
])('with warmup %i, a server is as warm for the head as for the base', async ([warmup, order, starts]) => {
  const server = { ...SERVER, run: `rm -f "$TOP/warm"; cd "$TOP"; ${SERVE}` };
  const repo = repository('true', { server, warmup });
  repo.commit(100);
  await repo.run(['--save']);
  repo.commit(120);
  repo.write({ starts: '' });
  expect(await repo.run([], { COLD: '130' })).toMatchObject({ verdict: 'regressed', order });
  expect(repo.read('starts').trim().split('\n')).toHaveLength(1 + starts);
});

test("someone else's server is not paired with itself", async () => {
  const serving = project();
  const port = await freePort();
  const serve = async (env) => {
    const server = start(`${ROOT}/__tests__/support/openai-server.mjs`, [], { cwd: serving.dir, env });
    onTestFinished(() => void server.child.kill());
    await eventually(() => fetch(`http://127.0.0.1:${port}`));
    return server;
  };
  const client = { url: `http://127.0.0.1:${port}`, output: 1, requests: 1 };
  const repo = repository(undefined, { run: undefined, client });
  repo.commit(100);
  const fast = await serve({ PERF_PORT: port });
  await repo.run(['--save']);
  fast.child.kill();
  await fast.done;
  await serve({ PERF_PORT: port, TTFT: '700' });
  const run = await repo.run();
  expect(run.verdict).toBe('regressed');
  expect(run.caveats.map(({ text }) => text).join()).toContain('cannot be made to serve the base');
  expect(existsSync(repo.path('builds'))).toBe(false);
});

test('a build ends with the budget', async () => {
  const repo = await withBaseline();
  repo.write({ 'repo/perf.yml': { ...JSON.parse(repo.read('repo/perf.yml')), budget: '2s', build: 'sleep 600' } });
  repo.commit(130);
  const run = await repo.run();
  expect(run.verdict).toBe('regressed');
  expect(run.caveats[0].text).toMatch(/Not confirmed.*the budget of 2 s was spent/);
});

test('a gain on main is announced with its commits', async () => {
  const repo = await withBaseline();
  const second = repo.commit(70);
  const range = `${repo.first.slice(0, 7)}..${second.slice(0, 7)}`;
  expect((await repo.run(['--save'])).caveats).toEqual([
    { level: 'note', text: expect.stringContaining(`\`${range}\` made 1 series better`) },
  ]);
});

test('a run that is cancelled while the base builds does not pass', async () => {
  const repo = repository('kill -INT $PPID; sleep 60');
  const first = repo.commit(100);
  const args = ['run', '--config', 'perf.yml', '--hardware', 'H100', '--base', first, '--json'];
  const { code, stdout } = await repo.startIn('repo', args, { TOP: repo.dir }).done;
  expect({ code, verdict: JSON.parse(stdout).verdict }).toEqual({ code: 1, verdict: 'not-compared' });
});
