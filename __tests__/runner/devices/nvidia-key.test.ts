import { existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { InputError } from '../../../src/model/errors.ts';
import { keyOf } from '../../../src/runner/devices/key.ts';
import { caveatsOf, H100, L4, machine, printing, uuid } from '../../support/gpus.ts';
import { survivors } from '../../support/launches.ts';

describe('the key', () => {
  test.each([
    ['NVIDIA H100 PCIe', [81559, 81089, 81920], 'NVIDIA H100 PCIe 80GB'],
    ['NVIDIA H100 NVL', [95830, 95346], 'NVIDIA H100 NVL 94GB'],
    ['NVIDIA H100 80GB HBM3', [81559], 'NVIDIA H100 80GB HBM3'],
    ['NVIDIA H200', [143771, 143156], 'NVIDIA H200 141GB'],
    ['Tesla T4', [15109, 15360, 16384], 'Tesla T4 16GB'],
    ['NVIDIA A10G', [22731, 23028, 24564], 'NVIDIA A10G 24GB'],
    ['NVIDIA L40S', [45634, 46068, 49140], 'NVIDIA L40S 48GB'],
    ['NVIDIA GB10', [null], 'NVIDIA GB10'],
  ])('of %s is the same whatever ECC and the driver reserve', (name, sizes, key) => {
    for (const memoryMiB of sizes) expect(keyOf([{ vendor: 'nvidia', name, memoryMiB }])).toBe(key);
  });

  test('counts devices, and records the machine beside it', async () => {
    const host = machine(
      { gpus: [H100, H100] },
      { 'bin/nvcc': printing('Cuda compilation tools, release 12.4, V12.4.131') },
    );
    const deviceSet = await host.open();
    expect(deviceSet).toMatchObject({
      key: '2x NVIDIA H100 PCIe 80GB',
      hostKey: `2x NVIDIA H100 PCIe 80GB on ${deviceSet.machine.cpu}`,
      cpuOnly: false,
      machine: { host: 'rack-7', driver: '550.54.15', toolkit: 'CUDA 12.4.131' },
      caveats: [],
    });
    expect(deviceSet.env).toEqual({ PERF_DEVICES: `${uuid(0)},${uuid(1)}` });
    expect(host.calls()).toHaveLength(2);
  });

  test('of mixed models does not depend on their slots', async () => {
    for (const gpus of [
      [L4, H100, L4],
      [H100, L4, L4],
    ]) {
      expect((await machine({ gpus }).open()).key).toBe('NVIDIA H100 PCIe 80GB + 2x NVIDIA L4 24GB');
    }
  });

  test('survives unknown memory, a warning among the rows and a driver from before MIG', async () => {
    const host = machine({
      gpus: [{ name: 'NVIDIA GB10', memory: '[N/A]' }],
      lacks: ['mig.mode.current'],
      warning: 'WARNING: infoROM is corrupted at gpu 0000:10:00.0',
    });
    expect((await host.open()).key).toBe('NVIDIA GB10');
  });

  test('survives a driver that has dropped `driver_version`', async () => {
    const host = machine({ gpus: [{ ...H100, mig: ['1g.10gb'] }], kmd: '620.1', lacks: ['driver_version'] });
    expect(await host.open()).toMatchObject({ key: 'NVIDIA H100 PCIe MIG 1g.10gb', machine: { driver: '620.1' } });
  });

  test('that is given skips every probe', async () => {
    const host = machine({ gpus: [H100] });
    const deviceSet = await host.open({ hardware: 'Pixel 9', devices: '3' });
    expect(await deviceSet.awaitFree()).toBeUndefined();
    expect(await deviceSet.watch(async () => 7)).toEqual({ result: 7, fault: undefined });
    expect(deviceSet).toMatchObject({
      key: 'Pixel 9',
      cpuOnly: false,
      env: { PERF_DEVICES: '3', CUDA_VISIBLE_DEVICES: '3' },
    });
    expect(host.calls()).toEqual([]);
  });

  test('is the CPU where there is no probe, with a warning only on a Slurm host', async () => {
    const deviceSet = await machine().open();
    expect(deviceSet).toMatchObject({
      key: deviceSet.machine.cpu,
      hostKey: deviceSet.machine.cpu,
      cpuOnly: true,
      devices: [],
      caveats: [],
    });
    const warning = /^warning: .*Slurm.*`slurm`/;
    expect(caveatsOf(await machine().open({ env: { SLURM_JOB_ID: '4' } }))).toMatch(warning);
    expect(caveatsOf(await machine(undefined, { 'bin/sbatch': printing('') }).open())).toMatch(warning);
    expect((await machine({ gpus: [L4] }).open({ env: { SLURM_JOB_ID: '4' } })).caveats).toEqual([]);
  });
});

describe("the job's devices", () => {
  const gpus = [H100, H100, H100];

  test.each([
    ['2, 0', [2, 0], /^$/],
    [`${uuid(1)},GPU-2a`, [1, 2], /^$/],
    ['0,2,-1,1', [0, 2], /^$/],
    ['1,7,2', [1], /^warning: .*1 of 3 devices/],
    ['GPU-', [], /^warning: .*0 of 3 devices/],
    ['', [], /^note: `CUDA_VISIBLE_DEVICES=` leaves this job 0 of 3/],
  ])('follow CUDA_VISIBLE_DEVICES=%j', async (list, indices, caveats) => {
    const deviceSet = await machine({ gpus }).open({ env: { CUDA_VISIBLE_DEVICES: list } });
    expect(deviceSet.env).toEqual({ PERF_DEVICES: indices.map(uuid).join() });
    expect(deviceSet.cpuOnly).toBe(indices.length === 0);
    expect(caveatsOf(deviceSet)).toMatch(caveats);
  });

  test('follow `devices` first, and confine the commands', async () => {
    const deviceSet = await machine({ gpus }).open({ devices: '2,GPU-1', env: { CUDA_VISIBLE_DEVICES: '0' } });
    expect(deviceSet.env).toEqual({
      PERF_DEVICES: `${uuid(2)},${uuid(1)}`,
      CUDA_VISIBLE_DEVICES: `2,${uuid(1)}`,
      CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
    });
  });

  test.each(['3', '0,0', 'GPU-', 'first', ','])(
    'are refused for `devices: %s`, with those that exist',
    async (devices) => {
      const error = await machine({ gpus })
        .open({ devices })
        .catch((thrown) => thrown);
      expect(error).toBeInstanceOf(InputError);
      expect(error.message).toContain(`2: NVIDIA H100 PCIe (${uuid(2)})`);
    },
  );

  test('are refused on a machine with none', async () => {
    await expect(machine().open({ devices: '0' })).rejects.toThrow(/no accelerator was found/);
  });

  test('are in doubt when CUDA may count mixed models in another order', async () => {
    const host = machine({ gpus: [L4, H100] });
    expect(caveatsOf(await host.open({ env: { CUDA_VISIBLE_DEVICES: '0' } }))).toMatch(/^warning: .*PCI_BUS_ID/);
    expect((await host.open({ env: { CUDA_VISIBLE_DEVICES: '0', CUDA_DEVICE_ORDER: 'PCI_BUS_ID' } })).caveats).toEqual(
      [],
    );
  });

  test.each([
    ['MIG-11c0ffee-5a5a', 'NVIDIA H100 PCIe MIG 1g.10gb'],
    ['1', 'NVIDIA H100 PCIe MIG 3g.40gb'],
    [uuid(1), 'NVIDIA H100 PCIe MIG 3g.40gb'],
    ['0', 'NVIDIA H100 PCIe 80GB'],
    [undefined, 'NVIDIA H100 PCIe 80GB + 2x NVIDIA H100 PCIe MIG 1g.10gb + NVIDIA H100 PCIe MIG 3g.40gb'],
  ])('on a host with MIG and the list %s give the key %s', async (list, key) => {
    const host = machine({ gpus: [H100, { ...H100, mig: ['3g.40gb', '1g.10gb', '1g.10gb'] }] });
    expect((await host.open({ env: { CUDA_VISIBLE_DEVICES: list } })).key).toBe(key);
  });
});

describe('a probe that is installed is an error, and not a CPU machine,', () => {
  test.each([
    [
      'without a driver',
      printing("NVIDIA-SMI has failed because it couldn't communicate", 9),
      /exit code 9.*communicate/,
    ],
    ['without devices', printing('No devices were found', 6), /No devices were found/],
    ['when it prints nothing', '#!/bin/sh\n', /printed nothing/],
    ['when it prints something else', printing('a, b, c, d, e, f'), /not understood/],
    ['when its interpreter is gone', '#!/no/such/shell\n', /ENOENT/],
    ['when it floods', '#!/bin/sh\nexec cat /dev/zero\n', /more than 4 MiB/],
  ])('%s', async (_, script, cause) => {
    const error = await machine(undefined, { 'bin/nvidia-smi': script })
      .open()
      .catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(cause);
    expect(error.message).toMatch(/runner `rack-7`.*set `hardware`/);
  });

  test('when it hangs, and it is killed', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const host = machine({ gpus: [H100], hangOn: 'name' });
    const opened = host.open().catch((thrown) => thrown);
    await vi.waitUntil(() => existsSync(host.path('hung')) && host.read('hung'), { timeout: 20_000 });
    vi.advanceTimersByTime(30_000);
    expect(await opened).toMatchObject({ name: 'InputError', message: expect.stringContaining('no answer in 30 s') });
    expect(survivors([host.read('hung').trim()])).toEqual([]);
  });
});
