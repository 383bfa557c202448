import { STATUSES } from '../../../model/status.ts';
import { type Dimension, inOrder } from './dimensions.ts';
import { element, select } from './element.ts';
import type { Series } from './series.ts';
import type { View } from './view.ts';
import { type Context, identity, mark } from './words.ts';

export interface Filters {
  node: HTMLElement;
  search: HTMLInputElement;
  /** Sets the controls from the view, and returns the series that pass. */
  apply: () => Series[];
}

type Test = (series: Series) => boolean;

/** Each shows its part of the view, and returns its test, or null while it lets everything pass. */
interface Control {
  node: HTMLElement;
  sync: () => Test | null;
}

function menu(dimension: Dimension, all: Series[], view: View): Control {
  const values = inOrder(new Set(all.map(dimension.of)));
  const texts = ['All', ...values.map((value) => value || '(none)')];
  const [node, control] = select(dimension.label, texts, (index) =>
    view.choose(dimension.key, values[index - 1] ?? null),
  );
  return {
    node,
    sync(): Test | null {
      const chosen = view.choices.get(dimension.key);
      control.selectedIndex = chosen === null ? 0 : values.indexOf(chosen) + 1;
      node.classList.toggle('set', control.selectedIndex > 0);
      return control.selectedIndex > 0 ? (series) => dimension.of(series) === chosen : null;
    },
  };
}

function statuses(all: Series[], view: View): Control {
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
  const boxes = kinds.flatMap(({ name, icon, test }) => {
    const total = all.filter(test).length;
    const box = element('input', { type: 'checkbox' });
    const figure = element('span', { class: 'total' }, total.toLocaleString('en'));
    const label = element(
      'label',
      { 'data-status': name },
      box,
      icon,
      name === 'stepped' ? 'has a step ' : `${name} `,
      figure,
    );
    return total > 0 ? [{ name, test, box, label }] : [];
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
      const names = view.choices.get('status')?.split(' ') ?? [];
      for (const { name, box } of boxes) box.checked = names.includes(name);
      const chosen = boxes.filter(({ box }) => box.checked);
      return chosen.length > 0 ? (series) => chosen.some(({ test }) => test(series)) : null;
    },
  };
}

function text(search: HTMLInputElement, view: View, context: Context): Control {
  const texts = new Map<Series, string>();
  function textOf(series: Series): string {
    let found = texts.get(series);
    if (found === undefined) {
      const commits = series.steps.map((place) => series.runs[place]?.commit);
      const words = [series.metric, series.hardware, series.status, ...identity(series, context), ...commits];
      found = `${words.join(' ')} `.toLowerCase();
      texts.set(series, found);
    }
    return found;
  }
  search.addEventListener('input', () => view.choose('q', search.value || null));
  return {
    node: element('label', { class: 'field search' }, element('span', {}, 'Search'), search),
    sync(): Test | null {
      const query = view.choices.get('q') ?? '';
      if (search.value !== query) search.value = query;
      // `batch=1` means that number, and not 16 or 128.
      const words = (query.toLowerCase().match(/\S+/g) ?? []).map((word) =>
        /=-?[\d.]+$/.test(word) ? `${word} ` : word,
      );
      return words.length > 0 ? (series) => words.every((word) => textOf(series).includes(word)) : null;
    },
  };
}

export function filters(all: Series[], dimensions: Dimension[], view: View, context: Context): Filters {
  const search = element('input', {
    type: 'search',
    placeholder: 'Name or commit  ( / )',
    'aria-keyshortcuts': '/',
    spellcheck: 'false',
  });
  const query = text(search, view, context);
  const others = [statuses(all, view), ...dimensions.map((dimension) => menu(dimension, all, view))];
  const reset = element('button', { type: 'button' }, 'Reset filters');
  reset.addEventListener('click', view.clear);
  const summary = element('summary');
  const fold = element(
    'details',
    {},
    summary,
    element('div', { class: 'fields' }, ...others.map(({ node }) => node), reset),
  );
  const wide = matchMedia('(width > 900px)');
  fold.open = wide.matches;
  wide.addEventListener('change', () => {
    fold.open = wide.matches;
  });
  return {
    node: element('aside', { 'aria-label': 'Filters' }, query.node, fold),
    search,
    apply(): Series[] {
      const set = others.flatMap((control) => control.sync() ?? []);
      summary.textContent = set.length > 0 ? `Filters (${set.length} set)` : 'Filters';
      const tests = set.concat(query.sync() ?? []);
      return all.filter((series) => tests.every((test) => test(series)));
    },
  };
}
