import type { Policy } from '../config/config.ts';
import { DIGEST_RUNS, type Digests, digestsOf } from '../model/digests.ts';
import type { CaseHistory } from '../model/history.ts';
import { benchmarkKey, joinParams, type Params } from '../model/params.ts';
import type { Level, Role } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import { selects } from '../model/selector.ts';
import type { CaseId } from './series.ts';

/**
 * Whether the output changed. Many engines give another output at every launch, so a difference counts only where the
 * base is known to agree with itself.
 */

/** The name by which a rule selects a digest. */
export const DIGEST_METRIC = 'digest';

/** The digests of one case's launches. */
export interface Outputs {
  benchmarks: { benchmark: string; params: Params }[];
  planned: Digests;
  paired?: { base: Digests; head: Digests; baseRepeat: Digests | undefined } | undefined;
}

export interface DigestComparison {
  benchmark: string;
  params: Params;
  /** `unproven`: it differs, and the base may be stable or not. `unknown`: no base has a digest at these seeds. */
  outcome: 'same' | 'differs' | 'unstable' | 'unproven' | 'unknown';
  paired: boolean;
  /** Set by a rule that names `digest`. */
  level: Level | undefined;
}

type BySeed = Digests[string];

export function outputsOf({ launches, pairing, baseRepeat }: CaseResult): Outputs | undefined {
  const planned = digestsOf(launches);
  if (!planned) return undefined;
  const [base, head] = [digestsOf(pairing?.base ?? []), digestsOf(pairing?.head ?? [])];
  return {
    benchmarks: launches[0]?.benchmarks.filter(({ digest }) => digest) ?? [],
    planned,
    paired: base && head && { base, head, baseRepeat: baseRepeat && digestsOf([baseRepeat]) },
  };
}

/** Undefined when they share no seed. */
function agree(a: BySeed = {}, b: BySeed = {}): boolean | undefined {
  const shared = Object.keys(a).filter((seed) => seed in b);
  return shared.length > 0 ? shared.every((seed) => a[seed] === b[seed]) : undefined;
}

/** One digest for several seeds: the benchmark ignores the seed, and repeats itself. */
function ignoresSeed(digests: BySeed = {}): true | undefined {
  const values = Object.values(digests);
  return (values.length > 1 && new Set(values).size === 1) || undefined;
}

/** The latest two runs agree, and no earlier one had their output before another. Undefined when that cannot be told. */
function isStable(runs: readonly (BySeed | undefined)[]): boolean | undefined {
  const latest = runs.at(-1);
  const earlier = runs.slice(0, -1).flatMap((run) => agree(run, latest) ?? []);
  if (earlier.length === 0) return ignoresSeed(latest);
  return earlier.includes(true) && earlier.indexOf(true) > earlier.lastIndexOf(false);
}

function outcomeOf(same: boolean | undefined, stable: boolean | undefined): DigestComparison['outcome'] {
  if (same !== false) return same ? 'same' : 'unknown';
  return stable === undefined ? 'unproven' : stable ? 'differs' : 'unstable';
}

/** Pairs overrule the history. `past` is left out when the machine has changed, since a driver may change the output. */
export function compareDigests(
  { outputs, suite, params: own, hardware }: CaseId & { outputs?: Outputs | undefined },
  past: CaseHistory | undefined,
  policy: Policy,
  role: Role,
): DigestComparison[] {
  if (!outputs) return [];
  const recent = past?.runs.slice(-DIGEST_RUNS).map((run) => past.digests?.[run]) ?? [];
  // A rule for a whole suite was written for its numbers.
  const rules = policy.rules.filter(
    ({ metric, level }) => level && metric?.some((name) => name.toLowerCase() === DIGEST_METRIC),
  );
  return outputs.benchmarks.map(({ benchmark, params }) => {
    const key = benchmarkKey({ benchmark, params });
    const runs = recent.map((run) => run?.[key]);
    const { base, head, baseRepeat } = outputs.paired ?? {};
    const inPairs = agree(base?.[key], head?.[key]);
    const stable = agree(base?.[key], baseRepeat?.[key]) ?? ignoresSeed(base?.[key]) ?? isStable(runs);
    const subject = { suite, hardware, benchmark, metric: DIGEST_METRIC, params: joinParams(own, params) };
    return {
      benchmark,
      params,
      outcome: outcomeOf(inPairs ?? agree(runs.at(-1), outputs.planned[key]), stable),
      paired: inPairs !== undefined,
      level: rules.findLast((rule) => selects(rule, subject, role))?.level,
    };
  });
}

/** A red must be this PR's, and the history may lack the latest commits of the baseline branch. */
export function needsPairs({ outcome, level }: DigestComparison): boolean {
  return level === 'fail' && (outcome === 'differs' || outcome === 'unproven');
}
