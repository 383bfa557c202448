import { createHash } from 'node:crypto';
import { benchmarkKey } from './params.ts';
import type { Launch } from './run.ts';

/** By `benchmarkKey` and seed. Each is hashed again, since a result may give its whole output as its digest. */
export type Digests = Record<string, Record<string, string>>;

/** Enough runs to see an output that changes and comes back, which no commit explains. */
export const DIGEST_RUNS = 5;

export function digestsOf(launches: readonly Launch[]): Digests | undefined {
  let all: Digests | undefined;
  for (const { seed, benchmarks } of launches) {
    for (const one of benchmarks) {
      if (!one.digest) continue;
      const key = benchmarkKey(one);
      all ??= {};
      all[key] = { ...all[key], [seed]: createHash('sha256').update(one.digest).digest('hex').slice(0, 12) };
    }
  }
  return all;
}
