import { type Dimension, inOrder } from './dimensions.ts';
import { element, paged, select } from './element.ts';
import { chooseAxes, type Panel, panelsOf, sharedWords } from './panels.ts';
import type { Series } from './series.ts';
import type { View } from './view.ts';
import { mark, signed, title } from './words.ts';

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

function table(panel: Panel, [down, across]: [Dimension, Dimension], open: (series: Series) => void): HTMLTableElement {
  const kept = ({ of }: Dimension): string[] => inOrder([...new Set(panel.members.map(of))].slice(0, MOST));
  const [rows, columns] = [kept(down), kept(across)];
  function cell(row: string, column: string): HTMLElement {
    const series = panel.cells.get(row)?.get(column);
    if (!series) return element('td', { class: 'gap' }, '·');
    const { status, change } = series;
    const label = `${down.label} ${row}, ${across.label} ${column}: ${status} ${signed(change)}`.trim();
    const button = element(
      'button',
      {
        type: 'button',
        'data-status': status,
        tabindex: series === panel.members[0] ? 0 : -1,
        'aria-label': label,
        title: label,
      },
      status !== 'unchanged' && change !== null && mark(status),
      signed(change) || status,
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

function figure(
  panel: Panel,
  dimensions: Dimension[],
  axes: [Dimension, Dimension],
  open: (series: Series) => void,
): HTMLElement {
  const metric = axes.some(({ key }) => key === 'metric') ? '' : panel.first.metric;
  const cells = table(panel, axes, open);
  const left = panel.members.length - cells.querySelectorAll('button').length;
  return element(
    'figure',
    { class: 'card' },
    element('figcaption', {}, title(metric, sharedWords(panel, dimensions, axes))),
    element('div', { class: 'scroll' }, cells),
    left > 0 &&
      element('p', { class: 'hint' }, `${left.toLocaleString('en')} more series do not fit. Filter to see them.`),
  );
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
