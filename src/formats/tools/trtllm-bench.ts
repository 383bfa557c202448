import { InvalidResult } from '../../model/errors.ts';
import { type Fields, fieldsAt, has, modelName, numberOf, pick } from '../fields.ts';
import {
  type Format,
  higher,
  lower,
  optional,
  type RawBenchmark,
  type SourceRecord,
  shown,
  statistics,
} from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesFrom, linesWith, type Stream } from '../stream.ts';
import { checkRequests } from './requests.ts';

/** Console labels, and the keys that the report has for them. */
const LABELS: [RegExp, string][] = [
  [/^number of requests$/, 'num_requests'],
  [/^average input length/, 'avg_input_length'],
  [/^average output length/, 'avg_output_length'],
  [/^request throughput/, 'request_throughput_req_s'],
  [/^(total output|token) throughput/, 'system_output_throughput_tok_s'],
  [/^total token throughput/, 'system_total_throughput_tok_s'],
  [/^per user output throughput/, 'output_throughput_per_user_tok_s'],
  [/^per gpu output throughput/, 'output_throughput_per_gpu_tok_s'],
  [/^per user output speed/, 'token_output_speed_tok_s'],
  [/^total latency \(ms/, 'total_latency_ms'],
  [/^average request latency \(ms/, 'avg_request_latency_ms'],
  [/^average time-to-first-token/, 'avg_ttft_ms'],
  [/^average (time-per-output-token|inter-token latency)/, 'avg_tpot_ms'],
];

/** `p99_ttft_ms`, `max_ttft_ms`. The average is left out, as it has a key of its own. */
function statisticName(statistic: string, quantity: string): string {
  return `${statistic.replace('imum', '')}_${quantity === 'latency' ? 'request_latency' : quantity}_ms`;
}

function consoleRecords(stream: Stream): SourceRecord[] {
  if (!stream.bytes.includes('OVERVIEW')) return [];
  const [first] = linesWith(stream, 'OVERVIEW', 'REQUEST DETAILS', 'Number of requests');
  const records: SourceRecord[] = [];
  let [fields, open]: [Fields, boolean] = [{}, false];
  for (const { at, text } of linesFrom(stream, first?.at ?? 0)) {
    const overview = /^= (PERFORMANCE|LATENCY|THROUGHPUT) OVERVIEW/.exec(text)?.[1];
    // Old releases of the `latency` command print one overview for latency and another for throughput.
    if (open && (overview === 'PERFORMANCE' || text.startsWith('= REQUEST DETAILS'))) [fields, open] = [{}, false];
    if (overview && !open) {
      records.push({ at, fields });
      open = true;
    }
    const colon = text.lastIndexOf(':');
    const label = text.slice(0, Math.max(colon, 0)).trim().toLowerCase();
    const [, quantity, statistic = ''] = /^\[(ttft|tpot|latency)\] +(\w+)$/.exec(label) ?? [];
    const key = quantity ? statisticName(statistic, quantity) : LABELS.find(([pattern]) => pattern.test(label))?.[1];
    if (key && (open || /requests|length|avg_request/.test(key)))
      fields[key] ??= numeral(text.slice(colon + 1).trim(), '.');
  }
  const filled = records.filter((record) => Object.keys(record.fields).length > 0);
  const cut = filled.find((record) => !has(record.fields, 'total_latency_ms'));
  if (cut) throw faultAt(stream, cut.at, 'the trtllm-bench overview is truncated.');
  return filled;
}

function flatReport(report: Fields): Fields {
  const [performance, streaming] = [fieldsAt(report, 'performance'), fieldsAt(report, 'streaming_metrics')];
  const tables = {
    latency: performance.request_latency_percentiles_ms,
    ttft: streaming.ttft_percentiles,
    tpot: streaming.tpot_percentiles,
  };
  const figures = Object.entries(tables).flatMap(([quantity, table]) =>
    Object.entries(fieldsAt(table)).map(([statistic, value]) => [statisticName(statistic, quantity), value]),
  );
  return {
    ...fieldsAt(report, 'request_info'),
    ...performance,
    ...streaming,
    ...Object.fromEntries(figures),
    acceptance_length: fieldsAt(report, 'decoding_stats', 'acceptance_length_percentiles').average,
  };
}

export const trtllmBench: Format = {
  name: 'trtllm-bench',
  manual: {
    reads: '`trtllm-bench --report_json`, and the "PERFORMANCE OVERVIEW" that it prints.',
    identity: "The case. The report's model, backend, data type, quantization and parallelism are settings.",
    fails: 'No request, no output token, or an overview that is cut short.',
  },
  command: 'trtllm-bench --model MODEL throughput --dataset DATASET --streaming --report_json "$PERF_OUTPUT"',
  measures: [
    higher('request_throughput_req_s', 'req/s'),
    higher('system_{output,total}_throughput_tok_s', 'tok/s'),
    optional(higher('{output_throughput_per_user,output_throughput_per_gpu,token_output_speed}_tok_s', 'tok/s')),
    ...statistics('{request_latency,ttft,tpot}_ms', 'ms', 'avg,p50'),
    higher('acceptance_length', 'tok'),
    shown(lower('total_latency_ms', 'ms')),
  ],
  unused: '{average_*,avg_num_*,avg_*_length}',
  repeats: 'separate',
  matches: (record) =>
    ['request_throughput_req_s', 'system_output_throughput_tok_s'].some((key) =>
      has(fieldsAt(record, 'performance'), key),
    ),
  find: consoleRecords,
  entries(record): RawBenchmark {
    const values = has(record, 'performance') ? flatReport(record) : record;
    const requests = numberOf(values.num_requests);
    checkRequests({ completed: requests });
    if (values.avg_output_length === 0) throw new InvalidResult('the requests produced no output token.');
    const total = (key: string): number => Math.round(requests * numberOf(values[key]));
    const engine = fieldsAt(record, 'engine');
    const settings = { model: modelName(engine.model), ...pick(engine, 'dtype', 'quantization', 'backend') };
    return {
      settings: { ...settings, ...pick(fieldsAt(record, 'world_info'), 'tp_size', 'pp_size') },
      work: { requests, 'input tokens': total('avg_input_length'), 'output tokens': total('avg_output_length') },
      values,
    };
  },
};
