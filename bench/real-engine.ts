// How often the gate is wrong on real llama-bench on this machine, with and without paired confirmation.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import { median } from '../src/model/numbers.ts';
import type { Report } from '../src/model/report.ts';

const [COMPARISONS, BASELINE_RUNS] = [20, 8];
const [LAYERS, MORE_LAYERS] = [8, 10];

const scratch = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const cwd = join(scratch, 'engine');
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${resolve('.tools/bin')}` };
const build = `node ${resolve('examples/llama-cpp-cpu/tiny-model.mjs')} model.gguf "$(cat layers)" 256`;
const suites = { llama: { run: 'llama-bench -m model.gguf -p 128 -n 64 -t 1 -r 5 -o json' } };
const shell = (command: string): unknown => execFileSync('bash', ['-ec', command], { cwd, env, stdio: 'pipe' });

function gate(config: string, ...flags: string[]): Report {
  const args = [resolve('dist/cli.js'), 'run', '--config', config, '--hardware', 'bench', '--json', ...flags];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8' });
  const report: Report | undefined = stdout ? JSON.parse(stdout) : undefined;
  if (!report || report.verdict === 'error') throw new Error(stderr);
  return report;
}

mkdirSync(cwd);
writeFileSync(join(cwd, 'plain.yml'), JSON.stringify({ suites }));
writeFileSync(join(cwd, 'paired.yml'), JSON.stringify({ suites, build }));
shell(
  `echo ${LAYERS} > layers; git init -q; git add layers; git -c user.name=bench -c user.email=bench@example.invalid commit -qm base; ${build}`,
);
console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}\n`);
for (let run = 0; run < BASELINE_RUNS; run++) gate('plain.yml', '--save');

// The four kinds take turns, so that a slow spell of the machine falls on all alike.
const kinds = [LAYERS, MORE_LAYERS].flatMap((layers) =>
  ['plain', 'paired'].map((config) => ({ layers, config, reports: [] as Report[] })),
);
for (let round = 0; round < COMPARISONS; round++) {
  for (const { layers, config, reports } of kinds) {
    shell(`echo ${layers} > layers; ${build}`);
    reports.push(gate(`${config}.yml`));
  }
}
rmSync(scratch, { recursive: true });

function recovered({ rows }: Report): boolean {
  const red = rows.filter(({ status }) => status === 'regressed');
  return red.length > 0 && red.every(({ reason }) => reason.includes('recovered only after'));
}

const rows = kinds.map(({ layers, config, reports }) => {
  const gated = reports.flatMap((report) => report.rows).filter((row) => row.limit !== null);
  const percent = (values: (number | null)[]): string => `${median(values.map((value) => value ?? 0)).toFixed(1)}%`;
  return [
    layers === LAYERS ? 'Identical' : `${MORE_LAYERS} layers for ${LAYERS}`,
    config === 'paired' ? 'on' : 'off',
    `${reports.filter(({ verdict }) => verdict === 'regressed').length} of ${COMPARISONS}`,
    config === 'paired' ? String(reports.filter(recovered).length) : '',
    String(
      reports.filter((report) => report.verdict === 'passed' && report.rows.some(({ status }) => status === 'unsure'))
        .length,
    ),
    percent(gated.map((row) => row.change)),
    percent(gated.map((row) => row.limit)),
  ];
});
const header = [
  'Model',
  'Pairing',
  'Failed the gate',
  'Of these, recovered after the build',
  'Passed as unsure',
  'Median change in tok/s',
  'Median limit',
];
console.log(markdownTable([header, ...rows], { align: ['', '', 'r', 'r', 'r', 'r', 'r'], alignDelimiters: false }));
