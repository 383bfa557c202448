import { groupBy } from '../../../model/groups.ts';
import { changeBetween, distance, slowdown, wayOf } from './change.ts';
import { element, fact, heading, paged } from './element.ts';
import { type Series, type Step, sidesOf } from './series.ts';
import { culpritOf, describeChanges, movement } from './step.ts';
import { type Context, identity, rangeLink, stamp, title } from './words.ts';

const STEPS = { first: 10, next: 30 };
const SERIES = { first: 3, next: 50 };

interface Move {
  series: Series;
  sides: [number | null, number | null];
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

function stepCard(step: Step, members: Series[], context: Context, open: (series: Series) => void): HTMLElement {
  const moves = members
    .map((series): Move => {
      const sides = sidesOf(series, step);
      return { series, sides, ratio: slowdown(series, changeBetween(...sides)) };
    })
    .sort((a, b) => Number(b.ratio > 1) - Number(a.ratio > 1) || distance(b.ratio) - distance(a.ratio));
  const toneOf = ({ series, ratio }: Move): string => (!series.better ? 'info' : ratio > 1 ? 'regressed' : 'improved');
  function line(move: Move): HTMLElement {
    const { series, sides } = move;
    const name = title(series.metric, identity(series, { ...context, manyHardware: false }));
    const button = element(
      'button',
      { type: 'button', class: 'line', tabindex: 0, 'data-status': toneOf(move) },
      name,
      movement(series, ...sides),
    );
    button.addEventListener('click', () => open(series));
    return button;
  }
  const range = rangeLink(context, step);
  return element(
    'article',
    { class: 'card step', 'data-status': moves[0] ? toneOf(moves[0]) : 'info' },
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
export function stepList(
  steps: Step[],
  shown: Series[],
  context: Context,
  open: (series: Series) => void,
): HTMLElement {
  const passing = new Set(shown);
  const listed = steps.filter(({ series }) => series.some((one) => passing.has(one)));
  const draw = (step: Step): HTMLElement =>
    stepCard(
      step,
      step.series.filter((one) => passing.has(one)),
      context,
      open,
    );
  const tally = `${listed.length === steps.length ? '' : `${listed.length} of `}${steps.length}, newest first`;
  const nothing = steps.length > 0 ? 'No step matches these filters.' : 'No step has been confirmed.';
  return element(
    'section',
    { 'aria-label': 'Steps' },
    heading('Steps', tally),
    ...(listed.length > 0 ? paged(listed, STEPS, 'steps', draw) : [element('p', { class: 'card empty' }, nothing)]),
  );
}
