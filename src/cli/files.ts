import type { Command } from 'commander';
import { alignColumns } from '../comment/terminal.ts';
import { buildReport } from '../compare/report.ts';
import type { Config } from '../config/config.ts';
import { parseValue } from '../config/parse.ts';
import { suiteFields } from '../config/schema.ts';
import { labelOf } from '../formats/assemble.ts';
import { combineBenchmarks } from '../formats/combine.ts';
import { recordedFrom } from '../formats/recorded.ts';
import { columnsBlock } from '../init/templates.ts';
import { DEFAULT_SUITE, describeParams } from '../model/params.ts';
import { describeUnread } from '../model/run.ts';
import { compareResults } from '../pipeline/offline.ts';
import { type ResultOptions, readResultFile, readWithGuesses } from '../runner/results.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

interface FileFlags extends ConfigFlags {
  format?: string;
  markdown?: boolean;
  json?: boolean;
}

/** Files are read as a config's suite would read them, when it has just one. */
function readingOf({ suites }: Config, { format }: FileFlags): ResultOptions & { suite: string } {
  const suite = suites.length === 1 ? suites[0] : undefined;
  return {
    suite: suite?.name ?? DEFAULT_SUITE,
    format: parseValue(format, suiteFields.format, '--format') ?? suite?.format,
    patterns: format ? undefined : suite?.patterns,
    columns: suite?.columns,
  };
}

function read(files: string[], options: FileFlags, { answer, log }: Console): void {
  // A config is consulted only when it is named, so that `read` works while the default one is being written.
  const reading = options.config
    ? readingOf(configFrom(options), options)
    : { format: parseValue(options.format, suiteFields.format, '--format') };
  const guessed = (text: string): void => log.warn(`Read with a guess, which \`run\` and \`compare\` refuse. ${text}`);
  const benchmarks = files.flatMap((file) => readWithGuesses(file, reading, guessed));
  const unmeasured = benchmarks.flatMap(({ failed, skipped, ...one }) =>
    (failed ?? skipped) ? `${failed ? 'Failed' : 'Skipped'}: ${labelOf(one)}${failed ?? skipped}` : [],
  );
  if (options.json) for (const line of unmeasured) log.warn(line);
  const unread = benchmarks.flatMap((benchmark) => benchmark.unread ?? []);
  if (unread.length > 0) log.warn(describeUnread(unread));
  const rows = benchmarks.flatMap(({ benchmark, params, metrics }) =>
    metrics.map(({ metric, unit, better, value, info }) => ({
      benchmark,
      params,
      metric,
      unit,
      better,
      value,
      gated: !!better && !info,
    })),
  );
  const text = (): string => {
    const lines = alignColumns([
      {
        title: 'Benchmark',
        kind: 'name',
        cells: rows.map((row) => `${row.benchmark} ${describeParams(row.params)}`.trim()),
      },
      { title: 'Metric', kind: 'name', cells: rows.map((row) => row.metric) },
      {
        title: 'Value',
        kind: 'figure',
        cells: rows.map(({ value }) => String(value && Number(value.toPrecision(10)))),
      },
      { title: 'Unit', kind: 'name', cells: rows.map((row) => row.unit) },
      { title: 'Better', kind: 'text', cells: rows.map((row) => row.better ?? 'unknown') },
      { title: 'Gated', kind: 'text', cells: rows.map((row) => (row.gated ? 'yes' : 'no')) },
    ]);
    if (unmeasured.length > 0) lines.push('', ...unmeasured);
    const block = columnsBlock(benchmarks);
    if (block.length > 0) lines.push('', '# To correct the role of a column, paste this into the suite:', ...block);
    return `${lines.join('\n')}\n`;
  };
  answer({ json: rows.map(({ gated: _, ...row }) => row), text }, options);
}

function compare(base: string, head: string, options: FileFlags, { answer }: Console): void {
  const config = configFrom(options);
  const reading = options.config ? readingOf(config, options) : readingOf({ ...config, suites: [] }, options);
  const before = readResultFile(base, reading);
  const recorded = recordedFrom(before);
  const after = [{ source: head, benchmarks: readResultFile(head, { ...reading, recorded }) }];
  const results = { suite: reading.suite, base: before, head: combineBenchmarks(after, { recorded }) };
  const info = { name: '', role: 'pr', commit: '', branch: base, time: new Date() } as const;
  const report = buildReport(info, compareResults(results, config.policy, info));
  answer(reportAnswer(report, options), options);
}

export function addFileCommands(program: Command, console: Console): void {
  const format = ['--format <name>', 'the result format (default: detected from content)'] as const;
  program
    .command('compare')
    .description('compare two result files of any format')
    .argument('<base>')
    .argument('<head>')
    .addOption(flags.config())
    .addOption(flags.threshold())
    .option(...format)
    .addOption(flags.markdown())
    .addOption(flags.json())
    .action((base: string, head: string, options: FileFlags) => compare(base, head, options, console));
  program
    .command('read')
    .description('show what is understood from result files')
    .argument('<file...>')
    .option('--config <file>', "read with the `format`, `patterns` and `columns` of this config's one suite")
    .option(...format)
    .addOption(flags.json())
    .action((files: string[], options: FileFlags) => read(files, options, console));
}
