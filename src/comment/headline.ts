import { isSpeed } from '../model/names.ts';
import { count } from '../model/numbers.ts';
import { describeCase, paramsKey } from '../model/params.ts';
import { isFinding, isGated, isWorse, type Report, type Row, type Verdict } from '../model/report.ts';
import { describeLeftOut } from '../model/run.ts';
import { isRunnerMetric } from '../model/runner-metrics.ts';
import { listSome, quote } from '../model/text.ts';
import { describeFactor, SHOW_AS_FACTOR_ABOVE, severity, signed } from './phrases.ts';

const ICONS: Record<Verdict, string> = {
  error: '❌',
  regressed: '❌',
  changed: '❌',
  accepted: '☑️',
  'not-compared': '⚠️',
  'not-needed': '✅',
  passed: '✅',
};

/** A case as a reader counts them: one line of the table's first column. */
function caseOf(row: Row): string {
  return `${row.suite}\0${row.benchmark}\0${paramsKey(row.params)}\0${row.hardware}`;
}

function casesOf(rows: readonly Row[]): Map<string, Row> {
  return new Map(rows.map((row) => [caseOf(row), row]));
}

/** One or two axis values that the hit cases have and no other case has, where there are such. */
function sharedBy(hit: readonly Row[], others: readonly Row[]): string | undefined {
  const [first] = hit;
  if (!first) return undefined;
  const axes = [
    ...Object.keys(first.params).map((name) => ({ name, of: (row: Row) => String(row.params[name]) })),
    ...(['suite', 'benchmark', 'hardware'] as const).map((name) => ({ name, of: (row: Row) => row[name] })),
  ];
  const singles = axes.filter(({ of }) => of(first) !== '' && hit.every((row) => of(row) === of(first))).slice(0, 12);
  const pairs = singles.flatMap((a, index) => singles.slice(index + 1).map((b) => [a, b]));
  const exact = [...singles.map((axis) => [axis]), ...pairs].find(
    (part) => !others.some((row) => part.every(({ of }) => of(row) === of(first))),
  );
  return exact && quote(exact.map(({ name, of }) => `${name}=${of(first)}`).join(' '));
}

/** Which cases the findings are in. It says "all" only where that is exactly true. */
function describeCases(findings: readonly Row[], rows: readonly Row[]): string {
  const hit = casesOf(findings);
  const [first] = findings;
  if (hit.size === 1 && first)
    return rows.some((row) => !hit.has(caseOf(row))) ? ` in ${quote(describeCase(first))}` : '';
  const rest = rows.filter((row) => !hit.has(caseOf(row)) && row.status !== 'removed');
  for (const [others, kind] of [
    [rest, ''],
    [rest.filter((row) => row.compared), 'compared '],
  ] as const) {
    const shared = others.length === 0 ? '' : sharedBy([...hit.values()], others);
    if (shared !== undefined) return ` in all ${hit.size} ${kind}cases${shared && ` with ${shared}`}`;
  }
  return ` in ${hit.size} cases`;
}

function describeRange(rows: readonly Row[]): string {
  const changes = rows.filter(isWorse).sort((a, b) => severity(a) - severity(b));
  const [least, most] = [changes[0]?.change, changes.at(-1)?.change];
  if (changes.length < rows.length || typeof least !== 'number' || typeof most !== 'number') return '';
  const digits = Math.abs(least) < 10 || (most < -99 && most > -100) ? 1 : 0;
  const [from, to] = [least, most].map((change) =>
    least >= SHOW_AS_FACTOR_ABOVE ? describeFactor(change) : `${signed(change, digits)}%`,
  );
  return from === to ? ` ${to}` : ` ${from?.slice(0, -1)} to ${to}`;
}

