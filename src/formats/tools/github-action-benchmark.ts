import { has, textOf } from '../fields.ts';
import type { Entry, Format } from '../format.ts';
import { namedMetric } from '../metric.ts';
import { numeral } from '../numerals.ts';

export const githubActionBenchmark: Format = {
  name: 'github-action-benchmark',
  manual: {
    reads:
      "That action's custom JSON, `[{name, unit, value}]`. The one metric is `value`. The file has no direction, so it comes from the unit, else from [the name](#names), else from a rule's `better`.",
    identity: '`name`.',
  },
  measures: [],
  repeats: 'conflict',
  // The header of a table with these columns has no name, and is left to the reader of tables.
  matches: (record) => has(record, 'unit', 'value') && textOf(record.name) !== '',
  entries({ name, unit, value }): Entry[] {
    const benchmark = textOf(name);
    // That action accepts a number in quotes.
    return [
      {
        benchmark,
        metrics: () => [
          {
            ...namedMetric(benchmark, typeof value === 'string' ? numeral(value) : value, textOf(unit)),
            metric: 'value',
          },
        ],
      },
    ];
  },
};
