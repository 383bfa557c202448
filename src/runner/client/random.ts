import { createHash } from 'node:crypto';

/** Numbers between 0 and 1 that depend on nothing but `name`. A longer draw begins with the shorter one. */
export function uniformDraws(name: string, count: number): Float64Array {
  const bytes = createHash('shake256', { outputLength: 4 * count })
    .update(name)
    .digest();
  return Float64Array.from({ length: count }, (_, index) => (bytes.readUInt32BE(4 * index) + 0.5) / 2 ** 32);
}
