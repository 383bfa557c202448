import * as z from 'zod';
import { evidenceSchema, namedValuesSchema } from './causes.ts';
import { failureKindSchema, failureSchema } from './failure.ts';
import type { Params } from './params.ts';
import { listSome, quote } from './text.ts';

/** What a job measured. Shards upload it, but only for the length of a workflow run, so its format may change. */

export const paramsSchema = z.custom<Params>(
  (params) =>
    typeof params === 'object' &&
    params !== null &&
    !Array.isArray(params) &&
    Object.values(params).every((value) => typeof value !== 'object'),
  'expected names with single values',
);

export const betterSchema = z.enum(['lower', 'higher']).nullable();

/** One figure of one benchmark in one launch. */
const metric = z.object({
  /** The name that its tool gave it. */
  metric: z.string(),
  /** Empty when unknown. */
  unit: z.string(),
  /** Null when unknown: the metric is then shown and not gated. */
  better: betterSchema,
  /** Finite. Null for a size that does not apply: stored, never compared. */
  value: z.number().nullable(),
  /** The iterations behind `value`, in run order. They give a spread, and are never evidence of a change. */
  samples: z.array(z.number()).optional(),
  /** Shown and not gated unless a rule sets a level: tails, extremes and spreads. */
  info: z.boolean().optional(),
  /** The same on every launch of the same code, like a file's size: it needs no noise model and no second launch. */
  exact: z.boolean().optional(),
  /** For a share of right answers: `1` or `0` for each prompt. It is judged by these, and counts as `exact`. */
  answers: z.string().optional(),
});
export type Metric = z.output<typeof metric>;

/** Amounts of work done, by what is counted (`requests`, `output tokens`). Less work is not a speed-up. */
export const workSchema = z.record(z.string(), z.number());
export type Work = z.output<typeof workSchema>;

const benchmark = z.object({
  /** Empty when the result names none. With `params`, it is unique within a launch. */
  benchmark: z.string(),
  params: paramsSchema,
  /** Not part of the identity, but they must equal the baseline's. */
  settings: paramsSchema,
  work: workSchema,
  metrics: z.array(metric),
  /** The commit that the result says it was built from, perhaps abbreviated. */
  commit: z.string().optional(),
  /** Stands for the output, such as a hash of the generated tokens. */
  digest: z.string().optional(),
  /** The names of the numbers in its file that were given no role, and so are not compared. */
  unread: z.array(z.string()).optional(),
  /** Why it failed, in one line. It then has no metrics, or only those that stand apart from the failure. */
  failed: z.string().optional(),
  /** Why it was not run. It then has no metrics. */
  skipped: z.string().optional(),
});
export type Benchmark = z.output<typeof benchmark>;

export function describeUnread(keys: readonly string[]): string {
  return `Not read, and so not compared: ${listSome([...new Set(keys)].map(quote), 8)}. Print each as a metric on a line of its own, or give it a role in the suite's \`columns\`, which may be \`ignore\`.`;
}

/** One valid execution of a case. */
const launch = z.object({
  seed: z.number(),
  /** Equal for the launches of a case on one start of its server. Absent where there is no server. */
  start: z.number().optional(),
  /** A result named the commit that it was built from, and that is the commit that was launched. */
  verified: z.boolean().optional(),
  /** Another commit that a result named, perhaps abbreviated. It may be the other side's, or just a dependency's. */
  reportedCommit: z.string().optional(),
  benchmarks: z.array(benchmark),
  /** It was asked for only some of its case's benchmarks, and left others out. */
  partial: z.boolean().optional(),
  /** The suite's `facts`, each empty where it was not logged. */
  facts: namedValuesSchema.optional(),
});
export type Launch = z.output<typeof launch>;

/** What is recorded beside a hardware key: `host`, `cpu`, `driver`, `toolkit`, `power`, `clocks`. */
export const machineSchema = z.record(z.string(), z.string());
export type Machine = z.output<typeof machineSchema>;

/** Launches of the base commit and of the head on one device. With no server, those at one position are a pair. */
const pairing = z.object({
  base: z.array(launch),
  head: z.array(launch),
  /** The base's. */
  commit: z.string().optional(),
  /** Set when the base ran some of the head's commands, for want of its own: the `config` hash of what it ran. */
  borrowedHash: z.string().optional(),
  /** The stopping rule that they were taken under. */
  rule: z.object({ alpha: z.number(), maxPairs: z.number(), precision: z.number().optional() }),
});
export type Pairing = z.output<typeof pairing>;

/**
 * How long a case's launches took. The first holds any `setup` and server start, and `later` is the others' median.
 * `build` is the checkout and build of another side, where a run made one.
 */
export const launchTimesSchema = z.object({
  first: z.number(),
  later: z.number().optional(),
  build: z.number().optional(),
});
export type LaunchTimes = z.output<typeof launchTimesSchema>;

