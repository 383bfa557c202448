import type { RecordedRun } from '../../../model/history.ts';
import { count, median } from '../../../model/numbers.ts';
import { type Child, element, prose } from './element.ts';
import { plot } from './plot.ts';
import type { Figures, Series } from './series.ts';
import { amount, type Context, changeBetween, commitLink, link, moment } from './words.ts';

/** Runs on each side of a step whose median is given as the level. */
const SIDE = 5;

/** A step that came with a new driver may not be the commit's doing. */
function machineChanges(from: RecordedRun, to: RecordedRun): string {
  const before = new Map(Object.entries(from.machine));
  return Object.entries(to.machine)
    .filter(([name, value]) => before.has(name) && before.get(name) !== value)
    .map(([name, value]) => `${name} ${before.get(name)} → ${value}`)
    .join(', ');
}

function steps({ runs, steps: places, unit }: Series, { values }: Figures, context: Context): HTMLElement[] {
  const between = (from?: number, to?: number): number[] => values.slice(from, to).filter((value) => value !== null);
  const level = (known: number[]): number | null => (known.length > 0 ? median(known) : null);
  return places.flatMap((place, i) => {
    const run = runs[place];
    if (!run) return [];
    const previous = runs.findLast((_, at) => at < place && values[at] !== null);
    const before = level(between(places[i - 1], place).slice(-SIDE));
    const after = level(between(place, places[i + 1]).slice(0, SIDE));
    const range = previous?.commit && run.commit && previous.commit !== run.commit && [previous.commit, run.commit];
    return element(
      'li',
      {},
      commitLink(context, run.commit),
      element('span', {}, moment(run.time)),
      element(
        'span',
        {},
        `${amount(before)} → ${amount(after, unit)} `,
        element('b', {}, changeBetween(before, after)),
      ),
      previous && element('span', {}, machineChanges(previous, run)),
      range && link(context, `compare/${range.map(encodeURIComponent).join('...')}`, 'commits since the run before'),
    );
  });
}

function legend(series: Series, figures: Figures, context: Context): HTMLElement {
  const key = (kind: string, text: string): HTMLElement => element('li', { class: kind }, text);
  const runs = figures.values.filter((value) => value !== null).length;
  return element(
    'ul',
    { class: 'legend' },
    runs > 0 && key('history', `${context.branch}, ${count(runs, 'run')}`),
    figures.baseline !== null &&
      (figures.band ? key('band', `noise ±${amount(series.noise)}%`) : key('plain', 'noise not yet known')),
    figures.limit !== null && key('limit', `limit ${amount(series.limit)}%`),
    figures.launches.length > 0 && key('launch', context.subject),
    key(
      'plain',
      [series.unit, series.better ? `${series.better} is better` : 'direction unknown'].filter(Boolean).join(', '),
    ),
  );
}

function fact(name: string, ...content: Child[]): HTMLElement {
  return element('div', {}, element('dt', {}, name), element('dd', {}, ...content));
}

export function detail(series: Series, figures: Figures, context: Context): HTMLElement {
  const drawable = figures.launches.length > 0 || figures.values.some((value) => value !== null);
  const stepItems = steps(series, figures, context);
  return element(
    'div',
    { class: 'detail' },
    series.reason && element('p', { class: 'reason' }, ...prose(series.reason)),
    ...(drawable ? [legend(series, figures, context), ...plot(series, figures, context)] : []),
    element(
      'dl',
      {},
      figures.launches.length > 1 &&
        fact('Launches', `${figures.launches.map((value) => amount(value)).join(' · ')} ${series.unit}`),
      stepItems.length > 0 && fact('Steps', element('ul', { class: 'steps' }, ...stepItems)),
      series.command && fact('Reproduce', element('code', { class: 'command' }, series.command)),
    ),
  );
}
