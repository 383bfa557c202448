import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

const ROOT = resolve(import.meta.dirname, '../..');
const SCRIPT = join(ROOT, 'scripts/slurm/cluster.sh');
const INSTALLED = join(ROOT, '.tools/slurm');

/**
 * Starts a real cluster with the nodes n1 and n2, in a network namespace of its own. It needs root.
 * `inside` goes before a command that runs in that namespace, and `PATH` has Slurm's tools for one that does not.
 */
export function startCluster() {
  execFileSync(join(ROOT, 'scripts/slurm/install.sh'), [INSTALLED], { stdio: 'pipe' });
  const dir = mkdtempSync(join(tmpdir(), 'perf-slurm-'));
  symlinkSync(join(INSTALLED, 'root'), join(dir, 'root'));
  mkdirSync(join(dir, 'bin'));
  for (const tool of ['salloc', 'srun', 'sbatch', 'squeue', 'scancel', 'scontrol']) {
    writeFileSync(join(dir, 'bin', tool), `#!/bin/sh\nexec '${SCRIPT}' in '${dir}' ${tool} "$@"\n`, { mode: 0o755 });
  }
  execFileSync(SCRIPT, ['up', dir]);
  const run = (...args: string[]): string =>
    execFileSync(SCRIPT, ['in', dir, ...args], { encoding: 'utf8', stdio: 'pipe' }).trim();
  return {
    run,
    inside: [SCRIPT, 'in', dir],
    PATH: join(dir, 'bin') + delimiter + process.env.PATH,
    /** The names of the jobs that wait or run. */
    jobs: (): string[] => run('squeue', '--noheader', '--states=PENDING,RUNNING', '--format=%j').match(/.+/g) ?? [],
    stop(): void {
      run('scancel', '--me');
      execFileSync(SCRIPT, ['down', dir]);
      rmSync(dir, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
