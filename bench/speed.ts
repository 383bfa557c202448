// Times dist/ as a whole process on a full history: the CLI with a folder store, and the action against the stand-in.
// `npm run bench -- [--cli] [--times N] [SERIES...]`, where `--cli` leaves out the action.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { zipSync } from 'fflate';
import { markdownTable } from 'markdown-table';
import { slug } from '../src/baseline/stored.ts';
import { median } from '../src/model/numbers.ts';
import { CONFIG, HARDWARE, sample } from './speed-sample.ts';

interface Usage {
  cpu: number;
  wall: number;
  mib: number;
  /** Of the baseline that was saved. */
  megabytes: number;
}

/** What is used of the stand-in, which has no types. */
interface Artifact {
  name: string;
  size: number;
}
interface HubRun {
  job(inputs: object, options: object): Promise<{ report: { rows: { compared: boolean }[] }; uploaded: Artifact[] }>;
}
interface Hub {
  push(files: object): HubRun;
  openPull(files: object): { trigger(): HubRun };
  close(): void;
}
const standIn = (file: string): string => pathToFileURL(resolve('__tests__/support/github', file)).href;
const { startHub }: { startHub(): Promise<Hub> } = await import(standIn('hub.ts'));
const { overwrite }: { overwrite(artifact: Artifact, zip: Buffer): void } = await import(standIn('artifacts.ts'));

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { cli: { type: 'boolean' }, times: { type: 'string', default: '5' } },
});
const SIZES = positionals.length > 0 ? positionals.map(Number) : [100, 1000, 10_000];
const TIMES = Number(options.times);

/** Release 1.0.0, whose time and memory `run --save` must not exceed. */
const FIRST_RELEASE = 'b35658d';

const scratch = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const env = {
  NODE_OPTIONS: `--require "${resolve('bench/usage.cjs')}"`,
  USAGE_FILE: join(scratch, 'usage'),
};
const usage = (bytes: number): Usage => ({
  ...JSON.parse(readFileSync(env.USAGE_FILE, 'utf8')),
  megabytes: bytes / 1e6,
});

execFileSync('git', ['archive', '-o', join(scratch, 'first.tar'), FIRST_RELEASE, 'dist']);
execFileSync('tar', ['-xf', 'first.tar'], { cwd: scratch });

function expectCompared(rows: { compared: boolean }[], series: number): void {
  if (rows.filter((row) => row.compared).length !== series) throw new Error(`not all ${series} series were compared`);
}

async function cli(series: number, bundle: string): Promise<Usage> {
  const { history, results } = sample(series);
  const cwd = mkdtempSync(join(scratch, 'cli-'));
  const store = join(cwd, 'store');
  mkdirSync(store);
  writeFileSync(join(store, `${slug(HARDWARE)}.1.json`), history);
  writeFileSync(join(cwd, 'results.json'), results);
  writeFileSync(join(cwd, 'perf.yml'), CONFIG);
  const args = [bundle, 'run', '--config', 'perf.yml', '--store', store, '--hardware', HARDWARE, '--save', '--json'];
  const { stdout } = spawnSync(process.execPath, args, { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 });
  expectCompared(JSON.parse(stdout.toString()).rows, series);
  return usage(statSync(join(store, readdirSync(store)[0] ?? '')).size);
}

async function action(series: number, on: 'main' | 'pr'): Promise<Usage> {
  const { history, results } = sample(series);
  const hub = await startHub();
  try {
    const baselineOf = (uploaded: Artifact[]): Artifact | undefined =>
      uploaded.find(({ name }) => name.startsWith('perf-baseline-'));
    const files = { '.github/perf-regression.yml': CONFIG, 'results.json': results };
    const first = baselineOf((await hub.push(files).job({ hardware: HARDWARE }, {})).uploaded);
    if (first) overwrite(first, Buffer.from(zipSync({ 'baseline.json': Buffer.from(history) }, { level: 1 })));
    const run = on === 'main' ? hub.push({ 'a.txt': '' }) : hub.openPull({ 'a.txt': '' }).trigger();
    const { report, uploaded } = await run.job({ hardware: HARDWARE }, { env, hurry: false });
    expectCompared(report.rows, series);
    return usage(baselineOf(uploaded)?.size ?? Number.NaN);
  } finally {
    hub.close();
  }
}

const ways: Record<string, (series: number) => Promise<Usage>> = {
  '`run --save`': (series) => cli(series, resolve('dist/cli.js')),
  '`run --save`, release 1.0.0': (series) => cli(series, join(scratch, 'dist/cli.js')),
  ...(!options.cli && {
    'Action on main': (series) => action(series, 'main'),
    'Action on a PR': (series) => action(series, 'pr'),
  }),
};

console.log(
  `Node ${process.version}, ${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}, medians of ${TIMES}\n`,
);
const table = [['', 'Series', 'Wall', 'CPU', 'Peak memory', 'Baseline']];
for (const series of SIZES) {
  const results = Object.entries(ways).map(([way, measure]) => ({ way, measure, usages: [] as Usage[] }));
  // In turn, so that a change in the machine's load reaches all alike.
  for (let time = 0; time < TIMES; time++) for (const one of results) one.usages.push(await one.measure(series));
  for (const { way, usages } of results) {
    const of = (figure: keyof Usage, digits: number, unit: string): string => {
      const value = median(usages.map((one) => one[figure]));
      return Number.isNaN(value) ? '' : `${value.toFixed(digits)} ${unit}`;
    };
    table.push([
      way,
      series.toLocaleString('en'),
      of('wall', 2, 's'),
      of('cpu', 2, 's'),
      of('mib', 0, 'MiB'),
      of('megabytes', 2, 'MB'),
    ]);
  }
}
rmSync(scratch, { recursive: true });
console.log(markdownTable(table, { align: ['', 'r', 'r', 'r', 'r', 'r'], alignDelimiters: false }));
