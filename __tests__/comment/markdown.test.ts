import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { compared, gate } from '../support/gate.ts';

const cells = [1, 256].flatMap((batch) => [128, 512, 8192].map((prompt) => ({ batch, prompt })));
const results = (ttft, among = cells) =>
  among.map((params) => ({ params, metrics: { ttft_ms: { value: ttft(params) } } }));
const comment = async (base, head, config) => (await compared(base, head, config, ['--markdown'])).stdout;
const headline = async (ttft, among) =>
  (
    await comment(
      results(() => 100, among),
      results(ttft),
    )
  ).split('\n')[0];

test('a clean run is two lines and a collapsed table', async () => {
  const [top, rest] = (
    await comment(
      results(() => 100),
      results(() => 101),
    )
  ).split('\n\n<details><summary>6 unchanged</summary>');
  expect(top.split('\n')).toEqual(['### ✅ No regressions.', expect.stringContaining('against `base.json`')]);
  expect(rest.match(/\+1\.0%/g)).toHaveLength(6);
});

test.for([
  [
    ({ batch, prompt }) => (batch === 256 ? 111 + prompt / 4096 : 100),
    '`ttft_ms` +11 to +13% in all 3 cases with `batch=256`.',
  ],
  [({ prompt }) => (prompt === 128 ? 120 : 100), '`ttft_ms` +20% in all 2 cases with `prompt=128`.'],
  [({ batch, prompt }) => (batch === 256 && prompt > 128 ? 120 : 100), '`ttft_ms` +20% in 2 cases.'],
  [({ batch, prompt }) => (batch === 256 || prompt === 128 ? 120 : 100), '`ttft_ms` +20% in 4 cases.'],
  [({ batch, prompt }) => (batch === 1 && prompt === 512 ? 106.5 : 100), '`ttft_ms` +6.5% in `batch=1 prompt=512`.'],
  [() => 2000, '`ttft_ms` 20× in all 6 cases.'],
])('the headline groups by an axis only when that is exactly true (%#)', async ([ttft, expected]) => {
  expect(await headline(ttft)).toBe(`### ❌ Slower: ${expected}`);
});

test('the headline says how many rows were compared', async () => {
  expect(await headline(({ batch }) => (batch === 256 ? 120 : 100), cells.slice(0, 5))).toBe(
    '### ❌ Slower: `ttft_ms` +20% in all 2 compared cases with `batch=256`. 5 of 6 rows compared.',
  );
});

test('a recording that failed is not called a case', async () => {
  const repo = gate();
  await repo.pr({ a: 'crash', b: 1 });
  symlinkSync('nowhere/at/all', repo.path('link'));
  const { stdout } = await repo.cli(['run', '--save', '--store', 'link', '--hardware', 'H100', '--markdown']);
  expect(stdout).toMatch(/^### ❌ 1 case failed\. Failed: `baseline`\./);
});

test('any size of run fits in a comment, with the verdict and the worst rows', async () => {
  const many = (slowdown) =>
    Array.from({ length: 5000 }, (_, index) => ({
      benchmark: `${index}-${'|`𝒳'.repeat(100)}`,
      metrics: { [`latency_${'m'.repeat(300)}`]: { value: 100 + (index % 2) * slowdown * (1 + index / 5000) } },
    }));
  const body = await comment(many(0), many(20));
  expect(body.length).toBeLessThan(65_200);
  expect(body).toMatch(/^### ❌ Slower/);
  expect(body).toMatch(/4999-.*\*\*40\.0% slower\*\*/);
  expect(body).toMatch(/2\d\d\d more rows/);
});
