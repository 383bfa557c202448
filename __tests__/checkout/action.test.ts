import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ROOT, start } from '../support/cli.ts';
import { engine, expectEnd, story, times } from '../support/github/story.ts';

const beside = ({ workspace }) => readdirSync(dirname(workspace)).filter((name) => name.startsWith('workspace.'));

story("an absolute path reaches the base's code, and its folder is removed", async ({ hub }) => {
  const run = 'cd "$JOB_DIR/workspace" && ./bench.sh';
  hub.commit(engine({ llama: 40 }, { build: 'true' }, { run }));
  const job = expectEnd(
    await hub
      .openPull(times({ llama: 80 }))
      .trigger('opened')
      .job(),
    'regressed',
  );
  expect(readFileSync(join(job.workspace, 'ms/llama'), 'utf8')).toBe('80\n');
  expect(beside(job)).toEqual([]);
});

/** Starts a PR's job, and waits until a launch of the base hangs. */
async function hangOnBase(hub) {
  const run = '[ -e head ] || { echo yes > "$JOB_DIR/hung"; while echo waiting; do sleep 0.1; done; }; ./bench.sh';
  const teardown = '[ -e head ] || echo base >> "$JOB_DIR/torn-down"';
  hub.commit(engine({ llama: 40 }, { build: 'true' }, { run, teardown }));
  const job = await hub.openPull({ head: 'yes' }).trigger('opened').start();
  await vi.waitUntil(() => job.trace('hung'), { timeout: 60_000 });
  return job;
}

story.for([
  ['is killed', (job) => job.child.kill('SIGKILL')],
  ['loses its reader, as when it is cancelled in a container', (job) => job.child.stdout.destroy()],
])('a job that %s on the base tears down there, and leaves no folder', async ([, end], { hub }) => {
  const job = await hangOnBase(hub);
  end(job);
  const ended = await job.done;
  expect([ended.trace('torn-down'), ended.trace('workspace/head'), beside(ended)]).toEqual(['base\n', 'yes', []]);
  expect(ended.log).not.toMatch(/^\s+at /m);
});

story('the post step ends a step that no signal has reached', async ({ hub }) => {
  const job = await hangOnBase(hub);
  const step = /^process<<.*\n(.*)/m.exec(job.trace('main-STATE'))[1];
  await start(join(ROOT, 'dist/post.js'), [], { cwd: '/', env: { STATE_process: step } }).done;
  expect([job.trace('torn-down'), job.trace('workspace/head')]).toEqual(['base\n', 'yes']);
  await job.done;
});

story(
  'a checkout of another commit below the workspace, or one that git cannot read, is not recorded',
  async ({ hub }) => {
    const other = hub.commit(times({ llama: 41 }));
    for (const [prepare, cause] of [
      [(clone) => hub.git.checkOut(other, clone), /the checkout is at/],
      [(clone) => mkdirSync(join(clone, '.git')), /git cannot read the checkout/],
    ]) {
      const workspace = execFileSync('mktemp', ['-d', join(hub.dir, 'XXXX')], { encoding: 'utf8' }).trim();
      mkdirSync(join(workspace, 'repo/bench'), { recursive: true });
      await prepare(join(workspace, 'repo'));
      const inputs = { run: `echo '{"ms": 1}'`, 'working-directory': 'repo/bench' };
      const job = await hub.push(times({ llama: 42 })).job(inputs, { env: { GITHUB_WORKSPACE: workspace } });
      expect([job.report.role, job.markdown]).toEqual(['pr', expect.stringMatching(cause)]);
    }
  },
);

test('the post step loads no library', () => {
  expect(statSync(join(ROOT, 'dist/post.js')).size).toBeLessThan(50_000);
});
