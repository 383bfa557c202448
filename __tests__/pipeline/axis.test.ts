import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { pairsAlong } from '../../src/config/axis.ts';
import { parseConfig } from '../../src/config/load.ts';
import { freePort } from '../../src/runner/fixture.ts';
import { ROOT, start } from '../support/cli.ts';
import { eventually, SERVER, withSuites } from '../support/launches.ts';
import { repository } from '../support/repository.ts';

const pairsOf = (matrix, axis = 'e') =>
  pairsAlong(parseConfig({ path: 'c', text: `suites: { s: { run: x, matrix: ${matrix} } }` }, {}).suites, axis)
    .map(({ head, base }) => [base, head].map((cell) => (cell ? Object.values(cell).join('') : 'none')).join('>'))
    .join(' ');

test.each([
  ['{ e: [b, a, c] }', 'b>a b>c'],
  ['{ m: [x, y], e: [a, b] }', 'xa>xb ya>yb'],
  ['{ m: [x, y], e: [a, b], exclude: [{ m: x, e: a }] }', 'none>xb ya>yb'],
  ['{ e: [a, b, c], exclude: [{ e: a }] }', 'b>c'],
  ['{ m: [x, y], e: [a, b], include: [{ e: a, f: 1 }, { e: b, f: 2 }] }', 'xa1>xb2 ya1>yb2'],
  ['{ include: [{ e: a, m: x }, { e: b, m: x }, { e: b, m: y }] }', 'ax>bx none>by'],
])('the matrix %s gives the pairs %s', (matrix, pairs) => {
  expect(pairsOf(matrix)).toBe(pairs);
});

test.each([
  ['{ engine: [a, b] }', 'engin', /no matrix has the axis "engin". Did you mean "engine"/],
  ['{ e: a, m: [x, y] }', 'e', /only one value/],
  ['{ e: [a, b], m: [x, y], exclude: [{ e: a, m: x }, { e: b, m: y }] }', 'e', /no two cases differ only in "e"/],
])('the matrix %s has nothing to compare along %s', (matrix, axis, message) => {
  expect(() => pairsOf(matrix, axis)).toThrow(message);
});

const AB = ['ab', '--config', 'perf.yml', '--hardware', 'test'];
const statuses = (rows) => rows.map(({ params, status }) => `${Object.values(params).join(' ')} ${status}`);

test('each later value is paired with the first, at the same seeds, on one build', async () => {
  const run = `echo "$MATRIX_MS $PERF_SEED" >> "$TOP/seeds"; test -e built; echo "{\\"ttft_ms\\": $MATRIX_MS.5}"`;
  const r = repository(
    { build: 'echo built | tee built >> "$TOP/builds"' },
    { run, matrix: { ms: [100, 130, 70, 101] } },
  );
  r.commit(0);
  const { rows, code, builds, seeds, against } = await r.start(['ab', '--axis', 'ms']);
  expect(statuses(rows)).toEqual(['130 regressed', '70 improved', '101 unchanged']);
  expect([code, builds, against]).toEqual([1, ['built'], 'ms=100']);
  expect(rows[0]).toMatchObject({ baseline: 100.5, current: 130.5, method: 'paired' });
  expect(rows[0].interval[0]).toBeGreaterThan(20);
  expect(rows[0].command).toMatch(/^perf-regression ab --axis ms .*"ms":130/);
  const seedsOf = (wanted) => seeds.filter((line) => line.startsWith('100 ') === wanted).map((line) => line.slice(-8));
  expect(seedsOf(true).sort()).toEqual(seedsOf(false).sort());
  expect(r.git('status', '--porcelain')).toBe('');

  const only = await r.start(['ab', '--axis', 'ms', 'HEAD', '--only', '{ where: { ms: 70 } }']);
  expect([only.code, ...statuses(only.rows)]).toEqual([0, '130 skipped', '70 improved', '101 skipped']);
});

/** The axis is in a benchmark's name, in a parameter and in a setting, as tools put it. */
const ECHOING = `#!/usr/bin/env node
const { MATRIX_TILE: tile, UNEQUAL } = process.env;
const value = tile === '16' ? 100.25 : 50.25;
const line = (fields) => console.log(JSON.stringify({ metric: 'time', unit: 'ms', value, ...fields }));
for (const n of [16, 32]) line({ benchmark: 'gemm/tile' + tile, params: { n, tiles: 64 / tile }, settings: { tile } });
line({ benchmark: 'decode', params: { tiles: 64 / tile }, work: { 'output tokens': UNEQUAL ? 1024 / tile : 64 } });
`;

