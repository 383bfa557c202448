import { describeChange } from '../comment/change.ts';
import { worstFirst } from '../comment/phrases.ts';
import type { Column } from '../comment/table.ts';
import { alignColumns, caveatLine, joinParagraphs } from '../comment/terminal.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { type Row, shortCommit } from '../model/report.ts';
import { describeNumber, listSome } from '../model/text.ts';
import type { Backtest, FailedRun, SeriesSummary } from './backtest.ts';

const MAX_ROWS = 200;

type Spec<T> = [title: string, kind: Column['kind'], cell: (item: T) => string];

function table<T>(items: readonly T[], specs: Spec<T>[]): string[] {
  const shown = items.slice(0, MAX_ROWS);
  const columns = specs.map(([title, kind, cell]) => ({ title, kind, cells: shown.map(cell) }));
  const filled = columns.filter(({ cells }) => cells.some(Boolean));
  // Long names often differ only at their ends, so none is cut.
  const lines = alignColumns(filled, Number.POSITIVE_INFINITY);
  return items.length > MAX_ROWS ? [...lines, `${items.length - MAX_ROWS} more are in the output of --json.`] : lines;
}

function percent(value: number | null): string {
  return value === null ? '' : `${describeNumber(Number(value.toFixed(2)))}%`;
}

function describeFinding(row: Row): string {
  const what = [row.status === 'failed' ? '' : describeChange(row), row.reason].filter(Boolean).join(', ');
  return `${describeCase(row)} ${row.metric} (${what})`;
}

function remark({ level, noise, limit, tooNoisy }: SeriesSummary): string {
  if (level === 'info') return 'not gated';
  const doubt = tooNoisy ? 'too noisy to gate' : noise === null && limit !== null && 'noise not measured';
  return [doubt, level === 'warn' && 'only warns'].filter(Boolean).join(', ');
}

/** The verdict comes last, as in a run's report. */
export function renderBacktest({ runs, failed, series, caveats }: Backtest): string {
  const mixed = new Set(series.map(({ hardware }) => hardware)).size > 1;
  const hardware: Spec<{ hardware: string }> = ['Hardware', 'name', (item) => (mixed ? item.hardware : '')];
  const noisy = series.filter(({ tooNoisy }) => tooNoisy).length;
  return joinParagraphs([
    table<SeriesSummary>(
      series.toSorted((a, b) => Number(b.tooNoisy) - Number(a.tooNoisy) || (b.noise ?? -1) - (a.noise ?? -1)),
      [
        ['Case', 'name', describeCase],
        hardware,
        ['Metric', 'name', (one) => one.metric],
        ['Unit', 'name', (one) => one.unit],
        ['Runs', 'figure', (one) => String(one.runs)],
        ['Failures', 'figure', (one) => String(one.failures)],
        ['Noise', 'figure', (one) => percent(one.noise)],
        ['Limit', 'figure', (one) => percent(one.limit)],
        ['Detects', 'figure', (one) => percent(one.detects)],
        ['Remark', 'text', remark],
      ],
    ),
    table<FailedRun>(failed, [
      ['Failed run', 'name', (run) => `${run.time.slice(0, 16).replace('T', ' ')} ${shortCommit(run.commit)}`],
      hardware,
      ['Remark', 'text', (run) => (run.unconfirmed ? 'too recent to confirm' : '')],
      ['Series', 'text', (run) => listSome(worstFirst(run.rows).map(describeFinding), 2)],
    ]),
    caveats.map(caveatLine),
    [
      `${failed.length} of ${count(runs, 'run')} would have failed. Too noisy to gate: ${noisy} of ${count(series.length, 'series', 'series')}.`,
    ],
  ]);
}
