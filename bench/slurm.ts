// Gates clean PRs, and PRs that are 20% slower, on a real Slurm cluster whose second node is 20% slower than its first.
// Other jobs keep the queue busy. Needs root. An argument replaces the number of PRs of each kind.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { markdownTable } from 'markdown-table';
import { startCluster } from '../__tests__/support/slurm.ts';

const PULLS = Number(process.argv[2] ?? 20);
const MAIN_RUNS = 8;

/** It computes its time: the commit's, times the node's speed, with up to 2% of noise either way from a seeded sequence. */
const BENCH = `echo "$SLURMD_NODENAME" >> "$TOP/nodes"; echo >> "$TOP/launches"
noise=$(( $(cksum < "$TOP/launches" | cut -d' ' -f1) % 41 + 980 ))
speed=100; [ "$SLURMD_NODENAME" = n1 ] || speed=120
echo "{\\"ttft_us\\": $(( $(cat ms) * speed * noise / 100 ))}"`;
const CONFIG = { slurm: '--nodes=1', pairing: 'auto', suites: { decode: { run: 'srun bash bench.sh' } } };
/** Two users who each submit one short job after another. */
const OTHERS = 'for pause in 0.7 1.9; do while salloc --quiet --job-name=other sleep $pause; do :; done & done; wait';

const top = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const cwd = join(top, 'repo');
const cluster = startCluster();
const [script = '', ...inside] = cluster.inside;
const others = spawn(script, [...inside, 'bash', '-c', OTHERS], { stdio: 'ignore', detached: true });

function git(...args: string[]): void {
  execFileSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args], { cwd });
}

interface Outcome {
  verdict: string;
  /** Of each launch. */
  nodes: string[];
}

function commitAndRun(ms: number, ...flags: string[]): Outcome {
  writeFileSync(join(cwd, 'ms'), `${ms}\n`);
  writeFileSync(join(top, 'nodes'), '');
  git('add', '.');
  git('commit', '--quiet', '--allow-empty', '--message', `${ms} ms`);
  const run = [
    process.execPath,
    resolve('dist/cli.js'),
    'run',
    '--config',
    'perf.yml',
    '--store',
    '../store',
    '--json',
  ];
  const env = { ...process.env, TOP: top };
  const { stdout, stderr } = spawnSync(script, [...inside, ...run, ...flags], { cwd, env, encoding: 'utf8' });
  if (!stdout) throw new Error(stderr);
  return { verdict: JSON.parse(stdout).verdict, nodes: readFileSync(join(top, 'nodes'), 'utf8').trim().split('\n') };
}

function pull(ms: number): Outcome {
  git('switch', '--quiet', '--detach', 'main');
  return commitAndRun(ms);
}

function row(name: string, runs: Outcome[]): string[] {
  const counts = [
    runs.length,
    runs.filter(({ verdict }) => verdict === 'passed').length,
    runs.filter(({ verdict }) => verdict === 'regressed').length,
    runs.filter(({ nodes }) => nodes[0] === 'n2').length,
    runs.filter(({ nodes }) => new Set(nodes).size > 1).length,
    runs.flatMap(({ nodes }) => nodes).length,
  ];
  return [name, ...counts.map(String)];
}

try {
  mkdirSync(cwd);
  writeFileSync(join(cwd, 'bench.sh'), BENCH);
  writeFileSync(join(cwd, 'perf.yml'), JSON.stringify(CONFIG));
  git('init', '--quiet', '--initial-branch=main');
  const main = Array.from({ length: MAIN_RUNS }, () => commitAndRun(100, '--save'));
  const [clean = [], slow = []] = [100, 120].map((ms) => Array.from({ length: PULLS }, () => pull(ms)));
  const header = ['', 'Runs', 'Passed', 'Red', 'On the slow node', 'On both nodes', 'Launches'];
  const rows = [row('Main', main), row('Clean PRs', clean), row('20% slower PRs', slow)];
  console.log(markdownTable([header, ...rows], { alignDelimiters: false }));
  console.log(`\nJobs left: ${cluster.jobs().filter((name) => name !== 'other').length}`);
} finally {
  if (others.pid) process.kill(-others.pid, 'SIGHUP');
  await once(others, 'exit');
  cluster.stop();
  rmSync(top, { recursive: true });
}
