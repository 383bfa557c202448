import { type Chart, wholeLine } from '../model/chart.ts';
import type { RecordedRun } from '../model/history.ts';
import type { Scalar } from '../model/params.ts';
import type { Report } from '../model/report.ts';

const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/**
 * Where a spreadsheet could find the start of a formula. One that splits at semicolons or tabs does not see our quotes,
 * so for it a cell also starts after those and after a line break.
 */
const FORMULA = /(^|[;\t\r\n])(?=[ "\p{Zs}\p{Cf}\0]*[=+\-@＝＋－＠])/gu;

function cell(value: Scalar | null | undefined): string {
  const text = String(value ?? '');
  if (NUMBER.test(text)) return text;
  const inert = text.replace(FORMULA, "$1'").replace(/^(?=[\t\r\n])/, "'");
  return /[",;\t\r\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

function cells(values: (Scalar | null | undefined)[]): string {
  return values.map(cell).join(',');
}

/** One line for each series and recorded run, then one for this run. `report` gives that last line a commit and a time. */
export function historyCsv(charts: Chart[], report?: Pick<Report, 'commit' | 'time'>): string {
  const axes = [...new Set(charts.flatMap(({ row }) => Object.keys(row.params)))];
  const header = cells([
    ...['suite', 'benchmark', ...axes.map((axis) => `params.${axis}`), 'hardware', 'metric', 'unit', 'better'],
    ...['run', 'commit', 'time', 'value', 'step', 'status', 'baseline', 'change', 'limit', 'noise'],
  ]);
  const runCells = new Map<RecordedRun, string>();
  const cellsOf = (run: RecordedRun): string => {
    const text = runCells.get(run) ?? cells(['history', run.commit, run.time]);
    runCells.set(run, text);
    return text;
  };
  const blocks = charts.map((chart) => {
    const { row, run: latest = report } = chart;
    const { runs, values, steps } = wholeLine(chart);
    const params = axes.map((axis) => (Object.hasOwn(row.params, axis) ? row.params[axis] : ''));
    const series = cells([row.suite, row.benchmark, ...params, row.hardware, row.metric, row.unit, row.better]);
    const past = runs.map((run, i) => `${series},${cellsOf(run)},${values[i] ?? ''},${steps.includes(run.id)},,,,,`);
    const judged = [row.status, row.baseline, row.change, row.limit, row.noise];
    const now = cells(['current', latest?.commit, latest?.time, row.current, '', ...judged]);
    return [...past, `${series},${now}`].join('\r\n');
  });
  return [header, ...blocks, ''].join('\r\n');
}
