import type { Rename } from '../model/history.ts';
import type { Params, Scalar } from '../model/params.ts';
import type { FormerName } from '../model/renames.ts';
import type { Level } from '../model/report.ts';
import type { ColumnRole } from '../model/roles.ts';
import type { Globs, Selector } from '../model/selector.ts';
import type { Better, Quantity, Threshold } from '../model/units.ts';

export interface Rule extends Selector {
  threshold?: Threshold | undefined;
  'min-change'?: Quantity | undefined;
  level?: Level | undefined;
  better?: Better | undefined;
  min?: Quantity | undefined;
  max?: Quantity | undefined;
  /** A fraction. */
  'max-cv'?: number | undefined;
  accept?: boolean | undefined;
}

/** All that decides a verdict from measurements. */
export interface Policy {
  threshold: Threshold;
  rules: Rule[];
  'min-compared'?: { amount: number; percent: boolean } | undefined;
  history: { ignore: string[]; restart: (Selector & { commit: string })[] };
  renames?: Rename[] | undefined;
}

export interface Server {
  run: string;
  /** A URL that answers 2xx once the server can serve. `$PERF_PORT` in it stands for the port. */
  ready: string;
  stop?: string | undefined;
  /** For start-up, in milliseconds. */
  timeout: number;
  /** Replaces SIGTERM, and the time that it leaves before SIGKILL. No config sets it. */
  ending?: { signal?: 'SIGINT' | undefined; graceMs: number } | undefined;
}

/** In milliseconds. */
export type LatencyTargets<Value> = { [Latency in 'ttft' | 'tpot' | 'e2el']?: Value | undefined };

/** The built-in load generator. `rate`, `prompts`, `prefix` and `goodput` may name an axis, as `$MATRIX_RATE`. */
export interface Client {
  /** The server's address. Default: the origin of the server's `ready`. */
  url?: string | undefined;
  api: 'completions' | 'chat';
  /** Default: the first that the server lists. */
  model?: string | undefined;
  /** Default: 1, or with `rate` no limit. */
  concurrency?: number | undefined;
  /** Tokens. */
  prompt: number;
  /** The path of a JSON Lines file, which takes the place of `prompt`. */
  prompts?: string | undefined;
  /** Tokens. */
  output: number;
  /** Default: from the concurrency or the rate. */
  requests?: number | undefined;
  /** Requests a second. Infinity sends them as fast as `concurrency` allows, and `max` searches. */
  rate?: number | string | undefined;
  /** Tokens that all requests share, before their `prompt`. */
  prefix?: number | string | undefined;
  goodput?: LatencyTargets<number | string> | undefined;
  body?: Record<string, unknown> | undefined;
}

export interface Suite {
  name: string;
  /** The matrix's lists of values, without what `include` adds. */
  axes?: Record<string, Scalar[]>;
  /** The matrix, expanded. A suite with no matrix has one cell with no parameters. */
  cells: Params[];
  /** The latest first. */
  was?: FormerName[] | undefined;
  run?: string | undefined;
  results?: Globs | undefined;
  format?: string | undefined;
  /** Metric name to regular expression. */
  patterns?: Record<string, string> | undefined;
  columns?: Record<string, ColumnRole> | undefined;
  /** Metric name to the glob of the files or folders whose size it is. */
  sizes?: Record<string, string> | undefined;
  warmup: number;
  repeats: number;
  /** For one launch or hook, in milliseconds. */
  timeout: number;
  settings: Params;
  env: Record<string, string>;
  'host-bound': boolean;
  /** On a PR it runs only if a changed file matches, and the PR has one of the labels. */
  paths?: Globs | undefined;
  labels?: string[] | undefined;
  setup?: string | undefined;
  'before-each'?: string | undefined;
  teardown?: string | undefined;
  server?: Server | undefined;
  client?: Client | undefined;
  /** A command, or an engine whose server has routes for it. */
  profile?: string | undefined;
  /** Every run takes the `profile`, and records its counts. */
  counts?: boolean | undefined;
  /** Name to regular expression. */
  facts?: Record<string, string> | undefined;
}

export const isProfiledEngine = (profile: string | undefined): boolean => profile === 'vllm' || profile === 'sglang';

/** When a launch counts as spoiled by the machine. */
export interface Health {
  /** Conditions that are normal on this machine. */
  allow: ('throttling' | 'sharing')[];
  /** Further launches after an unhealthy one. */
  retries: number;
  /** The longest wait for other processes to leave the devices, in milliseconds. */
  wait: number;
}

export interface Slurm {
  /** For `salloc`, as a shell reads them. */
  args: string;
  /** In milliseconds. */
  queueTimeout: number;
}

export const PAIRING_MODES = ['auto', 'always', 'never'] as const;
export type PairingMode = (typeof PAIRING_MODES)[number];

export interface Config {
  policy: Policy;
  /** The absolute path of the config file, if there is one. */
  file?: string | undefined;
  suites: Suite[];
  /** When any applies to the run, only the cases that one of them picks are launched. */
  only: Selector[];
  /** In milliseconds. */
  budget?: number | undefined;
  /** How long a baseline run may search a slowdown's commits, in milliseconds. */
  bisect?: number | undefined;
  build?: string | undefined;
  /** Untracked paths that another commit's build may use. */
  share: string[];
  environment?: string | undefined;
  /** The file alone has the suites and `build`, so the CLI can repeat the run. */
  standalone: boolean;
  /** The inputs or flags as typed. They apply to another commit's file too. */
  overrides: Record<string, string | undefined>;
  pairing: PairingMode;
  'max-pairs'?: number | undefined;
  slurm?: Slurm | undefined;
  'probe-prefix'?: string | undefined;
  /** `true`, or the graphics clock in MHz. */
  'lock-clocks': boolean | number;
  health: Health;
}
