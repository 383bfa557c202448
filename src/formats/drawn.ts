import { traitsOf } from '../model/names.ts';
import { type Line, linesFrom, type Stream } from './stream.ts';

/** What a border of a drawn table holds, for finding one in a long log. */
export const BORDER_MARKS = ['+-', '──', '━━', '══'];

/** As rich, tabulate and PrettyTable draw the top of a table, and any line across it. */
export const TOP_BORDER = /^\s*[+┌┏╭╒╔][-─━═][-+─-╿]+\s*$/;
const BORDER = /^(?=.*[-=─━═]{2})[-+=|:─-╿]+$/;
const BAR = /[│┃║]/g;

const cellsOf = (text: string): string[] => text.split('|').slice(1, -1);

/** The table whose top border is at `start`, as the lines of one in Markdown, and the offset at which it ends. */
export function drawnTable(stream: Stream, start: number): { lines: Line[]; end: number } {
  const bands: Line[][] = [];
  let [end, titled] = [stream.bytes.length, false];
  for (const { at, text } of linesFrom(stream, start)) {
    const row = text.replace(BAR, '|');
    // A second border in a row is the top of the next table.
    const border = BORDER.test(text) && bands.at(-1)?.length !== 0;
    if (!border && !row.startsWith('|')) {
      end = at;
      break;
    }
    if (border) bands.push([]);
    else if (bands.length > 1 || cellsOf(row).length > 1) bands.at(-1)?.push({ at, text: row });
    // A title spans the table. Two such lines are a box of text.
    else if (titled) return { lines: [], end };
    else titled = bands.pop() !== undefined;
  }
  const [top = [], ...body] = bands;
  const cells = top.map(({ text }) => cellsOf(text).map((cell) => cell.trim()));
  if (!cells[0]) return { lines: [], end };
  // A list of names and figures may have no header, and a long header is wrapped.
  const [, second = ''] = cells[0];
  const bare = cells[0].length === 2 && (/^\d/.test(second) || !traitsOf(second).better);
  if (!body[0]?.length) return { lines: bare ? [{ at: start, text: '|metric|value|' }, ...top] : top, end };
  const titles = cells[0].map((_, column) => cells.map((line) => line[column]).join(' '));
  return { lines: [{ at: start, text: `|${titles.join('|')}|` }, ...body.flat()], end };
}
