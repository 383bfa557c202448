import type { RecordedRun } from '../../../model/history.ts';
import { describeChange, slowdown } from './change.ts';
import { inOrder } from './dimensions.ts';
import { element, heading, paged, select } from './element.ts';
import type { Focus, Series } from './series.ts';
import { defaultRuns, type Pair, pairsOf, runsOf, type Side } from './sides.ts';
import type { View } from './view.ts';
import { amount, type Context, identity, moment, short, subjectOf, title } from './words.ts';

interface ChosenSide extends Side {
  /** Its run, also where that is the latest. */
  shown: Pick<RecordedRun, 'commit' | 'time'>;
  controls: HTMLElement;
}

export interface Comparison {
  node: HTMLElement;
  unmatched: string[];
  focusOn(series: Series): Focus | undefined;
}

const ROWS = { first: 50, next: 200 };

const describeRun = ({ commit, time }: RecordedRun): string => `${short(commit)} ${moment(time)}`.trim();

/** A difference within the series' limit stays grey. */
function toneOf({ series, change }: Pair): string {
  const { better, limit } = series;
  if (!better || change === null || Math.abs(change) <= (limit ?? 5)) return 'unchanged';
  return slowdown(series, change) > 1 ? 'regressed' : 'improved';
}

type Names = [a: string, b: string];

/** Each side by what tells it from the other: its hardware, its commit, or else its time. */
function namesOf(sides: ChosenSide[]): Names {
  const [a, b] = sides.map(({ hardware, shown }) => ({
    hardware,
    commit: short(shown.commit),
    time: moment(shown.time),
  }));
  const parts = (['hardware', 'commit'] as const).filter((part) => a?.[part] !== b?.[part]);
  return [a, b].map((side) => (parts[0] ? parts.map((part) => side?.[part]).join(' ') : side?.time)) as Names;
}

function line(pair: Pair, names: Names, context: Context, open: (series: Series) => void): HTMLElement {
  const { series, values, gaps, change } = pair;
  const [a, b] = values;
  const cell = (label: string, text: string): HTMLElement =>
    element('span', { class: 'value', 'data-label': label }, text);
  const button = element(
    'button',
    { type: 'button', class: 'line pair', tabindex: 0, 'data-status': toneOf(pair) },
    title(series.metric, identity(series, { ...context, manyHardware: false })),
    ...values.map((value, side) =>
      cell(names[side] ?? '', value === null ? (gaps[side] ?? '') : amount(value, series.unit)),
    ),
    cell('ratio', a && b !== null ? amount(Number((b / a).toPrecision(3))) : '–'),
    element('span', { class: 'change', 'data-label': names[1] }, describeChange(series, change)),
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
): (shown: Series[]) => Comparison {
  const keys = inOrder(new Set(all.flatMap(({ metric, hardware }) => (metric ? hardware : []))));
  const own = (hardware: string): Series[] => all.filter((series) => series.hardware === hardware);

  function sideOf(key: 'a' | 'b', hardware: string, usual: string | undefined, unmatched: string[]): ChosenSide {
    const [runKey, name] = [`${key}.run`, key.toUpperCase()];
    const series = own(hardware);
    const runs = runsOf(series);
    const wanted = view.choices.get(runKey) ?? usual ?? 'latest';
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
    return {
      hardware,
      run,
      shown: run ?? latest ?? context,
      controls: element('div', { class: 'side' }, hardwareField, runField),
    };
  }

  return (shown) => {
    const unmatched: string[] = [];
    const [first = '', second = first] = keys;
    const hardware = [view.choices.get('a') ?? first, view.choices.get('b') ?? second] as const;
    const usual = defaultRuns(own(hardware[0]), own(hardware[1]));
    const [a, b] = [sideOf('a', hardware[0], usual[0], unmatched), sideOf('b', hardware[1], usual[1], unmatched)];
    const names = namesOf([a, b]);
    const mixed = a.hardware !== b.hardware && a.shown.commit !== b.shown.commit;
    const pairs = unmatched.length > 0 ? [] : pairsOf(all, shown, a, b);
    const lone = pairs.filter(({ values }) => values.includes(null)).length;
    const tally = `${(pairs.length - lone).toLocaleString('en')} series on both sides${lone > 0 ? `, ${lone.toLocaleString('en')} on one only` : ''}`;
    const titles = ['Series', `A: ${names[0]}`, `B: ${names[1]}`, 'B ÷ A', `${names[1]} is`].map((text) =>
      element('span', {}, text),
    );
    const [rows, more] = paged(pairs, ROWS, 'comparisons', (pair) => line(pair, names, context, open));
    const node = element(
      'section',
      { 'aria-label': 'Comparison' },
      heading('Side by side', tally),
      element('div', { class: 'sides' }, a.controls, b.controls),
      mixed &&
        element(
          'p',
          { class: 'hint about' },
          'These sides differ in both hardware and commit, so either may be the cause.',
        ),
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
    function focusOn(series: Series): Focus | undefined {
      const pair = pairs.find((one) => one.series === series);
      const runs = [a, b].filter(({ hardware }) => hardware === series.hardware).map(({ run }) => run);
      const words = { name: 'compared', note: names.join(' → '), reference: names[0] };
      return pair && { ...words, values: pair.values, tone: toneOf(pair), runs };
    }
    return { node, unmatched, focusOn };
  };
}
