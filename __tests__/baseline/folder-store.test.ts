import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { decodeHistory, encodeHistory } from '../../src/baseline/format.ts';
import { emptyHistory, mergeHistories } from '../../src/baseline/merge.ts';
import { project, ROOT } from '../support/cli.ts';
import { gate } from '../support/gate.ts';
import { seeded } from '../support/github/server.ts';

const SAVE = ['run', '--config', 'perf.yml', '--store', 'store', '--hardware', 'H100', '--save'];

/** The newest file of the store's one hardware key. */
function newest(folder) {
  const number = (name) => Number(name.split('.').at(-2));
  const files = readdirSync(folder.path('store')).filter((name) => name.endsWith('.json'));
  return `store/${files.sort((a, b) => number(a) - number(b)).at(-1)}`;
}
const stored = (folder) => decodeHistory(folder.read(newest(folder)), 'the store');

test('eight writers at once lose no run', async () => {
  const folder = project({ 'perf.yml': { suites: { s: { run: 'echo "{\\"model_size_bytes\\": $N}"' } } } });
  const writer = async (id) => {
    for (const round of [0, 1, 2]) expect((await folder.cli(SAVE, { N: String(10 * id + round) })).code).toBe(0);
  };
  const ids = [1, 2, 3, 4, 5, 6, 7, 8];
  await Promise.all(ids.map(writer));
  const { values } = stored(folder).cases[0].tracks[0];
  expect(values.toSorted((a, b) => a - b)).toEqual(ids.flatMap((id) => [10 * id, 10 * id + 1, 10 * id + 2]));
});

test('a save that is killed at any point leaves the old history or the new one', async () => {
  const results = Array.from({ length: 600 }, (_, index) => ({
    benchmark: `b${index}`,
    metrics: { a_ms: { value: 1 + index } },
  }));
  const folder = project({ 'perf.yml': { suites: { s: { results: 'r.json' } } }, 'r.json': results });
  await folder.cli(SAVE);
  const random = seeded(7);
  let [runs, killed] = [1, 0];
  for (let round = 0; round < 10; round++) {
    const { child, done } = folder.start(SAVE);
    // A save makes five or more changes to the folder: the draft, its content, the link, and two removals.
    let left = 1 + Math.floor(4 * random());
    const watcher = watch(folder.path('store'), () => --left === 0 && child.kill('SIGKILL'));
    const { signal } = await done;
    watcher.close();
    killed += signal ? 1 : 0;
    const history = stored(folder);
    expect(signal ? [runs, runs + 1] : [runs + 1]).toContain(history.runs.length);
    runs = history.runs.length;
    expect(history.cases[0].tracks.at(-1).values).toEqual(new Array(runs).fill(600));
  }
  expect(killed).toBeGreaterThan(0);
  expect((await folder.cli(SAVE)).code).toBe(0);
  expect(stored(folder).runs).toHaveLength(runs + 1);
});

test.for([
  ['cut short', (text) => text.slice(0, 100)],
  ['empty', () => ''],
  ['of another kind', () => '{"runs": []}'],
  ['with text for a value', (text) => text.replace('"values":[100]', '"values":["100"]')],
  ['with damaged older values', (text) => text.replace('"values":[100]', '"older":"?","values":[100]')],
  ['with a value too many', (text) => text.replace('"values":[100]', '"values":[100,100]')],
])('a baseline that is %s is an error, and is never overwritten', async ([, damage]) => {
  const repo = gate();
  await repo.main({ a: 100 });
  const file = newest(repo);
  const damaged = damage(repo.read(file));
  repo.write({ [file]: damaged });
  const run = await repo.pr({ a: 100 });
  expect(run).toMatchObject({ verdict: 'error', code: 1 });
  expect(run.caveats).toContain(`${file} is corrupt`);
  expect((await repo.main({ a: 100 })).verdict).toBe('error');
  expect(repo.read(file)).toBe(damaged);
  expect((await repo.pr({ a: 100 })).verdict).toBe('passed');
});

test('a baseline that cannot be opened is named, and no new history replaces it', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  const file = newest(repo);
  rmSync(repo.path(file));
  mkdirSync(repo.path(file));
  expect((await repo.main({ a: 100 })).caveats).toContain(`${file} cannot be opened`);
  expect(newest(repo)).toBe(file);
  const { code, stderr } = await repo.cli(['report', '--store', 'store']);
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringMatching(/^Error: .* cannot be opened: .*\n$/) });
});

test('the latest value and exact metrics keep every digit, and older values keep six', async () => {
  const repo = gate();
  const result = { ttft_ms: 41.23456789, engine_size_bytes: 123_456_789_012 };
  for (const _ of [1, 2]) await repo.main({ a: result });
  expect((await repo.pr({ a: result })).rows.map(({ recent }) => recent)).toEqual([
    [41.2346, 41.23456789],
    [123_456_789_012, 123_456_789_012],
  ]);
});

