import { expect, test } from 'vitest';
import { decodeHistory, encodeHistory } from '../../src/baseline/format.ts';
import { causesMarkdown } from '../../src/comment/causes.ts';
import { describeChanges, environmentChanges, factChanges } from '../../src/warnings/environment.ts';

test('the likely differences come first', () => {
  const base = {
    anyio: '4.1',
    certifi: '1',
    driver: '570.1',
    'flashinfer-python': '0.6.8',
    numpy: '2.0',
    same: '1',
    OMP_NUM_THREADS: '8',
  };
  const head = {
    anyio: '4.2',
    driver: '580.2',
    'flashinfer-python': '0.6.11',
    numpy: '2.1',
    same: '1',
    triton: 'git@9f',
    constructor: '1',
  };
  const changes = environmentChanges(base, head);
  expect(changes.map(({ name }) => name).join(' ')).toBe(
    'flashinfer-python triton driver OMP_NUM_THREADS numpy anyio certifi constructor',
  );
  expect(describeChanges(changes, 2)).toBe(
    '`flashinfer-python` 0.6.8 → 0.6.11; `triton` none → `git@9f`; and 6 more in the report JSON',
  );
});

test.for([
  [['FLASH_ATTN'], ['TRITON_ATTN'], true],
  [['FULL'], [''], true],
  [['989,392'], ['600,000'], true],
  [['989,392'], ['945,000'], false],
  [['40.5 GiB'], ['40.1 GiB'], false],
  [['2.10'], ['2.11'], true],
  [['33'], ['32'], true],
  [['A', 'B'], ['B', 'B'], false],
  [[], ['A'], false],
])('the fact %j against %j differs: %s', ([base, head, differs]) => {
  const launches = (values) => values.map((fact) => ({ fact }));
  const change = { name: 'fact', base: base.at(-1), head: head.at(-1) || null };
  expect(factChanges(launches(base), launches(head))).toEqual(differs ? [change] : []);
});

test('a history stores each change once, and loses none with its oldest runs', () => {
  const packages = Object.fromEntries(Array.from({ length: 50 }, (_, n) => [`package-${n}`, '1.0']));
  const { 'package-7': _, ...fewer } = packages;
  const environments = [packages, { ...packages }, undefined, { ...packages, torch: '2.11' }, fewer, {}];
  const runs = environments.map((environment, n) => {
    const run = { id: `${n}`, commit: '', time: '2026-01-01T00:00:00Z', machine: {} };
    return environment ? { ...run, environment, facts: { backend: 'A' } } : run;
  });
  for (const kept of [runs, runs.slice(1), runs.slice(2)]) {
    const text = encodeHistory({ hardware: 'h', runs: kept, cases: [], absorbed: [] });
    expect(decodeHistory(text, 'file').runs).toEqual(kept);
    expect([text.match(/"package-3":"/g).length, text.match(/backend/g).length]).toEqual([1, 1]);
  }
});

test('the comment tells a shared cause once, links the profiles, and keeps names as text', () => {
  const cause = (name, lines, profiles) => ({ cases: [name], hardware: 'h', lines, profiles });
  const upgrade = '`torch` 2.10 → 2.11';
  const causes = [
    cause('batch=8', [upgrade, '`k<a|b>` rose. <img> @me'], { artifact: 7 }),
    cause('batch=1', [upgrade]),
  ];
  expect(causesMarkdown({ causes, baselines: [] }, 'https://example.com/runs/1')).toEqual([
    '**What changed** in `batch=8`\n- `torch` 2.10 → 2.11\n- `k<a|b>` rose. `<img>` `@me` [Profiles](https://example.com/runs/1/artifacts/7)',
  ]);
});
