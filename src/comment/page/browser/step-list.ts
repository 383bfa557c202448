import { groupBy } from '../../../model/groups.ts';
import { changeBetween, distance, slowdown, wayOf } from './change.ts';
import { element, fact, heading, paged, prose } from './element.ts';
import type { Test } from './filters.ts';
import type { Focus, Series, Step } from './series.ts';
import { culpritOf, describeChanges, focusOnStep, movement } from './step.ts';
import { type Context, identity, rangeLink, stamp, title } from './words.ts';

const STEPS = { first: 10, next: 30 };
const SERIES = { first: 3, next: 50 };
const ABOUT =
  'A step is a change that its run confirmed by measuring again. Imported runs were not, so they have no steps: `perf-regression backtest` lists their slowdowns.';

type Open = (series: Series, step: Step) => void;

interface Move {
  series: Series;
  focus: Focus;
  /** How many times worse it got. */
  ratio: number;
}

/** `3 series slower, 1 faster` */
function headline(moves: Move[]): string {
  const way = ({ series, ratio }: Move): string =>
    series.better && ratio !== 1 ? wayOf(series, ratio > 1) : 'changed';
  return groupBy(moves, way)
    .map((group, i) => `${group.length.toLocaleString('en')}${i === 0 ? ' series' : ''} ${group[0] && way(group[0])}`)
    .join(', ');
}

function stepCard(step: Step, members: Series[], context: Context, open: Open): HTMLElement {
  const moves = members
    .map((series): Move => {
      const focus = focusOnStep(series, step);
      return { series, focus, ratio: slowdown(series, changeBetween(...focus.values)) };
    })
    .sort((a, b) => Number(b.ratio > 1) - Number(a.ratio > 1) || distance(b.ratio) - distance(a.ratio));
  function line({ series, focus }: Move): HTMLElement {
    const name = title(series.metric, identity(series, { ...context, manyHardware: false }));
    const button = element(
      'button',
      { type: 'button', class: 'line', tabindex: 0, 'data-status': focus.tone },
      name,
      movement(series, ...focus.values),
    );
    button.addEventListener('click', () => open(series, step));
    return button;
  }
  const range = rangeLink(context, step);
  return element(
    'article',
    { class: 'card step', 'data-status': moves[0]?.focus.tone ?? 'info' },
    element('h3', {}, headline(moves)),
    element('p', { class: 'hint' }, stamp(step.to.time), members[0]?.hardware && ` · ${members[0].hardware}`),
    element(
      'dl',
      {},
      range && fact('Range', !step.from && 'up to ', range),
      fact('Culprit', ...culpritOf(step, context)),
      fact(
        'Environment',
        ...describeChanges(step, step.changes.length),
        step.changes.length === 0 && 'no change was recorded',
      ),
    ),
    ...paged(moves, SERIES, 'moved series', line),
  );
}

/** Newest first, with just the series that pass the filters. */
export function stepList(steps: Step[], passes: Test, context: Context, open: Open): HTMLElement {
  const listed = steps.filter((step) => step.series.some((one) => passes(one, step)));
  const draw = (step: Step): HTMLElement =>
    stepCard(
      step,
      step.series.filter((one) => passes(one, step)),
      context,
      open,
    );
  const tally = `${listed.length === steps.length ? '' : `${listed.length} of `}${steps.length}, newest first`;
  const nothing = steps.length > 0 ? 'No step matches these filters.' : 'No step has been confirmed.';
  return element(
    'section',
    { 'aria-label': 'Steps' },
    heading('Steps', tally),
    element('p', { class: 'hint about' }, ...prose(ABOUT)),
    ...(listed.length > 0 ? paged(listed, STEPS, 'steps', draw) : [element('p', { class: 'card empty' }, nothing)]),
  );
}
