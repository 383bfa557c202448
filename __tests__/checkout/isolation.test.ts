import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listUntracked } from '../../src/checkout/untracked.ts';
import { readResults } from '../../src/formats/read.ts';
import { checkCommit } from '../../src/runner/collect.ts';
import { cloned, snapshot } from './clone.ts';

const inClone = (p, files) =>
  p.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`work/repo/${path}`, text])));

test('untracked files are sorted one by one into environments, data and code', () => {
  const p = cloned();
  const environments = ['.venv/pyvenv.cfg', '.venv/lib/torch.so', 'node_modules/x/index.js'];
  const model = ['config.json', 'model.safetensors', 'modeling_qwen.py'].map((name) => `qwen/${name}`);
  const data = ['data/prompts.jsonl', 'mixed/b.gguf', ...model, 'sub dir/m.gguf'];
  const code = ['data/download.sh', 'mixed/a.o', 'sub dir/_C.so'];
  const built = ['build/m.gguf', 'engine.egg-info/PKG-INFO', 'release/CMakeCache.txt'];
  inClone(p, Object.fromEntries([...environments, ...data, ...code, ...built].map((path) => [path, ''])));
  inClone(p, { bench: '#!/bin/sh' });
  const found = listUntracked(p.top);
  expect([found.environments, [...found.data.keys()].sort(), found.code.sort()]).toEqual([
    ['.venv', 'node_modules'],
    data,
    ['bench', 'build', 'engine.egg-info', 'release', ...code].sort(),
  ]);
});

test("search paths and editable installs lead to the base's folder", async () => {
  const p = cloned();
  inClone(p, { '.venv/pyvenv.cfg': '', '.venv/lib/python3/site-packages/engine.pth': `${p.top}/sub dir\n` });
  const PATH = `${p.top}/build/bin:${p.top}/.venv/bin:/usr/bin:/bin`;
  const side = await p.open({ env: { PATH } });
  const root = join(side.checkout.directory, '..');
  expect(side.checkout.env).toEqual({
    PATH: PATH.replaceAll(p.top, root),
    PYTHONPATH: `${root}/sub dir`,
    GITHUB_WORKSPACE: root,
  });
  await side.close();
});

test("a build installs into a copy of the user's virtual environment", async () => {
  const p = cloned();
  const venv = p.path('venv');
  const pip = `#!/bin/sh\ncd ${venv}/lib; rm engine; cp "$OLDPWD/version" engine; echo more >> easy.pth`;
  p.write({ 'venv/pyvenv.cfg': '', 'venv/bin/pip': pip, 'venv/lib/engine': 'new', 'venv/lib/easy.pth': '' });
  const before = snapshot(venv);
  const side = await p.open({ build: 'pip', env: { PATH: `${venv}/bin:/usr/bin:/bin`, VIRTUAL_ENV: venv } });
  expect(readFileSync(`${side.checkout.env.VIRTUAL_ENV}/lib/engine`, 'utf8')).toBe('old');
  await side.close();
  expect(snapshot(venv)).toEqual(before);
});

test.each([
  [{ build_commit: 'abc1234', avg_ts: 5, n_prompt: 1, n_gen: 0 }, { verified: true }],
  [{ commit: 'v1.0-3-gABC1234de-dirty', ms: 1 }, { verified: true }],
  [{ commit: 'fed9876', ms: 1 }, { reportedCommit: 'fed9876' }],
  [{ commit: 'unknown', ms: 1 }, {}],
])('the commit in %j is checked', (result, expected) => {
  const benchmarks = readResults(Buffer.from(JSON.stringify(result)), { source: 'output' });
  expect(checkCommit([{ benchmarks }], 'abc1234de'.padEnd(40, '0'))).toEqual(expected);
});
