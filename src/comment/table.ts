import { DEFAULT_SUITE, describeCase, describeEachCase } from '../model/params.ts';
import type { Report, Row } from '../model/report.ts';
import { describeValue } from '../model/text.ts';
import { describeCertainty, describeChange } from './change.ts';
import { describeLimit, describeNote, sparkline } from './phrases.ts';

export interface Column {
  title: string;
  /** `name`: users' text, shown as it is. `text`: plain text as in a caveat. `figure`: the same, aligned right. */
  kind: 'name' | 'text' | 'figure';
  cells: string[];
  /** It is left out of a summary. */
  detail?: boolean;
}

/** The rows as a table, less the columns that would be empty. */
export function columnsOf(rows: readonly Row[], report: Report): Column[] {
  const column = (title: string, kind: Column['kind'], of: (row: Row, index: number) => string): Column => ({
    title,
    kind,
    cells: rows.map(of),
  });
  const value = (amount: number | null, { unit }: Row): string => (amount === null ? '' : describeValue(amount, unit));
  const obvious = rows.every(({ status }) => status === 'regressed' || status === 'improved');
  const nameless = rows.every((row) => row.metric && describeCase(row) === DEFAULT_SUITE);
  const names = nameless ? [] : describeEachCase(rows);
  const ofPull = report.role === 'pr' && report.branch && !report.against;
  const change = (row: Row, certainty = describeCertainty(row)): string =>
    describeChange(row) + (certainty && ` (${certainty})`);
  return [
    column('Case', 'name', (_, index) => names[index] ?? ''),
    column('Hardware', 'name', (row) => (report.baselines.length > 1 ? row.hardware : '')),
    column('Metric', 'name', (row) => row.metric),
    column(report.against ? 'Before' : 'Baseline', 'figure', (row) => value(row.baseline, row)),
    column(report.against ? 'After' : ofPull ? 'This PR' : 'This run', 'figure', (row) => value(row.current, row)),
    column('Change', 'figure', (row) => change(row)),
    { ...column('Pairs', 'figure', ({ pairs }) => String(pairs ?? '')), detail: true },
    { ...column('Limit', 'figure', describeLimit), detail: true },
    { ...column('Recent', 'text', sparkline), detail: rows.every(({ method }) => method !== 'history') },
    column('Status', 'text', (row) =>
      [obvious ? '' : row.status, describeNote(row, report)].filter(Boolean).join(': '),
    ),
  ].filter(({ cells }) => cells.some(Boolean));
}
