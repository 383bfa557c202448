import { markdownTable } from 'markdown-table';
import { namesGpu } from '../model/hardware.ts';
import { count, describeDuration } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { isFinding, type Report, type Row, shortCommit } from '../model/report.ts';
import type { Status } from '../model/status.ts';
import { listSome, quote } from '../model/text.ts';
import { type AboveFold, fitAboveFold } from './above-fold.ts';
import { causesMarkdown } from './causes.ts';
import { block, cell, code, prose } from './escape.ts';
import { headline, icon } from './headline.ts';
import { byCase, describeBaseline, dueRows, groupByCause, rowsByHardware, tally, worstFirst } from './phrases.ts';
import { type Column, columnsOf } from './table.ts';

export interface MarkdownOptions {
  /** The label that accepts findings, where one can. */
  acceptLabel?: string | undefined;
  /** Ours, never from an artifact. */
  links?: { title: string; url: string }[] | undefined;
  /** The workflow run that measured, whose artifacts hold the profiles. */
  runUrl?: string | undefined;
}

/** GitHub takes 65,536 characters, and the comment's marker needs some. */
export const MAX_BODY_LENGTH = 65_000;

/** How many of each thing are in the fold. Detail goes in these stages until the body fits; the last always does. */
const DETAIL_LEVELS = [
  { rows: 500, failures: 20, logs: 3, caveats: 20, pools: 40 },
  { rows: 250, failures: 20, logs: 3, caveats: 20, pools: 40 },
  { rows: 90, failures: 20, logs: 1, caveats: 10, pools: 40 },
  { rows: 20, failures: 10, logs: 0, caveats: 5, pools: 16 },
  { rows: 3, failures: 2, logs: 0, caveats: 2, pools: 2 },
];
type DetailLevel = (typeof DETAIL_LEVELS)[number];

const FINDINGS: Status[] = ['regressed', 'incomparable', 'missing'];
export const MAX_COMMAND_LENGTH = 3000;

