import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../model/errors.ts';
import { quote } from '../../model/text.ts';
import type { Journal } from '../process/journal.ts';
import { type Device, figureOf, labelOf } from './device.ts';
import type { DeviceSet } from './device-set.ts';
import { query } from './nvidia-smi.ts';
import { type Argv, outputOf, type Probe, unusable } from './probe.ts';

/** The share of a card's highest clock that `lock-clocks: true` takes. At the highest, the power cap overrides a lock. */
const SUSTAINABLE = 0.7;
/** Cards take the nearest of their own steps, which are at most this far apart. */
const STEP_MHZ = 15;
/** The reading follows a lock only after some seconds. */
const SETTLE_MS = 5000;
const POLL_MS = 250;
/** Within the time that GitHub gives a cancelled step. */
const RESTORE_TIMEOUT_MS = 5000;
const EXIT_NO_PERMISSION = 4;

/**
 * Locks the graphics clock of all of the job's GPUs, or of none and adds a warning to `deviceSet.caveats`.
 * Returns the function that restores them. Neither rejects, and what could not be restored stays in the journal.
 */
export async function lockClocks(
  deviceSet: DeviceSet,
  setting: true | number,
  journal: Journal,
): Promise<() => Promise<void>> {
  const host = quote(deviceSet.machine.host ?? '');
  /** The devices that may be locked, each with the function that removes it from the journal. */
  const touched = new Map<Device, () => void>();

  async function restore(): Promise<void> {
    if (!deviceSet.controls) return;
    const { probe, log } = deviceSet.controls;
    const uncancellable = probe.with({ signal: undefined, timeout: RESTORE_TIMEOUT_MS });
    await Promise.all(
      [...touched].map(async ([device, forget]) => {
        try {
          outputOf(await uncancellable.run(...resetOf(device)));
          forget();
          touched.delete(device);
        } catch (error) {
          log.warn(`The clock of ${labelOf(device)} on runner ${host} may still be locked: ${messageOf(error)}.`);
        }
      }),
    );
  }

  try {
    const probe = probeFor(deviceSet);
    const targets = await targetsOf(probe, deviceSet.devices, setting);
    for (const [device, mhz] of targets) {
      const what = `the reset of the clock of ${labelOf(device)}`;
      const forget = journal.add({ what, command: probe.line(resetOf(device)), cwd: process.cwd() });
      touched.set(device, forget);
      const answer = await probe.run('nvidia-smi', '-i', device.id, '-lgc', `${mhz},${mhz}`);
      const refusal = refusalOf(device, answer.code, answer.stdout + answer.stderr);
      if (refusal) {
        forget();
        touched.delete(device);
        throw new Error(refusal);
      }
      outputOf(answer);
    }
    await confirm(probe, targets);
    deviceSet.machine.clocks = `locked at ${[...new Set(targets.values())].sort((a, b) => a - b).join(' and ')} MHz`;
  } catch (error) {
    await restore();
    deviceSet.machine.clocks = touched.size > 0 ? 'partly locked' : 'unlocked';
    const text = `Clocks are ${deviceSet.machine.clocks} on runner ${host} despite \`lock-clocks\`: ${messageOf(error)}.`;
    deviceSet.caveats.push({ level: 'warning', text });
  }
  return restore;
}

function resetOf({ id }: Device): Argv {
  return ['nvidia-smi', '-i', id, '-rgc'];
}

function probeFor({ controls, devices }: DeviceSet): Probe {
  if (!controls) throw new Error('`hardware` is set, which skips every probe, or the job has several nodes');
  if (devices[0]?.vendor !== 'nvidia') throw new Error('only NVIDIA GPUs can be locked, and this job has none');
  if (controls.probe.queues) throw new Error("`probe-prefix` would lock an allocation other than the benchmark's");
  if (controls.dropped) {
    throw new Error(
      `\`probe-prefix\` drops \`${controls.dropped}\`, so other jobs' GPUs could be locked. Set \`devices\``,
    );
  }
  if (devices.some(({ card }) => card)) throw new Error('a MIG instance shares its clock with the rest of its card');
  return controls.probe;
}

/** Why nothing was changed. A card that cannot lock makes nvidia-smi say so and exit with 0. */
function refusalOf(device: Device, code: number | null, said: string): string | undefined {
  if (code === EXIT_NO_PERMISSION || /permission/i.test(said)) {
    return `its user has no permission to change the clocks of ${labelOf(device)}. That takes root, and in a container also CAP_SYS_ADMIN`;
  }
  return /not supported/i.test(said) ? `${labelOf(device)} does not support locked clocks` : undefined;
}

async function targetsOf(probe: Probe, devices: Device[], setting: true | number): Promise<Map<Device, number>> {
  const highest = await clocksOf(probe, devices, 'clocks.max.sm');
  return new Map(
    devices.map((device) => {
      const max = highest.get(device);
      if (setting !== true) {
        if (max && setting > max) throw new Error(`${labelOf(device)} reaches only ${max} MHz, not ${setting}`);
        return [device, setting];
      }
      if (!max) throw new Error(`${labelOf(device)} does not report its highest clock. Give the clock in MHz`);
      return [device, Math.floor((max * SUSTAINABLE) / STEP_MHZ) * STEP_MHZ];
    }),
  );
}

/** The driver cannot be asked for its lock, so this reads the clock itself. */
async function confirm(probe: Probe, targets: Map<Device, number>): Promise<void> {
  const deadline = performance.now() + SETTLE_MS;
  for (;;) {
    const clocks = await clocksOf(probe, [...targets.keys()], 'clocks.sm');
    const offTarget = [...targets].find(([device, mhz]) => Math.abs((clocks.get(device) ?? 0) - mhz) > STEP_MHZ);
    if (!offTarget) return;
    if (performance.now() > deadline) {
      const [device, mhz] = offTarget;
      throw new Error(
        `the lock did not take: ${labelOf(device)} runs at ${clocks.get(device) ?? 'an unknown number of'} MHz, not ${mhz}. Check that persistence mode is on`,
      );
    }
    await sleep(POLL_MS);
  }
}

async function clocksOf(
  probe: Probe,
  devices: Device[],
  field: 'clocks.sm' | 'clocks.max.sm',
): Promise<Map<Device, number | undefined>> {
  const { answer, rows } = await query(probe, 'gpu', ['index', field]);
  if (answer.code !== 0) throw unusable(answer);
  return new Map(
    devices.map((device) => [device, figureOf(rows.find(({ index }) => index === String(device.index))?.[field])]),
  );
}