test('a newer major format is refused by name, and a newer minor one is read', async () => {
  const repo = gate();
  await repo.main({ a: 100 });
  const [file, content] = [newest(repo), JSON.parse(repo.read(newest(repo)))];
  repo.write({ [file]: { ...content, version: '1.7.0', extra: true } });
  expect((await repo.pr({ a: 100 })).verdict).toBe('passed');
  repo.write({ [file]: { ...content, version: '2.0.0' } });
  expect((await repo.pr({ a: 100 })).caveats).toMatch(/format version 2\.0\.0.*Upgrade/);
  expect((await repo.main({ a: 100 })).verdict).toBe('error');
  expect(newest(repo)).toBe(file);
});

// These files are as their release wrote them. Never regenerate one: add a folder for a new version.
const VERSIONS = join(ROOT, '__tests__/fixtures/baselines');

const fixture = (version) => readFileSync(join(VERSIONS, version, 'h100-ed45de2e.3.json'), 'utf8');

test.for(readdirSync(VERSIONS))('a baseline of format %s loses nothing when it is read and written', (version) => {
  const written = JSON.parse(encodeHistory(decodeHistory(fixture(version), version)));
  const old = JSON.parse(fixture(version));
  // Format 1.2.0 keeps launches by start, and the built-in metrics with the others.
  const cases = old.cases.map(({ tracks, runnerTracks = [], ...item }) => ({
    ...item,
    tracks: [...tracks, ...runnerTracks].map(({ launches, ...track }) =>
      launches ? { ...track, starts: launches.map((values) => ({ starts: [values] })) } : track,
    ),
  }));
  expect(written).toMatchObject({ ...old, cases, version: written.version });
  expect(readdirSync(VERSIONS), "today's format has a file too").toContain(written.version);
});

test('a baseline of format 1.0.0 goes on as a store', async () => {
  const repo = gate({}, { settings: { dtype: 'bf16' } });
  cpSync(join(VERSIONS, '1.0.0'), repo.path('store'), { recursive: true });
  const result = { ttft_ms: 130, engine_size_bytes: 123_456_789 };
  const run = await repo.main({ a: result, b: result });
  expect(run.rows.map(({ params, metric, status, recent }) => [params.case, metric, status, recent])).toEqual([
    ['a', 'ttft_ms', 'unchanged', [100, 101, 130]],
    ['a', 'engine_size_bytes', 'unchanged', [123_456_789, 123_456_789, 123_456_789]],
    ['b', 'ttft_ms', 'regressed', [50, 50]],
    ['b', 'engine_size_bytes', 'new', []],
  ]);
  const history = stored(repo);
  expect(history.runs).toHaveLength(4);
  expect(history.cases[0].tracks[0]).toMatchObject({ steps: [history.runs[2].id], settings: { dtype: 'bf16' } });
  expect(history.cases[0].tracks[0].launches[0]).toEqual({ starts: [[99, 100, 102]] });
});

function addition(index, suites) {
  const run = { id: `${index}-0`, commit: `c${index}`, time: new Date(index * 1000).toISOString(), machine: {} };
  const track = { benchmark: '', params: {}, metric: 'a_ms', unit: 'ms', better: 'lower', settings: {}, work: {} };
  const tracks = [{ ...track, values: [index], launches: [], steps: [] }];
  return {
    ...emptyHistory('H100'),
    runs: [run],
    cases: suites.map((suite) => ({ suite, params: {}, runs: [run.id], tracks })),
  };
}
const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => from + index);

test("each case keeps its last 100 runs, so frequent runs do not push out a nightly's", () => {
  const additions = range(1, 250).map((index) => addition(index, index <= 2 ? ['push', 'nightly'] : ['push']));
  const history = decodeHistory(encodeHistory(additions.reduce((all, one) => mergeHistories(all, one))), 'merged');
  expect(history.cases.map(({ tracks }) => tracks[0].values)).toEqual([range(151, 250), [1, 2]]);
  expect(history.runs).toHaveLength(102);
});

test('merging in any order, and any number of times, gives the runs in the order of their commits', () => {
  const random = seeded(3);
  const lineage = range(1, 12)
    .map((index) => `c${index}`)
    .reverse();
  for (let state = 0; state < 50; state++) {
    // The time of a run says nothing of its commit's place.
    const parts = range(1, 12).map((index) => addition(index, ['s']));
    for (const { runs } of parts) runs[0].time = new Date(1e9 * random()).toISOString();
    const shuffled = [...parts, ...parts]
      .map((part) => [random(), part])
      .sort(([a], [b]) => a - b)
      .map(([, part]) => part);
    const [a, b] = [shuffled.slice(0, 12), shuffled.slice(12)].map((half) =>
      half.reduce((all, one) => mergeHistories(all, one, lineage)),
    );
    expect(mergeHistories(a, b, lineage).cases[0].tracks.map(({ values }) => values)).toEqual([range(1, 12)]);
  }
});
