import { expect, test } from 'vitest';
import { bisectedCulprits } from '../../src/steps/blame.ts';
import { chartSteps } from '../../src/steps/recorded.ts';

const run = (n, fields = {}) => ({ id: `r${n}`, commit: `c${n}`, time: `2020-01-0${n}`, machine: {}, ...fields });
const row = (metric) => ({ suite: 's', benchmark: '', params: {}, hardware: 'H100', metric });
const chart = (metric, runs, values, fields) => ({ row: row(metric), runs, values, steps: [], ...fields });
const ranges = (steps) => steps.map(({ from, to, charts }) => [from?.id, to.id, charts]);

test('series share a step if they share both its runs, and a step that the year has too counts once', () => {
  const runs = [run(2), run(3), run(4)];
  const older = { runs: [], values: [], steps: [{ from: run(1), to: runs[0] }] };
  const steps = chartSteps([
    chart('a', runs, [1, 1, 2], { steps: ['r2', 'r4'], older }),
    chart('b', runs, [1, 1, 2], { steps: ['r4', 'r5'], run: run(5) }),
    chart('c', runs, [1, null, 2], { steps: ['r2', 'r4'] }),
  ]);
  expect(ranges(steps)).toEqual([
    ['r4', 'r5', [1]],
    ['r3', 'r4', [0, 1]],
    ['r2', 'r4', [2]],
    ['r1', 'r2', [0]],
    [undefined, 'r2', [2]],
  ]);
});

test.for([
  [{ environment: { torch: '1', gone: '1' } }, { environment: { torch: '2' } }, ['torch', 'gone']],
  [{}, { environment: { torch: '2' }, machine: { power: '700 W' } }, []],
  [{ machine: { driver: '1', cpu: 'x' } }, { machine: { driver: '2', cpu: 'x' } }, ['driver']],
  [
    { facts: { 'a\0backend': 'x', 'b\0backend': 'x' } },
    { facts: { 'a\0backend': 'y', 'b\0backend': 'y' } },
    ['backend'],
  ],
])('what changed beside a step: %#', ([from, to, names]) => {
  const [{ changes }] = chartSteps([chart('a', [run(1, from), run(2, to)], [1, 2], { steps: ['r2'] })]);
  expect(changes.map(({ name }) => name)).toEqual(names);
});

test('a paired step from the parent blames its commit, and a wider one what a bisect found', () => {
  const [runs, latest] = [[run(1), run(2)], run(3, { pairedParent: 'c2' })];
  const stepped = { steps: ['r3'], run: latest };
  const charts = [chart('near', runs, [1, 1], stepped), chart('far', runs, [1, null], stepped)];
  expect(chartSteps(charts).map(({ culprits }) => culprits)).toEqual([['c3'], []]);

  const blame = (culprit, metric) => ({ culprit, rows: [row(metric), row(metric)] });
  const found = bisectedCulprits(
    [blame('c3', 'near'), blame('x', 'far'), blame('y', 'far'), blame(null, 'far')],
    charts,
  );
  expect([...found]).toEqual([['H100', ['x', 'y'].map((commit) => ({ from: 'r1', to: 'r3', commit }))]]);
  expect(chartSteps(charts, found.get('H100')).map(({ culprits }) => culprits)).toEqual([['c3'], ['x', 'y']]);
});
