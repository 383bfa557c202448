import { type Device, figureOf, type Inventory, knownOf, type Vendor } from './device.ts';
import { nvidiaSensors } from './nvidia-sensors.ts';
import { query } from './nvidia-smi.ts';
import { outputOf, type Probe, ProbeError, unusable } from './probe.ts';

const IDENTITY = ['index', 'uuid', 'name', 'memory.total'] as const;
/** Driver 610 deprecates `driver_version` for `kmd_version`. A driver from before MIG refuses that field. */
const EXTRAS = [
  ['driver_version', 'mig.mode.current'],
  ['kmd_version', 'mig.mode.current'],
  ['driver_version'],
] as const;
type Field = (typeof IDENTITY)[number] | (typeof EXTRAS)[number][number];

export const nvidia: Vendor = {
  filters: [['CUDA_VISIBLE_DEVICES']],
  detect,
  // Indices stay indices, since some engines cannot read UUIDs here. The order makes CUDA count as nvidia-smi does.
  confine: (mine, entries) => ({
    CUDA_VISIBLE_DEVICES: mine
      .map(({ id, card }, at) => (card || /\D/.test(entries[at] ?? '') ? id : entries[at]))
      .join(),
    CUDA_DEVICE_ORDER: 'PCI_BUS_ID',
  }),
};

async function detect(probe: Probe, wanted: string | undefined): Promise<Inventory | undefined> {
  let { answer, rows } = await query<Field>(probe, 'gpu', [...IDENTITY, ...EXTRAS[0]]);
  if (answer.missing) return undefined;
  for (const extras of EXTRAS.slice(1)) {
    if (answer.code !== 0) ({ answer, rows } = await query<Field>(probe, 'gpu', [...IDENTITY, ...extras]));
  }
  const understood = rows.every((row) => /^\d+$/.test(row.index) && knownOf(row.name));
  if (answer.code !== 0 || rows.length === 0 || !understood) throw unusable(answer);

  const cards = rows.map(
    (row): Device => ({
      vendor: 'nvidia',
      index: Number(row.index),
      id: /^[\w-]+$/.test(row.uuid) ? row.uuid : row.index,
      name: row.name,
      memoryMiB: figureOf(row['memory.total']) ?? null,
    }),
  );
  const split = rows.filter((row) => row['mig.mode.current'] === 'Enabled').map((row) => Number(row.index));
  const listing = split.length > 0 || /MIG-/i.test(wanted ?? '') ? outputOf(await probe.run('nvidia-smi', '-L')) : '';
  const devices = cards.flatMap((card) => {
    const instances = instancesOf(card, listing);
    return instances.length > 0 || split.includes(card.index) ? instances : card;
  });
  if (devices.length === 0) throw new ProbeError('MIG is enabled, but `nvidia-smi -L` lists no instance');

  return {
    devices,
    driver: knownOf(rows[0]?.driver_version ?? rows[0]?.kmd_version),
    toolkit: await toolkitOf(probe),
    async powerLimits(mine): Promise<(number | undefined)[]> {
      const limits = probe.queues ? [] : (await query(probe, 'gpu', ['index', 'power.limit'])).rows;
      return mine.map(({ index }) => figureOf(limits.find((row) => row.index === String(index))?.['power.limit']));
    },
    sensors: (sampler, mine) => nvidiaSensors(sampler, mine, cards.length),
  };
}

/** `nvidia-smi -L` lists a card's MIG instances below it. */
function instancesOf(card: Device, listing: string): Device[] {
  const block = listing.split(/^(?=GPU \d+:)/m).find((text) => text.startsWith(`GPU ${card.index}:`)) ?? '';
  return [...block.matchAll(/^\s+(MIG \S+)\s+Device\s+\d+: \(UUID: ([^)\s]+)\)/gm)].map(([, variant, id = '']) => ({
    ...card,
    id,
    // The profile gives the instance's memory.
    memoryMiB: null,
    variant,
    card: card.id,
  }));
}

/** The "CUDA Version" of nvidia-smi would not do: it is the newest that the driver supports. */
async function toolkitOf(probe: Probe): Promise<string | undefined> {
  if (probe.queues) return undefined;
  const version = /, V(\d+(?:\.\d+)+)/.exec((await probe.run('nvcc', '--version')).stdout)?.[1];
  return version && `CUDA ${version}`;
}
