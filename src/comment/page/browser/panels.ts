import { groupBy } from '../../../model/groups.ts';
import { DEFAULT_SUITE } from '../../../model/params.ts';
import { type Dimension, varies } from './dimensions.ts';
import type { Series } from './series.ts';

const BATCH = /batch|concurren|parallel|(^|[_-])(bs|b|users|clients|rate|qps)$/i;
const PROMPT = /prompt|input|seq|context|ctx|(^|[_-])(isl|pp)$/i;
const LENGTH = /len|token|depth|output|gen|(^|[_-])(osl|tg)$/i;

/** Series that are alike in all but the two axes. No cell stands for more than one, so nothing is averaged. */
export interface Panel {
  /** Its most notable series that has a metric. */
  first: Series;
  /** By row, then column. */
  cells: Map<string, Map<string, Series>>;
  /** The most notable first. */
  members: Series[];
}

/**
 * Batch size down and length across, as far as names tell, else the first parameters that differ. Suites have axes of
 * their own, so the choice is made for the suite of the most notable series that allows one.
 */
export function chooseAxes(
  shown: Series[],
  dimensions: Dimension[],
  fixed: (Dimension | undefined)[],
): [Dimension, Dimension] | null {
  const measured = shown.filter(({ metric }) => metric);
  for (const among of groupBy(measured, ({ suite }) => suite)) {
    const free = dimensions.filter((dimension) => !fixed.includes(dimension) && varies(dimension, among));
    const axes = free.filter(({ axis }) => axis);
    const named = (pattern: RegExp): Dimension[] => axes.filter(({ label }) => pattern.test(label));
    const keyed = (...keys: string[]): Dimension[] =>
      keys.flatMap((wanted) => free.filter(({ key }) => key === wanted));
    const rest = [...axes, ...keyed('benchmark', 'metric', 'hardware')];
    const batch = fixed[0] ?? named(BATCH)[0];
    const length = fixed[1] ?? [...named(PROMPT), ...named(LENGTH)].find((dimension) => dimension !== batch);
    const rows = batch ?? rest.find((dimension) => dimension !== length);
    const columns = length ?? rest.find((dimension) => dimension !== rows);
    if (rows && columns) return [rows, columns];
  }
  return null;
}

/** In the order of `shown`. A series that lacks one of the axes is in no panel. */
export function panelsOf(shown: Series[], dimensions: Dimension[], [rows, columns]: [Dimension, Dimension]): Panel[] {
  const others = dimensions.filter((dimension) => dimension !== rows && dimension !== columns);
  const placed = shown.filter((series) => rows.of(series) && columns.of(series));
  const taken = (panel: Panel | undefined, series: Series): boolean =>
    panel?.cells.get(rows.of(series))?.has(columns.of(series)) ?? false;
  function put(panel: Panel, series: Series): void {
    const row = rows.of(series);
    panel.cells.set(row, (panel.cells.get(row) ?? new Map()).set(columns.of(series), series));
    if (series.metric) panel.members.push(series);
    else panel.members.unshift(series);
  }
  const panels = new Map<string, Panel>();
  for (const series of placed.filter(({ metric }) => metric)) {
    let key = '';
    for (const dimension of others) key += `${dimension.of(series)}\0`;
    // Two series can bear the same names, where a benchmark's own parameter hides its case's.
    while (taken(panels.get(key), series)) key += '\0';
    const panel = panels.get(key) ?? { first: series, cells: new Map(), members: [] };
    panels.set(key, panel);
    put(panel, series);
  }
  // A failed case with no past has no metric. It stands in each panel in which its series would have, or it would look like a gap.
  for (const series of placed.filter(({ metric, status }) => !metric && status === 'failed')) {
    const known = others.filter((dimension) => dimension.of(series));
    for (const panel of panels.values()) {
      if (known.every(({ of }) => of(series) === of(panel.first)) && !taken(panel, series)) put(panel, series);
    }
  }
  const hasFailure = ({ members }: Panel): number => Number(members[0]?.status === 'failed');
  return [...panels.values()].sort((a, b) => hasFailure(b) - hasFailure(a));
}

/** What a panel's series have in common, but for the metric. */
export function sharedWords({ first }: Panel, dimensions: Dimension[], axes: Dimension[]): string[] {
  const others = dimensions.filter(
    (dimension) => !axes.includes(dimension) && dimension.key !== 'metric' && dimension.of(first),
  );
  return others
    .map((dimension) => (dimension.axis ? `${dimension.label}=${dimension.of(first)}` : dimension.of(first)))
    .filter((word) => word !== DEFAULT_SUITE);
}
