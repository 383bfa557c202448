import type { Health } from '../../config/config.ts';
import type { Log } from '../../model/log.ts';
import type { Caveat, Machine } from '../../model/run.ts';
import type { Device } from './device.ts';
import type { Probe } from './probe.ts';

export interface DeviceSetOptions {
  /** Replaces the detected key, and skips the probes. */
  hardware?: string | undefined;
  /** This job's devices, written as in `CUDA_VISIBLE_DEVICES`. */
  devices?: string | undefined;
  probePrefix?: string | undefined;
  /** The machine behind the prefix, for messages. Default: the runner. */
  host?: string | undefined;
  /** Called as each probe starts. */
  onProbe?: (() => void) | undefined;
  /** The longest time between two samples of the devices, in milliseconds. */
  sampleGap?: number | undefined;
  health: Health;
  /** For the probes. It has no secrets. */
  env: NodeJS.ProcessEnv;
  log: Log;
  /** Aborts when the job is cancelled. */
  signal: AbortSignal;
}

/** The devices that this job may use. A fault is a phrase for people that names the runner; undefined means healthy. */
export interface DeviceSet {
  key: string;
  /** The key of a `host-bound` suite: `key` with the CPU. */
  hostKey: string;
  /** No accelerator was found and no key was given, so the key is the CPU's. */
  cpuOnly: boolean;
  /** Empty for a CPU and for a given key. */
  devices: Device[];
  machine: Machine;
  /** Variables for every command: `PERF_DEVICES`, and the vendor's own when `devices` was given. */
  env: Record<string, string>;
  /** Grows while the job runs, so read it last. */
  caveats: Caveat[];
  /** For `lockClocks`. Absent when the key was given, and for several nodes. `dropped` is as in `Detection`. */
  controls?: { probe: Probe; log: Log; dropped: string | undefined } | undefined;
  /** With `slurm`: how many job steps the user's commands have started so far. */
  countSteps?: () => Promise<number>;
  /** The processes on the devices now. */
  listProcesses(): Promise<string[]>;
  /** Waits, for a bounded time, until no process is on the devices but those of `listProcesses` that are `ours`. */
  awaitFree(ours?: readonly string[]): Promise<string | undefined>;
  /** Samples the devices before and during `work`. */
  watch<T>(work: () => Promise<T>): Promise<Watched<T>>;
}

export interface Watched<T> {
  result: T;
  fault: string | undefined;
  /** The most memory in use at one sample, summed over the devices. */
  peakMiB?: number | undefined;
}
