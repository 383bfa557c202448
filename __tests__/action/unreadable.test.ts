import { expect } from 'vitest';
import { overwrite, zip } from '../support/github/artifacts.ts';
import { baselinesOf, edited, recordedBy } from '../support/github/stored.ts';
import { byModel, expectEnd, recordMain, story, times } from '../support/github/story.ts';

const DAMAGE = {
  'cut-off JSON': (artifact) =>
    overwrite(
      artifact,
      edited(artifact, (text) => text.slice(0, -20)),
    ),
  'a wrong type': (artifact) =>
    overwrite(
      artifact,
      edited(artifact, (text) => text.replace('"values":[', '$&"x",')),
    ),
  'another file': (artifact) => overwrite(artifact, zip({ 'notes.txt': 'hello' })),
  'a cut-off archive': (artifact) => overwrite(artifact, artifact.blob.bytes.subarray(0, 100)),
  'no bytes': (artifact) => overwrite(artifact, Buffer.alloc(0)),
};

const stateOf = (job) => job.report.baselines[0].state;

story('a damaged baseline is an error on a PR, and main builds on the one before', async ({ hub }) => {
  const sound = await recordMain(hub);
  const [baseline] = baselinesOf(await hub.push().job());
  const { bytes } = baseline.blob;
  const pull = hub.openPull();
  for (const [kind, damage] of Object.entries(DAMAGE)) {
    damage(overwrite(baseline, bytes));
    pull.comments.length = 0;
    expect(stateOf(expectEnd(await pull.job(), 'error')), kind).toBe('unreadable');
    expect(pull.comment, kind).toMatch(/corrupt/);
  }

  const next = hub.push();
  const healed = expectEnd(await next.job(), 'passed');
  expect(healed.warnings.join()).toMatch(/corrupt/);
  expect(recordedBy(healed)).toEqual([sound.sha, next.sha]);
  expectEnd(await pull.job(), 'passed');
});

story('a download that differs from its digest is not used', async ({ hub }) => {
  const [baseline] = baselinesOf(await hub.push().job());
  baseline.blob.bytes = edited(baseline, (text) => text.replace('[40]', '[80]'));
  expect(stateOf(expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'error'))).toBe('unreadable');
});

story('a newer major format is refused by name, and main does not replace it', async ({ hub }) => {
  const [baseline] = baselinesOf(await hub.push().job());
  const withVersion = (version) =>
    edited(baseline, (text) => text.replace(/"version":"[^"]+"/, `"version":"${version}","added":1`));
  overwrite(baseline, withVersion('1.9.0'));
  const pull = hub.openPull();
  expectEnd(await pull.job(), 'passed');

  overwrite(baseline, withVersion('2.0.0'));
  expectEnd(await pull.job(), 'error');
  expect(pull.comment).toMatch(/2\.0\.0.*Upgrade/);
  expect(baselinesOf(expectEnd(await hub.push().job(), 'error'))).toEqual([]);
});

story('when the artifacts have expired, the cache copy is used, and the comment says so', async ({ hub }) => {
  const first = await recordMain(hub);
  const pull = hub.openPull(times({ llama: 80 }));
  await pull.job();
  expect(pull.comment).not.toMatch(/cache/);
  expect(
    hub.caches.map(({ restored }) => restored > 0),
    'a PR keeps the copy alive',
  ).toEqual([true]);

  hub.expire();
  expectEnd(await pull.job(), 'regressed');
  expect(pull.comment).toMatch(/cache/);

  hub.artifacts.length = 0;
  const next = hub.push();
  expect(recordedBy(await next.job())).toEqual([first.sha, next.sha]);
});

story('with no cache copy either, the run says that the baseline expired', async ({ hub }) => {
  await recordMain(hub);
  hub.expire();
  hub.caches.length = 0;
  const pull = hub.openPull(times({ llama: 80 }));
  expect(stateOf(expectEnd(await pull.job(), 'not-compared'))).toBe('expired');
  expect(pull.comment).toMatch(/expired/);
});

story('a baseline that expires between listing and download falls back to the cache', async ({ hub }) => {
  await recordMain(hub);
  hub.hold(/\/zip$/).then((release) => {
    hub.expire();
    release();
  });
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'regressed');
});

