import { existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { lockClocks } from '../../../src/runner/devices/clocks.ts';
import { finishJournal, openJournal } from '../../../src/runner/process/journal.ts';
import { caveatsOf, H100, machine } from '../../support/gpus.ts';

async function lock(host, setting, options) {
  const deviceSet = await host.open(options);
  const restore = await lockClocks(deviceSet, setting, openJournal(host.path('journal.json')));
  return { deviceSet, restore };
}

const owes = (host) => existsSync(host.path('journal.json'));

test("locks this job's GPUs alone at a sustainable clock, and restores them after a cancellation", async () => {
  const host = machine({ gpus: [H100, H100, H100] });
  const { deviceSet, restore } = await lock(host, true, { devices: '0,2' });
  expect(host.locks()).toEqual({ 0: 1215, 2: 1215 });
  expect([deviceSet.machine.clocks, deviceSet.caveats]).toEqual(['locked at 1215 MHz', []]);
  host.cancel();
  await restore();
  expect([host.locks(), owes(host)]).toEqual([{}, false]);
});

test("a clock between two of the card's steps is accepted", async () => {
  const host = machine({ gpus: [H100] });
  const { deviceSet } = await lock(host, 1400);
  expect([host.locks(), deviceSet.caveats]).toEqual([{ 0: 1395 }, []]);
});

test('the undo is journalled before the lock, and a cancellation in between rolls back', async () => {
  const host = machine({ gpus: [H100, H100], hangOn: '000000000001 -lgc' });
  const locking = lock(host, 1200);
  await vi.waitUntil(() => existsSync(host.path('hung')), { timeout: 30_000 });
  expect([host.locks(), JSON.parse(host.read('journal.json')).length]).toEqual([{ 0: 1200 }, 2]);
  host.cancel();
  await locking;
  expect([host.locks(), owes(host)]).toEqual([{}, false]);
});

test.each([
  ['permission is lacking', { denied: true }, true, /no permission to change the clocks of GPU 1/],
  ['it cannot lock', { unlockable: true }, true, /GPU 1 .* does not support locked clocks/],
  ['the lock does not take', { ignoresLock: true }, true, /did not take: GPU 1 .* runs at 345 MHz, not 1215/],
  ['the clock is too high', { max: 1410 }, 1500, /GPU 1 .* reaches only 1410 MHz/],
  ['its highest clock is unknown', { max: '[N/A]' }, true, /Give the clock in MHz/],
  ['it is split by MIG', { mig: ['1g.10gb'] }, true, /MIG instance shares its clock/],
])('when for the second GPU %s, none stays locked and a warning says why', async (_, quirk, setting, why) => {
  const host = machine({ gpus: [H100, { ...H100, ...quirk }] });
  const { deviceSet } = await lock(host, setting);
  expect([host.locks(), owes(host), deviceSet.machine.clocks]).toEqual([{}, false, 'unlocked']);
  expect(caveatsOf(deviceSet)).toMatch(/^warning: Clocks are unlocked on runner `rack-7`/);
  expect(caveatsOf(deviceSet)).toMatch(why);
});

test.each([
  [{ hardware: 'mine' }, /`hardware` is set/],
  [{ env: { CUDA_VISIBLE_DEVICES: '' } }, /only NVIDIA GPUs/],
  [{ probePrefix: 'env -u CUDA_VISIBLE_DEVICES', env: { CUDA_VISIBLE_DEVICES: '0' } }, /other jobs' GPUs/],
  [{ probePrefix: 'srun' }, /allocation other than/],
])('nothing is locked with %j', async (options, why) => {
  const host = machine({ gpus: [H100] }, { 'bin/srun': '#!/bin/sh\nexec "$@"\n' });
  const { deviceSet, restore } = await lock(host, true, options);
  await restore();
  expect(host.calls('gc')).toEqual([]);
  expect(caveatsOf(deviceSet)).toMatch(why);
});

test('a restore that fails warns, and leaves the undo, with its prefix, to the post step', async () => {
  const host = machine({ gpus: [H100], failOn: '-rgc' }, {}, 'remote');
  const { restore } = await lock(host, true, { probePrefix: `env PATH='${host.path('remote')}':"$PATH"` });
  await restore();
  expect(host.logged).toEqual([expect.stringMatching(/GPU 0 .* may still be locked/)]);
  expect(host.locks()).toEqual({ 0: 1215 });
  host.set({ gpus: [H100] });
  finishJournal(host.path('journal.json'), host.env, { info() {}, warn() {}, output() {} });
  expect(host.locks()).toEqual({});
});
