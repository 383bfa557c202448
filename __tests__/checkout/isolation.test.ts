import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, renameSync, rmSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buildWorkspace } from '../../src/checkout/checkout.ts';
import { restoreWorkspace } from '../../src/checkout/swap.ts';
import { sharedPaths } from '../../src/checkout/untracked.ts';
import { readResults } from '../../src/formats/read.ts';
import { checkCommit } from '../../src/runner/collect.ts';
import { cloned, snapshot } from './clone.ts';

const inClone = (p, files) =>
  p.write(Object.fromEntries(Object.entries(files).map(([path, text]) => [`work/repo/${path}`, text])));
const UNTRACKED = { '.venv/pyvenv.cfg': '', 'sub dir/m.gguf': 'model', 'build/bench': 'head', 'sub dir/_C.so': 'head' };

test('environments, models and data are shared; code and build folders are not', () => {
  const p = cloned();
  const shared = {
    '.venv': ['pyvenv.cfg', 'lib/torch.so'],
    node_modules: ['x/index.js'],
    prompts: ['a.jsonl'],
    qwen: ['config.json', 'model.safetensors', 'modeling_qwen.py'],
  };
  const left = {
    build: ['params.txt', 'm.gguf'],
    release: ['CMakeCache.txt'],
    'engine.egg-info': ['PKG-INFO'],
    js: ['a.js'],
  };
  for (const [folder, names] of Object.entries({ ...shared, ...left }))
    inClone(p, Object.fromEntries(names.map((name) => [`${folder}/${name}`, ''])));
  inClone(p, { bench: '#!/bin/sh', 'sub dir/_C.so': '', 'sub dir/m.gguf': '', 'mixed/a.o': '', 'mixed/b.gguf': '' });
  expect(sharedPaths(p.top).sort()).toEqual([...Object.keys(shared), 'mixed/b.gguf', 'sub dir/m.gguf'].sort());
});

test("a swap puts the base at the workspace's path, with the models but not the head's build, and is undone exactly", async () => {
  const p = cloned({ flags: ['--depth=1'] });
  inClone(p, { ...UNTRACKED, 'sub dir/version': 'edited by a step' });
  const [before, inode] = [snapshot(p.top), statSync(p.options.workspace).ino];
  const side = await p.open({
    swap: true,
    build: 'ls -A . .. > listing; mkdir ../build; cat version > ../build/bench',
  });
  expect([side.checkout, side.sharesInstall]).toEqual([{ directory: p.options.workspace, commit: p.old }, false]);
  expect(snapshot(p.top)).toEqual(before);
  for (let turn = 0; turn < 2; turn++) {
    side.enter();
    expect(['version', 'm.gguf', '../build/bench'].map((path) => p.readIn(side, path))).toEqual([
      'old',
      'model',
      'old',
    ]);
    expect(p.readIn(side, 'listing')).toMatch(/m\.gguf.*\.venv/s);
    expect(p.readIn(side, 'listing')).not.toMatch(/_C\.so|build|only-new/);
    expect([headOf(p), statSync(p.options.workspace).ino]).toEqual([p.old, inode]);
    side.leave();
    expect(snapshot(p.top)).toEqual(before);
  }
  side.enter();
  await side.close();
  expect(snapshot(p.top)).toEqual(before);
  p.expectNoTrace();
});

const headOf = (p) => p.git('work/repo', 'rev-parse', 'HEAD');

/** Mounts a folder on itself until the test ends, so that no rename can cross it. */
function mountOn(folder) {
  if (spawnSync('mount', ['--bind', folder, folder]).status !== 0) return false;
  onTestFinished(() => execFileSync('umount', [folder]));
  return true;
}

test('a workspace that is a mount point is swapped within itself', async ({ skip }) => {
  const p = cloned();
  if (!mountOn(p.top)) skip();
  const before = snapshot(p.top);
  const side = await p.open({ swap: true });
  side.enter();
  expect([side.checkout.directory, headOf(p), p.beside()]).toEqual([p.options.workspace, p.old, []]);
  await side.close();
  expect([snapshot(p.top), readdirSync(join(p.top, '.perf-regression'))]).toEqual([before, ['.gitignore']]);
});

