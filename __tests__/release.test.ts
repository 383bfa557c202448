import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { CLEAN_ENV, project, ROOT } from './support/cli.ts';
import { installFromGit, installTarball, shell } from './support/install.ts';

const CONFIG = { suites: { decode: { run: 'echo "{\\"ttft_ms\\": $MS}"' } } };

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
  await installTarball(folder);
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
  await installFromGit(folder);
  await expectMainJob(folder);
});

test('the release workflow moves the major tag back with a token that may, and says so to one that may not', async () => {
  const workflow = parse(readFileSync(join(ROOT, '.github/workflows/release.yml'), 'utf8'));
  const { run, env } = workflow.jobs['move-major-tag'].steps.at(-1);
  expect(env.GH_TOKEN).toMatch(/secrets\.RELEASE_TOKEN \|\| github\.token/);
  const folder = project({
    git: '#!/bin/sh\necho abc1234',
    gh: '#!/bin/sh\ncase "$*" in *sha=*) [ "$GH_TOKEN" = workflows ] && echo "$*" > moved;; esac',
  });
  const job = { PATH: `${folder.dir}:${CLEAN_ENV.PATH}`, TAG: 'v1.2.0', GITHUB_REPOSITORY: 'org/repo' };
  await expect(shell(folder, run, { ...job, GH_TOKEN: 'job' })).rejects.toMatchObject({
    stdout: expect.stringMatching(/RELEASE_TOKEN.*git push --force origin abc1234:refs\/tags\/v1\n/),
  });
  await shell(folder, run, { ...job, GH_TOKEN: 'workflows' });
  expect(folder.read('moved')).toMatch(/PATCH repos\/org\/repo\/git\/refs\/tags\/v1 .*force=true .*sha=abc1234/);
});
