import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../src/comment/page/packing.ts';

const roundTrip = (lists) => pack(lists).split('\n').slice(0, -1).map(unpack);

test('short decimals, gaps and empty lists come back as they were', () => {
  const lists = [[41.2, null, 0, -0.0035, 1250], [], [null], [0, 0], [1e-9, 2.5e-9], [80e9, 1]];
  expect(roundTrip(lists)).toEqual(lists);
});

test('what is not finite is a gap, and spoils nothing after it', () => {
  expect(roundTrip([[1, Number.NaN, Number.POSITIVE_INFINITY, 2]])).toEqual([[1, null, null, 2]]);
});

test('any number keeps four digits, unless its list spans more than eleven powers of ten', () => {
  const number = fc.oneof(
    fc.double({ min: -1e300, max: 1e300, noNaN: true }),
    fc.integer().map((n) => n / 977),
  );
  const property = fc.property(fc.array(fc.array(fc.option(number))), (lists) => {
    expect(pack(lists)).toMatch(/^[?-~\n]*$/);
    const back = roundTrip(lists);
    expect(back.map((list) => list.map((value) => value === null))).toEqual(
      lists.map((list) => list.map((value) => value === null)),
    );
    for (const [i, list] of lists.entries()) {
      const floor = Math.max(1e-308, ...list.map((value) => Math.abs(value) * 1e-14));
      for (const [j, value] of list.entries()) {
        expect(Math.abs(back[i][j] - value)).toBeLessThanOrEqual(Math.max(floor, Math.abs(value) * 5.001e-4));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
