import { expect, test } from 'vitest';
import failing from '../../bench/judge.mjs';
import { dice } from '../../bench/simulated-branch.ts';

// The seeded twin of `npm run bench:accuracy -- --check`, which needs real histories from outside the repository.
// The limits are a little looser than what the history test reaches on these. Tighten them when it improves.

const RUNS = 40;
const JOBS = 150;

/** The kinds of noise that real CI histories show. Each gives the factor by which one run is slower than usual. */
const NOISE = {
  quiet: (random) => random.factor(0.005),
  scattered: (random) => random.factor(0.02),
  noisy: (random) => random.factor(0.06),
  spikes: (random) => random.factor(0.01) * (random.uniform() < 0.05 ? 1.3 : 1),
  twoModes: (random) => random.factor(0.005) * (random.uniform() < 0.3 ? 1.12 : 1),
};

/**
 * Percent of jobs in which any series fails, percent of series that fail, and retries per 100 series. A job has a time
 * and a rate for each kind of noise. `slowdownAt` gives the true slowdown at a run; the PR is run number `runs`.
 */
function score(slowdownAt, runs = RUNS) {
  const random = dice(7);
  const total = { jobs: 0, series: 0, retries: 0 };
  const kinds = Object.values(NOISE).flatMap((noise) => ['lower', 'higher'].map((better) => ({ noise, better })));
  for (let job = 0; job < JOBS; job++) {
    const measure = ({ noise, better }, run) =>
      100 * (noise(random) * slowdownAt(run)) ** (better === 'lower' ? 1 : -1);
    const series = kinds.map((kind) => ({
      better: kind.better,
      history: Array.from({ length: runs }, (_, run) => measure(kind, run)),
      value: measure(kind, runs),
    }));
    const failed = failing(series, (index) => {
      total.retries += 100 / JOBS / kinds.length;
      return measure(kinds[index], runs);
    });
    total.jobs += failed.length > 0 ? 100 / JOBS : 0;
    total.series += (100 * failed.length) / JOBS / kinds.length;
  }
  return total;
}

test('unchanged code rarely fails, and is rarely launched again', () => {
  const { jobs, retries } = score(() => 1);
  expect(jobs).toBeLessThan(1.5);
  expect(retries).toBeLessThan(4.5);
});

test.for([
  [7, 55],
  [10, 68],
  [25, 93],
])('a slowdown of %i percent is caught in over %i percent of series', ([percent, caught]) => {
  expect(score((run) => (run === RUNS ? 1 + percent / 100 : 1)).series).toBeGreaterThan(caught);
});

test('one run of history is enough to catch 25%', () => {
  expect(score((run) => (run === 1 ? 1.25 : 1), 1).series).toBeGreaterThan(96);
});

test('the loss of a gain that main made three runs ago is caught', () => {
  expect(score((run) => (run < RUNS - 3 || run === RUNS ? 1.25 : 1)).series).toBeGreaterThan(73);
});

test("a slowdown in main's last run is rarely blamed on the PR", () => {
  expect(score((run) => (run >= RUNS - 1 ? 1.25 : 1)).series).toBeLessThan(1.5);
});
