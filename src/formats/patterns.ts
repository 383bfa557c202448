import { runInNewContext } from 'node:vm';
import { InputError, messageOf } from '../model/errors.ts';
import { traitsOf } from '../model/names.ts';
import { type ParsedBenchmark, toBenchmarks } from './assemble.ts';
import type { Format, SourceRecord } from './format.ts';
import { decimalMarkOf, numeral } from './numerals.ts';
import { type Stream, wholeStream } from './stream.ts';

/** A pattern that backtracks without end would otherwise hold the runner until the job is killed. */
export const MAX_PATTERN_SECONDS = 20;

export function compile(pattern: string): RegExp {
  // People bring patterns from Python, where groups and flags are spelled otherwise.
  const source = pattern.replace(/^\(\?i\)/, '').replaceAll('(?P<', '(?<');
  return new RegExp(source, pattern.startsWith('(?i)') ? 'gmi' : 'gm');
}

/** Why `pattern` cannot be a value of `patterns`; undefined when it can. */
export function patternProblem(pattern: string): string | undefined {
  try {
    // With an empty first choice the pattern itself never runs, and the match still lists its groups.
    const match = new RegExp(`|${compile(pattern).source}`).exec('');
    const names = Object.keys(match?.groups ?? {});
    const stray = names.find((name) => !['value', 'benchmark', 'unit'].includes(name));
    if (stray) return `has a group named \`${stray}\`; the names are \`value\`, \`benchmark\` and \`unit\``;
    if (names.length > 0 && !names.includes('value'))
      return 'has named groups, so the number needs one too: `(?<value>…)`';
    return (match?.length ?? 0) > 1 ? undefined : 'needs a group around the number, as in `TTFT: ([\\d.]+)`';
  } catch (error) {
    return `is not a regular expression (${messageOf(error)})`;
  }
}

const matches: Format = {
  name: 'patterns',
  manual: { reads: '' },
  measures: [],
  entries: ({ name, value, benchmark, unit }) => [
    { benchmark: String(benchmark), values: { [String(name)]: value }, traits: traitsOf(String(name), String(unit)) },
  ],
};

function search(text: string, name: string, pattern: string): SourceRecord[] {
  let [index, at] = [0, 0];
  const found = Array.from(text.matchAll(compile(pattern)), (match) => {
    at += Buffer.byteLength(text.slice(index, match.index));
    index = match.index;
    const { value = match.slice(1).find((group) => group !== undefined), benchmark, unit } = match.groups ?? {};
    // `[\d.]+` also takes the full stop that ends a sentence.
    return { at, text: (value ?? '').replace(/[.,]$/, ''), benchmark: benchmark?.trim() ?? '', unit: unit ?? '' };
  });
  const mark = decimalMarkOf(found.map((match) => match.text));
  return found.map(({ at, text, ...rest }) => ({ at, fields: { name, value: numeral(text, mark), ...rest } }));
}

/** What the patterns find in one stream. A pattern that matches several times gives samples. */
function readStream(stream: Stream, patterns: [name: string, pattern: string][]): ParsedBenchmark[] {
  const text = stream.bytes.toString();
  const records = patterns.flatMap(([name, pattern]): SourceRecord[] => {
    const subject = `${stream.name}: the pattern for \`${name}\``;
    const problem = patternProblem(pattern);
    if (problem) throw new InputError(`${subject} ${problem}.`);
    const run = (): SourceRecord[] => search(text, name, pattern);
    try {
      return runInNewContext('run()', { run }, { timeout: MAX_PATTERN_SECONDS * 1000 });
    } catch (error) {
      const late = (error as { code?: unknown }).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
      if (!late && !(error instanceof RangeError)) throw error;
      throw new InputError(`${subject} backtracks too much to finish. Start it with fixed text, and nest no repeats.`);
    }
  });
  return toBenchmarks(matches, stream, records);
}

export function readPatterns(
  bytes: Uint8Array,
  streams: Stream[],
  source: string,
  patterns: Record<string, string>,
): ParsedBenchmark[][] {
  const all = Object.entries(patterns);
  const parts = all.length > 0 ? streams.map((stream) => readStream(stream, all)) : [];
  const unmatched = (): typeof all =>
    all.filter(([name]) => !parts.flat().some(({ metrics }) => metrics.some(({ metric }) => metric === name)));
  // A pattern may spell out the very prefix that the streams have lost.
  if (unmatched().length > 0) parts.push(readStream(wholeStream(bytes, source), unmatched()));
  const [missing] = unmatched();
  if (missing) throw new InputError(`${source}: the pattern for \`${missing[0]}\` matches nothing: \`${missing[1]}\``);
  return parts;
}
