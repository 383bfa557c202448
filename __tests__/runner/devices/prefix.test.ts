import { expect, test } from 'vitest';
import { caveatsOf, H100, machine, printing, uuid } from '../../support/gpus.ts';

/** `tool` leads to another machine: it has other programs, variables and a CPU of its own. */
function remote(host, tool, variables = '', cpuinfo = 'model name\t: Remote  CPU 9000') {
  const box = machine(host, { 'remote/cat': `#!/bin/sh\necho '${cpuinfo}'\n` }, 'remote');
  box.write({
    [`bin/${tool}`]: `#!/bin/sh\nshift\nexec env -i PATH='${box.path('remote')}:${box.path('bin')}' ${variables} "$@"\n`,
  });
  return box;
}

test('the variables and the CPU behind the prefix count, not ours', async () => {
  const host = remote({ gpus: [H100, H100, H100] }, 'enter', 'CUDA_VISIBLE_DEVICES=1,2');
  const deviceSet = await host.open({ probePrefix: 'enter box', env: { CUDA_VISIBLE_DEVICES: '' } });
  expect(deviceSet).toMatchObject({
    hostKey: '2x NVIDIA H100 PCIe 80GB on Remote CPU 9000',
    env: { PERF_DEVICES: `${uuid(1)},${uuid(2)}` },
    caveats: [],
  });
  host.write({ 'hot-2': '' });
  expect((await deviceSet.watch(async () => {})).fault).toContain('GPU 2');
});

test('nothing is sampled through a scheduler, and the report says so', async () => {
  const host = remote({ gpus: [H100, H100] }, 'srun', 'CUDA_VISIBLE_DEVICES=0');
  const deviceSet = await host.open({ probePrefix: 'srun --gpus=1' });
  await deviceSet.awaitFree();
  await deviceSet.watch(async () => {});
  expect(deviceSet).toMatchObject({ key: 'NVIDIA H100 PCIe 80GB', env: { PERF_DEVICES: '' } });
  expect(host.calls()).toHaveLength(1);
  expect(caveatsOf(deviceSet)).toMatch(/^note: Device health was not checked/);
});

test('a step that shares the allocation is sampled', async () => {
  const deviceSet = await remote({ gpus: [{ ...H100, processes: [[9, 'other']] }] }, 'srun').open({
    probePrefix: 'srun --overlap',
  });
  expect(await deviceSet.awaitFree()).toContain('pid 9');
});

test.each([
  ['model name\t: Remote  CPU 9000', 'Remote CPU 9000'],
  ['CPU implementer\t: 0x41\nCPU part\t: 0xd80\nCPU implementer\t: 0x41\nCPU part\t: 0xd4e', 'Arm 0x41 0xd4e+0xd80'],
])('with no accelerator behind the prefix, the key is the CPU there', async (cpuinfo, key) => {
  const deviceSet = await remote(undefined, 'enter', '', cpuinfo).open({ probePrefix: 'enter box' });
  expect(deviceSet).toMatchObject({ key, cpuOnly: true });
});

test.each([
  ['is not installed', {}, /enter: command not found/],
  ['fails', { 'bin/enter': printing('Error: No such container: box', 1) }, /No such container/],
  ['runs nothing', { 'bin/enter': printing('') }, /printed nothing/],
])('a prefix that %s is an error', async (_, files, cause) => {
  const opened = machine(undefined, files).open({ probePrefix: 'enter box' });
  await expect(opened).rejects.toThrow(cause);
  await expect(opened).rejects.toThrow(/Check `probe-prefix`/);
});

test('variables that cannot be read behind the prefix give a warning', async () => {
  const host = remote({ gpus: [H100] }, 'enter');
  host.write({ 'remote/env': '#!/bin/sh\nexit 1\n' });
  expect(caveatsOf(await host.open({ probePrefix: 'enter box' }))).toMatch(/^warning: `enter box env` failed/);
});

test('a prefix that runs the probe once for each task does not multiply the GPUs', async () => {
  const host = machine({ gpus: [H100, H100] }, { 'bin/srun': '#!/bin/sh\n"$@" && "$@"\n' });
  expect((await host.open({ probePrefix: 'srun' })).key).toBe('2x NVIDIA H100 PCIe 80GB');
});
