// Prints the simulated figures of docs/figures.md. They are seeded, and so the same on any machine.
import { markdownTable } from 'markdown-table';
import { median } from '../src/model/numbers.ts';
import { bisectRates } from './simulated-bisect.ts';
import { dice } from './simulated-branch.ts';

const TRIALS = 1000;

interface Scenario {
  steps: number[];
  scatter: number;
  slowShare?: number;
  last?: number;
  server?: boolean;
}

const SCENARIOS: Record<string, Scenario> = {
  'A 10% step, 1% noise': { steps: [1.1], scatter: 0.01 },
  'A 10% step, 3% noise': { steps: [1.1], scatter: 0.03 },
  'The same, and 1 launch in 10 is 15% slow': { steps: [1.1], scatter: 0.03, slowShare: 0.1 },
  'A 10% step, 6% noise': { steps: [1.1], scatter: 0.06 },
  'Two 10% steps, 3% noise': { steps: [1.1, 1.1], scatter: 0.03 },
  'No step, 3% noise': { steps: [], scatter: 0.03 },
  '8 commits, a 25% step, 3% noise': { steps: [1.25], scatter: 0.03, last: 8 },
  'The same on a server, in starts': { steps: [1.25], scatter: 0.03, last: 8, server: true },
};

const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const rows = [['Among 64 commits', 'Right', 'A wrong commit', 'Builds', 'Launches']];
for (const [name, { steps, scatter, slowShare = 0, ...commits }] of Object.entries(SCENARIOS)) {
  const random = dice(20_261_225);
  const noise = (): number => random.factor(scatter) * (random.uniform() < slowShare ? 1.15 : 1);
  const { right, wrong, builds, launches } = await bisectRates(steps, noise, random, TRIALS, commits);
  rows.push([name, percent(right), percent(wrong), String(median(builds)), String(median(launches))]);
}
console.log(markdownTable(rows, { align: ['', 'r', 'r', 'r', 'r'], alignDelimiters: false }));
