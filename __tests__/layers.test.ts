import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { ROOT } from './support/cli.ts';

/** What each folder of src/ may import. `action`, `cli` and the entry points join them, and may import anything. */
const MAY_IMPORT = {
  model: [],
  stats: ['model'],
  formats: ['model'],
  profiles: ['model', 'formats'],
  config: ['model', 'formats'],
  runner: ['model', 'config', 'formats', 'profiles', 'checkout'],
  checkout: ['model', 'config', 'runner'],
  experiment: ['model', 'config', 'runner', 'checkout', 'stats', 'compare'],
  compare: ['model', 'stats', 'config types'],
  warnings: ['model', 'stats', 'config types', 'compare'],
  steps: ['model', 'stats', 'compare', 'warnings'],
  comment: ['model'],
  baseline: ['model'],
  github: ['model', 'baseline'],
  init: ['model', 'checkout', 'formats', 'config', 'runner'],
  backtest: ['model', 'formats', 'config', 'stats', 'compare', 'warnings', 'comment', 'baseline'],
  pipeline: [
    'model',
    'checkout',
    'experiment',
    'profiles',
    'config',
    'runner',
    'stats',
    'compare',
    'warnings',
    'steps',
    'baseline',
  ],
};
const PURE = ['model', 'stats', 'formats', 'profiles', 'compare', 'warnings', 'steps', 'comment'];

const sources = globSync('**/*.ts', { cwd: join(ROOT, 'src') }).map((file) => ({
  file,
  layer: file.split(/[/.]/)[0],
  text: readFileSync(join(ROOT, 'src', file), 'utf8'),
}));
const inner = sources.filter(({ layer }) => !['action', 'cli', 'post'].includes(layer));

test('imports go only down the layers', () => {
  const breaches = inner.flatMap(({ file, layer, text }) =>
    [...text.matchAll(/^(?:import|export) (type )?[^;]*? from '(\.[^']+)';/gms)].flatMap(([, type, path]) => {
      const target = join(dirname(file), path).split('/')[0];
      const allowed = [layer, ...MAY_IMPORT[layer]];
      return allowed.includes(target) || (type && allowed.includes(`${target} types`))
        ? []
        : [`${file} imports ${path}`];
    }),
  );
  expect(inner.length).toBeGreaterThan(50);
  expect(breaches).toEqual([]);
});

test('the pure layers touch no file, process or network, and only the entry points exit', () => {
  const offenders = (among, pattern) => among.filter(({ text }) => pattern.test(text)).map(({ file }) => file);
  const pure = inner.filter(({ layer }) => PURE.includes(layer));
  expect(offenders(pure, /from 'node:(fs|child_process|http|net)|process\.env/)).toEqual([]);
  expect(offenders(sources, /process\.exit/).sort()).toEqual(['action.ts', 'cli.ts']);
});

test('no file of the pure layers imports itself through others, even for a type', () => {
  const imports = new Map(
    inner
      .filter(({ layer }) => PURE.includes(layer))
      .map(({ file, text }) => [
        file,
        [...text.matchAll(/ from '(\.[^']+)';/g)].map(([, to]) => join(dirname(file), to)),
      ]),
  );
  const isLeaf = (file) => !imports.get(file).some((other) => imports.has(other));
  const leaves = () => [...imports.keys()].filter(isLeaf);
  while (leaves().length > 0) for (const leaf of leaves()) imports.delete(leaf);
  expect([...imports.keys()]).toEqual([]);
});
