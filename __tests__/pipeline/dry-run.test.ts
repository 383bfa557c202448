import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { renderDryRun } from '../../src/comment/dry-run.ts';
import { parseConfig } from '../../src/config/load.ts';
import { dryRun } from '../../src/pipeline/dry-run.ts';
import { RESULT, RUN, withSuites } from '../support/launches.ts';

const CONFIG = `
budget: 10m
build: make
suites:
  serving:
    matrix: { concurrency: [1, 8] }
    server: { run: serve, ready: 'http://localhost' }
    client: {}
    warmup: 1
  kernels: { run: ./bench, repeats: 2 }
  sizes: { results: sizes.json }
rules:
  - { metric: '*ttft*', where: { concurrency: 8 }, threshold: 2x, max: 1.5s }
  - { suite: srving, level: warn }
`;

const timed = (suite, params, seconds, runs = 1) => ({
  suite,
  params,
  seconds,
  runs: Array(runs).fill('id'),
  tracks: [],
});
const H100 = {
  hardware: 'H100',
  cases: [
    timed('serving', { concurrency: 1 }, { first: 630, later: 30 }, 5),
    timed('serving', { concurrency: 8 }, { first: 65, later: 60 }),
    timed('kernels', {}, { first: 20 }),
  ],
};
/** As release 1.0.0 records it. */
const UNTIMED = { hardware: 'A100', cases: [timed('kernels', {}, undefined)] };

const planOf = (role, histories, overrides = {}, text = CONFIG) =>
  dryRun(parseConfig({ path: 'perf.yml', text }, overrides), role, histories);

test('a dry run lists the cases, launches, rules and time', () => {
  expect(renderDryRun(planOf('pr', [UNTIMED, H100]))).toBe(`\
Case                        Launches    H100
serving concurrency=1  1 warm-up + 1  11 min
serving concurrency=8  1 warm-up + 1   2 min
kernels                            2    40 s
sizes                      only read

Threshold: 5%
Rule 1 (metric: *ttft*, concurrency: 8) sets threshold: 2x, max: 1.5s, for up to 3 cases
Rule 2 (suite: srving) sets level: warn, for no case of this run

Warning: On H100, the cases take longer than the budget of 10 min.

4 cases, 6 launches, 1 server start. Nothing was launched.
Expected time on H100: 14 min, for the 3 of 4 cases that it has timed. If every case stays in doubt: 14 min, plus builds, which no run has timed.
On top of that, each case that the history cannot clear is launched in pairs with the base commit.
`);
});

test("a server's start counts also when the case that paid for it is left out", () => {
  const only = '{ where: { concurrency: 8 }, hardware: H100 }';
  expect(planOf('pr', [H100], { only })).toMatchObject({ skipped: 3, estimates: [{ seconds: 720, cases: 1 }] });
});

test('the worst case has every pair, start and build, and `pairing: always` expects a pair', () => {
  const text = CONFIG.replace('budget: 10m', 'pairing: always');
  const history = {
    hardware: 'H100',
    cases: [timed('serving', { concurrency: 1 }, { first: 110, later: 10, build: 1000 })],
  };
  const [{ seconds, worstSeconds, withoutBuilds }] = planOf('pr', [history], {}, text).estimates;
  const turn = 100 + 3 * 10;
  expect(seconds).toBe(100 + 2 * 10 + turn + 1000);
  expect(worstSeconds).toBe(2 * 100 + 5 * 10 + 63 * turn + 65 * 1000);
  expect(withoutBuilds).toBe(false);
});

test('a baseline run starts a server twice while it learns', () => {
  const { cases, serverStarts } = planOf('baseline', []);
  expect([cases[0].launches, cases[0].warmups, serverStarts]).toEqual([6, 2, 2]);
});

test('a baseline run launches a case three times while its history is short', () => {
  expect(planOf('baseline', [H100]).cases.map(({ launches }) => launches)).toEqual([2, 4, 3, 0]);
});

test('what would go wrong with the client is said before any server starts', () => {
  const text = 'suites: { s: { matrix: { prompt: long, rate: 1 }, client: { url: "http://localhost" } } }';
  expect(renderDryRun(planOf('pr', [], {}, text))).toMatch(
    /ignores the axis `rate`.*would fail.*"long".*time: unknown/s,
  );
});

test('`--dry-run` runs and probes nothing, and knows the time from a store or from one baseline file', async () => {
  const suite = { setup: 'sleep 0.3', run: `echo >> ran; ${RESULT}` };
  const p = withSuites({ one: suite }, { 'bin/nvidia-smi': '#!/bin/sh\necho >> ran' });
  const env = { PATH: `${p.path('bin')}:${process.env.PATH}` };
  const dry = async (...flags) => (await p.json([...RUN, '--dry-run', ...flags], env)).json;
  expect(await dry('--save')).toMatchObject({ cases: [{ launches: 3 }], estimates: [] });
  expect(readdirSync(p.dir).sort()).toEqual(['bin', 'perf.yml']);

  await p.measure(['--save']);
  const { estimates } = await dry();
  expect(estimates).toMatchObject([{ hardware: 'test', cases: 1 }]);
  expect(estimates[0].seconds).toBeGreaterThan(0.29);
  expect((await dry('--store', `store/${readdirSync(p.path('store'))[0]}`)).estimates).toEqual(estimates);
});
