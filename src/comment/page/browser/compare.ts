import type { RecordedRun } from '../../../model/history.ts';
import { describeChange, slowdown } from './change.ts';
import { inOrder } from './dimensions.ts';
import { element, heading, paged, select } from './element.ts';
import type { Series } from './series.ts';
import { type Pair, pairsOf, runsOf, type Side } from './sides.ts';
import type { View } from './view.ts';
import { amount, type Context, identity, moment, short, subjectOf, title } from './words.ts';

const ROWS = { first: 50, next: 200 };

const describeRun = ({ commit, time }: RecordedRun): string => `${short(commit)} ${moment(time)}`.trim();

/** A difference within the series' limit stays grey. */
function toneOf({ series, change }: Pair): string {
  const { better, limit } = series;
  if (!better || change === null || Math.abs(change) <= (limit ?? 5)) return 'unchanged';
  return slowdown(series, change) > 1 ? 'regressed' : 'improved';
}

function line(pair: Pair, context: Context, open: (series: Series) => void): HTMLElement {
  const { series, values, change } = pair;
  const [a, b] = values;
  const cell = (label: string, text: string): HTMLElement =>
    element('span', { class: 'value', 'data-label': label }, text);
  const button = element(
    'button',
    { type: 'button', class: 'line pair', tabindex: 0, 'data-status': toneOf(pair) },
    title(series.metric, identity(series, { ...context, manyHardware: false })),
    cell('A', amount(a, series.unit)),
    cell('B', amount(b, series.unit)),
    cell('B ÷ A', a && b !== null ? amount(Number((b / a).toPrecision(3))) : '–'),
    element('span', { class: 'change' }, describeChange(series, change)),
  );
  button.addEventListener('click', () => open(series));
  return button;
}

/** Two GPU types, or two runs, side by side. It starts with two GPU types where the page has them. */
export function comparison(
  all: Series[],
  view: View,
  context: Context,
  open: (series: Series) => void,
): (shown: Series[]) => { node: HTMLElement; unmatched: string[] } {
  const keys = inOrder(new Set(all.flatMap(({ metric, hardware }) => (metric ? hardware : []))));
  const own = (hardware: string): Series[] => all.filter((series) => series.hardware === hardware);

  function sideOf(key: 'a' | 'b', unmatched: string[]): Side & { controls: HTMLElement } {
    const [runKey, name] = [`${key}.run`, key.toUpperCase()];
    const hardware = view.choices.get(key) ?? (key === 'b' ? keys[1] : undefined) ?? keys[0] ?? '';
    const series = own(hardware);
    const runs = runsOf(series);
    const wanted = view.choices.get(runKey) ?? (key === 'a' && keys.length === 1 ? runs[0]?.id : undefined) ?? 'latest';
    const run = runs.find(({ id }) => id === wanted);
    if (series.length === 0 && all.length > 0) unmatched.push(`${key}=${hardware}`);
    else if (!run && wanted !== 'latest') unmatched.push(`${runKey}=${wanted}`);

    const [hardwareField, hardwareMenu] = select(`Hardware ${name}`, keys, (index) => {
      view.choices.delete(runKey);
      view.choose(key, keys[index] ?? null);
    });
    hardwareMenu.selectedIndex = keys.indexOf(hardware);
    hardwareField.hidden = keys.length < 2 && series.length > 0;
    const latest = series[0]?.latest;
    const texts = [`${subjectOf({ latest }, context)} ${short(latest?.commit ?? '')}`.trim(), ...runs.map(describeRun)];
    const [runField, runMenu] = select(`Run ${name}`, texts, (index) =>
      view.choose(runKey, runs[index - 1]?.id ?? 'latest'),
    );
    runMenu.selectedIndex = run ? runs.indexOf(run) + 1 : wanted === 'latest' ? 0 : -1;
    return { hardware, run, controls: element('div', { class: 'side' }, hardwareField, runField) };
  }

  return (shown) => {
    const unmatched: string[] = [];
    const [a, b] = [sideOf('a', unmatched), sideOf('b', unmatched)];
    const pairs = unmatched.length > 0 ? [] : pairsOf(all, shown, a, b);
    const lone = pairs.filter(({ values }) => values.includes(null)).length;
    const tally = `${(pairs.length - lone).toLocaleString('en')} series on both sides${lone > 0 ? `, ${lone.toLocaleString('en')} on one` : ''}`;
    const titles = ['Series', 'A', 'B', 'B ÷ A', 'B is'].map((text) => element('span', {}, text));
    const [rows, more] = paged(pairs, ROWS, 'comparisons', (pair) => line(pair, context, open));
    const node = element(
      'section',
      { 'aria-label': 'Comparison' },
      heading('Side by side', tally),
      element('div', { class: 'sides' }, a.controls, b.controls),
      pairs.length > 0
        ? element(
            'div',
            { class: 'card pairs' },
            element('div', { class: 'pair titles', 'aria-hidden': 'true' }, ...titles),
            rows,
          )
        : element('p', { class: 'card empty' }, 'No series has a value on these sides.'),
      more,
    );
    return { node, unmatched };
  };
}
