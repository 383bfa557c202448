import { existsSync, readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../../support/cli.ts';
import { machine, printing } from '../../support/gpus.ts';

const CORPUS = resolve(ROOT, process.env.PERF_SHARED ?? '../shared', 'corpus');
const real = (name) => readFileSync(resolve(CORPUS, name), 'utf8');

/** A header has a field's canonical name. */
const CANONICAL = { 'clocks.sm': 'clocks.current.sm', 'clocks_throttle_reasons.active': 'clocks_event_reasons.active' };

/** An nvidia-smi that cuts the columns asked for from these tables, which are given by flag. */
function answering(tables, list = '') {
  const script = `#!${process.execPath}
    const [flag, fields] = process.argv[2].split('=');
    if (flag === '-L') console.log(${JSON.stringify(list)});
    const canonical = ${JSON.stringify(CANONICAL)};
    for (const row of ${JSON.stringify(tables)}[flag] ?? []) {
      console.log(fields.split(',').map((field) => row[canonical[field] ?? field] ?? '[N/A]').join(', '));
    }`;
  return machine(undefined, { 'bin/nvidia-smi': script });
}

function replaying(gpus, apps = 'h100-sxm-590-compute-apps-idle') {
  const table = (name) =>
    parse(real(`nvidia-smi-csv/${name}.csv`), {
      delimiter: ', ',
      columns: (header) => header.map((cell) => cell.replace(/ \[.*/, '')),
    });
  const tables = { '--query-gpu': table(gpus), '--query-compute-apps': table(apps) };
  return answering(tables, real('nvidia-smi-list/h100-mig-590.txt'));
}

describe('invented output with the quirks of the recordings below', () => {
  const gpu = { index: '0', uuid: 'GPU-5e', name: 'NVIDIA L40S', driver_version: '580.65.06' };

  test('figures may carry their units, and a fully loaded card is healthy', async () => {
    const figures = { 'memory.total': '46068 MiB', 'clocks.current.sm': '2040 MHz', 'power.draw': '349.10 W' };
    const host = answering({ '--query-gpu': [{ ...gpu, ...figures, 'clocks_event_reasons.active': '0x0004' }] });
    const devices = await host.open();
    expect(devices).toMatchObject({ key: 'NVIDIA L40S 48GB', machine: { driver: '580.65.06' } });
    expect([await devices.awaitFree(), (await devices.watch(async () => {})).fault]).toEqual([undefined, undefined]);
    expect([devices.caveats, host.logged]).toEqual([[], []]);
  });

  test.each([
    [['NVIDIA A30', 'NVIDIA A30'], '2x NVIDIA A30'],
    [['NVIDIA A40-12Q'], 'NVIDIA A40-12Q'],
  ])('%j, with no field but index and name, is %s', async (names, key) => {
    const host = answering({ '--query-gpu': names.map((name, index) => ({ index, name })) });
    expect((await host.open()).key).toBe(key);
  });

  test('processes are named without their folders', async () => {
    const apps = [501, 502].map((pid) => ({ gpu_uuid: gpu.uuid, pid, process_name: `/opt/bin/job${pid}` }));
    const devices = await answering({ '--query-gpu': [gpu], '--query-compute-apps': apps }).open();
    expect(await devices.awaitFree()).toContain('`job501` with pid 501 and `job502` with pid 502');
  });

  const rocm = (fields) => ({ card0: { 'VRAM Total Memory (B)': '17163091968', ...fields } });

  test.each([
    ['rocm-smi', rocm({ 'GPU ID': '0x73bf', 'Card series': '0x1002' }), 'AMD GPU 0x73bf 16GB'],
    ['rocm-smi', rocm({ 'Device ID': '0x73bf', 'Card Series': 'Navi 21 [RX 6800]' }), 'AMD Navi 21 [RX 6800] 16GB'],
    ['qaic-util', 'QID 0\n\tStatus:Ready\n\tDram Total:16777216 KB\n\tNsp Free:3\n', 'Qualcomm Cloud AI 100 16GB'],
  ])('%s that prints %j gives %s', async (tool, output, key) => {
    expect((await machine(undefined, { [`bin/${tool}`]: printing(output) }).open()).key).toBe(key);
  });
});

describe.skipIf(!existsSync(CORPUS))('output recorded on real devices (skipped without PERF_SHARED)', () => {
  test.each([
    ['h100-sxm-590-all-fields-idle', 'NVIDIA H100 80GB HBM3'],
    ['h100-sxm-590-all-fields-load', 'NVIDIA H100 80GB HBM3'],
    ['h200-590-all-fields-load', 'NVIDIA H200 141GB'],
    ['l40s-595-all-fields-load', 'NVIDIA L40S 48GB'],
    ['rtx2080s-610-all-fields-load', 'NVIDIA GeForce RTX 2080 SUPER 8GB'],
    [
      'h100-mig-590-all-fields-load',
      '2x NVIDIA H100 80GB HBM3 MIG 1g.10gb + NVIDIA H100 80GB HBM3 MIG 2g.20gb + NVIDIA H100 80GB HBM3 MIG 3g.40gb',
    ],
  ])('%s is a healthy %s', async (file, key) => {
    const host = replaying(file);
    const deviceSet = await host.open();
    expect(deviceSet.key).toBe(key);
    expect(deviceSet.machine.driver).toMatch(/^\d{3}\./);
    expect([await deviceSet.awaitFree(), (await deviceSet.watch(async () => {})).fault]).toEqual([
      undefined,
      undefined,
    ]);
    expect([deviceSet.caveats, host.logged]).toEqual([[], []]);
  });

  test.each([
    ['8xh100-535-nounits', '8x NVIDIA H100 80GB HBM3'],
    ['t4-550-na', 'Tesla T4 16GB'],
    ['8xa10g-names', '8x NVIDIA A10G'],
    ['l4-vgpu-name', 'NVIDIA L4-6Q'],
  ])('%s, which has only some fields, is %s', async (file, key) => {
    expect((await replaying(file).open()).key).toBe(key);
  });

  test('the processes on a busy H100 are named', async () => {
    const deviceSet = await replaying('h100-sxm-590-all-fields-load', 'h100-sxm-590-compute-apps-load').open();
    expect(await deviceSet.awaitFree()).toContain('`memhog` with pid 11328 and `gpu_burn` with pid 11345');
  });

  test.each([
    ['rocm-smi', 'mi100-rocm602.json', '4x AMD Arcturus GL-XL [Instinct MI100] 32GB'],
    ['rocm-smi', 'rx6700xt-rocm430.json', 'AMD GPU 0x73df 12GB'],
    ['rocm-smi', 'rx6700xt-rocm612.json', 'AMD Navi 22 [Radeon RX 6700/6700 XT / 6800M] 12GB'],
    ['rocm-smi', 'gpustack-rocm624.json', 'AMD Navi 32 [Radeon RX 7700 XT / 7800 XT] 16GB'],
    ['qaic-util', 'grep-filtered-kb.txt', '2x Qualcomm Cloud AI 100 32GB'],
  ])('%s/%s is %s', async (tool, file, key) => {
    expect((await machine(undefined, { [`bin/${tool}`]: printing(real(`${tool}/${file}`)) }).open()).key).toBe(key);
  });
});
