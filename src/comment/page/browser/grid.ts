import { changeParts } from './change.ts';
import { type Dimension, inOrder } from './dimensions.ts';
import { element, paged, select } from './element.ts';
import { chooseAxes, type Panel, panelsOf, sharedWords } from './panels.ts';
import type { Series } from './series.ts';
import type { View } from './view.ts';
import { mark, title } from './words.ts';

/** Rows, and columns, of one panel. */
const MOST = 16;
const PANELS = { first: 2, next: 8 };

const MOVES: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

/** A panel is one stop for the Tab key, and the arrows move inside it, over any gaps. */
function steer(table: HTMLTableElement, event: KeyboardEvent): void {
  const move = MOVES[event.key];
  const from = (event.target as HTMLElement).closest('td');
  if (!move || !from || event.altKey || event.metaKey) return;
  event.preventDefault();
  const [row, column] = [(from.parentElement as HTMLTableRowElement).rowIndex, from.cellIndex];
  const buttons = [...table.querySelectorAll('button')].map((button) => {
    const cell = button.parentElement as HTMLTableCellElement;
    const [down, across] = [(cell.parentElement as HTMLTableRowElement).rowIndex - row, cell.cellIndex - column];
    return { button, ahead: down * move[0] + across * move[1], aside: Math.abs(down * move[1] + across * move[0]) };
  });
  const [next] = buttons.filter(({ ahead }) => ahead > 0).sort((a, b) => a.aside - b.aside || a.ahead - b.ahead);
  next?.button.focus();
}

function table(
  panel: Panel,
  [down, across]: [Dimension, Dimension],
  [rows, columns]: [string[], string[]],
  open: (series: Series) => void,
): HTMLTableElement {
  const entry = panel.members.find((series) => rows.includes(down.of(series)) && columns.includes(across.of(series)));
  function cell(row: string, column: string): HTMLElement {
    const series = panel.cells.get(row)?.get(column);
    if (!series) return element('td', { class: 'gap' }, '·');
    const { status, change } = series;
    const [size, way] = changeParts(series, change);
    const label = `${down.label} ${row}, ${across.label} ${column}: ${status} ${size} ${way}`.trim();
    const button = element(
      'button',
      {
        type: 'button',
        'data-status': series.status,
        tabindex: series === entry ? 0 : -1,
        'aria-label': label,
        title: label,
      },
      status !== 'unchanged' && change !== null && mark(status),
      size || status,
      way && element('small', {}, ` ${way}`),
    );
    button.addEventListener('click', () => open(series));
    return element('td', {}, button);
  }
  const node = element(
    'table',
    {},
    element(
      'thead',
      {},
      element('tr', {}, element('td'), element('th', { class: 'axis', colspan: columns.length }, across.label)),
      element(
        'tr',
        {},
        element('th', { class: 'axis' }, down.label),
        ...columns.map((column) => element('th', { scope: 'col', title: column }, column)),
      ),
    ),
    element(
      'tbody',
      {},
      ...rows.map((row) =>
        element(
          'tr',
          {},
          element('th', { scope: 'row', title: row }, row),
          ...columns.map((column) => cell(row, column)),
        ),
      ),
    ),
  );
  node.addEventListener('keydown', (event) => steer(node, event));
  node.addEventListener('focusin', ({ target }) => {
    for (const button of node.querySelectorAll('button')) button.tabIndex = button === target ? 0 : -1;
  });
  return node;
}

/** Columns go on in a further table where the window ends, since a cell scrolled out of sight may be the red one. */
function tables(
  panel: Panel,
  axes: [Dimension, Dimension],
  open: (series: Series) => void,
): { nodes: HTMLElement[]; width: number } {
  const [rows = [], columns = []] = axes.map(({ of }) => inOrder([...new Set(panel.members.map(of))].slice(0, MOST)));
  const { clientWidth } = document.documentElement;
  const room = clientWidth > 900 ? Math.min(clientWidth, 1400) - 340 : 0.94 * clientWidth - 32;
  const labels = Math.min(room / 3, 12 + 7.5 * Math.max(...[axes[0].label, ...rows].map((text) => text.length)));
  const cell = clientWidth < 520 ? 62 : 76;
  const fitting = Math.max(1, Math.floor((room - labels) / cell));
  const parts = Math.ceil(columns.length / fitting);
  const each = Math.ceil(columns.length / parts);
  const nodes = Array.from({ length: parts }, (_, part) => {
    const own = columns.slice(part * each, (part + 1) * each);
    const node = table(panel, axes, [rows, own], open);
    node.style.setProperty('--labels', `${labels}px`);
    return node;
  });
  return { nodes, width: labels + each * cell };
}

function figure(
  panel: Panel,
  dimensions: Dimension[],
  axes: [Dimension, Dimension],
  open: (series: Series) => void,
): HTMLElement {
  const metric = axes.some(({ key }) => key === 'metric') ? '' : panel.first.metric;
  const { nodes, width } = tables(panel, axes, open);
  const cells = element('div', { class: 'tables' }, ...nodes);
  const left = panel.members.length - cells.querySelectorAll('button').length;
  const node = element(
    'figure',
    { class: 'card' },
    element('figcaption', {}, title(metric, sharedWords(panel, dimensions, axes))),
    cells,
    left > 0 &&
      element('p', { class: 'hint' }, `${left.toLocaleString('en')} more series do not fit. Filter to see them.`),
  );
  node.style.setProperty('--width', `${width}px`);
  return node;
}

export function grid(
  dimensions: Dimension[],
  view: View,
  open: (series: Series) => void,
): { node: HTMLElement; show: (shown: Series[]) => void } {
  const keys = ['rows', 'columns'] as const;
  let axes: [Dimension, Dimension] | null = null;
  const menus = keys.map((key, side) =>
    select(
      side ? 'Columns' : 'Rows',
      dimensions.map(({ label }) => label),
      (index) => {
        // Both are then the reader's. Picking the other side's axis swaps the two.
        const other = axes?.[1 - side] === dimensions[index] ? axes?.[side] : axes?.[1 - side];
        view.choices.set(side ? 'rows' : 'columns', other?.key ?? '');
        view.choose(key, dimensions[index]?.key ?? null);
      },
    ),
  );
  const hint = element('p', { class: 'hint' });
  const body = element('div');
  const heading = element('div', {}, element('h2', {}, 'Grid of changes'), hint);
  const node = element(
    'section',
    { 'aria-label': 'Grid of changes' },
    element('div', { class: 'heading' }, heading, ...menus.map(([label]) => label)),
    body,
  );
  function show(shown: Series[]): void {
    const [rows, columns] = keys.map((key) => dimensions.find((dimension) => dimension.key === view.choices.get(key)));
    const chosen = chooseAxes(shown, dimensions, [rows, columns === rows ? undefined : columns]);
    axes = chosen;
    node.hidden = !chosen || shown.every(({ change }) => change === null);
    if (!chosen) return;
    for (const [side, [, control]] of menus.entries()) control.selectedIndex = dimensions.indexOf(chosen[side ? 1 : 0]);
    const panels = panelsOf(shown, dimensions, chosen);
    const absent = shown.filter((series) => chosen.some((axis) => !axis.of(series))).length;
    hint.textContent = `Each cell is one series.${absent > 0 ? ` ${absent.toLocaleString('en')} without these axes: see below.` : ''}`;
    body.replaceChildren(...paged(panels, PANELS, 'grids', (panel) => figure(panel, dimensions, chosen, open)));
  }
  return { node, show };
}
