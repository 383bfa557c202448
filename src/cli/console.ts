import { renderMarkdown } from '../comment/markdown.ts';
import { renderText } from '../comment/terminal.ts';
import { type FailOn, failsGate } from '../compare/verdict.ts';
import type { Log } from '../model/log.ts';
import type { Report } from '../model/report.ts';

/** What a command has to say. Only the entry point prints it and exits. */
export interface Answer {
  json: unknown;
  text(): string;
  failed?: boolean;
}

/** What a command is given. */
export interface Console {
  /** Writes to standard error, so that standard output holds the answer alone. */
  log: Log;
  /** Takes over SIGINT and SIGTERM, for a command that has processes to stop. */
  cancellation(): AbortSignal;
  answer(answer: Answer, options: { json?: boolean }): void;
}

export function reportAnswer(report: Report, { markdown, failOn }: { markdown?: boolean; failOn?: FailOn }): Answer {
  return {
    json: report,
    text: () => (markdown ? renderMarkdown(report) : renderText(report)),
    failed: failsGate(report, failOn),
  };
}
