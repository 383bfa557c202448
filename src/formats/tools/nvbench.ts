import { slug } from '../../model/names.ts';
import { type Fields, fieldsAt, has, listOf, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, type SourceRecord, shown } from '../format.ts';
import { numeral } from '../numerals.ts';
import { figureOf } from '../records.ts';
import type { TextTable } from '../rows.ts';

type Summary = [title: string, value: unknown, unit?: unknown];

/** `Noise` is named after the time before it. */
function entryOf(benchmark: unknown, axes: [string, string][], swept: Fields, summaries: Summary[]): RawBenchmark {
  const names = summaries.map(([title]) => slug(title.replace(/ \(.*\)$/, '')));
  const keys = names.map((name, index) => (name === 'noise' ? `${names[index - 1]}_noise` : name));
  const named = (part: 1 | 2): Fields =>
    Object.fromEntries(summaries.map((summary, index) => [keys[index], summary[part]]));
  return {
    benchmark: textOf(benchmark),
    params: Object.fromEntries(axes.map(([name, value]) => [name, numeral(value.replace(/^2\^\d+ = /, ''), '.')])),
    swept,
    values: named(1),
    units: named(2),
    shown: names.includes('gpu_time') ? ['cpu_time'] : [],
  };
}

function stateEntry(benchmark: unknown, state: Fields): RawBenchmark {
  // Files with no version keep in objects by name what later ones keep in lists.
  const byName = (items: unknown): [string, Fields][] =>
    Object.entries(items ?? {}).map(([key, item]) => [textOf(fieldsAt(item).name) || key, fieldsAt(item)]);
  const summaries = byName(state.summaries)
    .filter(([, summary]) => !has(summary, 'hide'))
    .map(([name, summary]): Summary => {
      const { value } = fieldsAt(summary.value ?? listOf(summary.data).find((item) => fieldsAt(item).name === 'value'));
      return [textOf(fieldsAt(summary, 'short_name').value) || name, numeral(textOf(value), '.')];
    });
  const axes = byName(state.axis_values).map(([name, axis]): [string, string] => [name, textOf(axis.value)]);
  return entryOf(benchmark, axes, { device: state.device }, summaries);
}

/** The axes come first: up to `Skipped` in CSV, and up to `Samples` in Markdown, whose headings name the benchmarks. */
function tableRecords({ header, rows, mark }: TextTable): SourceRecord[] {
  const end = header.findIndex((title) => /^(skipped|samples)$/i.test(title));
  return rows.flatMap(({ at, cells, heading, block }) => {
    const pairs = header
      .map((title, index): [string, string] => [title, cells[index] ?? ''])
      .filter(([, cell]) => cell);
    const cell = (title: string): unknown => pairs.find(([one]) => one.toLowerCase() === title)?.[1];
    const figures = pairs.findIndex(([title]) => title === header[end]);
    const axes = pairs
      .slice(0, figures)
      .filter(([title]) => !/^(benchmark|device|device name)$|\(pow2\)$/i.test(title));
    const summaries = pairs.slice(figures).map(([title, text]): Summary => {
      const { value, unit } = figureOf(text, mark);
      return unit === '%' ? [title, Number(value) / 100] : [title, value, unit];
    });
    const entry = entryOf(cell('benchmark') ?? heading, axes, { device: cell('device'), block }, summaries);
    return figures < 0 || /^yes$/i.test(textOf(cell('skipped'))) ? [] : [{ at, fields: { entry } }];
  });
}

export const nvbench: Format = {
  name: 'nvbench',
  manual: {
    reads:
      "NVBench's `--json`, `--csv` and Markdown. Beside a GPU time, `cpu_time` is only shown. A skipped state shows as missing.",
    identity: 'The benchmark and its axes; the device where a file has several.',
  },
  command: './BENCHMARK --json "$PERF_OUTPUT"',
  measures: [
    lower('{gpu_time,batch_gpu,cpu_time}', 's'),
    shown(lower('*_noise', '')),
    shown(higher('global_mem_bw', 'B/s')),
  ],
  unused: '*',
  matches: (record) =>
    has(fieldsAt(listOf(record.benchmarks)[0]), 'states') ||
    (record.samples === '' &&
      ['cpu_time', 'cpu_time_sec'].some((key) => has(record, key)) &&
      Object.keys(record).some((key) => key.startsWith('noise'))),
  rows: tableRecords,
  entries(record): RawBenchmark[] {
    if (has(record, 'entry')) return [record.entry as RawBenchmark];
    return listOf(record.benchmarks).flatMap((item) => {
      const { name, states } = fieldsAt(item);
      const ran = Object.values(states ?? {}).filter((state) => !fieldsAt(state).is_skipped);
      return ran.map((state) => stateEntry(name, fieldsAt(state)));
    });
  },
};
