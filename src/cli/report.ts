import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import { readStore, readYears } from '../baseline/folder-store.ts';
import { selectHistory } from '../baseline/select.ts';
import { withYears } from '../baseline/year/charts.ts';
import { commitLine } from '../checkout/git.ts';
import { describeClone } from '../checkout/origin.ts';
import { historyCsv } from '../comment/csv.ts';
import { historyPage } from '../comment/page/html.ts';
import { buildReport } from '../compare/report.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { compareLatest } from '../pipeline/latest.ts';
import { chartSteps } from '../steps/recorded.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

interface ReportFlags extends ConfigFlags {
  store: string;
  hardware?: string;
  html?: string | true;
  csv?: string | true;
  json?: boolean;
}

async function report(options: ReportFlags, { log, answer }: Console): Promise<void> {
  const { policy } = configFrom(options);
  const lineage = policy.history.restart.length > 0 ? commitLine('.') : [];
  const histories = (await readStore(options.store, options.hardware)).map((stored) => {
    const { history, caveats } = selectHistory(stored, {
      corrections: { ...policy.history, lineage, role: 'baseline' },
    });
    for (const { text } of caveats) log.warn(text);
    return history;
  });
  const { info, comparison } = compareLatest(histories, policy);
  const report = buildReport(info, comparison);
  const years = options.html || options.csv ? await readYears(options.store, histories, log.warn) : [];
  const charts = withYears(comparison.charts, years, policy.history);
  const culprits = years.flatMap((year) => year.culprits);

  const write = (given: string | true | undefined, ending: string, content: () => string): void => {
    if (!given) return;
    const file = given === true ? `perf-history.${ending}` : given;
    const text = content();
    try {
      mkdirSync(dirname(file), { recursive: true });
      writeFileSync(file, text);
    } catch (error) {
      throw new InputError(`${file} could not be written: ${messageOf(error)}`);
    }
    log.info(`Wrote ${file}.`);
  };
  write(options.html, 'html', () => historyPage(report, charts, chartSteps(charts, culprits), describeClone('.')));
  write(options.csv, 'csv', () => historyCsv(charts, report));
  answer({ ...reportAnswer(report, {}), failed: false }, options);
}

export function addReport(program: Command, console: Console): void {
  program
    .command('report')
    .description("show a store's latest run against its past, and draw the history page")
    .addOption(flags.config())
    .addOption(flags.store())
    .option('--hardware <key>', 'just this hardware key')
    .option('--html [file]', 'write the history page (default: perf-history.html)')
    .option('--csv [file]', 'write every value as CSV (default: perf-history.csv)')
    .addOption(flags.json())
    .action((options: ReportFlags) => report(options, console));
}
