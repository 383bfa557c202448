import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import {
  type Activity,
  addTimelines,
  type Entry,
  type Gpu,
  NotAProfile,
  type Phase,
  type PhaseName,
  type Profile,
  profileOf,
  sumOf,
  type Timeline,
  Totals,
  timeOf,
} from './profile.ts';
import { ofBestMarker, type Step, stepOf } from './steps.ts';

type Kind = 'kernel' | 'copy' | 'api' | 'operator' | 'annotation';

/** By `cat`. Those with a capital are PyTorch 1's. */
const KINDS = new Map<unknown, Kind>([
  ...['kernel', 'Kernel'].map((cat) => [cat, 'kernel'] as const),
  ...['gpu_memcpy', 'gpu_memset', 'Memcpy', 'Memset'].map((cat) => [cat, 'copy'] as const),
  ...['cuda_runtime', 'cuda_driver', 'xpu_runtime', 'Runtime'].map((cat) => [cat, 'api'] as const),
  ...['cpu_op', 'Operator'].map((cat) => [cat, 'operator'] as const),
  ['user_annotation', 'annotation'],
]);

/** Most of a trace is in other categories, which need not be built into objects. */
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

const [KERNEL, COPY, API, OPERATOR] = [0, 1, 2, 3];
const FIELDS = { kind: 0, name: 1, start: 2, us: 3, lane: 4, correlation: 5 };
const WIDTH = 6;
const BLOCK = 4096;

