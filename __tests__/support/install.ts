import { execFile } from 'node:child_process';
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { CLEAN_ENV, ROOT } from './cli.ts';

/** npm is kept offline, which also shows that installing needs no other package. */
export function shell(folder, command, env = {}) {
  const offline = { npm_config_offline: 'true', npm_config_cache: folder.path('npm-cache') };
  return promisify(execFile)('bash', ['-ec', command], { cwd: folder.dir, env: { ...CLEAN_ENV, ...offline, ...env } });
}

/** This and `installFromGit` leave the CLI in the folder's `prefix/bin`. */
export async function installTarball(folder) {
  await shell(folder, `npm pack --silent "${ROOT}"; npm install --global --prefix prefix ./perf-regression-*.tgz`);
}

export async function installFromGit(folder) {
  for (const name of ['package.json', 'package-lock.json', '.npmrc', '.gitignore', 'dist']) {
    cpSync(join(ROOT, name), folder.path(`clone/${name}`), { recursive: true });
  }
  await shell(
    folder,
    'cd clone; git init -q; git add .; git -c user.name=Test -c user.email=test@example.invalid commit -qm release',
  );
  await shell(folder, 'npm install --global --prefix prefix "git+file://$PWD/clone"; rm -rf clone');
}
