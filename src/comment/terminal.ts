import { describeDuration } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Report } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { clip, oneLine } from '../model/text.ts';
import { causesText } from './causes.ts';
import { headline, icon } from './headline.ts';
import { describeBaseline, rowsByHardware, tally, worstFirst } from './phrases.ts';
import { type Column, columnsOf } from './table.ts';

const MAX_ROWS = 200;

export function alignColumns(columns: readonly Column[], cellLength = 200): string[] {
  const padded = columns.map(({ title, kind, cells }) => {
    const texts = [title, ...cells].map((text) => clip(oneLine(text), cellLength));
    const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
    return texts.map((text) => (kind === 'figure' ? text.padStart(width) : text.padEnd(width)));
  });
  return (padded[0] ?? []).map((_, line) =>
    padded
      .map((texts) => texts[line])
      .join('  ')
      .trimEnd(),
  );
}

export const caveatLine = ({ level, text }: Caveat): string => `${level === 'warning' ? 'Warning' : 'Note'}: ${text}`;

/** Text for a terminal, without control characters. Empty paragraphs are left out. */
export function joinParagraphs(paragraphs: readonly string[][]): string {
  const filled = paragraphs.filter((lines) => lines.length > 0);
  return `${filled.map((lines) => lines.map(oneLine).join('\n')).join('\n\n')}\n`;
}

/** The report for a terminal or a job's log. The verdict comes last, where the eye is. */
export function renderText(report: Report): string {
  const sorted = worstFirst(report.rows);
  const rows = sorted.filter((row) => row.status !== 'failed');
  const failed = sorted.filter((row) => row.status === 'failed');
  return joinParagraphs([
    alignColumns(columnsOf(rows.slice(0, MAX_ROWS), report)),
    rows.length > MAX_ROWS ? [`Not shown, but in the report JSON: ${tally(rows.slice(MAX_ROWS))}.`] : [],
    failed.flatMap((row) => `Failed: ${describeCase(row)}: ${row.reason.replaceAll('\n', '\n    ')}`.split('\n')),
    ...causesText(report),
    report.caveats.map(caveatLine),
    [
      ...rowsByHardware(report).map(([baseline, own]) =>
        [baseline.hardware, describeBaseline(baseline, own, report)].filter(Boolean).join(': '),
      ),
      `${icon(report)} ${headline(report)}${report.minutes > 0 ? ` (${describeDuration(report.minutes * 60_000)})` : ''}`,
    ],
  ]);
}
