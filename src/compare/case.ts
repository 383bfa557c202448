import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import { codeFault, type Failure, newFailure } from '../model/failure.ts';
import { type Baseline, type CaseHistory, type FailedCase, type RecordedRun, SHORT_HISTORY } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Benchmark, CaseResult, LaunchTimes, Machine } from '../model/run.ts';
import { isCount } from '../model/runner-metrics.ts';
import { latestIndex, type Series, seriesOf, tracksByKey } from '../model/series.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/history.ts';
import type { Need } from '../stats/screen.ts';
import { describeBase, withHeadsNames } from './axis.ts';
import { compareCount } from './counts.ts';
import { compareDigests, type DigestComparison, needsPairs, type Outputs, outputsOf } from './digests.ts';
import { blameFailures, splitUnmeasured, type Unmeasured, type UnmeasuredComparison } from './failed-benchmarks.ts';
import { whereItFailsToo } from './failures.ts';
import { changesSinceLatest, type MachineChange, unseenSetup } from './machine.ts';
import { nextLaunch } from './next-launch.ts';
import type { LaunchId, PairedSeries } from './reference.ts';
import { type CaseId, compareSeries, type SeriesComparison } from './series.ts';
import { adaptHistory, type Upgrade } from './upgrade.ts';

/** A case's values beside the base commit. */
export interface PairedCase extends PairedSeries {
  commit: string | undefined;
  /** The base's results name its commit, so it ran its own code. */
  verified: boolean;
  /** The hash of what the base ran, where some of that was the head's. */
  borrowedHash: string | undefined;
}

/** One case's values, whether they were launched just now or read from a file or a store. */
export interface CaseSamples
  extends CaseId,
    Pick<CaseResult, 'baseCheck' | 'config' | 'pairingMode' | 'baseUnmeasured' | 'learnsNoise' | 'unpaired' | 'axis'> {
  /** By `seriesKey`. Their first `planned` values are from planned launches, and `retries` more follow. */
  series: ReadonlyMap<string, Series>;
  planned: number;
  retries: number;
  /** Absent for stored values. */
  launches?: readonly LaunchId[];
  /** Whether more samples can be taken. */
  launchable: boolean;
  command?: string;
  seconds?: LaunchTimes | undefined;
  failure?: Failure | undefined;
  outputs?: Outputs | undefined;
  unmeasured?: Unmeasured[];
  /** Why it was left out, if so. */
  skipped?: string | undefined;
  machine?: Machine | undefined;
  /** The revision of the readers that gave its values, if they are stored ones. */
  reader?: number;
  paired?: PairedCase | undefined;
  /** The counts in the base commit's profiles, by `seriesKey`, and the number of those. */
  baseCounts?: ReadonlyMap<string, Series>;
  baseCaptures?: number;
}

/** Where one case stands after its samples so far. */
export interface CaseComparison {
  subject: CaseSamples;
  past: CaseHistory | undefined;
  /** The runs of `past`. */
  runs: RecordedRun[];
  /** How its machine differs from that of its latest run. */
  machineChanges: MachineChange[];
  /** The config of what it runs differs from that of its latest run. */
  reconfigured: boolean;
  upgrade: Upgrade | undefined;
  series: SeriesComparison[];
  digests: DigestComparison[];
  /** Its benchmarks that failed or were skipped. */
  unmeasured: UnmeasuredComparison[];
  /** From the launches, or from results that cannot be a measurement. */
  failure: Failure | undefined;
  /** The commit of the baseline branch on which it fails in the same way, so that this PR is not to blame. */
  failsToo: string | undefined;
  /** The series whose change no pairs have judged. */
  suspects: SeriesComparison[];
  /** It is a suspect: where the history alone decides, further launches should confirm or clear its change. */
  needsRetry: boolean;
  /** Its history is too short to estimate the noise from, so several launches must. A guess before the first. */
  needsNoiseSamples: boolean;
  /** Where pairing is on: what to launch next. `gain`: further pairs could only prove that it is faster. */
  need: Need | 'gain' | undefined;
}

/** Compares cases with the baselines of a run. Each is compared alone, so sharding does not change its rows. */
export interface Comparator {
  policy: Policy;
  /** One for each hardware key of the run. */
  baselines: Baseline[];
  compareSamples(subject: CaseSamples): CaseComparison;
  compareCase(result: CaseResult): CaseComparison;
}

function isSuspect({ series, historyTest: test, pairs, limits }: SeriesComparison, role: Role): boolean {
  // A gain on a baseline branch becomes the baseline that PRs must meet, so it too has to be real.
  const changed = test?.outcome === 'worse' || (role === 'baseline' && test?.outcome === 'better');
  return !series.exact && ((changed && !pairs) || (limits.retry ?? false));
}

function hasShortHistory({ series, gate, history, observed }: SeriesComparison): boolean {
  if (series.exact || gate.level === 'info' || observed.length === 0) return false;
  let runs = 0;
  return !history.some((value) => value !== null && ++runs >= SHORT_HISTORY);
}

/** The value, or the message of the InputError that computing it threw. */
function orFailure<T extends object>(compute: () => T): T | string {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}

function pairedCase({ base, head, rule, commit, borrowedHash }: NonNullable<CaseResult['pairing']>): PairedCase {
  const verified = base.every((launch) => launch.verified);
  return { base: seriesOf(base), head: seriesOf(head), launches: { base, head }, rule, commit, verified, borrowedHash };
}

const countSeries = (captures: Benchmark[]): Map<string, Series> =>
  seriesOf(captures.map((counts) => ({ seed: 0, benchmarks: [counts] })));

