import { SHORT_HISTORY } from '../model/history.ts';
import { isSpeed } from '../model/names.ts';
import { count, describeDuration } from '../model/numbers.ts';
import { type BaselineSummary, isWorse, type Report, type Row, shortCommit, slowdownOf } from '../model/report.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { STATUSES } from '../model/status.ts';
import { describeNumber, describeValue, listSome, quote } from '../model/text.ts';

/** The wording that the comment, the terminal and the annotations share. All of it is plain text, as in a caveat. */

const BARS = '▁▂▃▄▅▆▇█';

/** A sparkline spans at least this share of its values, so that a steady series looks steady. */
const MIN_SPAN = 0.1;

/** From this change in percent on, a factor reads better. */
export const SHOW_AS_FACTOR_ABOVE = 900;

export function describeFactor(change: number): string {
  return `${Math.round(1 + change / 100)}×`;
}

export function severity(row: Row): number {
  if (row.change !== null) return slowdownOf(row.change, row.better);
  return row.status === 'regressed' ? Number.MAX_VALUE : 1;
}

/** What a reader must see first comes first. Rows with nothing to tell keep the matrix's order. */
export function worstFirst(rows: readonly Row[]): Row[] {
  const rank = (row: Row): number =>
    2 * (isRunnerMetric(row) && row.level === 'info' ? STATUSES.length : STATUSES.indexOf(row.status)) +
    Number(row.status === 'regressed' && (row.level !== 'fail' || !!row.accepted));
  const size = (row: Row): number => {
    if (row.status === 'improved') return 1 / severity(row);
    return row.status === 'regressed' || row.status === 'unsure' ? severity(row) : 0;
  };
  return rows.toSorted((a, b) => rank(a) - rank(b) || size(b) - size(a) || 0);
}

export function signed(value: number, digits: number): string {
  const text = Math.abs(value).toFixed(digits);
  return Number(text) === 0 ? text : `${value < 0 ? '-' : '+'}${text}`;
}

/** `13.1% slower`, `+0.4%`, or from a baseline of zero `+5 B`. */
export function describeChange(row: Row): string {
  const { change, baseline, current, status } = row;
  if (change === null) {
    return baseline === 0 && current !== null ? `${current > 0 ? '+' : ''}${describeValue(current, row.unit)}` : '';
  }
  const worse = status === 'regressed' && isWorse(row);
  if (!worse && status !== 'improved') return `${signed(change, 1)}%`;
  const [bad, good] = isSpeed(row) ? ['slower', 'faster'] : ['worse', 'better'];
  const size = change >= SHOW_AS_FACTOR_ABOVE ? describeFactor(change) : `${Math.abs(change).toFixed(1)}%`;
  return `${size} ${worse ? bad : good}`;
}

/** `+11.4 to +13.0 in 6 pairs`, or `3 of 3 launches` */
export function describeAgreement(row: Row): string {
  const { launches, baseline, interval, pairs } = row;
  if (pairs)
    return [interval?.map((bound) => signed(bound, 1)).join(' to '), count(pairs, 'pair')].filter(Boolean).join(' in ');
  if (launches.length < 2 || !baseline || !isWorse(row)) return '';
  const beyond = launches.filter((value) =>
    isWorse({ ...row, change: (100 * (value - baseline)) / Math.abs(baseline) }),
  );
  return `${beyond.length} of ${launches.length} launches`;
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

export function sparkline(values: readonly number[]): string {
  if (values.length < 2) return '';
  const low = Math.min(...values);
  const span = Math.max(Math.max(...values) - low, MIN_SPAN * Math.abs(low)) || 1;
  return values.map((value) => BARS[1 + Math.round(((value - low) / span) * (BARS.length - 2))]).join('');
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
  const runners = baseline.runners?.length ? ` on ${listSome(baseline.runners.map(quote))}` : '';
  const ref = report.against ?? shortCommit(baseline.base ?? '');
  const base = baseline.base && `${quote(ref)}, measured side by side${runners}`;
  if (base && !rows.some(({ method }) => method === 'history')) return `against ${base}`;
  if (report.against) return `against ${quote(ref)}${runners}`;
  const history = describeHistory(baseline, rows, report);
  return base ? `${history} and ${base}` : baseline.state === 'found' ? history + runners : history;
}

function describeHistory(baseline: BaselineSummary, rows: readonly Row[], report: Report): string {
  const branch = report.branch ? quote(report.branch) : 'the store';
  const recorder = report.branch ? `A run on ${branch}` : 'A run with `--save`';
  const next = report.role === 'baseline' ? 'This run starts one.' : `${recorder} will record one.`;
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
