import { existsSync, writeFileSync } from 'node:fs';
import { expect } from 'vitest';
import { measure, report } from '../support/github/fleet.ts';
import { BENCH, byModel, CONFIG, expectEnd, launches, recordMain, story, times } from '../support/github/story.ts';

const GATED = 'touch "$JOB_DIR/waiting"; while [ -n "$GATE" ] && [ ! -e "$GATE" ]; do sleep 0.05; done';
const suite = (model, more) => ({ matrix: { model: [model] }, run: './bench.sh', paths: 'ms', setup: GATED, ...more });
const SUITES = { [CONFIG]: { suites: { small: suite('llama'), big: suite('qwen', { labels: 'perf-full' }) } } };
const launched = (...jobs) => [...new Set(jobs.flatMap(launches))];

/** Starts a job, and holds it before its first launch until the result is called, with a signal to cancel it. */
async function held(hub, run) {
  const gate = `${hub.dir}/gate-${run.id}`;
  const job = await run.start({}, { env: { GATE: gate } });
  await expect.poll(() => job.trace('waiting'), { timeout: 60_000 }).toBe('');
  return (signal) => {
    if (signal) job.child.kill(signal);
    else writeFileSync(gate, '');
    return job.done;
  };
}

/** Resolves once the run's job has asked for the other runs' jobs twice, and so has waited once. */
const hasWaited = (hub, run) =>
  expect
    .poll(
      () => {
        const { token } = hub.jobs.find((job) => job.run === run);
        return hub.requests.filter((one) => one.token === token && one.line.endsWith('/jobs')).length;
      },
      { timeout: 60_000 },
    )
    .toBeGreaterThan(1);

story('a PR of docs launches nothing, probes nothing, and takes six calls at most', async ({ hub }) => {
  await recordMain(hub, { ...SUITES, 'ms/notes': 'To be moved' });
  const probed = `${hub.dir}/probed`;
  const pull = hub.openPull({ 'README.md': 'Typo', 'bin/nvidia-smi': `#!/bin/sh\ntouch ${probed}` });
  const env = { PATH: `bin:${process.env.PATH}` };
  const job = expectEnd(await pull.job({ hardware: '', 'min-compared': '2' }, { env }), 'not-needed');
  expect([launches(job), existsSync(probed), job.warnings]).toEqual([[], false, []]);
  expect(job.calls.length, job.calls.join('\n')).toBeLessThanOrEqual(6);
  expect(pull.comment).toMatch(/Not needed: no changed file.*small/);
  for (const run of [pull.trigger('reopened'), pull.label('docs'), pull.enqueue()]) {
    const { calls } = expectEnd(await run.job(), 'not-needed');
    expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(6);
  }

  const renamed = pull.push({ 'ms/notes': null, 'docs/notes': 'To be moved' });
  expect(launched(expectEnd(await renamed.job({ 'min-compared': '2' }), 'passed'))).toEqual(['llama']);
  expect(pull.comment).not.toContain('rows compared');
});

story('with `paths` and `labels`, a slow PR and its accepted push take 15 calls at most', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 80 }));
  const slow = expectEnd(await pull.trigger('opened').job(), 'regressed');
  pull.label('perf-accepted');
  const accepted = expectEnd(await pull.push({ 'bench.sh': `${BENCH}# No prefill\n` }).job(), 'accepted');
  expect(pull.comment.split('<details')[0]).toMatch(/edits the benchmark that judges it.*bench\.sh/);
  for (const { calls } of [slow, accepted]) expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(15);
});

story('a label after the run adds its suites, and taking it off clears no red', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ qwen: 120 }));
  const opened = pull.trigger('opened');
  expectEnd(await opened.job(), 'passed');
  const labeled = expectEnd(await pull.label('perf-full').job(), 'regressed');
  expect([launched(labeled), byModel(labeled)]).toEqual([['qwen'], { llama: 'unchanged', qwen: 'regressed' }]);
  expect(pull.comment).not.toContain('Left out');
  expectEnd(await pull.enqueue().job(), 'regressed');

  expect(launched(expectEnd(await pull.unlabel('perf-full').job(), 'regressed'))).toEqual([]);
  expect(launched(expectEnd(await opened.rerun().job(), 'regressed'))).toEqual(['llama']);
  expectEnd(await pull.enqueue().job(), 'passed');
});

story('labels during the run wait for it, and nothing is measured twice', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 80 }));
  const release = await held(hub, pull.trigger('opened'));
  const runs = [pull.label('perf-full'), pull.label('perf-accepted')];
  const jobs = [];
  for (const run of runs) {
    jobs.push(await run.start());
    await hasWaited(hub, run);
  }
  const ended = await Promise.all([release(), ...jobs.map(({ done }) => done)]);
  for (const job of ended) expectEnd(job, 'accepted');
  expect(ended.map((job) => launched(job))).toEqual([['llama'], ['qwen'], []]);
  expect(pull.comment).toContain('qwen');
});