/** Takes a trace's events one at a time, and keeps 48 bytes of each that matters. */
export class Trace {
  private readonly blocks: Float64Array[] = [];
  private length = 0;
  private readonly ids = new Map<string, number>();
  private readonly texts: string[] = [];
  private readonly streams = new Map<string, Set<unknown>>();
  private readonly steps: (Step & { start: number })[] = [];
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
      if (step || kind === 'annotation' || this.streams.size > 0) return;
    }
    const onGpu = kind === 'kernel' || kind === 'copy';
    const lane = onGpu ? String(event.args?.device ?? event.pid) : `${event.pid} ${event.tid}`;
    if (onGpu) this.streams.set(lane, (this.streams.get(lane) ?? new Set()).add(event.args?.stream ?? event.tid));
    const code = { kernel: KERNEL, copy: COPY, api: API, operator: OPERATOR }[kind];
    if (this.length % BLOCK === 0) this.blocks.push(new Float64Array(BLOCK * WIDTH));
    const row = [code, this.idOf(name), start, Math.max(us, 0), this.idOf(lane), Number(event.args?.correlation)];
    this.blocks.at(-1)?.set(row, (this.length++ % BLOCK) * WIDTH);
  }

  finish({ deviceProperties, distributedInfo }: TraceHeader): Profile {
    const rows = Array.from({ length: this.length }, (_, row) => row).sort(
      (a, b) => this.get(a, 'start') - this.get(b, 'start') || this.get(b, 'us') - this.get(a, 'us'),
    );
    if (this.streams.size === 0) {
      const entries = this.selfTimes(rows.filter((row) => this.get(row, 'kind') === OPERATOR));
      if (entries.length > 0) return profileOf('Kineto', 'operator', { entries });
      throw new NotAProfile(`${this.source}: the trace has no kernel or operator. Did any work run while it recorded?`);
    }
    const gpus = [...this.streams].map(([index, { size }]): Gpu => {
      const listed = Array.isArray(deviceProperties) ? deviceProperties : [];
      const { name, numSms } = listed.find((device) => String(device?.id) === index) ?? listed[0] ?? {};
      return { id: `${distributedInfo?.rank ?? ''}/${index}`, streams: size, name, multiprocessors: numSms };
    });
    const launchOf = this.launches(rows);
    const inWindow = rows.filter((row) => !Number.isNaN(launchOf(row)));
    const earlier = rows.filter((row) => this.get(row, 'kind') === KERNEL && Number.isNaN(launchOf(row))).length;
    const { busyUs, idleUs } = this.timeline(inWindow);
    return profileOf('Kineto', 'kernel', {
      ...this.activity(rows),
      gpus,
      phases: this.phases(inWindow, launchOf),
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
  private launches(rows: number[]): (row: number) => number {
    const calls = new Map<number, number>();
    for (const row of rows) {
      if (this.get(row, 'kind') === API) calls.set(this.get(row, 'correlation'), this.get(row, 'start'));
    }
    calls.delete(Number.NaN);
    const first = rows.find((row) => this.get(row, 'kind') < API && calls.has(this.get(row, 'correlation')));
    const opened = first === undefined ? Number.NEGATIVE_INFINITY : this.get(first, 'start');
    return (row) => {
      const start = this.get(row, 'start');
      if (this.get(row, 'kind') >= API) return start;
      return calls.get(this.get(row, 'correlation')) ?? (start < opened ? Number.NaN : start);
    };
  }

  /** A step lasts until the next begins, since engines sample outside the annotation. */
  private phases(rows: number[], launchOf: (row: number) => number): Phase[] {
    const steps = ofBestMarker(this.steps).sort((a, b) => a.start - b.start);
    const phaseOf = (row: number): PhaseName | undefined => {
      const time = launchOf(row);
      let [low, high] = [0, steps.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if ((steps[middle]?.start ?? 0) <= time) low = middle + 1;
        else high = middle;
      }
      return steps[low - 1]?.phase;
    };
    const stepped = rows.filter((row) => phaseOf(row) !== undefined);
    const phases = stepped.map(phaseOf);
    return groupBy(steps, ({ phase }) => phase)
      .map((same): Phase => {
        const name = same[0]?.phase ?? '';
        const activity = this.activity(stepped, (index) => phases[index] === name);
        return { ...activity, name, steps: same.length, tokens: sumOf(same, ({ tokens }) => tokens) };
      })
      .filter(({ entries }) => entries.length > 0);
  }

  private activity(rows: number[], counts = (_index: number): boolean => true): Activity {
    const totals = [new Totals(), new Totals(), new Totals()];
    rows.forEach((row, index) => {
      if (counts(index)) totals[this.get(row, 'kind')]?.add(this.nameOf(row), this.get(row, 'us'));
    });
    const [entries = [], copies = [], api = []] = totals.map((list) => list.entries());
    return { totalUs: timeOf(entries), entries, copies, api, timeline: this.timeline(rows, counts) };
  }

  /** A gap belongs to the work that ends it. */
  private timeline(rows: number[], counts = (_index: number): boolean => true): Timeline {
    const gpus = new Map<number, Timeline & { end: number }>();
    rows.forEach((row, index) => {
      if (this.get(row, 'kind') >= API) return;
      const [start, lane] = [this.get(row, 'start'), this.get(row, 'lane')];
      const gpu = gpus.get(lane) ?? { busyUs: 0, idleUs: 0, longestGapUs: 0, end: start };
      gpus.set(lane, gpu);
      const end = Math.max(gpu.end, start + this.get(row, 'us'));
      const gap = Math.max(start - gpu.end, 0);
      if (counts(index)) {
        gpu.busyUs += end - gpu.end - gap;
        gpu.idleUs += gap;
        gpu.longestGapUs = Math.max(gpu.longestGapUs, gap);
      }
      gpu.end = end;
    });
    return addTimelines([...gpus.values()]);
  }

  /** Operators nest, so each is charged its time less its children's. */
  private selfTimes(rows: number[]): Entry[] {
    const totals = new Totals();
    const threads = new Map<number, number[]>();
    const endOf = (row: number): number => this.get(row, 'start') + this.get(row, 'us');
    for (const row of rows) {
      const open = threads.get(this.get(row, 'lane')) ?? [];
      threads.set(this.get(row, 'lane'), open);
      while (open.length > 0 && endOf(open.at(-1) ?? row) <= this.get(row, 'start')) open.pop();
      const parent = open.at(-1);
      if (parent !== undefined) totals.add(this.nameOf(parent), -this.get(row, 'us'), 0);
      totals.add(this.nameOf(row), this.get(row, 'us'));
      open.push(row);
    }
    return totals.entries();
  }
}
