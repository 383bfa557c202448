import { groupBy } from '../model/groups.ts';
import { SHORT_HISTORY } from '../model/history.ts';
import { count, describeDuration } from '../model/numbers.ts';
import { paramsKey } from '../model/params.ts';
import { type BaselineSummary, type Report, type Row, shortCommit } from '../model/report.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { STATUSES } from '../model/status.ts';
import { describeNumber, listSome, quote } from '../model/text.ts';
import { severity } from './change.ts';

/** The wording that the comment, the terminal and the annotations share. All of it is plain text, as in a caveat. */

const BARS = '▁▂▃▄▅▆▇█';

/** What a reader must see first comes first. Rows with nothing to tell keep the matrix's order. */
export function worstFirst(rows: readonly Row[]): Row[] {
  const rank = (row: Row): number =>
    2 * (isRunnerMetric(row) && row.level === 'info' ? STATUSES.length : STATUSES.indexOf(row.status)) +
    Number(row.status === 'regressed' && (row.level !== 'fail' || !!row.accepted));
  const size = (row: Row): number => {
    if (row.status === 'improved') return 1 / severity(row);
    return row.status === 'regressed' || row.status === 'unsure' ? severity(row) : 0;
  };
  // A time and its rate move alike, and then keep the order in which the benchmark gave them.
  const rounded = (row: Row): number => Math.round(1e4 * Math.log(size(row) || 1));
  return rows.toSorted((a, b) => rank(a) - rank(b) || rounded(b) - rounded(a) || 0);
}

/** A case as a reader counts them: one benchmark of one cell of the matrix, on one kind of hardware. */
export function caseOf(row: Row): string {
  return `${row.suite}\0${row.benchmark}\0${paramsKey(row.params)}\0${row.hardware}`;
}

/** The rows of each case and status, in the order of their first, which stands for them. */
export function byCase(rows: readonly Row[]): [Row, ...Row[]][] {
  return groupBy(rows, (row) => caseOf(row) + row.status) as [Row, ...Row[]][];
}

/** The rows that this run was meant to compare. */
export function dueRows(rows: readonly Row[]): Row[] {
  return rows.filter(
    (row) => row.status !== 'skipped' && row.status !== 'removed' && !(isRunnerMetric(row) && row.level === 'info'),
  );
}

export function describeLimit({ limit, noise, method }: Row): string {
  if (limit === null) return '';
  return `${describeNumber(Number(limit.toFixed(1)) || limit)}%${method !== 'paired' && noise !== null && noise >= limit && limit > 0 ? ' (noise)' : ''}`;
}

function describeAge(time: string, report: Report): string {
  return `${describeDuration(Math.max(0, Date.parse(report.time) - Date.parse(time)))} old`;
}

/** The reason, with what else sets the row apart. */
export function describeNote(row: Row, report: Report): string {
  const { measured } = row;
  return [
    row.accepted && 'accepted',
    row.accept === false && 'the label does not waive this',
    row.status === 'regressed' && row.level === 'warn' && 'warning only',
    row.reason.split('\n')[0],
    measured &&
      `baseline ${describeAge(measured.time, report)}${measured.commit && ` (${quote(shortCommit(measured.commit))})`}`,
  ]
    .filter(Boolean)
    .join('; ');
}

/** The recent runs, then this one. It spans at least the row's limit, so that a steady series looks steady. */
export function sparkline({ recent, baseline, current, limit, method }: Row): string {
  if (recent.length < 2) return '';
  // A pair may have run on a slower host than the history did, so only its ratio is drawn.
  const scale = method === 'paired' && baseline ? Number(recent.at(-1)) / baseline : 1;
  const values = current === null ? recent : [...recent, current * scale];
  const low = Math.min(...values);
  const span = Math.max(Math.max(...values) - low, (Math.min(limit ?? 5, 100) / 100) * Math.abs(low)) || 1;
  return values.map((value) => BARS[Math.round(((value - low) / span) * (BARS.length - 1))]).join('');
}