story('GitHub Enterprise Server, which lacks these artifacts, works from the cache', async ({ hub }) => {
  hub.serverUrl = 'https://ghes.example';
  expectEnd(await hub.push().job(), 'not-compared');
  expectEnd(await hub.push().job(), 'passed');
  const pull = hub.openPull(times({ llama: 80 }));
  expect(expectEnd(await pull.job(), 'regressed').report.baselines).toMatchObject([{ runs: 2 }]);
  expect(pull.comment).toMatch(/cache/);
  expect(hub.artifacts).toEqual([]);
});

story.for(['actions', 'contents'])('without `%s: read` the run is an error that names it', async (scope, { hub }) => {
  await recordMain(hub);
  const permissions = { contents: 'read', actions: 'read', 'pull-requests': 'write', [scope]: 'none' };
  for (const run of [hub.openPull().trigger(), hub.push()]) {
    const job = expectEnd(await run.job({}, { permissions }), 'error');
    expect([...job.errors, ...job.warnings].join()).toContain(`${scope}: read`);
    expect(baselinesOf(job), 'a history that could not be read is not started again').toEqual([]);
  }
});

story('a baseline behind more pages than the action will read is an error, not a first run', async ({ hub }) => {
  const [{ name, blob }] = baselinesOf(await hub.push().job());
  const flood = hub.openPull({}, { owner: 'stranger' }).trigger();
  for (let i = 0; i < 20_000; i++) flood.upload(name, blob.bytes);
  const job = expectEnd(await hub.openPull().job(), 'error');
  expect(stateOf(job)).toBe('unreadable');
  expect(job.calls.length).toBeLessThan(100);

  await hub.push().job();
  expectEnd(await hub.openPull().job(), 'passed');
});

story(
  'a full storage quota fails main, which could not record, and leaves the verdict of a PR alone',
  async ({ hub }) => {
    await recordMain(hub);
    hub.quotaFull = true;
    expect(expectEnd(await hub.openPull().job(), 'passed').warnings.join()).toMatch(/quota/);
    const main = await hub.push().job();
    expect(main.code).toBe(1);
    expect(main.errors.join()).toMatch(/quota/);
  },
);

story('deleted artifacts and a failing cache are no first run', async ({ hub }) => {
  await recordMain(hub);
  hub.artifacts = [];
  hub.fail(/GetCacheEntryDownloadURL/, 'unavailable', 1000);
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'error');
  expect(baselinesOf(expectEnd(await hub.push().job(), 'error'))).toEqual([]);
});

story.for(['https://github.com', 'https://ghes.example'])(
  'on %s, a re-run of an older commit does not cut the later runs from the cache copy',
  async (serverUrl, { hub }) => {
    hub.serverUrl = serverUrl;
    await hub.push().job();
    const older = hub.push();
    await older.job();
    await hub.push(times({ llama: 80 })).job();
    await older.rerun().job();
    hub.expire();
    expect(byModel(expectEnd(await hub.openPull().job(), 'passed'), 'recent').llama.at(-1)).toBe(80);
  },
);

story('under a full quota the cache copy is still saved, and PRs are compared with it', async ({ hub }) => {
  hub.quotaFull = true;
  expectEnd(await hub.push().job(), 'error');
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'regressed');
});

story.for(['https://github.com', 'https://ghes.example'])(
  'on %s, a PR that sees no GPU is an error, however many other artifacts there are',
  async (server, { hub }) => {
    hub.serverUrl = server;
    const main = await recordMain(hub);
    for (let i = 0; i < 150; i++) main.upload(`wheel-${i}`, Buffer.from('wheel'));
    const job = await hub.openPull().job({ hardware: '' }, { env: { CUDA_VISIBLE_DEVICES: '' } });
    expect(expectEnd(job, 'error').markdown).toContain('sees no GPU');
  },
);
