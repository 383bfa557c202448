import { isSpeed, traitsOf } from '../../model/names.ts';
import { has, textOf } from '../fields.ts';
import type { Format, RawBenchmark } from '../format.ts';
import { namedTraits } from '../metric.ts';
import { numeral } from '../numerals.ts';

/** A name may say what is measured (`max latency`, `p99`), or only what ran (`max_reduce`, `std::sort`). */
function entryOf(name: string, given: unknown, unit: string): RawBenchmark {
  const telling = (traitsOf(name).better && traitsOf(name, unit).better) || /(\b|_)(p9\d*|std ?dev)(\b|_)/i.test(name);
  const traits = namedTraits(telling || !isSpeed({ metric: '', unit }) ? name : 'value', unit);
  // That action accepts a number in quotes.
  const value = typeof given === 'string' ? numeral(given) : given;
  return { benchmark: name, single: true, values: { value }, traits };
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
  entries: ({ name, unit, value }) => [entryOf(textOf(name), value, textOf(unit))],
};
