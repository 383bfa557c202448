import { describe, expect, test } from 'vitest';
import { NOISES, simulatePairs, VERY_NOISY } from '../../bench/simulated-pairs.ts';
import { margin, trimmedMean } from '../../src/stats/interval.ts';
import { nextOrder, testPaired } from '../../src/stats/paired.ts';
import { screen } from '../../src/stats/screen.ts';

/** Heads against a base of 100. */
const paired = (head, more = {}) =>
  testPaired({ better: 'lower', threshold: 1.05, alpha: 0.01, maxPairs: 30, base: head.map(() => 100), head, ...more });
const times = (count, value) => Array(count).fill(value);

test.each([
  ['one pair decides nothing', [100], {}, 'undecided', false],
  ['two that agree clear', [100, 101], {}, 'same', true],
  ['exactly the threshold is no regression', [105, 105], {}, 'same', true],
  ['two that disagree do not clear', [90, 110], {}, 'undecided', false],
  ['nor does a gain that may be chance', [85, 96], {}, 'undecided', false],
  ['nor does a base with an outlier', [110, 110], { base: [100, 130] }, 'undecided', false],
  ['four slow pairs could be chance', times(4, 125), {}, 'likely-worse', false],
  ['five could not', times(5, 125), {}, 'worse', true],
  ['but could among 200 series', times(8, 125), { alpha: 0.01 / 200 }, 'likely-worse', false],
  ['unless they are nine', times(9, 125), { alpha: 0.01 / 200 }, 'worse', true],
  ['an outlier delays a red', [95, ...times(9, 125)], {}, 'likely-worse', false],
  ['and does not prevent it', [95, ...times(13, 125)], {}, 'worse', true],
  ['less of what is better higher', times(5, 80), { better: 'higher' }, 'worse', true],
  ['a likely gain is pursued', [70, 71], {}, 'same', false],
  ['until it is proved', times(5, 70), {}, 'better', true],
  ['max-pairs ends it', times(3, 125), { maxPairs: 3 }, 'likely-worse', true],
  ['a hopeless host is given up', [60, 150, 80, 130, 100], {}, 'too-noisy', true],
  ['later noise does not reopen a cleared series', [100, 100, 70], {}, 'same', true],
  ['a later slowdown does', [100, 100, 130], {}, 'undecided', false],
  ['a precision is pursued', [100, 101], { precision: 1.01 }, 'same', false],
  ['and makes a small gain count', times(5, 97), { precision: 1.01 }, 'better', true],
  ['but not a small slowdown', times(5, 103), { precision: 1.01 }, 'same', true],
  ['a threshold of zero passes equal values', [100, 100], { threshold: 1 }, 'same', true],
  ['no threshold passes anything', [10, 11], { threshold: Infinity, better: 'higher' }, 'same', true],
])('%s', (_, head, more, outcome, done) => {
  expect(paired(head, more)).toMatchObject({ outcome, done });
});

test('the ratio and its interval are of the head over the base, in either direction', () => {
  for (const better of ['lower', 'higher']) {
    const { ratio, interval } = paired([109, 110, 111], { better });
    expect([ratio, ...interval]).toEqual([1.1, 1.06, 1.141].map((value) => expect.closeTo(value, 2)));
  }
});

test("the trimmed mean ignores an outlier, and its margin is Student's", () => {
  const estimate = trimmedMean([1, 2, 3, 4, 500]);
  expect(estimate).toEqual({ value: 3, error: Math.sqrt(4 / 6), degrees: 2 });
  expect(margin(estimate, 0.975) / estimate.error).toBeCloseTo(4.303, 3);
});

test('the second order reverses the first, and none comes four times in a row', () => {
  expect([true, false].map((coin) => nextOrder([true], coin))).toEqual([false, false]);
  expect([nextOrder([true, true], true), nextOrder(times(3, true), true), nextOrder(times(3, true), false)]).toEqual([
    true,
    false,
    false,
  ]);
});

test.each([
  ['a quiet series within the threshold', [104], 1.01, 104],
  ['beyond it', [106], 1.01, 'suspect'],
  ['beyond it once', [130, 101], 1.01, 101],
  ['within it, where noise could hide twice as much', [104], 1.1, 'suspect'],
  ['well within it there', [100], 1.1, 100],
  ['any value of a wild series', [60], 1.3, 'too-noisy'],
])('the screen: %s', (_, observed, noise, expected) => {
  const samples = { better: 'lower', threshold: 1.05, observed, history: [100], steps: [] };
  expect(screen(samples, { baseline: 100, noise })).toBe(expected);
});

test.each([
  ['far faster, so the baseline clears nothing', 'lower', [100, 50, null], 100, 1, 'suspect'],
  ['nor a seeming gain', 'lower', [100, 50], 80, 1, 'suspect'],
  ['nor a rate', 'higher', [100, 200], 100, 1, 'suspect'],
  ['far faster, and this run is as fast', 'lower', [100, 50], 51, 1, 51],
  ['a little faster', 'lower', [100, 92], 100, 1, 100],
  ['faster within twice the noise', 'lower', [100, 86], 100, 1.1, 100],
  ['slower', 'lower', [100, 200], 110, 1, 'suspect'],
  ['one lucky job', 'lower', [100, 50], 100, 1, 100, [1]],
  ['the second on a faster host', 'lower', [100, 50, 50], 100, 1, 'suspect', [1, 2]],
])('the screen, where the latest run is %s', (_, better, history, value, noise, expected, paired = []) => {
  const samples = { better, threshold: 1.05, observed: [value], history, steps: [], paired };
  expect(screen(samples, { baseline: 100, noise })).toBe(expected);
});

test('a host with 30% of noise seldom clears a series, whether it is slower or not', () => {
  for (const slowdown of [1, 1.25])
    expect(simulatePairs(VERY_NOISY, { runs: 500, series: 1, slowdown }).cleared).toBeLessThan(0.1);
});

describe.each(Object.entries(NOISES))('%s', (_, noise) => {
  // At a true rate of 1%, 15 runs hold one red by chance. bench/pairs.ts has enough runs to measure that rate.
  test.each([
    [1, 1000, 10],
    [200, 15, 1],
  ])('identical code is rarely red at %i series, and intervals cover', (series, runs, mostReds) => {
    const { red, covered } = simulatePairs(noise, { runs, series, slowdown: 1 });
    expect(Math.round(red * runs)).toBeLessThanOrEqual(mostReds);
    expect(covered).toBeGreaterThanOrEqual(0.95);
  });

  test('a slowdown of a half is red, with an interval that covers it', () => {
    const { red, covered } = simulatePairs(noise, { runs: 300, series: 1, slowdown: 1.5 });
    expect(red).toBeGreaterThan(0.97);
    expect(covered).toBeGreaterThanOrEqual(0.95);
  });
});
