import type * as z from 'zod';
import type { Rename } from '../model/history.ts';
import type { Params, Scalar } from '../model/params.ts';
import type { Selector } from '../model/selector.ts';
import type * as schema from './schema.ts';

/** The schemas say what each field means. Times are in milliseconds, and `max-cv` is a fraction. */
type File = z.output<typeof schema.file>;
type Fields = z.output<typeof schema.suite>;

export type Rule = z.output<typeof schema.rules>[number];

/** All that decides a verdict from measurements. */
export interface Policy extends Pick<File, 'threshold' | 'rules' | 'min-compared' | 'history'> {
  renames?: Rename[] | undefined;
}

export interface Server extends NonNullable<Fields['server']> {
  /** Replaces SIGTERM, and the time that it leaves before SIGKILL. No config sets it. */
  ending?: { signal?: 'SIGINT' | undefined; graceMs: number } | undefined;
}

/** In milliseconds. */
export type LatencyTargets<Value> = { [Latency in 'ttft' | 'tpot' | 'e2el']?: Value | undefined };

/** The built-in load generator. `rate`, `prompts`, `prefix` and `goodput` may name an axis, as `$MATRIX_RATE`. */
export type Client = NonNullable<Fields['client']>;

export interface Suite extends Omit<Fields, 'matrix' | 'server'> {
  name: string;
  /** The matrix's lists of values, without what `include` adds. */
  axes?: Record<string, Scalar[]>;
  /** The matrix, expanded. A suite with no matrix has one cell with no parameters. */
  cells: Params[];
  server?: Server | undefined;
}

export const isProfiledEngine = (profile: string | undefined): boolean => profile === 'vllm' || profile === 'sglang';

/** When a launch counts as spoiled by the machine. */
export type Health = File['health'];

export interface Slurm {
  /** For `salloc`, as a shell reads them. */
  args: string;
  /** In milliseconds. */
  queueTimeout: number;
}

export const PAIRING_MODES = ['auto', 'always', 'never'] as const;
export type PairingMode = (typeof PAIRING_MODES)[number];

export interface Config extends Omit<File, keyof Policy | 'suites' | 'slurm' | 'queue-timeout'> {
  policy: Policy;
  /** The absolute path of the config file, if there is one. */
  file?: string | undefined;
  suites: Suite[];
  /** When any applies to the run, only the cases that one of them picks are launched. */
  only: Selector[];
  /** The file alone has the suites and `build`, so the CLI can repeat the run. */
  standalone: boolean;
  /** The inputs or flags as typed. They apply to another commit's file too. */
  overrides: Record<string, string | undefined>;
  pairing: PairingMode;
  slurm?: Slurm | undefined;
}
