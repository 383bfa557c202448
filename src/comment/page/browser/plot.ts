import uPlot from 'uplot';
import { changeBetween, describeChange } from './change.ts';
import { type Child, element } from './element.ts';
import { colour, FONT, paintBehind, paintLaunches, type Scene } from './painting.ts';
import { type Figures, type Focus, type Series, sidesOf } from './series.ts';
import { amount, type Context, commitLink, moment, subjectOf } from './words.ts';

const HEIGHT = 230;

/** Runs stand at even distances, since a quiet month says no more than a quiet hour. This run stands apart. */
function sceneOf(series: Series, figures: Figures): Scene {
  const gap = Math.max(1, figures.runs.length / 14);
  const now = figures.runs.length - 1 + gap;
  const n = figures.launches.length;
  const spread = Math.min(gap / n, Math.max(4, figures.runs.length) / 90);
  return { series, figures, now, launches: figures.launches.map((_, i) => now + (i - (n - 1) / 2) * spread) };
}

function range({ values, launches, band, limit, baseline }: Figures): [number, number] {
  const known = [...values, ...launches, band?.low, band?.high, limit, baseline].filter(
    (value) => typeof value === 'number',
  );
  const [low, high] = [Math.min(...known), Math.max(...known)];
  // No closer than the packed digits can show.
  const margin = Math.max((high - low) / 10, Math.abs(high) / 100) || 1;
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

function options(scene: Scene, width: number, context: Context, point: (index: number) => void): uPlot.Options {
  const { series, figures, now, launches } = scene;
  const { runs } = figures;
  const gap = now - (runs.length - 1);
  const ends: [number, number] = runs.length > 0 ? [-gap / 5, now + gap * 0.7] : [-1, 1];
  const oneDay = runs[0]?.time.slice(0, 10) === runs.at(-1)?.time.slice(0, 10);
  const date = (place: number): string =>
    moment(runs[place]?.time ?? '').slice(...((oneDay ? [11, 16] : [0, 10]) as [number, number]));
  const axis = { font: FONT, stroke: (chart: uPlot) => colour(chart, 'muted'), ticks: { show: false } };
  const ink = (chart: uPlot): string => colour(chart, 'accent');
  return {
    width,
    height: HEIGHT,
    padding: [20, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: { x: { time: false, range: ends }, y: { range: range(figures) } },
    series: [{}, { stroke: ink, width: 1.5, spanGaps: true, points: { show: runs.length <= 40, size: 5, fill: ink } }],
    axes: [
      {
        ...axis,
        size: 26,
        grid: { show: false },
        splits(chart): number[] {
          const room = (100 * (ends[1] - ends[0])) / Math.max(100, chart.width - 70);
          const places = [...runs.keys()].filter((place) => place % Math.ceil(room) === 0 && place < now - room * 0.7);
          return launches.length > 0 ? [...places, now] : places;
        },
        values: (_, splits) => splits.map((place) => (place === now ? subjectOf(series, context) : date(place))),
      },
      {
        ...axis,
        space: 36,
        grid: { width: 1, stroke: (chart) => colour(chart, 'rule') },
        values: (_, splits) => splits.map((value) => amount(value)),
        size: (_, labels) => Math.max(44, 14 + 7 * Math.max(0, ...(labels ?? []).map((label) => label.length))),
      },
    ],
    hooks: {
      drawAxes: [(chart) => paintBehind(chart, scene)],
      draw: [(chart) => paintLaunches(chart, scene)],
      setCursor: [({ cursor }) => typeof cursor.idx === 'number' && point(cursor.idx)],
    },
  };
}

/** The two values that tell a point's change, and the name of the first. Today's baseline says nothing of a past step. */
function referenceOf(
  index: number,
  value: number | null,
  { series, figures }: Pick<Scene, 'series' | 'figures'>,
): [Focus['values'], string] {
  const { focus, marks, steps, baseline } = figures;
  const step = series.steps[steps.indexOf(index)];
  if (focus && index === marks.at(-1)) return [focus.values, focus.reference];
  return step ? [sidesOf(series, step, figures), 'before'] : [[baseline, value], 'the baseline'];
}

function describePoint(index: number, { series, figures }: Scene, context: Context): Child[] {
  const run = figures.runs[index];
  const value = (run ? figures.values[index] : figures.launches[index - figures.runs.length]) ?? null;
  const [sides, reference] = referenceOf(index, value, { series, figures });
  const change = describeChange(series, changeBetween(...sides));
  const launch =
    figures.launches.length > 1 ? `, launch ${index - figures.runs.length + 1} of ${figures.launches.length}` : '';
  const words = [
    run ? moment(run.time) : `${subjectOf(series, context)}${launch}`,
    figures.steps.includes(index) && 'step',
    change && `${change} ${change.endsWith('%') ? 'from' : 'than'} ${reference}`,
    ...Object.entries(run?.machine ?? {}).flatMap(([name, text]) =>
      name === 'host' || name === 'driver' ? `${name} ${text}` : [],
    ),
  ];
  return [
    element('b', {}, value === null ? 'no value' : amount(value, series.unit)),
    ' ',
    commitLink(context, (run ?? series.latest)?.commit ?? ''),
    ` ${words.filter(Boolean).join(' · ')}`,
  ];
}

function keyTarget(key: string, at: number, last: number, steps: number[]): number | undefined {
  const targets: Record<string, number> = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    Home: 0,
    End: last,
    PageUp: steps.findLast((place) => place < at) ?? 0,
    PageDown: steps.find((place) => place > at) ?? last,
  };
  return targets[key];
}

/** The chart, and the line that tells the point under the pointer. To the keyboard it is a slider over the points. */
export function plot(series: Series, figures: Figures, context: Context): HTMLElement[] {
  const scene = sceneOf(series, figures);
  const xs = [...figures.runs.keys(), ...scene.launches];
  const last = xs.length - 1;
  const label = `History of ${series.metric}`;
  const node = element('div', {
    class: 'plot',
    tabindex: 0,
    role: 'slider',
    'aria-label': label,
    'aria-valuemin': 0,
    'aria-valuemax': last,
  });
  const readout = element('p', { class: 'readout' });
  let at = last;
  function point(index: number): void {
    at = index;
    readout.replaceChildren(element('span', {}, ...describePoint(index, scene, context)));
    node.setAttribute('aria-valuenow', String(index));
    node.setAttribute('aria-valuetext', readout.textContent);
  }
  point(Math.min(last, figures.marks.at(-1) ?? last));

  let chart: uPlot | undefined;
  const theme = matchMedia('(prefers-color-scheme: dark)');
  const repaint = (): void => chart?.redraw(false);
  // Also called once the node is first laid out, and once it has left the page.
  const observer = new ResizeObserver(() => {
    const width = node.clientWidth;
    if (!node.isConnected) {
      observer.disconnect();
      theme.removeEventListener('change', repaint);
      chart?.destroy();
    } else if (chart) chart.setSize({ width, height: HEIGHT });
    else {
      chart = new uPlot(options(scene, width, context, point), [xs, xs.map((_, i) => figures.values[i] ?? null)], node);
      theme.addEventListener('change', repaint);
    }
  });
  observer.observe(node);

  node.addEventListener('keydown', (event) => {
    const target = keyTarget(event.key, at, last, figures.steps);
    if (target === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    const index = Math.max(0, Math.min(last, target));
    chart?.setCursor({ left: chart.valToPos(xs[index] ?? 0, 'x'), top: 0 }, false);
    point(index);
  });
  return [node, readout];
}
