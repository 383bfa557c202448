import type { Payload } from '../payload.ts';
import { card, popUp } from './card.ts';
import { dimensionsOf } from './dimensions.ts';
import { element, paged } from './element.ts';
import { filters } from './filters.ts';
import { grid } from './grid.ts';
import { header } from './header.ts';
import { changed, readSeries } from './series.ts';
import { viewOf } from './view.ts';
import { contextOf } from './words.ts';

const CARDS = { first: 30, next: 100 };
/** So many changed series start unfolded. */
const UNFOLDED = 3;

const embedded = (id: string): string => document.getElementById(id)?.textContent ?? '';
const payload: Payload = JSON.parse(embedded('payload'));
const all = readSeries(payload, embedded('numbers'));
const context = contextOf(payload);
const dimensions = dimensionsOf(all);
const view = viewOf(draw);
const controls = filters(all, dimensions, view, context);
const changes = grid(dimensions, view, (series) => popUp(series, context));
const tally = element('p', { class: 'hint', role: 'status' });
const list = element('div');

function draw(): void {
  const shown = controls.apply();
  changes.show(shown);
  const total = all.length.toLocaleString('en');
  tally.textContent = `${shown.length === all.length ? total : `${shown.length.toLocaleString('en')} of ${total}`} series`;
  const first = shown.findIndex(({ metric }) => metric);
  const cards = paged(shown, CARDS, 'series', (series, i) =>
    card(series, context, i === first || (i < UNFOLDED && changed(series.status))),
  );
  const nothing = element(
    'p',
    { class: 'card empty' },
    all.length > 0 ? 'No series matches these filters.' : 'Nothing was measured.',
  );
  list.replaceChildren(...(shown.length > 0 ? cards : [nothing]));
}

const heading = element('h2', { tabindex: -1 }, 'History');
const skip = element('button', { type: 'button', class: 'skip' }, 'Skip to the history');
skip.addEventListener('click', () => heading.focus());
addEventListener('keydown', (event) => {
  if (event.key !== '/' || event.target === controls.search || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  controls.search.focus();
});

draw();
const series = element(
  'section',
  { 'aria-label': 'History' },
  element('div', { class: 'heading' }, element('div', {}, heading, tally)),
  list,
);
const top = header(payload, all, context);
document.title = `${top.querySelector('h1')?.textContent} · ${document.title}`;
document.body.replaceChildren(
  skip,
  top,
  element('div', { class: 'columns' }, controls.node, element('main', {}, changes.node, series)),
);
