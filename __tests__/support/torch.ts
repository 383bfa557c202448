import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** The folder with PyTorch's `python` and `py-spy`. They are installed from conda-forge, unless TORCH_ENV has them. */
export function installTorch(): string {
  const prefix = process.env.TORCH_ENV ?? resolve(import.meta.dirname, '../../.tools/torch');
  if (!existsSync(join(prefix, 'bin/py-spy'))) {
    const channel = ['--override-channels', '--channel', 'conda-forge'];
    execFileSync('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, ...channel, 'pytorch-cpu', 'py-spy']);
  }
  return join(prefix, 'bin');
}
