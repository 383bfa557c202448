import { execFile } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { CLEAN_ENV, project, ROOT } from './support/cli.ts';

const CONFIG = { suites: { decode: { run: 'echo "{\\"ttft_ms\\": $MS}"' } } };

/** npm is kept offline, which also shows that installing needs no other package. */
function shell(folder, command, env = {}) {
  const offline = { npm_config_offline: 'true', npm_config_cache: folder.path('npm-cache') };
  return promisify(execFile)('bash', ['-ec', command], { cwd: folder.dir, env: { ...CLEAN_ENV, ...offline, ...env } });
}

async function expectMainJob(folder) {
  folder.write({ '.github/perf-regression.yml': CONFIG });
  const run = 'prefix/bin/perf-regression run --hardware H100';
  await shell(folder, `${run} --save`, { MS: '100' });
  await expect(shell(folder, `${run} --markdown`, { MS: '150' })).rejects.toMatchObject({
    code: 1,
    stdout: expect.stringContaining('**50.0% slower**'),
  });
  await shell(folder, 'prefix/bin/perf-regression report --html page.html');
  expect(folder.read('page.html')).toContain('ttft_ms');
}

test('the CLI installs from its npm package', async () => {
  const folder = project();
  await shell(folder, `npm pack --silent "${ROOT}"; npm install --global --prefix prefix ./perf-regression-*.tgz`);
  expect(readdirSync(folder.path('prefix/lib/node_modules/perf-regression')).sort()).toEqual([
    'LICENSE',
    'README.md',
    'action.yml',
    'config.schema.json',
    'dist',
    'package.json',
  ]);
  await expectMainJob(folder);
});

test('the CLI installs from a git URL', async () => {
  const folder = project();
  for (const name of ['package.json', 'package-lock.json', '.npmrc', '.gitignore', 'dist']) {
    cpSync(join(ROOT, name), folder.path(`clone/${name}`), { recursive: true });
  }
  await shell(
    folder,
    'cd clone; git init -q; git add .; git -c user.name=Test -c user.email=test@example.invalid commit -qm release',
  );
  await shell(folder, 'npm install --global --prefix prefix "git+file://$PWD/clone"');
  await expectMainJob(folder);
});
