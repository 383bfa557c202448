import { InvalidResult } from '../../model/errors.ts';
import { excerpt, type Fields, numberOf, pick } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, type SourceRecord, shown } from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, linesFrom, linesWith, type Stream } from '../stream.ts';

const HEADER = /^# +size +count +type .*algbw +busbw/;

/** The figures come twice: out of place, then in place. Old releases leave `redop` blank where there is none. */
function tableAt(stream: Stream, start: number, title: string, block: number): SourceRecord[] {
  const titles = title.replaceAll('#', '').replaceAll('cputime', 'time').trim().split(/ +/);
  const names = titles.map((name, index) => (titles.indexOf(name) < index ? `in_place_${name}` : name));
  const records: SourceRecord[] = [];
  for (const { at, text } of linesFrom(stream, start)) {
    if (/Test (NCCL|CUDA) failure|^# Out of bounds values.*FAILED/.test(text))
      throw faultAt(stream, at, `nccl-tests failed: ${excerpt(text)}`, InvalidResult);
    if (at > start && (HEADER.test(text) || text.startsWith('# Avg bus'))) break;
    const cells = /^\d+ +\d+\b/.test(text) ? text.split(/ +/) : [];
    if (cells.length === names.length - 1 && names[3] === 'redop' && !/^[a-z]/.test(cells[3] ?? 'a'))
      cells.splice(3, 0, '');
    if (cells.length > 0 && cells.length < names.length)
      throw faultAt(stream, at, 'this row of nccl-tests is truncated.');
    const fields: Fields = Object.fromEntries(names.map((name, index) => [name, numeral(cells[index] ?? '', '.')]));
    // A size that is too small to divide among the ranks moves nothing.
    if (numberOf(fields.size) > 0) records.push({ at, fields: { ...fields, block } });
  }
  return records;
}

export const ncclTests: Format = {
  name: 'nccl-tests',
  manual: {
    reads:
      'The table that `all_reduce_perf` and the others print. With two decimals, a `busbw` under 0.5 is only shown.',
    identity: '`size`, `type` and `redop`; `root` where it differs.',
    fails: '`#wrong` above 0, a failure of NCCL or CUDA, or a row that is cut short.',
  },
  command: 'all_reduce_perf -b 1M -e 1G -f 4 -g 8',
  measures: [
    lower('{,in_place_}time', 'us'),
    higher('{,in_place_}busbw', 'GB/s'),
    shown(higher('{,in_place_}algbw', 'GB/s')),
  ],
  unused: '{count,*error}',
  find: (stream) =>
    [...linesWith(stream, 'busbw')]
      .filter(({ text }) => HEADER.test(text))
      .flatMap(({ at, text }, index) => tableAt(stream, at, text, index + 1)),
  entries(values): RawBenchmark {
    const wrong = numberOf(values.wrong) || numberOf(values.in_place_wrong);
    if (wrong) throw new InvalidResult(`\`#wrong\` is ${wrong}: the collective gave wrong values.`);
    const coarse = ['busbw', 'in_place_busbw'].filter((name) => numberOf(values[name]) < 0.5);
    return {
      params: pick(values, 'size', 'type', 'redop'),
      swept: pick(values, 'root', 'block'),
      values,
      shown: coarse,
    };
  },
};
