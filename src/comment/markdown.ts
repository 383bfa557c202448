import { markdownTable } from 'markdown-table';
import { count, describeDuration } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { isFinding, type Report, type Row, shortCommit } from '../model/report.ts';
import type { Status } from '../model/status.ts';
import { listSome, quote } from '../model/text.ts';
import { causesMarkdown } from './causes.ts';
import { block, cell, code, prose } from './escape.ts';
import { headline, icon } from './headline.ts';
import { describeBaseline, rowsByHardware, tally, worstFirst } from './phrases.ts';
import { columnsOf } from './table.ts';

export interface MarkdownOptions {
  /** The label that accepts findings, where one can. */
  acceptLabel?: string | undefined;
  /** Ours, never from an artifact. */
  links?: { title: string; url: string }[] | undefined;
  /** The workflow run that measured, whose artifacts hold the profiles. */
  runUrl?: string | undefined;
}

/** GitHub takes 65,536 characters, and the comment's marker needs some. */
const MAX_BODY_LENGTH = 65_000;

/** How many of each thing are shown. Detail goes in these stages until the body fits; the last always does. */
const DETAIL_LEVELS = [
  { rest: 400, findings: 100, failures: 20, logs: 3, caveats: 20, pools: 40 },
  { rest: 150, findings: 100, failures: 20, logs: 3, caveats: 20, pools: 40 },
  { rest: 30, findings: 60, failures: 20, logs: 1, caveats: 10, pools: 40 },
  { rest: 0, findings: 20, failures: 10, logs: 0, caveats: 5, pools: 16 },
  { rest: 0, findings: 3, failures: 2, logs: 0, caveats: 2, pools: 2 },
];
type DetailLevel = (typeof DETAIL_LEVELS)[number];

const FINDINGS: Status[] = ['regressed', 'incomparable', 'missing'];
const MAX_COMMAND_LENGTH = 3000;

