import { isFor, subjectOf } from '../compare/rules.ts';
import type { Rule } from '../config/config.ts';
import type { Row } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { describeSelector, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { conversion } from '../model/units.ts';

function idleness(rule: Rule, rows: readonly Row[]): Caveat | undefined {
  if (!rows.some((row) => isFor(rule, row))) {
    // In a mixed pool, most runs land on hardware that some rule is not for.
    return rows.some((row) => selects(rule, subjectOf(row), rule.on ?? 'pr'))
      ? { level: 'note', text: "matches nothing on this run's hardware." }
      : { level: 'warning', text: 'matches nothing. Check its spelling against the rows.' };
  }
  const { threshold, level, better, min, max, 'max-cv': spread, 'min-change': floor, accept } = rule;
  if ([threshold, level, better, min, max, spread, floor, accept].every((effect) => effect === undefined)) {
    return { level: 'warning', text: 'sets nothing. Is there a stray `-` before its next line?' };
  }
  if (!floor?.unit) return undefined;
  const fits = (row: Row): boolean => !row.metric || conversion(floor.unit, row.unit) !== undefined;
  if (rows.some((row) => fits(row) && isFor(rule, row))) return undefined;
  const text = `has a \`min-change\` in ${quote(floor.unit)}, which fits no metric that it matches. Give an absolute change in the metric's unit.`;
  return { level: 'warning', text };
}

/** Rules that do nothing in this run. */
export function idleRules(rules: readonly Rule[], rows: readonly Row[]): Caveat[] {
  return rules.flatMap((rule, index): Caveat[] => {
    const idle = idleness(rule, rows);
    const selector = describeSelector(rule);
    return idle ? [{ ...idle, text: `Rule ${index + 1} ${selector && `(${quote(selector)}) `}${idle.text}` }] : [];
  });
}
