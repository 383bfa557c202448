import { count } from '../../../model/numbers.ts';
import { describeChange } from './change.ts';
import { element, fact, prose } from './element.ts';
import { plot } from './plot.ts';
import { type Figures, type Series, sidesOf } from './series.ts';
import { culpritOf, describeChanges, movement } from './step.ts';
import { amount, type Context, moment, rangeLink, subjectOf } from './words.ts';

/** What changed beside a step; the list of steps has the rest. */
const CHANGES = 3;

function steps(series: Series, figures: Figures, context: Context): HTMLElement[] {
  return series.steps
    .toReversed()
    .map((step) =>
      element(
        'li',
        { class: 'move' },
        rangeLink(context, step),
        element('span', {}, moment(step.to.time)),
        movement(series, ...sidesOf(series, step, figures)),
        step.culprits.length > 0 && element('span', {}, 'culprit ', ...culpritOf(step, context)),
        element('span', {}, ...describeChanges(step, CHANGES)),
      ),
    );
}

function legend(series: Series, figures: Figures, context: Context): HTMLElement {
  const key = (kind: string, text: string): HTMLElement => element('li', { class: kind }, text);
  const runs = figures.values.slice(figures.older).filter((value) => value !== null).length;
  return element(
    'ul',
    { class: 'legend' },
    figures.older > 0 && key('older', 'one run a week, and steps'),
    runs > 0 && key('history', `${context.branch}, ${count(runs, 'run')}`),
    figures.baseline !== null &&
      figures.current !== null &&
      (figures.band ? key('band', `noise ±${amount(series.noise)}%`) : key('plain', 'noise not yet known')),
    figures.limit !== null &&
      key('limit', `limit ${describeChange(series, (series.better === 'higher' ? -1 : 1) * (series.limit ?? 0))}`),
    figures.focus && key('marked', figures.focus.name),
    figures.launches.length > 0 && key('launch', subjectOf(series, context)),
    key(
      'plain',
      [series.unit, series.better ? `${series.better} is better` : 'direction unknown'].filter(Boolean).join(', '),
    ),
  );
}

function describePairs(series: Series, [pairs, ...interval]: NonNullable<Series['pairs']>): string {
  const ends = (series.better === 'higher' ? interval.toReversed() : interval).map((end) =>
    describeChange(series, end),
  );
  return `${count(pairs, 'pair')} with the base commit. 95% interval: ${ends.join(' to ')}`;
}

export function detail(series: Series, figures: Figures, context: Context): HTMLElement {
  const drawable = figures.launches.length > 0 || figures.values.some((value) => value !== null);
  const stepItems = steps(series, figures, context);
  return element(
    'div',
    { class: 'detail' },
    series.reason && !figures.focus && element('p', { class: 'reason' }, ...prose(series.reason)),
    ...(drawable ? [legend(series, figures, context), ...plot(series, figures, context)] : []),
    element(
      'dl',
      {},
      figures.launches.length > 1 &&
        fact('Launches', `${figures.launches.map((value) => amount(value)).join(' · ')} ${series.unit}`),
      series.pairs && fact('Paired', describePairs(series, series.pairs)),
      stepItems.length > 0 && fact('Steps', element('ul', { class: 'steps' }, ...stepItems)),
      series.command && fact('Reproduce', element('code', { class: 'command' }, series.command)),
    ),
  );
}
