import { quote } from '../../model/text.ts';
import type { Probe } from './probe.ts';

/** An accelerator, or a MIG instance of one. Plain data. */
export interface Device {
  vendor: 'nvidia' | 'amd' | 'qualcomm' | 'apple';
  /** As the vendor's tool numbers it. */
  index: number;
  /** The UUID, or the index where the vendor has none. */
  id: string;
  /** The vendor's own name. */
  name: string;
  /** As reported. Null when unknown. */
  memoryMiB: number | null;
  /** What tells it from others of the same name and memory: `MIG 1g.10gb`, `16 NSP`. */
  variant?: string | undefined;
  /** For a MIG instance, the UUID of its card. */
  card?: string | undefined;
}

/** One sample of one card's sensors. */
export interface DeviceState {
  /** For people: `GPU 1 (NVIDIA L4)`. */
  label: string;
  /** The card does not answer. */
  lost: boolean;
  /** Why it runs slower than it should. Empty when healthy, undefined when its tool cannot tell. */
  slowdowns: string[] | undefined;
  /** Clocks, temperature and power, each with its unit. */
  figures: string[];
  /** Memory in use. Undefined when the tool cannot tell, or it may be a neighbour's. */
  usedMiB?: number | undefined;
}

/** A process on one of the job's devices. */
export interface GpuProcess {
  label: string;
  /** For people, and the same for as long as the process stays. */
  who: string;
}

/** Each method rejects when its tool gives no usable answer. */
export interface Sensors {
  read(): Promise<DeviceState[]>;
  processes?(): Promise<GpuProcess[]>;
}

/** What one vendor's tool found on the machine. */
export interface Inventory {
  devices: Device[];
  driver?: string | undefined;
  toolkit?: string | undefined;
  /** What is wrong with those devices that the tool lists but that cannot work. */
  broken?: Map<Device, string>;
  /** In watts, for each of the devices whose tool tells it. */
  powerLimits?(mine: Device[]): Promise<(number | undefined)[]>;
  sensors?(sampler: Probe, mine: Device[]): Sensors;
}

export interface Vendor {
  /** The variables that hide devices, in the order that its runtime applies them. Of each group, the first that is set counts. */
  filters: string[][];
  /** Undefined when the vendor's tool is not installed. */
  detect(probe: Probe, wanted: string | undefined): Promise<Inventory | undefined>;
  /** The variables that confine a command to `mine`, which the user wrote as `entries`. */
  confine(mine: Device[], entries: string[]): Record<string, string>;
}

export function labelOf({ vendor, index, name }: Device): string {
  return `${vendor === 'qualcomm' ? 'QID' : 'GPU'} ${index} (${name})`;
}

export function lostState(device: Device): DeviceState {
  return { label: labelOf(device), lost: true, slowdowns: [], figures: [] };
}

/** Keeps only the program's name: its path and arguments are someone else's, and may reach a public comment. */
export function gpuProcess(device: Device, pid: string, command = ''): GpuProcess {
  const program = command.split(' ')[0]?.split('/').at(-1);
  return { label: labelOf(device), who: program ? `${quote(program)} with pid ${pid}` : `pid ${pid}` };
}

/** Undefined for `N/A`, `[N/A]`, `[Not Supported]` and the like. */
export function knownOf(field: string | undefined): string | undefined {
  return !field || /^(?:\[.*\]|N\/A)$/.test(field) ? undefined : field;
}

/** The number that a field starts with. Undefined for `[N/A]` and its kin. */
export function figureOf(field: unknown): number | undefined {
  const figure = Number.parseFloat(String(field));
  return Number.isFinite(figure) ? figure : undefined;
}

/** Leaves out the figures that are unknown. */
export function withUnits(...figures: [figure: number | undefined, unit: string][]): string[] {
  return figures.flatMap(([figure, unit]) => (figure === undefined ? [] : `${Math.round(figure)} ${unit}`));
}
