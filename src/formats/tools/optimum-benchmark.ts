import { deviceKind } from '../../model/roles.ts';
import { type Fields, fieldsAt, has, modelName, numberOf, textOf } from '../fields.ts';
import {
  type Figure,
  type Format,
  fromFigures,
  higher,
  lower,
  optional,
  type RawBenchmark,
  type SourceRecord,
  shown,
  statistics,
} from '../format.ts';
import { numeral } from '../numerals.ts';
import { linesFrom, type Stream } from '../stream.ts';

/** `benchmark.json` holds the config beside what `benchmark_report.json` holds alone. */
const reportOf = (record: Fields): Fields => fieldsAt(record.report ?? record);

function entryOf(target: string, measured: Fields, backend: Fields, printed: unknown): RawBenchmark | [] {
  const figures = Object.entries(measured).flatMap(([quantity, table]) =>
    Object.entries(fieldsAt(table)).map(([key, value]): Figure => {
      const name = quantity === 'memory' ? key : `${key.replace('stdev', 'std')}_${quantity}`;
      return [key === 'value' || key === quantity ? quantity : name, value ?? undefined, fieldsAt(table).unit];
    }),
  );
  if (figures.length === 0) return [];
  // Loading, and the first call, happen once and depend on the disk's cache.
  const once = /^(load|first_)/.test(target) ? figures.map(([name]) => name) : [];
  return {
    benchmark: target,
    settings: { backend: backend.name, device: deviceKind(textOf(backend.device)), model: modelName(backend.model) },
    ...fromFigures(figures),
    samples: { mean_latency: fieldsAt(measured, 'latency').values },
    shown: printed && numberOf(fieldsAt(measured, 'throughput').throughput) < 0.5 ? [...once, 'throughput'] : once,
  };
}

/** `benchmark_report.md` as the JSON has it: a heading for each target, and under it a table for each quantity. */
function markdownReport(stream: Stream): SourceRecord[] {
  if (!stream.bytes.includes('## latency:\n') || !stream.bytes.includes('| stdev')) return [];
  const report: Fields = {};
  let [target, table]: [Fields, Fields] = [{}, {}];
  for (const { text } of linesFrom(stream, 0)) {
    const [, level, title = ''] = /^(##?) (\w+):$/.exec(text) ?? [];
    if (level === '#') report[title] = target = {};
    if (level === '##') target[title] = table = {};
    const [, name, figure = '', unit = ''] = /^\| (?!metric )(\w+) *\| *(\S+) *\| *(\S+) *\|$/.exec(text) ?? [];
    if (name) Object.assign(table, { [name]: numeral(figure, '.') }, /\w/.test(unit) && { unit });
  }
  return [{ at: 0, fields: { report, printed: true } }];
}

export const optimumBenchmark: Format = {
  name: 'optimum-benchmark',
  manual: {
    reads:
      "optimum-benchmark's `benchmark_report.json`, `.md` or `benchmark.json`, in the file's units. Loading is only shown.",
    identity: 'The target, such as `prefill`. The backend, the device and the model are settings.',
  },
  measures: [
    ...statistics('latency', 's', 'mean,p50'),
    higher('throughput', 'samples/s'),
    optional(lower('max_{allocated,reserved}', 'MB')),
    shown(lower('max_{ram,global_vram,process_vram}', 'MB')),
    shown(lower('total_energy', 'kWh')),
    shown(higher('efficiency', 'samples/kWh')),
  ],
  unused: '{{count,total,std_}_latency,{cpu,ram,gpu}_energy}',
  ownsTables: true,
  find: markdownReport,
  matches: (record) =>
    Object.values(reportOf(record)).some(
      (target) => has(fieldsAt(target), 'throughput', 'memory') && has(fieldsAt(target, 'latency'), 'unit', 'mean'),
    ),
  entries: (record) =>
    Object.entries(reportOf(record)).flatMap(([target, measured]) =>
      entryOf(target, fieldsAt(measured), fieldsAt(record, 'config', 'backend'), record.printed),
    ),
};
