// Kinds of noise, and the gate's error rates under each.
import { type Dice, dice } from './simulated-branch.ts';
import { type Host, SimulatedGate } from './simulated-gate.ts';

/** Starts a job, of the baseline branch or of a PR. Each call of what it returns is the factor by which a start is slow. */
export type Noise = (random: Dice, onMain: boolean) => () => number;

const normal =
  (deviation: number): Noise =>
  (random) =>
  () =>
    random.factor(deviation);

export const NOISES = {
  'Normal, 1%': normal(0.01),
  'Normal, 3%': normal(0.03),
  'Normal, 10%': normal(0.1),
  'Heavy tails: Cauchy, 2%': (random) => () => Math.exp(Math.atan(0.02 * Math.tan(Math.PI * (random.uniform() - 0.5)))),
  'Two modes: half are 15% slow': (random) => () => random.factor(0.005) * (random.uniform() < 0.5 ? 1.15 : 1),
  'Slow spells: 15%, half of the time': (random) => {
    let slow = random.uniform() < 0.5;
    return () => {
      // A spell lasts four starts on average.
      if (random.uniform() < 0.25) slow = !slow;
      return random.factor(0.005) * (slow ? 1.15 : 1);
    };
  },
  'Drift: 3% a start': (random) => {
    let level = 1;
    return () => {
      level *= random.factor(0.03);
      return level * random.factor(0.01);
    };
  },
  '1% on main, 10% on the PR': (random, onMain) => normal(onMain ? 0.01 : 0.1)(random, onMain),
} satisfies Record<string, Noise>;

export interface Trial {
  /** Independent of each other, which is the worst case for a false red. Each is a case of its own. */
  series: number;
  server: boolean;
  /** Each has 12 runs, and then meets `prs` of each slowdown. */
  histories: number;
  prs: number;
  slowdowns: number[];
  seed?: number;
}

export interface Rates {
  /** The share of the runs with any red series. */
  red: number;
  /** Shares of the series. `covered` is among those with an interval. */
  cleared: number;
  covered: number;
  /** The mean, for a series. */
  launches: number;
}

const RUNS_OF_HISTORY = 12;

/** The rates for each of the slowdowns. */
export async function simulate(noise: Noise, trial: Trial): Promise<Rates[]> {
  const { series, server, histories, prs, slowdowns, seed = 20_260_101 } = trial;
  const random = dice(seed);
  const counts = slowdowns.map(() => ({ red: 0, cleared: 0, covered: 0, intervals: 0, launches: 0 }));

  /** Launches on one start vary by half as much as most starts do. */
  function hostOf(onMain: boolean, slowdown: number, launched: () => void): Host {
    const draws = Array.from({ length: series }, () => noise(random, onMain));
    const within = noise === NOISES['1% on main, 10% on the PR'] && !onMain ? 0.05 : 0.005;
    let speeds = new Map<number, number>();
    return {
      start(): void {
        speeds = new Map();
      },
      launch(side, item): number[] {
        launched();
        const speed = (server && speeds.get(item)) || (draws[item]?.() ?? 1);
        speeds.set(item, speed);
        return [100 * speed * (server ? random.factor(within) : 1) * (side === 'head' ? slowdown : 1)];
      },
    };
  }

  for (let history = 0; history < histories; history++) {
    const gate = new SimulatedGate({ cases: series, server });
    for (let run = 0; run < RUNS_OF_HISTORY; run++)
      await gate.run(
        'baseline',
        hostOf(true, 1, () => {}),
      );
    for (const [index, count] of counts.entries()) {
      const slowdown = slowdowns[index] ?? 1;
      for (let pr = 0; pr < prs; pr++) {
        const rows = await gate.run(
          'pr',
          hostOf(false, slowdown, () => count.launches++),
        );
        const truth = 100 * (slowdown - 1);
        count.red += Number(rows.some(({ status }) => status === 'regressed'));
        count.cleared += rows.filter(({ status }) => status === 'unchanged' || status === 'improved').length;
        count.intervals += rows.filter(({ interval }) => interval).length;
        count.covered += rows.filter(({ interval }) => interval && interval[0] <= truth && truth <= interval[1]).length;
      }
    }
  }
  const runs = histories * prs;
  return counts.map(({ red, cleared, covered, intervals, launches }) => ({
    red: red / runs,
    cleared: cleared / (runs * series),
    covered: intervals > 0 ? covered / intervals : 1,
    launches: launches / (runs * series),
  }));
}
