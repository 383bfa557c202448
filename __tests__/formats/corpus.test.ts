import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { describe, expect, test } from 'vitest';
import { ROOT } from '../support/cli.ts';
import { read } from './reading.ts';

const CORPUS = resolve(ROOT, process.env.PERF_SHARED ?? '../shared', 'corpus');
const present = existsSync(CORPUS);
if (!present) console.warn(`Skipping the check of real result files: there is no ${CORPUS}. Set PERF_SHARED.`);

const json = (text) => JSON.parse(text.replace(/: (NaN|-?Infinity)/g, ': null'));
const jsonLines = (text) => text.trim().split('\n').map(json);
const numbers = (text, pattern) => Array.from(text.matchAll(pattern), (match) => Number(match[1]));
const middle = (values) => {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
};
const medians = (pairs) =>
  [...new Set(pairs.map(([key]) => key))].map((key) =>
    middle(pairs.filter(([other]) => other === key).map(([, value]) => value)),
  );

/** `metric unit direction`, and how to take its value in each benchmark from the file, with no code of the readers. */
const fields = (records, ...specs) =>
  specs.map((spec) => [spec, (text) => records(text).map((record) => record[spec.split(' ')[0]])]);
const printed = (spec, pattern) => [spec, (text) => numbers(text, pattern)];
const one = (text) => [json(text)];
const table = (text) => parse(text, { columns: true, cast: true, relax_column_count: true });
const perfRows = (type) => (text) =>
  table(text)
    .filter((row) => row.metric_type === type)
    .map((row) => row.perf_metric);

const SERVING = [
  'mean_ttft_ms ms lower',
  'p99_itl_ms ms lower',
  'output_throughput tok/s higher',
  'request_throughput req/s higher',
];

/** The first match applies. A regular expression is the reason for which the file must be refused. */
const EXPECTED = [
  [/^aiperf.*errors/, /89 of 100 requests completed, 11 failed/],
  [/^google.*local/, /`BM_Error`.*out of memory/],
  [/^hyperfine.*failure/, /`false` failed with exit code 1/],
  [/^llama-bench.*truncated/, /truncated/],
  [/failed-requests/, /1588 of 1600 requests completed, 12 failed/],
  [/am_instrument_crash/, /Process crashed/],
  [
    /^nvbench/,
    [
      printed(
        'gpu_time s lower',
        /(?:"nv\/cold\/time\/gpu\/mean"|"Average GPU Time \(Cold\)").*?"float64",\s+"value": "([^"]+)"/gs,
      ),
    ],
  ],
  [/^(nvidia-smi|rocm-smi|qaic-util)|gpu_monitoring/, /describes devices/],
  [/qeff.(QAIC|baseline_db|thresholds)/, /QEfficient's own gate/],
  [/(yalis|qeff).*\.txt|regression_info|\.yaml/, /no results in a known format/],
  [/^(vllm-serve|sglang-serving)|benchmark_serving_result/, fields(one, ...SERVING)],
  [
    /^vllm-latency/,
    [...fields(one, 'avg_latency s lower'), ['p99_latency s lower', (text) => [json(text).percentiles[99]]]],
  ],
  [/^vllm-throughput/, fields(one, 'tokens_per_second tok/s higher', 'requests_per_second req/s higher')],
  [
    /^sglang-one-batch/,
    ['prefill_latency s lower', 'overall_throughput tok/s higher'].map((spec) => [
      spec,
      (text) =>
        medians(
          jsonLines(text).map((row) => [
            `${row.batch_size} ${row.input_len} ${row.output_len}`,
            row[spec.split(' ')[0]],
          ]),
        ),
    ]),
  ],
  [
    /^serving-console|trtllm-benchmark/,
    [
      printed('mean_ttft_ms ms lower', /Mean TTFT \(ms\): +(\S+)/g),
      printed('output_throughput tok/s higher', /Output token throughput \(tok\/s\): +(\S+)/g),
    ],
  ],
  [/^llama-bench.*\.json$/, fields(json, 'avg_ts tok/s higher', 'avg_ns ns lower')],
  [/^llama-bench.*\.jsonl$/, fields(jsonLines, 'avg_ts tok/s higher')],
  [/^llama-bench.*\.csv$/, [printed('avg_ts tok/s higher', /"([\d.]+)","[\d.]+"$/gm)]],
  [/^llama-bench.*\.md$/, [printed('avg_ts tok/s higher', /(\S+) ±/g)]],
  [
    /trtllm_bench_stdout/,
    [
      printed('system_output_throughput_tok_s tok/s higher', /Total Output Throughput.*: +(\S+)/g),
      printed('p99_ttft_ms ms lower', /\[TTFT\] P99 +: (\S+)/g),
    ],
  ],
  [
    /^aiperf/,
    ['time_to_first_token ms lower', 'output_token_throughput tok/s higher'].map((spec) => [
      spec,
      (text) => [json(text)[spec.split(' ')[0]].avg],
    ]),
  ],
  [
    /^guidellm/,
    ['request_latency s lower', 'time_to_first_token_ms ms lower', 'output_tokens_per_second tok/s higher'].map(
      (spec) => [
        spec,
        (text) => json(text).benchmarks.map(({ metrics }) => metrics[spec.split(' ')[0]].successful.mean),
      ],
    ),
  ],
  [
    /yalis/,
    fields(
      (text) => Object.values(json(text).benchmarks),
      'ttft_ms ms lower',
      'tbt_ms ms lower',
      'throughput_tps tok/s higher',
    ),
  ],
  [
    /perf_report/,
    fields(
      (text) => Object.values(json(text).models),
      'prefill_time s lower',
      'decode_perf tok/s higher',
      'qpc_size_bytes B lower',
    ),
  ],
  [/module_stdout/, [printed('median us lower', /median: +(\S+)/g)]],
  [/baselines_b200/, [printed('median us lower', /^ {8}"\w+": ([\d.]+)/gm)]],
  [/opensearch/, [printed('median us lower', /"d_median_us": ([\d.]+)/g)]],
  [
    /trtllm.*\.csv/,
    [
      ['INFERENCE_TIME ms lower', perfRows('INFERENCE_TIME')],
      ['TOKEN_THROUGHPUT tok/s higher', perfRows('TOKEN_THROUGHPUT')],
    ],
  ],
  [
    /am_instrument/,
    [printed('measured_tps tok/s higher', /measured_tps=(\S+)/g), printed('ttft_ms ms lower', /ttft_ms=(\S+)/g)],
  ],
  [/pytorch_observer/, [printed('decode_token_per_sec tok/s higher', /"decode_token_per_sec":([\d.]+)/g)]],
  [/^triton/, [['p50_latency us lower', (text) => table(text).map((row) => row['p50 latency'])]]],
  [/^pytest/, fields((text) => json(text).benchmarks.map(({ stats }) => stats), 'median s lower', 'mean s lower')],
  [
    /^google/,
    fields(
      (text) => json(text).benchmarks.filter((row) => 'real_time' in row && !/BigO|RMS/.test(row.name)),
      'real_time * lower',
    ),
  ],
  [/^hyperfine/, fields((text) => json(text).results, 'median s lower', 'mean s lower')],
  [
    /crc32/,
    [
      [
        'ns/op ns/op lower',
        (text) =>
          medians(Array.from(text.matchAll(/^(\S+).*?(\S+) ns\/op/gm), ([, name, time]) => [name, Number(time)])),
      ],
    ],
  ],
  [/^go-bench/, [printed('ns/op ns/op lower', /(\S+) ns\/op/g)]],
  [/^gab-custom/, fields(json, 'value * *')],
  [
    /dhat/,
    [['Total_Bytes B lower', (text) => Object.values(json(text)).map((measures) => measures['Total Bytes'].value)]],
  ],
  [/^bencher/, [['latency ns lower', (text) => Object.values(json(text)).map(({ latency }) => latency.value)]]],
];

