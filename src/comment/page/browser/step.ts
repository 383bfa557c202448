import { changeBetween, describeChange, slowdown } from './change.ts';
import { type Child, element } from './element.ts';
import { type Focus, type Series, type Step, sidesOf } from './series.ts';
import { amount, type Context, commitLink, moment, short } from './words.ts';

/** The words for a step, which a chart and the list of steps share. */

export function focusOnStep(series: Series, step: Step): Focus {
  const values = sidesOf(series, step);
  const tone = !series.better ? 'info' : slowdown(series, changeBetween(...values)) > 1 ? 'regressed' : 'improved';
  const runs = step.from ? [step.from, step.to] : [step.to];
  return {
    name: 'step',
    note: `at ${short(step.to.commit) || moment(step.to.time)}`,
    reference: 'before',
    values,
    tone,
    runs,
  };
}

export function movement(series: Series, before: number | null, after: number | null): HTMLElement {
  const change = element('b', {}, describeChange(series, changeBetween(before, after)));
  return element('span', { class: 'movement' }, `${amount(before)} → ${amount(after, series.unit)} `, change);
}

export function culpritOf({ culprits, paired, from, to }: Step, context: Context): Child[] {
  if (culprits.length > 0) return culprits.flatMap((commit, i) => [i > 0 && ', ', commitLink(context, commit)]);
  if (to.commit && from?.commit === to.commit) return ['none: both runs measured the same commit'];
  return [paired ? 'one of these commits: pairs showed that it is the code' : 'not known'];
}

export function describeChanges({ changes, moreChanges }: Step, most: number): Child[] {
  const left = moreChanges.length + Math.max(0, changes.length - most);
  const shown = changes
    .slice(0, most)
    .flatMap(({ name, base, head }, i) => [
      i > 0 && ', ',
      element('code', {}, name),
      ` ${base ?? 'none'} → ${head ?? 'none'}`,
    ]);
  return [...shown, left > 0 && `, and ${left} more`];
}
