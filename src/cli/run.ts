import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { folderStore, storedHistories } from '../baseline/folder-store.ts';
import { renderDryRun } from '../comment/dry-run.ts';
import { buildReport, compareRun } from '../compare/report.ts';
import { dryRun } from '../pipeline/dry-run.ts';
import { measure } from '../pipeline/measure.ts';
import { record } from '../pipeline/record.ts';
import { commitLine, headCommit } from '../runner/checkout/git.ts';
import { commandEnv } from '../runner/environment.ts';
import { finishJournal, openJournal } from '../runner/process/journal.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';

interface RunFlags extends ConfigFlags {
  store: string;
  save?: boolean;
  dryRun?: boolean;
  hardware?: string;
  devices?: string;
  base?: string;
  markdown?: boolean;
  json?: boolean;
}

async function run(options: RunFlags, { log, cancellation, answer }: Console): Promise<void> {
  const config = configFrom(options);
  const role = options.save ? 'baseline' : 'pr';
  if (options.dryRun) {
    const json = dryRun(config, role, storedHistories(options.store, options.hardware), options.hardware);
    return answer({ json, text: () => renderDryRun(json) }, options);
  }
  const head = { directory: process.cwd(), commit: headCommit('.') };
  const store = folderStore(options.store, { lineage: () => commitLine('.'), ancestorsOnly: role === 'pr' });
  const journalFile = join(tmpdir(), `perf-regression-${randomUUID()}.json`);
  const signal = cancellation();
  const measured = await measure({
    config,
    role,
    store,
    head,
    base: async ({ baselines }) => options.base ?? baselines[0]?.history?.runs.at(-1)?.commit,
    hardware: options.hardware,
    devices: options.devices,
    env: process.env,
    journal: openJournal(journalFile),
    log,
    signal,
    now: () => new Date(),
  }).finally(() => finishJournal(journalFile, commandEnv(process.env), log));
  const info = { name: '', role, commit: head.commit, branch: '', time: new Date() } as const;
  const comparison = compareRun(measured.run, measured.comparator, info);
  const failures = await record(measured, info, { store, runName: 'local', log });
  const result = reportAnswer(buildReport(info, comparison, { failures }), options);
  // What a cancelled run left undone might have failed it.
  answer({ ...result, failed: result.failed || signal.aborted }, options);
}

export function addRun(program: Command, console: Console): void {
  program
    .command('run')
    .description('measure the suites of the config, and compare them with a folder store')
    .addOption(flags.config())
    .addOption(flags.store())
    .option('--save', 'also record this run, as a baseline branch does')
    .addOption(new Option('--dry-run', 'only print the cases, launches, rules and expected time').conflicts('markdown'))
    .addOption(flags.hardware())
    .addOption(flags.devices())
    .addOption(flags.threshold())
    .option('--only <selectors>', 'run just these cases, as in "{ suite: decode, where: { batch: 1 } }"')
    .option('--base <commit>', "the commit for paired confirmation (default: the baseline's)")
    .addOption(flags.markdown())
    .addOption(flags.json())
    .action((options: RunFlags) => run(options, console));
}
