import {
  type Device,
  type DeviceState,
  figureOf,
  type GpuProcess,
  type Inventory,
  labelOf,
  lostState,
  type Sensors,
  type Vendor,
} from './device.ts';
import { outputOf, type ProbeOutput, unusable } from './probe.ts';

/** The SDK does not put it on PATH. */
const TOOLS = ['qaic-util', '/opt/qti-aic/tools/qaic-util'];

type Fields = Map<string, string>;

export const qualcomm: Vendor = {
  filters: [['QAIC_VISIBLE_DEVICES']],
  async detect(probe): Promise<Inventory | undefined> {
    for (const tool of TOOLS) {
      const answer = await probe.run(tool, '-q');
      if (!answer.missing) return inventoryOf(tool, answer);
    }
    return undefined;
  },
  confine: (mine) => ({ QAIC_VISIBLE_DEVICES: mine.map(({ index }) => index).join() }),
};

function inventoryOf(tool: string, answer: ProbeOutput): Inventory {
  const cards = cardsOf(answer);
  const broken = new Map<Device, string>();
  const devices = [...cards].map(([index, fields]) => {
    const memory = fields.get('Dram Total') ?? '';
    const size = figureOf(memory);
    const cores = figureOf(fields.get('Nsp Total'));
    const device: Device = {
      vendor: 'qualcomm',
      index,
      id: String(index),
      // The tool prints no product name.
      name: `Qualcomm Cloud AI ${/\ba080\b/.test(fields.get('PCI Info') ?? '') ? 80 : 100}`,
      memoryMiB: size ? Math.round(memory.endsWith('KB') ? size / 1024 : size) : null,
      variant: cores ? `${cores} NSP` : undefined,
    };
    if (!isReady(fields)) broken.set(device, `${labelOf(device)} has the status ${fields.get('Status')}`);
    return device;
  });
  return {
    devices,
    broken,
    driver: [...cards.values()].find(isReady)?.get('FW Version'),
    toolkit: /^LRT QC_IMAGE_VERSION: *(\S+)/m.exec(answer.stdout)?.[1],
    sensors: (sampler, mine) => sensors(() => sampler.run(tool, '-q'), mine),
  };
}

function sensors(ask: () => Promise<ProbeOutput>, mine: Device[]): Sensors {
  return {
    async read(): Promise<DeviceState[]> {
      const cards = cardsOf(await ask());
      return mine.map((device) =>
        isReady(cards.get(device.index))
          ? { label: labelOf(device), lost: false, slowdowns: undefined, figures: [] }
          : lostState(device),
      );
    },
    // It lists no processes, but a loaded network holds cores.
    async processes(): Promise<GpuProcess[]> {
      const cards = cardsOf(await ask());
      return mine.flatMap((device) => {
        const fields = cards.get(device.index);
        const taken = Number(fields?.get('Nsp Total')) - Number(fields?.get('Nsp Free'));
        return taken > 0 ? { label: labelOf(device), who: `${taken} NSPs taken on QID ${device.index}` } : [];
      });
    },
  };
}

function isReady(fields: Fields | undefined): boolean {
  return fields?.get('Status') === 'Ready';
}

/** Each `QID n` line is followed by indented `Field:value` lines. */
function cardsOf(answer: ProbeOutput): Map<number, Fields> {
  const blocks = outputOf(answer)
    .split(/^QID +(?=\d)/m)
    .slice(1);
  if (blocks.length === 0) throw unusable(answer);
  return new Map(
    blocks.map((block) => [
      Number.parseInt(block, 10),
      new Map(
        [...block.matchAll(/^[ \t]+([^:\n]+):(.*)/gm)].map(([, field = '', value = '']) => [field, value.trim()]),
      ),
    ]),
  );
}
