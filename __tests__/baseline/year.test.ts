import { describe, expect, test } from 'vitest';
import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';
import { withYears } from '../../src/baseline/year/charts.ts';
import { decodeYear, encodeYear } from '../../src/baseline/year/format.ts';
import { KEPT_STEPS, KEPT_WEEKS, UPDATE_EVERY_RUNS, updateYear } from '../../src/baseline/year/merge.ts';
import { wholeLine } from '../../src/model/chart.ts';
import { commitOf, entryAt, historyOf } from '../support/history.ts';

const NO_CORRECTIONS = { ignore: [], restart: [] };

/** Records runs as a store does, with the year going through its file at each update. */
function live(runs, describeRun) {
  let [history, year] = [emptyHistory('H100'), undefined];
  for (let index = 0; index < runs; index++) {
    if (index > 0 && index % UPDATE_EVERY_RUNS === 0)
      year = decodeYear(encodeYear(updateYear(year ? [year] : [], history)), 'the year');
    history = mergeHistories(history, entryAt(index, describeRun(index)));
  }
  return { history, year };
}

function lineOf({ history, year }, corrections = NO_CORRECTIONS) {
  const [item] = history.cases;
  const track = item.tracks.at(-1);
  const row = { ...track, suite: item.suite, params: item.params, hardware: 'H100' };
  const chart = { row, runs: history.runs, values: track.values, steps: track.steps, conditions: track };
  return wholeLine(withYears([chart], [year], corrections)[0]);
}

describe('after 500 days of four runs', () => {
  const level = (index) => (index < 150 ? 90 : index < 1001 ? 100 : 120);
  const lived = live(2000, (index) => ({ hours: 6, value: level(index), step: index === 150 || index === 1001 }));

  test('a series has one run a week for a year, both sides of its step, and its last 100 runs', () => {
    const { runs, values, steps } = lineOf(lived);
    const days = runs.map(({ time }) => Date.parse(time) / 86_400_000);
    expect(days.at(-1) - days[0]).toBeGreaterThan(364);
    expect(Math.max(...days.slice(1).map((day, i) => day - days[i]))).toBe(7);
    expect(days).toEqual(days.toSorted((a, b) => a - b));
    expect(runs.length).toBeLessThanOrEqual(KEPT_WEEKS + 2 + 100);
    expect(values).toEqual(runs.map(({ id }) => level(Number.parseInt(id, 10))));
    expect(steps).toEqual(['1001-0']);
    expect(runs[runs.findIndex(({ id }) => id === '1001-0') - 1].commit).toBe(commitOf(1000));
  });

  test('an update changes nothing the second time, nor does a second copy', () => {
    const once = updateYear([lived.year], lived.history);
    expect(updateYear([once], lived.history)).toEqual(once);
    expect(updateYear([lived.year, once], lived.history)).toEqual(once);
  });

  test("the config's corrections apply", () => {
    const [first] = lineOf(lived).runs;
    expect(lineOf(lived, { ignore: [first.commit], restart: [] }).runs).not.toContain(first);
    const restarted = (commit, metric) => lineOf(lived, { ignore: [], restart: [{ commit, metric: [metric] }] });
    expect(new Set(restarted(commitOf(1001), 'ttft_*').values)).toEqual(new Set([120]));
    expect(restarted(commitOf(1990), 'ttft_*').runs).toHaveLength(100);
    expect(restarted(commitOf(1001), 'other').values).toContain(100);
  });
});

test('another unit is converted, and other settings are another series', () => {
  const units = live(300, (index) => (index < 150 ? { value: 2, unit: 's' } : { value: 2000 }));
  expect(lineOf(units).runs[0].id).toBe('0-0');
  expect(new Set(lineOf(units).values)).toEqual(new Set([2000]));
  const settings = live(300, (index) => ({ value: index < 150 ? 1 : 2, settings: { fp8: index >= 150 } }));
  expect(lineOf(settings).runs.length).toBeGreaterThan(100);
  expect(new Set(lineOf(settings).values)).toEqual(new Set([2]));
});

test('a series that flaps keeps its largest steps', () => {
  const { year } = live(300, (index) => ({ value: index === 7 ? 300 : 100 + 10 * (index % 2), step: index > 0 }));
  const { steps } = year.cases[0].tracks[0];
  expect(steps).toHaveLength(KEPT_STEPS);
  expect(steps[0]).toMatchObject({ from: { id: '6-0' }, to: { id: '7-0' }, before: 100, after: 300 });
});

test('a run with a wrong clock pushes no other out', () => {
  const { year, history } = live(200, () => ({ value: 1 }));
  const later = updateYear([year], mergeHistories(history, entryAt(9000, { value: 1 })));
  expect(later.cases[0].runs[0].id).toBe('0-0');
});

test.for([
  ['a value too few', (stored) => stored.cases[0].runs.push(0)],
  ['a run that it lacks', (stored) => stored.runs.pop()],
  ['half a step', (stored) => stored.cases[0].tracks[0].stepRuns.pop()],
  ['the format of a baseline', (stored) => Object.assign(stored, { format: 'perf-regression-baseline' })],
])('a file with %s is corrupt', ([, damage]) => {
  const history = historyOf(20, (index) => ({ value: index, step: index === 3 }));
  const stored = JSON.parse(encodeYear(updateYear([], history)));
  damage(stored);
  expect(() => decodeYear(JSON.stringify(stored), 'year.json')).toThrow(/^year\.json is corrupt/);
});
