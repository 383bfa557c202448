import { type Fields, fieldsAt, has, listOf, modelName, objectsOf, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, shown } from '../format.ts';
import { checkRequests } from './requests.ts';

const TIMES = '{time_to_first_token,time_per_output_token,inter_token_latency}_ms';

function entryOf(benchmark: Fields, index: number): RawBenchmark {
  const metrics = fieldsAt(benchmark, 'metrics');
  const totals = fieldsAt(metrics.request_totals ?? benchmark.request_totals);
  checkRequests({ completed: totals.successful, failed: totals.errored });
  const config = fieldsAt(benchmark.config ?? benchmark.args);
  const [strategy, profile] = [fieldsAt(config, 'strategy'), fieldsAt(config, 'profile')];
  const values = Object.keys(metrics).flatMap((name) => {
    const { mean, median, std_dev, max, percentiles } = fieldsAt(metrics, name, 'successful');
    const tails = Object.entries({ median, ...fieldsAt(percentiles), max, std: std_dev });
    return [[name, mean], ...tails.map(([statistic, value]) => [`${statistic}_${name}`, value])];
  });
  const average = (name: string): unknown => fieldsAt(metrics, name, 'successful').mean;
  // A sweep takes its rates from what it has just measured, so they differ on every run.
  const derived = (profile.type_ ?? profile.kind) === 'sweep' && has(strategy, 'rate');
  return {
    benchmark: textOf(strategy.type_ ?? strategy.kind),
    params: derived ? { step: index + 1 } : { rate: strategy.rate, streams: strategy.streams },
    settings: { model: modelName(fieldsAt(config, 'backend').model ?? fieldsAt(benchmark, 'worker').backend_model) },
    // Most runs are bounded by time, and then a slower server completes fewer requests.
    work: {
      'input tokens per request': average('prompt_token_count'),
      'output tokens per request': average('output_token_count'),
    },
    values: Object.fromEntries(values),
  };
}

export const guidellm: Format = {
  name: 'guidellm',
  manual: {
    reads: "guidellm's JSON report. Figures are those of successful requests, and a bare name is the mean.",
    identity: 'The strategy with its `rate` or `streams`; in a sweep, its `step`. The model is a setting.',
    fails: 'Errored requests, or no successful one. Requests cut off by the time limit are normal.',
  },
  command:
    'guidellm run --backend kind=openai_http,target=http://localhost:8000 --profile kind=concurrent,streams=8 --constraint kind=max_requests,count=64 --data kind=synthetic_text,prompt_tokens=256,output_tokens=128 --output kind=json,path="$PERF_OUTPUT"',
  measures: [
    higher('requests_per_second', 'req/s'),
    higher('{,output_}tokens_per_second', 'tok/s'),
    lower('{,median_}request_latency', 's'),
    lower(`{,median_}${TIMES}`, 'ms'),
    shown(higher('prompt_tokens_per_second', 'tok/s')),
    shown(lower('{,median_}time_to_first_output_token_ms', 'ms')),
    shown(lower('{p95,p99,max,std}_request_latency', 's')),
    shown(lower(`{p95,p99,max,std}_${TIMES}`, 'ms')),
  ],
  unused: '*',
  bulk: ['successful', 'incomplete', 'pdf', 'cumulative_distribution_function'],
  matches: (record) => has(fieldsAt(listOf(record.benchmarks)[0], 'metrics', 'request_latency'), 'successful'),
  entries: (record) => objectsOf(record.benchmarks).map(entryOf),
};
