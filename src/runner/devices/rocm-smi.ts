import * as z from 'zod';
import { amdDevices } from './amd-card.ts';
import {
  type Device,
  type DeviceState,
  figureOf,
  type GpuProcess,
  gpuProcess,
  type Inventory,
  knownOf,
  labelOf,
  lostState,
  type Sensors,
} from './device.ts';
import { jsonOf, outputOf, type Probe, type ProbeOutput, unusable } from './probe.ts';

export async function detectWithRocmSmi(probe: Probe): Promise<Inventory | undefined> {
  const answer = await probe.run(
    'rocm-smi',
    '--showid',
    '--showuniqueid',
    '--showproductname',
    '--showmeminfo',
    'vram',
    '--showdriverversion',
    '--json',
  );
  if (answer.missing) return undefined;
  const sections = sectionsOf(answer);
  const cards = [...sections].flatMap(([section, fields]) => {
    if (!/^card\d+$/.test(section)) return [];
    const bytes = figureOf(fields.get('vram total memory (b)'));
    return {
      index: Number(section.slice('card'.length)),
      name: knownOf(fields.get('card series')) ?? fields.get('device name'),
      pciId: fields.get('device id') ?? fields.get('gpu id'),
      serial: fields.get('unique id'),
      memoryMiB: bytes && Math.round(bytes / 2 ** 20),
    };
  });
  if (cards.length === 0) throw unusable(answer);
  return {
    devices: amdDevices(cards),
    driver: knownOf(sections.get('system')?.get('driver version')),
    async powerLimits(mine): Promise<(number | undefined)[]> {
      const limits = probe.queues ? undefined : sectionsOf(await probe.run('rocm-smi', '--showmaxpower', '--json'));
      return mine.map(({ index }) => figureOf(limits?.get(`card${index}`)?.get('max graphics package power (w)')));
    },
    sensors,
  };
}

function sensors(probe: Probe, mine: Device[]): Sensors {
  return {
    // It gives no reason for a slowdown, so a sample only shows that the card still answers.
    async read(): Promise<DeviceState[]> {
      const sections = sectionsOf(await probe.run('rocm-smi', '--showtemp', '--showmeminfo', 'vram', '--json'));
      return mine.map((device) => {
        const fields = sections.get(`card${device.index}`);
        if (!fields) return lostState(device);
        const bytes = figureOf(fields.get('vram total used memory (b)'));
        return {
          label: labelOf(device),
          lost: false,
          slowdowns: undefined,
          figures: [],
          usedMiB: bytes && Math.round(bytes / 2 ** 20),
        };
      });
    },
    async processes(): Promise<GpuProcess[]> {
      const text = outputOf(await probe.run('rocm-smi', '--showpidgpus'));
      return [...text.matchAll(/^PID (\d+) is using \d+ DRM device\(s\):\s+([\d ]+)/gm)].flatMap(
        ([, pid = '', cards = '']) =>
          mine.filter(({ index }) => cards.split(' ').includes(String(index))).map((device) => gpuProcess(device, pid)),
      );
    },
  };
}

/** Fields are in lower case, since versions differ in that. */
function sectionsOf(answer: ProbeOutput): Map<string, Map<string, string>> {
  const sections = jsonOf(answer, z.record(z.string(), z.record(z.string(), z.coerce.string())));
  return new Map(
    Object.entries(sections).map(([section, fields]) => [
      section,
      new Map(Object.entries(fields).map(([field, value]) => [field.toLowerCase(), value])),
    ]),
  );
}