function samplesOf(given: CaseResult): CaseSamples {
  const { result, unmeasured } = splitUnmeasured(withHeadsNames(given));
  const { launches: planned, retries, pairing, counts, failure, skipped, ...same } = result;
  const launches = [...planned, ...retries];
  const subject = {
    ...same,
    skipped: skipped ? 'left out by `only`' : undefined,
    outputs: outputsOf(result),
    unmeasured,
    launchable: result.command !== '',
    launches,
    planned: planned.length,
    retries: retries.length,
  };
  const values = orFailure(() => ({
    series: counts ? new Map([...seriesOf(launches), ...countSeries([counts.head])]) : seriesOf(launches),
    paired: pairing && pairedCase(pairing),
    ...(counts && { baseCounts: countSeries(counts.base), baseCaptures: counts.base.length }),
  }));
  if (typeof values !== 'string') return { ...subject, ...values, failure };
  return { ...subject, series: new Map(), failure: failure ?? newFailure('invalid', values) };
}

/** What a case is compared with. */
interface CaseContext {
  past: CaseHistory | undefined;
  /** The runs of `past`. */
  runs: RecordedRun[];
  /** Set if it failed when the baseline branch last launched it. */
  failed?: FailedCase | undefined;
  policy: Policy;
  role: Role;
}

export function compareSamples(
  subject: CaseSamples,
  { past: recorded, runs, failed, policy, role }: CaseContext,
): CaseComparison {
  const { past, upgrade } = adaptHistory(subject, recorded, runs.at(-1));
  const { planned, launches = [], paired, machine, unpaired, baseUnmeasured = false, learnsNoise = false } = subject;
  const tracks = (subject.series.size > 0 && past?.tracks) || [];
  const stored = tracksByKey(tracks.filter((track) => latestIndex(track) >= 0));
  const machineChanges = changesSinceLatest(runs, machine);
  const pairing = subject.pairingMode && (baseUnmeasured || machineChanges.length > 0 ? 'always' : subject.pairingMode);
  const borrowed = paired?.borrowedHash;
  const compared = orFailure(() =>
    compareSeries(subject.series, {
      owner: subject,
      baseName: describeBase(subject),
      policy,
      role,
      launches,
      planned,
      launchable: subject.launchable,
      tracks: stored,
      runs: past?.runs ?? [],
      unseen: unseenSetup(runs, machine),
      brokenBase: role === 'pr' && baseUnmeasured && unpaired?.kind === 'broken-base',
      pairing,
      baseUnmeasured,
      learnsNoise,
      paired,
      ended: unpaired && (unpaired.kind === 'run-is-red' ? unpaired.kind : 'early'),
      pairedWithItself: role === 'pr' && !!borrowed && !!past?.config && borrowed !== past.config,
    }),
  );
  const counting = { policy, base: subject.baseCounts, pairing: !!pairing };
  const series =
    typeof compared === 'string'
      ? []
      : compared.map((one) => (isCount(one.series) ? compareCount(one, counting) : one));
  const failure = subject.failure ?? (typeof compared === 'string' ? newFailure('invalid', compared) : undefined);
  const digests = compareDigests(subject, machineChanges.length > 0 ? undefined : past, policy, role);
  const outputNeedsPairs = role === 'pr' && !paired && digests.some(needsPairs);
  const needs = new Set([...series.map(({ need }) => need), outputNeedsPairs ? ('base' as const) : undefined]);
  const mayRetry = subject.retries + 1 < SAMPLES_TO_CONFIRM && unpaired?.kind !== 'run-is-red';
  const launchable = subject.launchable && !failure;
  const suspects = series.filter((one) => isSuspect(one, role));
  return {
    subject,
    past,
    runs,
    machineChanges,
    reconfigured: !!past?.config && past.config !== subject.config?.hash,
    upgrade,
    series,
    digests,
    unmeasured: failure ? [] : blameFailures(subject, past, { role, unrecorded: !!(upgrade ?? failed) }),
    failure,
    failsToo: role === 'pr' ? whereItFailsToo(codeFault(failure), subject.baseCheck, failed) : undefined,
    suspects,
    needsRetry: launchable && mayRetry && suspects.length > 0,
    needsNoiseSamples:
      launchable && (series.length > 0 ? series.some(hasShortHistory) : (past?.runs.length ?? 0) < SHORT_HISTORY),
    need: failure || !pairing ? undefined : nextLaunch(subject, needs),
  };
}

export function openComparator(baselines: Baseline[], policy: Policy, role: Role): Comparator {
  const pasts = new Map(
    baselines.map(({ hardware, history }) => [hardware, new Map(history?.cases.map((item) => [caseKey(item), item]))]),
  );
  const recorded = new Map(
    baselines.map(({ hardware, history }) => [hardware, new Map(history?.runs.map((run) => [run.id, run]))]),
  );
  const failures = new Map(
    baselines.map(({ hardware, failures }) => [hardware, new Map(failures?.map((one) => [caseKey(one), one]))]),
  );
  function compare(subject: CaseSamples): CaseComparison {
    const past = pasts.get(subject.hardware)?.get(caseKey(subject));
    const failed = failures.get(subject.hardware)?.get(caseKey(subject));
    const runs = past?.runs.flatMap((id) => recorded.get(subject.hardware)?.get(id) ?? []) ?? [];
    return compareSamples(subject, { past, runs, failed, policy, role });
  }

  // A result is replaced, never changed, when a launch adds to it.
  const known = new WeakMap<CaseResult, CaseComparison>();
  function compareCase(result: CaseResult): CaseComparison {
    const comparison = known.get(result) ?? compare(samplesOf(result));
    known.set(result, comparison);
    return comparison;
  }
  return { policy, baselines, compareSamples: compare, compareCase };
}
