import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project } from '../support/cli.ts';
import { zip } from '../support/github/artifacts.ts';
import { BOT } from '../support/github/shapes.ts';
import { historyIn, historyOf } from '../support/github/stored.ts';
import { expectEnd } from '../support/github/story.ts';
import { FILES, FIXTURES, LATEST, MAIN, repository, resultFiles, SLOWER } from './repository.ts';

// Stored data keeps opening. The fixtures are as release 1.0.0 wrote them: never regenerate one.

const RUN = ['run', '--store', 'store', '--hardware', 'H100'];
const COMMENT = readFileSync(join(FIXTURES, 'comment.txt'), 'utf8');

/** The one entry of a folder, as `[name, path]`. */
const only = (folder) => readdirSync(folder).flatMap((name) => [name, join(folder, name)]);

/** Gives a run the artifact of this kind, under its own name, and returns what it holds. */
function upload(run, kind) {
  const [artifact, folder] = only(join(FIXTURES, kind));
  const [file, path] = only(folder);
  run.upload(artifact, zip({ [file]: readFileSync(path) }));
  return JSON.parse(readFileSync(path, 'utf8'));
}

function withStore(results, more) {
  const folder = project({ ...FILES, ...resultFiles(results, more) });
  cpSync(join(FIXTURES, 'store'), folder.path('store'), { recursive: true });
  return folder;
}

const bySeries = (rows, field) =>
  Object.fromEntries(rows.map((row) => [`${row.params.model} ${row.metric}`, row[field]]));

/** The report of the slower PR shows every value that main measured, and its level is the one after the step. */
function expectWholeHistory({ rows, baselines }) {
  const measured = {};
  for (const [model, metrics] of MAIN.flatMap(Object.entries)) {
    for (const [metric, value] of Object.entries(metrics)) {
      measured[`${model} ${metric}`] = [...(measured[`${model} ${metric}`] ?? []), value];
    }
  }
  expect(bySeries(rows, 'recent')).toEqual(measured);
  expect(baselines).toMatchObject([{ hardware: 'H100', state: 'found', runs: 6 }]);
  expect(rows.filter(({ status }) => status !== 'unchanged')).toMatchObject([
    { params: { model: 'llama', batch: 8 }, status: 'regressed', baseline: expect.closeTo(52.1, 0), current: 78 },
  ]);
}

/** `history` has one more run than the stored file, and all else that the file has. */
function expectKept(history, stored) {
  expect(history.runs.slice(0, -1)).toMatchObject(stored.runs);
  for (const [at, { runs, tracks }] of stored.cases.entries()) {
    const item = history.cases[at];
    expect(item.runs.slice(0, -1)).toEqual(runs.map((position) => stored.runs[position].id));
    for (const [index, { older, values, launches = [], ...facts }] of tracks.entries()) {
      const track = item.tracks[index];
      const measured = MAIN.map((results) => results[item.params.model]).filter(Boolean);
      const digits = (value) => (value === null || facts.exact ? value : Number(value.toPrecision(6)));
      expect(track).toMatchObject(facts);
      expect(track.values.slice(0, -1).map(digits)).toEqual(measured.map((one) => digits(one[track.metric] ?? null)));
      expect(track.launches.slice(0, launches.length).map(({ starts }) => starts.flat())).toEqual(launches);
    }
  }
}

test('a folder store opens whole, and the next run loses nothing of it', async () => {
  const folder = withStore(SLOWER);
  expectWholeHistory((await folder.json(RUN)).json);

  const [name] = only(folder.path('store'));
  const stored = JSON.parse(folder.read(`store/${name}`));
  folder.write(resultFiles(LATEST));
  expect((await folder.json([...RUN, '--save'])).json.verdict).toBe('passed');
  expectKept(historyIn(folder.read(`store/${name.replace('.6.', '.7.')}`)), stored);
});

test.for([
  ['settings', { settings: { paged: false } }, /`paged` is `false`, and was `true`/],
  ['work', { work: { tokens: 500 } }, /`500`, and was `1000`/],
])('the %s in a folder store still tell what can be compared', async ([, more, reason]) => {
  const { rows } = (await withStore(LATEST, more).json(RUN)).json;
  expect(rows).toMatchObject(Array(4).fill({ status: 'incomparable', reason: expect.stringMatching(reason) }));
});

test('a baseline artifact opens whole on a PR, and main builds on it', async () => {
  const { hub, main, run } = await repository();
  const stored = upload(main.at(-1), 'baseline');
  const job = expectEnd(await run.job(), 'regressed');
  expectWholeHistory(job.report);
  expect(job.outputs.regressions).toBe('1');
  expect(job.markdown).toContain('ttft_ms');
  expectKept(historyOf(expectEnd(await hub.push().job(), 'passed')), stored);
});

test("a label replays a PR's results whole, into the comment that is there", async () => {
  const { pull, run } = await repository();
  const stored = upload(run, 'results');
  const { id } = pull.say(BOT, COMMENT);

  const replayed = expectEnd(await pull.label('docs').job(), 'regressed');
  expect(replayed.report).toMatchObject(stored.report);
  const accepted = expectEnd(await pull.label('perf-accepted', 'reviewer').job(), 'accepted');
  expect(accepted.report).toMatchObject({ acceptance: { by: 'reviewer' }, rows: [{ accepted: true }, {}, {}, {}] });
  expect(pull.comments).toMatchObject([{ id, body: expect.stringContaining('reviewer') }]);
  expect(pull.comment).toContain(`/runs/${stored.runId}/artifacts/${stored.pageId}`);
});

test('what a label accepted covers a later push, unless that is slower still', async () => {
  const { main, pull } = await repository();
  upload(main.at(-1), 'baseline');
  const labeled = pull.label('perf-accepted', 'reviewer');
  pull.events[0].id = Number(upload(labeled, 'accepted-results').report.acceptance.event);

  expectEnd(await pull.push({ 'README.md': 'Typo' }).job(), 'accepted');
  const slowest = resultFiles({ ...SLOWER, llama: { ...SLOWER.llama, ttft_ms: 120 } });
  expectEnd(await pull.push(slowest).job(), 'regressed');
});

test.for([
  ['keeps a re-run that compared nothing red', COMMENT, 1],
  ['is all that keeps it red', COMMENT.replace(' red=4', ''), 0],
])("`red=N` in a comment's marker %s", async ([, comment, code]) => {
  const { pull, run } = await repository();
  const { id } = pull.say(BOT, comment);
  const job = await run.rerun().job({ hardware: 'B200' });
  expect(job.code, job.log).toBe(code);
  expect(pull.comments).toMatchObject([{ id, body: expect.stringContaining('B200') }]);
});
