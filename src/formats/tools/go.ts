import { InputError } from '../../model/errors.ts';
import { traitsOf } from '../../model/names.ts';
import { excerpt, fieldsAt, has, textOf } from '../fields.ts';
import { type Format, higher, lower, type RawBenchmark, type SourceRecord } from '../format.ts';
import { numeral } from '../numerals.ts';
import { faultAt, type Line, linesWith, type Stream } from '../stream.ts';

const RESULT = /^(Benchmark(?![a-z])\S*)\s+\d+\s+((?:[-+]?(?:\d|NaN|Inf)\S*)(?:\s+\S+)*)$/;

function find(stream: Stream): SourceRecord[] {
  if (!stream.bytes.includes('Benchmark') || !(stream.bytes.includes(' ns/op') || stream.bytes.includes('goos: ')))
    return [];
  const records: SourceRecord[] = [];
  let [pkg, unfinished]: [string, Line | undefined] = ['', undefined];
  let failure: Line | undefined;
  // Each `go test` starts with its `pkg` and ends with `PASS`, though either may be cut out. Within one, repeated lines are the samples of `-count`.
  const runs = new Map<string, number>();
  let ended = true;
  for (const line of linesWith(stream, 'Benchmark', ' ns/op', 'pkg: ', 'FAIL', 'panic: ', 'PASS')) {
    const { at, text } = line;
    if (text.startsWith('pkg: ')) pkg = text.slice('pkg: '.length);
    if (/--- FAIL|^FAIL\b|^panic: /.test(text)) failure ??= line;
    if (text === 'PASS' || text.startsWith('pkg: ')) ended = true;
    // What a benchmark prints comes between its name and its figures.
    const whole = unfinished && /^\d/.test(text) ? `${unfinished.text.split(/\s/, 1)[0]} ${text}` : text;
    const [, name, figures] = RESULT.exec(whole) ?? [];
    if (name || /^(PASS|--- SKIP)/.test(text)) unfinished = undefined;
    else if (/^Benchmark[A-Z_]\S*(\s+\d+$| *\t|$)/.test(text)) unfinished = line;
    if (!figures) continue;
    const words = figures.split(/\s+/);
    if (words.length % 2 > 0 || /^(n|ns|ns\/o?|.*\/o?)$/.test(words.at(-1) ?? ''))
      throw faultAt(stream, at, 'this result is truncated.');
    const pairs = words.flatMap((word, index) => (index % 2 > 0 ? [[word, numeral(words[index - 1] ?? '', '.')]] : []));
    if (ended) runs.set(pkg, (runs.get(pkg) ?? 0) + 1);
    ended = false;
    records.push({ at, fields: { name, pkg, block: runs.get(pkg), values: Object.fromEntries(pairs) } });
  }
  if (failure) throw faultAt(stream, failure.at, `the Go run failed: ${excerpt(failure.text)}`);
  if (unfinished && records.length > 0)
    throw faultAt(stream, unfinished.at, 'the output is truncated: this benchmark has no result.');
  // Only a suffix that every name has is surely GOMAXPROCS, which differs between runners.
  const suffixes = new Set(records.map(({ fields }) => /-\d+$/.exec(textOf(fields.name))?.[0]));
  if (suffixes.size === 1) for (const { fields } of records) fields.name = textOf(fields.name).replace(/-\d+$/, '');
  return records;
}

export const go: Format = {
  name: 'go',
  manual: {
    reads: '`go test -bench`. A custom unit is read [as a name](#names).',
    identity:
      'The name and `pkg`; of several runs, the `block`. A suffix such as `-8` is dropped when every name has it.',
    fails: '`FAIL`, a panic, or a line that is cut short.',
  },
  command: "go test -run '^$' -bench . -count 5 ./...",
  measures: [...['ns/op', 'B/op', 'allocs/op'].map((unit) => lower(unit, unit)), higher('MB/s', 'MB/s')],
  userNamed: true,
  matches: (record) => has(record, 'Action', 'Package'),
  find,
  entries(record): RawBenchmark[] {
    if (has(record, 'Action')) throw new InputError('this is the output of `go test -json`. Leave that flag out.');
    const values = fieldsAt(record, 'values');
    const custom = Object.keys(values).filter((unit) => !/^((ns|B|allocs)\/op|MB\/s)$/.test(unit));
    const units = Object.fromEntries(custom.map((unit) => [unit, traitsOf(unit).unit || unit]));
    return [
      { benchmark: textOf(record.name), params: { pkg: record.pkg }, swept: { block: record.block }, values, units },
    ];
  },
};
