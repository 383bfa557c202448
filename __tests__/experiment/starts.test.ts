import { expect, test } from 'vitest';
import { SimulatedGate } from '../../bench/simulated-gate.ts';

/** A server whose time is `ms(side, start, case)`. Returns the rows, and the sides that were started, in order. */
async function gate(main, role, ms) {
  const starts = [];
  const host = {
    start: (side) => starts.push(side),
    launch: (side, item) => [ms(side, starts.length, item)],
  };
  const rows = await main.run(role, host);
  return { rows, statuses: rows.map(({ status }) => status), starts };
}

async function withHistory(cases, ms = (_, start) => 100 + start / 2) {
  const main = new SimulatedGate({ cases, server: true });
  for (let run = 0; run < 10; run++) await gate(main, 'baseline', (side, start) => ms(side, start, run));
  return main;
}

test('main starts a server twice in its first ten runs, and then in every fifth', async () => {
  const main = new SimulatedGate({ cases: 1, server: true });
  const starts = [];
  for (let run = 0; run < 20; run++) starts.push((await gate(main, 'baseline', () => 100)).starts.length);
  expect(starts.join('')).toBe('22222222221111211112');
});

// The example of docs/method.md.
test.each([
  ['a usual PR', { head: 101 }, 'unchanged', ['head']],
  ['a slow job', { head: 125, base: 124 }, 'unchanged', ['head', 'base', 'base']],
  ['a slow PR', { head: 125, base: 100 }, 'regressed', ['head', 'base', 'head']],
])('%s', async (_, ms, status, starts) => {
  expect(await gate(await withHistory(1), 'pr', (side) => ms[side])).toMatchObject({ statuses: [status], starts });
});

// The default config for vLLM has two cases of eleven metrics.
test.each([
  ['quiet', () => 1],
  ['of which the slowest is noisy', (launch) => [1.3, 1, 1.1][launch % 3]],
])('a slow PR with 22 metrics, %s, is red in five starts', async (_, noise) => {
  const main = new SimulatedGate({ cases: 1, server: true });
  const run = async (role, slowdown) => {
    const starts = [];
    let launches = 0;
    const launch = (side) => {
      const ms = (100 + starts.length / 4) * (side === 'head' ? slowdown : 1);
      return [ms * (side === 'head' && role === 'pr' ? noise(launches++) : 1), ...Array(21).fill(ms)];
    };
    const rows = await main.run(role, { start: (side) => starts.push(side), launch });
    return { starts, red: rows.some(({ status }) => status === 'regressed') };
  };
  for (let runs = 0; runs < 10; runs++) await run('baseline', 1);
  expect(await run('pr', 1.25)).toEqual({ starts: ['head', 'base', 'head', 'head', 'head'], red: true });
});

test('where main has had whole runs in a slow spell, five slow starts of identical code are not red', async () => {
  const main = await withHistory(1, (_, start, run) => (run % 2 || (run === 0 && start === 2) ? 115 : 100));
  const pr = await gate(main, 'pr', (_, start) => ([1, 2, 4, 5, 6].includes(start) ? 115 : 100));
  expect(pr.statuses).toEqual(['unchanged']);
});

test('where every run of main had a slow start, a usual PR takes one start', async () => {
  const main = await withHistory(1, (_, start, run) => (start % 2 === run % 2 ? 127 : 100) + run / 10);
  expect(await gate(main, 'pr', () => 101)).toMatchObject({ statuses: ['unchanged'], starts: ['head'] });
});

test('a start as slow as main has had is started again, with no base', async () => {
  const main = await withHistory(2, (_, start, run) => (start === 2 && run % 2 ? 127 : 100));
  const pr = await gate(main, 'pr', (_, start) => (start === 1 ? 127 : 100));
  expect(pr).toMatchObject({ statuses: ['unchanged', 'unchanged'], starts: ['head', 'head'] });
});

// The second start is the base's. From the tenth on, every third start is slow.
test.each([[[1, 2, 4, 6, 7]], [[1, 2, 4, 5, 6, 7]]])(
  'where main has seen no slow start, identical code whose starts %j are slow is not red',
  async (slow) => {
    const isSlow = (start) => (start < 10 ? slow.includes(start) : start % 3 === 0);
    const pr = await gate(await withHistory(1), 'pr', (_, start) => (isSlow(start) ? 115 : 100));
    expect(pr.statuses).toEqual([expect.stringMatching(/unchanged|unsure/)]);
  },
);

test('once the run is red, the other cases take no further start, and keep their estimates', async () => {
  const main = await withHistory(3);
  const { rows, starts } = await gate(main, 'pr', (side, _, item) => (side === 'head' ? [150, 125, 100][item] : 100));
  expect(rows.map(({ status, change }) => [status, Math.round(change / 5) * 5 + 0])).toEqual([
    ['regressed', 50],
    ['unsure', 25],
    ['unchanged', 0],
  ]);
  expect(starts.length).toBeLessThanOrEqual(4);
});

test('of many gains, one is proved', async () => {
  const pr = await gate(await withHistory(3), 'pr', (side, _, item) => (side === 'head' ? 60 + 10 * item : 100));
  expect(pr.statuses).toEqual(['improved', 'unchanged', 'unchanged']);
});

test('where builds of main differ, a PR that differs as much is no red, and one beyond that is', async () => {
  const main = new SimulatedGate({ cases: 1, server: true });
  const tuning = (run) => (run % 4 < 2 ? 100 : 109);
  for (let run = 0; run < 16; run++) await gate(main, 'baseline', (side) => tuning(side === 'head' ? run : run - 1));
  const status = async (ms) => (await gate(main, 'pr', (side) => (side === 'head' ? ms : 109))).rows[0];
  expect(await status(118.8)).toMatchObject({ status: 'unsure', reason: expect.stringContaining('builds') });
  expect((await status(140)).status).toBe('regressed');
});

test.each([
  ['a usual PR', () => 101, 'unchanged'],
  ['one slow start', (_, start) => (start === 1 ? 127 : 100), 'unchanged'],
  ['two slow starts', (side, start) => (side === 'head' && start < 4 ? 127 : 100), 'unchanged'],
  ['a slow PR', (side) => (side === 'head' ? 125 : 100), 'regressed'],
  [
    'a slow PR beside one slow start of the base',
    (side, start) => (side === 'head' || start === 2 ? 125 : 100),
    'regressed',
  ],
])('with a history of format 1.1.0, which has no starts: %s', async (_, ms, status) => {
  const main = await withHistory(1);
  main.history.cases[0].tracks[0].launches = [{ starts: [[100, 100.1, 100]] }];
  expect((await gate(main, 'pr', ms)).statuses).toEqual([status]);
});