story(
  'on a PR opened with a label, the run that starts first measures, and the queued one replays',
  async ({ hub }) => {
    await recordMain(hub, SUITES);
    const pull = hub.openPull(times({ qwen: 120 }));
    const labeled = pull.label('perf-full');
    const opened = pull.trigger('opened');
    const release = await held(hub, labeled);
    const queued = await opened.start();
    await hasWaited(hub, opened);
    expect(launched(expectEnd(await release(), 'regressed'))).toEqual(['llama', 'qwen']);
    expect(launched(expectEnd(await queued.done, 'regressed'))).toEqual([]);
  },
);

story('with the label on from before the run, one run measures every suite', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ qwen: 120 }));
  const [opened, labeled] = [pull.trigger('opened'), pull.label('perf-full')];
  expect(launched(expectEnd(await opened.job(), 'regressed'))).toEqual(['llama', 'qwen']);
  expect(launched(expectEnd(await labeled.job(), 'regressed'))).toEqual([]);
  expect(launched(expectEnd(await pull.push(times({ qwen: 61 })).job(), 'passed'))).toEqual(['llama', 'qwen']);
});

story('a label that waits for a run which is then cancelled measures by itself', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 80 }));
  const opened = pull.trigger('opened');
  const cancel = await held(hub, opened);
  const run = pull.label('dependencies');
  const waiting = await run.start();
  await hasWaited(hub, run);
  await cancel('SIGINT');
  opened.complete('cancelled');
  expect(launched(expectEnd(await waiting.done, 'regressed'))).toEqual(['llama']);
});

story("a label whose `concurrency` group cancels the run measures in that one's place", async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 80 }));
  const cancelled = pull.trigger('opened');
  expectEnd(await report(cancelled, '1'), 'error');
  cancelled.complete('cancelled');
  const run = pull.label('dependencies');
  expect(launched(await measure(run, '1/1'))).toEqual(['llama']);
  expectEnd(await report(run, '1'), 'regressed');
});

story('a plan spares the shards, and the report still answers', async ({ hub }) => {
  await recordMain(hub, SUITES);
  const needed = async (run) => (await run.job({ mode: 'plan' }, { checkout: false })).outputs.needed;
  const pull = hub.openPull({ 'README.md': 'Typo' });
  const docs = pull.trigger('opened');
  expect(await needed(docs)).toBe('false');
  const { calls } = expectEnd(await report(docs, '2'), 'not-needed');
  expect(calls.length, calls.join('\n')).toBeLessThanOrEqual(6);

  await pull.push(times({ qwen: 120 })).job();
  const run = pull.label('perf-full');
  expect(await needed(run)).toBe('true');
  expectEnd(await report(run, '1'), 'error');
  expect(launched(await measure(run, '1/1'))).toEqual(['qwen']);
  expect(byModel(await report(run, '1'))).toEqual({ llama: 'unchanged', qwen: 'regressed' });
});

story("a re-run of a label's run measures its suites again, and only those", async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 41 }));
  await pull.job();
  const run = pull.label('perf-full');
  await measure(run, '1/2');
  expectEnd(await report(run, '2'), 'error');
  expectEnd(await pull.label('docs').job(), 'error');

  expect(launched(await measure(run.rerun({ all: false }), '2/2'))).toEqual(['qwen']);
  expect(byModel(expectEnd(await report(run, '2'), 'passed'))).toEqual({ llama: 'unchanged', qwen: 'unchanged' });
  expect(launched(expectEnd(await run.rerun().job(), 'passed'))).toEqual(['qwen']);
});

story("a label's run that holds the `concurrency` group does not wait for the run behind it", async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull(times({ llama: 80 }));
  const run = pull.label('dependencies');
  pull.trigger('opened', { unstarted: 'pending' });
  const hosted = { checkout: false, env: { RUNNER_ENVIRONMENT: 'github-hosted' } };
  expect((await run.job({ mode: 'plan' }, hosted)).outputs.needed).toBe('true');
  expect(launched(await measure(run, '1/1'))).toEqual(['llama']);
  expectEnd(await run.job({ mode: 'report', hardware: '' }, hosted), 'regressed');
});

story("a label's hosted job waits for a run that is pending behind that of an older commit", async ({ hub }) => {
  await recordMain(hub, SUITES);
  const pull = hub.openPull();
  pull.trigger('opened').admit();
  const push = pull.commit(times({ llama: 80 })).trigger('synchronize', { unstarted: 'pending' });
  const run = pull.label('dependencies');
  const plan = await run.start({ mode: 'plan' }, { checkout: false, env: { RUNNER_ENVIRONMENT: 'github-hosted' } });
  await hasWaited(hub, run);
  expectEnd(await push.job(), 'regressed');
  expect((await plan.done).outputs.needed).toBe('false');
  expectEnd(await report(run), 'regressed');
});
