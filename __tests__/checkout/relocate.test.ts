import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { relocator } from '../../src/checkout/relocate.ts';
import { project } from '../support/cli.ts';
import { cloned, snapshot } from './clone.ts';

test.each([
  ['cd TOP && make', 'cd /base && make'],
  ['"TOP/build/bench" --out=TOP/out/*.json', '"/base/build/bench" --out=/base/out/*.json'],
  ['-LTOP/lib -ITOP/', '-L/base/lib -I/base/'],
  ['/usr/bin:TOP/bin:TOP', '/usr/bin:/base/bin:/base'],
  ['docker run -v TOP:/src', 'docker run -v /base:/src'],
  ['pip install file://TOP', 'pip install file:///base'],
  [`\${ROOT:-TOP}/x`, `\${ROOT:-/base}/x`],
  [`~/link/x $HOME/link/$MODEL \${HOME}/link`, '/base/x /base/$MODEL /base'],
  ['TOP/.venv/bin/python', '/copy/bin/python'],
  ['TOP/models/a.gguf TOP/.perf-regression/x', undefined],
  ['TOP2/x TOP-old TOP/../other srcTOP http://hostTOP', undefined],
  ['$PWD/x $UNSET/x ~ $HOME', undefined],
])('%s is relocated', (text, expected) => {
  const p = project({ 'my (re)po/.venv/pyvenv.cfg': '' });
  const top = p.path('my (re)po');
  symlinkSync(top, p.path('link'));
  const places = { top, shared: [join(top, 'models')], env: { HOME: p.dir, PWD: top } };
  const relocate = relocator(places, '/base', new Map([[join(top, '.venv'), '/copy']]));
  expect(relocate(text.replaceAll('TOP', top))).toBe((expected ?? text).replaceAll('TOP', top));
});

test("a checkout has its own node_modules, whose links lead to that commit's packages", async () => {
  const p = cloned();
  p.write({ 'work/repo/node_modules/.package-lock.json': 'head', 'work/repo/node_modules/other/index.js': '' });
  symlinkSync('../sub dir', join(p.top, 'node_modules/engine'));
  const before = snapshot(p.top);
  for (const build of [undefined, 'cd ../node_modules; rm -r other; echo base > .package-lock.json']) {
    const side = await p.open({ build });
    expect(p.readIn(side, '../node_modules/engine/version')).toBe('old');
    await side.close();
  }
  expect(snapshot(p.top)).toEqual(before);
});

test('a copy of the working tree names the new files that the base gets too', async () => {
  const p = cloned();
  p.write({ 'work/repo/sub dir/tuning.json': '', 'work/repo/new.py': '' });
  await (await p.open({ commit: undefined, build: undefined })).close();
  expect(p.said).toEqual([expect.stringContaining('the untracked `sub dir/tuning.json`, as data')]);
});

test.each([
  ['a copy', false, undefined, true],
  ['a copy that `build` leaves', false, 'true', true],
  ['a copy that `build` replaces', false, 'rm ../.venv/lib/*/*/*/direct_url.json', false],
  ['an editable install', true, undefined, false],
])('a Python package from the workspace that is %s', async (_, editable, build, refused) => {
  const p = cloned();
  p.write({
    'work/repo/.venv/pyvenv.cfg': '',
    'work/repo/.venv/lib/python3/site-packages/engine-1.dist-info/direct_url.json': {
      url: `file://${p.top}`,
      dir_info: { editable },
    },
  });
  const side = await p.attempt({ build });
  await side.close?.();
  expect(side.failure).toEqual(refused ? expect.stringMatching(/`engine` was installed.*Make `build`/) : undefined);
  p.expectNoTrace();
});
