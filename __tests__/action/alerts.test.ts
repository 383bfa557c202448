import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect } from 'vitest';
import { parse } from 'yaml';
import { ROOT } from '../support/cli.ts';
import { fleet, measureAll, report } from '../support/github/fleet.ts';
import { engine, expectEnd, recordMain, story, times } from '../support/github/story.ts';
import { H100, machine } from '../support/gpus.ts';

const { permissions, steps } = parse(readFileSync(join(ROOT, 'examples/nightly/workflow.yml'), 'utf8')).jobs.nightly;
const NIGHTLY = steps.at(-1).with;
const PAIRED = engine({ llama: 40, qwen: 60 }, { pairing: 'auto', environment: 'echo "kernels=$(cat ms/llama)"' });

story('a merge that slows main gets one comment and one issue, which its revert closes', async ({ hub }) => {
  const job = async (run) => expectEnd(await run.job({ alerts: 'issue' }, { permissions }), 'passed');
  const first = await recordMain(hub, PAIRED);
  const pull = hub.openPull(times({ llama: 50 }));
  const merge = pull.merge();
  const next = hub.push();
  // The later commit's run ends first, and a third run opens the same issue just before it does.
  hub.issues.push = (issue) =>
    hub.issues.splice(Infinity, 0, ...(hub.issues[0] ? [] : [{ ...issue, number: 100, comments: [] }]), issue);
  const overlapping = await job(next);
  expect(overlapping.report.steps).toMatchObject([{ from: first.sha, to: next.sha, culprit: null }]);
  expect(pull.comments).toEqual([]);
  const slow = await job(merge);
  expect(slow.outputs.slowdowns).toBe('1');
  expect(slow.report.steps).toMatchObject([{ from: first.sha, to: merge.sha, culprit: merge.sha, pull: 1 }]);
  await job(merge.rerun());

  expect(pull.comment).toMatch(
    /on `main`, after this merge.*llama.*25\.0% slower.*What changed.*kernels.*perf-regression ab /s,
  );
  expect([...hub.issues]).toMatchObject([
    { state: 'open', body: expect.stringContaining('merged in #1.'), comments: [] },
    { state: 'closed', comments: ['Duplicate of #100'] },
  ]);

  const revert = await job(hub.push(times({ llama: 40 })));
  expect(revert.outputs.slowdowns).toBe('0');
  expect(hub.issues[0]).toMatchObject({ state: 'closed', comments: [expect.stringMatching(/^Recovered at/)] });
});

story('the nightly example bisects a shallow clone after recording, and names the culprit as text', async ({ hub }) => {
  const first = await recordMain(hub, PAIRED);
  hub.commit();
  const pull = hub.openPull(times({ qwen: 90 }));
  pull.merge({ message: 'Tune @octocat `kernels` <img src=x> fixes #7' });
  const innocent = hub.openPull({ 'README.md': 'Words' });
  innocent.merge();
  const job = expectEnd(await hub.trigger('schedule').job(NIGHTLY, { permissions }), 'passed');

  expect(job.report.steps, job.log).toMatchObject([{ from: first.sha, culprit: pull.mergeSha, pull: 1 }]);
  expect(job.log).toMatch(/Recorded 2 cases.*Bisecting decode model=qwen/s);
  expect(innocent.comments).toEqual([]);
  expect(hub.issues).toHaveLength(1);
  for (const text of [pull.comment, hub.issues[0].body, job.summary]) {
    expect(text).toContain("`Tune @octocat 'kernels' <img src=x> fixes #7`");
  }
  expect(hub.issues[0].body).toContain(`perf-regression ab ${pull.mergeSha.slice(0, 12)}~1`);
});

/** `llama` has a package, a fact and a profile that follow its time. */
const WITH_CAUSES = engine(
  { llama: 100, qwen: 60 },
  { pairing: 'auto', environment: 'echo "kernels==0.$(cat ms/llama)"' },
  {
    run: 'echo "Using v$(cat ms/llama)" >&2; ./bench.sh',
    facts: { attention: 'Using (\\w+)' },
    profile: 'echo "main;attend $(cat "ms/$MATRIX_MODEL")" > "$PERF_PROFILE_DIR/cpu.folded"',
  },
);
const causeLines = (before, after) =>
  `- \`kernels\` 0.${before} → 0.${after}\n- \`attention\` \`v${before}\` → \`v${after}\`\n- \`attend\`: ${before} → ${after} samples.`;
const PROFILES_LINK = /\[Profiles\]\(\S+\/artifacts\/\d+\)/g;

story('two culprits in one night get a comment each and one issue, with their causes, once', async ({ hub }) => {
  await recordMain(hub, WITH_CAUSES);
  const pulls = [200, 400].map((llama) => {
    const pull = hub.openPull(times({ llama }));
    pull.merge();
    return pull;
  });
  const night = hub.trigger('schedule');
  const job = expectEnd(await night.job(NIGHTLY, { permissions }), 'passed');
  expect(job.outputs.slowdowns).toBe('2');
  await night.rerun().job(NIGHTLY, { permissions });

  expect(hub.issues).toHaveLength(1);
  for (const [index, lines] of [causeLines(100, 200), causeLines(200, 400)].entries()) {
    expect(pulls[index].comment).toContain(lines);
    expect(hub.issues[0].body).toContain(lines);
  }
  expect(new Set(hub.issues[0].body.match(PROFILES_LINK)).size).toBe(2);
  expect(hub.issues[0].title).toContain('4× slower');
  expect(job.summary.split('<details>')[0]).toContain(causeLines(100, 400));
});

