import { isStale } from '../../../model/chart.ts';
import { changeBetween, describeChange } from './change.ts';
import { detail } from './detail.ts';
import { type Child, element, shape } from './element.ts';
import { type Figures, type Focus, figuresOf, type Series } from './series.ts';
import { amount, type Context, identity, mark, subjectOf, title } from './words.ts';

function sparkline(figures: Figures): SVGElement {
  const { current, baseline, limit } = figures;
  const values = figures.values.slice(figures.older);
  // With the limit in range, a steady series looks steady.
  const mirrored = limit === null || baseline === null ? null : 2 * baseline - limit;
  const known = [...values, current, limit, mirrored].filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const y = (value: number): string => (high > low ? 24 - (20 * (value - low)) / (high - low) : 14).toFixed(1);
  const points = values.flatMap((value, i) =>
    value === null
      ? []
      : `${(106 - (104 * (values.length - 1 - i)) / Math.max(1, values.length - 1)).toFixed(1)} ${y(value)}`,
  );
  return shape(
    'svg',
    { class: 'spark', viewBox: '0 0 120 28', 'aria-hidden': 'true' },
    points.length > 0 && shape('path', { d: `M${points.join('L')}h0` }),
    current !== null && shape('path', { class: 'now', d: `M115 ${y(current)}h0` }),
  );
}

function overview(series: Series, figures: Figures, context: Context): Child[] {
  const { focus } = figures;
  const [baseline, current] = focus?.values ?? [figures.baseline, figures.current];
  const { status, accepted, level, latest } = series;
  const excuse = accepted ? 'accepted' : status === 'regressed' && level !== 'fail' && 'not gated';
  const notes = focus ? [focus.note] : [excuse, latest && isStale(latest, context) && subjectOf(series, context)];
  return [
    element(
      'span',
      { class: 'badge' },
      !focus && mark(status),
      element('span', {}, focus?.name ?? status, ...notes.map((note) => note && element('small', {}, ` ${note}`))),
    ),
    title(series.metric || 'Whole case', identity(series, context)),
    sparkline(figures),
    element(
      'span',
      { class: 'values' },
      baseline !== null && `${amount(baseline)} → `,
      (current ?? baseline) !== null && element('b', {}, amount(current, series.unit)),
    ),
    element(
      'span',
      { class: 'change' },
      describeChange(series, focus ? changeBetween(baseline, current) : series.change),
    ),
  ];
}

/** A line that unfolds. Its chart exists only while it is open. `toggled` hears of what the reader does with it. */
export function card(series: Series, context: Context, open: boolean, toggled: (open: boolean) => void): HTMLElement {
  const figures = figuresOf(series);
  const summary = element('summary', {}, ...overview(series, figures, context));
  const node = element('details', { class: 'one', 'data-status': series.status, open }, summary);
  function sync(): void {
    if (!node.open) summary.nextElementSibling?.remove();
    else if (!summary.nextElementSibling) node.append(detail(series, figures, context));
  }
  node.addEventListener('toggle', sync);
  summary.addEventListener('click', () => toggled(!node.open));
  sync();
  return node;
}

/** The same over the page, so that a look at one cell of the grid costs the reader neither filters nor place. */
export function popUp(series: Series, context: Context, focus: Focus | undefined): HTMLDialogElement {
  const figures = figuresOf(series, focus);
  const close = element('button', { type: 'button', class: 'close' }, 'Close');
  const node = element(
    'dialog',
    {
      'data-status': focus?.tone ?? series.status,
      'aria-label': [series.metric, ...identity(series, context)].join(' '),
      closedby: 'any',
    },
    element('div', { class: 'overview' }, ...overview(series, figures, context)),
    detail(series, figures, context),
    close,
  );
  close.addEventListener('click', () => node.close());
  node.addEventListener('close', () => node.remove());
  document.body.appendChild(node).showModal();
  return node;
}
