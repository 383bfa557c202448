import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { storedHistories } from '../../src/baseline/folder-store.ts';
import { project, ROOT } from '../support/cli.ts';

const TOOLS = join(ROOT, '.tools/bin');
const env = { PATH: `${TOOLS}:${process.env.PATH}` };

test.each([
  ['sample.json', 'README.md'],
  ['sample.json --run ./bench', 'README.md'],
  ['--server vllm', 'vllm/__init__.py'],
  ['--server sglang', 'requirements.txt'],
  ['--server llama.cpp --model /models/a.gguf', 'include/llama.h'],
])('actionlint and zizmor accept the workflow that `init %s` writes', async (args, file) => {
  const repo = project({ 'sample.json': { ttft_ms: 1 }, [file]: '' });
  const [workflow] = (await repo.json(['init', ...args.split(' ')])).json.files;
  const lint = (tool, ...flags) => spawnSync(tool, [...flags, workflow], { cwd: repo.dir, env, encoding: 'utf8' });
  expect(lint('actionlint')).toMatchObject({ status: 0, stdout: '' });
  const audit = lint('zizmor', '--offline');
  expect(audit.status, audit.stdout).toBe(0);
});

test('the llama.cpp suite that `init` writes runs unedited on a CPU, and a dry run then knows its time', async () => {
  const repo = project();
  execFileSync(process.execPath, [
    join(ROOT, 'examples/llama-cpp-cpu/tiny-model.mjs'),
    repo.path('a.gguf'),
    '2',
    '128',
  ]);
  expect((await repo.cli(['init', '--server', 'llama.cpp', '--model', 'a.gguf'])).code).toBe(0);
  const { code, json, stderr } = await repo.json(['run', '--save', '--store', 'store'], env);
  expect(code, stderr.slice(-2000)).toBe(0);
  const rates = json.rows.filter(({ metric, current }) => metric === 'output_throughput' && current > 0);
  expect(rates.map(({ params }) => params.concurrency)).toEqual([1, 4]);
  const { facts } = (await storedHistories(repo.path('store')))[0].runs[0];
  expect(new Set(Object.values(facts))).toEqual(new Set(['enabled', expect.stringMatching(/^\d/), '4.00 MiB']));
  expect(json.caveats.filter(({ text }) => /ignores|environment/.test(text))).toEqual([]);
  expect((await repo.json(['run', '--dry-run', '--store', 'store'])).json).toMatchObject({
    serverStarts: 1,
    estimates: [{ cases: 2 }],
  });
});
