import { expect, test } from 'vitest';
import { CaseState } from '../../src/experiment/case-state.ts';
import { measureAll } from '../../src/experiment/schedule.ts';
import { openSession } from '../../src/experiment/session.ts';
import { gate } from '../support/gate.ts';
import { H100, machine } from '../support/gpus.ts';
import { repository } from '../support/repository.ts';

/** Launches cases whose outcomes are scripted. Each launch takes a second, and a hang ten. */
async function launched(script, { budget, ...suite } = {}) {
  let clock = 0;
  const order = [];
  const launcher = {
    async launch({ params: { name } }, _checkout, seed) {
      const failureKind = script[name].shift();
      order.push(name + seed);
      clock += failureKind === 'hang' ? 10_000 : 1000;
      return failureKind ? { failure: { kind: failureKind, cause: failureKind } } : { seed, benchmarks: [] };
    },
    close: async () => order.push('restart'),
  };
  const states = Object.keys(script).map(
    (name) =>
      new CaseState(
        { suite: { name: 'one', run: 'bench', warmup: 0, repeats: 1, ...suite }, params: { name } },
        { suite: 'one', params: { name }, launches: [], retries: [] },
      ),
  );
  const [log, { signal }, now] = [{ info() {} }, new AbortController(), () => new Date(clock)];
  const compareCase = (result) => ({ ...result, subject: { series: new Map() } });
  const session = openSession({ launcher, budget, compareCase, log, signal, now });
  await measureAll(states, session, {
    side: { caseOf: (item) => item },
    learnsNoise: () => false,
    needsRetry: () => false,
  });
  return [
    order.join(' '),
    states.map(({ result, flakes }) => result.failure?.cause ?? `${flakes.length} flakes`).join(),
  ];
}

const SERVER = { server: { run: 'serve' }, warmup: 1 };

test.for([
  [{ a: ['crash', 'crash'], b: [] }, {}, 'a0 a0 a0 b0', '2 flakes,0 flakes'],
  [{ a: ['crash', 'crash', 'crash'] }, {}, 'a0 a0 a0', 'crash'],
  [{ a: ['hang', 'hang'] }, {}, 'a0 a0', 'hang'],
  [{ a: ['invalid'] }, {}, 'a0', 'invalid'],
  [{ a: ['crash', '', 'crash', 'crash'] }, { repeats: 2 }, 'a0 a0 a1 a1 a1', '3 flakes'],
  [{ a: ['', 'crash'] }, SERVER, 'a0 a1 restart a0 a1', '1 flakes'],
  [{ a: ['hang'], b: [], c: [] }, { budget: 15_000 }, 'a0 b0 c0 a0', '1 flakes,0 flakes,0 flakes'],
  [{ a: ['hang', 'hang'], b: [] }, { budget: 30_000 }, 'a0 b0 a0', 'hang,0 flakes'],
  [{ a: ['hang'], b: [] }, { budget: 10_500 }, 'a0 b0', 'hang,0 flakes'],
])('%j with %j is launched as %s', async ([script, options, order, outcome]) => {
  expect(await launched(script, options)).toEqual([order, outcome]);
});

test('a flake is named, and a case that crashes on main too fails no PR', async () => {
  const repo = gate({ 'min-compared': '100%' });
  expect((await repo.main({ a: 'crash', b: 100, c: 100 })).verdict).toBe('error');
  const run = await repo.pr({ a: 'crash', b: ['crash', 100], c: 100 });
  expect(run).toMatchObject({ verdict: 'passed', code: 0, launches: 'a a a b b c' });
  expect(run.caveats).toMatch(/fails on the baseline branch too: `decode case=a`.*exit code 1/);
  expect(run.caveats).toMatch(/Flaky.*`decode case=b` \(1 time: `run` ended with exit code 1\)/);
});

test('a crash in a pair is tried again with its seed, and a base that crashes too excuses the PR', async () => {
  const flaky =
    '[ -z "$FLAKY" ] || [ "$(cat side)" = B ] || rm "$TOP/once" 2>/dev/null || { touch "$TOP/once"; exit 1; }';
  const repo = repository({ pairing: 'auto' }, { run: `${flaky}; [ "$(cat ms)" != 0 ]; ./bench.sh` });
  const good = repo.commit(100, 'A');
  await repo.run(['--save']);
  repo.commit(200);
  const paired = await repo.run([], { FLAKY: '1' });
  expect(paired).toMatchObject({
    verdict: 'regressed',
    row: { method: 'paired' },
    notes: expect.stringContaining('Flaky'),
  });

  const broken = repo.commit(0, 'A');
  repo.commit(0);
  expect((await repo.run(['--base', good])).verdict).toBe('error');
  expect(await repo.run(['--base', broken])).toMatchObject({ verdict: 'not-compared', code: 0 });

  repo.commit(100, 'A');
  repo.write({ 'repo/perf.yml': { pairing: 'auto', suites: { decode: { run: './typo.sh' } } } });
  expect((await repo.run(['--base', 'HEAD'])).verdict).toBe('error');
});

test('a PR on a runner that lost its GPU is an error', async () => {
  const config = { suites: { one: { run: `echo '{"ttft_ms": 1}'` } } };
  const box = machine({ gpus: [H100] }, { 'perf.yml': config });
  const run = (flags, env) =>
    box.json(['run', '--config', 'perf.yml', '--store', 'store', ...flags], { ...box.env, ...env });
  await run(['--save']);
  const hidden = { CUDA_VISIBLE_DEVICES: '' };
  expect((await run([], hidden)).json).toMatchObject({
    verdict: 'error',
    rows: [{ reason: expect.stringContaining('`rack-7` sees no GPU') }],
  });
  expect((await run(['--hardware', 'cpu'], hidden)).json.verdict).toBe('not-compared');
});
