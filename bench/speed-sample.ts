import { encodeHistory } from '../src/baseline/format.ts';
import { KEPT_RUNS } from '../src/baseline/merge-case.ts';
import { READER_REVISION, type Track } from '../src/model/history.ts';

export const HARDWARE = 'NVIDIA H100 80GB HBM3';
export const CONFIG = JSON.stringify({ suites: { serve: { results: 'results.json' } } });

const METRICS = [
  { metric: 'ttft_ms', unit: 'ms', better: 'lower' },
  { metric: 'tpot_ms', unit: 'ms', better: 'lower' },
  { metric: 'e2e_ms', unit: 'ms', better: 'lower' },
  { metric: 'throughput_tps', unit: 'tok/s', better: 'higher' },
] as const;

/** A full stored history with 1% of noise, and the results of one more run, in which one series in 200 is slower. */
export function sample(series: number): { history: string; results: string } {
  let seed = 1;
  const random = (): number => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return seed / 2 ** 32;
  };
  const runs = Array.from({ length: KEPT_RUNS }, (_, index) => ({
    id: `${index}-0`,
    commit: index.toString(16).padStart(40, 'a'),
    time: new Date(Date.UTC(2026, 0, 1, index)).toISOString(),
    machine: { host: 'runner' },
    reader: READER_REVISION,
  }));
  const tracks: Track[] = [];
  const results = Array.from({ length: series / METRICS.length }, (_, index) => {
    const identity = {
      benchmark: `model-${index >> 4}`,
      params: { batch: 4 ** (index % 4), prompt: 128 << ((index >> 2) % 4) },
    };
    const metrics = METRICS.map((metric) => {
      const level = 10 ** (3 * random());
      const draw = (): number => level * (1 + 0.035 * (random() - 0.5));
      const values = runs.map(() => Number(draw().toPrecision(6)));
      tracks.push({ ...identity, ...metric, settings: {}, work: {}, values, launches: [], steps: [] });
      return [metric.metric, { ...metric, metric: undefined, value: draw() * (tracks.length % 200 === 1 ? 1.2 : 1) }];
    });
    return { ...identity, metrics: Object.fromEntries(metrics) };
  });
  const cases = [{ suite: 'serve', params: {}, runs: runs.map(({ id }) => id), tracks }];
  return {
    history: encodeHistory({ hardware: HARDWARE, runs, cases, absorbed: [] }),
    results: JSON.stringify(results),
  };
}
