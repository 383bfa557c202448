import type { Command } from 'commander';
import { isDataJs, parseDataJs } from '../backtest/data-js.ts';
import { readHistoryText } from '../backtest/file.ts';
import { importDataJs } from '../backtest/import.ts';
import { checkWritable, saveHistory } from '../baseline/folder-store.ts';
import { caveatLine, joinParagraphs } from '../comment/terminal.ts';
import { InputError, messageOf } from '../model/errors.ts';
import { count } from '../model/numbers.ts';
import type { Console } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

interface ImportFlags extends ConfigFlags {
  store: string;
  hardware?: string;
  json?: boolean;
}

async function run(file: string, options: ImportFlags, { answer, log }: Console): Promise<void> {
  const { store } = options;
  const hardware = options.hardware?.trim();
  if (!hardware) {
    throw new InputError(
      'A data.js names no hardware. Give --hardware the key that `perf-regression hardware` prints on the runner that measured it.',
    );
  }
  checkWritable(store);
  const text = readHistoryText(file);
  if (!isDataJs(text)) {
    throw new InputError(
      `${file} is not the data.js of github-action-benchmark. A downloaded baseline needs no import: name it as --store.`,
    );
  }
  const { whole, recent, caveats } = importDataJs(parseDataJs(text, file, hardware), configFrom(options).suites, file);
  try {
    await saveHistory(store, recent, { older: whole, warn: log.warn });
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${store} could not be written: ${messageOf(error)}`);
  }
  const series = whole.cases.reduce((sum, { tracks }) => sum + tracks.length, 0);
  const thinned = whole.runs.length - recent.runs.length;
  const lines = [
    ...caveats.map(caveatLine),
    `Imported ${count(whole.runs.length, 'run')} of ${count(series, 'series', 'series')} into the baseline of ${hardware}.`,
    ...(thinned > 0 ? [`Of the oldest ${count(thinned, 'run')}, one a week is kept, for up to a year.`] : []),
  ];
  const json = { hardware, runs: whole.runs.length, series, caveats };
  answer({ json, text: () => joinParagraphs([lines]) }, options);
}

export function addImport(program: Command, console: Console): void {
  program
    .command('import')
    .description("add the history in github-action-benchmark's data.js to a store")
    .argument('<file>')
    .addOption(flags.config())
    .addOption(flags.store())
    .option('--hardware <key>', 'the hardware key that it was measured on')
    .addOption(flags.json())
    .action((file: string, options: ImportFlags) => run(file, options, console));
}
