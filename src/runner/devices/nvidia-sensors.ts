import {
  type Device,
  type DeviceState,
  figureOf,
  type GpuProcess,
  gpuProcess,
  knownOf,
  labelOf,
  lostState,
  type Sensors,
  withUnits,
} from './device.ts';
import { query } from './nvidia-smi.ts';
import { type Probe, unusable } from './probe.ts';

/** The bits of NVML's throttle mask that are faults. The others say idle, power cap, sync boost or a clock setting. */
const SLOWDOWNS: [bit: bigint, reason: string][] = [
  [0x08n, 'hardware slowdown'],
  [0x20n, 'software thermal slowdown'],
  [0x40n, 'hardware thermal slowdown'],
  [0x80n, 'power brake slowdown'],
];

const STATE = ['index', 'uuid', 'clocks.sm', 'temperature.gpu', 'power.draw'] as const;
/** The older name comes first, since every driver so far takes it. */
const MASKS = ['clocks_throttle_reasons.active', 'clocks_event_reasons.active'] as const;

const LOST =
  /GPU is lost|fallen off the bus|requires reset|Unable to determine the device handle|No devices were found/i;
const EXIT_BAD_FIELD = 2;
const EXIT_OFF_THE_BUS = 15;

export function nvidiaSensors(probe: Probe, mine: Device[], installed: number): Sensors {
  const cards = new Map(mine.map((device) => [device.card ?? device.id, device]));
  // A neighbour's broken card can fail a query of all cards.
  const only = cards.size < installed ? [...cards.keys()] : [];
  let mask: (typeof MASKS)[number] = MASKS[0];
  let memory: 'memory.used'[] = ['memory.used'];

  async function read(): Promise<DeviceState[]> {
    const asked = mask;
    const { answer, rows } = await query(probe, 'gpu', [...STATE, ...memory, asked], only);
    if (answer.code === EXIT_BAD_FIELD && memory.some((field) => (answer.stdout + answer.stderr).includes(field))) {
      memory = [];
      return read();
    }
    if (answer.code === EXIT_BAD_FIELD && asked === MASKS[0]) {
      mask = MASKS[1];
      return read();
    }
    const anyLost = answer.code === EXIT_OFF_THE_BUS || LOST.test(answer.stdout + answer.stderr);
    if (rows.length === 0 && !anyLost) throw unusable(answer);
    return [...cards].map(([id, device]) => {
      const row = rows.find(({ uuid, index }) => uuid === id || index === id);
      if (!row || LOST.test(Object.values(row).join())) return lostState(device);
      const bits = /^0x[\da-f]+$/i.test(row[asked]) ? BigInt(row[asked]) : undefined;
      return {
        label: labelOf(device),
        lost: false,
        usedMiB: device.card ? undefined : figureOf(row['memory.used']),
        slowdowns: bits === undefined ? undefined : SLOWDOWNS.filter(([bit]) => bits & bit).map(([, reason]) => reason),
        figures: withUnits(
          [figureOf(row['clocks.sm']), 'MHz'],
          [figureOf(row['temperature.gpu']), '°C'],
          [figureOf(row['power.draw']), 'W'],
        ),
      };
    });
  }

  async function processes(): Promise<GpuProcess[]> {
    const { answer, rows } = await query(probe, 'compute-apps', ['gpu_uuid', 'pid', 'process_name'], only);
    if (answer.code !== 0) throw unusable(answer);
    // A process in a MIG instance is listed under its card, where it may be a neighbour's. It matches no device here.
    return rows.flatMap(({ gpu_uuid, pid, process_name }) =>
      mine.filter(({ id }) => id === gpu_uuid).map((device) => gpuProcess(device, pid, knownOf(process_name))),
    );
  }

  return { read, processes };
}
