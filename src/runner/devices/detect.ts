import { InputError } from '../../model/errors.ts';
import type { Caveat } from '../../model/run.ts';
import { quote } from '../../model/text.ts';
import { amd } from './amd.ts';
import { apple } from './apple.ts';
import type { Device, Inventory, Vendor } from './device.ts';
import type { DeviceSetOptions } from './device-set.ts';
import { nvidia } from './nvidia.ts';
import type { Probe } from './probe.ts';
import { qualcomm } from './qualcomm.ts';
import { entriesOf, select } from './visible.ts';

/** The first that has a device for this job is taken. */
const VENDORS = [nvidia, amd, qualcomm, apple];

export interface Detection {
  inventory: Inventory | undefined;
  mine: Device[];
  env: Record<string, string>;
  /** A variable that confines this job, but does not pass the prefix. `mine` may then hold neighbours' devices. */
  dropped?: string | undefined;
  caveats: Caveat[];
}

export async function detect(probe: Probe, { devices, env }: DeviceSetOptions): Promise<Detection> {
  const caveats: Caveat[] = [];
  for (const vendor of VENDORS) {
    const inventory = await vendor.detect(probe, devices ?? env.CUDA_VISIBLE_DEVICES);
    if (!inventory || inventory.devices.length === 0) continue;
    if (devices !== undefined) {
      const mine = named(inventory.devices, devices);
      return { inventory, mine, env: vendor.confine(mine, entriesOf(devices)), caveats };
    }
    // A prefix decides what its command sees: srun sets these variables, and docker exec and ssh drop ours.
    const variables = probe.prefix ? await remoteVariables(probe, caveats) : env;
    const mine = visible(vendor, inventory.devices, variables, caveats);
    const dropped = vendor.filters.flat().find((name) => env[name] !== undefined && variables[name] === undefined);
    if (mine.length > 0) return { inventory, mine, env: {}, dropped, caveats };
  }
  if (devices !== undefined) {
    throw new InputError(
      `\`devices\` is "${devices}", but no accelerator was found. Put the vendor's tool (such as nvidia-smi) on PATH, or set \`hardware\` to name the machine yourself.`,
    );
  }
  return { inventory: undefined, mine: [], env: {}, caveats };
}

function named(all: Device[], list: string): Device[] {
  const { mine, invalid } = select(all, list);
  if (invalid === undefined && mine.length > 0) return mine;
  const present = all.map(
    ({ index, id, name, variant }) => `\n  ${index}: ${[name, variant].join(' ').trim()} (${id})`,
  );
  throw new InputError(
    `\`devices\` is "${list}", but "${invalid ?? list}" names no device, several, or one that is already listed. Give indices or UUIDs of these:${present.join('')}`,
  );
}

function visible(vendor: Vendor, all: Device[], variables: NodeJS.ProcessEnv, caveats: Caveat[]): Device[] {
  let mine = all;
  for (const group of vendor.filters) {
    const name = group.find((candidate) => variables[candidate] !== undefined);
    if (name === undefined) continue;
    const list = variables[name] ?? '';
    const setting = quote(`${name}=${list}`);
    // A second filter counts among the devices that the first one left.
    const left = mine;
    const selection = left === all ? select(all, list) : select(left, list, (device) => left.indexOf(device));
    mine = selection.mine;
    const onPurpose = selection.invalid === undefined || selection.invalid === '-1';
    if (!onPurpose || mine.length === 0) {
      const cause = onPurpose ? '' : ', since one of its entries names no device of this machine';
      const text = `${setting} leaves this job ${mine.length} of ${all.length} devices${cause}.`;
      caveats.push({ level: onPurpose ? 'note' : 'warning', text });
    }
    const mixed = new Set(all.map((device) => device.name)).size > 1;
    if (
      vendor === nvidia &&
      mixed &&
      /^\d/.test(list) &&
      mine.length < all.length &&
      variables.CUDA_DEVICE_ORDER !== 'PCI_BUS_ID'
    ) {
      const text = `${setting} may mean other GPUs to CUDA than the key names, since this machine mixes models. Set \`CUDA_DEVICE_ORDER=PCI_BUS_ID\`, or use UUIDs or \`devices\`.`;
      caveats.push({ level: 'warning', text });
    }
  }
  return mine;
}

async function remoteVariables(probe: Probe, caveats: Caveat[]): Promise<NodeJS.ProcessEnv> {
  const { code, command, stdout } = await probe.run('env');
  if (code !== 0) {
    const text = `${quote(command)} failed, so the key counts every device behind \`probe-prefix\`. If this job has only some, set \`devices\`.`;
    caveats.push({ level: 'warning', text });
  }
  const found = stdout.matchAll(/^(\w+_VISIBLE_DEVICES|CUDA_DEVICE_ORDER)=(.*)/gm);
  return Object.fromEntries([...found].map(([, name, value]) => [name, value]));
}
