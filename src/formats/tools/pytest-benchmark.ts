import { slug } from '../../model/names.ts';
import { isSettingName } from '../../model/roles.ts';
import { fieldsAt, filterFields, has, listOf, pick, textOf } from '../fields.ts';
import { type Format, higher, lower, shown } from '../format.ts';
import { holds } from '../nested.ts';

export const pytestBenchmark: Format = {
  name: 'pytest-benchmark',
  manual: {
    reads:
      '`pytest --benchmark-json`, saved runs, and the CSV of `pytest-benchmark compare`. `extra_info` is read [by its names](#names). A benchmark that raised shows as missing.',
    identity: '`fullname`.',
  },
  command: 'pytest --benchmark-only --benchmark-json "$PERF_OUTPUT"',
  measures: [lower('{median,mean}', 's'), shown(higher('ops', 'op/s')), shown(lower('{min,max,stddev}', 's'))],
  userNamed: true,
  matches: (record) =>
    Array.isArray(record.benchmarks)
      ? has(record, 'machine_info') || has(fieldsAt(record.benchmarks[0]), 'stats')
      : has(record, 'name', 'median', 'iqr', 'outliers', 'rounds'),
  entries: (record) =>
    listOf(record.benchmarks ?? [{ name: record.name, stats: record }]).map((item) => {
      const [{ fullname, name }, stats] = [fieldsAt(item), fieldsAt(item, 'stats')];
      const extra = fieldsAt(item, 'extra_info');
      const settings = filterFields(extra, (key) => isSettingName(slug(key)));
      const added = filterFields(extra, (key, value) => !has(settings, key) && holds(value));
      const figures = filterFields(
        added,
        (_, value) => typeof value === 'number' && Number.isFinite(value) && value >= 0,
      );
      const values = { ...figures, ...pick(stats, 'median', 'mean', 'ops', 'min', 'max', 'stddev') };
      const unread = Object.keys(added).filter((key) => !has(figures, key));
      return { benchmark: textOf(fullname ?? name), settings, values, unread, samples: { median: stats.data } };
    }),
};
