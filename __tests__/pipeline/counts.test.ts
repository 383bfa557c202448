import { expect, test } from 'vitest';
import { renderMarkdown } from '../../src/comment/markdown.ts';
import { recordedCounts } from '../../src/profiles/counts.ts';
import { countNoise } from '../../src/stats/exact.ts';
import { event, NSYS_API, NSYS_KERNELS, PREFILL, read, steps, trace } from '../profiles/samples.ts';
import { repository, SERVER } from '../support/repository.ts';

const PROFILE = 'printf "$(cat side)" >> "$TOP/profiled"; cp trace.json "$PERF_PROFILE_DIR"';
const syncing = (syncs) => trace(steps(4, { api: { cudaStreamSynchronize: syncs } }));

/** Main has recorded each of `history` as its syncs a step. */
async function counting(history, top = {}, suite = {}) {
  const repo = repository({ build: 'true', ...top }, { profile: PROFILE, counts: true, ...suite });
  const commit = (syncs, side) => {
    repo.write({ 'repo/trace.json': JSON.stringify(syncing(syncs)), profiled: '', starts: '' });
    return repo.commit(100, side);
  };
  const run = async (...flags) => {
    const report = await repo.run(flags);
    const syncs = report.rows.find(({ metric }) => metric === 'syncs');
    return { ...report, syncs, profiled: repo.read('profiled'), starts: repo.read('starts') };
  };
  for (const syncs of history) {
    commit(syncs, 'A');
    await run('--save');
  }
  return { repo, commit, run };
}

test.for([
  [
    'decode steps',
    trace([{ name: PREFILL }, ...steps(2, { api: { cudaDeviceSynchronize: 1, cudaMemcpyAsync: 3 } })]),
    2,
    [20, 0, 2, 6],
  ],
  ['graphs', trace(steps(3, { launch: 'cudaGraphLaunch' })), 3, [0, 3, 0, 0]],
  ['no steps', trace(steps(3, { name: '' })), 0, [30, 0, 0, 0]],
  ["nsys's calls", NSYS_API, 0, [40, 2, 3, 0]],
  ["nsys's kernels", NSYS_KERNELS, 0, []],
  ['stacks', 'main;attend 5\n', 0, []],
  [
    'a CPU',
    { traceEvents: ['mm', 'copy_', '_local_scalar_dense'].map((op, at) => event('cpu_op', `aten::${op}`, 9 * at, 5)) },
    0,
    [3, 1, 1],
  ],
])('the counts in a profile of %s', async ([, content, expectedSteps, calls]) => {
  const counts = recordedCounts(await read(content));
  expect([counts.steps, Object.values(counts.calls)]).toEqual([expectedSteps, calls]);
});

test.for([
  ['is steady', [4, 4, 4, 4], [4], 0],
  ['had a commit and its revert', [4, 4, 9, 4], [], 0],
  ['only grew', [4, 5, 6, 7], [], 0],
  ['changed seldom', [4, 5, 4, 5, ...Array(16).fill(5)], [], 0],
  ['goes up and down', [100, 103, 98, 101], [], 6],
  ['also had a step', [100, 103, 98, 101, 200, 202], [], 10],
  ['differs on one commit', [100], [100, 104], 8],
])('the noise of a count that %s', ([, history, repeats, noise]) => {
  expect(countNoise(history, repeats)).toBe(noise);
});

test('a clean PR takes one capture and no further start, and a rise is confirmed, shown and explained', async () => {
  const { commit, run } = await counting(
    [1, 1, 1, 1],
    {},
    { server: SERVER, matrix: { batch: [1, 8] }, run: 'MATRIX_BATCH= ./bench.sh' },
  );
  commit(1, 'B');
  const clean = await run();
  expect([clean.verdict, clean.profiled, clean.starts]).toEqual(['passed', 'B', 'B']);
  expect(clean.syncs).toMatchObject({ benchmark: '(profile)', status: 'unchanged', current: 1 });

  commit(3, 'B');
  const rise = await run();
  expect([rise.code, rise.verdict, rise.profiled, rise.starts]).toEqual([0, 'passed', 'BA', 'BA']);
  expect(rise.syncs).toMatchObject({ status: 'regressed', level: 'warn', method: 'paired', baseline: 1, current: 3 });
  const [aboveFold] = renderMarkdown(rise).split('<details>');
  expect(aboveFold).toMatch(/`syncs` is 3× \w+.*warning only/);
  expect(aboveFold).toContain('Stream syncs per decode step 1 → 3');
});

test('a rise that the base has too is not shown', async () => {
  const { commit, run } = await counting([1]);
  const base = commit(3, 'A');
  commit(3, 'B');
  expect((await run('--base', base)).syncs).toMatchObject({ status: 'unchanged', baseline: 3 });
});

test.for([
  [{ metric: 'syncs', level: 'fail' }, 1, 'regressed'],
  [{ benchmark: '(profile)', level: 'fail' }, 1, 'regressed'],
  [{ metric: 'syncs', level: 'fail', 'min-change': 2 }, 1, 'passed'],
  [{ suite: 'decode', level: 'fail' }, 1, 'passed'],
  [{ metric: 'syncs', max: 1 }, 2, 'regressed'],
  [{ metric: 'graph_launches', min: 1 }, 0, 'regressed'],
])('under the rule %j, %i syncs in place of none are %s', async ([rule, syncs, verdict]) => {
  const { commit, run } = await counting([0], { rules: [rule] });
  commit(syncs, 'B');
  expect((await run()).verdict).toBe(verdict);
});

test('a count that varies on main is noisy', async () => {
  const { commit, run } = await counting([20, 23, 19, 21], { rules: [{ metric: 'syncs', level: 'fail' }] });
  commit(24, 'B');
  const usual = await run();
  expect([usual.verdict, usual.syncs.status, usual.profiled]).toEqual(['passed', 'unchanged', 'B']);
  commit(40, 'B');
  expect((await run()).verdict).toBe('regressed');
});

test('`ab` takes a second capture of the base to see whether a count repeats', async () => {
  const varying = 'echo >> "$TOP/n"; cp "$TOP/$(wc -l < "$TOP/n").json" "$PERF_PROFILE_DIR"';
  const { repo, commit } = await counting([], {}, { profile: varying });
  repo.write(Object.fromEntries([24, 20, 23].map((syncs, n) => [`${n + 1}.json`, JSON.stringify(syncing(syncs))])));
  const base = commit(0, 'A');
  commit(0, 'B');
  const { rows } = await repo.start(['ab', base, 'HEAD']);
  expect(rows.find(({ metric }) => metric === 'syncs')).toMatchObject({
    status: 'unchanged',
    baseline: 23,
    current: 24,
  });
});

test.for([
  [[], 'passed', 'The counts of `decode` were not taken: `profile` ended with exit code 1.'],
  [[{ metric: 'syncs', level: 'fail' }], 'error', '`profile` ended with exit code 1'],
])('under the rules %j, a capture that fails gives %s', async ([rules, verdict, text]) => {
  const { repo, run } = await counting([1], { rules });
  repo.git('rm', '-q', 'trace.json');
  const report = await run();
  expect([report.verdict, report.stdout]).toEqual([verdict, expect.stringContaining(text)]);
});
