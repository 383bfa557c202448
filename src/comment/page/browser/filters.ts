import { STATUSES } from '../../../model/status.ts';
import { type Dimension, inOrder, varies } from './dimensions.ts';
import { element, select } from './element.ts';
import { searchIndex, searchTest } from './search.ts';
import type { Series, Step } from './series.ts';
import type { View } from './view.ts';
import { type Context, mark } from './words.ts';

export interface Filters {
  node: HTMLElement;
  search: HTMLInputElement;
  /** Sets the controls from the view. Returns the series that pass, and the filters that no series at all has. */
  apply: () => { shown: Series[]; unmatched: string[]; passes: Test };
}

/** With a `step`, whether the series is shown as a part of that step. */
export type Test = (series: Series, step?: Step) => boolean;

/** Each shows its part of the view, and returns its test, or null while it lets everything pass. */
interface Control {
  node: HTMLElement;
  sync: () => Test | null;
}

/** The keys of the address that are not filters. */
const VIEW_KEY = /^(view|chart|step|unfolded|rows|columns|[ab]|[ab]\.run)$/;

/** Hidden while there is nothing to choose. A value that only the address has becomes an option too. */
function menu(dimension: Dimension, all: Series[], view: View): Control {
  const values = inOrder(new Set(all.map(dimension.of)));
  const texts = ['All', ...values.map((value) => value || '(none)')];
  const [node, control] = select(dimension.label, texts, (index) =>
    view.choose(dimension.key, values[index - 1] ?? null),
  );
  const stray = element('option', { disabled: true });
  const wanted = varies(dimension, all);
  return {
    node,
    sync(): Test | null {
      const chosen = view.choices.get(dimension.key);
      stray.remove();
      if (chosen !== null && !values.includes(chosen)) control.appendChild(stray).text = `${chosen} (no match)`;
      control.selectedIndex = chosen === null ? 0 : values.indexOf(chosen) + 1 || texts.length;
      node.classList.toggle('set', chosen !== null);
      node.hidden = !wanted && chosen === null;
      // A case that failed and has no past might have given any metric.
      const unknown = (series: Series): boolean =>
        series.status === 'failed' && !series.metric && !dimension.of(series);
      const open = values.includes(chosen ?? '') && (dimension.key === 'metric' || dimension.key === 'benchmark');
      return chosen === null ? null : (series) => dimension.of(series) === chosen || (open && unknown(series));
    },
  };
}

/** `count` shows how many of the series that pass the other filters have each status. */
function statuses(all: Series[], view: View): Control & { count: (among: Series[]) => void } {
  const kinds = [
    ...STATUSES.map((status) => ({
      name: status,
      icon: mark(status),
      test: (series: Series) => series.status === status,
    })),
    {
      name: 'stepped',
      icon: element('span', { class: 'mark', 'aria-hidden': 'true' }, '↕'),
      test: (series: Series) => series.steps.length > 0,
    },
  ];
  const boxes = kinds.map(({ name, icon, test }) => {
    const box = element('input', { type: 'checkbox' });
    const figure = element('span', { class: 'total' });
    const text = name === 'stepped' ? 'has a step ' : `${name} `;
    const label = element('label', { 'data-status': name }, box, icon, text, figure);
    return { name, test, box, label, figure, occurs: all.some(test) };
  });
  const node = element(
    'fieldset',
    { class: 'statuses' },
    element('legend', {}, 'Status'),
    ...boxes.map(({ label }) => label),
  );
  node.addEventListener('change', () => {
    const names = boxes.filter(({ box }) => box.checked).map(({ name }) => name);
    view.choose('status', names.join(' ') || null);
  });
  return {
    node,
    sync(): Test | null {
      const names: string[] = view.choices.get('status')?.match(/[^\s,]+/g) ?? [];
      for (const { name, box, label, occurs } of boxes) {
        box.checked = names.includes(name);
        label.hidden = !occurs && !box.checked;
      }
      const chosen = boxes.filter(({ box }) => box.checked);
      return names.length > 0 ? (series) => chosen.some(({ test }) => test(series)) : null;
    },
    count(among): void {
      for (const { test, figure, occurs } of boxes)
        figure.textContent = (occurs ? among.filter(test).length : 0).toLocaleString('en');
    },
  };
}

function text(search: HTMLInputElement, view: View, indexed: ReturnType<typeof searchIndex>): Control {
  search.addEventListener('input', () => view.choose('q', search.value || null));
  return {
    node: element('label', { class: 'field search' }, element('span', {}, 'Search'), search),
    sync(): Test | null {
      const query = view.choices.get('q') ?? '';
      if (search.value !== query) search.value = query;
      const matches = searchTest(query);
      return query.trim() ? (series, step) => matches(indexed(series, step)) : null;
    },
  };
}

export function filters(all: Series[], dimensions: Dimension[], view: View, context: Context): Filters {
  const search = element('input', {
    type: 'search',
    placeholder: 'Name, commit, package  ( / )',
    'aria-keyshortcuts': '/',
    spellcheck: 'false',
  });
  const query = text(search, view, searchIndex(all, context));
  const status = statuses(all, view);
  const menus = dimensions.map((dimension) => ({ key: dimension.key, ...menu(dimension, all, view) }));
  const reset = element('button', { type: 'button' }, 'Reset filters');
  reset.addEventListener('click', () => view.clear((key) => !VIEW_KEY.test(key)));
  const summary = element('summary');
  const fold = element(
    'details',
    {},
    summary,
    element('div', { class: 'fields' }, status.node, ...menus.map(({ node }) => node), reset),
  );
  const wide = matchMedia('(width > 900px)');
  fold.open = wide.matches;
  wide.addEventListener('change', () => {
    fold.open = wide.matches;
  });

  function apply(): ReturnType<Filters['apply']> {
    const tests = new Map([...menus, { key: 'status', ...status }].map(({ key, sync }) => [key, sync()]));
    // A parameter that no series has, as in a link to last month's page.
    for (const key of view.choices.keys())
      if (!tests.has(key) && key !== 'q' && !VIEW_KEY.test(key)) tests.set(key, () => false);
    const set = [...tests].flatMap(([key, test]) => (test ? [{ key, test }] : []));
    summary.textContent = set.length > 0 ? `Filters (${set.length} set)` : 'Filters';
    const others = set.flatMap(({ key, test }) => (key === 'status' ? [] : test)).concat(query.sync() ?? []);
    const among = all.filter((series) => others.every((test) => test(series)));
    status.count(among);
    const hasStatus = tests.get('status') ?? Boolean;
    return {
      shown: among.filter((series) => hasStatus(series)),
      passes: (series, step) => hasStatus(series) && others.every((test) => test(series, step)),
      unmatched: set
        .filter(({ test }) => !all.some((series) => test(series)))
        .map(({ key }) => `${key}=${view.choices.get(key)}`),
    };
  }
  return { node: element('aside', { 'aria-label': 'Filters' }, query.node, fold), search, apply };
}