/** Why a case did not get the pairs that it needed. `broken-base`: the base commit is at fault. */
const unpaired = z.object({ reason: z.string(), kind: z.enum(['run-is-red', 'broken-base', 'no-base']).optional() });
export type Unpaired = z.output<typeof unpaired>;

const caseResult = z.object({
  suite: z.string(),
  params: paramsSchema,
  /** The hardware key whose history this case belongs to. */
  hardware: z.string(),
  /** A shell line that launches the case again. Empty for a suite that is only read. */
  command: z.string(),
  /** The planned launches. Their median is the run's first sample. */
  launches: z.array(launch),
  /** Further launches before any pairing, each a sample of its own. */
  retries: z.array(launch),
  /** Set when it may be paired: `auto` if the history cannot clear it, or `always`. */
  pairingMode: z.enum(['auto', 'always']).optional(),
  /** With `ab --axis`: its base is no other commit, but the case with the first value of this axis. */
  axis: z.object({ name: z.string(), first: z.union([z.string(), z.number(), z.boolean()]) }).optional(),
  /** The history is of an older commit than the base, and so cannot stand for it. */
  baseUnmeasured: z.boolean().optional(),
  /** This run of a baseline branch starts it several times, to learn how much starts differ. */
  learnsNoise: z.boolean().optional(),
  pairing: pairing.optional(),
  /** A second launch of the base at the seed of a pair, which tells whether its output repeats. */
  baseRepeat: launch.optional(),
  /** With `counts: true`: what its profile held, and that of each capture of the base commit. */
  counts: z.object({ head: benchmark, base: z.array(benchmark) }).optional(),
  evidence: evidenceSchema.optional(),
  unpaired: unpaired.optional(),
  machine: machineSchema.optional(),
  seconds: launchTimesSchema.optional(),
  /** Why the case has no valid result. Its values are then not recorded. */
  failure: failureSchema.optional(),
  /** Set when the base commit was launched to see whether it fails too. */
  baseCheck: z.object({ commit: z.string(), failureKind: failureKindSchema.optional() }).optional(),
  /** A hash of the config that decides what the case runs, and the `settings` that it states. */
  config: z.object({ hash: z.string(), settings: paramsSchema }).optional(),
  /** Left out by `only`. */
  skipped: z.boolean().optional(),
});
export type CaseResult = z.output<typeof caseResult>;

/** Something the reader should know beside the verdict. Plain text, in which only `code spans` are markup. */
export const caveatSchema = z.object({
  level: z.enum(['note', 'warning']),
  text: z.string(),
  /** Set when a slowdown cannot be ruled out: a few words for the headline, which then has no green tick. */
  inconclusive: z.string().optional(),
});
export type Caveat = z.output<typeof caveatSchema>;

/** A suite that a run did not launch. `results`: another run has measured it at this commit, or will. */
export const leftOutSchema = z.object({
  suite: z.string(),
  by: z.enum(['paths', 'labels', 'results']),
  /** Those that would make it run. */
  labels: z.array(z.string()).optional(),
});
export type LeftOut = z.output<typeof leftOutSchema>;

export function describeLeftOut(leftOut: readonly LeftOut[]): string {
  const byPaths = leftOut.filter(({ by }) => by === 'paths').map(({ suite }) => quote(suite));
  const byLabels = leftOut.flatMap(({ suite, labels }) =>
    labels ? `${quote(suite)} runs with the label ${labels.map(quote).join(' or ')}` : [],
  );
  return [
    ...(byPaths.length > 0 ? [`no changed file is in the \`paths\` of ${listSome(byPaths)}`] : []),
    ...(byLabels.length > 0 ? [listSome(byLabels)] : []),
  ].join('; ');
}

/** Everything that one job measured, or several jobs together. */
export const runSchema = z.object({
  cases: z.array(caseResult),
  /** The `caseKey` of every case in the config, also of those that other shards run. */
  declared: z.array(z.string()),
  leftOut: z.array(leftOutSchema).optional(),
  /** On a PR: the files and folders that the benchmark commands name, from the root of the clone. */
  namedFiles: z.array(z.string()).optional(),
  /** By hardware key. */
  machines: z.record(z.string(), machineSchema),
  /** What `environment` printed, by hardware key. */
  environments: z.record(z.string(), namedValuesSchema).optional(),
  /** The ref that every case was paired with. Such a run meets no history, and is never recorded. */
  against: z.string().optional(),
  caveats: z.array(caveatSchema),
  /** Time spent measuring, summed over jobs. */
  seconds: z.number(),
});
export type Run = z.output<typeof runSchema>;

export function emptyRun(): Run {
  return { cases: [], declared: [], machines: {}, caveats: [], seconds: 0 };
}
