import type { Bisection } from '../model/bisection.ts';
import { type Report, shortCommit } from '../model/report.ts';
import { causesText } from './causes.ts';
import { worstFirst } from './phrases.ts';
import { columnsOf } from './table.ts';
import { alignColumns, joinParagraphs } from './terminal.ts';

const MAX_ROWS = 20;

/** For a terminal. `report` is an empty one, and `resume` gives the command that searches a range. */
export function renderBisection(
  { culprits, unresolved, outcome }: Bisection,
  report: Report,
  resume: (from: string, to: string) => string,
): string {
  return joinParagraphs([
    ...culprits.flatMap(({ commit, parent, title, author, rows, causes }) => [
      [`Culprit: ${commit}`, `  ${title} (${author})`],
      [
        ...alignColumns(columnsOf(worstFirst(rows).slice(0, MAX_ROWS), { ...report, against: parent })),
        ...(rows.length > MAX_ROWS ? [`${rows.length - MAX_ROWS} more with --json.`] : []),
      ],
      ...causesText({ ...report, causes }),
    ]),
    ...unresolved.map(({ from, to, reason }) => [
      `No culprit in ${shortCommit(from)}..${shortCommit(to)}: ${reason}.`,
      ...(outcome === 'stopped' ? [`To continue: ${resume(from, to)}`] : []),
    ]),
  ]);
}