function details(summary: string, body: string): string {
  return `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function table(rows: readonly Row[], most: number, report: Report): string[] {
  const shown = rows.slice(0, most);
  const more =
    rows.length > most ? [`${count(rows.length - most, 'more row')}: see the report JSON or the history page.`] : [];
  if (shown.length === 0) return more;
  const columns = columnsOf(shown, report);
  const lines = shown.map((row, index) =>
    columns.map(({ title, kind, cells }) => {
      const text = cell((kind === 'name' ? code : prose)(cells[index] ?? '', kind === 'figure' ? 80 : 300));
      return title === 'Change' && row.status === 'regressed' ? text.replace(/^[\d.]+[%×] \w+/, '**$&**') : text;
    }),
  );
  const align = columns.map(({ kind }) => (kind === 'figure' ? 'r' : ''));
  return [markdownTable([columns.map(({ title }) => title), ...lines], { align, alignDelimiters: false }), ...more];
}

function context(report: Report, detail: DetailLevel, { links = [] }: MarkdownOptions): string[] {
  const pools = rowsByHardware(report);
  const commit = code(shortCommit(report.commit));
  const tail = [
    report.minutes > 0 && describeDuration(report.minutes * 60_000),
    ...links.map(({ title, url }) => `[${title}](${url})`),
  ];
  const line = (...parts: (string | false)[]): string => parts.filter(Boolean).join(' · ');
  const [only] = pools;
  if (only && pools.length === 1) {
    const against = prose(describeBaseline(...only, report)).replace(/\.$/, '');
    const lead = only[0].state === 'found' ? `${commit} ${against}`.trim() : line(commit, against);
    return [line(lead, code(only[0].hardware), ...tail)];
  }
  const lines = pools.slice(0, detail.pools).map(([baseline, rows]) => {
    const compared = `${rows.filter((row) => row.compared).length} of ${count(rows.length, 'row')} compared`;
    return `- ${code(baseline.hardware)}: ${line(`${compared} (${tally(rows)})`, prose(describeBaseline(baseline, rows, report)))}`;
  });
  const more = pools.length > detail.pools ? [`- and ${pools.length - detail.pools} more kinds of hardware`] : [];
  return [line(commit, ...tail), ...lines, ...more];
}

/** Cases that failed for one reason share a line. */
function failures(rows: readonly Row[], detail: DetailLevel, report: Report): string[] {
  const byCause = new Map<string, Row[]>();
  for (const row of rows) {
    const [cause = ''] = row.reason.split('\n', 1);
    byCause.set(cause, byCause.get(cause) ?? []);
    byCause.get(cause)?.push(row);
  }
  const name = (row: Row): string =>
    code(describeCase(row) + (row.hardware && report.baselines.length > 1 ? ` on ${row.hardware}` : ''));
  const lines = [...byCause].slice(0, detail.failures).flatMap(([cause, same], index) => {
    const log = same[0]?.reason.slice(cause.length + 1).trim();
    const line = `**Failed:** ${listSome(same.map(name), Math.min(detail.failures, 12))}: ${prose(cause)}`;
    return log && index < detail.logs ? [line, details('End of its output', block(log, 2500))] : [line];
  });
  return byCause.size > detail.failures
    ? [...lines, `**Failed** for ${count(byCause.size - detail.failures, 'more reason')}: see the report JSON.`]
    : lines;
}

function advice(worst: readonly Row[], report: Report, { acceptLabel }: MarkdownOptions): string[] {
  const command = (worst.find((row) => row.status === 'regressed') ?? worst.find((row) => row.status === 'failed'))
    ?.command;
  const open =
    acceptLabel &&
    report.role === 'pr' &&
    worst.some((row) => isFinding(row, 'pr') && !row.accepted && row.accept !== false);
  const how = report.acceptance ? 'Remove and add again the label' : 'Add the label';
  const accept = open ? `Intended? ${how} ${code(acceptLabel)}.` : '';
  if (!command || command.length > MAX_COMMAND_LENGTH) return [accept];
  if (command.includes('\n') || command.length > 160) return ['Reproduce:', block(command, MAX_COMMAND_LENGTH), accept];
  return [[`Reproduce: ${code(command)}`, accept].filter(Boolean).join(' · ')];
}

/** The PR comment and the job summary. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const sorted = worstFirst(report.rows);
  const failed = sorted.filter((row) => row.status === 'failed');
  // Release notes want the gains too.
  const shown: Status[] = report.against ? [...FINDINGS, 'improved'] : FINDINGS;
  const findings = sorted.filter((row) => shown.includes(row.status));
  const rest = sorted.filter((row) => row.status !== 'failed' && !shown.includes(row.status));
  const title = `### ${icon(report)} ${prose(`${report.name && `${quote(report.name)}: `}${headline(report)}`, 1200)}`;
  const caveats = (level: string, most: number, mark: string): string[] => {
    const all = report.caveats.filter((caveat) => caveat.level === level);
    const more = all.length > most ? [`${mark} ${all.length - most} more: see the report JSON.`] : [];
    return [...all.slice(0, most).map(({ text }) => `${mark} ${prose(text, 1200)}`), ...more];
  };

  let body = '';
  for (const detail of DETAIL_LEVELS) {
    const collapsed = [...caveats('note', detail.caveats, 'ℹ️'), ...table(rest, detail.rest, report)];
    body = [
      [title, ...context(report, detail, options)].join('\n'),
      ...failures(failed, detail, report),
      ...caveats('warning', detail.caveats, '⚠️'),
      ...table(findings, detail.findings, report),
      ...causesMarkdown(report, options.runUrl, detail.logs || 1),
      ...advice(sorted, report, options),
      collapsed.length > 0 ? details(tally(rest) || 'Notes', collapsed.join('\n\n')) : '',
    ]
      .filter(Boolean)
      .join('\n\n');
    if (body.length <= MAX_BODY_LENGTH) break;
  }
  return `${body}\n`;
}
