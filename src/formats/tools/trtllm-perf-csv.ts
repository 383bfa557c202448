import { InvalidResult } from '../../model/errors.ts';
import { excerpt, has, numberOf, pick, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, shown } from '../format.ts';

export const trtllmPerfCsv: Format = {
  name: 'trtllm-perf-csv',
  manual: {
    reads:
      "`perf_script_test_results.csv` and the baselines of TensorRT-LLM's `test_perf.py`. Any other `metric_type` takes its direction from the sign of `threshold`.",
    identity: '`network_name`; `device_subtype` too where a file has several.',
    fails: 'A `state` other than `valid`.',
  },
  measures: [
    shown(lower('BUILD_TIME', 's')),
    shown(lower('P<N>_*{TIME,LATENCY}', 'ms')),
    lower('*_{TIME,LATENCY}', 'ms'),
    higher('SEQ_THROUGHPUT', 'req/s'),
    higher('*_THROUGHPUT', 'tok/s'),
    shown(higher('KV_CACHE_SIZE', 'GiB')),
  ],
  matches: (record) => has(record, 'network_name', 'metric_type', 'perf_metric'),
  entries(record): RawBenchmark[] {
    const [name, state] = [textOf(record.metric_type).toUpperCase(), textOf(record.state).toLowerCase()];
    const benchmark = textOf(record.network_name);
    if (state && state !== 'valid')
      throw new InvalidResult(`\`${excerpt(benchmark)}\` has the state "${excerpt(state)}".`);
    const sign = Math.sign(numberOf(record.threshold));
    const traits = { unit: '', better: sign ? (sign > 0 ? 'lower' : 'higher') : null } as const;
    return [{ benchmark, swept: pick(record, 'device_subtype'), values: { [name]: record.perf_metric }, traits }];
  },
};
