import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { SAMPLES_TO_CONFIRM, testAgainstHistory } from '../../src/stats/history.ts';

const flat = (runs, value = 100) => Array(runs).fill(value);
const one = (history, observed, more = {}) =>
  testAgainstHistory({ better: 'lower', threshold: 1.05, history, steps: [], launches: [], observed, ...more });
const held = (history, value, more) => one(history, flat(SAMPLES_TO_CONFIRM, value), more);
const outcome = (history, value, more) => held(history, value, more).outcome;
const JITTERY = [100, 104, 97, 103, 96, 102, 98, 104, 97, 103, 96, 100];

describe('a quiet history gates at exactly the threshold', () => {
  test.each([1, 2, 5, 100])('with %i runs', (runs) => {
    expect(held(flat(runs), 105)).toMatchObject({ outcome: 'same', baseline: 100, current: 105, limit: 1.05 });
    expect(outcome(flat(runs), 105.01)).toBe('worse');
    expect(outcome(flat(runs), 94)).toBe('better');
    const rate = { better: 'higher', threshold: 1 / 0.95 };
    expect([95, 94.99, 106].map((value) => outcome(flat(runs), value, rate))).toEqual(['same', 'worse', 'better']);
  });

  test('of none, or without end', () => {
    expect([100, 100.001].map((value) => outcome(flat(9), value, { threshold: 1 }))).toEqual(['same', 'worse']);
    expect(held(flat(9), 1e9, { threshold: Infinity })).toMatchObject({
      outcome: 'same',
      baseline: 100,
      limit: Infinity,
    });
  });
});

describe('noise', () => {
  test('is unknown with one change, and skips gaps', () => {
    expect(one([100, null, 101], [100]).noise).toBeNull();
    expect(one([100, null, 102, null, 98], [100]).noise).toBeCloseTo(1.02 ** 2);
  });

  test('widens the limit, and a change inside it is unsure', () => {
    const result = held(JITTERY, 108);
    expect(result).toMatchObject({ outcome: 'unsure', reason: 'inside the noise', limit: result.noise });
    expect(outcome(JITTERY, 115)).toBe('worse');
  });

  test('comes from launches in a first baseline, where one odd launch does not count', () => {
    expect(outcome([100], 120, { launches: [[99, 100, 101]] })).toBe('worse');
    expect(outcome([100], 120, { launches: [[160, 100, 100.5]] })).toBe('worse');
    expect(outcome([100], 120, { launches: [[80, 100, 120]] })).toBe('unsure');
  });

  test('follows a series that has lately become unsettled', () => {
    expect(outcome([...flat(40), 106, 94, 107, 93, 106, 94, 100], 108)).toBe('unsure');
  });

  test('includes steps once the next run has twice taken one back', () => {
    expect(outcome([100, 110, 100], 120, { steps: [1, 2] })).toBe('worse');
    expect(outcome([100, 110, 100, 90, 100], 120, { steps: [1, 2, 3, 4] })).toBe('unsure');
  });
});

describe('retries', () => {
  test('a suspect with retries unused is worse', () => {
    expect(one(flat(9), [120])).toMatchObject({ outcome: 'worse', current: 120 });
    expect(one(flat(9), [150, 120, 121])).toMatchObject({ outcome: 'worse', current: 121 });
  });

  test('an outlier in either direction is not what gets recorded', () => {
    expect(one(flat(9), [130, 101, 140])).toMatchObject({ outcome: 'unsure', current: 101, reason: 'not reproduced' });
    expect(one(flat(9), [70, 99])).toMatchObject({ outcome: 'same', current: 99 });
    expect(one(flat(9), [70, 130])).toMatchObject({ outcome: 'same', current: 100 });
  });

  test('ordinary scatter is, or the history would look quieter than the series', () => {
    expect(one(JITTERY, [113, 100])).toMatchObject({ outcome: 'unsure', current: 113 });
    expect(one(JITTERY, [150, 100])).toMatchObject({ outcome: 'unsure', current: 100 });
  });
});

