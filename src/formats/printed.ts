import { slug, TARGET, traitsOf } from '../model/names.ts';
import type { Benchmark } from '../model/run.ts';
import { conversion, kindOf } from '../model/units.ts';
import type { Format } from './format.ts';
import { isNamed } from './metric.ts';
import { lineEnd, type Stream } from './stream.ts';

const PIECE_BYTES = 64 * 1024;
const MAX_NAMES = 100;

/** A whole line. An engine's own have a second colon, a sentence or several figures. */
const FIGURE =
  /^[-* \t]{0,12}([a-z][\w ()/@.-]{0,60})[:=][ \t]{0,60}(\d[\d,]{0,20}(?:\.(\d{1,20}))?)(?: ?± ?[\d.]{1,20})? ?([a-zµμ%][a-z/ ]{0,20})? {0,60}$/gim;

/** The header of a table that only spaces and dashes align, as tabulate's default and profilers print it. */
const ALIGNED = /^(.{3,300})\n *-{2,}(?: {1,3}-{2,})+ *\n.*\d/gm;

/** What an engine sets aside as it starts. */
const CAPACITY = /size|cache|buffer|total/i;

function* piecesOf(streams: Stream[]): Generator<string> {
  for (const { bytes } of streams)
    for (let at = 0, end = 0; at < bytes.length; at = end) {
      end = lineEnd(bytes, at + PIECE_BYTES);
      yield bytes.toString('utf8', at, Math.min(end, at + 2 * PIECE_BYTES));
    }
}

/**
 * The names of figures that are printed for people: in aligned tables, and in lines such as `latency: 10 ms` that
 * repeat no result. `tools` are the formats whose own lines are among them.
 */
export function printedNames(streams: Stream[], benchmarks: Benchmark[], tools: Format[]): string[] {
  const lines = new Map<string, RegExpExecArray>();
  const titles: string[] = [];
  for (const text of piecesOf(streams)) {
    for (const [, header = ''] of text.includes('- -') || text.includes('-  -') ? text.matchAll(ALIGNED) : [])
      titles.push(
        ...header
          .trim()
          .split(/ {2,}/)
          .filter((title) => traitsOf(title).better),
      );
    for (const line of text.matchAll(FIGURE)) {
      const [name, unit] = [line[1]?.trim() ?? '', line[4]?.trim() ?? ''];
      const { better, kind, quality } = traitsOf(name, unit);
      const measured = kindOf(unit) !== 'other' || (tools.length === 0 && (quality || /^%?$/.test(unit)));
      const set = TARGET.test(slug(name)) || (kind === 'size' && CAPACITY.test(name));
      const known = tools.some(({ unused = '*' }) => unused !== '*' && isNamed(unused, slug(name)));
      if (better && measured && !known && !set && lines.size < MAX_NAMES) lines.set(name, line);
    }
  }
  const names = [...lines].flatMap(([name, [, , digits = '', decimals = '', unit = '']]) => {
    const [figure, printedUnit] = [Number(digits.replaceAll(',', '')), traitsOf(name, unit.trim()).unit];
    const repeats = ({ value, unit: own }: Benchmark['metrics'][number]): boolean =>
      Math.abs((value ?? 0) * (conversion(own, printedUnit) ?? 1) - figure) <= 0.5 / 10 ** decimals.length;
    return figure === 0 || benchmarks.some(({ metrics }) => metrics.some(repeats)) ? [] : name;
  });
  return [...titles, ...names];
}
