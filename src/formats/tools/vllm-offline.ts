import { fieldsAt, has, isFields, mapKeys } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, shown, statistics } from '../format.ts';

export const vllmLatency: Format = {
  name: 'vllm-latency',
  manual: { reads: '`vllm bench latency --output-json`.' },
  command: 'vllm bench latency --model MODEL --output-json "$PERF_OUTPUT"',
  measures: statistics('latency', 's', 'avg,p50'),
  matches: (record) => has(record, 'avg_latency') && isFields(record.percentiles),
  entries(record): RawBenchmark[] {
    const percentiles = mapKeys(fieldsAt(record, 'percentiles'), (rank) => `p${rank}_latency`);
    return [{ values: { ...record, ...percentiles }, samples: { avg_latency: record.latencies } }];
  },
};

export const vllmThroughput: Format = {
  name: 'vllm-throughput',
  manual: {
    reads: '`vllm bench throughput --output-json`. Its tokens are prompt and output together.',
  },
  command: 'vllm bench throughput --model MODEL --input-len 512 --output-len 128 --output-json "$PERF_OUTPUT"',
  measures: [
    higher('requests_per_second', 'req/s'),
    higher('tokens_per_second', 'tok/s'),
    shown(lower('elapsed_time', 's')),
  ],
  unused: 'total_num_tokens',
  matches: (record) => has(record, 'elapsed_time', 'num_requests', 'total_num_tokens', 'tokens_per_second'),
  entries: (record) => [{ work: { requests: record.num_requests, tokens: record.total_num_tokens }, values: record }],
};
