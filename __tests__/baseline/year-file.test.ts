import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readStore, saveHistory } from '../../src/baseline/folder-store.ts';
import { gate } from '../support/gate.ts';
import { commitOf, entryAt } from '../support/history.ts';

/** Saves runs as `run --save` does. Returns the warnings. */
async function save(repo, from, to) {
  const warnings = [];
  for (let index = from; index < to; index++) {
    const entry = entryAt(index, { value: index < 30 ? 80 : 100, step: index === 30 });
    await saveHistory(repo.path('store'), entry, { warn: (text) => warnings.push(text) });
  }
  return warnings;
}

const yearFiles = (repo) => readdirSync(repo.path('store')).filter((name) => name.endsWith('.year.json'));

async function exported(repo) {
  const { code, stderr } = await repo.cli(['report', '--store', 'store', '--csv', 'out.csv']);
  expect(code, stderr).toBe(0);
  return { stderr, lines: parse(repo.read('out.csv'), { columns: true }) };
}

test('the year is written every 50 saves, and `report` exports it', async () => {
  const repo = gate();
  await save(repo, 0, 50);
  expect(yearFiles(repo)).toEqual([]);
  await save(repo, 50, 100);
  expect(yearFiles(repo)).toEqual(['h100-ed45de2e.51.year.json']);
  expect(await save(repo, 100, 200)).toEqual([]);
  await repo.main({ a: 100 });
  expect(yearFiles(repo)).toEqual(['h100-ed45de2e.201.year.json']);
  expect((await readStore(repo.path('store')))[0].runs).toHaveLength(100);

  const { lines } = await exported(repo);
  expect(lines.slice(0, 2).map(({ commit }) => commit)).toEqual([commitOf(0), commitOf(7)]);
  expect(lines.filter(({ step }) => step === 'true')).toMatchObject([{ commit: commitOf(30), value: '100' }]);
});

test.for([
  ['corrupt', (text) => text.slice(0, 80), /is corrupt/],
  ['of a newer format', (text) => text.replace('"1.0.0"', '"2.0.0"'), /Upgrade/],
])('a year that is %s is a warning, changes no verdict, and stays', async ([, damage, message]) => {
  const repo = gate();
  await save(repo, 0, 100);
  const file = `store/${yearFiles(repo)[0]}`;
  const damaged = damage(repo.read(file));
  repo.write({ [file]: damaged });
  const run = await repo.main({ a: 100 });
  expect(run).toMatchObject({ verdict: 'passed', code: 0, stderr: expect.stringMatching(message) });
  expect(repo.read(file)).toBe(damaged);
  const { lines, stderr } = await exported(repo);
  expect(stderr).toMatch(message);
  expect(lines[0].commit).toBe(commitOf(0));
});

test('a year that cannot be opened keeps no run from being saved', async () => {
  const repo = gate();
  await save(repo, 0, 100);
  const file = repo.path(`store/${yearFiles(repo)[0]}`);
  rmSync(file);
  mkdirSync(file);
  expect(await save(repo, 100, 101)).toEqual([expect.stringContaining('EISDIR')]);
  expect((await readStore(repo.path('store')))[0].runs.at(-1).id).toBe('100-0');
});