const files = present
  ? readdirSync(CORPUS, { recursive: true }).filter((name) => /\/.*\.\w+$/.test(name) && !name.endsWith('INDEX.md'))
  : [];

// Without the corpus, tools.test.ts and releases.test.ts hold each reader to invented results.
describe.skipIf(!present)('real result files', () => {
  test('there are some', () => expect(files.length).toBeGreaterThan(50));

  test.each(files.sort())('%s', (name) => {
    const bytes = readFileSync(join(CORPUS, name));
    const [, expected] =
      EXPECTED.find(([pattern]) => pattern.test(name)) ?? expect.unreachable('nothing is expected of this file');
    if (expected instanceof RegExp) return expect(() => read(bytes)).toThrow(expected);
    const metrics = read(bytes).flatMap((benchmark) => benchmark.metrics);
    for (const [spec, valuesIn] of expected) {
      const [metric, unit, better] = spec.split(' ').map((word) => (word === '*' ? undefined : word));
      const found = metrics.filter((each) => each.metric.replace(' ', '_') === metric);
      const values = valuesIn(bytes.toString());
      expect(values).not.toEqual([]);
      expect(found).toMatchObject(
        values.map((value) => ({
          value: value && expect.closeTo(value, 10 - Math.log10(value)),
          ...(unit && { unit }),
          ...(better && { better }),
        })),
      );
    }
  });

  test.each(['aggregates-only', 'reps-errors-nan'])('Google Benchmark %s, less its error rows', (name) => {
    const text = readFileSync(join(CORPUS, `google-benchmark/local-1.9.5-${name}.json`), 'utf8');
    const medianRows = json(text).benchmarks.filter((row) => row.aggregate_name === 'median');
    const benchmarks = read(text.replaceAll('"error_occurred"', '"skipped"'));
    expect(benchmarks.map(({ benchmark, metrics }) => [benchmark, metrics[0].value, metrics[0].unit])).toEqual(
      medianRows.map((row) => [row.run_name, expect.closeTo(row.real_time, 12), row.time_unit]),
    );
  });
});
