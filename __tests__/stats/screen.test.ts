import { expect, test } from 'vitest';
import { learnBuildNoise, learnStartNoise, secondSpeed } from '../../src/stats/learned-noise.ts';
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
const slowIn = (run) => 127 * (run % 4 < 2 ? 1.0025 : 0.9975);
const TWO_SPEEDS = { server: true, noise: startNoise((run) => (run % 2 ? slowIn(run) : 100.5)) };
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
  expect(TWO_SPEEDS.noise.deviation).toBeCloseTo(ONE_SPEED.noise.deviation, 3);
  expect(secondSpeed(TWO_SPEEDS.noise)).toHaveLength(5);
  expect(learnStartNoise(times(2, logs([[100], [101]])), threshold)).toBeUndefined();
});

test.each([1, 4, 5, 7, 8, 10])('a second speed is found when %i runs in ten show it', (runs) => {
  const noise = startNoise((run) => (run < runs ? slowIn(run) : 100 + 0.3 * run));
  expect(secondSpeed(noise)).toHaveLength(runs);
  expect(noise.deviation).toBeLessThan(0.02);
});

test('starts that scatter widely have no second speed', () => {
  const noise = startNoise((run) => [104, 92, 113, 121, 85, 109, 98, 117, 80, 130][run]);
  expect(secondSpeed(noise)).toEqual([]);
  expect(noise.deviation).toBeGreaterThan(0.1);
});

// Beside two runs that each had a start at 100 and one at 120.
test.each([
  ['runs whose starts were both slow count', [100, 100, 100, 100, 120, 120, 121, 119], 10],
  ['jobs of every speed do not', [100, 100, 107, 109, 111, 113, 120, 121], 2],
  ['nor do jobs at some other speed', [100, 100, 100, 100, 150, 150, 150, 150], 2],
])('among slow starts, %s', (_, jobs, slow) => {
  const runs = [[100, 120], [120, 100], ...jobs.map((job) => [job, job])];
  const samples = runs.map((starts) => logs(starts.map((start) => times(2, start))));
  expect(secondSpeed(learnStartNoise(samples, threshold))).toHaveLength(slow);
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
