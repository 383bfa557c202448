import { InputError, InvalidResult } from '../../model/errors.ts';
import { slug } from '../../model/names.ts';
import { excerpt, type Fields, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, type SourceRecord, shown, statistics } from '../format.ts';
import { numeral } from '../numerals.ts';
import { linesFrom, linesWith, type Stream } from '../stream.ts';

const BANNER = 'MLPerf Results Summary';
const TIMES = '{latency,first_token_latency,time_to_output_token,time_per_output_token}_ns';

/** `90th percentile latency` is the score of its scenario, and `90.00 percentile latency` one of the statistics. */
function nameOf(label: string): string {
  const [, rank, score, rest = ''] = /^([\d.]+)(th)? (.*)/.exec(label) ?? [];
  const percentile = `p${Number.parseFloat(label)}_${slug(rest.replace('percentile', ''))}`;
  return rank ? `${score ? 'score_' : ''}${percentile}` : slug(label);
}

function summaryAt(stream: Stream, at: number): SourceRecord {
  const fields: Fields = {};
  for (const { at: here, text } of linesFrom(stream, at)) {
    if (text === 'Test Parameters Used' || (here > at && text === BANNER)) break;
    const [, label, value = ''] = /^(\w[^:]*?) *: *(\S.*)/.exec(text) ?? [];
    if (label && /^(Scenario|Result is)$|\(ns\)$|per second$|^[QT]PS w/.test(label))
      fields[nameOf(label)] ??= numeral(value, '.');
  }
  return { at, fields };
}

export const mlperf: Format = {
  name: 'mlperf',
  manual: {
    reads:
      "MLPerf LoadGen's `mlperf_log_summary.txt`. `score_` marks the percentile by which a stream scenario is scored. Offline latencies are only shown.",
    identity: 'The scenario.',
    fails: 'A result other than `VALID`.',
  },
  measures: [
    higher('{,completed_}samples_per_second', 'samples/s'),
    higher('{,completed_}tokens_per_second{,_inferred}', 'tok/s'),
    lower('score_*_ns', 'ns'),
    ...statistics(TIMES, 'ns'),
    shown(higher('qps_*', 'qps')),
    shown(higher('tps_*', 'tok/s')),
  ],
  unused: 'scheduled_samples_per_second',
  repeats: 'separate',
  find: (stream) =>
    [...linesWith(stream, BANNER)].filter(({ text }) => text === BANNER).map(({ at }) => summaryAt(stream, at)),
  entries(values): RawBenchmark[] {
    const { scenario, result_is: result } = values;
    if (!result) throw new InputError('the MLPerf summary is truncated: it has no "Result is".');
    if (result !== 'VALID') throw new InvalidResult(`LoadGen says that the result is ${excerpt(result)}.`);
    const times = Object.keys(values).filter((name) => name.endsWith('_ns'));
    return [{ benchmark: textOf(scenario), values, shown: scenario === 'Offline' ? times : [] }];
  },
};
