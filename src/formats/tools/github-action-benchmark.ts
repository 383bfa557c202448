import { isSpeed, traitsOf } from '../../model/names.ts';
import type { Metric } from '../../model/run.ts';
import { has, textOf } from '../fields.ts';
import type { Format, RawBenchmark } from '../format.ts';
import { namedMetric } from '../metric.ts';
import { numeral } from '../numerals.ts';

/** A name may say what is measured (`max latency`, `p99`), or only what ran (`max_reduce`, `std::sort`). */
function metricOf(name: string, value: unknown, unit: string): Metric {
  const telling = (traitsOf(name).better && traitsOf(name, unit).better) || /(\b|_)(p9\d*|std ?dev)(\b|_)/i.test(name);
  // That action accepts a number in quotes.
  const figure = typeof value === 'string' ? numeral(value) : value;
  return { ...namedMetric(telling || !isSpeed({ metric: '', unit }) ? name : 'value', figure, unit), metric: 'value' };
}

export const githubActionBenchmark: Format = {
  name: 'github-action-benchmark',
  manual: {
    reads:
      "That action's custom JSON, `[{name, unit, value}]`. The one metric is `value`, whose direction comes from the unit, else [the name](#names).",
    identity: '`name`.',
  },
  measures: [],
  // The header of a table with these columns has no name, and is left to the reader of tables.
  matches: (record) => has(record, 'unit', 'value') && textOf(record.name) !== '',
  entries({ name, unit, value }): RawBenchmark[] {
    const benchmark = textOf(name);
    return [{ benchmark, single: true, metrics: () => [metricOf(benchmark, value, textOf(unit))] }];
  },
};
