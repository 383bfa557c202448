import { strFromU8 } from 'fflate';
import { expect, test } from 'vitest';
import { encodeHistory } from '../../src/baseline/format.ts';
import { decodeYear } from '../../src/baseline/year/format.ts';
import { isDue } from '../../src/github/store/year.ts';
import { overwrite, unzip, zip } from '../support/github/artifacts.ts';
import { baselinesOf, contentOf } from '../support/github/stored.ts';
import { expectEnd, story } from '../support/github/story.ts';
import { commitOf, historyOf } from '../support/history.ts';

const named = (prefix) => (job) => job.uploaded.find(({ name }) => name.startsWith(prefix));
const [yearOf, pageOf] = [named('perf-year-'), named('perf-history-')];
const oldestIn = (artifact) => decodeYear(JSON.stringify(contentOf(artifact)), 'the year').cases[0].runs[0].commit;
const showsOldest = (job) => strFromU8(unzip(pageOf(job))['history.html']).includes(commitOf(0));
const daysAgo = (days) => new Date(Date.now() - days * 86_400_000).toISOString();

/** Leaves a baseline of 100 daily runs, whose oldest the next run pushes out. */
async function fillHistory(hub) {
  const first = await hub.push().job();
  expect(yearOf(first)).toBeUndefined();
  const history = historyOf(100, () => ({ value: 40, params: { model: 'llama' } }));
  overwrite(baselinesOf(first)[0], zip({ 'baseline.json': encodeHistory(history) }));
}

story("the year is written when it is due, shown on main's page, and never read by a PR", async ({ hub }) => {
  await fillHistory(hub);
  const year = yearOf(await hub.push().job());
  expect(oldestIn(year)).toBe(commitOf(0));

  const forged = zip({ 'year.json': JSON.stringify({ ...contentOf(year), cases: [] }) });
  hub.openPull({}, { owner: 'stranger' }).trigger().upload(year.name, forged);
  const next = expectEnd(await hub.push().job(), 'passed');
  expect([yearOf(next)?.name, showsOldest(next), next.warnings]).toEqual([undefined, true, []]);
  expect(next.calls.length, next.calls.join('\n')).toBeLessThanOrEqual(15);

  const pull = expectEnd(await hub.openPull().job(), 'passed');
  expect(pull.calls.join()).not.toMatch(new RegExp(`perf-year|/${year.id}/`));

  year.size = 3e6;
  expect((await hub.push().job()).calls.join()).not.toContain(`/${year.id}/`);
});

test.for([
  ['none, and 49 runs', undefined, 49, false],
  ['none, and 50 runs', undefined, 50, true],
  ['from 49 runs ago', { runId: 51 }, 100, false],
  ['from 50 runs ago', { runId: 50 }, 100, true],
  ['from a run that the history lacks', { runId: 500 }, 100, true],
  ['six days old', { runId: 1, created: daysAgo(6), expires: daysAgo(-84) }, 5, false],
  ['eight days old', { runId: 1, created: daysAgo(8), expires: daysAgo(-82) }, 5, true],
  ['past half of its retention', { runId: 1, created: daysAgo(2), expires: daysAgo(-1) }, 5, true],
])('whether an update is due when the year is %s', ([, artifact, runs, due]) => {
  const history = { runs: Array.from({ length: runs }, (_, index) => ({ id: `${index}-0` })) };
  expect(isDue(artifact && { created: daysAgo(0), expires: '', ...artifact }, history, Date.now())).toBe(due);
});

story('a year that is out of reach or corrupt is a warning, and nothing is lost', async ({ hub }) => {
  await fillHistory(hub);
  const year = Object.assign(yearOf(await hub.push().job()), { created: daysAgo(8) });

  hub.fail(new RegExp(`/artifacts/${year.id}/zip`), 'absent');
  const blind = expectEnd(await hub.push().job(), 'passed');
  expect([yearOf(blind)?.name, blind.warnings]).toEqual([undefined, [expect.stringContaining('was not read')]]);
  hub.recover();

  overwrite(yearOf(await hub.push().job()), zip({ 'year.json': '{' }));
  const mended = expectEnd(await hub.push().job(), 'passed');
  expect(mended.warnings).toEqual([expect.stringMatching(/Skipped a year.*corrupt/)]);
  expect(oldestIn(yearOf(mended))).toBe(commitOf(0));
});