describe('the center', () => {
  test.each([
    [[100, 120], []],
    [[100, 150, 100], []],
    [[100, 100, 150, 100], []],
    [[100, 100, 108, 108], []],
    [[100, 100, 150, 150], []],
    [[...flat(30), 150], []],
    [[...flat(30), 80, 80, 80], []],
    [
      [100, 120, 144],
      [1, 2],
    ],
    [[100, null, 70], [2]],
    [
      [...flat(30), 150, 150, 100],
      [30, 32],
    ],
  ])('of %j with steps at %j is the latest, and a slowdown on top is caught', (history, steps) => {
    const level = history.at(-1);
    expect(held(history, level, { steps })).toMatchObject({ outcome: 'same', baseline: level, limit: 1.05 });
    expect(outcome(history, 1.06 * level, { steps })).toBe('worse');
  });

  test('undoing a reproduced gain is caught, and marked while only one run has shown it', () => {
    expect(held([...flat(9), 80], 100, { steps: [9] })).toMatchObject({
      outcome: 'worse',
      undoesLatestGain: true,
    });
    expect(held([...flat(9), 80, 80], 100, { steps: [9] })).toMatchObject({ outcome: 'worse', reason: '' });
  });

  test('a gain that nothing reproduced neither blames nor credits the next run', () => {
    expect([100, 80].map((value) => outcome([...flat(9), 80], value))).toEqual(['same', 'same']);
  });

  test('is not moved by an old outlier', () => {
    expect(held([...flat(9), 150, 100], 120)).toMatchObject({ outcome: 'worse', baseline: 100 });
  });
});

describe('a slow mode', () => {
  const twice = [...flat(9), 120, 100, 100, 120.5, 100];

  test('excuses its own value and no other', () => {
    expect([110, 120, 130].map((value) => outcome(twice, value))).toEqual(['worse', 'unsure', 'worse']);
  });

  test('takes two separate visits, and is forgotten', () => {
    expect(outcome([...flat(9), 120, 120, 100], 120)).toBe('worse');
    expect(outcome([...twice, ...flat(14)], 120)).toBe('worse');
  });
});

describe('for any evidence', () => {
  const value = fc.oneof(fc.constantFrom(80, 100, 105, 120), fc.double({ min: 50, max: 200, noNaN: true }));
  const evidence = fc.record({
    better: fc.constantFrom('lower', 'higher'),
    threshold: fc.constantFrom(1, 1.05, 2, Infinity),
    history: fc.array(fc.option(value), { minLength: 1, maxLength: 70 }).filter((values) => values.some(Boolean)),
    steps: fc.uniqueArray(fc.nat(30), { maxLength: 5 }),
    launches: fc.array(fc.array(value, { maxLength: 4 }), { maxLength: 3 }),
    observed: fc.array(value, { minLength: 1, maxLength: SAMPLES_TO_CONFIRM }),
  });
  const check = (property) => fc.assert(fc.property(evidence, property), { seed: 3, numRuns: 3000 });

  test('the figures explain the outcome', () => {
    check((given) => {
      const { outcome, baseline, current, limit, noise, reason } = testAgainstHistory(given);
      const worse = (value) => (given.better === 'lower' ? value / baseline : baseline / value);
      expect(Math.min(baseline, current)).toBeGreaterThanOrEqual(50);
      expect(limit).toBe(Math.max(given.threshold, noise ?? 1));
      expect(outcome === 'worse' || outcome === 'unsure').toBe(
        worse(given.observed[0]) > given.threshold * (1 + 1e-12),
      );
      if (outcome === 'worse') expect(Math.min(...[current, ...given.observed].map(worse))).toBeGreaterThan(limit);
      if (outcome === 'better') expect(1 / worse(current)).toBeGreaterThan(limit);
      if (outcome === 'unsure') expect(reason).not.toBe('');
    });
  });

  test('what is settled stays so, whatever further launches give', () => {
    check((given) => {
      const [before, after] = [given, { ...given, observed: [...given.observed, 500, 5] }].map(testAgainstHistory);
      if (before.outcome === 'unsure' || before.outcome === 'same') expect(after).toEqual(before);
    });
  });

  test('the unit does not matter', () => {
    check((given) => {
      const scale = (values) => values.map((one) => one && one / 1024);
      const { history, observed, launches } = given;
      const [plain, scaled] = [
        given,
        { ...given, history: scale(history), observed: scale(observed), launches: launches.map(scale) },
      ].map(testAgainstHistory);
      expect(scaled).toEqual({ ...plain, baseline: plain.baseline / 1024, current: plain.current / 1024 });
    });
  });
});
