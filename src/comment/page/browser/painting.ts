import type uPlot from 'uplot';
import type { Figures, Series } from './series.ts';
import { short } from './words.ts';

/** What uPlot has no series for. Everything here is in CSS pixels. */
export interface Scene {
  series: Series;
  figures: Figures;
  /** Where this run stands on the x axis, and each of its launches. */
  now: number;
  launches: number[];
}

export const FONT = '12px system-ui, sans-serif';

/** A colour of the style sheet, as it stands for this chart's status and the reader's theme. */
export function colour(chart: uPlot, name: string): string {
  return getComputedStyle(chart.root).getPropertyValue(`--${name}`);
}

interface Pen {
  ctx: CanvasRenderingContext2D;
  x: (value: number) => number;
  y: (value: number) => number;
  box: { left: number; right: number; top: number; bottom: number };
  line: (name: string, dash: number[], ...ends: [number, number, number, number]) => void;
}

function withPen(chart: uPlot, paint: (pen: Pen) => void): void {
  const { ctx, bbox } = chart;
  const ratio = ctx.canvas.width / chart.width;
  ctx.save();
  ctx.scale(ratio, ratio);
  paint({
    ctx,
    x: (value) => chart.valToPos(value, 'x', true) / ratio,
    y: (value) => chart.valToPos(value, 'y', true) / ratio,
    box: {
      left: bbox.left / ratio,
      right: (bbox.left + bbox.width) / ratio,
      top: bbox.top / ratio,
      bottom: (bbox.top + bbox.height) / ratio,
    },
    line(name, dash, x0, y0, x1, y1): void {
      ctx.strokeStyle = colour(chart, name);
      ctx.lineWidth = 1;
      ctx.setLineDash(dash);
      ctx.beginPath();
      ctx.moveTo(Math.round(x0) + 0.5, Math.round(y0) + 0.5);
      ctx.lineTo(Math.round(x1) + 0.5, Math.round(y1) + 0.5);
      ctx.stroke();
    },
  });
  ctx.restore();
}

/** The band and the limit start at the last step, since they say nothing of the levels before it. */
export function paintBehind(chart: uPlot, { figures }: Scene): void {
  const { band, baseline, limit, runs, older } = figures;
  const steps = figures.steps.filter((place) => place < runs.length);
  withPen(chart, ({ ctx, x, y, box, line }) => {
    if (older > 0) {
      ctx.fillStyle = colour(chart, 'shade');
      ctx.fillRect(box.left, box.top, x(older - 0.5) - box.left, box.bottom - box.top);
    }
    const last = Math.max(steps.at(-1) ?? 0, older);
    const from = last === 0 ? box.left : x(last);
    if (band) {
      ctx.fillStyle = colour(chart, 'band');
      ctx.fillRect(from, y(band.high), box.right - from, y(band.low) - y(band.high));
    }
    if (baseline !== null) line('level', [], from, y(baseline), box.right, y(baseline));
    if (limit !== null) line('limit', [6, 4], from, y(limit), box.right, y(limit));
    ctx.font = FONT;
    ctx.textAlign = 'center';
    ctx.textBaseline = 'bottom';
    ctx.fillStyle = colour(chart, 'muted');
    // The newest step has first claim to the room for a label.
    let taken = Number.POSITIVE_INFINITY;
    for (const place of steps.toReversed()) {
      line('muted', [2, 3], x(place), box.top, x(place), box.bottom);
      if (x(place) > taken - 56) continue;
      taken = x(place);
      ctx.fillText(short(runs[place]?.commit ?? '') || 'step', taken, box.top - 3);
    }
  });
}

/** Diamonds, so that the launches differ from the history by more than colour, and a ring around each marked run. */
export function paintLaunches(chart: uPlot, { figures, launches, now }: Scene): void {
  withPen(chart, ({ ctx, x, y }) => {
    ctx.setLineDash([]);
    ctx.strokeStyle = colour(chart, 'text');
    ctx.lineWidth = 2;
    for (const place of figures.marks) {
      const [at, value] = place < figures.runs.length ? [place, figures.values[place]] : [now, figures.current];
      ctx.beginPath();
      ctx.arc(x(at), y(value ?? Number.NaN), 9, 0, 2 * Math.PI);
      ctx.stroke();
    }
    ctx.fillStyle = colour(chart, 'tone');
    ctx.strokeStyle = colour(chart, 'surface');
    ctx.lineWidth = 1;
    for (const [i, value] of figures.launches.entries()) {
      const [across, down] = [x(launches[i] ?? 0), y(value)];
      ctx.beginPath();
      ctx.moveTo(across, down - 6);
      ctx.lineTo(across + 6, down);
      ctx.lineTo(across, down + 6);
      ctx.lineTo(across - 6, down);
      ctx.closePath();
      ctx.fill();
      ctx.stroke();
    }
  });
}
