import { existsSync, rmSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { caveatsOf, H100, machine } from '../../support/gpus.ts';

const nothing = async () => {};
const until = (condition) => vi.waitUntil(condition, { timeout: 30_000 });
const HOUR = 3_600_000;

describe('watching a launch', () => {
  test.each([
    ['0x0000000000000020', 'software thermal slowdown'],
    ['0x0000000000000048', 'hardware slowdown and hardware thermal slowdown'],
    ['0x0000000000000084', 'power brake slowdown'],
  ])('the mask %s on one GPU of two is a fault', async (mask, reason) => {
    const deviceSet = await machine({ gpus: [H100, { ...H100, mask }] }).open();
    expect(await deviceSet.watch(async () => 'done')).toEqual({
      result: 'done',
      fault: `on runner \`rack-7\`, GPU 1 (NVIDIA H100 PCIe) was throttled by ${reason} (345 MHz, 38 °C, 212 W); if that is normal there, set \`health: {allow: [throttling]}\``,
    });
  });

  test('idle, the power cap, sync boost and clock settings are normal', async () => {
    const deviceSet = await machine({ gpus: [{ ...H100, mask: '0x0000000000000117', power: '[N/A]' }] }).open();
    expect((await deviceSet.watch(nothing)).fault).toBeUndefined();
    expect(deviceSet.caveats).toEqual([]);
  });

  test('a slowdown that passes before the end is seen, and does not spoil the next launch', async () => {
    const host = machine({ gpus: [H100] });
    const deviceSet = await host.open();
    const samples = () => host.calls('clocks.sm').length;
    const { fault } = await deviceSet.watch(async () => {
      await until(() => samples() >= 2);
      host.write({ 'hot-0': '' });
      const before = samples();
      await until(() => samples() >= before + 2);
      rmSync(host.path('hot-0'));
    });
    expect(fault).toContain('(420 MHz, 91 °C, 212 W)');
    expect((await deviceSet.watch(nothing)).fault).toBeUndefined();
  });

  test("a neighbour's heat, processes and lost card are not ours", async () => {
    const host = machine({ gpus: [H100, H100, H100] }, { 'hot-0': '' });
    const deviceSet = await host.open({ devices: '1' });
    host.set({ gpus: [{ ...H100, processes: [[7, 'train']] }, H100, { ...H100, lost: true }] });
    expect([await deviceSet.awaitFree(), (await deviceSet.watch(nothing)).fault, deviceSet.caveats]).toEqual([
      undefined,
      undefined,
      [],
    ]);
  });

  test("a MIG instance shares its card's heat, and not its processes", async () => {
    const host = machine(
      { gpus: [{ ...H100, mig: ['3g.40gb', '3g.40gb'], processes: [[7, 'train']] }] },
      { 'hot-0': '' },
    );
    const deviceSet = await host.open({ devices: 'MIG-01' });
    expect(await deviceSet.awaitFree()).toBeUndefined();
    expect((await deviceSet.watch(nothing)).fault).toContain('thermal');
  });

  test('allowed throttling is noted once, and a lost GPU is still a fault', async () => {
    const host = machine({ gpus: [H100, H100] }, { 'hot-0': '' });
    const deviceSet = await host.open({ health: { allow: ['throttling'] } });
    for (const _ of [1, 2]) expect((await deviceSet.watch(nothing)).fault).toBeUndefined();
    expect(caveatsOf(deviceSet)).toMatch(/^note: .*thermal slowdown.*$/);
    const { fault } = await deviceSet.watch(async () => host.set({ gpus: [H100, { ...H100, lost: true }] }));
    expect(fault).toContain('GPU 1 (NVIDIA H100 PCIe) was lost');
    expect(fault).not.toContain('allow');
  });

  test('a driver without the old name of the mask is asked for the new one', async () => {
    const host = machine({ gpus: [H100], lacks: ['clocks_throttle_reasons.active'] }, { 'hot-0': '' });
    expect((await (await host.open()).watch(nothing)).fault).toContain('thermal');
  });

  test('a card that gives no mask is named in the log', async () => {
    const host = machine({ gpus: [{ ...H100, mask: '[N/A]' }] });
    expect((await (await host.open()).watch(nothing)).fault).toBeUndefined();
    expect(host.logged).toEqual([expect.stringContaining('throttling goes unnoticed')]);
  });

  test('a failing sampler is a warning', async () => {
    const host = machine({ gpus: [H100] });
    const deviceSet = await host.open();
    host.set({ gpus: [H100], failOn: 'query' });
    expect(await deviceSet.awaitFree()).toBeUndefined();
    expect(await deviceSet.watch(async () => 1)).toEqual({ result: 1, fault: undefined });
    expect(caveatsOf(deviceSet)).toMatch(
      /^warning: .*other processes.*Unknown Error.*\nwarning: .*throttling.*Unknown Error.*$/,
    );
  });

  test('a hanging sampler is a warning, and is given up', async () => {
    const host = machine({ gpus: [H100], hangOn: 'clocks.sm' });
    const deviceSet = await host.open();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const watched = deviceSet.watch(nothing);
    await until(() => host.calls('clocks.sm').length === 2);
    vi.advanceTimersByTime(10_000);
    await watched;
    await deviceSet.watch(nothing);
    expect(host.calls('clocks.sm')).toHaveLength(2);
    expect(caveatsOf(deviceSet)).toMatch(/^warning: .*no answer in 10 s/);
  });

  test('a cancellation ends a hanging sample with no warning, and an error of the work passes through', async () => {
    const host = machine({ gpus: [H100], hangOn: 'clocks.sm' });
    const deviceSet = await host.open();
    const watched = deviceSet.watch(async () => {
      await until(() => existsSync(host.path('hung')));
      host.cancel();
      throw new Error('interrupted');
    });
    await expect(watched).rejects.toThrow('interrupted');
    expect(deviceSet.caveats).toEqual([]);
  });
});

describe('waiting for free devices', () => {
  const used = (...processes) => ({ gpus: [{ ...H100, processes }] });

  test('ends when the other process leaves', async () => {
    const host = machine(used([41, 'vllm']));
    const free = (await host.open({ health: { wait: HOUR } })).awaitFree();
    await until(() => host.logged.length > 0);
    host.set(used());
    expect(await free).toBeUndefined();
  });

  test('is bounded, and is not repeated for a process that outlasted it', async () => {
    const host = machine(used([41, '/home/someone/bin/python3 --key a,b']));
    const deviceSet = await host.open({ health: { wait: 1000, allow: ['throttling'] } });
    const fault =
      'on runner `rack-7`, another process was using GPU 0 (NVIDIA H100 PCIe): `python3` with pid 41; if that is normal there, set `health: {allow: [throttling, sharing]}`';
    expect(await deviceSet.awaitFree()).toBe(fault);
    const asked = host.calls('compute-apps').length;
    expect(await deviceSet.awaitFree()).toBe(fault);
    expect(host.calls('compute-apps')).toHaveLength(asked + 1);
    host.set(used());
    expect(await deviceSet.awaitFree()).toBeUndefined();
  });

  test('where sharing is allowed, skips the residents and still waits for our last server', async () => {
    const host = machine(used([41, 'Xorg']));
    const deviceSet = await host.open({ health: { wait: HOUR, allow: ['sharing'] } });
    expect(await deviceSet.awaitFree()).toBeUndefined();
    expect(caveatsOf(deviceSet)).toMatch(/^note: .*`Xorg`/);
    host.set(used([41, 'Xorg'], [42, '[Not Found]']));
    const free = deviceSet.awaitFree();
    await until(() => host.logged.some((line) => line.includes('and pid 42')));
    host.set(used([41, 'Xorg']));
    expect(await free).toBeUndefined();
  });

  test('does not take a check that fails meanwhile for the process leaving', async () => {
    const host = machine(used([41, 'train']));
    const deviceSet = await host.open({ health: { wait: 2000 } });
    const free = deviceSet.awaitFree();
    await until(() => host.calls('compute-apps').length > 0);
    host.set({ ...used(), failOn: 'compute-apps' });
    expect(await free).toContain('pid 41');
  });

  test('ends on a cancellation', async () => {
    const host = machine(used([41, 'train']));
    const free = (await host.open({ health: { wait: HOUR } })).awaitFree();
    await until(() => host.logged.length > 0);
    host.cancel();
    expect(await free).toBeUndefined();
  });
});
