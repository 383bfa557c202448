import {
  type Bench,
  bisect,
  type Comparison,
  comparisonOf,
  type Obstacle,
  type OpenRange,
} from '../src/stats/bisect.ts';
import { DEFAULT_MAX_PAIRS, RUN_ALPHA, testPaired } from '../src/stats/paired.ts';
import type { Dice } from './simulated-branch.ts';

const THRESHOLD = Math.log(1.05);

/** As many as the product keeps. */
const BUILD_FOLDERS = 6;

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
  /** Each launch is then a start of a server, and two launches on it that agree. */
  server?: boolean;
}

export interface SimulatedSearch {
  culprits: number[];
  open: OpenRange[];
  builds: number;
  launches: number;
}

/** Runs the product's search and paired test. `noise` gives the factor of one launch. */
export async function simulateBisect(commits: SimulatedCommits, noise: () => number): Promise<SimulatedSearch> {
  const { last, steps, broken = [], reverts = {}, maxBuilds = Infinity, server = false } = commits;
  const search: SimulatedSearch = { culprits: [], open: [], builds: 0, launches: 0 };
  let built: number[] = [];

  function launch(commit: number): number {
    search.launches++;
    return Object.entries(steps).reduce((time, [at, factor]) => (Number(at) <= commit ? time * factor : time), noise());
  }
  function build(commit: number): Obstacle | undefined {
    if (!built.includes(commit)) {
      if (search.builds >= maxBuilds) return { broken: undefined };
      search.builds++;
    }
    if (broken.includes(commit)) return { broken: commit };
    built = [...built.filter((one) => one !== commit), commit].slice(-BUILD_FOLDERS);
    return undefined;
  }

  let latest = { from: 0, to: 0, base: [] as number[][], head: [] as number[][] };
  const bench: Bench = {
    async pair(from, to, enough): Promise<Comparison | Obstacle> {
      const obstacle = build(to) ?? build(from);
      if (obstacle) return obstacle;
      if (latest.from !== from || latest.to !== to) latest = { from, to, base: [], head: [] };
      const { base, head } = latest;
      const samples = { base, head, server, threshold: THRESHOLD };
      const start = (commit: number): number[] => Array(server ? 2 : 1).fill(Math.log(launch(commit)));
      for (;;) {
        if (base.length > 0) {
          const { done, outcome } = testPaired({ ...samples, alpha: RUN_ALPHA, maxPairs: DEFAULT_MAX_PAIRS });
          const sofar = comparisonOf(samples, {
            slower: outcome === 'worse',
            done: done || outcome === 'likely-better',
          });
          if (enough(sofar)) return sofar;
        }
        base.push(start(from));
        head.push(start(to));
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

/** Searches commits, of which some at random make these steps. */
export async function bisectRates(
  factors: number[],
  noise: () => number,
  random: Dice,
  trials: number,
  { last = 64, server = false } = {},
): Promise<BisectRates> {
  const rates: BisectRates = { right: 0, wrong: 0, builds: [], launches: [] };
  for (let trial = 0; trial < trials; trial++) {
    const guilty = new Set<number>();
    while (guilty.size < factors.length) guilty.add(1 + Math.floor(last * random.uniform()));
    const steps = Object.fromEntries([...guilty].map((commit, index) => [commit, factors[index] ?? 1]));
    const { culprits, builds, launches } = await simulateBisect({ last, steps, server }, noise);
    if (culprits.some((commit) => !guilty.has(commit))) rates.wrong++;
    else if (culprits.length === guilty.size) rates.right++;
    rates.builds.push(builds);
    rates.launches.push(launches);
  }
  return { ...rates, right: rates.right / trials, wrong: rates.wrong / trials };
}
