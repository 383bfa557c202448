import { expect, test } from 'vitest';
import { noisy, offset, outlier, QUIET, simulate, slowJobs } from '../../bench/scenarios.ts';

const TRIALS = 500;
const SHORT = [1, 2, 3, 4, 5];

test.each(SHORT)('with %i runs, a quiet benchmark fails when 20 percent slower and only then', (runs) => {
  expect(simulate({ pool: QUIET, runs }, TRIALS)).toEqual({ clean: 0, slow: 1 });
});

test.each(SHORT)('with %i runs, scattered launches rarely raise a false alarm', (runs) => {
  expect(simulate({ pool: noisy(0.03), runs }, TRIALS).clean).toBeLessThan(0.015);
  expect(simulate({ pool: noisy(0.2), runs }, TRIALS).clean).toBeLessThan(0.045);
});

test('relaunches on main do not make a noisy series look quiet', () => {
  expect(simulate({ pool: noisy(0.2), runs: 40 }, TRIALS).clean).toBeLessThan(0.02);
});

test.each([1, 8])('after %i runs, an outlier on main neither disarms nor blames the next PR', (runs) => {
  for (const factor of [1.2, 0.8]) {
    expect(simulate({ pool: QUIET, runs, after: [outlier(factor)] }, TRIALS)).toEqual({ clean: 0, slow: 1 });
  }
});

test('a host that was off for a whole job on main is forgotten one run later', () => {
  for (const factor of [1.15, 0.9]) {
    expect(simulate({ pool: QUIET, runs: 8, after: [offset(factor), QUIET] }, TRIALS)).toEqual({ clean: 0, slow: 1 });
  }
});

test.each([
  ['differ by 5%', noisy(0.01, 0.05)],
  ['are of two kinds', slowJobs(0.5)],
])('hosts that %s are learnt', (_, pool) => {
  expect(simulate({ pool, runs: 30 }, TRIALS).clean).toBeLessThan(0.035);
});
