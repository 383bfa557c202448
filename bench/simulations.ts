// Prints the simulated figures of docs/figures.md. They are seeded, so only the time differs between machines.
import { markdownTable } from 'markdown-table';
import { findCreep } from '../src/stats/creep.ts';
import { type Samples, testAgainstHistory } from '../src/stats/history.ts';
import { noisy, offset, outlier, type Pool, QUIET, simulate, slowJobs, slowLaunches } from './scenarios.ts';
import { dice } from './simulated-branch.ts';

const TRIALS = 2000;
const RUNS = [1, 2, 3, 4, 5, 30];

const SCENARIOS: [name: string, pool: Pool, after?: Pool[]][] = [
  ['Quiet: launches scatter by 1%', QUIET],
  ['Launches scatter by 3%', noisy(0.03)],
  ['Launches scatter by 20%', noisy(0.2)],
  ['3 launches in 10 are 15% slow', slowLaunches(0.3)],
  ['Hosts scatter by 2%', noisy(0.01, 0.02)],
  ['Hosts scatter by 5%', noisy(0.01, 0.05)],
  ['1 job in 20 is 15% slow', slowJobs(0.05)],
  ['Every other job is 15% slow, at random', slowJobs(0.5)],
  ['Quiet, then a launch on main is 20% slow', QUIET, [outlier(1.2)]],
  ['Quiet, then a job on main is 15% slow', QUIET, [offset(1.15)]],
  ['Quiet, then a job on main is 10% fast', QUIET, [offset(0.9)]],
  [
    'Either of those jobs, then a normal one',
    QUIET,
    [(random) => offset(random.uniform() < 0.5 ? 1.15 : 0.9)(random), QUIET],
  ],
];

function printTimes(): void {
  const random = dice(1);
  const series = Array.from({ length: 10_000 }, (): Samples => {
    const history = Array.from({ length: 100 }, () => 100 * random.factor(0.01));
    return { better: 'lower', threshold: 1.05, history, steps: [], launches: [], observed: [100] };
  });
  for (const [name, work] of Object.entries({
    testAgainstHistory: () => series.map(testAgainstHistory),
    findCreep: () => series.map(findCreep),
  })) {
    const times = [1, 2, 3].map(() => {
      const start = performance.now();
      work();
      return Math.round(performance.now() - start);
    });
    console.log(`${name}, 10,000 series of 100 runs, three times: ${times.join(', ')} ms`);
  }
}

printTimes();
const rows = SCENARIOS.map(([name, pool, after = []]) => [
  name,
  ...RUNS.map((runs) => {
    const { clean, slow } = simulate({ pool, runs, after }, TRIALS);
    return `${(100 * clean).toFixed(1)} / ${Math.round(100 * slow)}`;
  }),
]);
const align = ['l', ...RUNS.map(() => 'r')];
console.log(markdownTable([['Runs of history', ...RUNS.map(String)], ...rows], { align, alignDelimiters: false }));
