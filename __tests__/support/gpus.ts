import { existsSync, readdirSync, renameSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { openDeviceSet } from '../../src/runner/devices/open.ts';
import { project } from './cli.ts';

export const H100 = { name: 'NVIDIA H100 PCIe', memory: 81559 };
export const L4 = { name: 'NVIDIA L4', memory: 23034 };

export const uuid = (index) => `GPU-${index}a1b2c3d-0000-4000-8000-00000000000${index}`;

/** A stand-in for a tool that always prints the same. */
export function printing(output, code = 0) {
  return `#!/bin/sh\ncat <<'END'\n${typeof output === 'string' ? output : JSON.stringify(output)}\nEND\nexit ${code}\n`;
}

/**
 * A project whose PATH has only a few shell tools and stand-ins, so that no test reaches a real device.
 * `host` is the state of the nvidia-smi stand-in, which is installed in `folder` when there is one.
 */
export function machine(host, files = {}, folder = 'bin') {
  const box = project({ 'bin/.keep': '', calls: '' });
  const script = join(import.meta.dirname, 'nvidia-smi.mjs');
  if (host)
    box.write({ [`${folder}/nvidia-smi`]: `#!/bin/sh\nexec '${process.execPath}' '${script}' '${box.dir}' "$@"\n` });
  box.write(files);
  for (const tool of ['bash', 'sh', 'cat', 'env', 'sleep', 'touch', 'rm']) {
    const found = process.env.PATH.split(delimiter)
      .map((dir) => join(dir, tool))
      .find(existsSync);
    symlinkSync(found, box.path(`bin/${tool}`));
  }
  const logged = [];
  const note = (line) => logged.push(line);
  const cancel = new AbortController();
  const self = {
    ...box,
    env: { PATH: box.path('bin'), RUNNER_NAME: 'rack-7' },
    logged,
    cancel: () => cancel.abort(),
    set({ gpus, ...rest }) {
      box.write({ 'host.new': { ...rest, gpus: gpus.map((gpu, index) => ({ index, uuid: uuid(index), ...gpu })) } });
      renameSync(box.path('host.new'), box.path('host.json'));
    },
    /** The arguments of the calls to nvidia-smi that hold `text`. */
    calls: (text = '') =>
      box
        .read('calls')
        .split('\n')
        .filter((call) => call !== '' && call.includes(text)),
    /** MHz by GPU index. */
    locks: () =>
      Object.fromEntries(
        readdirSync(box.dir)
          .filter((name) => name.startsWith('locked-'))
          .map((name) => [name.slice('locked-'.length), Number(box.read(name))]),
      ),
    open: ({ env, health, ...options } = {}) =>
      openDeviceSet({
        env: { ...self.env, ...env },
        health: { allow: [], retries: 0, wait: 0, ...health },
        log: { info: note, warn: note, output: note },
        signal: cancel.signal,
        ...options,
      }),
  };
  if (host) self.set(host);
  return self;
}

export function caveatsOf(deviceSet) {
  return deviceSet.caveats.map(({ level, text }) => `${level}: ${text}`).join('\n');
}
