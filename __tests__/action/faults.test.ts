import { expect } from 'vitest';
import { baselinesOf, historyOf, recordedBy } from '../support/github/stored.ts';
import { expectEnd, recordMain, story, times } from '../support/github/story.ts';

story.for([1, 2, 3])(
  'with a fifth of all requests failing (seed %i), nothing is lost or passed',
  async (seed, { hub }) => {
    const first = await recordMain(hub);
    const recorded = [first.sha];
    const pull = hub.openPull(times({ llama: 80 }));
    const verdicts = [];

    hub.failAtRandom(0.2, seed);
    for (let round = 0; round < 3; round++) {
      const main = hub.push();
      const job = await main.job();
      expect(job.code === 0 && baselinesOf(job).length === 0, `green with nothing recorded\n${job.log}`).toBe(false);
      if (baselinesOf(job).length > 0) recorded.push(main.sha);

      const slow = await pull.job();
      expect(slow.code, slow.log).toBe(1);
      verdicts.push(slow.verdict);
      expect(pull.comments.length).toBeLessThanOrEqual(1);
    }
    expect(verdicts).toContain('regressed');
    expect(hub.requests.filter(({ fault }) => fault).length).toBeGreaterThan(15);

    hub.recover();
    const last = hub.push();
    const job = expectEnd(await last.job(), 'passed');
    expect(job.warnings).toEqual([]);
    expect(recordedBy(job)).toEqual([...recorded, last.sha]);
    for (const { params, tracks } of historyOf(job).cases) {
      expect(tracks[0].values).toEqual(Array(recorded.length + 1).fill({ llama: 40, qwen: 60 }[params.model]));
    }
    expect(pull.comment).toMatch(/[%×] slower/);
  },
);

story('a comment whose reply was lost is not posted twice', async ({ hub }) => {
  hub.fail(/POST .*comments/, 'lost', 1);
  const pull = hub.openPull();
  await pull.job();
  expect(pull.comments).toHaveLength(1);
});

story('a comment that did not get through is sent again', async ({ hub }) => {
  hub.fail(/POST .*comments/, 'unavailable', 2);
  const pull = hub.openPull();
  await pull.job();
  expect(pull.comments).toHaveLength(1);
});

story.for(['lost', 'reset'])('an upload whose last call is %s still counts once', async (fault, { hub }) => {
  hub.fail(/FinalizeArtifact/, fault, 1);
  const main = hub.push();
  expect(recordedBy(expectEnd(await main.job(), 'not-compared'))).toEqual([main.sha]);
});

story.for(['primaryLimit', 'secondaryLimit'])('a %s is waited out', async (fault, { hub }) => {
  await recordMain(hub);
  for (const pattern of [/actions\/artifacts$/, /\/zip$/, /POST .*comments/]) hub.fail(pattern, fault, 1);
  const pull = hub.openPull();
  expectEnd(await pull.job(), 'passed');
  expect(pull.comments).toHaveLength(1);
});

story.for([
  ['the listing', /actions\/artifacts$/, 'unavailable'],
  ['the listing', /actions\/artifacts$/, 'primaryLimit'],
  ['the run', /actions\/runs\/\d+$/, 'crash'],
  ['the run', /actions\/runs\/\d+$/, 'absent'],
  ['the download', /\/zip$/, 'absent'],
  ['the download', /GET \/account/, 'unavailable'],
  ['the commits', /\/commits/, 'reset'],
])('when %s (%s) stays %s, no run passes and main keeps its history', async ([, pattern, fault], { hub }) => {
  const first = await recordMain(hub);
  hub.fail(pattern, fault);
  const job = expectEnd(await hub.openPull().job(), 'error');
  expect([...job.errors, ...job.warnings].join(), 'the token has it').not.toMatch(/(actions|contents): read/);
  expectEnd(await hub.push().job(), 'error');

  hub.recover();
  expect(recordedBy(await hub.push().job())[0]).toBe(first.sha);
});

story('a broken cache service changes no verdict', async ({ hub }) => {
  hub.fail(/CacheService/, 'unavailable');
  expectEnd(await hub.push().job(), 'not-compared');
  expectEnd(await hub.openPull().job(), 'passed');
});

story('main records on its whole history when that could be read only after measuring', async ({ hub }) => {
  const first = await recordMain(hub);
  for (let i = 0; i < 110; i++) hub.commit();
  hub.fail(/actions\/artifacts$/, 'unavailable', 4);
  const next = hub.push();
  expect(recordedBy(expectEnd(await next.job(), 'error'))).toEqual([first.sha, next.sha]);
});

story('where the cache is the only copy, a failure to restore it is an error and loses nothing', async ({ hub }) => {
  hub.serverUrl = 'https://ghes.example';
  await hub.push().job();
  hub.fail(/GET \/_apis/, 'unavailable');
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'error');
  expectEnd(await hub.push().job(), 'error');
  expect(hub.caches).toHaveLength(1);
});
