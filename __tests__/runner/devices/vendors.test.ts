import { describe, expect, test } from 'vitest';
import { L4, machine, printing } from '../../support/gpus.ts';

const nothing = async () => {};

/** A tool that prints the file named after its first argument. */
function replaying(tool, answers) {
  const host = machine(undefined, answers);
  host.write({ [`bin/${tool}`]: `#!/bin/sh\nexec cat "${host.dir}/$1"\n` });
  return host;
}

describe('amd-smi', () => {
  const card = (gpu) => ({
    gpu,
    asic: { market_name: 'AMD Instinct MI300X', device_id: '0x74a1', asic_serial: `0xAB0${gpu}` },
    driver: { name: 'amdgpu', version: '6.10.5' },
    limit: gpu ? { socket_power: { value: 750, unit: 'W' } } : { ppt0: { socket_power_limit: { value: 600 } } },
    vram: { size: { value: 196592, unit: 'MB' } },
  });
  const cards = [0, 1, 2].map(card);

  test.each([
    ['ROCm 6', cards],
    ['ROCm 6 with its CPUs', [[{ cpu: 0 }], cards].map((list) => JSON.stringify(list, null, 4)).join('\n')],
    ['ROCm 7', { gpu_data: cards }],
  ])('of %s gives the key', async (_, answer) => {
    const host = replaying('amd-smi', { static: answer, 'bin/hipconfig': printing('6.3.42131-fa1d09cbd') });
    expect(await host.open()).toMatchObject({
      key: '3x AMD Instinct MI300X 192GB',
      machine: { driver: '6.10.5', toolkit: 'HIP 6.3.42131', power: '600 W, 750 W' },
    });
  });

  test.each([
    [{ HIP_VISIBLE_DEVICES: '2', CUDA_VISIBLE_DEVICES: '0,1' }, [2]],
    [{ CUDA_VISIBLE_DEVICES: '1' }, [1]],
    [{ ROCR_VISIBLE_DEVICES: 'GPU-000000000000ab01' }, [1]],
    [{ ROCR_VISIBLE_DEVICES: '1,2', HIP_VISIBLE_DEVICES: '1' }, [2]],
  ])('%j leaves %j', async (env, indices) => {
    const deviceSet = await replaying('amd-smi', { static: cards }).open({ env });
    expect(deviceSet.devices.map(({ index }) => index)).toEqual(indices);
  });

  test.each([
    ['its UUID', cards, 'GPU-000000000000ab02'],
    ['its index, where partitions share a serial', cards.map((one) => ({ ...one, asic: cards[0].asic })), '2'],
  ])('`devices` confines the commands to a card by %s, whatever they inherit', async (_, listed, entry) => {
    const deviceSet = await replaying('amd-smi', { static: listed }).open({ devices: '2' });
    expect(deviceSet.env).toMatchObject({
      ROCR_VISIBLE_DEVICES: entry,
      HIP_VISIBLE_DEVICES: '0',
      CUDA_VISIBLE_DEVICES: '0',
    });
  });

  test('heat and processes with memory are faults; the power limit and monitors are not', async () => {
    const state = (gpu, thermal) => ({
      gpu,
      power: { socket_power: { value: 610, unit: 'W' } },
      mem_usage: { used_vram: { value: 2000, unit: 'MB' } },
      clock: { gfx_0: { clk: { value: 900, unit: 'MHz' } } },
      temperature: { hotspot: { value: 101, unit: 'C' } },
      throttle: { ppt_violation_status: 'ACTIVE', socket_thermal_violation_status: thermal },
    });
    const holding = (pid, value) => ({
      process_info: { name: 'python3', pid, memory_usage: { vram_mem: { value, unit: 'B' } } },
    });
    const host = replaying('amd-smi', {
      static: cards,
      metric: [state(0, 'NOT ACTIVE'), state(1, 'ACTIVE'), { gpu: 2, throttle: 'N/A' }],
      process: [
        { gpu: 0, process_list: [holding(5, 0)] },
        { gpu: 1, process_list: [holding(6, 4096)] },
        { gpu: 2, process_list: [{ process_info: 'No running processes detected' }] },
      ],
    });
    const healthy = await host.open({ devices: '0,2' });
    expect([await healthy.awaitFree(), (await healthy.watch(nothing)).fault, healthy.caveats]).toEqual([
      undefined,
      undefined,
      [],
    ]);
    expect((await (await host.open({ devices: '0' })).watch(nothing)).peakMiB).toBe(2000);
    const all = await host.open();
    expect(await all.awaitFree()).toContain('GPU 1 (AMD Instinct MI300X): `python3` with pid 6;');
    expect((await all.watch(nothing)).fault).toContain(
      'GPU 1 (AMD Instinct MI300X) was throttled by thermal slowdown (900 MHz, 101 °C, 610 W)',
    );
  });
});

