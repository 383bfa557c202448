import { InputError } from '../../model/errors.ts';
import { slug } from '../../model/names.ts';
import { type Fields, fieldsAt, has, listOf, textOf } from '../fields.ts';
import {
  type Figure,
  type Format,
  fromFigures,
  higher,
  lower,
  type RawBenchmark,
  type SourceRecord,
  shown,
} from '../format.ts';
import { numeral } from '../numerals.ts';
import { figureOf } from '../records.ts';
import type { TextTable } from '../rows.ts';

/** `Noise` is named after the time before it. */
function entryOf(benchmark: unknown, axes: [string, string][], swept: Fields, summaries: Figure[]): RawBenchmark {
  const names = summaries.map(([title]) => slug(title.replace(/ \(.*\)$/, '')));
  const figures = summaries.map(([, value, unit], index): Figure => {
    const [name = '', before = ''] = [names[index], names[index - 1]];
    if (name === 'noise' && !/time|gpu/.test(before))
      throw new InputError(
        "a `Noise` column follows no time, so it is unclear whose it is. Keep NVBench's order of columns.",
      );
    return [name === 'noise' ? `${before}_noise` : name, value, unit];
  });
  return {
    benchmark: textOf(benchmark),
    params: Object.fromEntries(axes.map(([name, value]) => [name, numeral(value.replace(/^2\^\d+ = /, ''), '.')])),
    swept,
    ...fromFigures(figures),
    shown: names.includes('gpu_time') ? ['cpu_time'] : [],
  };
}

function stateEntry(benchmark: unknown, state: Fields): RawBenchmark {
  // Files with no version keep in objects by name what later ones keep in lists.
  const byName = (items: unknown): [string, Fields][] =>
    Object.entries(items ?? {}).map(([key, item]) => [textOf(fieldsAt(item).name) || key, fieldsAt(item)]);
  const summaries = byName(state.summaries)
    .filter(([, summary]) => !has(summary, 'hide'))
    .map(([name, summary]): Figure => {
      const { value } = fieldsAt(summary.value ?? listOf(summary.data).find((item) => fieldsAt(item).name === 'value'));
      return [textOf(fieldsAt(summary, 'short_name').value) || name, numeral(textOf(value), '.')];
    });
  const axes = byName(state.axis_values).map(([name, axis]): [string, string] => [name, textOf(axis.value)]);
  return entryOf(benchmark, axes, { device: state.device }, summaries);
}

const NO_AXIS = /^(benchmark|device|device name|skipped)$|\(pow2\)$/i;
const SUMMARY = /^(samples|noise|elem\/s|bwutil|bwpeak)|(cpu|gpu) time|batch gpu|globalmem|\(.*\)$/i;

/** In Markdown, whose headings name the benchmarks, the axes end at `Samples`. In CSV they may stand anywhere. */
function tableRecords({ header, rows, mark }: TextTable): SourceRecord[] {
  const end = header.findIndex((title) => /^(skipped|samples)$/i.test(title));
  // A summary of the user's own has more digits than anyone gives an axis.
  const measured = header.map(
    (title, index) =>
      SUMMARY.test(title) ||
      (index > end && rows.some(({ cells, block }) => block || /\.\d{5}/.test(cells[index] ?? ''))),
  );
  return rows.flatMap(({ at, cells, heading, block }) => {
    const cell = (title: string): string | undefined => cells[header.findIndex((one) => one.toLowerCase() === title)];
    const [axes, summaries]: [[string, string][], Figure[]] = [[], []];
    for (const [index, title] of header.entries()) {
      const text = cells[index];
      if (!text || NO_AXIS.test(title)) continue;
      const { value, unit } = figureOf(text, mark);
      if (!measured[index]) axes.push([title, text]);
      else summaries.push(unit === '%' ? [title, Number(value) / 100] : [title, value, unit]);
    }
    const entry = (): RawBenchmark =>
      entryOf(cell('benchmark') ?? heading, axes, { device: cell('device'), block }, summaries);
    return summaries.length === 0 || /^yes$/i.test(textOf(cell('skipped'))) ? [] : [{ at, fields: { entry } }];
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
    if (typeof record.entry === 'function') return [record.entry()];
    return listOf(record.benchmarks).flatMap((item) => {
      const { name, states } = fieldsAt(item);
      const ran = Object.values(states ?? {}).filter((state) => !fieldsAt(state).is_skipped);
      return ran.map((state) => stateEntry(name, fieldsAt(state)));
    });
  },
};
