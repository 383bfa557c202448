import { readdirSync } from 'node:fs';
import { expect } from 'vitest';
import { overwrite, unzip, zip } from '../support/github/artifacts.ts';
import { fleet, report } from '../support/github/fleet.ts';
import { baselinesOf, edited, resultsOf } from '../support/github/stored.ts';
import { expectEnd, launches, recordMain, story, times } from '../support/github/story.ts';

const FORK = { owner: 'stranger', author: 'stranger', branch: 'main' };

story.for([FORK, { author: 'dependabot[bot]' }])(
  'a PR by $author gets its comment from workflow_run',
  async (from, { hub }) => {
    await recordMain(hub);
    const bystander = hub.openPull({}, { owner: 'other', branch: 'main' });
    const pull = hub.openPull(times({ llama: 80 }), from);
    const run = pull.trigger();
    const gate = expectEnd(await run.job(), 'regressed');
    expect(gate.warnings.join()).toContain('workflow_run');
    expect(pull.comments).toEqual([]);

    const caches = hub.caches.length;
    const job = expectEnd(await report(run.complete('failure')), 'regressed');
    expect(job.report.rows).toEqual(gate.report.rows);
    expect(pull.comment).toMatch(/[%×] slower/);
    expect(bystander.comments).toEqual([]);
    expect([launches(job), baselinesOf(job), hub.caches.length]).toEqual([[], [], caches]);
  },
);

story("a fork's sharded run is read through its one merged artifact", async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }), FORK);
  const run = pull.trigger();
  const { shards } = await fleet(run, '2');
  hub.expire(shards.flatMap(({ uploaded }) => uploaded));
  expectEnd(await report(run.complete('failure')), 'regressed');
  expect(pull.comment).toMatch(/[%×] slower/);
});

story('a late report for an older commit does not overwrite a newer one', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull({}, FORK);
  const [older, newer] = [pull.trigger(), pull.push(times({ llama: 80 }))];
  await Promise.all([older.job(), newer.job()]);
  await report(newer.complete('failure'));
  const { comment } = pull;
  expect((await report(older.complete())).code).toBe(0);
  expect(pull.comment).toBe(comment);
});

story('a run that left no results is reported as an error', async ({ hub }) => {
  const pull = hub.openPull({}, FORK);
  expectEnd(await report(pull.trigger().complete('failure')), 'error');
  expect(pull.comment).toMatch(/no (results|measurements)/i);
});

story('a run that waits for approval gets no comment', async ({ hub }) => {
  const pull = hub.openPull({}, FORK);
  expect((await report(pull.trigger().complete('action_required'))).code).toBe(0);
  expect(pull.comments).toEqual([]);
});

story('a workflow_run that follows a push has nothing to do', async ({ hub }) => {
  const main = await recordMain(hub);
  expect(await report(main.complete())).toMatchObject({ code: 0, uploaded: [] });
});

const MALFORMED = {
  'is not JSON': (artifact) => edited(artifact, () => '<html>'),
  'has a wrong type': (artifact) => edited(artifact, (text) => text.replace(/"rows":\[/, '$&7,')),
  'is nested a million deep': (artifact) =>
    edited(artifact, (text) => text.replace(/"rows":/, `$&${'['.repeat(1e6)}${']'.repeat(1e6)},"x":`)),
  'unpacks to more than 64 MiB': (artifact) => edited(artifact, (text) => text.padEnd(65 * 2 ** 20)),
  'is not an archive': () => Buffer.from('PK, but no more'),
};

story('a malformed artifact is an error', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull({}, FORK);
  const run = pull.trigger();
  const results = resultsOf(await run.job());
  const sound = { blob: { ...results.blob } };
  for (const [kind, damage] of Object.entries(MALFORMED)) {
    overwrite(results, damage(sound));
    pull.comments.length = 0;
    const job = await report(run.complete());
    expect([job.verdict, job.code], `${kind}\n${job.log}`).toEqual(['error', 1]);
    expect(job.errors.join(), kind).not.toMatch(/\n\s+at /);
    expect(pull.comment, kind).not.toContain('✅');
  }
});

story('no file in the artifact is written to disk under its own name', async ({ hub }) => {
  await recordMain(hub);
  const run = hub.openPull({}, FORK).trigger();
  const results = resultsOf(await run.job());
  overwrite(results, zip({ ...unzip(results), 'planted.txt': 'x', '../planted.txt': 'x', '../../planted.txt': 'x' }));
  await report(run.complete());
  expect(readdirSync(hub.dir, { recursive: true }).filter((path) => path.endsWith('planted.txt'))).toEqual([]);
});

story('whatever text the artifact holds stays text in the comment', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80, qwen: 'crash' }), FORK);
  const run = pull.trigger();
  const results = resultsOf(await run.job());
  const markup = JSON.stringify('` \n\n<img src=x> @everyone [here](https://example.invalid) `').slice(1, -1);
  const free = /("(?:suite|model|metric|hardware|command|failure|cause|text|unit|benchmark)":")/g;
  overwrite(
    results,
    edited(results, (text) => text.replace(free, (start) => start + markup)),
  );
  expectEnd(await report(run.complete('failure')), 'error');
  expect(pull.comment).toContain('example.invalid');
  expect(pull.comment.replace(/(?<![`\\])(`+)(?!`).*?(?<!`)\1(?!`)/gs, '')).not.toMatch(
    /(?<!\\)<img|@everyone|(?<!\\)]\(https:\/\/example/,
  );
});