test('where the head cannot be moved, it is put back, and the base runs beside it with a warning', async () => {
  const p = cloned();
  p.write({ 'work/repo.perf-head/sub dir/version': "a user's file" });
  const before = snapshot(p.top);
  const side = await p.open({ swap: true });
  expect([p.readIn(side, 'version'), p.said]).toEqual([
    'old',
    [expect.stringMatching(/cannot be moved aside.*in the way/)],
  ]);
  await side.close();
  expect([snapshot(p.top), p.read('work/repo.perf-head/sub dir/version')]).toEqual([before, "a user's file"]);
});

test.each([
  ['with the base in place', () => {}],
  [
    'midway',
    (p) => renameSync(join(p.top, '.git'), p.path(`work/${p.beside().find((name) => /tmp/.test(name))}/.git`)),
  ],
])('a job that was killed %s is restored by the next, which keeps what was written since', async (_, more) => {
  const p = cloned();
  inClone(p, UNTRACKED);
  const before = snapshot(p.top);
  (await p.open({ swap: true })).enter();
  more(p);
  inClone(p, { 'notes.txt': 'later' });
  restoreWorkspace(p.top, p.options.log, { newJob: true });
  expect(p.read('work/repo/notes.txt')).toBe('later');
  rmSync(join(p.top, 'notes.txt'));
  expect([snapshot(p.top), p.beside()]).toEqual([before, []]);
});

test('a workspace that was checked out again since the kill stays as it is, and the old files are kept', async () => {
  const p = cloned();
  (await p.open({ swap: true })).enter();
  p.git('work/repo', 'checkout', '-qf', '--detach', p.head);
  const before = snapshot(p.top);
  restoreWorkspace(p.top, p.options.log, { newJob: true });
  expect([snapshot(p.top), p.read(`work/${p.beside()}/sub dir/version`)]).toEqual([before, 'new']);
  expect(p.said.at(-1)).toContain(p.path(`work/${p.beside()}`));
});

