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
  withUnits,
} from './device.ts';
import { jsonOf, type Probe, type ProbeOutput } from './probe.ts';

/** The power limit (`ppt_violation_status`) is left out: it is normal under load. */
const SLOWDOWNS: [field: string, reason: string][] = [
  ['prochot_violation_status', 'hardware slowdown'],
  ['socket_thermal_violation_status', 'thermal slowdown'],
  ['hbm_thermal_violation_status', 'memory thermal slowdown'],
  ['vr_thermal_violation_status', 'voltage regulator thermal slowdown'],
];

export async function detectWithAmdSmi(probe: Probe): Promise<Inventory | undefined> {
  const answer = await probe.run('amd-smi', 'static', '--json');
  if (answer.missing) return undefined;
  const cards = cardsOf(answer);
  return {
    devices: amdDevices(
      cards.map((card) => ({
        index: card.gpu,
        name: textAt(card, 'asic', 'market_name'),
        pciId: textAt(card, 'asic', 'device_id'),
        serial: textAt(card, 'asic', 'asic_serial'),
        // Its "MB" are MiB.
        memoryMiB: figureAt(card, 'vram', 'size'),
      })),
    ),
    driver: textAt(cards[0], 'driver', 'version') ?? textAt(cards[0], 'driver', 'driver_version'),
    powerLimits: async (mine) =>
      mine.map(({ index }) => {
        const limit = cards.find(({ gpu }) => gpu === index)?.limit;
        return figureAt(limit, 'ppt0', 'socket_power_limit') ?? figureAt(limit, 'socket_power');
      }),
    sensors,
  };
}

function sensors(probe: Probe, mine: Device[]): Sensors {
  return {
    async read(): Promise<DeviceState[]> {
      const cards = cardsOf(await probe.run('amd-smi', 'metric', '--json'));
      return mine.map((device) => {
        const card = cards.find(({ gpu }) => gpu === device.index);
        if (!card) return lostState(device);
        const told = SLOWDOWNS.map(([field, reason]) => ({ status: textAt(card, 'throttle', field), reason }));
        return {
          label: labelOf(device),
          lost: false,
          usedMiB: figureAt(card, 'mem_usage', 'used_vram'),
          slowdowns: told.some(({ status }) => status)
            ? told.filter(({ status }) => status === 'ACTIVE').map(({ reason }) => reason)
            : undefined,
          figures: withUnits(
            [figureAt(card, 'clock', 'gfx_0', 'clk'), 'MHz'],
            [figureAt(card, 'temperature', 'hotspot'), '°C'],
            [figureAt(card, 'power', 'socket_power'), 'W'],
          ),
        };
      });
    },
    async processes(): Promise<GpuProcess[]> {
      const cards = cardsOf(await probe.run('amd-smi', 'process', '--json'));
      return mine.flatMap((device) => {
        const listed = cards.find(({ gpu }) => gpu === device.index)?.process_list;
        return (
          (Array.isArray(listed) ? listed : [])
            .map((entry) => at(entry, ['process_info']))
            // A process that holds no memory here has only opened the driver, and is listed under every card.
            .filter((process) => figureAt(process, 'memory_usage', 'vram_mem'))
            .map((process) => gpuProcess(device, String(at(process, ['pid'])), textAt(process, 'name')))
        );
      });
    },
  };
}

/** ROCm 7 wraps the list that ROCm 6 prints bare. */
function cardsOf(answer: ProbeOutput): { gpu: number; [section: string]: unknown }[] {
  const cards = z.array(z.looseObject({ gpu: z.number() })).min(1);
  return jsonOf(answer, z.union([cards, z.object({ gpu_data: cards }).transform(({ gpu_data }) => gpu_data)]));
}

/** Any section may be the string `N/A` instead. */
function at(data: unknown, path: string[]): unknown {
  return path.reduce((inner, key) => (inner instanceof Object ? Reflect.get(inner, key) : undefined), data);
}

function textAt(data: unknown, ...path: string[]): string | undefined {
  const found = at(data, path);
  return typeof found === 'string' ? knownOf(found) : undefined;
}

/** A figure is `{value, unit}`, or in early versions a number or text. */
function figureAt(data: unknown, ...path: string[]): number | undefined {
  return figureOf(at(data, [...path, 'value']) ?? at(data, path));
}
