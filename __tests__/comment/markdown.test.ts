import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { describeCertainty, describeChange } from '../../src/comment/change.ts';
import { renderMarkdown } from '../../src/comment/markdown.ts';
import { compared, gate } from '../support/gate.ts';
import { SCENARIOS } from './scenarios.ts';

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
    '11 to 13% slower at `batch=256` (3 of 6 cases)',
  ],
  [({ batch, prompt }) => (batch === 256 && prompt > 128 ? 120 : 100), '20% slower in 2 of 6 cases'],
  [
    ({ batch, prompt }) => (batch === 1 && prompt === 512 ? 106.5 : 100),
    '6.5% slower in `batch=1 prompt=512` (1 of 6 cases)',
  ],
  [({ batch }) => (batch === 1 ? 140 : 2000), '40% to 20× slower in all 6 cases'],
])('the headline names an axis only when that is exactly true (%#)', async ([ttft, expected]) => {
  expect(await headline(ttft)).toBe(`### ❌ \`ttft_ms\` is ${expected}.`);
});

test('the headline says how many rows were compared, of those that were meant to be', async () => {
  expect(await headline(() => 120, cells.slice(0, 2))).toBe(
    '### ❌ `ttft_ms` is 20% slower in both cases. 2 of 6 rows compared.',
  );
  const report = SCENARIOS.clean();
  const rows = report.rows.map((row, index) => (index < 4 ? row : { ...row, status: 'skipped', compared: false }));
  expect(renderMarkdown({ ...report, rows })).toMatch(/^### ✅ No regressions\.\n/);
});

test('a first run on main says that it starts a baseline only if it does', () => {
  const report = { ...SCENARIOS['first run'](), role: 'baseline' };
  expect(renderMarkdown(report)).toContain('This run starts one');
  const rows = report.rows.map((row) => ({ ...row, status: 'failed' }));
  expect(renderMarkdown({ ...report, rows })).toContain('This run recorded nothing');
});

test.each([
  ['twice the latency', { better: 'lower', change: 100 }, '2× slower', ''],
  ['half the throughput', { better: 'higher', change: -50 }, '2× slower', ''],
  ['a 23rd of it', { better: 'higher', change: -95.65 }, '23× slower', ''],
  ['a fifth less of it', { better: 'higher', change: -20, interval: [-25, -10] }, '25.0% slower', '11.1 to 33.3'],
  [
    'a fifth less time',
    { better: 'lower', change: -20, interval: [-25, -10], status: 'improved' },
    '25.0% faster',
    '11.1 to 33.3',
  ],
  [
    'thrice the throughput',
    { better: 'higher', change: 200, interval: [50, 250], status: 'improved' },
    '3× faster',
    '1.5× to 3.5×',
  ],
  ['a small move', { better: 'higher', change: -0.4, interval: [-2, 1], status: 'unchanged' }, '-0.4%', '-2.0 to +1.0'],
])('changes are on the scale of time: %s', (_, given, change, certainty) => {
  const unit = given.better === 'lower' ? 'ms' : 'tok/s';
  const row = {
    metric: 'speed',
    unit,
    status: 'regressed',
    baseline: 100,
    current: 100 + given.change,
    limit: 5,
    launches: [],
    ...given,
  };
  expect([describeChange(row), describeCertainty(row)]).toEqual([change, certainty]);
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
  expect(body).toMatch(/^### ❌ .* slower/);
  expect(body).toMatch(/4999-.*\*\*40\.0% slower\*\*/);
  expect(body).toMatch(/4\d\d\d more rows/);
});

function crowded({ cases = 8, causeLines = 0, failures = 0, warnings = 0, pools = 1, command = 'short' }) {
  const report = SCENARIOS.clean();
  const some = (length, make) => Array.from({ length }, (_, index) => make(index));
  const row = { ...report.rows[0], command };
  const [baseline] = report.baselines;
  const lines = some(causeLines, (index) => `cause ${index}`);
  return {
    ...report,
    verdict: 'regressed',
    baselines: some(pools, (index) => ({ ...baseline, hardware: index ? `gpu ${index}` : baseline.hardware })),
    rows: [
      ...some(cases, (batch) => ({ ...row, params: { batch }, status: 'regressed', change: 50 })),
      ...some(failures, (crash) => ({
        ...row,
        params: { crash },
        status: 'failed',
        compared: false,
        reason: `failure ${crash}`,
      })),
    ],
    caveats: some(warnings, (index) => ({ level: 'warning', text: `warning ${index}` })),
    causes: causeLines ? [{ cases: [], hardware: row.hardware, lines }] : [],
  };
}

test.for([
  { causeLines: 8 },
  { causeLines: 5, warnings: 2 },
  { warnings: 9 },
  { warnings: 2, command: 'one\ntwo\nthree' },
  { causeLines: 6, failures: 3, warnings: 1 },
  { causeLines: 8, failures: 9, warnings: 9, pools: 3, command: 'one\ntwo' },
])('what does not fit in 15 lines moves into the fold: %j', (crowd) => {
  const body = renderMarkdown(crowded(crowd), { acceptLabel: 'perf-accepted' });
  const [top] = body.split('<details>');
  expect(top.split('\n').filter(Boolean).length).toBeLessThanOrEqual(15);
  for (const text of ['| Change |', 'Add the label']) expect(top).toContain(text);
  expect(body.split('Reproduce:')).toHaveLength(2);
  for (const [word, length] of [
    ['cause', crowd.causeLines],
    ['failure', crowd.failures],
    ['warning', crowd.warnings],
  ]) {
    if (length) expect(top).toContain(`${word} 0`);
    for (let index = 0; index < length; index++) expect(body).toContain(`${word} ${index}`);
  }
});

test('the table is long in release notes, and short against a commit', () => {
  const report = crowded({ cases: 20 });
  const baselines = [{ ...report.baselines[0], base: 'a1b2c3d'.padEnd(40, '0') }];
  const shown = (against) =>
    renderMarkdown({ ...report, baselines, against })
      .split('<details>')[0]
      .match(/^\| `/gm);
  expect([shown('v1.0.0').length, shown('a1b2c3d').length]).toEqual([20, 5]);
});

test('the headline sets failed cases apart from the slow ones', () => {
  expect(renderMarkdown(crowded({ failures: 3 }))).toContain('in all 8 cases. 3 other cases failed.');
});
