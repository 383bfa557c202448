// The size of a full year of history at 10,000 series, and what it costs to read and to update.
import { deflateRawSync } from 'node:zlib';
import { markdownTable } from 'markdown-table';
import { decodeHistory } from '../src/baseline/format.ts';
import { decodeYear, encodeYear } from '../src/baseline/year/format.ts';
import { KEPT_STEPS, KEPT_WEEKS, updateYear, WEEK_MS } from '../src/baseline/year/merge.ts';
import type { RecordedRun } from '../src/model/history.ts';
import { median } from '../src/model/numbers.ts';
import type { Year, YearStep } from '../src/model/year.ts';
import { sample } from './speed-sample.ts';

const SERIES = 10_000;
const RUNS_A_WEEK = 7 * 50;
const PACKAGES = 200;

let seed = 1;
const random = (): number => {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
};
const hex = (length: number): string => Array.from({ length }, () => Math.floor(16 * random()).toString(16)).join('');

const history = decodeHistory(sample(SERIES).history, 'the sample');
const start = Date.parse(history.runs[0]?.time ?? '') - (KEPT_WEEKS - 1) * WEEK_MS;

/** One package has a new version each day. */
let environment = Object.fromEntries(Array.from({ length: PACKAGES }, (_, i) => [`package-${hex(6)}`, `1.${i}.0`]));
const runs = Array.from({ length: (KEPT_WEEKS - 1) * RUNS_A_WEEK }, (_, i): RecordedRun => {
  if (i % 50 === 0) environment = { ...environment, [Object.keys(environment)[(i / 50) % PACKAGES] ?? '']: `2.${i}` };
  const time = new Date(start + (i * WEEK_MS) / RUNS_A_WEEK).toISOString();
  const machine = { host: `gpu-${hex(1)}`, driver: '570.86.15', toolkit: '12.8' };
  return { id: `${18e9 + Math.floor(1e9 * random())}-${hex(8)}`, commit: hex(40), time, machine, environment };
});

/** Each series has so many `steps`, among so many `commits` that moved any. */
function yearWith(steps: number, commits: number, noise: number): Year {
  const weekly = runs.filter((_, i) => i % RUNS_A_WEEK === 0);
  const cases = history.cases.map(({ suite, params, tracks }) => ({
    suite,
    params,
    runs: weekly,
    tracks: tracks.map(({ benchmark, params: own, metric, unit, settings, work, values }) => {
      const draw = (): number => (values[0] ?? 1) * (1 + noise * Math.sqrt(12) * (random() - 0.5));
      const step = (): YearStep[] => {
        const at = Math.floor((Math.floor(random() * commits) * (runs.length - 1)) / commits);
        const [from, to] = runs.slice(at, at + 2);
        return from && to ? [{ from, to, before: draw(), after: 1.2 * draw() }] : [];
      };
      const identity = { benchmark, params: own, metric, unit, settings, work };
      return { ...identity, values: weekly.map(draw), steps: Array.from({ length: steps }, step).flat() };
    }),
  }));
  return updateYear([{ hardware: history.hardware, culprits: [], cases }], history);
}

function cpuMs(work: () => unknown): string {
  const times = [1, 2, 3].map(() => {
    const before = process.cpuUsage();
    work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  });
  return median(times).toFixed(0);
}

const table = [
  ['Steps a series', 'Runs with a step', 'Noise', 'File, MB', 'Zipped, MB', 'Read, CPU ms', 'Update, CPU ms'],
];
for (const [steps, commits, noise] of [
  [2, 200, 0.01],
  [KEPT_STEPS, runs.length, 0.1],
] as const) {
  const year = yearWith(steps, commits, noise);
  const text = encodeYear(year);
  // The level at which artifacts are uploaded.
  const sizes = [text.length, deflateRawSync(text, { level: 1 }).length].map((bytes) => (bytes / 1e6).toFixed(1));
  const costs = [cpuMs(() => decodeYear(text, 'the year')), cpuMs(() => encodeYear(updateYear([year], history)))];
  table.push([String(steps), commits.toLocaleString('en'), `${100 * noise}%`, ...sizes, ...costs]);
}
console.log(markdownTable(table, { align: 'r' }));
console.log(`${SERIES} series, 50 runs a day. Medians of 3 with Node ${process.version}.`);
