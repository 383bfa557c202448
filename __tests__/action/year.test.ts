import { strFromU8 } from 'fflate';
import { expect } from 'vitest';
import { encodeHistory } from '../../src/baseline/format.ts';
import { decodeYear } from '../../src/baseline/year/format.ts';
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

  Object.assign(year, { created: daysAgo(2), expires: daysAgo(-1) });
  expect(oldestIn(yearOf(await hub.push().job()))).toBe(commitOf(0));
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
