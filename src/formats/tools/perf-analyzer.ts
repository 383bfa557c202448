import { has, pick } from '../fields.ts';
import { type Format, higher, lower, shown } from '../format.ts';

export const perfAnalyzer: Format = {
  name: 'perf-analyzer',
  manual: {
    reads: "The CSV of Triton's `perf_analyzer -f`, whose header has no units.",
    identity: '`concurrency` or `request_rate`.',
  },
  command: 'perf_analyzer -m MODEL --concurrency-range 1:8:1 -f "$PERF_OUTPUT"',
  measures: [
    higher('inferences_per_second', 'inferences/s'),
    lower('{avg,p50}_latency', 'us'),
    shown(lower('{p<N>_latency,server_queue,server_compute_infer}', 'us')),
  ],
  unused: '*',
  matches: (record) => has(record, 'inferences_per_second', 'client_send'),
  entries: (record) => [{ params: pick(record, 'concurrency', 'request_rate'), values: record }],
};
