import { type Bench, bisect, type Comparison, type Obstacle, type OpenRange } from '../src/stats/bisect.ts';
import { DEFAULT_MAX_PAIRS, RUN_ALPHA, testPaired } from '../src/stats/paired.ts';
import type { Dice } from './simulated-branch.ts';

const THRESHOLD = 1.05;

/** Commits numbered from 0, the good end, to `last`. */
export interface SimulatedCommits {
  last: number;
  /** By commit, the factor by which it changes the time. */
  steps: Record<number, number>;
  broken?: number[];
  /** By commit, the later one that says it reverts it. */
  reverts?: Record<number, number>;
  /** The time is up after this many. */
  maxBuilds?: number;
}

export interface SimulatedSearch {
  culprits: number[];
  open: OpenRange[];
  builds: number;
  launches: number;
}

/** Runs the product's search and paired test on two checkouts. `noise` gives the factor of one launch. */
export async function simulateBisect(commits: SimulatedCommits, noise: () => number): Promise<SimulatedSearch> {
  const { last, steps, broken = [], reverts = {}, maxBuilds = Infinity } = commits;
  const search: SimulatedSearch = { culprits: [], open: [], builds: 0, launches: 0 };
  let built: number[] = [];

  function launch(commit: number): number {
    search.launches++;
    return Object.entries(steps).reduce((time, [at, factor]) => (Number(at) <= commit ? time * factor : time), noise());
  }
  function build(base: number, head: number): Obstacle | undefined {
    for (const commit of [head, base].filter((one) => !built.includes(one))) {
      if (search.builds >= maxBuilds) return { broken: undefined };
      search.builds++;
      built = built.filter((one) => one === base || one === head);
      if (broken.includes(commit)) return { broken: commit };
      built.push(commit);
    }
    return undefined;
  }

  const bench: Bench = {
    async measure(commit, enough): Promise<number[] | Obstacle> {
      const obstacle = build(0, commit);
      const differences: number[] = [];
      while (!obstacle && !enough(differences)) differences.push(Math.log(launch(commit) / launch(0)));
      return obstacle ?? differences;
    },
    async compare(from, to): Promise<Comparison | Obstacle> {
      const obstacle = build(from, to);
      if (obstacle) return obstacle;
      const [base, head]: [number[], number[]] = [[], []];
      const rule = { server: false, threshold: Math.log(THRESHOLD), alpha: RUN_ALPHA, maxPairs: DEFAULT_MAX_PAIRS };
      const logs = (times: number[]): number[][] => times.map((time) => [Math.log(time)]);
      for (;;) {
        base.push(launch(from));
        head.push(launch(to));
        const { done, outcome } = testPaired({ ...rule, base: logs(base), head: logs(head) });
        if (!done) continue;
        const differences = head.map((time, pair) => Math.log(time / (base[pair] ?? time)));
        return { slower: outcome === 'worse', differences, threshold: Math.log(THRESHOLD) };
      }
    },
    found: async (commit) => void search.culprits.push(commit),
    async leftOpen(): Promise<void> {},
    narrowed(): void {},
    revertOf: (commit) => reverts[commit],
  };
  search.open = await bisect(bench, last);
  search.culprits.sort((a, b) => a - b);
  return search;
}

export interface BisectRates {
  /** Shares of the trials: all the culprits and no other; some commit that is not one. */
  right: number;
  wrong: number;
  /** One of each for each trial. */
  builds: number[];
  launches: number[];
}

/** Searches 64 commits, of which some at random make these steps. */
export async function bisectRates(
  factors: number[],
  noise: () => number,
  random: Dice,
  trials: number,
): Promise<BisectRates> {
  const rates: BisectRates = { right: 0, wrong: 0, builds: [], launches: [] };
  for (let trial = 0; trial < trials; trial++) {
    const guilty = new Set<number>();
    while (guilty.size < factors.length) guilty.add(1 + Math.floor(64 * random.uniform()));
    const steps = Object.fromEntries([...guilty].map((commit, index) => [commit, factors[index] ?? 1]));
    const { culprits, builds, launches } = await simulateBisect({ last: 64, steps }, noise);
    if (culprits.some((commit) => !guilty.has(commit))) rates.wrong++;
    else if (culprits.length === guilty.size) rates.right++;
    rates.builds.push(builds);
    rates.launches.push(launches);
  }
  return { ...rates, right: rates.right / trials, wrong: rates.wrong / trials };
}
