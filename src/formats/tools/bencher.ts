import { type Fields, fieldsAt, has, isFields } from '../fields.ts';
import { type Format, higher, lower, type Measure } from '../format.ts';
import { measureOf, namedMetric } from '../metric.ts';

const MEASURES: Measure[] = [
  lower('{latency,Latency}', 'ns'),
  higher('{throughput,Throughput}', 'op/s'),
  lower('build-time', 's'),
  { ...lower('file-size', 'B'), exact: true },
];

function every(fields: unknown, test: (value: unknown) => boolean): boolean {
  if (!isFields(fields)) return false;
  const values = Object.values(fields);
  return values.length > 0 && values.every(test);
}

export const bencher: Format = {
  name: 'bencher',
  manual: {
    reads: 'Bencher Metric Format.',
    identity: "The benchmark's key.",
  },
  measures: MEASURES,
  unused: '*',
  matches: (record) =>
    !has(record, 'metrics') && every(record, (measures) => every(measures, (metric) => has(fieldsAt(metric), 'value'))),
  entries: (record) =>
    Object.entries(record).map(([benchmark, measures]) => {
      const figures = Object.entries(fieldsAt(measures)).map(([name, metric]): [string, unknown] => [
        name,
        fieldsAt(metric).value,
      ]);
      const values: Fields = Object.fromEntries(figures);
      const others = figures.filter(([name]) => !measureOf(MEASURES, name));
      return { benchmark, values, metrics: () => others.map(([name, value]) => namedMetric(name, value)) };
    }),
};
