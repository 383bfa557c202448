import { appendFileSync, mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { error, setOutput, warning } from '@actions/core';
import { describeChange } from '../comment/change.ts';
import { headline } from '../comment/headline.ts';
import { describeNote, worstFirst } from '../comment/phrases.ts';
import { renderText } from '../comment/terminal.ts';
import { isClean } from '../compare/verdict.ts';
import { isInconclusive } from '../model/inconclusive.ts';
import { describeCase } from '../model/params.ts';
import { isFinding, isSlowdown, type Report, type Row } from '../model/report.ts';
import { clip, describeValue } from '../model/text.ts';
import type { JobLog } from './job-log.ts';

/** The runner keeps ten annotations of each kind, and the headline and the action's own warnings need some. */
const MAX_ANNOTATIONS = 7;
const MAX_ANNOTATION_LENGTH = 4000;

export interface Outputs {
  report: Report;
  markdown: string;
  fails: boolean;
}

function describeRow(row: Row, report: Report): string {
  const { baseline, current, unit } = row;
  const values = [baseline, current]
    .flatMap((value) => (value === null ? [] : describeValue(value, unit)))
    .join(' to ');
  const facts = [describeChange(row), values, describeNote(row, report)].filter(Boolean).join(', ');
  return `${[describeCase(row), row.metric].filter(Boolean).join(' ')}: ${row.status}: ${facts}`;
}

function annotate({ report, fails }: Outputs): void {
  const worst = worstFirst(
    report.rows.filter((row) => row.status === 'failed' || row.status === 'regressed' || isFinding(row, report.role)),
  );
  const isError = (row: Row): boolean =>
    fails && (row.status === 'failed' || (isFinding(row, report.role) && !row.accepted));
  const described = (rows: Row[]): string[] => rows.slice(0, MAX_ANNOTATIONS).map((row) => describeRow(row, report));
  const warnings = [
    ...report.caveats.filter(({ level }) => level === 'warning').map(({ text }) => text),
    ...described(worst.filter((row) => !isError(row))),
  ];
  const title = ['perf-regression', report.name].filter(Boolean).join(' ');
  if (fails || !isClean(report.verdict))
    (fails ? error : warning)(clip(headline(report), MAX_ANNOTATION_LENGTH), { title });
  for (const text of described(worst.filter(isError))) error(clip(text, MAX_ANNOTATION_LENGTH), { title });
  for (const text of warnings.slice(0, MAX_ANNOTATIONS)) warning(clip(text, MAX_ANNOTATION_LENGTH), { title });
}

/** All that needs no network: the outputs, the report's files, the job summary, the log and the annotations. */
export function writeOutputs(
  outputs: Outputs,
  place: { temp: string; summary: string | undefined; log: JobLog },
): void {
  const { report, markdown } = outputs;
  const folder = mkdtempSync(join(place.temp, 'perf-report-'));
  writeFileSync(join(folder, 'report.json'), JSON.stringify(report));
  writeFileSync(join(folder, 'report.md'), markdown);
  if (place.summary) appendFileSync(place.summary, markdown);
  place.log.info(renderText(report).trimEnd());
  setOutput('verdict', report.verdict);
  setOutput('inconclusive', isInconclusive(report));
  setOutput('regressions', report.regressions);
  setOutput('slowdowns', report.steps?.filter(isSlowdown).length ?? 0);
  setOutput('report-json', join(folder, 'report.json'));
  setOutput('report-markdown', join(folder, 'report.md'));
  annotate(outputs);
}
