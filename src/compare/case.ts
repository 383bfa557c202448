import type { Policy } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import { type Baseline, type CaseHistory, SHORT_HISTORY } from '../model/history.ts';
import { caseKey } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { CaseResult } from '../model/run.ts';
import { ATTEMPTS } from '../stats/history.ts';
import { examine, isOpen } from './series.ts';
import type { SeriesComparison } from './series-row.ts';

/** Where one case stands after its launches so far. */
export interface CaseComparison {
  result: CaseResult;
  past: CaseHistory | undefined;
  examined: SeriesComparison[];
  /** From the launches, or from results that cannot be a measurement. */
  failure: string | undefined;
  /** It has a change that further launches should confirm or clear. */
  suspect: boolean;
  /** Its history is too short to know the noise from, so several launches must tell it. A guess before the first. */
  young: boolean;
  /** Launches beside the base commit would settle something. */
  pairable: boolean;
}

export type Assess = (result: CaseResult) => CaseComparison;

/** What a run is held against. */
export interface Comparator {
  policy: Policy;
  /** One for each hardware key of the run. */
  baselines: Baseline[];
  assess: Assess;
}

function isSuspect({ series, judgement, limits }: SeriesComparison, role: Role): boolean {
  // A gain on a baseline branch becomes the level that PRs must hold, so it too has to be real.
  const changed = judgement?.outcome === 'worse' || (role === 'baseline' && judgement?.outcome === 'better');
  return !series.exact && (changed || (limits.retry ?? false));
}

function isYoung({ series, gate, history, attempts }: SeriesComparison): boolean {
  if (series.exact || gate.level === 'info' || attempts.length === 0) return false;
  let runs = 0;
  return !history.some((value) => value !== null && ++runs >= SHORT_HISTORY);
}

/** A case is judged by itself, so that it gets the same rows however the matrix is sharded. */
export function openComparator(baselines: Baseline[], policy: Policy, role: Role): Comparator {
  const pasts = new Map(
    baselines.map(({ hardware, history }) => [hardware, new Map(history?.cases.map((item) => [caseKey(item), item]))]),
  );
  const known = new WeakMap<CaseResult, CaseComparison>();

  function assess(result: CaseResult): CaseComparison {
    const cases = pasts.get(result.hardware);
    const past = cases?.get(caseKey(result));
    let { failure } = result;
    let examined: SeriesComparison[] = [];
    try {
      examined = examine(result, past, policy, role);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failure ??= error.message;
    }
    const launchable = !failure && result.command !== '';
    // On hardware with a history, a new series is most likely one that the base cannot run.
    const open = examined.filter((one) => isOpen(one) && (one.judgement ? !one.series.exact : !cases?.size));
    return {
      result,
      past,
      examined,
      failure,
      suspect: launchable && result.retries.length + 1 < ATTEMPTS && examined.some((one) => isSuspect(one, role)),
      young: launchable && (examined.length > 0 ? examined.some(isYoung) : (past?.runs.length ?? 0) < SHORT_HISTORY),
      pairable: launchable && open.length > 0,
    };
  }

  // A result is replaced, never changed, when a launch adds to it.
  const remembered: Assess = (result) => {
    const assessment = known.get(result) ?? assess(result);
    known.set(result, assessment);
    return assessment;
  };
  return { policy, baselines, assess: remembered };
}
