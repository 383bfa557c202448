import { DEFAULT_MAX_PAIRS, nextOrder, type PairedResult, RUN_ALPHA, testPaired } from '../src/stats/paired.ts';
import { type Dice, dice } from './simulated-branch.ts';

/** Starts a job. Each call of what it returns is a launch, and gives the factor by which noise slows it. */
export type Noise = (random: Dice) => () => number;

const normal =
  (scatter: number): Noise =>
  (random) =>
  () =>
    random.factor(scatter);

/** A random walk with this step, under 1% of scatter. */
const drifting =
  (step: number): Noise =>
  (random) => {
    let level = 1;
    return () => {
      level *= random.factor(step);
      return level * random.factor(0.01);
    };
  };

export const NOISES: Record<string, Noise> = {
  'Normal, 1%': normal(0.01),
  'Normal, 3%': normal(0.03),
  'Normal, 10%': normal(0.1),
  'Heavy tails: Cauchy, 2%': (random) => () => Math.exp(Math.atan(0.02 * Math.tan(Math.PI * (random.uniform() - 0.5)))),
  'Two modes: half are 15% slow': (random) => () => random.factor(0.005) * (random.uniform() < 0.5 ? 1.15 : 1),
  'Two modes, in turn': (random) => {
    let launches = 0;
    return () => random.factor(0.005) * (launches++ % 2 ? 1.15 : 1);
  },
  'Drift: 3% a launch': drifting(0.03),
};

/** Too noisy for 30 pairs to decide at a threshold of 5%. */
export const VERY_NOISY: Noise = normal(0.3);

function experiment(launch: () => number, slowdown: number, alpha: number, random: Dice): PairedResult {
  const [base, head, orders]: [number[], number[], boolean[]] = [[], [], []];
  for (;;) {
    const baseFirst = nextOrder(orders, random.uniform() < 0.5);
    const [first, second] = [launch(), launch()];
    orders.push(baseFirst);
    base.push(baseFirst ? first : second);
    head.push(slowdown * (baseFirst ? second : first));
    const result = testPaired({ better: 'lower', threshold: 1.05, base, head, alpha, maxPairs: DEFAULT_MAX_PAIRS });
    if (result.done) return result;
  }
}

export interface Rates {
  /** Shares of the runs: with any red series. */
  red: number;
  /** Shares of the series. */
  cleared: number;
  covered: number;
  /** The mean, for a series. */
  pairs: number;
}

/** Runs of independent series, which is the worst case for a false red, all with this true slowdown. */
export function simulatePairs(
  noise: Noise,
  { runs, series, slowdown }: { runs: number; series: number; slowdown: number },
): Rates {
  const random = dice(20_260_101);
  const rates = { red: 0, cleared: 0, covered: 0, pairs: 0 };
  for (let run = 0; run < runs; run++) {
    const results = Array.from({ length: series }, () =>
      experiment(noise(random), slowdown, RUN_ALPHA / series, random),
    );
    rates.red += Number(results.some(({ outcome }) => outcome === 'worse')) / runs;
    for (const { outcome, pairs, interval: [low, high] = [Number.NaN, Number.NaN] } of results) {
      rates.cleared += Number(outcome === 'same' || outcome === 'better') / (runs * series);
      rates.covered += Number(low <= slowdown && slowdown <= high) / (runs * series);
      rates.pairs += pairs / (runs * series);
    }
  }
  return rates;
}
