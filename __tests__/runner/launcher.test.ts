import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { suite as suiteSchema } from '../../src/config/schema.ts';
import { openLauncher } from '../../src/runner/launcher.ts';
import { finishJournal, openJournal } from '../../src/runner/process/journal.ts';
import { CLEAN_ENV, project } from '../support/cli.ts';
import { eventually, RESULT, SERVE, SERVER, survivors } from '../support/launches.ts';

const note = (word) => `echo "${word}" >> order`;
const log = { info() {}, warn() {}, output() {}, section: () => ({ output() {}, close() {} }) };

/** A launcher on a rig whose checks give these faults in turn, and which notes each check in `order`. */
function launcherFor(fields, { busy = [], throttled = [] } = {}) {
  const p = project({ order: '' });
  const lines = (name) => (existsSync(p.path(name)) ? p.read(name).split('\n').filter(Boolean) : []);
  const deviceSet = {
    env: { PERF_DEVICES: 'GPU-1' },
    listProcesses: async () => ['-but-for-daemon'],
    async awaitFree(ours = []) {
      p.write({ order: `${p.read('order')}free${ours}?\n` });
      return busy.shift();
    },
    watch: async (work) => ({ result: await work(), fault: throttled.shift() }),
  };
  const job = new AbortController();
  const journal = openJournal(p.path('journal'));
  const launcher = openLauncher({
    env: CLEAN_ENV,
    deviceSet,
    health: { retries: 1 },
    journal,
    log,
    signal: job.signal,
  });
  const suite = { name: 'one', ...suiteSchema.parse(fields) };
  const launch = (params = {}, index = 0) =>
    launcher.launch({ suite, params }, { directory: p.dir, commit: 'abc' }, index);
  return { ...p, lines, job, launch, close: launcher.close };
}

describe('an unhealthy launch', () => {
  const run = `echo "$PERF_SEED" >> seeds; echo "{\\"latency_ms\\": $(wc -l < seeds)}"`;

  test('is thrown away, and its retry has another seed', async () => {
    const p = launcherFor({ run }, { throttled: ['hot'] });
    const { seed, benchmarks } = await p.launch();
    expect(benchmarks[0].metrics).toMatchObject([{ value: 2 }]);
    expect(p.lines('seeds').map((line) => Number(line) === seed)).toEqual([false, true]);
  });

  test.each([
    [{ throttled: ['hot', 'on runner `x`, hot'] }, 2],
    [{ busy: ['taken', 'on runner `x`, taken'] }, 0],
  ])('is retried only so often, and blames the runner: %j', async (faults, launches) => {
    const p = launcherFor({ run }, faults);
    expect((await p.launch()).failure.cause).toMatch(/^no healthy launch in 2 tries.*not the code: on runner `x`/);
    expect(p.lines('seeds')).toHaveLength(launches);
  });

  test('that crashed is retried too', async () => {
    const p = launcherFor({ run: `[ -e once ] || { touch once; exit 1; }; ${RESULT}` }, { throttled: ['lost'] });
    expect(await p.launch()).toHaveProperty('benchmarks');
  });
});

describe('the devices must be free', () => {
  const run = `${note('run')}; ${RESULT}`;
  const server = { ...SERVER, run: `${note('serve $MATRIX_M')}; ${SERVE}`, stop: note('stop') };

  test.each([
    ['before each launch', { run, setup: note('setup') }, 'free? setup run free? run free? run'],
    ['before each server', { run, server }, 'free? serve a run run stop free? serve b run stop'],
    ["but not of `setup`'s daemon", { run, setup: 'sleep 600 &' }, 'free? run run run'],
    [
      'which does not keep a server from waiting for the last',
      { run, server, setup: 'sleep 600 &' },
      'free? serve a run run stop free-but-for-daemon? serve b run stop',
    ],
    ["nor of `setup`'s container", { run, setup: 'true', teardown: 'true' }, 'free? run run run'],
    ['nor for files that are only read', { sizes: { a: 'order' } }, ''],
  ])('%s', async (_, fields, order) => {
    const p = launcherFor(fields);
    for (const m of ['a', 'a', 'b']) await p.launch({ m });
    await p.close();
    expect(p.lines('order').join(' ')).toBe(order);
    expect(existsSync(p.path('journal'))).toBe(false);
  });
});

describe('the journal', () => {
  test('keeps a `stop` that a cancellation cut short', async () => {
    const stop = `[ -n "$POST" ] || sleep 600; ${note('stop $PERF_DEVICES $PERF_COMMIT')}`;
    const p = launcherFor({ run: RESULT, server: { ...SERVER, stop }, teardown: note('teardown') });
    await p.launch();
    p.job.abort();
    expect(await p.launch()).toEqual({ failure: { kind: 'cancelled', cause: 'cancelled' } });
    await p.close();
    expect(survivors(p.lines('pids'))).toEqual([]);
    finishJournal(p.path('journal'), { ...CLEAN_ENV, POST: '1' }, log);
    expect(p.lines('order')).toEqual(expect.arrayContaining(['teardown', 'stop GPU-1 abc']));
  });

  test.runIf(process.platform === 'linux')('alone is enough to end all that a job started', async () => {
    const run = 'setsid sleep 600 & echo $! >> pids; env -i sleep 600 & echo $! >> pids; wait';
    const p = launcherFor({ run, server: { ...SERVER, stop: note('stop') }, teardown: note('teardown') });
    const launched = p.launch();
    await eventually(() => expect(p.lines('pids')).toHaveLength(3));
    // All of this is synchronous, so the launcher can do nothing meanwhile, as if it had been killed.
    finishJournal(p.path('journal'), CLEAN_ENV, log);
    expect(p.lines('order')).toEqual(['free?', 'stop', 'teardown']);
    expect(survivors(p.lines('pids'))).toEqual([]);
    await launched;
    await p.close();
  });
});
