import { InvalidResult } from '../../model/errors.ts';
import { slug } from '../../model/names.ts';
import { deviceKind } from '../../model/roles.ts';
import { type Fields, filterFields, has, modelName, pick, renamed, textOf } from '../fields.ts';
import { type Format, higher, lower, type Measure, optional, shown, statistics } from '../format.ts';
import { checkRequests } from './requests.ts';

/** vLLM's load generator was the model for SGLang's and TensorRT-LLM's, and they kept most of its names. */
export const SERVING: Measure[] = [
  higher('request_throughput', 'req/s'),
  optional(higher('request_goodput', 'req/s')),
  optional(higher('{input,output,total,total_token,user}_throughput', 'tok/s')),
  ...statistics('{ttft,tpot,itl,e2el,e2e_latency,latency}_ms', 'ms'),
  optional(higher('{accept_length,spec_decode_acceptance_length}', 'tok')),
  shown(higher('max_output_tokens_per_s', 'tok/s')),
  shown(lower('duration', 's')),
];

export const SERVING_DETAIL = {
  unused: '{total_input_*,*_retokenized,random_*,best_of,spec_decode_*}',
  bulk: ['itls', 'generated_texts'],
};

/** Throws if a request failed, or if the server answered each with nothing, which takes it no time. */
export function servingWork(record: Fields): Fields {
  checkRequests({ ...record, asked: record.num_prompts });
  if (record.total_output_tokens === 0 && !/embed|rerank|score|pool/.test(textOf(record.backend)))
    throw new InvalidResult('the requests produced no output token.');
  return {
    requests: record.completed,
    'input tokens': record.total_input_tokens,
    'output tokens': record.total_output_tokens,
  };
}

const MISSPELLED = { 'request_goodput:': 'request_goodput', request_inthroughput: 'request_throughput' };

const VOLATILE =
  /key|secret|password|auth|(^|_)(date|time|datetime|timestamp|seed|commit|(git)?sha\d*|host|hostname|port|url|path|file|filename|dir|id|run|token)(_|$)/;

const RESULT = /^(total_|spec_decode_|(completed|failed|duration|max_concurrent_requests|rtfx)$)|(_ms|put:?|_per_s)$/;

/**
 * `--metadata` adds strings. A sweep adds its arguments after `run_number`, but its keys may have been sorted since,
 * so whole numbers count wherever they stand. Other numbers are results.
 */
function argumentsOf(record: Fields): Fields {
  const keys = Object.keys(record);
  const mark = keys.indexOf('run_number');
  const swept = new Set(
    keys.filter((key, index) => mark >= 0 && (index > mark || Number.isInteger(record[key])) && !RESULT.test(key)),
  );
  return filterFields(
    record,
    (key, value) =>
      !VOLATILE.test(slug(key)) &&
      (typeof value !== 'number' || swept.has(key) || /^(num_prompts|burstiness)$|_len$/.test(key)),
  );
}

export const vllmServe: Format = {
  name: 'vllm-serve',
  manual: {
    reads:
      "`vllm bench serve --save-result`: one run, appended runs or a sweep's summaries (`results: out/**/summary.json`). Also TensorRT-LLM's `benchmark_serving`.",
    identity:
      'The model, `label`, `max_concurrency` and `request_rate`. Swept arguments and `--metadata` join them where they differ.',
    fails: 'Failed requests, fewer completed than `num_prompts`, or no output token.',
  },
  command:
    'vllm bench serve --model MODEL --dataset-name random --ignore-eos --seed "$PERF_SEED" --save-result --result-filename "$PERF_OUTPUT"',
  measures: SERVING,
  ...SERVING_DETAIL,
  repeats: 'by work',
  matches: (record) =>
    has(record, 'completed') &&
    (has(record, 'request_throughput') || has(record, 'request_inthroughput')) &&
    ['model_id', 'num_prompts', 'total_input_tokens'].some((key) => has(record, key)),
  entries: (record) => ({
    benchmark: modelName(record.model_id),
    params: pick(record, 'label', 'max_concurrency', 'request_rate'),
    settings: { ...pick(record, 'burstiness', 'backend'), device: deviceKind(textOf(record.device)) },
    swept: argumentsOf(record),
    work: servingWork(record),
    values: renamed(record, MISSPELLED),
  }),
};
