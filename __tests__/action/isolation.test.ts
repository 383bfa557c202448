import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { baselinesOf } from '../support/github/stored.ts';
import { byModel, engine, expectEnd, recordMain, story } from '../support/github/story.ts';

const suite = (fields) => engine({ llama: 40, qwen: 60 }, {}, fields);
const PATIENT = { timeout: 60_000 };

import { SERVER } from '../support/launches.ts';

/** A process that has ended stays in /proc until it is reaped. */
function isAlive(pid) {
  const stat = `/proc/${Number(pid)}/stat`;
  return existsSync(stat) && !/\) Z /.test(readFileSync(stat, 'utf8'));
}

story("benchmarks and hooks see no token, no input and none of the runner's files", async ({ hub }) => {
  const dump = 'env >> "$JOB_DIR/env"';
  const job = await hub.push(suite({ setup: dump, run: `${dump}; ./bench.sh`, teardown: dump })).job();
  const seen = job.trace('env');
  expect(seen).toMatch(/^MATRIX_MODEL=qwen$/m);
  expect(seen, 'the runner finds strays by this').toMatch(/^RUNNER_TRACKING_ID=/m);
  expect(seen).not.toMatch(/^(INPUT_|GITHUB_(OUTPUT|ENV|PATH|STATE|STEP_SUMMARY)=)/m);
  for (const secret of [job.token, job.runtimeToken]) {
    expect(seen + job.summary + JSON.stringify(job.report)).not.toContain(secret);
  }
});

story('nothing that a benchmark prints or names becomes a workflow command', async ({ hub }) => {
  const noise = [
    '::set-output name=verdict::planted',
    '  ::add-mask::planted',
    'step 3 ##[add-mask]planted',
    '50%\r::add-mask::planted',
    '::stop-commands::planted',
    '::endgroup::',
  ].join('\n');
  const name = 'x ##[add-mask]planted\n::add-mask::planted';
  const files = (value, broken) => ({
    noise,
    broken,
    'result.json': { benchmark: name, metrics: { [name]: { value, unit: 'ms', better: 'lower' } } },
  });
  const run = 'cat noise; cat noise >&2; [ "$MATRIX_MODEL" != "$(cat broken)" ]; cp result.json "$PERF_OUTPUT"';
  await hub.push({ ...suite({ run }), ...files(1, 'none') }).job();

  const job = expectEnd(await hub.openPull(files(2, 'qwen')).job(), 'error');
  expect(job.log, 'the output is still shown').toContain('step 3');
  expect(byModel(job)).toEqual({ llama: 'regressed', qwen: 'failed' });
  expect(job.commands.filter(({ data }) => data.startsWith('planted'))).toEqual([]);
  expect(job.stopped).toBe(false);
  expect(job.errors, "the action's own commands still work").not.toEqual([]);
});

story("a server's log is folded, and issues no command", async ({ hub }) => {
  const server = { ...SERVER, run: `printf '::endgroup::\\n::add-mask::planted'; ${SERVER.run}` };
  const job = await hub.push(suite({ server })).job();
  expect(job.log).toMatch(/^::group::The log of .*\n.*\n::endgroup::\n::add-mask::planted\n.*\n::endgroup::$/m);
  expect(job.commands.filter(({ data }) => data.startsWith('planted'))).toEqual([]);
});

story('a later step finds nothing to commit in the workspace', async ({ hub }) => {
  await recordMain(hub);
  for (const run of [hub.push(), hub.openPull().trigger()]) {
    const { workspace } = await run.job();
    expect(execFileSync('git', ['status', '--porcelain'], { cwd: workspace, encoding: 'utf8' })).toBe('');
  }
});

const HANGS = {
  run: `[ "$MATRIX_MODEL" = llama ] || { (trap '' INT TERM; exec sleep 300) & echo $! > "$JOB_DIR/pid"; wait; }; ./bench.sh`,
  teardown: 'echo done >> "$JOB_DIR/teardown"',
};

story.for(['SIGINT', 'SIGTERM'])('a job cancelled by %s ends its processes and is no pass', async (signal, { hub }) => {
  await recordMain(hub);
  const pull = hub.openPull(suite(HANGS));
  const running = await pull.trigger().start({ 'fail-on': 'never' }, { hurry: false });
  await expect.poll(() => running.trace('pid'), PATIENT).toMatch(/\d\n/);
  running.child.kill(signal);

  const job = await running.done;
  expect(job.verdict).toBe('error');
  expect(job.signal, 'it ends by itself').toBe(null);
  expect(job.code).not.toBe(0);
  expect(isAlive(job.trace('pid'))).toBe(false);
  expect(job.trace('teardown')).toBe('done\n');
  expect(baselinesOf(job)).toEqual([]);
});

story('when the runner kills the action, the post step does the teardown', async ({ hub }) => {
  const teardown = `${HANGS.teardown}; env > "$JOB_DIR/env"; kill -KILL "$(cat "$JOB_DIR/pid")"`;
  const running = await hub.push(suite({ ...HANGS, teardown })).start();
  await expect.poll(() => running.trace('pid'), PATIENT).toMatch(/\d\n/);
  running.child.kill('SIGKILL');

  const job = await running.done;
  expect(job.post.code).toBe(0);
  expect(job.trace('teardown')).toBe('done\n');
  expect(job.trace('env')).not.toContain(job.token);
});
