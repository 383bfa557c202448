import { expect } from 'vitest';
import { baselinesOf, edited, recordedBy } from '../support/github/stored.ts';
import { byModel, expectEnd, recordMain, story, times } from '../support/github/story.ts';

const onMain = (hub) => ({ headBranch: 'main', headSha: hub.branches.get('main') });

/** Runs that are not main's own, and that the API shows on a branch called `main`. */
const IMPOSTORS = {
  'a PR from the main branch of a fork': (hub) =>
    hub.openPull({}, { owner: 'stranger', branch: 'main' }).trigger('opened', onMain(hub)),
  'a PR from main into another branch': (hub) => hub.openPull().trigger('opened', onMain(hub)),
  'a PR closed by merging': (hub) => hub.openPull().trigger('closed', { ...onMain(hub), ref: 'refs/heads/main' }),
  'a comment': (hub) => hub.trigger('issue_comment', { payload: { issue: { number: 1 } } }),
  'a workflow_run': (hub) => hub.trigger('push').complete(),
  'a pull_request_target': (hub) => hub.trigger('pull_request_target', { payload: hub.openPull().trigger().payload }),
  'a tag called main': (hub) => hub.pushTag('main', hub.openPull().head),
};

/** Records main, and gives a way to upload a baseline under the same name that says all is ten times slower. */
async function withForger(hub) {
  const main = hub.push();
  const [real] = baselinesOf(await main.job());
  const bytes = edited(real, (text) =>
    text.replace(/"values":\[(\d+)]/g, '"values":[$10]').replaceAll(String(main.id), '77'),
  );
  return { main, forge: (run) => run.upload(real.name, bytes) };
}

story('the forgery that these tests use is believed when it does come from main', async ({ hub }) => {
  const { forge } = await withForger(hub);
  forge(hub.push());
  expect(byModel(await hub.openPull().job(), 'baseline')).toEqual({ llama: 400, qwen: 600 });
});

story('no run but those of main can supply the baseline', async ({ hub }) => {
  const { main, forge } = await withForger(hub);
  hub.commit();
  for (const start of Object.values(IMPOSTORS)) forge(start(hub));

  const job = expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'regressed');
  expect(byModel(job, 'baseline')).toEqual({ llama: 40, qwen: 60 });
  const next = hub.push();
  expect(recordedBy(await next.job())).toEqual([main.sha, next.sha]);
});

story('an artifact whose run the API does not name cannot supply the baseline', async ({ hub }) => {
  const { forge } = await withForger(hub);
  forge(hub.push()).anonymous = true;
  expectEnd(await hub.openPull(times({ llama: 80 })).job(), 'regressed');
});

story('a later re-run of an old commit does not become the baseline', async ({ hub }) => {
  const old = hub.push(times({ llama: 80 }));
  await old.job();
  const recent = hub.push(times({ llama: 40 }));
  await recent.job();
  await old.rerun().job();

  const job = await hub.openPull().job();
  expect(job.report.baselines).toMatchObject([{ commit: recent.sha, unmeasured: 0 }]);
  expect(job.report.rows.find(({ params }) => params.model === 'llama').recent.at(-1)).toBe(40);
});

story('none of those runs records, nor a push to another branch', async ({ hub }) => {
  await recordMain(hub);
  for (const [kind, start] of Object.entries({ ...IMPOSTORS, branch: () => hub.push({}, 'feature') })) {
    // A job that broke would record nothing either, so each has to have measured and compared.
    const run = start(hub);
    const checkout = run.event === 'pull_request_target' ? hub.pulls.at(-1).head : run.sha;
    const job = expectEnd(await run.job({}, { checkout }), 'passed');
    expect(byModel(job, 'current'), kind).toEqual({ llama: 40, qwen: 60 });
    expect([job.report.role, baselinesOf(job)], kind).toEqual(['pr', []]);
  }
  expect(hub.caches, "main's own copy").toHaveLength(1);
});

story('a dispatch on main that checks out other code does not record', async ({ hub }) => {
  const checkout = hub.openPull(times({ llama: 400 })).head;
  const job = expectEnd(await hub.trigger('workflow_dispatch').job({}, { checkout }), 'not-compared');
  expect(baselinesOf(job)).toEqual([]);
  expect(job.summary).toMatch(/not recorded/i);
});
