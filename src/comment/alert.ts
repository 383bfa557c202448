import type { Alert } from '../model/alert.ts';
import { groupBy } from '../model/groups.ts';
import { describeCase } from '../model/params.ts';
import { type Report, type Row, rowKeyOnHardware, type Step, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { clip, describeValue, quote } from '../model/text.ts';
import { causesMarkdown } from './causes.ts';
import { block, prose } from './escape.ts';
import { describeMoves } from './headline.ts';
import { fullTable, MAX_BODY_LENGTH, MAX_COMMAND_LENGTH } from './markdown.ts';
import { dueRows, worstFirst } from './phrases.ts';

/** What people are told when a baseline branch gets slower. */

/** The most rows of each step. The first limit is used at which the body fits, with room for an issue's record. */
const ROW_LIMITS = [20, 5, 1];
const RECORD_LENGTH = 5000;
const MAX_STEPS = 5;
const MAX_TITLE_LENGTH = 200;

const rangeOf = ({ from, to }: Pick<Step, 'from' | 'to'>): string => quote(`${shortCommit(from)}..${shortCommit(to)}`);

/** Who or what is to blame, in sentences of plain text. */
function describeBlame(step: Step): string[] {
  const { from, to, culprit, title, machine, unresolved = [], rows } = step;
  const open = unresolved.map((range) => {
    const narrowed = range.from === from && range.to === to ? '' : ` got as far as ${rangeOf(range)}, and`;
    return `A bisect${narrowed} named no commit${narrowed && ' there'}: ${range.reason}.`;
  });
  if (machine)
    return [
      `No commit is blamed: ${machine} between the runs of ${quote(shortCommit(from))} and ${quote(shortCommit(to))}.`,
    ];
  if (culprit) {
    const named = `${quote(shortCommit(culprit))}${title ? ` (${quote(title)})` : ''}`;
    return [`Culprit in ${rangeOf(step)}: ${named}, measured side by side with its parent.`, ...open];
  }
  if (from === to)
    return [`There is no new commit since ${quote(shortCommit(from))}, so the machine or a dependency has changed.`];
  const evidence = rows.some(({ pairs }) => pairs)
    ? `The cause is in ${rangeOf(step)}, whose ends were measured side by side.`
    : `It came with ${rangeOf(step)}. Only the history shows it, and a slow job would look the same.`;
  return [evidence, ...open];
}

/** For the job summary and the log: what is known of a slowdown beyond its range. */
export function blameCaveats(step: Step): Caveat[] {
  if (!step.culprit && !step.machine && !step.unresolved && step.pull === undefined) return [];
  const pull = step.pull === undefined ? [] : [`It was merged in PR ${step.pull}.`];
  return [{ level: 'warning', text: [...describeBlame(step), ...pull].join(' ') }];
}

function summary(alerts: readonly Alert[], report: Report): string {
  const own = alerts.flatMap(({ step }) => step.rows);
  // A series with several culprits is as much slower as the run's own row says.
  const repeated = new Set(groupBy(own, rowKeyOnHardware).flatMap((same) => same.slice(1).map(rowKeyOnHardware)));
  const rows = [...own, ...report.rows.filter((row) => repeated.has(rowKeyOnHardware(row)))];
  const name = report.name && `${quote(report.name)}: `;
  return `${name}${describeMoves(rows, dueRows(report.rows))} on ${quote(report.branch)}`;
}

export function issueTitle(alerts: readonly Alert[], report: Report): string {
  return prose(clip(summary(alerts, report), MAX_TITLE_LENGTH));
}

function section({ step, causes, command }: Alert, report: Report, runUrl: string, most: number): string[] {
  const pull = step.pull === undefined ? '' : ` It was merged in #${step.pull}.`;
  // On a baseline branch every row only warns, which would be said in each line.
  const rows = worstFirst(step.rows).map((row): Row => ({ ...row, level: 'fail' }));
  return [
    describeBlame(step)
      .map((sentence) => prose(sentence))
      .join(' ') + pull,
    ...fullTable(rows, most, { ...report, against: step.from }),
    ...causesMarkdown({ ...report, causes }, runUrl, most > 1 ? 3 : 0),
    ...(command && command.length <= MAX_COMMAND_LENGTH ? ['Reproduce:', block(command, MAX_COMMAND_LENGTH)] : []),
  ];
}

/** The comment on a merged PR, or the text of an issue. `runUrl` is the workflow run that measured. */
export function renderAlert(alerts: readonly Alert[], report: Report, to: 'pull' | 'issue', runUrl: string): string {
  const title = to === 'pull' ? [`### ⚠️ ${prose(summary(alerts, report))}, after this merge`] : [];
  const more = alerts.length > MAX_STEPS ? [`${alerts.length - MAX_STEPS} more: see the report JSON.`] : [];
  const closing =
    to === 'issue' ? ' A run that sees recovery will close this. If the slowdown is intended, close it yourself.' : '';
  const bodies = ROW_LIMITS.map((most) => {
    const sections = alerts.slice(0, MAX_STEPS).flatMap((alert) => section(alert, report, runUrl, most));
    return `${[...title, ...sections, ...more, `[This run](${runUrl}) recorded the slower results as the new baseline.${closing}`].join('\n\n')}\n`;
  });
  const room = MAX_BODY_LENGTH - RECORD_LENGTH;
  return bodies.find(({ length }) => length <= room) ?? clip(bodies.at(-1) ?? '', room);
}

export function renderRecovery(rows: readonly Row[], report: Report, runUrl: string): string {
  const lines = rows.slice(0, 10).map((row) => {
    return `- ${prose(`${quote(row.metric)} of ${quote(describeCase(row))}: ${describeValue(row.current ?? 0, row.unit)}`)}`;
  });
  const lead = prose(
    `Recovered at ${quote(shortCommit(report.commit))}: ${quote(report.branch)} is back where it was.`,
  );
  return `${lead} [Run](${runUrl})\n\n${lines.join('\n')}\n`;
}
