import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folderStore, readStore } from '../../src/baseline/folder-store.ts';
import { decodeHistory } from '../../src/baseline/format.ts';
import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';
import { encodeBounded } from '../../src/baseline/prune.ts';
import { project } from '../support/cli.ts';

const TRACK = {
  params: {},
  metric: 'a_ms',
  unit: 'ms',
  better: 'lower',
  settings: {},
  work: {},
  launches: [],
  steps: [],
};
const names = (prefix, length) => Array.from({ length }, (_, index) => `${prefix}-${index}`);

function entry(id, benchmarks) {
  const tracks = benchmarks.map((benchmark) => ({ ...TRACK, benchmark, values: [1] }));
  const runs = [{ id, commit: '', time: new Date(0).toISOString(), machine: {} }];
  return { ...emptyHistory('H100'), runs, cases: [{ suite: 's', params: {}, runs: [id], tracks }] };
}

/** Saves each list of benchmarks as a run. Gives how many series each prefix has left, and the last save's warning. */
function saved(runs, maxBytes) {
  let [history, last] = [emptyHistory('H100')];
  for (const [index, benchmarks] of runs.entries()) {
    last = encodeBounded(mergeHistories(history, entry(String(index), benchmarks)), maxBytes);
    history = decodeHistory(last.text, 'the baseline');
  }
  const kept = {};
  for (const { benchmark } of history.cases[0].tracks) kept[benchmark[0]] = (kept[benchmark[0]] ?? 0) + 1;
  return { kept, bytes: last.text.length, warning: last.caveats[0]?.text };
}

test('names that change from run to run are bounded, the oldest go first, and the run says so', () => {
  const { kept, warning } = saved([...'abcd'].map((prefix) => ['steady', ...names(prefix, 4000)]));
  expect(kept).toEqual({ s: 1, a: 2000, b: 4000, c: 4000, d: 4000 });
  expect(warning).toMatch(/dropped 2000 series.*`a-\d+`/);
});

test('runs that give only a part of a large suite cost the rest nothing', () => {
  expect(saved([names('a', 12_000), names('a', 2), names('a', 1)])).toMatchObject({
    kept: { a: 12_000 },
    warning: undefined,
  });
});

test('nothing over the limit is written: dead series make room, and live ones are refused', () => {
  const { kept, bytes } = saved([names('a', 100), names('b', 100)], 10_000);
  expect(bytes).toBeLessThanOrEqual(10_000);
  expect(kept.b).toBe(100);
  expect(() => saved([names('a', 200)], 10_000)).toThrow(/over the limit/);
});

test('a save clears away older files, keeps a corrupt one, and builds on the last sound one', async () => {
  const { dir } = project({});
  const graph = { head: { commit: '' }, lineage: () => [], order: () => [] };
  const save = (id) => folderStore(dir, { graph, ancestorsOnly: false, log: console }).record(entry(id, ['a']));
  await save('first');
  const file = (number) => join(dir, readdirSync(dir)[0].replace(/\d+\.json$/, `${number}.json`));
  writeFileSync(file(2), readFileSync(file(1)));
  writeFileSync(file(3), '{');
  await save('second');
  expect(readdirSync(dir).map((name) => name.split('.')[1])).toEqual(['3', '4']);
  expect((await readStore(dir))[0].runs.map(({ id }) => id)).toEqual(['first', 'second']);
});
