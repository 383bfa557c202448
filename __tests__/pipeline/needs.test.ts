import { expect, test } from 'vitest';
import { parseConfig } from '../../src/config/load.ts';
import { leftOutSuites, pathMatcher } from '../../src/pipeline/needs.ts';
import { plan } from '../../src/pipeline/plan.ts';

const FILES = ['a.cu', 'src/a.cu', 'src/.hidden', 'src/docs/a.md', 'srcs/a.py', '.ci/a.py'];

test.for([
  ['src/**', 'src/a.cu src/.hidden src/docs/a.md'],
  ['src', 'src/a.cu src/.hidden src/docs/a.md'],
  ['./src/', 'src/a.cu src/.hidden src/docs/a.md'],
  ['/src/*.cu', 'src/a.cu'],
  ['*.cu', 'a.cu'],
  ['**.cu', 'a.cu src/a.cu'],
  ['**/*.{cu,py}', 'a.cu src/a.cu srcs/a.py .ci/a.py'],
  ['.ci', '.ci/a.py'],
  ['src !**/*.md', 'src/a.cu src/.hidden'],
  ['src !./src/docs src/docs/*.md', 'src/a.cu src/.hidden src/docs/a.md'],
  ['!src !.ci', 'a.cu srcs/a.py'],
  ['.', FILES.join(' ')],
])('`paths: %s` matches %s', ([globs, matched]) => {
  expect(FILES.filter(pathMatcher(globs.split(' '))).join(' ')).toBe(matched);
});

const suites = [
  { name: 'always' },
  { name: 'code', paths: ['src'] },
  { name: 'big', labels: ['perf-full', 'nightly'] },
  { name: 'both', paths: ['src'], labels: ['perf-full'] },
];

test.for([
  [['README.md'], [], 'code:paths big:labels both:paths'],
  [[], [], 'code:paths big:labels both:paths'],
  [['README.md'], ['Perf-Full'], 'code:paths both:paths'],
  [['README.md', 'src/a.cu'], ['nightly'], 'both:labels'],
  [['perf.yml'], [], 'big:labels both:labels'],
  [undefined, [], 'big:labels both:labels'],
  [['src/a.cu'], undefined, ''],
])('the files %j and the labels %j leave out: %s', ([files, labels, leftOut]) => {
  const found = leftOutSuites(suites, { files, labels, definitions: ['perf.yml'] });
  expect(found.map(({ suite, by }) => `${suite}:${by}`).join(' ')).toBe(leftOut);
});

test('shards that disagree about what is left out still miss no case of the other suites', () => {
  const suite = { run: 'true', matrix: { n: [1, 2, 3] } };
  const config = parseConfig({ path: 'perf.yml', text: JSON.stringify({ suites: { a: suite, b: suite } }) }, {});
  const share = (index, leftOut) => plan(config, 'pr', () => 'H100', { shard: { pool: '', index, count: 2 }, leftOut });
  const chosen = [...share(1, [{ suite: 'a', by: 'paths' }]).chosen, ...share(2, []).chosen];
  expect(chosen.flatMap(({ suite, params }) => (suite.name === 'b' ? params.n : [])).sort()).toEqual([1, 2, 3]);
});
