// How often the gate, with pairing, is wrong on real llama-bench on this machine. Run nothing else beside it.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import { mean, median } from '../src/model/numbers.ts';
import type { Report } from '../src/model/report.ts';

const [COMPARISONS, BASELINE_RUNS] = [40, 8];
const [LAYERS, MORE_LAYERS] = [8, 10];

const scratch = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const cwd = join(scratch, 'engine');
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${resolve('.tools/bin')}` };
const build = `node ${resolve('examples/llama-cpp-cpu/tiny-model.mjs')} model.gguf "$(cat layers)" 256`;
const suites = { llama: { run: 'llama-bench -m model.gguf -p 64 -n 32 -t 1 -r 3 -o json' } };
const shell = (command: string): unknown => execFileSync('bash', ['-ec', command], { cwd, env, stdio: 'pipe' });

function gate(...flags: string[]): Report {
  const args = [resolve('dist/cli.js'), 'run', '--config', 'perf.yml', '--hardware', 'bench', '--json', ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  const report: Report | undefined = stdout ? JSON.parse(stdout) : undefined;
  if (!report || report.verdict === 'error') throw new Error(stderr);
  return report;
}

mkdirSync(cwd);
writeFileSync(join(cwd, 'perf.yml'), JSON.stringify({ suites, build }));
shell(
  `echo ${LAYERS} > layers; git init -q; git add layers; git -c user.name=bench -c user.email=bench@example.invalid commit -qm base; ${build}`,
);
console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}\n`);
for (let run = 0; run < BASELINE_RUNS; run++) gate('--save');

// The two kinds take turns, so that a slow spell of the machine falls on both alike.
const kinds = [LAYERS, MORE_LAYERS].map((layers) => ({ layers, reports: [] as Report[] }));
for (let round = 0; round < COMPARISONS; round++) {
  for (const { layers, reports } of kinds) {
    shell(`echo ${layers} > layers; ${build}`);
    reports.push(gate());
  }
}
rmSync(scratch, { recursive: true });

const rows = kinds.map(({ layers, reports }) => {
  const gated = reports.flatMap((report) => report.rows).filter((row) => row.limit !== null);
  const having = (wanted: (report: Report) => boolean): string => String(reports.filter(wanted).length);
  return [
    layers === LAYERS ? 'Identical' : `${MORE_LAYERS} layers for ${LAYERS}`,
    `${having(({ verdict }) => verdict === 'regressed')} of ${COMPARISONS}`,
    having(({ verdict, rows }) => verdict === 'passed' && rows.some(({ status }) => status === 'unsure')),
    having(({ rows }) => rows.some(({ method }) => method === 'paired')),
    mean(
      reports.map(({ rows }) => Math.max(...rows.map(({ launches, pairs = 0 }) => launches.length + 2 * pairs))),
    ).toFixed(1),
    `${median(gated.map((row) => row.change ?? 0)).toFixed(1)}%`,
  ];
});
const header = ['Model', 'Red', 'Unsure', 'Paired', 'Launches', 'Median change in tok/s'];
console.log(markdownTable([header, ...rows], { align: ['', 'r', 'r', 'r', 'r', 'r'], alignDelimiters: false }));
