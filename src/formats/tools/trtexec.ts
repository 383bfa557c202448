import { slug } from '../../model/names.ts';
import { excerpt, type Fields, has } from '../fields.ts';
import { type Format, higher, lower, type SourceRecord, shown, statistics } from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesFrom, linesWith, type Stream } from '../stream.ts';

const BANNER = '=== Performance summary ===';

/** `Latency: min = 1.1 ms, percentile(99%) = 1.7 ms` gives `min_latency` and `p99_latency`. */
function summaryAt(stream: Stream, at: number): SourceRecord {
  const fields: Fields = {};
  for (const line of linesFrom(stream, at)) {
    const [, label = '', rest = ''] = /^([\w -]+): ((?:min = )?[\dni].*)/i.exec(line.text) ?? [];
    if (line.at > at && line.text && !label) break;
    if (label === 'Throughput') fields.throughput = numeral(rest.replace(' qps', ''), '.');
    for (const [, statistic = '', figure = ''] of rest.matchAll(/([a-z]+|[\d.]+(?=%\)))(?:%\))? = (\S+) ms/g)) {
      fields[`${statistic.replace(/^\d/, 'p$&')}_${slug(label)}`] = numeral(figure, '.');
    }
  }
  if (!has(fields, 'throughput', 'median_latency')) throw faultAt(stream, at, 'the trtexec summary is truncated.');
  return { at, fields };
}

export const trtexec: Format = {
  name: 'trtexec',
  manual: {
    reads: 'The "Performance summary" that TensorRT\'s `trtexec` prints.',
    fails: '`&&&& FAILED`, or a summary that is cut short.',
  },
  command: 'trtexec --loadEngine=MODEL.plan',
  measures: [
    higher('throughput', 'qps'),
    ...statistics('{latency,gpu_compute_time}', 'ms', 'mean,median'),
    shown(lower('*_{time,latency}', 'ms')),
  ],
  unused: '{total_*time,duration,*_window,averages}',
  repeats: 'separate',
  find(stream): SourceRecord[] {
    const [failed] = linesWith(stream, '&&&& FAILED TensorRT');
    if (failed) throw faultAt(stream, failed.at, `trtexec failed: ${excerpt(failed.text)}`);
    const banners = stream.bytes.includes('qps') ? [...linesWith(stream, BANNER)] : [];
    return banners.map(({ at }) => summaryAt(stream, at));
  },
  entries: (values) => [{ values }],
};
