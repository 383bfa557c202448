import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readStore, readYears } from '../../src/baseline/folder-store.ts';
import { encodeHistory } from '../../src/baseline/format.ts';
import { encodeYear } from '../../src/baseline/year/format.ts';
import { updateYear } from '../../src/baseline/year/merge.ts';
import { project } from '../support/cli.ts';
import { gate } from '../support/gate.ts';
import { historyOf } from '../support/history.ts';

const history = historyOf(6, () => ({ value: 100 }));
const H100 = encodeHistory(history);
const A100 = encodeHistory({ ...history, hardware: 'A100' });
const zip = (files) => zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));
const ZIP = zip({ 'baseline.json': H100 });

test.for([
  ['the archive', 'a.zip', { 'a.zip': ZIP }, ['H100']],
  ['the archive with no ending', 'zip', { zip: ZIP }, ['H100']],
  [
    'a folder zipped again',
    'a.zip',
    { 'a.zip': zip({ 'a/baseline.json': H100, '__MACOSX/a/._baseline.json': '?' }) },
    ['H100'],
  ],
  ['the unpacked folder', 's', { 's/baseline.json': H100 }, ['H100']],
  [
    'the file, saved by an editor',
    'b.json',
    { 'b.json': `\ufeff${JSON.stringify(JSON.parse(H100), null, 2)}\r\n` },
    ['H100'],
  ],
  ['an archive beside its unpacked copy', 's', { 's/a.ZIP': ZIP, 's/a/baseline.json': H100 }, ['H100']],
  [
    'all artifacts of a run',
    's',
    {
      's/a/baseline.json': A100,
      's/h/baseline.json': H100,
      's/page.zip': zip({ 'history.html': '' }),
      's/r/results.json': '{}',
    },
    ['A100', 'H100'],
  ],
  [
    "a store with the user's own file",
    's',
    { 's/h100-ed45de2e.1.json': H100, 's/baseline.json': '{"ms": 1}' },
    ['H100'],
  ],
])('%s is a store', async ([, store, files, keys]) => {
  const read = await readStore(project(files).path(store));
  expect(read.map(({ hardware, runs }) => [hardware, runs.length])).toEqual(keys.map((key) => [key, 6]));
});

test.for([
  ['a.zip', { 'a.zip': ZIP.subarray(0, 200) }, /not a whole zip file.*Download it again/],
  ['a.zip', { 'a.zip': zip({ 'history.html': '' }) }, /holds no baseline.*perf-baseline/],
  ['s', { 's/baseline.json': H100.slice(0, 20) }, /baseline\.json is corrupt/],
  ['s', { 's/a/baseline.json': H100, 's/b/baseline.json': `${H100} ` }, /several baselines of `H100`.*Name one/],
])('a download that cannot be used is refused: %#', async ([store, files, message]) => {
  await expect(readStore(project(files).path(store))).rejects.toThrow(message);
});

test('a year that was downloaded beside its baseline is found', async () => {
  const year = updateYear([], history);
  const here = project({ 's/b.zip': ZIP, 's/y.zip': zip({ 'year.json': encodeYear(year) }) });
  expect(await readYears(here.path('s'), [history], expect.fail)).toEqual([year]);
});

test('a run is judged by a download, and saves beside it but never into it', async () => {
  const repo = gate();
  repo.write({ 'store/a.zip': ZIP });
  const archive = ['--store', 'store/a.zip'];
  expect(await repo.pr({ a: 130 }, archive)).toMatchObject({ verdict: 'regressed', row: { baseline: 100 } });
  expect((await repo.pr({ a: 130 }, [...archive, '--hardware', 'M3'])).caveats).toMatch(/is of `H100`.*--hardware/);
  expect((await repo.json(['backtest', 'store/a.zip'])).json.runs).toBe(6);
  const refused = await repo.cli(['run', '--save', ...archive]);
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringMatching(/^Error: .*put it in a folder/) });
  expect((await repo.main({ a: 100 })).verdict).toBe('passed');
  expect((await readStore(repo.path('store')))[0].runs).toHaveLength(7);
});
