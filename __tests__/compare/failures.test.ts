import { describe, expect, test } from 'vitest';
import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';
import { selectHistory } from '../../src/baseline/select.ts';
import { slug } from '../../src/baseline/stored.ts';
import { whyGpuExpected } from '../../src/compare/devices.ts';
import { mayLaunchAgain } from '../../src/experiment/flakes.ts';
import { branch, prAfter } from '../support/rules.ts';

const FAILURES = {
  crash: { failure: { kind: 'crash', cause: '`run` ended with exit code 1', output: 'out of memory' } },
  hang: { failure: { kind: 'hang', cause: '`run` timed out after 1 s' } },
  invalid: { failure: { kind: 'invalid', cause: 'the result says `verified: false`' } },
  cut: { failure: { kind: 'external', cause: 'not measured: the budget of 1 s was spent' } },
  works: { gives: { ttft_ms: 100, tps: 10 } },
  zero: { gives: { ttft_ms: 0, tps: 10 } },
  skipped: { skipped: true },
};

/** The case `a` does this, and `b` works. */
const cases = (a, more = {}) => [
  { suite: 'a', ...FAILURES[a], ...more },
  { suite: 'b', gives: 100 },
];
const runsOf = (names) => names.split(' ').map((name) => cases(name));

describe('a case that fails on main too', () => {
  test.for([
    ['works crash', 'crash', 'passed'],
    ['crash', 'crash', 'passed'],
    ['works hang', 'crash', 'passed'],
    ['works invalid', 'invalid', 'passed'],
    ['works zero', 'zero', 'passed'],
    ['works crash skipped skipped', 'crash', 'passed'],
    ['works crash cut', 'crash', 'passed'],
    ['works', 'crash', 'error'],
    ['works crash works', 'crash', 'error'],
    ['works cut', 'crash', 'error'],
    ['works crash', 'cut', 'error'],
    ['works crash', 'invalid', 'error'],
    ['works invalid', 'crash', 'error'],
  ])('after %s on main, a %s is %s', async ([main, pr, verdict]) => {
    const report = await prAfter(runsOf(main), cases(pr));
    expect(report).toMatchObject({ verdict, row: { status: verdict === 'passed' ? 'skipped' : 'failed' } });
    expect(/Not compared, as it fails on the baseline branch too.*`a`/.test(report.warnings)).toBe(
      verdict === 'passed',
    );
  });

  test.for([
    ['works crash', '100%', false],
    ['works crash', 3, false],
    ['works crash', 4, true],
    ['crash', 3, false],
  ])('after %s, it is outside a min-compared of %s', async ([main, least, fails]) => {
    expect((await prAfter(runsOf(main), cases('crash'), { 'min-compared': least })).fails).toBe(fails);
  });

  test('a run that is left with nothing is not compared', async () => {
    const only = [FAILURES.crash];
    expect(await prAfter([only], only)).toMatchObject({ verdict: 'not-compared', fails: false });
    expect((await prAfter([only], only, { 'min-compared': '50%' })).fails).toBe(true);
  });

  test('stays an error on main, and a PR that mends it is compared with its last values', async () => {
    const repo = branch();
    expect((await repo.main(...runsOf('works crash crash'))).verdict).toBe('error');
    expect((await repo.pr(cases('works', { gives: { ttft_ms: 200, tps: 10 } }))).verdict).toBe('regressed');
  });

  test('is forgotten when it leaves the config, or its commit is ignored', async () => {
    const [, b] = cases('works');
    expect((await prAfter([cases('crash'), [b]], cases('crash'))).verdict).toBe('error');
    const ignoring = { history: { ignore: [branch().commitOf(2)] } };
    expect((await prAfter(runsOf('works crash'), cases('crash'), ignoring)).verdict).toBe('error');
  });

  test.for([
    ['works', 'crash', 'passed'],
    ['works crash', undefined, 'error'],
  ])('a launch of the base overrules a history of %s', async ([main, failureKind, verdict]) => {
    const report = await prAfter(runsOf(main), cases('crash', { baseCheck: { commit: 'abcdef1', failureKind } }));
    expect(report.verdict).toBe(verdict);
    expect(report.headline.startsWith('Inconclusive: 1 case failed on the base too')).toBe(verdict === 'passed');
  });

  test('overlapping runs are merged by their commits, and a PR sees only its ancestors', async () => {
    const repo = branch();
    await repo.main(...runsOf('works crash'));
    const broken = repo.history();
    await repo.main(cases('works'));
    const mended = repo.history();
    expect(mergeHistories(broken, mended).failures).toBeUndefined();
    expect(mergeHistories(mended, broken).failures).toBeUndefined();
    expect(mergeHistories(broken, broken).failures).toHaveLength(1);
    const late = { ...emptyHistory('H100'), failures: broken.failures };
    expect(mergeHistories(mended, late, [3, 2, 1].map(repo.commitOf)).failures).toBeUndefined();
    expect(selectHistory(broken, { ancestors: [repo.commitOf(1)] }).history.failures).toEqual([]);
  });
});