test('a result may name the axis and change its settings, but unequal work is no gain', async () => {
  const suites = { one: { run: './bench.js', matrix: { tile: [16, 32] } }, other: { run: 'exit 1' } };
  const p = withSuites(suites, { 'bench.js': ECHOING }, { rules: [{ suite: 'other', level: 'warn' }] });
  const { json, code } = await p.json([...AB, '--axis', 'tile']);
  expect([code, ...json.rows.map(({ status }) => status)]).toEqual([0, 'improved', 'improved', 'improved']);
  expect(json.caveats.map(({ text }) => text)).toEqual(['Settings that change with `tile`: `tile` 16 → 32.']);

  const unequal = await p.cli([...AB, '--axis', 'tile'], { UNEQUAL: '1' });
  expect(unequal.stdout).toMatch(
    /decode .*incomparable: the amount of work \(output tokens\) is `32`, and was `64` in `tile=16`/,
  );
  expect(unequal.code).toBe(1);
});

test('`--precision` narrows the interval', async () => {
  const run = `echo "{\\"ttft_ms\\": $(( MATRIX_MS + $(cksum <<< "$PERF_SEED $MATRIX_MS" | cut -d' ' -f1) % 30 ))}"`;
  const p = withSuites({ one: { run, matrix: { ms: [1000, 1001] } } });
  const width = async (...flags) => {
    const [{ interval }] = (await p.json([...AB, '--axis', 'ms', ...flags])).json.rows;
    return interval[1] - interval[0];
  };
  expect(await width()).toBeGreaterThan(2);
  expect(await width('--precision', '1%')).toBeLessThanOrEqual(2.01);
});

test('each value gets its own server, and a fact that differs is named', async () => {
  const server = { ...SERVER, run: `echo "Using $MATRIX_BACKEND"; ${SERVER.run}` };
  const suite = { matrix: { backend: ['a', 'b'] }, server, client: { output: 1 }, facts: { backend: 'Using (.*)' } };
  const p = withSuites({ one: suite }, {}, { rules: [{ 'min-change': '1h' }], threshold: '1000x' });
  const { json } = await p.json([...AB, '--axis', 'backend']);
  expect(new Set(p.lines('starts'))).toEqual(new Set(['{"MATRIX_BACKEND":"a"}', '{"MATRIX_BACKEND":"b"}']));
  expect(json.caveats.map(({ text }) => text).join()).toContain('`backend` `a` → `b`');
});

test("on a server that stays up, neither side finds the other's prompts in the cache", async () => {
  const port = await freePort();
  const client = { url: `http://127.0.0.1:${port}`, output: 1, body: { top_k: '$MATRIX_K' } };
  const p = withSuites({ one: { matrix: { k: [1, 2] }, client } }, {}, { threshold: '1000x' });
  const { child } = start(join(ROOT, '__tests__/support/openai-server.mjs'), [], {
    cwd: p.dir,
    env: { PERF_PORT: port },
  });
  onTestFinished(() => child.kill());
  await eventually(() => fetch(client.url));
  const { json } = await p.json([...AB, '--axis', 'k']);
  expect(json.rows[0].method).toBe('paired');
  const long = p
    .lines('requests')
    .map((line) => JSON.parse(line))
    .filter(({ usage }) => Math.abs(usage.prompt_tokens - 128) < 3);
  expect(new Set(long.map(({ top_k }) => top_k))).toEqual(new Set([1, 2]));
  expect(new Set(long.map(({ text }) => text)).size).toBe(long.length);
});

test.each([
  [[], /Name a base to compare with/],
  [['--axis', 'e', 'a', 'b'], /one build/],
  [['--axis', 'e', '--only', '{ where: { e: a } }'], /--only leaves no case with a later value/],
])('`ab %s` is refused', async (args, message) => {
  const { code, stderr } = await withSuites({ one: { run: 'x', matrix: { e: ['a', 'b'] } } }).cli([...AB, ...args]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(message)]);
});

test('a first value that fails is an error', async () => {
  const p = withSuites({ one: { run: `[ $MATRIX_E = b ]; echo '{"ttft_ms": 1}'`, matrix: { e: ['a', 'b'] } } });
  const { json } = await p.json([...AB, '--axis', 'e']);
  expect([json.verdict, json.rows[0].reason]).toEqual(['error', expect.stringContaining('it failed on the base')]);
});
