import { fieldsAt, has, isFields, modelName, pick } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark } from '../format.ts';

export const yalis: Format = {
  name: 'yalis',
  manual: {
    reads: "The JSON that YALIS's performance tests write with `--perf-update-baselines`.",
    identity:
      'The key of the case, with `batch_size`, `prompt_length` and `decode_length`. Model, precision, attention backend and paged KV caching are settings.',
  },
  command: 'pytest tests/performance --perf-update-baselines --perf-baseline-path "$PERF_OUTPUT"',
  measures: [lower('{ttft,tbt,e2e}_ms', 'ms'), higher('throughput_tps', 'tok/s')],
  matches: (record) =>
    isFields(record.metadata) &&
    Object.values(fieldsAt(record, 'benchmarks')).some((one) => has(fieldsAt(one), 'ttft_ms')),
  entries(record): RawBenchmark[] {
    const metadata = fieldsAt(record, 'metadata');
    const settings = {
      model: modelName(metadata.model),
      ...pick(metadata, 'precision', 'attention_backend', 'use_paged_kv_caching'),
    };
    return Object.entries(fieldsAt(record, 'benchmarks')).map(([benchmark, values]) => ({
      benchmark,
      params: pick(fieldsAt(values), 'batch_size', 'prompt_length', 'decode_length'),
      settings,
      values: fieldsAt(values),
    }));
  },
};
