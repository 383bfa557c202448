import { deviceKind } from '../../model/roles.ts';
import { type Fields, fieldsAt, has, modelName, textOf } from '../fields.ts';
import {
  type Figure,
  type Format,
  fromFigures,
  higher,
  lower,
  optional,
  type RawBenchmark,
  shown,
  statistics,
} from '../format.ts';

/** `benchmark.json` holds the config beside what `benchmark_report.json` holds alone. */
const reportOf = (record: Fields): Fields => fieldsAt(record.report ?? record);

function entryOf(target: string, measured: Fields, backend: Fields): RawBenchmark[] {
  const figures = Object.entries(measured).flatMap(([quantity, table]) =>
    Object.entries(fieldsAt(table)).map(([key, value]): Figure => {
      const name = quantity === 'memory' ? key : `${key.replace('stdev', 'std')}_${quantity}`;
      return [key === 'value' || key === quantity ? quantity : name, value ?? undefined, fieldsAt(table).unit];
    }),
  );
  if (figures.length === 0) return [];
  // Loading, and the first call, happen once and depend on the disk's cache.
  const once = /^(load|first_)/.test(target) ? figures.map(([name]) => name) : [];
  return [
    {
      benchmark: target,
      settings: { backend: backend.name, device: deviceKind(textOf(backend.device)), model: modelName(backend.model) },
      ...fromFigures(figures),
      samples: { mean_latency: fieldsAt(measured, 'latency').values },
      shown: once,
    },
  ];
}

export const optimumBenchmark: Format = {
  name: 'optimum-benchmark',
  manual: {
    reads:
      "optimum-benchmark's `benchmark_report.json` or `benchmark.json`, in the file's units. Loading is only shown.",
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
  matches: (record) =>
    Object.values(reportOf(record)).some(
      (target) => has(fieldsAt(target), 'throughput', 'memory') && has(fieldsAt(target, 'latency'), 'unit', 'mean'),
    ),
  entries: (record) =>
    Object.entries(reportOf(record)).flatMap(([target, measured]) =>
      entryOf(target, fieldsAt(measured), fieldsAt(record, 'config', 'backend')),
    ),
};
