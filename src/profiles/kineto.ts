import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { Host } from './host.ts';
import { isCollective } from './movers.ts';
import {
  type Activity,
  addActivities,
  addTimelines,
  type Entry,
  type Gpu,
  longestFirst,
  NotAProfile,
  type Phase,
  type Profile,
  profileOf,
  sumOf,
  type Timeline,
  timeOf,
} from './profile.ts';
import { steadyKernelTime } from './steady.ts';
import { type Marks, ofBestMarker, phaseAt, stepOf } from './steps.ts';

type Kind = 'kernel' | 'copy' | 'api' | 'operator' | 'frame' | 'annotation';

/** By `cat`. Those with a capital are PyTorch 1's. */
const KINDS = new Map<unknown, Kind>([
  ...['kernel', 'Kernel'].map((cat) => [cat, 'kernel'] as const),
  ...['gpu_memcpy', 'gpu_memset', 'Memcpy', 'Memset'].map((cat) => [cat, 'copy'] as const),
  ...['cuda_runtime', 'cuda_driver', 'xpu_runtime', 'Runtime'].map((cat) => [cat, 'api'] as const),
  ...['cpu_op', 'Operator'].map((cat) => [cat, 'operator'] as const),
  ['python_function', 'frame'],
  ['user_annotation', 'annotation'],
]);

/** Events of other categories need not be built into objects. */
export const isUsedCategory = (cat: string): boolean => KINDS.has(cat);

interface TraceEvent {
  ph?: unknown;
  cat?: unknown;
  name?: unknown;
  ts?: unknown;
  dur?: unknown;
  pid?: unknown;
  tid?: unknown;
  args?: { device?: unknown; stream?: unknown; correlation?: unknown };
}

export interface TraceHeader {
  deviceProperties?: { id?: unknown; name?: string; numSms?: number }[];
  distributedInfo?: { rank?: unknown };
}

const [KERNEL, COPY] = [0, 1];
const FIELDS = { kind: 0, name: 1, start: 2, us: 3, lane: 4, correlation: 5 };
const WIDTH = 6;
const BLOCK = 4096;

/** Takes a trace's events one at a time, and keeps 48 bytes of each kernel and copy. */
export class Trace {
  private readonly blocks: Float64Array[] = [];
  private length = 0;
  private readonly ids = new Map<string, number>();
  private readonly texts: string[] = [];
  private readonly streams = new Map<string, Set<unknown>>();
  private readonly host = new Host();
  /** The number of each API call, by its correlation. */
  private readonly calls = new Map<number, number>();
  private readonly callStarts: number[] = [];
  private readonly steps: Marks = [];
  /** Timestamps pass 1e15, where a double has no room for a duration's fraction. */
  private origin?: number;

  private readonly source: string;

  constructor(source: string) {
    this.source = source;
  }

  add(event: TraceEvent | null): void {
    const kind = KINDS.get(event?.cat);
    if (!event || !kind || event.ph !== 'X') return;
    const [name, time, us] = [String(event.name), Number(event.ts), Number(event.dur)];
    if (!Number.isFinite(time + us)) {
      throw new InputError(`${this.source}: a "${event.cat}" event has no numeric "ts" or "dur". Record it again.`);
    }
    this.origin ??= time;
    const start = time - this.origin;
    if (kind === 'annotation' || kind === 'operator') {
      const step = stepOf(name);
      if (step) this.steps.push({ ...step, start });
      if (step || kind === 'annotation') return;
    }
    const correlation = Number(event.args?.correlation);
    if (kind !== 'kernel' && kind !== 'copy') {
      const call = this.host.add(`${event.pid} ${event.tid}`, kind, name, start, Math.max(us, 0));
      if (call === undefined) return;
      this.callStarts[call] = start;
      if (!Number.isNaN(correlation)) this.calls.set(correlation, call);
      return;
    }
    const lane = String(event.args?.device ?? event.pid);
    this.streams.set(lane, (this.streams.get(lane) ?? new Set()).add(event.args?.stream ?? event.tid));
    const code = kind === 'kernel' ? KERNEL : COPY;
    if (this.length % BLOCK === 0) this.blocks.push(new Float64Array(BLOCK * WIDTH));
    const row = [code, this.idOf(name), start, Math.max(us, 0), this.idOf(lane), correlation];
    this.blocks.at(-1)?.set(row, (this.length++ % BLOCK) * WIDTH);
  }

