import { expect, test } from 'vitest';
import { describeChange } from '../../src/comment/page/browser/change.ts';
import { searchTest } from '../../src/comment/page/browser/search.ts';

test.for([
  ['lower', 100, '2× slower'],
  ['higher', -50, '2× slower'],
  ['lower', -50, '2× faster'],
  ['higher', 100, '2× faster'],
  ['higher', -94.7, '18.9× slower'],
  ['lower', 12.5, '12.5% slower'],
  ['higher', -20, '25.0% slower'],
  ['lower', 0.01, '0.0%'],
  ['lower', -100, '−100%'],
  [null, -20, '−20.0%'],
  ['lower', null, ''],
])('where %s is better, a change of %s percent is "%s"', ([better, change, text]) => {
  expect(describeChange({ better, speed: true }, change)).toBe(text);
});

test('what is not a speed gets worse or better', () => {
  expect([10, -50].map((change) => describeChange({ better: 'lower', speed: false }, change))).toEqual([
    '10.0% worse',
    '2× better',
  ]);
});

test.for([
  ['batch=1', 'ttft batch=1 prompt=8', true],
  ['batch=1', 'ttft prompt=8 batch=1', true],
  ['BATCH = 1 ttf', 'ttft decode/batch=1/fp8', true],
  ['batch: 1', 'test[batch=1,fp8]', true],
  ['batch=1', 'bm_gemm/batch:1', true],
  ['batch=', 'batch=16', true],
  ['std::so', 'std::sort', true],
  ['a(b', 'a(b)', true],
  ['batch=1', 'batch=16', false],
  ['batch=1', 'batch=1.5', false],
  ['batch=1', 'max_batch=1 batch=16', false],
  ['model=llama', 'model=llama-70b', false],
  ['ttft fp8', 'ttft', false],
])('a search for "%s" in "%s" gives %s', ([query, text, found]) => {
  expect(searchTest(query)({ text, commits: () => [] })).toBe(found);
});
