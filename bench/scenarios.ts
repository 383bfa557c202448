import { type Dice, dice, type Job, SimulatedBranch } from './simulated-branch.ts';

/** Starts a job, on whatever host it gets. */
export type Pool = (random: Dice) => Job;

/** Launches that scatter by `launch`, on hosts that scatter by `host`; both are standard deviations. */
export function noisy(launch: number, host = 0): Pool {
  return (random) => {
    const level = 100 * random.factor(host);
    return () => level * random.factor(launch);
  };
}

export const QUIET = noisy(0.01);

export function scaled(job: Job, factor: number): Job {
  return () => factor * job();
}

/** This share of the jobs is 15% slow from start to end. */
export function slowJobs(share: number): Pool {
  return (random) => scaled(QUIET(random), random.uniform() < share ? 1.15 : 1);
}

/** This share of the launches is 15% slow. */
export function slowLaunches(share: number): Pool {
  return (random) => {
    const job = QUIET(random);
    return () => job() * (random.uniform() < share ? 1.15 : 1);
  };
}

/** A quiet job whose first launch is off by this factor. */
export function outlier(factor: number): Pool {
  return (random) => {
    const job = QUIET(random);
    let launches = 0;
    return () => job() * (launches++ === 0 ? factor : 1);
  };
}

/** A quiet job that is off by this factor throughout. */
export function offset(factor: number): Pool {
  return (random) => scaled(QUIET(random), factor);
}

export interface Scenario {
  pool: Pool;
  runs: number;
  /** The baseline branch's jobs after those runs. */
  after?: Pool[];
}

/** The shares of PRs that fail: with no change, and when 20% slower. Each trial grows a history of its own. */
export function simulate({ pool, runs, after = [] }: Scenario, states: number): { clean: number; slow: number } {
  const random = dice(20_250_101);
  let clean = 0;
  let slow = 0;
  for (let state = 0; state < states; state++) {
    const branch = new SimulatedBranch();
    for (let run = 0; run < runs; run++) branch.record(pool(random));
    for (const job of after) branch.record(job(random));
    if (branch.fails(pool(random))) clean++;
    if (branch.fails(scaled(pool(random), 1.2))) slow++;
  }
  return { clean: clean / states, slow: slow / states };
}