test.for([
  ['crash', true],
  ['crash crash', true],
  ['crash crash crash', false],
  ['hang', true],
  ['hang hang', false],
  ['hang crash', true],
  ['crash hang crash', false],
  ['invalid', false],
  ['crash invalid', false],
  ['cut', false],
])('after %s, another try: %s', ([names, again]) => {
  expect(mayLaunchAgain(names.split(' ').map((name) => FAILURES[name]))).toBe(again);
});

test.for([
  [['NVIDIA H100 PCIe 80GB'], true],
  [['2x NVIDIA L4 24GB on Intel(R) Xeon(R) Gold 6338', 'AMD Instinct MI300X 192GB'], true],
  [['H100', '8xh200', 'mi300x'], true],
  [['Apple M2 Max 32GB'], true],
  [['NVIDIA L4 24GB', 'AMD EPYC 7763 64-Core Processor'], false],
  [['AMD Ryzen 7 5700G with Radeon Graphics'], false],
  [['Intel(R) N100'], false],
  [['build-box'], false],
  [[], false],
])('with baselines on %j, a job with no GPU is at fault: %s', ([keys, fault]) => {
  for (const others of [keys, keys.map((key) => slug(key))]) {
    const why = whyGpuExpected([{ hardware: 'cpu', state: 'new-hardware', others }], { host: 'rack-7' });
    expect(why).toEqual(fault ? expect.stringContaining('`rack-7` sees no GPU') : undefined);
  }
});

describe('a fall back to the CPU on main', () => {
  const on = (settings, ttft_ms, config = {}) => [
    { gives: { ttft_ms, settings }, config: { hash: 'same', settings: {}, ...config } },
  ];

  test.for([
    ['device', 'cuda', 'cpu', true],
    ['backend', 'CUDA', 'CPU', true],
    ['backend', 'Metal,BLAS', 'BLAS', true],
    ['backend', 'CUDAExecutionProvider', 'CPUExecutionProvider', true],
    ['device', 'nvidia h100', 'cpu', true],
    ['backend', 'CUDA', 'Vulkan', false],
    ['device', 'cpu', 'cuda', false],
    ['offload', 'gpu', 'cpu', false],
  ])('%s from %s to %s', async ([name, was, is, withheld]) => {
    const repo = branch();
    const report = await repo.main(on({ [name]: was }, 10), on({ [name]: is }, 900), on({ [name]: is }, 900));
    expect(/Fell back from a GPU to the CPU.*not recorded/.test(report.warnings)).toBe(withheld);
    expect(report.fails).toBe(false);
    expect((await repo.pr(on({ [name]: was }, 10))).verdict).toBe(withheld ? 'passed' : 'changed');
  });

  test.for([
    ['an edit to the suite', { hash: 'other' }, {}],
    ['stated settings', { settings: { device: 'cpu' } }, {}],
    ['`history.restart`', {}, { history: { restart: [branch().commitOf(3)] } }],
  ])('%s says that it is meant', async ([, suite, config]) => {
    const repo = branch();
    await repo.main(on({ device: 'cuda' }, 10), on({ device: 'cpu' }, 900));
    repo.config = config;
    await repo.main(on({ device: 'cpu' }, 900, suite));
    expect((await repo.pr(on({ device: 'cpu' }, 900, suite))).verdict).toBe('passed');
  });
});
