import { expect } from 'vitest';
import { BOT } from '../support/github/shapes.ts';
import { CONFIG, expectEnd, recordMain, story, times } from '../support/github/story.ts';

story('a comment in which someone pasted the marker is left alone, on any page', async ({ hub }) => {
  await recordMain(hub);
  const first = hub.openPull();
  await first.job();

  const pull = hub.openPull(times({ llama: 80 }));
  const copies = ['reviewer', 'other-app[bot]', 'github-actions', null].map((login) => pull.say(login, first.comment));
  for (let i = 0; i < 150; i++) pull.say('reviewer', `Remark ${i}`);
  await pull.job();
  expect(pull.comment).toMatch(/[%×] slower/);
  expectEnd(await pull.push(times({ llama: 40 })).job(), 'passed');
  expect(pull.comment).toContain(pull.head.slice(0, 7));
  expect(copies.map(({ body }) => body)).toEqual(Array(4).fill(first.comment));
});

story("another workflow's comment that quotes ours is left alone", async ({ hub }) => {
  const first = hub.openPull();
  await first.job();
  const pull = hub.openPull();
  const quoted = `Digest of the checks:\n\n${first.comment}`;
  pull.say(BOT, quoted);
  await pull.job();
  expect(pull.comments.map(({ body }) => body === quoted)).toEqual([true, false]);
});

story("with an app's or a person's token, it finds its own comment again", async ({ hub }) => {
  for (const login of ['perf-app[bot]', 'release-manager']) {
    const pull = hub.openPull();
    await pull.job({}, { login });
    await pull.push(times({ llama: 41 })).job({}, { login });
    expect(pull.comments).toMatchObject([{ author: login, body: expect.stringContaining(pull.head.slice(0, 7)) }]);
  }
});

story('two uses in one run keep their baselines and comments apart by `name`', async ({ hub }) => {
  const main = hub.push();
  await main.job({ name: 'eager' });
  const pull = hub.openPull(times({ llama: 80 }));
  const run = pull.trigger();
  expectEnd(await run.job({ name: 'eager' }), 'regressed');
  expectEnd(await run.job({ name: 'eager/graphs -->' }), 'not-compared');
  expectEnd(await pull.job({ name: 'eager/graphs -->' }), 'not-compared');
  expect(pull.comments.map(({ body }) => body.includes(' slower'))).toEqual([true, false]);
});

story('`comment: changes` is silent on a clean PR, and still takes back an old red', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  await pull.job({ comment: 'changes' });
  expectEnd(await pull.push(times({ llama: 80 })).job({ comment: 'never' }), 'regressed');
  expect(pull.comments).toEqual([]);

  await pull.job({ comment: 'changes' });
  expect(pull.comment).toMatch(/[%×] slower/);
  await pull.push(times({ llama: 40 })).job({ comment: 'changes' });
  expect(pull.comment).not.toMatch(/[%×] slower/);
});

story('a token that cannot comment gives a warning with the remedy, and the same verdict', async ({ hub }) => {
  await recordMain(hub);
  const permissions = { contents: 'read', actions: 'read' };
  const pull = hub.openPull();
  const clean = expectEnd(await pull.job({}, { permissions }), 'passed');
  expect(clean.warnings.join()).toContain('pull-requests: write');
  const slow = expectEnd(await pull.push(times({ llama: 80 })).job({}, { permissions }), 'regressed');
  expect(slow.summary).toMatch(/[%×] slower/);
  expect(pull.comments).toEqual([]);
});

story('the report of a slow job for an older commit does not replace a newer one', async ({ hub }) => {
  await recordMain(hub);
  const pull = hub.openPull();
  const older = pull.trigger();
  await pull.push(times({ llama: 80 })).job();
  const newer = pull.comment;
  expectEnd(await older.job(), 'passed');
  expect(pull.comment).toBe(newer);
});

story("3,000 regressed series with long names fit GitHub's limits", async ({ hub }) => {
  const results = (value) =>
    Array.from({ length: 3000 }, (_, i) => ({
      benchmark: `${'注意力'.repeat(40)}-${i}`,
      metrics: { latency: { value: value + i / 1000, unit: 'ms', better: 'lower' } },
    }));
  await hub.push({ [CONFIG]: { suites: { kernels: { run: 'cat r.json' } } }, 'r.json': results(10) }).job();
  const pull = hub.openPull({ 'r.json': results(20) });
  const job = expectEnd(await pull.job(), 'regressed');
  expect(job.outputs.regressions).toBe('3000');
  expect(pull.comment).toMatch(/[%×] slower/);
  expect(Buffer.byteLength(job.summary)).toBeLessThanOrEqual(1024 * 1024);
  expect(job.errors.length).toBeLessThanOrEqual(10);
  expect(Math.max(...job.errors.map((text) => text.length))).toBeLessThanOrEqual(4096);
});

story('two runs that both find no comment leave one', async ({ hub }) => {
  const pull = hub.openPull();
  const held = hub.hold(/POST .*comments/);
  const opened = pull.trigger('opened').job();
  const release = await held;
  await pull.push(times({ llama: 41 })).job();
  release();
  await opened;
  expect(pull.comment).toContain(pull.head.slice(0, 7));
});
