import { expect, test } from 'vitest';
import { minComparedRows } from '../../src/compare/coverage.ts';
import { combined, merge, NO_RESULTS, resultsOf } from '../../src/compare/merge.ts';
import { buildReport, NOTHING_COMPARED } from '../../src/compare/report.ts';
import { emptyRow } from '../../src/compare/rows.ts';
import { parseConfig } from '../../src/config/load.ts';

const INFO = { name: '', role: 'pr', commit: 'abc', branch: 'main', time: new Date(0) };
const SUITES = ['small', 'big', 'huge'];

/** In `small=unchanged big=labels`, a suite has its one row's status, or the reason why it is left out. */
function runOf(text, policy) {
  const given = Object.fromEntries(text.split(' ').map((one) => one.split('=')));
  const isLeftOut = (suite) => ['labels', 'results', undefined].includes(given[suite]);
  const leftOut = SUITES.filter(isLeftOut).map((suite) => ({ suite, by: given[suite] ?? 'labels' }));
  const rows = SUITES.filter((suite) => !isLeftOut(suite)).map((suite) => ({
    ...emptyRow({ suite, params: {}, hardware: 'H100' }, given[suite], ''),
    compared: given[suite] !== 'new',
  }));
  return {
    ...NOTHING_COMPARED,
    rows,
    leftOut,
    baselines: [{ hardware: 'H100', state: given.baseline ?? 'found', unmeasured: 0 }],
    causes: rows.filter(({ status }) => status === 'regressed').map(({ suite }) => ({ cases: [`${suite} batch=8`] })),
    minCompared: minComparedRows(policy, rows, [], leftOut),
  };
}

function reportAfter(runs, least) {
  const { policy } = parseConfig(undefined, { 'min-compared': least });
  return runs.reduce((earlier, run) => {
    const results = merge(earlier ? resultsOf(earlier, 'pr') : NO_RESULTS, resultsOf(runOf(run, policy), 'pr'));
    return buildReport(INFO, combined(results, policy));
  }, undefined);
}

test.for([
  [['small=unchanged'], '3', 'passed'],
  [['small=unchanged', 'small=results big=unchanged'], '100%', 'passed'],
  [['small=unchanged', 'small=results big=new'], '100%', 'not-compared'],
  [['small=new', 'small=results big=unchanged'], '2', 'not-compared'],
  [['small=unchanged', 'small=results big=new'], '50%', 'passed'],
  [['small=unchanged big=unchanged', 'small=unchanged'], '100%', 'passed'],
  [['small=unchanged big=unchanged', 'small=unchanged', 'small=unchanged'], '3', 'passed'],
  [['small=unchanged big=regressed', 'small=unchanged'], '0', 'regressed'],
  [['small=unchanged big=failed', 'small=unchanged'], '0', 'error'],
  [['small=new baseline=unreadable', 'small=results big=unchanged'], '0', 'error'],
  [['small=new big=new baseline=unreadable', 'small=unchanged'], '0', 'passed'],
  [['small=results big=unchanged'], '0', 'error'],
])('the runs %j of one commit, under a min-compared of %j, are %s', ([runs, least, verdict]) => {
  expect(reportAfter(runs, least).verdict).toBe(verdict);
});

test('a cause is kept only with its suite', () => {
  const { causes } = reportAfter(['small=regressed big=regressed', 'small=unchanged'], '0');
  expect(causes).toEqual([{ cases: ['big batch=8'] }]);
});