describe('rocm-smi', () => {
  const card = { 'Card series': 'Instinct MI210', 'VRAM Total Memory (B)': '68702699520', 'Unique ID': 'N/A' };
  const answer = { card0: card, card1: card, system: { 'Driver version': '6.8.5' } };

  test('gives the key, the processes and a lost card', async () => {
    const host = replaying('rocm-smi', {
      '--showid': `WARNING: a device is in a low-power state\n\n${JSON.stringify(answer)}`,
      '--showtemp': { card0: {} },
      '--showpidgpus': 'PID 70 is using 0 DRM device(s)\nPID 71 is using 1 DRM device(s):\n1 \n======\n',
    });
    const deviceSet = await host.open();
    expect(deviceSet).toMatchObject({ key: '2x AMD Instinct MI210 64GB', machine: { driver: '6.8.5' } });
    expect(await deviceSet.awaitFree()).toContain('GPU 1 (AMD Instinct MI210): pid 71;');
    expect((await deviceSet.watch(nothing)).fault).toMatch(/GPU 1 .* was lost/);
  });

  test.each(['ERROR:root:Driver not initialized', '{}'])('that exits 0 with %j is an error', async (output) => {
    await expect(machine(undefined, { 'bin/rocm-smi': printing(output) }).open()).rejects.toThrow(/not understood/);
  });

  test('is not asked where an NVIDIA card was found', async () => {
    expect((await machine({ gpus: [L4] }, { 'bin/rocm-smi': printing('', 1) }).open()).key).toBe('NVIDIA L4 24GB');
  });
});

describe('qaic-util', () => {
  const block = (qid, { status = 'Ready', memory = '32692 MB', total = 16, free = total }) =>
    `QID ${qid}\n\tStatus:${status}\n\tPCI Info:Processing accelerators Qualcomm Device a100\n\tFW Version:1.18.2\n\tDram Total:${memory}\n\tNsp Total:${total}\n\tNsp Free:${free}\n`;
  const listing = (...cards) => ({
    '-q': `LRT QC_IMAGE_VERSION: LRT.AIC.12.0\n${cards.map((card, qid) => block(qid, card)).join('')}`,
  });

  test('gives a key with the NSP count, however many are free', async () => {
    const host = replaying(
      'qaic-util',
      listing({}, { memory: '31391744 KB', free: 4 }, { memory: '16308 MB', total: 14 }),
    );
    const deviceSet = await host.open({ env: { QAIC_VISIBLE_DEVICES: '0,1' } });
    expect(deviceSet).toMatchObject({
      key: '2x Qualcomm Cloud AI 100 32GB 16 NSP',
      machine: { driver: '1.18.2', toolkit: 'LRT.AIC.12.0' },
    });
    expect(await deviceSet.awaitFree()).toContain('12 NSPs taken on QID 1');
    const other = await host.open({ devices: '2' });
    expect(other).toMatchObject({ key: 'Qualcomm Cloud AI 100 16GB 14 NSP', env: { QAIC_VISIBLE_DEVICES: '2' } });
    expect(await other.awaitFree()).toBeUndefined();
  });

  test('a card that is not ready matters only to the job that has it', async () => {
    const host = replaying('qaic-util', listing({}, { status: 'Error' }));
    await expect(host.open()).rejects.toThrow(/QID 1 .* has the status Error/);
    const deviceSet = await host.open({ devices: '0' });
    expect((await deviceSet.watch(nothing)).fault).toBeUndefined();
    host.write(listing({ status: 'Error' }));
    expect((await deviceSet.watch(nothing)).fault).toMatch(/QID 0 .* was lost/);
  });
});

describe('system_profiler', () => {
  const mac = (hardware, displays) =>
    replaying('system_profiler', {
      SPHardwareDataType: {
        SPHardwareDataType: [hardware],
        SPDisplaysDataType: displays,
        SPSoftwareDataType: [{ os_version: 'macOS 15.3 (24D60)' }],
      },
    }).open();

  test('gives the chip, its memory and its GPU cores', async () => {
    expect(await mac({ chip_type: 'Apple M3 Max', physical_memory: '36 GB' }, [{ sppci_cores: '30' }])).toMatchObject({
      key: 'Apple M3 Max 36GB 30-core GPU',
      machine: { driver: 'macOS 15.3 (24D60)' },
    });
    expect((await mac({ chip_type: 'Apple M1 (Virtual)', physical_memory: '7 GB' }, [])).key).toBe(
      'Apple M1 (Virtual) 7GB',
    );
  });

  test('leaves an Intel Mac to its CPU', async () => {
    expect((await mac({ cpu_type: 'Intel Core i7' }, [{ sppci_model: 'Intel UHD Graphics 630' }])).cpuOnly).toBe(true);
  });
});
