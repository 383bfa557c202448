import { fieldsAt, has, listOf, modelName, pick, textOf } from '../fields.ts';
import { type Entry, type Format, higher, lower } from '../format.ts';
import { checkRequests } from './requests.ts';
import { SERVING, servingWork } from './vllm-serve.ts';

export const sglangServing: Format = {
  name: 'sglang-serving',
  manual: {
    reads: '`python -m sglang.bench_serving --output-file`.',
    identity:
      'The dataset and its lengths, `max_concurrency` and `request_rate`; `tag` and the model where they differ. The model is also a setting.',
    fails: 'No completed request, or `errors` with `--output-details`. Other lost requests show as less work.',
  },
  command:
    'python -m sglang.bench_serving --backend sglang --dataset-name random --num-prompts 200 --output-file "$PERF_OUTPUT"',
  measures: SERVING,
  matches: (record) =>
    has(record, 'completed') &&
    (has(record, 'total_output_tokens_retokenized') || has(record, 'dataset_name', 'median_e2e_latency_ms')),
  entries(record): Entry[] {
    checkRequests({ ...pick(record, 'completed', 'failed', 'errors'), asked: record.num_prompts });
    const info = fieldsAt(record, 'server_info');
    // Only newer releases name the model, so it cannot be part of an identity that is to outlive an upgrade.
    const model = modelName(info.model_path ?? fieldsAt(listOf(info.decode)[0]).model_path);
    const dataset = textOf(record.dataset_name);
    const lengths = /^(random|image)/.test(dataset)
      ? ['random_input_len', 'random_output_len']
      : ['sharegpt_output_len'];
    return [
      {
        benchmark: dataset,
        params: pick(record, ...lengths, 'max_concurrency', 'request_rate'),
        settings: { model },
        swept: { model, ...pick(record, 'tag', 'backend', 'random_range_ratio'), requests: record.completed },
        work: servingWork(record),
        values: record,
      },
    ];
  },
};

export const sglangOneBatch: Format = {
  name: 'sglang-one-batch',
  manual: {
    reads: '`sglang.bench_one_batch` and `bench_one_batch_server` with `--result-filename`.',
    identity: '`run_name`, `batch_size`, `input_len` and `output_len`.',
  },
  command: 'python -m sglang.bench_one_batch --model-path MODEL --batch-size 1 8 --result-filename "$PERF_OUTPUT"',
  measures: [
    lower('{prefill_latency,median_decode_latency,total_latency,latency,last_ttft}', 's'),
    higher('{prefill,median_decode,input,output,overall}_throughput', 'tok/s'),
  ],
  matches: (record) => has(record, 'run_name', 'batch_size', 'input_len', 'output_len', 'overall_throughput'),
  entries: (record) => [
    {
      benchmark: textOf(record.run_name),
      params: pick(record, 'batch_size', 'input_len', 'output_len'),
      values: record,
    },
  ],
};
