import { expect, test } from 'vitest';
import { margin } from '../../src/stats/interval.ts';
import { learnStartNoise } from '../../src/stats/learned-noise.ts';
import { nextOrder, testPaired, testSigns } from '../../src/stats/paired.ts';

const times = (count, value) => Array(count).fill(value);
const threshold = Math.log(1.05);
/** A number is a start with one launch. */
const sample = (starts) => starts.map((launches) => [launches].flat().map(Math.log));

/** Heads against a base of 100. */
const paired = (head, { base = head.map(() => 100), ...more } = {}) =>
  testPaired({ threshold, alpha: 0.01, maxPairs: 30, server: false, base: sample(base), head: sample(head), ...more });

test.each([
  ['one pair decides nothing', [100], {}, 'undecided', false],
  ['two that agree clear', [100, 101], {}, 'same', true],
  ['exactly the threshold is no regression', times(3, 105), {}, 'same', true],
  ['two that disagree do not clear', [90, 110], {}, 'undecided', false],
  ['nor does a gain that may be chance', [85, 96], {}, 'undecided', false],
  ['nor does a base with an outlier', [110, 110], { base: [100, 130] }, 'undecided', false],
  ['four slow pairs could be chance', times(4, 125), {}, 'likely-worse', false],
  ['five could not', times(5, 125), {}, 'worse', true],
  ['but could among 200 series', times(8, 125), { alpha: 0.01 / 200 }, 'likely-worse', false],
  ['unless they are nine', times(9, 125), { alpha: 0.01 / 200 }, 'worse', true],
  ['an outlier delays a red', [95, ...times(4, 125)], {}, 'likely-worse', false],
  ['and does not prevent it', [95, ...times(9, 125)], {}, 'worse', true],
  ['a likely gain is not yet one', [70, 71], {}, 'likely-better', false],
  ['until it is proved', times(5, 70), {}, 'better', true],
  ['max-pairs ends a doubt', [125, 101, 125], { maxPairs: 3 }, 'likely-worse', true],
  ['but not a head that was slower every time', times(3, 300), { maxPairs: 3 }, 'likely-worse', false],
  ['a hopeless host is given up', [60, 150, 80, 130, 100], {}, 'too-noisy', true],
  ['later noise does not reopen a cleared series', [100, 100, 70], {}, 'same', true],
  ['a later slowdown does', [100, 100, 130], {}, 'undecided', false],
  ['a precision is pursued', [100, 101], { precision: 1.01 }, 'same', false],
  ['and makes a small gain count', times(5, 97), { precision: 1.01 }, 'better', true],
  ['but not a small slowdown', times(5, 103), { precision: 1.01 }, 'same', true],
  ['no threshold passes anything', [1000, 1100], { threshold: Infinity }, 'same', true],
  ['a change as large as those between builds', times(5, 109), { buildNoise: 0.086 }, 'builds-differ', true],
  ['one that is larger', times(5, 125), { buildNoise: 0.086 }, 'worse', true],
])('with nothing learned, %s', (_, head, more, outcome, done) => {
  expect(paired(head, more)).toMatchObject({ outcome, done });
});

/** Ten runs of main, with two starts each. */
const learned = (second) =>
  learnStartNoise(
    Array.from({ length: 10 }, (_, run) => sample([times(2, 100), times(2, second(run))])),
    threshold,
  );
const STEADY = { noise: learned(() => 100.5), center: Math.log(100) };
const TWO_SPEEDS = { noise: learned((run) => (run % 2 ? 127 : 100.5)), center: Math.log(100) };
const FAST_JOB = { fastJob: Math.log(97) };

test.each([
  ['one start of each side clears', STEADY, [100], [101], 'same'],
  ['but proves nothing', STEADY, [100], [125], 'likely-worse'],
  ['two slow heads do', STEADY, [100], [125, 125], 'worse'],
  ['though not if the base too has left its history', STEADY, [80], [100, 100], 'likely-worse'],
  ['two slow heads of a server with two speeds may be chance', TWO_SPEEDS, [100], [127, 127], 'likely-worse'],
  ['a fast start then clears it', { ...TWO_SPEEDS, ...FAST_JOB }, [100], [127, 127, 100], 'same'],
  ['a base that may have started slowly clears nothing', { ...TWO_SPEEDS, ...FAST_JOB }, [127], [125], 'undecided'],
  ['nor does a usual one, if the history is of other code', TWO_SPEEDS, [100], [100], 'undecided'],
])('with starts learned, %s', (_, prior, base, head, outcome) => {
  const launched = (starts) => starts.map((value) => times(2, value));
  const result = paired(launched(head), { base: launched(base), server: true, tolerance: 1.5, ...prior });
  expect(result.outcome).toBe(outcome);
});

test('launches that disagree show a host noisier than main learned, and one spike does not', () => {
  const outcome = (base, head) => paired(head, { base, server: true, tolerance: 1.5, ...STEADY }).outcome;
  expect(outcome([[100, 108]], [[109, 101]])).toBe('undecided');
  expect(outcome(times(2, [100, 100]), [[100, 125], times(2, 100)])).toBe('same');
});

test('an interval covers the change, and narrows with each pair of like noise', () => {
  const head = [124, 126, 125, 124, 126, 125];
  const results = [3, 4, 5, 6].map((pairs) => paired(head.slice(0, pairs)));
  const margins = results.map((result) => result.margin);
  expect(margins).toEqual(margins.toSorted((a, b) => b - a));
  for (const result of results) expect(Math.abs(result.change - Math.log(1.25))).toBeLessThan(result.margin);
});

test("a margin is Student's", () => {
  expect(margin({ error: 2, degrees: 2 }, 0.975)).toBeCloseTo(8.605, 3);
});

test.each([
  ['worse in every pair', [0, 3, 4, 3, 5], [1, 6, 7, 8, 9], 'likely-worse'],
  ['apart from the base five times', times(5, 0), times(5, 50), 'worse'],
  ['better five times', times(5, 50), times(5, 0), 'better'],
  ['mixed', [0, 1], [1, 1], 'same'],
])('a count that is %s', (_, base, head, outcome) => {
  const isBeyond = (from, to) => to > 1.05 * from;
  expect(testSigns(base, head, isBeyond, { alpha: 0.01, maxPairs: 30 }).outcome).toBe(outcome);
});

test('the second order reverses the first, and none comes four times in a row', () => {
  expect([true, false].map((coin) => nextOrder([true], coin))).toEqual([false, false]);
  expect([nextOrder([true, true], true), nextOrder(times(3, true), true), nextOrder(times(3, true), false)]).toEqual([
    true,
    false,
    false,
  ]);
});
