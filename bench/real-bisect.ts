// Bisects real llama-bench on this machine's CPU, over commits of which one deepens the model.
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, loadavg, tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import type { Bisection } from '../src/model/bisection.ts';

const COMMITS = 32;
const [LAYERS, MORE_LAYERS] = [8, 12];

/** Which commit deepens the model, in each search. Arguments replace them. */
const CULPRITS = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [5, 19, 27];

const scratch = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const env = { ...process.env, PATH: `${process.env.PATH}${delimiter}${resolve('.tools/bin')}` };
const [builds, launches] = [join(scratch, 'builds'), join(scratch, 'launches')];
const config = {
  build: `echo >> ${builds}; node ${resolve('examples/llama-cpp-cpu/tiny-model.mjs')} model.gguf "$(cat layers)" 256`,
  suites: { llama: { run: `echo >> ${launches}; llama-bench -m model.gguf -p 0 -n 64 -t 1 -r 3 -o json` } },
};

function search(culprit: number): string[] {
  const cwd = join(scratch, `engine-${culprit}`);
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'perf.yml'), JSON.stringify(config));
  const history = `git init -q; for commit in $(seq 0 ${COMMITS}); do
    echo $((commit < ${culprit} ? ${LAYERS} : ${MORE_LAYERS})) > layers; git add .
    git -c user.name=bench -c user.email=bench@example.invalid commit -q --allow-empty -m "$commit"; git rev-parse HEAD
  done`;
  const commits = execFileSync('bash', ['-ec', history], { cwd, encoding: 'utf8' }).split('\n');
  for (const file of [builds, launches]) writeFileSync(file, '');

  const started = performance.now();
  const args = [
    resolve('dist/cli.js'),
    'bisect',
    `HEAD~${COMMITS}`,
    'HEAD',
    '--config',
    'perf.yml',
    '--hardware',
    'bench',
    '--json',
  ];
  const { stdout, stderr } = spawnSync(process.execPath, args, { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 28 });
  if (!stdout) throw new Error(stderr);
  const { culprits, unresolved }: Omit<Bisection, 'outcome'> = JSON.parse(stdout);
  const named = [
    ...culprits.map(({ commit, rows }) => `${commits.indexOf(commit)} (${rows[0]?.change?.toFixed(0)}%)`),
    ...unresolved.map(({ from, to, reason }) => `${commits.indexOf(from)}..${commits.indexOf(to)}: ${reason}`),
  ];
  const counts = [builds, launches].map((file) => String(readFileSync(file).length));
  return [String(culprit), named.join('; '), ...counts, ((performance.now() - started) / 1000).toFixed(0)];
}

console.log(`${cpus().length} × ${cpus()[0]?.model}, load ${loadavg()[0]?.toFixed(1)}\n`);
try {
  const header = ['Culprit', 'Named (change in tok/s)', 'Builds', 'Launches', 'Seconds'];
  console.log(
    markdownTable([header, ...CULPRITS.map(search)], { align: ['r', '', 'r', 'r', 'r'], alignDelimiters: false }),
  );
} finally {
  rmSync(scratch, { recursive: true });
}
