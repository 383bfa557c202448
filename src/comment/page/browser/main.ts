import type { Payload } from '../payload.ts';
import { card, popUp } from './card.ts';
import { comparison } from './compare.ts';
import { dimensionsOf, keyOf, varies } from './dimensions.ts';
import { element, heading, paged } from './element.ts';
import { filters } from './filters.ts';
import { grid } from './grid.ts';
import { header } from './header.ts';
import { changed, readSeries, type Series } from './series.ts';
import { stepList } from './step-list.ts';
import { viewOf } from './view.ts';
import { contextOf } from './words.ts';

const CARDS = { first: 30, next: 100 };
/** So many changed series start unfolded. */
const UNFOLDED = 3;

/** By the address's `view`. */
const TABS = [
  { view: null, label: 'Series' },
  { view: 'compare', label: 'Compare' },
  { view: 'steps', label: 'Steps' },
];

const embedded = (id: string): string => document.getElementById(id)?.textContent ?? '';
const payload: Payload = JSON.parse(embedded('payload'));
const { all, steps } = readSeries(payload, embedded('numbers'));
const context = contextOf(payload);
const dimensions = dimensionsOf(all);
const view = viewOf(draw, arrive);
const controls = filters(all, dimensions, view, context);
const axes = dimensions.filter((dimension) => varies(dimension, all));
const changes = grid(axes, view, open);
const compare = comparison(all, view, context, open);
const notice = element('p', { class: 'notice', role: 'alert', 'data-status': 'unsure' });
const content = element('div', { class: 'content', tabindex: -1 });
const tabs = TABS.map((tab) => ({ ...tab, button: element('button', { type: 'button' }, tab.label) }));

const chartKey = (series: Series): string => keyOf(series, series.hardware);

function open(series: Series): void {
  const key = chartKey(series);
  popUp(series, context).addEventListener('close', () => view.choices.get('chart') === key && view.note('chart', null));
  view.note('chart', key);
}

function seriesList(shown: Series[]): HTMLElement {
  const total = all.length.toLocaleString('en');
  const tally = `${shown.length === all.length ? total : `${shown.length.toLocaleString('en')} of ${total}`} series`;
  const first = shown.findIndex(({ metric }) => metric);
  const cards = paged(shown, CARDS, 'series', (series, i) =>
    card(series, context, i === first || (i < UNFOLDED && changed(series.status)), (unfolded) =>
      view.note('chart', unfolded ? chartKey(series) : null),
    ),
  );
  const nothing = all.length > 0 ? 'No series matches these filters.' : 'Nothing was measured.';
  return element(
    'section',
    { 'aria-label': 'History' },
    heading('History', tally),
    ...(shown.length > 0 ? cards : [element('p', { class: 'card empty' }, nothing)]),
  );
}

function draw(): void {
  const { shown, unmatched } = controls.apply();
  const current = tabs.find((tab) => tab.view === view.choices.get('view'))?.view ?? null;
  for (const { view: own, button } of tabs) button.setAttribute('aria-pressed', String(own === current));
  const focused = content.querySelector('select:focus')?.ariaLabel;
  if (current === 'steps') content.replaceChildren(stepList(steps, shown, context, open));
  else if (current === 'compare') {
    const sides = compare(shown);
    content.replaceChildren(sides.node);
    unmatched.push(...sides.unmatched);
  } else {
    changes.show(shown);
    content.replaceChildren(changes.node, seriesList(shown));
  }
  [...content.querySelectorAll('select')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  const chart = view.choices.get('chart');
  if (chart !== null && !all.some((series) => chartKey(series) === chart)) unmatched.push(`chart=${chart}`);
  notice.textContent = unmatched.length > 0 ? `Nothing on this page matches ${unmatched.join(' or ')}.` : '';
}

/** Shows what the address asks for. */
function arrive(): void {
  document.querySelector('dialog')?.remove();
  draw();
  const chart = view.choices.get('chart');
  const series = chart === null ? undefined : all.find((one) => chartKey(one) === chart);
  if (series) open(series);
}

for (const tab of tabs) tab.button.addEventListener('click', () => view.choose('view', tab.view));
const skip = element('button', { type: 'button', class: 'skip' }, 'Skip the filters');
skip.addEventListener('click', () => content.focus());
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === controls.search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  controls.search.focus();
});
// A phone's height changes as it scrolls, and only the width decides how a grid is laid out.
let width = innerWidth;
addEventListener('resize', () => {
  if (width !== innerWidth && changes.node.isConnected) changes.show(controls.apply().shown);
  width = innerWidth;
});

const top = header(payload, all, context);
const nav = element('nav', { 'aria-label': 'Views' }, ...tabs.map(({ button }) => button));
document.title = `${top.querySelector('h1')?.textContent} · ${document.title}`;
document.body.replaceChildren(
  skip,
  top,
  element('div', { class: 'columns' }, controls.node, element('main', {}, nav, notice, content)),
);
arrive();
