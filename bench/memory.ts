// The CLI's peak memory at two extremes: every one of many series is slower, and a command prints much beside its result.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const SERIES = Number(process.argv[2] ?? 100_000);
const cwd = mkdtempSync(join(tmpdir(), 'perf-bench-'));
const env = {
  ...process.env,
  NODE_OPTIONS: `${process.env.NODE_OPTIONS ?? ''} --require "${resolve('bench/usage.cjs')}"`,
  USAGE_FILE: join(cwd, 'usage'),
};
const git = (...args: string[]): unknown =>
  spawnSync('git', ['-c', 'user.name=bench', '-c', 'user.email=bench@example.invalid', ...args], { cwd });

function run(what: string, config: object, expected: number, ...flags: string[]): void {
  writeFileSync(join(cwd, 'perf.yml'), JSON.stringify(config));
  const args = [resolve('dist/cli.js'), 'run', '--config', 'perf.yml', '--hardware', 'H100', ...flags];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 2 ** 28,
  });
  if (status !== expected) throw new Error(`${what}: exit code ${status}\n${stderr.subarray(-2000)}`);
  const { cpu, mib } = JSON.parse(readFileSync(env.USAGE_FILE, 'utf8'));
  console.log(`${what}: ${cpu.toFixed(1)} s of CPU, ${mib.toFixed(0)} MiB`);
}

function commit(factor: number): void {
  const rows = Array.from({ length: SERIES }, (_, index) => `kernel${index},${factor * (10 + (index % 97))}\n`);
  writeFileSync(join(cwd, 'results.csv'), `name,time_ms\n${rows.join('')}`);
  git('add', 'results.csv');
  git('commit', '-m', `times ${factor}`);
}

try {
  git('init');
  const config = { build: 'true', suites: { kernels: { run: 'cat results.csv' } } };
  commit(1);
  run(`${SERIES} series, recorded`, config, 0, '--save');
  commit(2);
  run('All slower, against the history', { ...config, pairing: 'never' }, 1);
  run('All slower, in pairs', config, 1);
  const chatty = `head -c 300M /dev/zero | tr '\\0' .; echo '{"ttft_ms": 1}' > "$PERF_OUTPUT"`;
  run('300 MiB of standard output', { suites: { chatty: { run: chatty } } }, 0, '--store', 'other', '--save');
} finally {
  rmSync(cwd, { recursive: true });
}
