import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { parseConfig } from '../../src/config/load.ts';
import { init, initServer } from '../../src/init/init.ts';
import { project } from '../support/cli.ts';
import { SAMPLES, SERVED } from './samples.ts';

const [CONFIG, WORKFLOW] = ['.github/perf-regression.yml', '.github/workflows/perf-regression.yml'];
const RUN = ['run', '--hardware', 'test'];

test('with only a sample, the config reads it and the gate works', async () => {
  const repo = project({ 'out/result [1].json': SERVED });
  execFileSync('git', ['init', '-q', '-b', 'develop'], { cwd: repo.dir });
  const { json } = await repo.json(['init', 'out/result [1].json']);
  expect(json.files).toEqual([WORKFLOW, CONFIG]);
  expect(repo.read(CONFIG)).toContain('# run: vllm bench serve');
  expect(parse(repo.read(WORKFLOW)).on).toEqual({
    push: { branches: ['develop'] },
    pull_request: { types: ['opened', 'synchronize', 'reopened', 'labeled', 'unlabeled'] },
  });
  expect((await repo.cli([...RUN, '--save'])).code).toBe(0);
  expect((await repo.json(RUN)).json.verdict).toBe('passed');
  repo.write({ 'out/result [1].json': { ...SERVED, mean_ttft_ms: 90 } });
  expect((await repo.json(RUN)).json.verdict).toBe('regressed');
});

test.each([
  `echo '{"ttft_ms": 7}' # it's printed`,
  `echo start\necho '{"ttft_ms": 7}' > "$PERF_OUTPUT"`,
  `echo '{"ttft_ms": 7}' > sample.json`,
  'cat sample.json | tr 1 7',
])('the command %j is run as typed', async (command) => {
  const repo = project({ 'sample.json': { ttft_ms: 1 } });
  await repo.cli(['init', 'sample.json', '--run', command]);
  const { code, json } = await repo.json(RUN);
  expect([code, json.rows.map(({ current }) => current)]).toEqual([0, [7]]);
});

test('a suggested direction leaves alone the benchmarks that have one', async () => {
  const repo = project({
    sample: [
      { name: 'load', unit: 'ms', value: 1 },
      { name: 'hits', unit: '%', value: 1 },
    ],
  });
  await repo.cli(['init', 'sample']);
  repo.write({ [CONFIG]: repo.read(CONFIG).replace(/^# (?=rules:| {2}- )/gm, '') });
  const { rows } = (await repo.json(RUN)).json;
  expect(rows.map(({ benchmark, better }) => `${benchmark} ${better}`).sort()).toEqual(['hits higher', 'load lower']);
});

test('nothing is overwritten without --force, and nothing is written for a bad sample', async () => {
  const repo = project({ good: { ttft_ms: 1 }, bad: { ttft_ms: -1 }, [CONFIG]: 'mine' });
  expect(await repo.cli(['init', 'good'])).toMatchObject({ code: 2, stderr: expect.stringContaining('--force') });
  expect(await repo.cli(['init', 'bad', '--force'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('negative'),
  });
  expect([repo.read(CONFIG), existsSync(repo.path(WORKFLOW))]).toEqual(['mine', false]);
  expect((await repo.cli(['init', 'good', '--force'])).code).toBe(0);
  expect(repo.read(CONFIG)).toContain('results: good');
});

test.each([...SAMPLES, { format: 'odd names', text: { 'a: [\nb': 1, 'c\n"_ms': 2 } }])(
  'the config for $format is valid, also with its suggestions taken up',
  ({ text }) => {
    const repo = project({ sample: text });
    init({ sample: 'sample', directory: repo.dir });
    const load = (config) => parseConfig({ path: CONFIG, text: config }, {});
    expect(load(repo.read(CONFIG))).toMatchObject({ pairing: 'auto', suites: [{ results: ['sample'] }] });
    const taken = load(repo.read(CONFIG).replace(/# (run:|rules:| {2}- )/g, '$1'));
    expect([taken.suites[0].run.length > 0, taken.policy.rules.length > 0]).toEqual([true, true]);
  },
);

test.each([
  ['vllm', 'vllm/__init__.py', /VLLM_PRECOMPILED_WHEEL_COMMIT=/, /activate\n(.*\n)*vllm serve "\$MATRIX_MODEL"/],
  ['vllm', 'requirements.txt', /pip install -r requirements.txt vllm/, /activate\n(.*\n)*vllm serve/],
  ['sglang', 'python/sglang/__init__.py', /pip install -e python/, /activate\n(.*\n)*sglang serve --model-path/],
  ['sglang', 'pyproject.toml', /pip install -e \. sglang/, /activate\n(.*\n)*sglang serve/],
  ['llama.cpp', 'include/llama.h', /cmake --build build --target llama-server/, /^build\/bin\/llama-server/],
  ['llama.cpp', 'README.md', /^llama-server --version$/, /^llama-server/],
])('a %s suite, in a repository with %s, pairs and builds as its workflow does', (server, file, build, serve) => {
  const [repo, model] = [project({ [file]: '' }), `org/it's: [a] #1`];
  initServer({ server, model, directory: repo.dir });
  const config = parseConfig({ path: CONFIG, text: repo.read(CONFIG) }, {});
  expect(config).toMatchObject({
    pairing: 'auto',
    build: expect.stringMatching(build),
    environment: expect.any(String),
  });
  expect(config.suites).toMatchObject([{ warmup: 1, server: { run: expect.stringMatching(serve) }, client: {} }]);
  expect(config.suites[0].cells[0].model).toBe(model);
  expect(parse(repo.read(WORKFLOW)).jobs.measure.steps[1].run.trim()).toBe(config.build);
});

test('a model that git does not track is named by its whole path, which the base can reach', () => {
  const repo = project({ 'kept.gguf': '', 'local.gguf': '' });
  execFileSync('sh', ['-c', 'git init -q && git add kept.gguf'], { cwd: repo.dir });
  const modelOf = (model) => {
    initServer({ server: 'llama.cpp', model, directory: repo.dir, force: true });
    return parse(repo.read(CONFIG)).suites.serving.matrix.model[0];
  };
  expect([modelOf('kept.gguf'), modelOf('local.gguf')]).toEqual(['kept.gguf', repo.path('local.gguf')]);
});

test.each([
  [[], /either a sample .* or --server/],
  [['sample', '--server', 'vllm'], /either a sample/],
  [['--server', 'vlm'], /Did you mean "vllm"/],
  [['--server', 'Llama-CPP'], /GGUF file\. Name one/],
])('`init %j` writes nothing, and says what to give', async (args, message) => {
  const repo = project();
  expect(await repo.cli(['init', ...args])).toMatchObject({ code: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(repo.path('.github'))).toBe(false);
});
