import { fieldsAt, has, listOf, pick, textOf } from '../fields.ts';
import { type Format, higher, lower, shown } from '../format.ts';

export const pytestBenchmark: Format = {
  name: 'pytest-benchmark',
  manual: {
    reads:
      '`pytest --benchmark-json`, saved runs, and the CSV of `pytest-benchmark compare`. A benchmark that raised shows as missing.',
    identity: '`fullname`.',
  },
  command: 'pytest --benchmark-only --benchmark-json "$PERF_OUTPUT"',
  measures: [lower('{median,mean}', 's'), shown(higher('ops', 'op/s')), shown(lower('{min,max,stddev}', 's'))],
  matches: (record) =>
    Array.isArray(record.benchmarks)
      ? has(record, 'machine_info') || has(fieldsAt(record.benchmarks[0]), 'stats')
      : has(record, 'name', 'median', 'iqr', 'outliers', 'rounds'),
  entries: (record) =>
    listOf(record.benchmarks ?? [{ name: record.name, stats: record }]).map((item) => {
      const [{ fullname, name }, stats] = [fieldsAt(item), fieldsAt(item, 'stats')];
      const values = pick(stats, 'median', 'mean', 'ops', 'min', 'max', 'stddev');
      return { benchmark: textOf(fullname ?? name), values, samples: { median: stats.data } };
    }),
};
