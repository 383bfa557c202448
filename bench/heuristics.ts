// What each heuristic of the history test is worth: scores copies of the source in which one is turned off.
import { execFileSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { DATA, ROOT, SKIPPED } from './shared-data.ts';

const COLUMNS = ['falseAlarms', 'caught10', 'gainLost', 'blamed'];

/** A value of its constant at which each heuristic never applies. */
const HEURISTICS: [name: string, constant: string, off: string][] = [
  ['None', 'CENTER_RUNS', '$2'],
  ['Slow modes', 'MIN_SLOW_MODE_COUNT', 'Infinity'],
  ['Halfway to a worse latest run', 'LATEST_RUN_WEIGHT', '0'],
  ['Noise of the last 7 runs', 'MADS_IN_NOISE', '0'],
  ['Lasting gains', 'GAIN_RUNS', '7'],
  ['Reverted steps', 'MIN_REVERTED_STEPS', 'Infinity'],
  ['Outliers in a short history', 'OUTLIER_MADS', '1e9'],
  ['Noise from launches', 'RUNS_WITH_LAUNCHES', '0'],
];

/** The scorer's histories have no steps and no single launches, so these show the heuristics that need them. */
const SIMULATIONS = `
import { noisy, simulate, slowJobs } from './bench/scenarios.ts';
const scenarios = [{ pool: noisy(0.1), runs: 1 }, { pool: slowJobs(0.5), runs: 30 }, { pool: (random) => { const job = noisy(0.01)(random); return () => job() * (random.uniform() < 0.1 ? 1.3 : 1); }, runs: 2 }];
console.log(JSON.stringify(scenarios.map((scenario) => simulate(scenario, 1000))));
`;

function scoreWithout(constant: string, off: string): string[] {
  const cwd = mkdtempSync(join(tmpdir(), 'perf-heuristics-'));
  const node = (...args: string[]): string => execFileSync(process.execPath, args, { cwd, encoding: 'utf8' });
  try {
    for (const path of ['src/stats', 'src/model', 'bench', 'package.json'])
      cpSync(join(ROOT, path), join(cwd, path), { recursive: true });
    symlinkSync(join(ROOT, 'node_modules'), join(cwd, 'node_modules'));
    const definition = new RegExp(`(const ${constant} = )([^;]+)`);
    const file = ['src/stats/history.ts', 'src/model/history.ts']
      .map((path) => join(cwd, path))
      .find((path) => definition.test(readFileSync(path, 'utf8')));
    if (!file) throw new Error(`No constant is named ${constant}.`);
    writeFileSync(file, readFileSync(file, 'utf8').replace(definition, `$1${off}`));

    const histories = readdirSync(join(DATA, 'gpu'))
      .filter((name) => name.endsWith('.json'))
      .map((name) => join(DATA, 'gpu', name));
    const [figures = {}] = Object.values<Record<string, number>>(
      JSON.parse(node(join(DATA, 'score.mjs'), '--json', '--judge', join(cwd, 'bench/judge.mjs'), ...histories)),
    );
    const simulated: { clean: number; slow: number }[] = JSON.parse(
      node('--import', 'tsx', '--input-type=module', '-e', SIMULATIONS),
    );
    return [
      ...COLUMNS.map((column) => (100 * (figures[column] ?? Number.NaN)).toFixed(1)),
      ...simulated.map(({ clean, slow }) => `${(100 * clean).toFixed(1)} / ${Math.round(100 * slow)}`),
    ];
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

if (existsSync(DATA)) {
  const header = ['Left out', ...COLUMNS, '1 run, 10% scatter', 'Hosts of two kinds', '2 runs, outliers'];
  const rows = HEURISTICS.map(([name, constant, off]) => [name, ...scoreWithout(constant, off)]);
  console.log(
    markdownTable([header, ...rows], { align: ['', ...header.slice(1).map(() => 'r')], alignDelimiters: false }),
  );
} else console.log(SKIPPED);
