import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { workflowText } from '../../src/init/templates.ts';
import { ROOT } from '../support/cli.ts';
import { CONFIG, expectEnd, story, times } from '../support/github/story.ts';

const read = (path) => readFileSync(join(ROOT, 'examples', path), 'utf8');

/** Runs an example's job with its own inputs and permissions, and with no checkout if it has none. */
function exampleJob(run, path, id, inputs = {}) {
  const { permissions, steps } = parse(read(path)).jobs[id];
  const checkout = steps.some(({ uses }) => uses.startsWith('actions/checkout')) && run.sha;
  return run.job({ ...steps.at(-1).with, ...inputs }, { permissions, checkout });
}

story("the fork example's permissions are enough to record, gate, comment and accept", async ({ hub }) => {
  async function gate(run) {
    const job = (id) => exampleJob(run, 'forks/measure-workflow.yml', id);
    const { needed } = (await job('plan')).outputs;
    expect(needed).toBe(String(!run.payload.label));
    if (needed === 'true') await job('measure');
    return job('gate');
  }
  const comment = (run) => exampleJob(run.complete(), 'forks/comment-workflow.yml', 'comment');
  expectEnd(await gate(hub.push()), 'not-compared');

  const pull = hub.openPull(times({ llama: 80 }), { owner: 'stranger' });
  const opened = pull.trigger('opened');
  expectEnd(await gate(opened), 'regressed');
  expectEnd(await comment(opened), 'regressed', 0);

  const labeled = pull.label('perf-accepted', 'lead-reviewer');
  expect(expectEnd(await gate(labeled), 'accepted').warnings.join()).not.toContain('permission');
  expectEnd(await comment(labeled), 'accepted');
  expect(pull.comment).toContain('lead-reviewer');
});

story("the sharded example's config and permissions are enough to record and gate", async ({ hub }) => {
  const python = (ms) => ({ 'bin/python': `#!/bin/sh\necho '{"ttft_ms": ${ms}}' > "$PERF_OUTPUT"\n` });
  const config = read('sharded/perf-regression.yml').replace('python bench.py', 'bin/python bench.py');
  async function workflow(run) {
    await exampleJob(run, 'sharded/workflow.yml', 'measure', { shard: 'a100:1/1', hardware: 'NVIDIA A100' });
    return exampleJob(run, 'sharded/workflow.yml', 'report', { expect: 'a100:1' });
  }
  expectEnd(await workflow(hub.push({ [CONFIG]: config, ...python(100) })), 'not-compared', 1);

  const pull = hub.openPull(python(108));
  const { rows } = expectEnd(await workflow(pull.trigger()), 'regressed').report;
  // The rule allows 10% in the 6 of 24 cases that have a batch of 1.
  expect(rows.filter(({ change, limit }) => change > limit)).toHaveLength(18);
  expect(pull.comment).toMatch(/[%×] slower/);
});

const WORKFLOWS = [
  ...globSync('*/*workflow.yml', { cwd: join(ROOT, 'examples') }).map((path) => [path, read(path)]),
  ['init', workflowText('main', { advice: '' })],
];

test.for(WORKFLOWS.filter(([, text]) => text.includes('labeled')))('%s builds only what its plan needs', ([, text]) => {
  const { plan, measure, ...others } = parse(text).jobs;
  expect(plan).toMatchObject({ 'runs-on': 'ubuntu-latest', outputs: { needed: expect.any(String) } });
  expect(measure.if).toContain("needs.plan.outputs.needed == 'true'");
  expect(Object.values(others)).toMatchObject([{ 'runs-on': 'ubuntu-latest', if: expect.stringContaining('always') }]);
});
