import { fieldsAt, has, isFields } from '../fields.ts';
import { type Format, higher, lower } from '../format.ts';

function every(fields: unknown, test: (value: unknown) => boolean): boolean {
  const values = isFields(fields) ? Object.values(fields) : [];
  return values.length > 0 && values.every(test);
}

export const bencher: Format = {
  name: 'bencher',
  manual: { reads: 'Bencher Metric Format.', identity: "The benchmark's key." },
  measures: [
    lower('{latency,Latency}', 'ns'),
    higher('{throughput,Throughput}', 'op/s'),
    lower('build-time', 's'),
    { ...lower('file-size', 'B'), exact: true },
  ],
  userNamed: true,
  matches: (record) =>
    !has(record, 'metrics') && every(record, (measures) => every(measures, (metric) => has(fieldsAt(metric), 'value'))),
  entries: (record) =>
    Object.entries(record).map(([benchmark, measures]) => {
      const values = Object.entries(fieldsAt(measures)).map(([name, metric]) => [name, fieldsAt(metric).value]);
      return { benchmark, values: Object.fromEntries(values) };
    }),
};
