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

/** An nvidia-smi that cuts the columns asked for from recorded tables. */
function replaying(gpus, apps = 'h100-sxm-590-compute-apps-idle') {
  const table = (name) =>
    parse(real(`nvidia-smi-csv/${name}.csv`), {
      delimiter: ', ',
      columns: (header) => header.map((cell) => cell.replace(/ \[.*/, '')),
    });
  const tables = { '--query-gpu': table(gpus), '--query-compute-apps': table(apps) };
  const script = `#!${process.execPath}
    const [flag, fields] = process.argv[2].split('=');
    if (flag === '-L') console.log(${JSON.stringify(real('nvidia-smi-list/h100-mig-590.txt'))});
    const canonical = ${JSON.stringify(CANONICAL)};
    for (const row of ${JSON.stringify(tables)}[flag] ?? []) {
      console.log(fields.split(',').map((field) => row[canonical[field] ?? field] ?? '[N/A]').join(', '));
    }`;
  return machine(undefined, { 'bin/nvidia-smi': script });
}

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
