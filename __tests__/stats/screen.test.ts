import { expect, test } from 'vitest';
import { learnBuildNoise, learnStartNoise } from '../../src/stats/learned-noise.ts';
import { learnLevel, screen } from '../../src/stats/screen.ts';

const times = (count, value) => Array(count).fill(value);
const threshold = Math.log(1.05);
const logs = (starts) => starts.map((launches) => launches.map(Math.log));
const QUIET = [100, 101, 100, 99, 100, 101, 100, 99, 100, 100];

const startNoise = (second) =>
  learnStartNoise(
    QUIET.map((_, run) => logs([times(2, 100), times(2, second(run))])),
    threshold,
  );
const TWO_SPEEDS = { server: true, noise: startNoise((run) => (run % 2 ? 127 : 100.5)) };
const ONE_SPEED = { server: true, noise: startNoise(() => 100.5) };

test.each([
  ['a usual value', QUIET, [[101]], [true], undefined],
  ['one beyond the threshold', QUIET, [[110]], [false], 'relaunch'],
  ['and again', QUIET, [[110, 110]], [false], 'base'],
  ['an outlier, and one usual launch', QUIET, [[130, 100]], [false], 'relaunch'],
  ['an outlier, and two that agree', QUIET, [[130, 100, 100]], [false], undefined],
  ['a gain', QUIET, [[70, 70]], [false], 'base'],
  ['a history too noisy to clear anything', [100, 115, 90, 112, 88, 110], [[100]], [true], 'base'],
  ['a history of two hosts', [100, 100, 100, 100, 80, 100, 100, 100], [[96]], [true], 'base'],
  ['a gain in the latest run', [...QUIET, 80], [[100]], [true], 'base'],
  ['a history too short to know', [100, 100], [[104, 104]], [false], 'base'],
  ['a measurement that collapsed', QUIET, [[3, 3]], [false], 'base'],
  ['a start as slow as main has had', QUIET, [[127, 127]], [false], 'restart', TWO_SPEEDS],
  ['and then a usual start', QUIET, [[127, 127], [100]], [false, true], undefined, TWO_SPEEDS],
  ['and then another slow one', QUIET, times(2, [127, 127]), [false, false], 'base', TWO_SPEEDS],
  ['a slow start of a server that has had none', QUIET, [[127, 127]], [false], 'base', ONE_SPEED],
])('%s', (_, history, head, usualStarts, need, { server = false, noise = undefined } = {}) => {
  const level = learnLevel({ values: history.map(Math.log), steps: [], paired: [] }, noise, threshold);
  expect(screen({ head: logs(head), server, level, noise, threshold, tolerance: 1.5, usualStarts }).need).toBe(need);
});

test("a second speed is learned apart from a start's ordinary noise, and from three runs at least", () => {
  expect(TWO_SPEEDS.noise.deviation).toBeCloseTo(ONE_SPEED.noise.deviation, 4);
  expect(TWO_SPEEDS.noise.delays.filter((delay) => delay > TWO_SPEEDS.noise.slowStart)).toHaveLength(5);
  expect(learnStartNoise(times(2, logs([[100], [101]])), threshold)).toBeUndefined();
});

test('a second speed is found though seven runs in ten show it', () => {
  const { deviation } = startNoise((run) => (run < 7 ? 127 : 100.5));
  expect(deviation).toBeCloseTo(ONE_SPEED.noise.deviation, 4);
});

test.each([
  ['that is known to have a second speed', TWO_SPEEDS, undefined],
  ['of one speed, whose jobs must then differ', ONE_SPEED, 'base'],
])('a history that is slow in most runs, on a server %s', (_, { noise }, need) => {
  const values = [100, 127, 100, 127, 127, 100, 127, 100, 127, 127].map(Math.log);
  const level = learnLevel({ values, steps: [], paired: [] }, noise, threshold);
  const screening = { head: logs([[100]]), server: true, level, noise, threshold, tolerance: 1.5, usualStarts: [true] };
  expect(screen(screening).need).toBe(need);
});

test.each([
  ['small steps back and forth', [0.09, -0.09, 0.09, -0.09], 10, 0.09],
  ['a commit and its revert', [0.09, -0.09], 10, 0],
  ['a few among many runs', [0.09, -0.09, 0.09], 30, 0],
  ['steps in one direction', times(4, 0.09), 10, 0],
  ['large steps', [0.3, -0.3, 0.3, -0.3], 10, 0],
])('the noise between builds, from %s', (_, steps, runs, noise) => {
  expect(learnBuildNoise(steps, runs, threshold)).toBe(noise);
});