function describeNoise(rows: readonly Row[], { runs }: BaselineSummary): string {
  const judged = rows.filter((row) => row.limit !== null && row.method !== 'paired');
  const short = judged.filter((row) => row.recent.length < SHORT_HISTORY).length;
  if (judged.length === 0) return count(runs, 'run');
  if (short === 0) return `noise from ${count(runs, 'run')}`;
  if (short === judged.length) return `${count(runs, 'run')}: history too short to know the noise`;
  return `noise from ${count(runs, 'run')}, history too short for ${count(short, 'row')}`;
}

/** What one hardware key's rows were compared with, or why there was nothing. */
export function describeBaseline(baseline: BaselineSummary, rows: readonly Row[], report: Report): string {
  const hosts = baseline.runners?.length ? ` on ${listSome(baseline.runners.map(quote))}` : '';
  const runners = baseline.placement ? ` in ${baseline.placement}` : hosts;
  const measured = `measured${baseline.placement ? '' : ' side by side'}${runners}`;
  const ref = report.against ?? shortCommit(baseline.base ?? '');
  const base = baseline.base && `${quote(ref)}, ${measured}`;
  if (base && !rows.some(({ method }) => method === 'history')) return `against ${base}`;
  if (report.against) return `against ${quote(ref)}${runners}`;
  const history = describeHistory(baseline, rows, report);
  if (base && baseline.base === baseline.commit) return `${history}, ${measured}`;
  return base ? `${history} and ${base}` : baseline.state === 'found' ? history + runners : history;
}

function describeHistory(baseline: BaselineSummary, rows: readonly Row[], report: Report): string {
  const branch = report.branch ? quote(report.branch) : 'the store';
  const recorder = report.branch ? `A run on ${branch}` : 'A run with `--save`';
  const unsaved = report.rows.some(
    (row) => row.status === 'failed' && row.benchmark === 'baseline' && row.hardware === baseline.hardware,
  );
  const records = !unsaved && rows.some(({ status }) => status === 'new');
  const next =
    report.role === 'pr'
      ? `${recorder} will record one.`
      : records
        ? 'This run starts one.'
        : 'This run recorded nothing.';
  switch (baseline.state) {
    case 'found': {
      if (!baseline.time) return `against ${branch}`;
      const commit = baseline.commit && `${report.branch ? '' : ' at'} ${quote(shortCommit(baseline.commit))}`;
      return `against ${branch}${commit} (${describeAge(baseline.time, report)}, ${describeNoise(rows, baseline)})`;
    }
    case 'first-run':
      return `first run: ${branch} has no baseline yet. ${next}`;
    case 'new-hardware':
      return `new hardware: ${branch} has baselines, but none for this hardware. ${next}`;
    case 'no-ancestor':
      return `no baseline of ${branch} is from an ancestor of this commit. Rebase, or run the benchmarks on ${branch}.`;
    case 'expired':
      return `the baseline of ${branch} has expired. ${next} A \`schedule\` keeps it fresh.`;
    case 'unreadable':
      return `the baseline of ${branch} could not be read`;
  }
}

export function rowsByHardware(report: Report): [BaselineSummary, Row[]][] {
  return report.baselines.map((baseline) => [
    baseline,
    report.rows.filter((row) => row.hardware === baseline.hardware),
  ]);
}

/** `52 unchanged, 2 improved` */
export function tally(rows: readonly Row[]): string {
  return STATUSES.map((status) => [rows.filter((row) => row.status === status).length, status] as const)
    .filter(([n]) => n > 0)
    .sort(([a], [b]) => b - a)
    .map(([n, status]) => `${n} ${status}`)
    .join(', ');
}

/** Failed rows that have one cause. In the report JSON, a `reason` is that line and then the end of the output. */
export function groupByCause(failed: readonly Row[]): { rows: Row[]; cause: string; output: string }[] {
  const parsed = failed.map((row) => {
    const [cause = '', ...output] = row.reason.split('\n');
    return { row, cause, output: output.join('\n').trim() };
  });
  return groupBy(parsed, ({ cause }) => cause).map((same) => ({
    cause: '',
    output: '',
    ...same[0],
    rows: same.map(({ row }) => row),
  }));
}