test("without a swap, search paths and editable installs lead to the base's folder", async () => {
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

test("without a swap, a build installs into a copy of the user's virtual environment", async () => {
  const p = cloned();
  const venv = p.path('venv');
  const pip = `#!/bin/sh\ncd ${venv}/lib; rm engine; cp "$OLDPWD/version" engine; echo more >> easy.pth`;
  p.write({ 'venv/pyvenv.cfg': '', 'venv/bin/pip': pip, 'venv/lib/engine': 'new', 'venv/lib/easy.pth': '' });
  const before = snapshot(venv);
  const side = await p.open({ build: 'pip', env: { PATH: `${venv}/bin:/usr/bin:/bin`, VIRTUAL_ENV: venv } });
  expect([readFileSync(`${side.checkout.env.VIRTUAL_ENV}/lib/engine`, 'utf8'), side.sharesInstall]).toEqual([
    'old',
    false,
  ]);
  await side.close();
  expect(snapshot(venv)).toEqual(before);
});

const SITE = '../.venv/lib/python3/site-packages';
const EDITABLE = `echo '{"url": "file:///repo", "dir_info": {"editable": true}}' > ${SITE}/e-1.dist-info/direct_url.json`;

test.each([
  ['a wheel', `cp version ${SITE}/e-1.dist-info/RECORD`, true],
  ['an editable install', `cp version ${SITE}/e-1.dist-info/RECORD; ${EDITABLE}`, false],
  ['a program on PATH', 'cp version "$TOOLS/engine"', true],
  ['one image tag', 'echo "engine:ci $(cat version)" > "$(dirname "$TOOLS")/images"', true],
  ['a tag for each commit', 'echo "engine:$PERF_COMMIT $(cat version)" >> "$(dirname "$TOOLS")/images"', false],
  ['an exported model', 'cp version model.pte', true],
  ['a folder outside', '[ $OUTSIDE/opt/engine -nt version ] || cp version $OUTSIDE/opt/engine; ls $OUTSIDE/opt', true],
  ['a first line of a trace', '[ -e ../only-new ] || echo built >> $OUTSIDE/images', false],
  ['a trace of builds', 'echo "$PERF_COMMIT" >> $OUTSIDE/trace', false],
])('a build that writes %s shares an install', async (_, build, shares) => {
  const p = cloned();
  p.write({ 'tools/docker': `#!/bin/sh\ncat ${p.path('images')}`, images: '', 'opt/keep': '' });
  inClone(p, { '.venv/pyvenv.cfg': '', '.venv/lib/python3/site-packages/e-1.dist-info/RECORD': '' });
  const env = { PATH: `${p.path('tools')}:/usr/bin:/bin`, TOOLS: p.path('tools'), OUTSIDE: p.dir };
  const options = { ...p.options, env, build, swap: true };
  expect(await buildWorkspace(options)).toBeUndefined();
  const side = await p.open(options);
  expect(side.sharesInstall).toBe(shares);
  expect(await buildWorkspace(options)).toBeUndefined();
  // The head's sources are older than what the base built, and must be built all the same.
  if (existsSync(p.path('opt/engine'))) expect(p.read('opt/engine')).toBe('new');
  await side.close();
});

test("in a kept folder, a build by dates does not take the head's output for its own", async () => {
  const p = cloned();
  const build = '[ bench.out -nt version ] || cp version bench.out';
  const keep = { isBaseline: async () => true, definitions: [] };
  for (const job of ['first', 'next']) {
    inClone(p, { 'sub dir/bench.out': 'new' });
    const side = await p.open({ swap: true, keep, build });
    side.enter();
    const output = p.readIn(side, 'bench.out');
    await side.close();
    expect(output, job).toBe('old');
  }
});

test('a folder is kept for the next job only if its commit, its commands and its build can be trusted', async () => {
  const p = cloned({ flags: ['--depth=1'], before: (p) => p.write({ 'remote/.github/perf.yml': 'own' }) });
  const keep = { isBaseline: async () => true, definitions: [join(p.top, '.github')] };
  const build = 'mkdir -p build; cat version >> build/trace; ls .. > build/listing; [ -z "$FAIL" ]';
  const job = async (more = {}) => {
    const side = await p.open({ swap: true, keep, build, ...more });
    side.enter();
    const trace = p.readIn(side, 'build/trace');
    await side.close();
    return trace;
  };
  expect([await job(), await job({ commit: p.head })]).toEqual(['old', 'oldnew']);
  const [kept] = p.beside();
  expect(p.read(`work/${kept}/sub dir/build/listing`)).not.toContain('only-old');

  const before = snapshot(p.path(`work/${kept}`));
  expect(await job({ keep: undefined })).toBe('old');
  expect(await job({ keep: { ...keep, isBaseline: async () => false } })).toBe('old');
  inClone(p, { '.github/perf.yml': "a PR's" });
  expect(await job()).toBe('old');
  inClone(p, { '.github/perf.yml': 'own' });
  expect([p.beside(), snapshot(p.path(`work/${kept}`))]).toEqual([[kept], before]);

  const holder = await p.open({ swap: true, keep, build });
  expect(await job(), 'while another has the folder').toBe('old');
  await holder.close();
  utimesSync(p.path(`work/${kept}/.git/perf-regression-created`), 1, 1);
  expect(await job(), 'once it is old').toBe('old');

  expect(await p.attempt({ swap: true, keep, build, env: { ...p.options.env, FAIL: '1' } })).toHaveProperty('failure');
  p.expectNoTrace();
  for (const other of [1, 2, 3]) await job({ build: `${build} # ${other}` });
  expect(p.beside()).toHaveLength(2);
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
