import type { Params } from './params.ts';
import { listSome, quote } from './text.ts';
import type { Better } from './units.ts';

/** One figure of one benchmark in one launch. */
export interface Metric {
  /** The name that its tool gave it. */
  metric: string;
  /** Empty when unknown. */
  unit: string;
  /** Null when unknown: the metric is then shown and not gated. */
  better: Better | null;
  /** Finite. Null for a size that does not apply: stored, never compared. */
  value: number | null;
  /** The iterations behind `value`, in run order. They give a spread, and are never evidence of a change. */
  samples?: number[] | undefined;
  /** Shown and not gated unless a rule sets a level: tails, extremes and spreads. */
  info?: boolean | undefined;
  /** The same on every launch of the same code, like a file's size: it needs no noise model and no second launch. */
  exact?: boolean | undefined;
}

/** Amounts of work done, by what is counted (`requests`, `output tokens`). Less work is not a speed-up. */
export type Work = Record<string, number>;

export interface Benchmark {
  /** Empty when the result names none. With `params`, it is unique within a launch. */
  benchmark: string;
  params: Params;
  /** Not part of the identity, but they must equal the baseline's. */
  settings: Params;
  work: Work;
  metrics: Metric[];
  /** The commit that the result says it was built from, perhaps abbreviated. */
  commit?: string | undefined;
  /** Stands for the output, such as a hash of the generated tokens. */
  digest?: string | undefined;
  /** The names of the numbers in its file that were given no role, and so are not compared. */
  unread?: string[] | undefined;
}

export function describeUnread(keys: readonly string[]): string {
  return `The results nested under ${listSome([...new Set(keys)].map(quote))} are not read, so they are not compared. Write each as an object of its own, with \`benchmark\`, \`params\` and \`metrics\`.`;
}

/** One valid execution of a case. */
export interface Launch {
  seed: number;
  /** A result named the commit that it was built from, and that is the commit that was launched. */
  verified?: boolean | undefined;
  /** Another commit that a result named, perhaps abbreviated. It may be the other side's, or just a dependency's. */
  reportedCommit?: string | undefined;
  benchmarks: Benchmark[];
}

/** Launches of the base commit and of the head, interleaved on one device after the base was built. */
export interface Pairing {
  base: Launch[];
  head: Launch[];
}

export interface CaseResult {
  suite: string;
  params: Params;
  /** The hardware key whose history this case belongs to. */
  hardware: string;
  /** A shell line that launches the case again. Empty for a suite that is only read. */
  command: string;
  /** The planned launches. Their median is the first attempt. */
  launches: Launch[];
  /** Further launches of a suspect, each an attempt of its own. */
  retries: Launch[];
  pairing?: Pairing | undefined;
  /** Why the case has no valid result. A failed case is never recorded. */
  failure?: string | undefined;
  /** Left out by `only`. */
  skipped?: boolean | undefined;
}

/** What is recorded beside a hardware key: `host`, `cpu`, `driver`, `toolkit`, `clocks`. */
export type Machine = Record<string, string>;

/** Something the reader should know beside the verdict. Plain text, in which only `code spans` are markup. */
export interface Caveat {
  level: 'note' | 'warning';
  text: string;
}

/** Everything that one job measured, or several jobs together. */
export interface Run {
  cases: CaseResult[];
  /** The `caseKey` of every case in the config, also of those that other shards run. */
  declared: string[];
  /** By hardware key. */
  machines: Record<string, Machine>;
  caveats: Caveat[];
  /** Time spent measuring, summed over jobs. */
  seconds: number;
}
