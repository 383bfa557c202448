import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import { type Baseline, type CaseHistory, SHORT_HISTORY } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult, LaunchTimes } from '../model/run.ts';
import { latestIndex, type Series, seriesOf, tracksByKey } from '../model/series.ts';
import { SAMPLES_TO_CONFIRM } from '../stats/constants.ts';
import { type CaseId, compareSeries, isUnresolved, type SeriesComparison } from './series.ts';

/** One case's values, whether they were launched just now or read from a file or a store. */
export interface CaseSamples extends CaseId {
  /** By `seriesKey`. Their first `planned` values are from planned launches, and `retries` more follow. */
  series: ReadonlyMap<string, Series>;
  planned: number;
  retries: number;
  /** Whether more samples can be taken. */
  launchable: boolean;
  command?: string;
  seconds?: LaunchTimes | undefined;
  failure?: string | undefined;
  /** Why it was left out, if so. */
  skipped?: string | undefined;
  paired?: { base: ReadonlyMap<string, Series>; head: ReadonlyMap<string, Series> } | undefined;
}

/** Where one case stands after its samples so far. */
export interface CaseComparison {
  subject: CaseSamples;
  past: CaseHistory | undefined;
  series: SeriesComparison[];
  /** From the launches, or from results that cannot be a measurement. */
  failure: string | undefined;
  /** It is a suspect: it has a change that further launches should confirm or clear. */
  needsRetry: boolean;
  /** Its history is too short to estimate the noise from, so several launches must. A guess before the first. */
  needsNoiseSamples: boolean;
  /** Launches beside the base commit would decide something. */
  needsPairing: boolean;
}

/** Compares cases with the baselines of a run. Each is compared alone, so sharding does not change its rows. */
export interface Comparator {
  policy: Policy;
  /** One for each hardware key of the run. */
  baselines: Baseline[];
  compareSamples(subject: CaseSamples): CaseComparison;
  compareCase(result: CaseResult): CaseComparison;
}

function isSuspect({ series, test, limits }: SeriesComparison, role: Role): boolean {
  // A gain on a baseline branch becomes the baseline that PRs must meet, so it too has to be real.
  const changed = test?.outcome === 'worse' || (role === 'baseline' && test?.outcome === 'better');
  return !series.exact && (changed || (limits.retry ?? false));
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

function samplesOf(result: CaseResult): CaseSamples {
  const { suite, params, hardware, command, launches, retries, pairing, failure } = result;
  const skipped = result.skipped ? 'left out by `only`' : undefined;
  const counts = { planned: launches.length, retries: retries.length, seconds: result.seconds };
  const subject = { suite, params, hardware, command, skipped, launchable: command !== '', ...counts };
  const values = orFailure(() => ({
    series: seriesOf([...launches, ...retries]),
    paired: pairing && { base: seriesOf(pairing.base), head: seriesOf(pairing.head) },
  }));
  if (typeof values === 'string') return { ...subject, series: new Map(), failure: failure ?? values };
  return { ...subject, ...values, failure };
}

/** What a case is compared with. `hasHistory` is for its hardware key as a whole. */
interface CaseContext {
  past: CaseHistory | undefined;
  hasHistory: boolean;
  policy: Policy;
  role: Role;
}

export function compareSamples(subject: CaseSamples, { past, hasHistory, policy, role }: CaseContext): CaseComparison {
  const { planned, paired } = subject;
  const stored = tracksByKey((past?.tracks ?? []).filter((track) => latestIndex(track) >= 0));
  const context = { owner: subject, policy, role, planned, runs: past?.runs ?? [] };
  const compared = orFailure(() =>
    [...subject.series].map(([key, one]) =>
      compareSeries(one, {
        ...context,
        tracks: stored.get(key) ?? [],
        paired: paired && { base: paired.base.get(key), head: paired.head.get(key) },
      }),
    ),
  );
  const series = typeof compared === 'string' ? [] : compared;
  const failure = subject.failure ?? (typeof compared === 'string' ? compared : undefined);
  const launchable = subject.launchable && !failure;
  return {
    subject,
    past,
    series,
    failure,
    needsRetry: launchable && subject.retries + 1 < SAMPLES_TO_CONFIRM && series.some((one) => isSuspect(one, role)),
    needsNoiseSamples:
      launchable && (series.length > 0 ? series.some(hasShortHistory) : (past?.runs.length ?? 0) < SHORT_HISTORY),
    // On hardware with a history, a new series is most likely one that the base cannot run.
    needsPairing: launchable && series.some((one) => isUnresolved(one) && (one.test ? !one.series.exact : !hasHistory)),
  };
}

export function openComparator(baselines: Baseline[], policy: Policy, role: Role): Comparator {
  const pasts = new Map(
    baselines.map(({ hardware, history }) => [hardware, new Map(history?.cases.map((item) => [caseKey(item), item]))]),
  );
  function compare(subject: CaseSamples): CaseComparison {
    const cases = pasts.get(subject.hardware);
    return compareSamples(subject, { past: cases?.get(caseKey(subject)), hasHistory: !!cases?.size, policy, role });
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
