import type { Health } from '../../config/config.ts';
import { messageOf } from '../../model/errors.ts';
import type { Log } from '../../model/log.ts';
import type { Caveat } from '../../model/run.ts';
import { listSome, quote } from '../../model/text.ts';
import { pause } from '../process/timeout.ts';
import type { DeviceState, GpuProcess, Sensors } from './device.ts';
import type { DeviceSet, Watched } from './device-set.ts';
import { ProbeTimeout } from './probe.ts';

export type Monitor = Pick<DeviceSet, 'listProcesses' | 'awaitFree' | 'watch'>;

export const UNMONITORED: Monitor = {
  listProcesses: async () => [],
  awaitFree: async () => undefined,
  watch: async (work) => ({ result: await work(), fault: undefined }),
};

interface MonitorOptions {
  host: string;
  health: Health;
  sampleGap?: number | undefined;
  log: Log;
  signal: AbortSignal;
  /** Adds a caveat, once for each topic. */
  caveat(topic: string, caveat: Caveat): void;
}

/** The gap between samples doubles, so that a short launch gets several and a long one is hardly disturbed. */
const FIRST_GAP_MS = 200;
const MAX_GAP_MS = 2000;
/** Once a full wait has timed out, later waits are only long enough for our own last launch to exit. */
const SHORT_WAIT_MS = 5000;
/** After this many timeouts in a row a probe is given up, since each one holds up a launch. */
const MAX_TIMEOUTS = 2;

export function openMonitor(sensors: Sensors, context: MonitorOptions): Monitor {
  const { host, health, log, signal, caveat } = context;
  const read = tolerateFailure(sensors.read, 'throttling', context);
  const processes = sensors.processes && tolerateFailure(sensors.processes, 'other processes', context);
  const remedy = (condition: Health['allow'][number]): string =>
    `if that is normal there, set \`health: {allow: [${[...health.allow, condition].join(', ')}]}\``;

  /** Processes that are not worth waiting for. Where sharing is allowed, those found at the first look are such. */
  let ignoredProcesses = health.allow.includes('sharing') ? undefined : new Set<string>();
  let waitMs = health.wait;

  async function awaitFree(ours: readonly string[] = []): Promise<string | undefined> {
    const others = async (): Promise<GpuProcess[] | undefined> =>
      (await processes?.())?.filter(({ who }) => !ours.includes(who));
    const deadline = performance.now() + waitMs;
    let found = (await others()) ?? [];
    ignoredProcesses ??= new Set(found.map(({ who }) => who));
    for (let gap = FIRST_GAP_MS; found.some(({ who }) => !ignoredProcesses?.has(who)); gap = longer(gap)) {
      const left = deadline - performance.now();
      if (left <= 0) {
        for (const { who } of found) ignoredProcesses.add(who);
        waitMs = Math.min(health.wait, SHORT_WAIT_MS);
        break;
      }
      if (gap === FIRST_GAP_MS) log.info(`Waiting up to ${Math.ceil(left / 1000)} s: ${describeProcesses(found)}.`);
      await pause(Math.min(gap, left), signal);
      if (signal.aborted) return undefined;
      found = (await others()) ?? found;
    }
    if (found.length === 0) {
      waitMs = health.wait;
      return undefined;
    }
    const fault = `on runner ${quote(host)}, ${describeProcesses(found)}`;
    if (!health.allow.includes('sharing')) return `${fault}; ${remedy('sharing')}`;
    caveat('sharing', { level: 'note', text: `Allowed by \`health\`: ${fault}.` });
    return undefined;
  }

  const withoutReasons = new Set<string>();

  async function watch<T>(work: () => Promise<T>): Promise<Watched<T>> {
    /** The first bad state of each card, unless it is lost later. */
    const bad = new Map<string, DeviceState>();
    let peakMiB: number | undefined;
    const sample = async (): Promise<void> => {
      const states = (await read()) ?? [];
      const used = states.reduce((sum, { usedMiB = Number.NaN }) => sum + usedMiB, 0);
      if (used > (peakMiB ?? 0)) peakMiB = used;
      for (const state of states) {
        const { label, lost, slowdowns } = state;
        if (lost || (slowdowns?.length && !bad.has(label))) bad.set(label, state);
        if (!slowdowns && !withoutReasons.has(label)) {
          log.info(`${label} does not report why it slows down, so throttling goes unnoticed.`);
          withoutReasons.add(label);
        }
      }
    };
    const ended = new AbortController();
    const sampleUntilEnded = async (): Promise<void> => {
      for (let gap = FIRST_GAP_MS; !ended.signal.aborted; gap = longer(gap, context.sampleGap)) {
        await sample();
        await pause(gap, ended.signal);
      }
    };
    // The last sample tells a crash that a lost card caused from one that the code caused.
    const workThenSample = async (): Promise<T> => {
      try {
        return await work();
      } finally {
        ended.abort();
        await sample();
      }
    };
    const [, result] = await Promise.all([sampleUntilEnded(), workThenSample()]);

    if (bad.size === 0) return { result, fault: undefined, peakMiB };
    const fault = `on runner ${quote(host)}, ${[...bad.values()].map(describeState).join(', and ')}`;
    if ([...bad.values()].some(({ lost }) => lost)) return { result, fault };
    if (!health.allow.includes('throttling')) return { result, fault: `${fault}; ${remedy('throttling')}` };
    caveat('throttling', { level: 'note', text: `Allowed by \`health\`: ${fault}.` });
    return { result, fault: undefined, peakMiB };
  }

  return { listProcesses: async () => (await processes?.())?.map(({ who }) => who) ?? [], awaitFree, watch };
}

/** A probe that fails says nothing about the devices. It becomes a warning and undefined, and the job goes on. */
function tolerateFailure<T>(
  ask: () => Promise<T>,
  subject: string,
  { host, signal, caveat }: MonitorOptions,
): () => Promise<T | undefined> {
  let timeouts = 0;
  return async () => {
    if (timeouts >= MAX_TIMEOUTS) return undefined;
    try {
      const answer = await ask();
      timeouts = 0;
      return answer;
    } catch (error) {
      if (signal.aborted) return undefined;
      if (error instanceof ProbeTimeout) timeouts += 1;
      const text = `A health check for ${subject} failed on runner ${quote(host)}, so a launch may have been disturbed unnoticed: ${messageOf(error)}.`;
      caveat(`check for ${subject}`, { level: 'warning', text });
      return undefined;
    }
  };
}

function describeState({ label, lost, slowdowns = [], figures }: DeviceState): string {
  if (lost) return `${label} was lost: it stopped answering`;
  return `${label} was throttled by ${slowdowns.join(' and ')}${figures.length > 0 ? ` (${figures.join(', ')})` : ''}`;
}

function describeProcesses(processes: GpuProcess[]): string {
  const labels = [...new Set(processes.map(({ label }) => label))];
  const all = [...new Set(processes.map(({ who }) => who))];
  const who = all.length > 1 ? 'other processes were' : 'another process was';
  return `${who} using ${listSome(labels)}: ${listSome(all)}`;
}

function longer(gap: number, most = MAX_GAP_MS): number {
  return Math.min(gap * 2, most);
}
