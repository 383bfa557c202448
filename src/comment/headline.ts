import { isInconclusive, whyInconclusive } from '../model/inconclusive.ts';
import { count } from '../model/numbers.ts';
import { describeCase, describeParams, sameParams } from '../model/params.ts';
import { isFinding, isGated, isWorse, type Report, type Row, type Verdict } from '../model/report.ts';
import { describeLeftOut } from '../model/run.ts';
import { NO_GAIN } from '../model/status.ts';
import { listSome, quote } from '../model/text.ts';
import { describeRatio, directionWord, notableRatio } from './change.ts';
import { byCase, caseOf, dueRows, worstFirst } from './phrases.ts';

const ICONS: Record<Verdict, string> = {
  error: '❌',
  regressed: '❌',
  changed: '❌',
  accepted: '☑️',
  'not-compared': '⚠️',
  'not-needed': '✅',
  passed: '✅',
};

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
  return exact && quote(exact.map(({ name, of }) => describeParams({ [name]: of(first) })).join(' '));
}

const isSameCase = (a: Row, b: Row): boolean =>
  a.benchmark === b.benchmark && a.suite === b.suite && a.hardware === b.hardware && sameParams(a.params, b.params);

/** Which cases these are, one row for each, among all that were compared. */
function describeCases(hit: readonly Row[], rows: readonly Row[]): string {
  const compared = new Map<string, Row>();
  let last: Row | undefined;
  for (const row of rows) {
    // The metrics of a case come together, and need no key each.
    if (!row.compared || (last && isSameCase(row, last))) continue;
    compared.set(caseOf(row), row);
    last = row;
  }
  for (const row of hit) compared.delete(caseOf(row));
  const others = [...compared.values()];
  const [first] = hit;
  if (others.length === 0)
    return hit.length === 1 ? '' : hit.length === 2 ? ' in both cases' : ` in all ${hit.length} cases`;
  const share = `${hit.length} of ${hit.length + others.length} cases`;
  if (hit.length === 1 && first) return ` in ${quote(describeCase(first))} (${share})`;
  const shared = sharedBy(hit, others);
  return shared ? ` at ${shared} (${share})` : ` in ${share}`;
}

/** `11 to 13%`, or `40% to 3×`. Empty when a row has no ratio. */
function describeRange(rows: readonly Row[]): string {
  const ratios = rows.flatMap((row) => notableRatio(row) ?? []).sort((a, b) => a - b);
  const [least, most] = [ratios[0], ratios.at(-1)];
  if (ratios.length < rows.length || !least || !most) return '';
  const [from = '', to = ''] = [least, most].map((ratio) => describeRatio(ratio, least < 1.1 ? 1 : 0));
  return from === to ? to : `${from.at(-1) === to.at(-1) ? from.slice(0, -1) : from} to ${to}`;
}

/** `ttft_ms is 11 to 13% slower at batch=256 (3 of 6 cases)`. Each case counts with the metric that moved most. */
export function describeMoves(moved: readonly Row[], rows: readonly Row[]): string {
  const leads = byCase(worstFirst(moved)).map(([first]) => first);
  const metrics = new Set(leads.map(({ metric }) => metric));
  const gain = leads.every(({ status }) => status === 'improved');
  const measured = gain ? leads : leads.filter(isWorse);
  const words = new Set(measured.map((row) => directionWord(row, !gain)));
  const [word = 'outside its limits'] = words.size > 1 ? [gain ? 'better' : 'worse'] : words;
  const what = [measured.length === leads.length && describeRange(leads), word].filter(Boolean).join(' ');
  const named = [...metrics].slice(0, 2).map(quote);
  const subject = metrics.size > 2 ? `${named.join(', ')} or another metric` : named.join(' or ');
  return `${subject} is ${what}${describeCases(leads, rows)}`;
}

function sentences(report: Report): (string | false)[] {
  const { role, verdict } = report;
  if (verdict === 'not-needed') return [`Not needed: ${describeLeftOut(report.leftOut ?? [])}`];
  const rows = dueRows(report.rows);
  const doubts = whyInconclusive(report);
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
  const discounted = rows.find(({ reason }) => reason.startsWith(NO_GAIN));
  const gains = discounted ? [] : rows.filter((row) => row.status === 'improved');
  const tooFew = report.minCompared > 0 ? `: \`min-compared\` asks for ${report.minCompared}` : '';
  const why = compared > 0 && !rows.some(isGated) ? ': nothing is gated' : tooFew;

  return [
    verdict === 'accepted' && `Accepted${report.acceptance?.by ? ` by ${quote(report.acceptance.by)}` : ''}`,
    verdict === 'not-compared' && `Not compared${why}`,
    doubts.length > 0 && `Inconclusive: ${doubts.join('; ')}`,
    verdict === 'passed' && !shown && doubts.length === 0 && 'No regressions',
    shown ? describeMoves(shown, rows) + (failing.length === 0 ? ' (warning only)' : '') : false,
    !!discounted && `The speed-up is ${discounted.reason}`,
    failed.length > others.length && `${count(failed.length - others.length, shown ? 'other case' : 'case')} failed`,
    others.length > 0 && `Failed: ${listSome([...new Set(others)].map(quote))}`,
    report.baselines.some(({ state }) => state === 'unreadable') && 'The baseline could not be read',
    changed.length > 0 && `Changed: ${changed.join(', and ')}`,
    !!unaccepted && 'This goes beyond what the label accepted',
    verdict === 'passed' && !shown && doubts.length === 0 && gains.length > 0 && describeMoves(gains, rows),
    (compared < rows.length || compared < report.minCompared) &&
      compared > 0 &&
      `${compared} of ${count(rows.length, 'row')} compared`,
    role === 'pr' &&
      unmeasured > 0 &&
      `${count(unmeasured, 'commit')} since the baseline ${unmeasured === 1 ? 'is' : 'are'} unmeasured`,
  ];
}

export function icon(report: Report): string {
  if (report.verdict === 'not-compared' && report.minCompared > 0) return ICONS.error;
  const warns =
    isInconclusive(report) || (report.verdict === 'passed' && report.rows.some((row) => row.status === 'regressed'));
  return ICONS[warns ? 'not-compared' : report.verdict];
}

/** The verdict in a line of plain text. */
export function headline(report: Report): string {
  return `${sentences(report).filter(Boolean).join('. ')}.`;
}