story('a broken commit before the culprit leaves a range in the issue, and no PR is blamed', async ({ hub }) => {
  const first = await recordMain(hub, engine({ llama: 40 }));
  const broken = hub.commit(times({ llama: 'crash' }));
  const pull = hub.openPull(times({ llama: 60 }));
  const merge = pull.merge();
  const job = expectEnd(await hub.push().job(NIGHTLY, { permissions }), 'passed');
  const unresolved = [{ from: first.sha, to: merge.sha, reason: expect.stringContaining(broken.slice(0, 7)) }];
  expect(job.report.steps, job.log).toMatchObject([{ culprit: null, unresolved }]);
  expect(job.log).toMatch(/Opened issue.*Bisecting/s);
  expect(pull.comments).toEqual([]);
  expect(hub.issues).toMatchObject([{ body: expect.stringContaining(`bisect ${first.sha} ${merge.sha}`) }]);
});

story('causes come through shards, to the PR and to the alert after its merge', async ({ hub }) => {
  await fleet(hub.push(WITH_CAUSES), '2');
  const pull = hub.openPull(times({ llama: 200 }));
  expectEnd(await fleet(pull.trigger(), '2'), 'regressed');
  expectEnd(await fleet(pull.merge(), '2'), 'passed');
  expect(pull.comments).toHaveLength(2);
  for (const { body } of pull.comments) {
    expect(body).toContain(causeLines(100, 200));
    expect(body.match(PROFILES_LINK)).toHaveLength(1);
  }
  expect(hub.issues).toEqual([]);
});

story.for([
  ['`comment: never`', { comment: 'never', alerts: 'issue' }, permissions, 1, false],
  ['`alerts: never`', { alerts: 'never' }, permissions, 0, false],
  ['no permission', {}, { ...permissions, 'pull-requests': 'read' }, 0, true],
])('with %s the merged PR gets no comment', async ([, inputs, granted, issues, warns], { hub }) => {
  await recordMain(hub, PAIRED);
  const pull = hub.openPull(times({ llama: 50 }));
  const job = expectEnd(await pull.merge().job(inputs, { permissions: granted }), 'passed');
  expect([job.outputs.slowdowns, pull.comments.length, hub.issues.length]).toEqual(['1', 0, issues]);
  expect(job.warnings.some((text) => /PR 1 was not told.*`pull-requests: write`/.test(text))).toBe(warns);
});

story('a slowdown that the label accepted alerts nobody', async ({ hub }) => {
  await recordMain(hub, PAIRED);
  const pull = hub.openPull(times({ llama: 50 }));
  pull.label('perf-accepted');
  const job = await pull.merge().job({ alerts: 'issue' }, { permissions });
  expect(job.report.steps).toMatchObject([{ pull: 1, rows: [{ accepted: true }] }]);
  expect([...pull.comments, ...hub.issues]).toEqual([]);
});

story('nor does its issue stay open, when only a bisect finds that PR', async ({ hub }) => {
  await recordMain(hub, PAIRED);
  const pull = hub.openPull(times({ llama: 50 }));
  pull.label('perf-accepted');
  pull.merge();
  await hub.push().job(NIGHTLY, { permissions });
  expect(pull.comments).toEqual([]);
  expect(hub.issues).toMatchObject([{ state: 'closed', comments: [expect.stringContaining('label accepted it')] }]);
});

story('a reporting job that has no checkout says what `bisect` needs', async ({ hub }) => {
  await recordMain(hub, PAIRED);
  hub.commit(times({ llama: 50 }));
  const run = hub.push();
  await measureAll(run, ['1/1']);
  const job = expectEnd(await report(run, '1', { bisect: '1m' }), 'passed');
  expect(job.warnings.join('\n')).toContain('A bisect named no commit: this job has no git clone');
});

story('a step across a driver update blames no commit, and a missing permission is named', async ({ hub }) => {
  const box = machine({ gpus: [H100], driver: '550.54.15' });
  const env = (percent) => ({ PATH: `${box.path('bin')}${delimiter}${process.env.PATH}`, PERCENT: percent });
  hub.inputs = {};
  const config = engine({ llama: 40 }, { pairing: 'auto' }, { run: 'echo "{\\"ttft_ms\\": $PERCENT}"' });
  expectEnd(await hub.push(config).job({}, { env: env('100') }), 'not-compared');

  box.set({ gpus: [H100], driver: '570.86.10' });
  const pull = hub.openPull({ 'README.md': 'Words' });
  const job = await pull.merge().job(NIGHTLY, { env: env('120') });
  const machineChange = 'the driver changed from `550.54.15` to `570.86.10`';
  expect(job.report.steps, job.log).toMatchObject([{ culprit: null, machine: machineChange, rows: [{ change: 20 }] }]);
  expect(pull.comments).toEqual([]);
  expect(job.log).not.toContain('Bisecting');
  expect(job.warnings.join('\n')).toMatch(/No issue was opened.*`issues: write`/);
  expect(job.code).toBe(0);
});

story('an issue is closed when its commit is force-pushed away, and not by a late run', async ({ hub }) => {
  const job = (run) => run.job({ alerts: 'issue' }, { permissions });
  const first = await recordMain(hub, PAIRED);
  await job(hub.push(times({ llama: 80 })));
  await job(first.rerun());
  expect([...hub.issues]).toMatchObject([{ state: 'open' }]);
  hub.branches.set('main', first.sha);
  await job(hub.push(times({ llama: 70 })));
  expect([...hub.issues]).toMatchObject([
    { state: 'closed', comments: [expect.stringContaining('force push')] },
    { state: 'open' },
  ]);
});