/** `Slower: ttft_ms +11 to +13% in all 6 cases with batch=256` */
function describeFindings(findings: readonly Row[], rows: readonly Row[]): string {
  const worst = findings.toSorted((a, b) => severity(b) - severity(a));
  const metrics = [...new Set(worst.map((row) => row.metric))];
  const of = (metric: string): Row[] => worst.filter((row) => row.metric === metric);
  const cases = casesOf(findings).size;
  const named = metrics.slice(0, 2).map((metric) => quote(metric) + describeRange(of(metric)));
  const more = metrics.length > 2 ? [count(metrics.length - 2, 'more metric')] : [];
  const worse = worst.filter(isWorse);
  const word = worse.length === 0 ? 'Outside limits' : worse.some(isSpeed) ? 'Slower' : 'Worse';
  // "A and B in all 6 cases" would say that each metric regressed in each case.
  const uniform = findings.length === cases * metrics.length;
  const where = describeCases(findings, rows);
  return `${word}: ${listSome([...named, ...more])}${uniform ? where : `; one or more${where}`}`;
}

function doubts({ caveats }: Report): string[] {
  return [...new Set(caveats.flatMap(({ inconclusive }) => inconclusive ?? []))];
}

function sentences(report: Report): (string | false)[] {
  const { role, verdict } = report;
  if (verdict === 'not-needed') return [`Not needed: ${describeLeftOut(report.leftOut ?? [])}`];
  const rows = report.rows.filter((row) => !isRunnerMetric(row) || row.level !== 'info');
  const regressed = rows.filter((row) => row.status === 'regressed');
  const failing = regressed.filter((row) => row.level === 'fail');
  const open = failing.filter((row) => !row.accepted);
  const shown = [open, failing, regressed].find((findings) => findings.length > 0);
  const n = (status: Row['status']): number => rows.filter((row) => row.status === status).length;
  const failed = rows.filter((row) => row.status === 'failed');
  // A failed case has no benchmark. A shard, the config or the recording is named there.
  const others = failed.map((row) => row.benchmark).filter(Boolean);
  const compared = rows.filter((row) => row.compared).length;
  const changed = [
    n('incomparable') > 0 && `${count(n('incomparable'), 'row')} cannot be compared with the baseline`,
    n('missing') > 0 && `${count(n('missing'), 'row')} went missing`,
  ].filter((part) => part !== false);
  const unmeasured = Math.max(0, ...report.baselines.map((baseline) => baseline.unmeasured));
  const unaccepted =
    report.acceptance && rows.some((row) => isFinding(row, role) && !row.accepted && row.accept !== false);
  const tooFew = report.minCompared > 0 ? `: \`min-compared\` asks for ${report.minCompared}` : '';
  const why = compared > 0 && !rows.some(isGated) ? ': nothing is gated' : tooFew;

  return [
    verdict === 'accepted' && `Accepted${report.acceptance?.by ? ` by ${quote(report.acceptance.by)}` : ''}`,
    verdict === 'not-compared' && `Not compared${why}`,
    verdict === 'passed' && doubts(report).length > 0 && `Inconclusive: ${doubts(report).join('; ')}`,
    verdict === 'passed' && !shown && doubts(report).length === 0 && 'No regressions',
    shown ? describeFindings(shown, rows) + (failing.length === 0 ? ' (warning only)' : '') : false,
    failed.length > others.length && `${count(failed.length - others.length, 'case')} failed`,
    others.length > 0 && `Failed: ${listSome([...new Set(others)].map(quote))}`,
    report.baselines.some(({ state }) => state === 'unreadable') && 'The baseline could not be read',
    changed.length > 0 && `Changed: ${changed.join(', and ')}`,
    !!unaccepted && 'This goes beyond what the label accepted',
    verdict === 'passed' && n('improved') > 0 && `${n('improved')} improved`,
    verdict === 'passed' && n('unsure') > 0 && `${n('unsure')} unsure`,
    (compared < rows.length || compared < report.minCompared) && `${compared} of ${count(rows.length, 'row')} compared`,
    role === 'pr' &&
      unmeasured > 0 &&
      `${count(unmeasured, 'commit')} since the baseline ${unmeasured === 1 ? 'is' : 'are'} unmeasured`,
  ];
}

export function icon(report: Report): string {
  if (report.verdict === 'not-compared' && report.minCompared > 0) return ICONS.error;
  const warns =
    report.verdict === 'passed' && (doubts(report).length > 0 || report.rows.some((row) => row.status === 'regressed'));
  return ICONS[warns ? 'not-compared' : report.verdict];
}

/** The verdict in a line of plain text. */
export function headline(report: Report): string {
  return `${sentences(report).filter(Boolean).join('. ')}.`;
}
