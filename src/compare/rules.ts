import type { Policy, Rule } from '../config/config.ts';
import type { Level, Role, Row } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { describeSelector, type Subject, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import type { Better, Threshold } from '../model/units.ts';

/** What the rules come to for one series. */
export interface Gate extends Pick<Rule, 'min' | 'max' | 'max-cv' | 'min-change'> {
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
  const rule: Rule = Object.assign({}, ...policy.rules.filter((one) => selects(one, subject, role)));
  const usual = role === 'pr' ? 'fail' : 'warn';
  const better = rule.better ?? metric.better;
  return {
    threshold: rule.threshold ?? policy.threshold,
    better,
    level: better ? (rule.level ?? (metric.info ? 'info' : usual)) : 'info',
    limitLevel: rule.level ?? usual,
    min: rule.min,
    max: rule.max,
    'max-cv': rule['max-cv'],
    'min-change': rule['min-change'],
  };
}

/** A row of a whole case might have held any series, so it speaks for every rule that fits the case. */
function subjectOf({ suite, params, benchmark, metric }: Row): Subject {
  return metric ? { suite, params, benchmark, metric } : { suite, params };
}

export function idleRules(rules: readonly Rule[], rows: readonly Row[]): Caveat[] {
  return rules.flatMap((rule, index): Caveat[] => {
    const role = rule.on ?? 'pr';
    if (rows.some((row) => selects(rule, { ...subjectOf(row), hardware: row.hardware }, role))) return [];
    const name = `Rule ${index + 1} (${quote(describeSelector(rule))})`;
    // In a mixed pool, most runs land on hardware that some rule is not for.
    return rows.some((row) => selects(rule, subjectOf(row), role))
      ? [{ level: 'note', text: `${name} matches nothing on this run's hardware.` }]
      : [{ level: 'warning', text: `${name} matches nothing. Check its spelling against the rows.` }];
  });
}
