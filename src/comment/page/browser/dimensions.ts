import type { Series } from './series.ts';

/** One part of a series' identity. Together they tell every series from every other. */
export interface Dimension {
  /** Its name in the page's address. */
  key: string;
  label: string;
  /** One of the user's parameters. */
  axis: boolean;
  /** Empty where the series has none. */
  of: (series: Series) => string;
}

const collator = new Intl.Collator('en', { numeric: true });

/** Numbers by size (a collator puts 0.5 before 0.25), then words. */
export function inOrder(values: Iterable<string>): string[] {
  const numbers: string[] = [];
  const words: string[] = [];
  for (const value of values) (value.trim() && Number.isFinite(Number(value)) ? numbers : words).push(value);
  return [...numbers.sort((a, b) => Number(a) - Number(b)), ...words.sort(collator.compare)];
}

export function varies(dimension: Dimension, among: Series[]): boolean {
  const first = among[0] && dimension.of(among[0]);
  return among.some((series) => dimension.of(series) !== first);
}

export function dimensionsOf(all: Series[]): Dimension[] {
  const names = new Set<string>();
  for (const series of all) for (const name of series.axes.keys()) names.add(name);
  return [
    { key: 'suite', label: 'Suite', axis: false, of: (series) => series.suite },
    { key: 'hardware', label: 'Hardware', axis: false, of: (series) => series.hardware },
    { key: 'metric', label: 'Metric', axis: false, of: (series) => series.metric },
    { key: 'benchmark', label: 'Benchmark', axis: false, of: (series) => series.benchmark },
    ...[...names].map((name) => ({
      key: `params.${name}`,
      label: name,
      axis: true,
      of: (series: Series) => series.axes.get(name) ?? '',
    })),
  ];
}

/** Names a series in the page's address. Without its hardware, it is the same for every GPU type. */
export function keyOf({ suite, benchmark, axes, metric }: Series, hardware: string): string {
  const params = [...axes].map(([name, value]) => `${name}=${value}`).sort();
  return [hardware, suite, benchmark, ...params, metric].join('|');
}
