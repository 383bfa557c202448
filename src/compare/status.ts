import { isQuality } from '../model/names.ts';
import type { Row } from '../model/report.ts';
import { NO_GAIN, type Status } from '../model/status.ts';
import { quote } from '../model/text.ts';
import { worsePercent } from '../model/units.ts';
import type { TestResult } from '../stats/history.ts';
import { allowedRatio } from './reference.ts';
import type { SeriesComparison } from './series.ts';

type Decision = Pick<Row, 'status' | 'reason' | 'level'>;

/** What the status of a series needs to know of its case. */
export interface CaseFacts {
  /** Why a series has no history. */
  whyNew: string;
  /** The case is a suspect, and the job ended before its retries. */
  unretried: boolean;
  /** How the case's answers got worse, if they did. A faster wrong answer is no gain. */
  wrong?: string | undefined;
}

const STATUS_OF: Record<TestResult['outcome'], Status> = {
  worse: 'regressed',
  unsure: 'unsure',
  same: 'unchanged',
  better: 'improved',
};

function againstBaseline(comparison: SeriesComparison, whyNew: string): [Status, string] {
  const { series, gate, observed, track, incomparable, test, pairs } = comparison;
  if (test) return [STATUS_OF[test.outcome], test.reason];
  if (observed.length === 0) return [track ? 'info' : 'new', 'null in this run, so not compared'];
  if (incomparable) return ['incomparable', incomparable];
  if (!track && !pairs) return ['new', whyNew];
  return ['info', gate.better || series.info ? '' : 'its direction is not known: set `better` in a rule'];
}

function withLimits(comparison: SeriesComparison, whyNew: string): Decision {
  const { gate, limits, test } = comparison;
  const [status, reason] = againstBaseline(comparison, whyNew);
  const fails = status === 'regressed' || status === 'incomparable';
  // A threshold of 100% lets a rate fall to nothing, so it gates nothing.
  const ownLevel = test?.limit === Number.POSITIVE_INFINITY && !fails ? 'info' : gate.level;
  const level = ownLevel === 'info' && limits.checked ? gate.limitLevel : ownLevel;
  if (limits.breach && limits.reproduced) {
    return {
      // A limit that only warns must not hide a status that fails.
      status: status === 'incomparable' && gate.limitLevel !== 'fail' ? status : 'regressed',
      level: gate.limitLevel,
      reason: [limits.breach, fails && reason].filter(Boolean).join('; '),
    };
  }
  if (limits.breach && !fails)
    return { status: 'unsure', level, reason: `${limits.breach} at first, but not reproduced` };
  return { status, level, reason: limits.checked && status === 'new' ? `within its limits; ${reason}` : reason };
}

function adding(decision: Decision, reason: string): Decision {
  return { ...decision, reason: [decision.reason, reason].filter(Boolean).join('; ') };
}

/** Names a quality metric among a case's series that regressed, at whatever level, or may have. */
export function lostQuality(all: readonly SeriesComparison[]): string | undefined {
  const quality = all.filter(({ series }) => isQuality(series.metric));
  const lost = quality.find((one) => withLimits(one, '').status === 'regressed');
  if (lost) return `${quote(lost.series.metric)} regressed`;
  const fallen = quality.find(({ answersFell }) => answersFell);
  return fallen && `${quote(fallen.series.metric)} fell`;
}

/** The status of a measured series. Nothing changes it afterwards. */
export function decideStatus(comparison: SeriesComparison, { whyNew, unretried, wrong }: CaseFacts): Decision {
  const decision = withLimits(comparison, whyNew);
  if (decision.status === 'improved' && wrong && !isQuality(comparison.series.metric))
    return { ...decision, status: 'info', reason: `${NO_GAIN}, since ${wrong}` };
  if (decision.status !== 'regressed' && isTooNoisy(comparison)) return adding(decision, 'too noisy to gate');
  if (decision.status !== 'regressed' || !unretried || comparison.series.exact) return decision;
  return adding(decision, 'it could not be launched again');
}

/** The history alone decided it, and would have let twice the threshold pass. */
export function isTooNoisy(comparison: SeriesComparison): boolean {
  const { gate, test } = comparison;
  if (test?.method !== 'history' || test.outcome === 'worse' || !gate.better) return false;
  if (!test.noise || test.noise < test.limit) return false;
  const allowed = allowedRatio(comparison, gate.better, test.baseline);
  return worsePercent(test.limit, gate.better) > 2 * worsePercent(allowed, gate.better);
}
