import { existsSync, readdirSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../../src/runner/fixture.ts';
import { project, ROOT, start } from '../support/cli.ts';
import { eventually, SERVE, SERVER } from '../support/launches.ts';
import { repository } from '../support/repository.ts';

async function withBaseline(top, suite, env = () => ({})) {
  const repo = repository(top, suite);
  repo.first = repo.commit(100, 'A');
  repo.write({ installed: '100\n' });
  await repo.run(['--save'], env(repo));
  return repo;
}

test('a clean PR builds nothing. A slow one is confirmed in pairs, and leaves the head built and nothing else behind', async () => {
  const repo = await withBaseline();
  repo.commit(100);
  expect(await repo.run()).toMatchObject({ verdict: 'passed', order: 'B', builds: [], row: { method: 'history' } });

  const head = repo.commit(130);
  const run = await repo.run();
  expect(run).toMatchObject({
    code: 1,
    verdict: 'regressed',
    baselines: [{ base: repo.first }],
  });
  expect(run.builds.toSorted()).toEqual([repo.first, head].sort());
  expect(run.row).toMatchObject({ method: 'paired', pairs: 5, baseline: 100, current: 130 });
  expect(run.row.interval).toEqual([expect.closeTo(28.5, 0), expect.closeTo(31.5, 0)]);
  expect(run.row.command).toContain(`perf-regression ab ${repo.first.slice(0, 12)} --config perf.yml --only`);
  const pairs = run.order.slice(1).match(/../g);
  expect(new Set(pairs)).toEqual(new Set(['AB', 'BA']));
  const seeds = (side) => run.seeds.slice(1).flatMap((line) => (line[0] === side ? [line.slice(2)] : []));
  expect(seeds('A')).toEqual(seeds('B'));
  expect(new Set(seeds('A')).size).toBe(5);
  expect(readdirSync(repo.dir).filter((name) => name.includes('side'))).toEqual([]);
});

test('a slow host is blamed on neither a PR nor main, and hides no slowdown', async () => {
  const repo = await withBaseline({ pairing: 'auto' });
  repo.commit(100, 'A');
  const main = await repo.run(['--save'], { HOST: '140' });
  expect(main.row).toMatchObject({ status: 'unchanged', method: 'paired', pairs: 2, baseline: 140 });
  expect(main.notes).not.toContain('confirmed step');
  expect(main.notes).toMatch(/Either the runner .* is slow today, or both sides ran this commit's code/);
  repo.commit(120);
  expect(await repo.run()).toMatchObject({ verdict: 'regressed', row: { method: 'paired', baseline: 100 } });
});

test('a step on main is paired with the commit last recorded, in either direction', async () => {
  const repo = await withBaseline({ pairing: 'auto' });
  const second = repo.commit(70);
  const gain = await repo.run(['--save']);
  expect(gain.row).toMatchObject({ status: 'improved', method: 'paired' });
  expect(gain.notes).toContain(`\`${repo.first.slice(0, 7)}..${second.slice(0, 7)}\` made 1 series better`);
  repo.commit(100);
  expect((await repo.run()).verdict).toBe('regressed');
  repo.git('checkout', '-q', repo.first);
  expect((await repo.run()).row).toMatchObject({ status: 'unchanged', baseline: 100 });
});

test('--base turns pairing on, and one that names no commit launches nothing', async () => {
  const repo = await withBaseline({});
  const faster = repo.commit(50, 'A');
  repo.commit(100);
  expect(await repo.run(['--base', faster])).toMatchObject({ verdict: 'regressed', row: { baseline: 50 } });
  const typo = await repo.start(['run', '--hardware', 'H100', '--base', 'mian']);
  expect(typo).toMatchObject({ code: 2, order: '', stderr: expect.stringContaining('--base: `mian` names no commit') });
});

test('--base is not ignored by a first --save, or by results that are only read', async () => {
  const repo = repository({});
  repo.write({
    'repo/given.json': { ttft_ms: 5 },
    'repo/perf.yml': { suites: { decode: { run: './bench.sh' }, given: { results: 'given.json' } } },
  });
  const base = repo.commit(100, 'A');
  repo.commit(100);
  const run = await repo.run(['--save', '--base', base]);
  expect(run.row).toMatchObject({ method: 'paired', status: 'unchanged' });
  expect(run.notes).toMatch(/Not confirmed.*`given` are only read/);
});

test.for([['H100'], ['B200']])("a build that replaces the head's own clears nothing, on %s", async ([hardware]) => {
  const env = (repo) => ({ INSTALLED: repo.path('installed') });
  const repo = await withBaseline({ build: 'cp ms "$INSTALLED"' }, {}, env);
  repo.commit(150);
  repo.write({ installed: '150\n' });
  const run = await repo.run(['--hardware', hardware, '--base', repo.first], env(repo));
  expect(run).toMatchObject({ verdict: 'regressed', row: { method: 'paired', baseline: 100, current: 150 } });
  expect(run.notes).toContain('Both sides build into one install');
  expect(repo.read('installed')).toBe('150\n');
});

test('an absolute path into the workspace leads the base to its own code, in a command or a variable', async () => {
  const repo = repository();
  const ms = repo.path('repo/ms');
  const suites = {
    command: { run: `cd ${repo.path('repo')}; ./bench.sh` },
    env: { run: './bench.sh', env: { INSTALLED: ms } },
    job: { run: 'INSTALLED=$ENGINE ./bench.sh' },
    matrix: { run: 'INSTALLED=$MATRIX_ENGINE ./bench.sh', matrix: { engine: [ms] } },
  };
  repo.write({ 'repo/perf.yml': { suites } });
  const base = repo.commit(100, 'A');
  repo.commit(150);
  const { rows } = await repo.start(['ab', base, '--hardware', 'H100'], { ENGINE: ms });
  expect(rows.map(({ suite, baseline, current }) => [suite, baseline, current])).toEqual(
    Object.keys(suites).map((suite) => [suite, 100, 150]),
  );
  expect(repo.git('status', '--porcelain')).toBe('');
});

test("a base whose result names the head's commit clears nothing", async () => {
  const repo = await withBaseline({ pairing: 'auto' });
  const head = repo.commit(150);
  repo.write({ installed: '150\n' });
  const run = await repo.run([], { INSTALLED: repo.path('installed'), REPORTS: head });
  expect(run).toMatchObject({ verdict: 'regressed', row: { method: 'history' } });
  expect(run.notes).toContain('both sides ran the same code');
});

test('a base that does not build clears nothing, and the suspect gets its last retry', async () => {
  const repo = await withBaseline({ build: 'grep -q B side' });
  repo.commit(130);
  const run = await repo.run();
  expect(run).toMatchObject({ verdict: 'regressed', order: expect.stringMatching(/^BBB+$/) });
  expect(run.notes).toMatch(/Not confirmed beside the base commit.*`build`/);
});

test('a host that is too noisy ends the pairs early, with no green tick', async () => {
  const repo = repository({ pairing: 'auto' });
  const base = repo.commit(100, 'A');
  repo.commit(100);
  const run = await repo.run(['--base', base], { JITTER: '400' });
  expect(run.row).toMatchObject({ status: 'unsure', reason: expect.stringMatching(/too noisy.*vary by \d+%/) });
  expect(run.row.pairs).toBeLessThan(12);
  expect(run.stderr).toContain('(still uncertain) after 3 pairs');
  expect(run.caveats).toMatchObject([{ inconclusive: '1 case too noisy to decide' }]);
});

test('each change of sides has its own start of the server, which all its cases share', async () => {
  const server = { ...SERVER, run: `cd "$TOP"; ${SERVE}` };
  const repo = repository(
    { pairing: 'auto' },
    { server, warmup: 1, matrix: { batch: [1, 2] }, run: './bench.sh $MATRIX_BATCH' },
  );
  const base = repo.commit(100, 'A');
  repo.commit(100);
  const run = await repo.run(['--base', base]);
  // A start has a warm-up and two launches of each case.
  expect(run.order).toMatch(/^B{6}(A{6}|B{6})+$/);
  expect(run.verdict).toBe('passed');
  expect(repo.read('starts').trim().split('\n')).toHaveLength(run.order.length / 6);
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
  expect(run.notes).toContain('cannot be made to serve the base');
  expect(run.builds).toEqual([]);
});

test('a build ends with the budget, which the planned launches have had first', async () => {
  const repo = await withBaseline({ build: 'grep -q B side || sleep 600', budget: '3s' });
  repo.commit(130);
  const run = await repo.run();
  expect(run).toMatchObject({ verdict: 'regressed', order: expect.stringMatching(/^BBB+$/) });
  expect(run.notes).toMatch(/Not confirmed.*the budget of 3 s was spent/);
});

test('a run that is cancelled while the base builds does not pass', async () => {
  const repo = repository({ build: 'kill -INT $PPID; sleep 60' });
  expect(await repo.run(['--base', repo.commit(100)])).toMatchObject({ code: 1, verdict: 'not-compared' });
});

test("ab compares the working tree with a commit, and changes none of the user's files", async () => {
  const repo = repository({ build: 'cp ms built' });
  repo.commit(100, 'A');
  repo.write({ 'repo/ms': '130\n' });
  const run = await repo.start(['ab', 'HEAD', '--hardware', 'H100'], { INSTALLED: 'built' });
  expect(run).toMatchObject({ code: 1, verdict: 'regressed', row: { method: 'paired', baseline: 100, current: 130 } });
  expect(run.stderr).toMatch(/ttft_ms changes by 30\.0% \(28\.\d to 31\.\d\) after 5 pairs/);
  expect(repo.git('status', '--porcelain', '--ignored')).toBe('M ms');
  expect(existsSync(repo.path('repo/.perf-regression'))).toBe(false);
});

test('ab --precision proves a gain that is under the threshold', async () => {
  const repo = repository({});
  const [base, head] = [repo.commit(1000, 'A'), repo.commit(970)];
  repo.commit(5000);
  const { row } = await repo.start(['ab', base, head, '--hardware', 'H100', '--precision', '1%'], { JITTER: '25' });
  expect(row.status).toBe('improved');
  expect(row.interval[1] - row.interval[0]).toBeLessThanOrEqual(2);
  expect(row.interval[0] < -3 && -3 < row.interval[1]).toBe(true);
});

test('ab fails when the base cannot be measured', async () => {
  const repo = repository({ build: 'grep -q B side' });
  const base = repo.commit(100, 'A');
  repo.commit(100);
  const run = await repo.start(['ab', base, '--hardware', 'H100']);
  expect(run).toMatchObject({
    code: 1,
    verdict: 'error',
    against: base.slice(0, 7),
    row: { reason: expect.stringMatching(/not paired: `build`/) },
  });
});
