import { deviceKind } from '../../model/roles.ts';
import { fieldsAt, has, listOf, modelName, pick, renamed, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark } from '../format.ts';
import { SERVING, SERVING_DETAIL, servingWork } from './vllm-serve.ts';

/** The names of mid-2024, and those of `bench_offline_throughput`. */
const RENAMED = {
  total_input: 'total_input_tokens',
  total_output: 'total_output_tokens',
  mean_e2e_latency: 'mean_e2e_latency_ms',
  median_e2e_latency: 'median_e2e_latency_ms',
  median_ttft: 'median_ttft_ms',
  median_itl: 'median_itl_ms',
  output_token_throughput: 'output_throughput',
  benchmark_duration: 'duration',
  successful_requests: 'completed',
  total_latency: 'duration',
};

const MARKS = [
  ['completed', 'total_output_tokens_retokenized'],
  ['completed', 'dataset_name', 'median_e2e_latency_ms'],
  ['dataset_name', 'total_output_retokenized'],
  ['backend', 'successful_requests', 'total_latency', 'total_throughput'],
];

export const sglangServing: Format = {
  name: 'sglang-serving',
  manual: {
    reads:
      '`sglang.benchmark.serving` (`bench_serving`) with `--output-file`, and the result file of `bench_offline_throughput`.',
    identity:
      'The dataset and its lengths, `max_concurrency` and `request_rate`; `tag` and the model where they differ. The model is also a setting.',
    fails:
      'No completed request, no output token, or `errors` with `--output-details`. Other lost requests show as less work.',
  },
  command:
    'python -m sglang.benchmark.serving --backend sglang --dataset-name random --num-prompts 200 --output-file "$PERF_OUTPUT"',
  measures: SERVING,
  ...SERVING_DETAIL,
  repeats: 'by work',
  matches: (record) => MARKS.some((keys) => has(record, ...keys)),
  entries(given): RawBenchmark {
    const record = renamed(given, RENAMED);
    const info = fieldsAt(record, 'server_info');
    // Only newer releases name the model, so it cannot be part of an identity that is to outlive an upgrade.
    const model = modelName(info.model_path ?? fieldsAt(listOf(info.decode)[0]).model_path);
    const dataset = textOf(record.dataset_name);
    const lengths = /^(random|image)/.test(dataset)
      ? ['random_input_len', 'random_output_len']
      : ['sharegpt_output_len'];
    return {
      benchmark: dataset,
      params: pick(record, ...lengths, 'max_concurrency', 'request_rate'),
      settings: { model, backend: record.backend, device: deviceKind(textOf(info.device)) },
      swept: { model, ...pick(record, 'tag', 'backend', 'random_range_ratio') },
      work: servingWork(record),
      values: record,
    };
  },
};

export const sglangOneBatch: Format = {
  name: 'sglang-one-batch',
  manual: {
    reads: '`sglang.benchmark.one_batch` (`bench_one_batch`) and `bench_one_batch_server` with `--result-filename`.',
    identity: '`run_name`, `batch_size`, `input_len` and `output_len`.',
  },
  command: 'python -m sglang.benchmark.one_batch --model-path MODEL --batch-size 1 8 --result-filename "$PERF_OUTPUT"',
  measures: [
    lower('{prefill_latency,median_decode_latency,total_latency,latency,last_ttft}', 's'),
    higher('{prefill,median_decode,input,output,overall}_throughput', 'tok/s'),
  ],
  unused: 'last_gen_throughput',
  matches: (record) => has(record, 'run_name', 'batch_size', 'input_len', 'output_len', 'overall_throughput'),
  entries: (record) => ({
    benchmark: textOf(record.run_name),
    params: pick(record, 'batch_size', 'input_len', 'output_len'),
    values: record,
    // With nothing to decode, it is divided by a time that is next to zero.
    shown: record.output_len === 1 ? ['output_throughput'] : [],
  }),
};
