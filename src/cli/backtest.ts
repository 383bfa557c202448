import type { Command } from 'commander';
import { backtest } from '../backtest/backtest.ts';
import { isDataJs, parseDataJs } from '../backtest/data-js.ts';
import { readHistoryText } from '../backtest/file.ts';
import { renderBacktest } from '../backtest/text.ts';
import { readStore } from '../baseline/folder-store.ts';
import { decodeHistory } from '../baseline/format.ts';
import { selectHistory } from '../baseline/select.ts';
import { commitLine } from '../checkout/git.ts';
import { InputError } from '../model/errors.ts';
import type { History } from '../model/history.ts';
import type { Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import type { Console } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

interface BacktestFlags extends ConfigFlags {
  store: string;
  hardware?: string;
  json?: boolean;
}

interface Source {
  history: History;
  caveats: Caveat[];
}

async function readFile(file: string, hardware: string | undefined): Promise<Source[]> {
  if (/\.zip$/i.test(file)) return fromStore(file, hardware);
  const text = readHistoryText(file);
  if (isDataJs(text)) return [parseDataJs(text, file, hardware ?? '')];
  if (!text.includes('perf-regression-baseline')) {
    throw new InputError(`${file} is neither a stored history nor the data.js of github-action-benchmark.`);
  }
  const history = decodeHistory(text, file);
  if (hardware !== undefined && hardware !== history.hardware) {
    throw new InputError(`${file} is the history of ${quote(history.hardware)}, and not of ${quote(hardware)}.`);
  }
  return [{ history, caveats: [] }];
}

async function fromStore(store: string, hardware: string | undefined): Promise<Source[]> {
  return (await readStore(store, hardware)).map((history) => ({ history, caveats: [] }));
}

async function run(file: string | undefined, options: BacktestFlags, { answer }: Console): Promise<void> {
  const config = configFrom(options);
  const { history: corrections } = config.policy;
  const sources = await (file === undefined
    ? fromStore(options.store, options.hardware)
    : readFile(file, options.hardware));
  const lineage = corrections.restart.length > 0 ? commitLine('.') : [];
  const corrected = sources.map(({ history }) =>
    selectHistory(history, { corrections: { ...corrections, lineage, role: 'pr' } }),
  );
  const result = backtest(
    corrected.map(({ history }) => history),
    config,
  );
  if (!result.series.some(({ runs }) => runs > 1)) {
    throw new InputError(
      `${file ?? `The store ${options.store}`} has no series with two runs, so there is nothing to replay.`,
    );
  }
  result.caveats.unshift(...[...sources, ...corrected].flatMap(({ caveats }) => caveats));
  answer({ json: result, text: () => renderBacktest(result) }, options);
}

export function addBacktest(program: Command, console: Console): void {
  program
    .command('backtest')
    .description('replay a history under the config: which runs would have failed, and how noisy each series is')
    .argument('[file]', "a stored history, or github-action-benchmark's data.js (default: the store)")
    .addOption(flags.config())
    .addOption(flags.store())
    .option('--hardware <key>', 'just this hardware key; for a data.js, the key that rules see')
    .addOption(flags.threshold())
    .addOption(flags.json())
    .action((file: string | undefined, options: BacktestFlags) => run(file, options, console));
}
