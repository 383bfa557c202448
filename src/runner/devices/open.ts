import { hostname } from 'node:os';
import { InputError } from '../../model/errors.ts';
import type { Caveat, Machine } from '../../model/run.ts';
import { quote } from '../../model/text.ts';
import { localCpu, remoteCpu } from './cpu.ts';
import { detect } from './detect.ts';
import type { Device, Inventory } from './device.ts';
import type { DeviceSet, DeviceSetOptions } from './device-set.ts';
import { openMonitor, UNMONITORED } from './health.ts';
import { keyOf } from './key.ts';
import { isInstalled, openProbe, ProbeError } from './probe.ts';

const SAMPLE_TIMEOUT_MS = 10_000;

/** Throws an InputError when a probe is installed but fails or hangs, and when `devices` names something that is not there. */
export async function openDeviceSet(given: DeviceSetOptions): Promise<DeviceSet> {
  const options = {
    ...given,
    devices: given.devices?.trim() || undefined,
    probePrefix: given.probePrefix?.trim() || undefined,
  };
  const host = options.host || options.env.RUNNER_NAME || hostname();
  const key = options.hardware?.trim();
  if (key) return givenDeviceSet(key, host, options);
  try {
    return await detectedDeviceSet(host, options);
  } catch (error) {
    if (options.signal.aborted) throw new InputError('The job was cancelled before anything was measured.');
    if (!(error instanceof ProbeError)) throw error;
    const suspect = options.probePrefix ? '`probe-prefix` and the driver behind it' : 'the driver';
    throw new InputError(
      `Cannot tell the hardware of runner ${quote(host)}: ${error.message}. Check ${suspect}, or set \`hardware\` to name the machine yourself.`,
    );
  }
}

function givenDeviceSet(key: string, host: string, { devices, probePrefix, env }: DeviceSetOptions): DeviceSet {
  const cpu = probePrefix ? undefined : localCpu();
  return {
    key,
    hostKey: cpu ? `${key} on ${cpu}` : key,
    cpuOnly: false,
    devices: [],
    machine: known({ host, cpu }),
    // The vendor is unknown. AMD's runtime reads CUDA's variable too.
    env: { PERF_DEVICES: devices ?? env.CUDA_VISIBLE_DEVICES ?? '', ...(devices && { CUDA_VISIBLE_DEVICES: devices }) },
    caveats: [],
    ...UNMONITORED,
  };
}

async function detectedDeviceSet(host: string, options: DeviceSetOptions): Promise<DeviceSet> {
  const { probePrefix, log, signal } = options;
  const probe = openProbe(probePrefix, options.env, { signal, onProbe: options.onProbe });
  const { inventory, mine, env, dropped, caveats } = await detect(probe, options);
  const broken = mine.flatMap((device) => inventory?.broken?.get(device) ?? []);
  if (broken.length > 0) throw new ProbeError(broken.join(', and '));
  const cpu = probePrefix ? await remoteCpu(probe) : localCpu();
  const cpuOnly = mine.length === 0;
  const key = cpuOnly ? cpu : keyOf(mine);
  if (!key)
    throw new ProbeError(`no accelerator was found, and \`${probe.line(['cat', '/proc/cpuinfo'])}\` names no CPU`);

  const topics = new Set<string>();
  const caveat = (topic: string, added: Caveat): void => {
    if (!topics.has(topic)) caveats.push(added);
    topics.add(topic);
  };
  if (cpuOnly && !probePrefix && onSlurm(options.env)) {
    caveats.push({
      level: 'warning',
      text: `No accelerator was found on this Slurm host, so the hardware key is its CPU. If the benchmarks run on other nodes, different GPUs would share one baseline: set \`slurm\` (such as \`--nodes=1 --gpus=1\`) or \`hardware\`.`,
    });
  }
  const sensors = probe.queues ? undefined : inventory?.sensors?.(probe.with({ timeout: SAMPLE_TIMEOUT_MS }), mine);
  if (probe.queues && inventory?.sensors) {
    caveats.push({
      level: 'note',
      text: "Device health was not checked: each probe through `probe-prefix` would queue for an allocation other than the benchmark's. Set `slurm` in its place.",
    });
  }
  return {
    key,
    hostKey: cpuOnly || !cpu ? key : `${key} on ${cpu}`,
    cpuOnly,
    devices: mine,
    machine: known({
      host,
      cpu,
      driver: inventory?.driver,
      toolkit: inventory?.toolkit,
      power: await powerOf(inventory, mine),
    }),
    // A scheduler may give the benchmark other devices than it gave the probe.
    env: { PERF_DEVICES: probe.queues ? '' : mine.map(({ id }) => id).join(), ...env },
    caveats,
    controls: { probe, log, dropped },
    ...(sensors ? openMonitor(sensors, { ...options, host, caveat }) : UNMONITORED),
  };
}

/** `700 W`, or the distinct limits in rising order, so that which card has which makes no difference. */
async function powerOf(inventory: Inventory | undefined, mine: Device[]): Promise<string> {
  const limits = await inventory?.powerLimits?.(mine).catch((error) => {
    // Some cards have no limit to tell.
    if (!(error instanceof ProbeError)) throw error;
    return [];
  });
  const watts = (limits ?? []).flatMap((limit) => (limit ? Math.round(limit) : []));
  return [...new Set(watts)]
    .sort((a, b) => a - b)
    .map((limit) => `${limit} W`)
    .join(', ');
}

function onSlurm(env: NodeJS.ProcessEnv): boolean {
  return (
    Object.keys(env).some((name) => name.startsWith('SLURM_')) || isInstalled('srun', env) || isInstalled('sbatch', env)
  );
}

function known(facts: Record<string, string | undefined>): Machine {
  return Object.fromEntries(Object.entries(facts).filter((fact): fact is [string, string] => Boolean(fact[1])));
}
