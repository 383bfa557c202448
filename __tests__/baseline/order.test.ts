import { expect, test } from 'vitest';
import { joinRuns, sortRuns } from '../../src/baseline/order.ts';
import { childrenFirst } from '../../src/github/ancestry.ts';

const day = (number) => new Date(number * 86_400_000).toISOString();
const run = (commit, { time = 50, committed, parents } = {}) => ({
  id: `${commit}-${time}`,
  commit,
  time: day(time),
  machine: {},
  parents: parents?.split(''),
  committed: committed && day(committed),
});
const commits = (runs) => runs.map(({ commit }) => commit).join('');

test.for([
  ['a clock that was ahead', [run('a', { time: 900 })], [run('b')], '', 'ab'],
  ['a clock that is behind', [run('a')], [run('b', { time: 1 })], '', 'ab'],
  ['a lineage', [run('a'), run('c')], [run('b', { time: 60 })], 'cba', 'abc'],
  ['a child', [run('a'), run('c', { parents: 'b' })], [run('b')], '', 'abc'],
  ['a parent over its date', [run('a', { committed: 9 })], [run('b', { committed: 1, parents: 'a' })], '', 'ab'],
  [
    'dates across a gap',
    [run('a', { committed: 1 }), run('e', { committed: 5 })],
    [run('c', { committed: 3 })],
    '',
    'ace',
  ],
  ['a date in the future', [run('a', { committed: 900 })], [run('c', { committed: 3 })], '', 'ac'],
  ["the other list's order", [run('c'), run('d')], [run('a'), run('b'), run('c')], '', 'abcd'],
])('a run is placed rightly with %s', ([, runs, more, lineage, order]) => {
  expect(commits(joinRuns(runs, more, [...lineage]))).toBe(order);
});

test('of two runs of one commit, the one recorded later is the latest, whatever the clocks say', () => {
  expect(joinRuns([run('a', { time: 900 })], [run('a')], ['a']).map(({ id }) => id)).toEqual(['a-900', 'a-50']);
});

test('runs that were stored by the clock are sorted by their commits', () => {
  expect(
    commits(
      sortRuns(
        [...'xbca'].map((commit) => run(commit)),
        [...'cba'],
      ),
    ),
  ).toBe('xabc');
});

test("a commit with a wrong date does not come after its parent in GitHub's list", () => {
  const listed = Object.entries({ m: 'bs', s: 'a', a: '', b: 'a' }).map(([sha, parents]) => ({
    sha,
    parents: [...parents],
  }));
  expect(childrenFirst(listed).map(({ sha }) => sha)).toEqual([...'msba']);
});
