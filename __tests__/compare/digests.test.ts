import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { compareResults } from '../../src/pipeline/offline.ts';
import { repository } from '../support/repository.ts';
import { prAfter } from '../support/rules.ts';

/** An output that depends on the seed, as a real one does. */
const saying = (text, ttft_ms = 100) => ({ ttft_ms, digest: (seed) => `${text} ${seed}` });
const FAILING = { rules: [{ metric: 'digest', level: 'fail' }] };
const isNamed = ({ warnings }) => /The output changed in `decode`/.test(warnings);

test.for([
  ['aa', 'b', true],
  ['aabb', 'a', true],
  ['aa', 'a', false],
  ['a', 'b', false],
  ['abc', 'd', false],
  ['aab', 'c', false],
  ['abaa', 'b', false],
  ['abaaaaa', 'b', true],
])('after the outputs %s on main, %s is named: %s', async ([main, pr, named]) => {
  const runs = [...main].map((text) => saying(text));
  const report = await prAfter(runs, saying(pr));
  expect([report.verdict, report.rows.length, isNamed(report)]).toEqual(['passed', 1, named]);
  expect((await prAfter(runs, saying(pr), FAILING)).verdict).toBe(named ? 'changed' : 'passed');
});

test('one run is enough where its launches agree whatever their seed', async () => {
  const fixed = (digest) => ({ ttft_ms: 100, digest });
  expect(isNamed(await prAfter([[{ gives: Array(3).fill(fixed('a')) }]], fixed('b')))).toBe(true);
  expect(isNamed(await prAfter([[{ gives: [...'abc'].map(fixed) }]], fixed('d')))).toBe(false);
});

test('a new driver may change the output', async () => {
  const on = (driver, text) => [{ gives: saying(text), machine: { driver } }];
  expect(isNamed(await prAfter([on('550', 'a'), on('550', 'a')], on('550', 'b')))).toBe(true);
  expect(isNamed(await prAfter([on('550', 'a'), on('550', 'a')], on('570', 'b')))).toBe(false);
});

test.for([
  [[{ level: 'fail' }], 'passed', true, 'improved'],
  [[{ metric: 'digest', level: 'warn' }], 'passed', true, 'improved'],
  [[{ metric: 'digest', level: 'info' }], 'passed', false, 'improved'],
  [FAILING.rules, 'changed', true, 'info'],
])('under %j, a faster run with another output is %s', async ([rules, verdict, named, status]) => {
  const report = await prAfter([saying('a'), saying('a')], saying('b', 50), { rules });
  expect([report.verdict, isNamed(report), report.row.status]).toEqual([verdict, named, status]);
  expect(report.warnings).not.toContain('matches nothing');
});

test.for([
  ['a', 'changed'],
  ['b', 'passed'],
])("a failing rule asks the base, whose output %s overrules main's history", async ([base, verdict]) => {
  const report = await prAfter([saying('a'), saying('a')], [{ gives: saying('b'), base: saying(base) }], FAILING);
  expect(report).toMatchObject({ verdict, rows: [{}, { metric: 'digest', method: 'paired' }] });
});

test('two files are taken at their word', () => {
  const file = (digest) => [{ benchmark: '', params: {}, settings: {}, work: {}, metrics: [], digest }];
  const { policy } = parseConfig(undefined, {});
  const caveats = (head) => compareResults({ suite: 'one', base: file('a'), head }, policy, { role: 'pr' }).caveats;
  expect(caveats(file('a'))).toEqual([]);
  expect(caveats(file('b'))).toMatchObject([{ level: 'warning', text: expect.stringContaining('output changed') }]);
});

test('with no history, the base is launched twice at one seed, and only where the outputs differ', async () => {
  const run = `./bench.sh > /dev/null; echo "{\\"ttft_ms\\": 1, \\"digest\\": \\"$(cat $SAYS) $PERF_SEED\\"}"`;
  const repo = repository({ pairing: 'auto' }, { run });
  const base = repo.commit(100, 'A');
  repo.commit(100);
  async function ab(SAYS) {
    const { order, notes } = await repo.run(['--base', base], { SAYS });
    const launches = (side) => order.split(side).length - 1;
    return [launches('A') - launches('B'), notes.includes('The output changed')];
  }
  expect(await ab('ms')).toEqual([0, false]);
  expect(await ab('side')).toEqual([1, true]);
  expect(await ab(repo.path('order'))).toEqual([1, false]);
});