function details(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** `more` is added to the metric of each row. */
function table(rows: readonly Row[], columns: readonly Column[], more: readonly string[] = []): string[] {
  const lines = rows.map((row, index) =>
    columns.map(({ title, kind, cells }) => {
      const text = cell((kind === 'name' ? code : prose)(cells[index] ?? '', kind === 'figure' ? 80 : 300));
      if (title === 'Metric') return text + (more[index] ?? '');
      return title === 'Change' && row.status === 'regressed' ? text.replace(/^[\d.]+[%×] \w+/, '**$&**') : text;
    }),
  );
  const align = columns.map(({ kind }) => (kind === 'figure' ? 'r' : ''));
  const header = columns.map(({ title }) => title);
  return rows.length > 0 ? [markdownTable([header, ...lines], { align, alignDelimiters: false })] : [];
}

function newsByCase(sorted: readonly Row[]): [Row, ...Row[]][] {
  const blocked = sorted.some((row) => row.status === 'failed' || FINDINGS.includes(row.status));
  const news: Status[] = [...FINDINGS, 'improved', ...(blocked ? [] : (['unsure'] as const))];
  return byCase(sorted.filter((row) => news.includes(row.status)));
}

/** One row for each case, with the metric that moved most. */
function summaryTable(groups: readonly [Row, ...Row[]][], report: Report): string[] {
  const leads = groups.map(([first]) => first);
  const more = groups.map(({ length }) => (length > 1 ? `, and ${length - 1} more` : ''));
  return table(
    leads,
    columnsOf(leads, report).filter(({ detail }) => !detail),
    more,
  );
}

export function fullTable(rows: readonly Row[], most: number, report: Report): string[] {
  const shown = rows.slice(0, most);
  const more = `${count(rows.length - most, 'more row')}: see the report JSON or the history page.`;
  return [...table(shown, columnsOf(shown, report)), ...(rows.length > most ? [more] : [])];
}

/** What was compared with what, where, and the links. */
function contextLine(report: Report, { links = [] }: MarkdownOptions): string {
  const pools = rowsByHardware(report);
  const [only] = pools.length === 1 ? pools : [];
  const against = only ? prose(describeBaseline(...only, report)).replace(/\.$/, '') : '';
  const commit = code(shortCommit(report.commit));
  const device = report.baselines.some(({ hardware }) => namesGpu(hardware)) ? 'GPU' : 'machine';
  return [
    ...(against.startsWith('against') ? [`${commit} ${against}`.trim()] : [commit, against]),
    only ? code(only[0].hardware) : pools.length > 1 && `${pools.length} kinds of hardware`,
    report.minutes > 0 && `${describeDuration(report.minutes * 60_000)} of ${device} time`,
    'perf-regression',
    ...links.map(({ title, url }) => `[${title}](${url})`),
  ]
    .filter(Boolean)
    .join(' · ');
}

function poolLines(report: Report, most: number): string[] {
  const pools = rowsByHardware(report);
  const lines = pools.slice(0, most).map(([baseline, all]) => {
    const rows = dueRows(all);
    const compared = `${rows.filter((row) => row.compared).length} of ${count(rows.length, 'row')} compared`;
    return `- ${code(baseline.hardware)}: ${compared} (${tally(all)}) · ${prose(describeBaseline(baseline, all, report))}`;
  });
  const more = pools.length > most ? [`- and ${pools.length - most} more kinds of hardware`] : [];
  return pools.length > 1 ? [...lines, ...more] : [];
}

/** Cases that failed for one reason share a line, and the end of the first one's output. */
function failures(rows: readonly Row[], report: Report): { line: string; log: string }[] {
  const name = (row: Row): string =>
    code(describeCase(row) + (row.hardware && report.baselines.length > 1 ? ` on ${row.hardware}` : ''));
  return groupByCause(rows).map(({ rows: same, cause, output }) => ({
    line: `**Failed:** ${listSome(same.map(name), 5)}: ${prose(cause)}`,
    log: output && details('End of its output', `${name(same[0] as Row)}\n\n${block(output, 2500)}`),
  }));
}

/** The first `most` lines, and then how many are left. */
function some(lines: readonly string[], most: number, rest: (left: number) => string): string[] {
  return lines.length > most ? [...lines.slice(0, most), rest(lines.length - most)] : [...lines];
}

function unsureAdvice({ verdict, rows, caveats }: Report): string {
  const unexplained =
    rows.some(({ status }) => status === 'unsure') && !caveats.some(({ inconclusive }) => inconclusive);
  return verdict === 'passed' && unexplained
    ? 'The history cannot tell this from noise. Pairing with the base commit can: set `build`, or `pairing: auto` if nothing needs building.'
    : '';
}

/** A short command is part of the line. */
function advice(
  worst: readonly Row[],
  report: Report,
  { acceptLabel }: MarkdownOptions,
): { commandBlock: string[]; line: string } {
  const command = (worst.find((row) => row.status === 'regressed') ?? worst.find((row) => row.status === 'failed'))
    ?.command;
  const open =
    acceptLabel &&
    report.role === 'pr' &&
    worst.some((row) => isFinding(row, 'pr') && !row.accepted && row.accept !== false);
  const how = report.acceptance ? 'Remove and add again the label' : 'Add the label';
  const accept = open ? `Intended? ${how} ${code(acceptLabel)}.` : '';
  if (!command || command.length > MAX_COMMAND_LENGTH) return { commandBlock: [], line: accept };
  if (command.includes('\n') || command.length > 160)
    return { commandBlock: ['Reproduce:', block(command, MAX_COMMAND_LENGTH)], line: accept };
  return { commandBlock: [], line: [`Reproduce: ${code(command)}`, accept].filter(Boolean).join(' · ') };
}

/** The PR comment and the job summary: may I merge, what moved, how sure is that, why, and what do I do. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const sorted = worstFirst(report.rows);
  const measured = sorted.filter((row) => row.status !== 'failed');
  const failed = failures(
    sorted.filter((row) => row.status === 'failed'),
    report,
  );
  const failureLines = failed.map(({ line }) => line);
  const [warnings = [], notes = []] = Object.entries({ warning: '⚠️', note: 'ℹ️' }).map(([level, mark]) =>
    report.caveats.filter((caveat) => caveat.level === level).map(({ text }) => `${mark} ${prose(text, 1200)}`),
  );
  const causes = causesMarkdown(report, options.runUrl);
  const title = `### ${icon(report)} ${prose(`${report.name && `${quote(report.name)}: `}${headline(report)}`, 1200)}`;
  const heading = [title, contextLine(report, options)];
  const news = newsByCase(sorted);
  const { commandBlock, line: adviceLine } = advice(sorted, report, options);

  const showsPools = ({ pools }: AboveFold): boolean => report.baselines.length <= pools;
  const firstCause = ({ causeLines }: AboveFold): string[] => causesMarkdown(report, options.runUrl, 1, causeLines);
  const aboveFold = (most: AboveFold): string[] => [
    [...heading, ...(showsPools(most) ? poolLines(report, most.pools) : [])].join('\n'),
    ...some(failureLines, most.failures, (left) => `**Failed** for ${count(left, 'more reason')}, below.`),
    ...summaryTable(news.slice(0, most.cases), report),
    ...firstCause(most),
    ...some(warnings, most.warnings, (left) => `⚠️ ${count(left, 'more warning')}, below.`),
    ...(most.commandBlock ? commandBlock : []),
    adviceLine,
    unsureAdvice(report),
  ];
  const most = fitAboveFold(report, aboveFold);
  const top = aboveFold(most);

  function folded(detail: DetailLevel): string[] {
    const inJson = (left: number): string => `${left} more: see the report JSON.`;
    const rest = [
      ...some(failureLines.slice(most.failures), detail.failures, inJson),
      ...some([...warnings.slice(most.warnings), ...notes], detail.caveats, inJson),
      ...causes.filter((cause) => !top.includes(cause)).slice(0, detail.logs),
      ...(most.commandBlock ? [] : commandBlock),
      ...(showsPools(most) ? [] : [poolLines(report, detail.pools).join('\n')]),
      ...fullTable(measured, detail.rows, report),
    ].filter(Boolean);
    const logs = failed.slice(0, detail.logs).map(({ log }) => log);
    return [...logs, rest.length > 0 ? details(tally(measured) || 'Notes', rest.join('\n\n')) : ''];
  }

  let body = '';
  for (const detail of DETAIL_LEVELS) {
    body = [...top, ...folded(detail)].filter(Boolean).join('\n\n');
    if (body.length <= MAX_BODY_LENGTH) break;
  }
  return `${body}\n`;
}
