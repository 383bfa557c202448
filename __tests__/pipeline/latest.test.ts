import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readStore, saveHistory } from '../../src/baseline/folder-store.ts';
import { gate } from '../support/gate.ts';
import { commitOf, historyOf } from '../support/history.ts';
import { repository } from '../support/repository.ts';

test('`report` shows the cases that crashed in the latest run, until a run measures them', async () => {
  const repo = gate();
  async function after(byCase) {
    await repo.main(byCase);
    const { verdict, rows, baselines } = (await repo.json(['report', '--store', 'store'])).json;
    return [verdict, rows.map(({ params, status }) => `${params.case} ${status}`), baselines[0].runs];
  }
  await repo.main({ a: 100, b: 100 });
  expect(await after({ a: 100, b: 'crash' })).toEqual(['error', ['b failed', 'a unchanged'], 1]);
  expect(await after({ a: 'crash', b: 'crash' })).toEqual(['error', ['a failed', 'b failed'], 2]);
  expect(await after({ a: 100, b: 100 })).toEqual(['passed', ['a unchanged', 'b unchanged'], 2]);
});

test("a GPU's older run is not taken for the newest", async () => {
  const repo = gate();
  const save = (hardware, runs) =>
    saveHistory(repo.path('store'), { ...historyOf(runs, () => ({ value: 1 })), hardware }, {});
  await save('A100', 3);
  await save('H100', 33);
  const { json } = await repo.json(['report', '--store', 'store', '--csv', 'out.csv']);
  expect(json.caveats).toEqual([{ level: 'note', text: expect.stringMatching(/`A100`.*`0000002`, 30 days before/) }]);
  const current = parse(repo.read('out.csv'), { columns: true }).filter(({ run }) => run === 'current');
  expect(current.map(({ commit }) => commit)).toEqual([commitOf(2), commitOf(32)]);
});

test('a run keeps its parent only when pairs confirmed a step, so that the page can name the culprit', async () => {
  const repo = repository();
  const parent = repo.commit(100);
  await repo.run(['--save']);
  repo.commit(150);
  await repo.run(['--save']);
  expect((await readStore(repo.path('store')))[0].runs.map(({ pairedParent }) => pairedParent)).toEqual([
    undefined,
    parent,
  ]);
});
