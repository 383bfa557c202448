import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseConfig } from '../../src/config/load.ts';
import { ENGINES } from '../../src/init/engines.ts';
import { CLEAN_ENV, ROOT } from '../support/cli.ts';
import { repository } from '../support/repository.ts';

const read = (path) => readFileSync(join(ROOT, 'examples', path), 'utf8');
const configOf = (name) => parseConfig({ path: name, text: read(`${name}/perf-regression.yml`) }, {});
const WHOLE = globSync('*/perf-regression.yml', { cwd: join(ROOT, 'examples') })
  .map(dirname)
  .filter((name) => name !== 'llama-cpp-cpu' && existsSync(join(ROOT, 'examples', name, 'workflow.yml')));

test.for(WHOLE)('the %s example ends its last launch before its job is killed', (name) => {
  const { jobs } = parse(read(`${name}/workflow.yml`));
  const { budget, suites } = configOf(name);
  const longest = Math.max(...suites.map(({ timeout, server }) => timeout + (server?.timeout ?? 0)));
  expect(budget + longest).toBeLessThan((jobs.measure ?? Object.values(jobs)[0])['timeout-minutes'] * 60_000);
});

test.for(['vllm', 'vllm-docker', 'llama-cpp', 'tensorrt-llm'])('the %s example builds both sides alike', (name) => {
  const steps = Object.values(parse(read(`${name}/workflow.yml`)).jobs).flatMap(({ steps }) => steps);
  expect(steps.map(({ run }) => run?.trim())).toContain(configOf(name).build);
});

test.for([
  ['vllm', 'vllm'],
  ['vllm-docker', 'vllm'],
  ['sglang', 'sglang'],
])('the %s example reads the facts that `init` does', ([name, engine]) => {
  expect(configOf(name).suites[0].facts).toEqual(ENGINES[engine].facts);
});

test.for([
  ['the example', configOf('vllm').build],
  ['init', ENGINES.vllm.recipe(() => true).build.join('\n')],
])("vLLM's install in %s takes the newest wheel that is out, and says so if none is", ([, build]) => {
  const repo = repository();
  const commits = [1, 2, 3, 4].map((ms) => repo.commit(ms));
  repo.write({
    'bin/curl': '#!/bin/bash\nfor one in $OUT; do [[ $* != *"/$one/"* ]] || exit 0; done; exit 22\n',
    'repo/.venv/bin/pip': '#!/bin/sh\necho "$VLLM_USE_PRECOMPILED $VLLM_PRECOMPILED_WHEEL_COMMIT"\n',
  });
  const install = (out) =>
    spawnSync('bash', ['-eo', 'pipefail', '-c', build], {
      cwd: repo.path('repo'),
      env: { PATH: `${repo.path('bin')}:${CLEAN_ENV.PATH}`, OUT: out.join(' ') },
      encoding: 'utf8',
    });
  expect(install(commits.slice(0, 2))).toMatchObject({ status: 0, stdout: `1 ${commits[1]}\n` });
  expect(install([])).toMatchObject({ stdout: '', stderr: expect.stringContaining('full clone') });
});