  finish({ deviceProperties, distributedInfo }: TraceHeader): Profile {
    const steps = ofBestMarker(this.steps).sort((a, b) => a.start - b.start);
    const { byPhase: host, callerOf } = this.host.finish(steps);
    const rows = Array.from({ length: this.length }, (_, row) => row).sort(
      (a, b) => this.get(a, 'start') - this.get(b, 'start') || this.get(b, 'us') - this.get(a, 'us'),
    );
    const { launchOf, callOf } = this.launches(rows);
    const inWindow = rows.filter((row) => !Number.isNaN(launchOf(row)));
    const onGpu = rows.length > 0;
    const activity = (onHost: Activity, own: number[], counts = (_row: number): boolean => true): Activity => {
      const [kernels = [], copies = []] = [KERNEL, COPY].map((kind) =>
        this.entries(
          own.filter((row) => this.get(row, 'kind') === kind && counts(row)),
          (row) => callerOf[callOf(row) ?? -1],
        ),
      );
      if (!onGpu) return { ...onHost, totalUs: timeOf(onHost.operators), entries: onHost.operators, operators: [] };
      return { ...onHost, totalUs: timeOf(kernels), entries: kernels, copies, timeline: this.timeline(own, counts) };
    };
    const whole = activity(addActivities([...host.values()]), rows);
    if (whole.entries.length + rows.length === 0) {
      const advice = 'Did any work run while it recorded? A trace of rocprof is not read: record with `--stats`.';
      throw new NotAProfile(`${this.source}: the trace has no kernel or operator of PyTorch's profiler. ${advice}`);
    }
    const stepped = inWindow.filter((row) => phaseAt(steps, launchOf(row)) !== undefined);
    const phases = groupBy(steps, ({ phase }) => phase)
      .map((same): Phase => {
        const name = same[0]?.phase ?? '';
        const own = activity(
          host.get(name) ?? addActivities([]),
          stepped,
          (row) => phaseAt(steps, launchOf(row)) === name,
        );
        return { ...own, name, steps: same.length, tokens: sumOf(same, ({ tokens }) => tokens) };
      })
      .filter(({ entries }) => entries.length > 0);
    const collectives = new Set(whole.entries.map(({ name }) => name).filter(isCollective));
    const gpus = [...this.streams].map(([index, { size }]): Gpu => {
      const listed = Array.isArray(deviceProperties) ? deviceProperties : [];
      const { name, numSms } = listed.find((device) => String(device?.id) === index) ?? listed[0] ?? {};
      const waits = rows.filter(
        (row) => collectives.has(this.nameOf(row)) && this.get(row, 'lane') === this.idOf(index),
      );
      const collectiveUs = sumOf(this.entries(waits), ({ steadyUs = 0 }) => steadyUs);
      return {
        id: `${distributedInfo?.rank ?? ''}/${index}`,
        streams: size,
        name,
        multiprocessors: numSms,
        collectiveUs,
      };
    });
    const earlier = rows.filter((row) => this.get(row, 'kind') === KERNEL && Number.isNaN(launchOf(row))).length;
    const { busyUs, idleUs } = this.timeline(inWindow);
    return profileOf('Kineto', onGpu ? 'kernel' : 'operator', {
      ...whole,
      gpus,
      phases,
      launchedEarlier: earlier > 0 ? { kernels: earlier, busyUs, spanUs: busyUs + idleUs } : undefined,
    });
  }

  private idOf(text: string): number {
    const id = this.ids.get(text) ?? this.texts.push(text) - 1;
    this.ids.set(text, id);
    return id;
  }

  private get(row: number, field: keyof typeof FIELDS): number {
    return this.blocks[Math.floor(row / BLOCK)]?.[(row % BLOCK) * WIDTH + FIELDS[field]] ?? Number.NaN;
  }

  private nameOf(row: number): string {
    return this.texts[this.get(row, 'name')] ?? '';
  }

  /**
   * When the host asked for each event; NaN if that was before the capture began. Work with no launch that starts
   * after work that has one cannot be that old: some tracers record no launch for a graph's kernels.
   */
  private launches(rows: number[]): { launchOf(row: number): number; callOf(row: number): number | undefined } {
    const callOf = (row: number): number | undefined => this.calls.get(this.get(row, 'correlation'));
    const first = rows.find((row) => callOf(row) !== undefined);
    const opened = first === undefined ? Number.NEGATIVE_INFINITY : this.get(first, 'start');
    const launchOf = (row: number): number => {
      const start = this.get(row, 'start');
      return this.callStarts[callOf(row) ?? -1] ?? (start < opened ? Number.NaN : start);
    };
    return { launchOf, callOf };
  }

  private entries(rows: number[], callerOf?: (row: number) => string | undefined): Entry[] {
    const entries = groupBy(rows, (row) => this.nameOf(row)).map((same): Entry => {
      const times = same.map((row) => this.get(row, 'us'));
      const callers = groupBy(
        same.flatMap((row) => callerOf?.(row) ?? []),
        String,
      );
      return {
        name: this.nameOf(same[0] ?? 0),
        us: sumOf(times, Number),
        calls: times.length,
        steadyUs: steadyKernelTime(times),
        callers: new Map(callers.map((names) => [names[0] ?? '', names.length])),
      };
    });
    return longestFirst(entries);
  }

  /** A gap belongs to the work that ends it. */
  private timeline(rows: number[], counts = (_row: number): boolean => true): Timeline {
    const gpus = new Map<number, Timeline & { end: number }>();
    for (const row of rows) {
      const [start, lane] = [this.get(row, 'start'), this.get(row, 'lane')];
      const gpu = gpus.get(lane) ?? { busyUs: 0, idleUs: 0, longestGapUs: 0, end: start };
      gpus.set(lane, gpu);
      const end = Math.max(gpu.end, start + this.get(row, 'us'));
      const gap = Math.max(start - gpu.end, 0);
      if (counts(row)) {
        gpu.busyUs += end - gpu.end - gap;
        gpu.idleUs += gap;
        gpu.longestGapUs = Math.max(gpu.longestGapUs, gap);
      }
      gpu.end = end;
    }
    return addTimelines([...gpus.values()]);
  }
}
