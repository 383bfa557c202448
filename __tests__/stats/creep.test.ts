import { expect, test } from 'vitest';
import { dice } from '../../bench/simulated-branch.ts';
import { findCreep } from '../../src/stats/creep.ts';

const flat = (runs, value = 100) => Array(runs).fill(value);
const ramp = (runs, each, from = 100) => Array.from({ length: runs }, (_, run) => from * each ** (run + 1));
const creep = (history, more = {}) => findCreep({ better: 'lower', threshold: 1.05, history, steps: [], ...more });

test('is found with where it began, also across gaps', () => {
  const found = creep([null, ...flat(10), null, ...ramp(14, 1.01)]);
  expect(found).toMatchObject({ since: 10, from: 100 });
  expect(found.to).toBeGreaterThan(110);
  expect(found.to).toBeLessThan(115);
});

test('is found in a young history, and in the direction that is worse', () => {
  const falling = ramp(8, 0.98);
  expect(creep(falling, { better: 'higher' }).to).toBeLessThan(90);
  expect(creep(falling)).toBeUndefined();
});

test('must be beyond the threshold', () => {
  const history = [...flat(10), ...ramp(14, 1.01)];
  for (const threshold of [1.2, Infinity]) expect(creep(history, { threshold })).toBeUndefined();
  expect(creep([100])).toBeUndefined();
});

test('a step is none, marked or not, at any age', () => {
  for (let age = 1; age < 30; age++) expect(creep([...flat(20), ...flat(age, 110)])).toBeUndefined();
  const gradual = [...flat(20), 104, ...flat(7, 108)];
  expect(creep(gradual)).toBeDefined();
  expect(creep(gradual, { steps: [21] })).toBeUndefined();
});

test('after a step, it counts from the new level', () => {
  expect(creep([...flat(20), ...flat(8, 150), ...ramp(14, 1.01, 150)], { steps: [20] })).toMatchObject({
    since: 27,
    from: 150,
  });
});

test('is no longer reported once it has stopped', () => {
  const risen = [...flat(10), ...ramp(14, 1.01)];
  for (let runs = 14; runs < 70; runs++) expect(creep([...risen, ...flat(runs, risen.at(-1))])).toBeUndefined();
});

test.each([0.01, 0.03, 0.1])('scatter of %d is almost never taken for it', (deviation) => {
  const random = dice(7);
  const histories = Array.from({ length: 3000 }, (_, state) =>
    flat(4 + (state % 97)).map((value) => value * random.factor(deviation)),
  );
  expect(histories.filter((history) => creep(history)).length).toBeLessThan(10);
});
