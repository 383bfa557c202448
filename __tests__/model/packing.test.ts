import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pack, unpack } from '../../src/model/packing.ts';

const roundTrip = (list, digits = 6) => unpack(pack(list, digits), digits);

test.for([[[41.2, null, 0, -0.0035, 1250]], [[]], [[null]], [[0, 0]], [[1e-9, 2.5e-9]], [[41.2345, 1.8e19, 41.2346]]])(
  'the short decimals and gaps of %j come back as they were',
  ([list]) => expect(roundTrip(list)).toEqual(list),
);

test('what is not finite is a gap, and spoils nothing after it', () => {
  expect(roundTrip([1, Number.NaN, Number.POSITIVE_INFINITY, 2])).toEqual([1, null, null, 2]);
});

test('rounding carries into the next power of ten, and never out of the finite numbers', () => {
  expect(roundTrip([999.9996, 999.9999999999999, 1000, 999.9994, 1e-320])).toEqual([1000, 1000, 1000, 999.999, 0]);
  expect(roundTrip([Number.MAX_VALUE, -Number.MAX_VALUE], 4)).toEqual([Number.MAX_VALUE, -Number.MAX_VALUE]);
});

test('the text is the one that the manual describes', () => {
  // 1 has the rank 1 + 300 × 900,000, and so the code 540,000,003: in fives of bits, 3, 24, 15, 31, 2, 16.
  expect(pack([1, 1.00001, null, 1.00001, 1], 6)).toBe('j4v_iQDABC');
});

test.for([4, 6])('any number keeps %i digits, however often it is packed', (digits) => {
  const number = fc.oneof(
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    fc.integer().map((n) => n / 977),
  );
  const property = fc.property(fc.array(fc.option(number)), (list) => {
    const [text, back] = [pack(list, digits), roundTrip(list, digits)];
    expect(text).toMatch(/^[\w-]*$/);
    expect(back.map((value) => value === null)).toEqual(list.map((value) => value === null));
    for (const [index, value] of list.entries()) {
      expect(Math.abs(back[index] - value)).toBeLessThanOrEqual(
        Math.max(1e-300, Math.abs(value) * (5.001 / 10 ** digits)),
      );
    }
    expect(pack(back, digits)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test.for(['j4v_i', 'j4v_iQ!', 'é', '________B', '______D'])('the damaged text %j is refused', (text) => {
  expect(unpack(text, 6)).toBeUndefined();
});
