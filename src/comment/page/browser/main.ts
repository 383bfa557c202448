import type { Payload } from '../payload.ts';
import { card, popUp } from './card.ts';
import { type Comparison, comparison } from './compare.ts';
import { dimensionsOf, keyOf, varies } from './dimensions.ts';
import { element, heading, paged } from './element.ts';
import { filters } from './filters.ts';
import { grid } from './grid.ts';
import { header } from './header.ts';
import { changed, readSeries, type Series, type Step } from './series.ts';
import { focusOnStep } from './step.ts';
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

let chart: HTMLDialogElement | undefined;
let sides: Comparison | undefined;

function showChart(series: Series, step: Step | undefined): void {
  const node = popUp(series, context, step ? focusOnStep(series, step) : sides?.focusOn(series));
  node.addEventListener('close', () => chart === node && view.closeChart());
  chart = node;
}

function open(series: Series, step?: Step): void {
  showChart(series, step);
  view.openChart(chartKey(series), step?.to.id ?? null);
}

function named(choice: 'chart' | 'unfolded'): Series | undefined {
  const key = view.choices.get(choice);
  return key === null ? undefined : all.find((series) => chartKey(series) === key);
}

function seriesList(shown: Series[]): HTMLElement {
  const total = all.length.toLocaleString('en');
  const tally = `${shown.length === all.length ? total : `${shown.length.toLocaleString('en')} of ${total}`} series`;
  const first = shown.findIndex(({ metric }) => metric);
  const wanted = shown.indexOf(named('unfolded') as Series);
  const cards = paged(shown, { ...CARDS, first: Math.max(CARDS.first, wanted + 1) }, 'series', (series, i) => {
    const unfolded = i === first || i === wanted || (i < UNFOLDED && changed(series.status));
    const node = card(series, context, unfolded, (now) => view.note('unfolded', now ? chartKey(series) : null));
    if (i === wanted) requestAnimationFrame(() => node.scrollIntoView());
    return node;
  });
  const nothing = all.length > 0 ? 'No series matches these filters.' : 'Nothing was measured.';
  return element(
    'section',
    { 'aria-label': 'History' },
    heading('History', tally),
    ...(shown.length > 0 ? cards : [element('p', { class: 'card empty' }, nothing)]),
  );
}

function draw(): void {
  const { shown, unmatched, passes } = controls.apply();
  const current = tabs.find((tab) => tab.view === view.choices.get('view'))?.view ?? null;
  for (const { view: own, button } of tabs) button.setAttribute('aria-pressed', String(own === current));
  const focused = content.querySelector('select:focus')?.ariaLabel;
  sides = current === 'compare' ? compare(shown) : undefined;
  if (current === 'steps') content.replaceChildren(stepList(steps, passes, context, open));
  else if (sides) {
    content.replaceChildren(sides.node);
    unmatched.push(...sides.unmatched);
  } else {
    changes.show(shown);
    content.replaceChildren(changes.node, seriesList(shown));
  }
  [...content.querySelectorAll('select')].find(({ ariaLabel }) => ariaLabel === focused)?.focus();
  for (const choice of ['chart', 'unfolded'] as const)
    if (view.choices.has(choice) && !named(choice)) unmatched.push(`${choice}=${view.choices.get(choice)}`);
  notice.textContent = unmatched.length > 0 ? `Nothing on this page matches ${unmatched.join(' or ')}.` : '';
}

/** Shows what the address asks for. Without `redraw`, the page under a chart keeps its place and its focus. */
function arrive(redraw = true): void {
  chart?.close();
  chart = undefined;
  const series = named('chart');
  if (redraw || (view.choices.has('chart') && !series)) draw();
  if (series)
    showChart(
      series,
      series.steps.find(({ to }) => to.id === view.choices.get('step')),
    );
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
