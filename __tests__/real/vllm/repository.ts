import { execFileSync, type SpawnSyncOptionsWithStringEncoding, spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Report } from '../../../src/model/report.ts';

const HERE = import.meta.dirname;
const CLI = resolve(HERE, '../../../dist/cli.js');

export interface GateRun {
  code: number | null;
  report: Report;
  stderr: string;
  serverStarts: number;
}

export interface VllmRepository {
  gate(...args: string[]): GateRun;
  /** Commits one replacement in a file. */
  edit(file: string, old: string, replacement: string): void;
  git(...args: string[]): void;
}

/** Makes `cwd`, unless it is one already, a repository whose code is vLLM's worker, with the config that `init --server vllm` writes. */
export function vllmRepository(cwd: string, variables: Record<string, string> = {}): VllmRepository {
  // The config's `pip install vllm` finds conda-forge's, and each side imports the plugin from its own folder.
  const settings = { PIP_NO_INDEX: '1', PIP_NO_DEPS: '1', PYTHONPATH: 'plugin', ...variables };
  const inside = ['env', ...Object.entries(settings).map((pair) => pair.join('='))];
  // With a socket as its input, bash may read ~/.bashrc, which can put another Python first.
  const options: SpawnSyncOptionsWithStringEncoding = { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'] };
  const shell = (command: string): unknown =>
    execFileSync(join(HERE, 'inside.sh'), [...inside, 'bash', '-ec', command, process.execPath, CLI], options);
  const git = (...args: string[]): void => {
    execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', ...args], { cwd });
  };
  if (!existsSync(join(cwd, '.git'))) {
    cpSync(join(HERE, 'plugin'), join(cwd, 'plugin'), { recursive: true });
    writeFileSync(join(cwd, '.gitignore'), '.venv\n');
    git('init', '-q', '-b', 'main');
    shell('python -m venv --system-site-packages .venv; "$0" "$1" init --server vllm --model "$TINY_MODEL"');
    // Shorter answers save minutes, and leave the starts as they are.
    shell(
      `sed -i 's/output: 128/output: 32/' .github/perf-regression.yml; grep -q 'output: 32' .github/perf-regression.yml`,
    );
    git('add', '.');
    git('commit', '-qm', 'Add the worker');
  }
  return {
    git,
    edit(file, old, replacement): void {
      const text = readFileSync(join(cwd, file), 'utf8');
      if (!text.includes(old)) throw new Error(`${file} has no ${old}`);
      writeFileSync(join(cwd, file), text.replace(old, replacement));
      git('add', '.');
      git('commit', '-qm', `Edit ${file}`);
    },
    gate(...args): GateRun {
      const command = [...inside, process.execPath, CLI, ...args, '--hardware', 'paced', '--json'];
      const { status, stdout, stderr } = spawnSync(join(HERE, 'inside.sh'), command, options);
      if (!stdout) throw new Error(stderr);
      const log = readFileSync(join(cwd, '.perf-regression/server.log'), 'utf8');
      return { code: status, report: JSON.parse(stdout), stderr, serverStarts: log.match(/^==> /gm)?.length ?? 0 };
    },
  };
}
