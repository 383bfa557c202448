import fc from 'fast-check';
import { expect, test } from 'vitest';
import { highMedian, lowMedian, signedHistory } from '../../src/stats/ratios.ts';

test('the medians are those of the sorted values, and the list stays as it is', () => {
  const value = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer(), fc.constant(Infinity));
  const agree = fc.property(fc.array(value, { minLength: 1, maxLength: 60, size: 'max' }), (values) => {
    const sorted = [...new Float64Array(values).sort()];
    expect(lowMedian(Object.freeze(values))).toBe(sorted[(values.length - 1) >> 1]);
    expect(highMedian(values)).toBe(sorted[values.length >> 1]);
  });
  fc.assert(agree, { seed: 1, numRuns: 1000 });
  expect([lowMedian([]), highMedian([]), lowMedian([NaN, NaN, NaN])]).toEqual([NaN, NaN, NaN]);
});

test('a signed history has the latest values, and the marks at their new places', () => {
  const series = { better: 'higher', history: [1, 2, null, 3, null, 4], steps: [0, 3, 4], paired: [5] };
  expect(signedHistory(series, 3)).toEqual({ values: [-2, -3, -4], steps: [1], paired: [2] });
});
