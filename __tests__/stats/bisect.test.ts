import { expect, test } from 'vitest';
import { bisectRates, simulateBisect } from '../../bench/simulated-bisect.ts';
import { dice } from '../../bench/simulated-branch.ts';
import { median } from '../../src/model/numbers.ts';

const range = (from, to, why) => ({ from, to, why });
const creep = Object.fromEntries(Array.from({ length: 64 }, (_, commit) => [commit + 1, 1.002]));
const from = (first, length) => Array.from({ length }, (_, offset) => first + offset);

test.for([
  ['the first commit', { steps: { 1: 1.1 } }, [1], [], 9],
  ['the last commit', { steps: { 64: 1.1 } }, [64], [], 9],
  ['a range of one', { last: 1, steps: { 1: 1.1 } }, [1], [], 2],
  ['ends that do not differ', { steps: { 10: 1.3, 40: 1 / 1.3 } }, [], [range(0, 64, 'same')], 2],
  ['a gain', { steps: { 10: 0.8 } }, [], [range(0, 64, 'same')], 2],
  ['two culprits', { steps: { 10: 1.1, 50: 1.4 } }, [10, 50], [], 16],
  ['two culprits in a row', { steps: { 20: 1.2, 21: 1.2 } }, [20, 21], [], 13],
  ['a culprit after a gain', { steps: { 10: 0.8, 50: 1.5 } }, [50], [], 9],
  ['a broken midpoint', { steps: { 10: 1.2 }, broken: [32] }, [10], [], 10],
  ['a broken commit after the culprit', { steps: { 23: 1.2 }, broken: [24] }, [23], [], 11],
  ['a broken commit before it', { steps: { 25: 1.2 }, broken: [24] }, [], [range(23, 25, 'broken')], 13],
  ['twenty broken commits elsewhere', { steps: { 5: 1.2 }, broken: from(25, 20) }, [5], [], 10],
  ['a broken end', { steps: { 5: 1.2 }, broken: [0] }, [], [range(0, 64, 'broken')], 2],
  ['a slowdown that was reverted', { steps: { 20: 1.3, 40: 1 / 1.3, 50: 1.3 }, reverts: { 20: 40 } }, [50], [], 15],
  ['a larger one, undone by hand', { steps: { 20: 2, 40: 0.5, 50: 1.3 } }, [50], [], 16],
  ['creep', { steps: creep }, [], [range(0, 64, 'spread')], 10],
  ['two small steps', { steps: { 9: 1.04, 40: 1.03 } }, [], [range(8, 9, 'small')], 16],
  ['the end of the time', { steps: { 21: 1.2 }, maxBuilds: 5 }, [], [range(16, 24, 'stopped')], 5],
])('with no noise: %s', async ([, commits, culprits, open, mostBuilds]) => {
  const search = await simulateBisect({ last: 64, ...commits }, () => 1);
  expect(search).toMatchObject({ culprits, open });
  expect(search.builds).toBeLessThanOrEqual(mostBuilds);
});

test('with 3% noise, a 10% step among 64 commits is found in at most 10 builds', async () => {
  const random = dice(1);
  const { right, wrong, builds } = await bisectRates([1.1], () => random.factor(0.03), random, 400);
  expect(right).toBeGreaterThanOrEqual(0.95);
  expect(wrong).toBeLessThanOrEqual(0.01);
  expect(median(builds)).toBeLessThanOrEqual(10);
});

test('with 8% noise, nine searches in ten stop at the culprit that explains the slowdown', async () => {
  const random = dice(3);
  const { right, builds } = await bisectRates([1.5], () => random.factor(0.08), random, 200, { last: 8 });
  expect(right).toBeGreaterThanOrEqual(0.97);
  expect(builds.filter((count) => count > 5).length).toBeLessThanOrEqual(20);
});

test('with no step, noise is put down to no commit', async () => {
  const random = dice(2);
  expect((await bisectRates([], () => random.factor(0.03), random, 400)).wrong).toBeLessThanOrEqual(0.01);
});
