import { describe, expect, test } from 'vitest';
import { NOISES, simulate } from '../../bench/simulated-noise.ts';

// Through the scheduler, which allots the error rate. `npm run bench:pairs` has enough runs to measure the rates.

describe.each([
  ['a process', false],
  ['a server', true],
])('%s', (_, server) => {
  test.each(Object.keys(NOISES))(
    '%s: identical code is not red, and twice the threshold is seldom cleared',
    async (name) => {
      const [same, slower] = await simulate(NOISES[name], {
        series: 1,
        server,
        histories: 10,
        prs: 8,
        slowdowns: [1, 1.1],
      });
      // In 80 runs, true rates of 1% and 10% stay under these counts 19 times in 20.
      expect(Math.round(80 * same.red)).toBeLessThanOrEqual(2);
      expect(Math.round(80 * slower.cleared)).toBeLessThanOrEqual(13);
    },
  );
});

// The last is the hardest kind, where the measured rate is about the 1% aimed at. That gives two reds in 8 runs once in 370.
test.each([
  ['1% on main, 10% on the PR', false, 0],
  ['Drift: 3% a start', true, 0],
  ['Two modes: half are 15% slow', true, 1],
])(
  '200 series share one chance of a false red: %s, on a server: %s',
  async (name, server, mostRed) => {
    const [{ red }] = await simulate(NOISES[name], { series: 200, server, histories: 1, prs: 8, slowdowns: [1] });
    expect(8 * red).toBeLessThanOrEqual(mostRed);
  },
  600_000,
);
