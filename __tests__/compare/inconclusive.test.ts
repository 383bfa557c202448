import { expect, test } from 'vitest';
import { emptyRow } from '../../src/compare/rows.ts';
import { FAIL_ON, failsGate } from '../../src/compare/verdict.ts';
import { isInconclusive } from '../../src/model/inconclusive.ts';
import { gate } from '../support/gate.ts';

const DOUBTS = {
  none: {},
  row: { rows: [emptyRow({ suite: 'a', params: {}, hardware: 'H100' }, 'unsure', '')] },
  caveat: { caveats: [{ level: 'warning', text: '', inconclusive: '1 case not paired' }] },
};

test.for([
  ['passed', 'none', false, ''],
  ['passed', 'row', true, 'inconclusive'],
  ['passed', 'caveat', true, 'inconclusive'],
  ['accepted', 'row', true, 'inconclusive'],
  ['not-compared', 'none', false, ''],
  ['not-compared', 'caveat', true, 'inconclusive'],
  ['regressed', 'caveat', false, 'inconclusive regression'],
  ['changed', 'row', false, 'inconclusive regression'],
  ['error', 'row', false, 'inconclusive regression error'],
])('%s with the doubt %s', ([verdict, doubt, inconclusive, failing]) => {
  const report = { verdict, rows: [], caveats: [], minCompared: 0, ...DOUBTS[doubt] };
  expect(isInconclusive(report)).toBe(inconclusive);
  expect(FAIL_ON.filter((failOn) => failsGate(report, failOn)).join(' ')).toBe(failing);
});

test('`--fail-on` sets the exit code of a run that could not be paired', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  repo.top = { pairing: 'always' };
  expect(await repo.pr({ a: 100 })).toMatchObject({ verdict: 'passed', code: 0 });
  expect(await repo.pr({ a: 100 }, ['--fail-on', 'inconclusive'])).toMatchObject({ verdict: 'passed', code: 1 });
});
