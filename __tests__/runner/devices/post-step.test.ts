import { delimiter } from 'node:path';
import { expect, vi } from 'vitest';
import { engine, story } from '../../support/github/story.ts';
import { H100, machine } from '../../support/gpus.ts';

story("the post step resets the clock of a killed job's GPU, and not its neighbour's", async ({ hub }) => {
  const host = machine({ gpus: [H100, H100] }, { 'locked-0': '900' });
  // The benchmark ends by itself once the test's folder is gone.
  const run = `echo yes > "$JOB_DIR/started"; while [ -d '${host.dir}' ]; do sleep 0.2; done`;
  const job = await hub
    .push(engine({ llama: 40 }, { 'lock-clocks': 1200 }, { run }))
    .start({ hardware: '', devices: '1' }, { env: { PATH: `${host.env.PATH}${delimiter}${process.env.PATH}` } });
  await vi.waitUntil(() => job.trace('started'), { timeout: 60_000 });
  expect(host.locks()).toEqual({ 0: 900, 1: 1200 });
  job.child.kill('SIGKILL');
  const { signal, post } = await job.done;
  expect([signal, post.code, host.locks()]).toEqual(['SIGKILL', 0, { 0: 900 }]);
  expect(post.log).toContain('the reset of the clock of GPU 1');
});
