import { fieldsAt, has, isFields } from '../fields.ts';
import { type Format, higher, lower, shown } from '../format.ts';

export const qefficient: Format = {
  name: 'qefficient',
  manual: {
    reads: "QEfficient's `perf_report.json`. A null size is stored and never compared.",
    identity: 'The model, `stage`, and the pairs in its key, such as `batch_size` and `seq_len`.',
  },
  command: 'CI_PERF_REPORT_DIR="$PERF_OUTPUT_DIR" CI_STAGE_NAME=QAIC_LLM pytest tests/transformers',
  measures: [
    lower('prefill_time', 's'),
    higher('decode_perf', 'tok/s'),
    { ...lower('{onnx,qpc}_size_bytes', 'B'), exact: true },
    shown(higher('total_perf', 'tok/s')),
    shown(lower('total_time', 's')),
  ],
  matches: (record) => has(record, 'stage_name') && isFields(record.models),
  entries: (record) =>
    Object.entries(fieldsAt(record, 'models')).map(([key, values]) => {
      const [benchmark = '', ...pairs] = key.split('::');
      const params = pairs.map((pair) => {
        const [name, ...rest] = pair.split('=');
        const value = rest.join('=') || 'true';
        return [name, String(Number(value)) === value ? Number(value) : value];
      });
      return {
        benchmark,
        params: { stage: record.stage_name, ...Object.fromEntries(params) },
        values: fieldsAt(values),
      };
    }),
};
