import type { Policy, Rule } from '../config/config.ts';
import { isFinding, type Level, type Role, type Row } from '../model/report.ts';
import { isCount, isRunnerMetric } from '../model/runner-metrics.ts';
import { type Subject, selects } from '../model/selector.ts';
import type { Better, Threshold } from '../model/units.ts';

/** What the rules come to for one series. */
export interface Gate extends Pick<Rule, 'min' | 'max' | 'max-cv' | 'min-change' | 'accept'> {
  threshold: Threshold;
  better: Better | null;
  /** For a change against the baseline. */
  level: Level;
  /** For `min`, `max` and `max-cv`. Whoever sets a limit means it, also on a metric that is only shown by default. */
  limitLevel: Level;
}

export function gateFor(
  policy: Policy,
  subject: Subject,
  metric: { better: Better | null; info?: boolean | undefined },
  role: Role,
): Gate {
  // A rule for a whole suite was written for the benchmark's own metrics.
  const means = ({ metric, benchmark }: Rule): boolean =>
    !isRunnerMetric(subject) ||
    [metric].flat().includes(subject.metric) ||
    (isCount(subject) && [benchmark].flat().includes(subject.benchmark));
  const rule: Rule = Object.assign({}, ...policy.rules.filter((one) => selects(one, subject, role) && means(one)));
  const usual = role === 'pr' ? 'fail' : 'warn';
  const better = rule.better ?? metric.better;
  // Any rise of a count is shown on a PR, and none is an alert.
  const defaults: Pick<Gate, 'threshold' | 'level'> = isCount(subject)
    ? { threshold: { amount: 0, unit: '%' }, level: role === 'pr' ? 'warn' : 'info' }
    : { threshold: policy.threshold, level: metric.info ? 'info' : usual };
  return {
    threshold: rule.threshold ?? defaults.threshold,
    better,
    level: better ? (rule.level ?? defaults.level) : 'info',
    limitLevel: rule.level ?? usual,
    min: rule.min,
    max: rule.max,
    'max-cv': rule['max-cv'],
    'min-change': rule['min-change'],
    accept: rule.accept,
  };
}

/** Marks the row if it is a finding that the label must not waive. */
export function withAcceptRule(policy: Policy, row: Row, role: Role): Row {
  return isFinding(row, role) && gateFor(policy, row, row, role).accept === false ? { ...row, accept: false } : row;
}

/** A row of a whole case might have held any series, so it speaks for every rule that fits the case. */
export function subjectOf({ suite, params, benchmark, metric }: Row): Subject {
  return metric ? { suite, params, benchmark, metric } : { suite, params };
}

/** Whether the rule is for this row, on whichever branch it applies. */
export function isFor(rule: Rule, row: Row): boolean {
  return selects(rule, { ...subjectOf(row), hardware: row.hardware }, rule.on ?? 'pr');
}
