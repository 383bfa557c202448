import { InputError } from '../../model/errors.ts';
import { groupBy } from '../../model/groups.ts';
import { excerpt, type Fields, fieldsAt, filterFields, has, objectsOf, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark } from '../format.ts';
import { isDirected } from '../nested.ts';

const AGGREGATE = /_(mean|median|stddev|cv|BigO|RMS)$/;

/** Files older than `run_type` mark an aggregate only in its name. */
function aggregateOf(row: Fields): string {
  if (has(row, 'run_type')) return row.run_type === 'aggregate' ? textOf(row.aggregate_name) : '';
  return AGGREGATE.exec(textOf(row.name))?.[1] ?? '';
}

function nameOf(row: Fields): string {
  return textOf(row.run_name) || (aggregateOf(row) ? textOf(row.name).replace(AGGREGATE, '') : textOf(row.name));
}

function entryOf(row: Fields): RawBenchmark {
  const benchmark = nameOf(row);
  const values = filterFields(row, (name, value) => Number.isFinite(value) || isDirected(name));
  const units = { real_time: row.time_unit, cpu_time: row.time_unit };
  // The work is on a device or on other threads, and this thread's CPU time says little about it.
  const shown = /\/(manual|real)_time/.test(benchmark) ? ['cpu_time'] : [];
  return { benchmark, values, units, shown };
}

/** A row of the CSV comes alone. Of its aggregates only the median is kept, which moves no median that it joins. */
function csvRows(record: Fields): Fields[] {
  const row = filterFields(record, (_, value) => value !== null);
  const skipped = /^false$/i.test(textOf(row.error_occurred)) && !has(row, 'real_time');
  return !skipped && /^(|median)$/.test(aggregateOf(row)) ? [row] : [];
}

export const googleBenchmark: Format = {
  name: 'google-benchmark',
  manual: {
    reads:
      "`--benchmark_format` or `--benchmark_out`, as JSON or CSV. Times keep each row's `time_unit`. With manual or real timing, `cpu_time` is only shown. A skipped benchmark shows as missing.",
    identity: '`run_name`. Repetitions give their median, as does a file of aggregates only.',
    fails: 'A row with `error_occurred`.',
  },
  command: './BENCHMARK --benchmark_out="$PERF_OUTPUT" --benchmark_out_format=json',
  measures: [lower('{real,cpu}_time', 'ns'), higher('bytes_per_second', 'B/s'), higher('items_per_second', 'items/s')],
  unused: '{*_index,repetitions,threads,iterations}',
  userNamed: true,
  matches: (record) =>
    Array.isArray(record.benchmarks)
      ? has(record, 'context') || has(fieldsAt(record.benchmarks[0]), 'real_time')
      : has(record, 'name', 'iterations', 'real_time', 'cpu_time', 'time_unit'),
  entries(record): RawBenchmark[] {
    const rows = has(record, 'benchmarks') ? objectsOf(record.benchmarks) : csvRows(record);
    const failed = rows.find((row) => /^true$/i.test(textOf(row.error_occurred)));
    if (failed)
      throw new InputError(`\`${excerpt(nameOf(failed))}\` reported an error: ${excerpt(failed.error_message)}`);
    const ran = rows.filter((row) => !row.skipped);
    return groupBy(ran, nameOf).flatMap((group) => {
      const choices = ['', 'median', 'mean'].map((aggregate) => group.filter((row) => aggregateOf(row) === aggregate));
      return choices.find((choice) => choice.length > 0)?.map(entryOf) ?? [];
    });
  },
};
