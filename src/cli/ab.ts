import type { Command } from 'commander';
import { buildReport } from '../compare/report.ts';
import { parseValue } from '../config/parse.ts';
import { threshold } from '../config/values.ts';
import { InputError } from '../model/errors.ts';
import { shortCommit } from '../model/report.ts';
import { worseFactor } from '../model/units.ts';
import { compareRun } from '../pipeline/compare-run.ts';
import { measureAgainst } from '../pipeline/measure.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';
import { commitNamed, type DeviceFlags, onThisMachine } from './testbed.ts';

interface AbFlags extends ConfigFlags, DeviceFlags {
  precision?: string;
  markdown?: boolean;
  json?: boolean;
}

function precisionOf(text: string): number {
  const ratio = worseFactor(parseValue(text, threshold, '--precision'), 'lower');
  if (ratio > 1) return ratio;
  throw new InputError('--precision: no number of pairs gives an interval of zero width. Try 1%.');
}

async function ab(baseRef: string, headRef: string | undefined, options: AbFlags, console: Console): Promise<void> {
  const config = configFrom(options);
  const precision = options.precision === undefined ? undefined : precisionOf(options.precision);
  await onThisMachine(options, console, async (local) => {
    const base = await commitNamed(local, baseRef, 'BASE');
    const commit = headRef === undefined ? undefined : await commitNamed(local, headRef, 'HEAD');
    const { run, comparator } = await measureAgainst(base, { ...local, config, precision }, { commit });
    const info = { name: '', role: 'pr', commit: commit ?? local.head.commit, branch: '', time: new Date() } as const;
    const comparison = compareRun({ ...run, against: shortCommit(base) }, comparator, info);
    const result = reportAnswer(buildReport(info, comparison), options);
    console.answer({ ...result, failed: result.failed || local.signal.aborted }, options);
  });
}

export function addAb(program: Command, console: Console): void {
  program
    .command('ab')
    .description('build two commits in folders of their own, and compare them in pairs of launches')
    .argument('<base>', 'a commit, branch or tag')
    .argument('[head]', 'another (default: the working tree, with its uncommitted changes)')
    .addOption(flags.config())
    .addOption(flags.hardware())
    .addOption(flags.devices())
    .addOption(flags.threshold())
    .addOption(flags.only())
    .option('--precision <percent>', 'go on until each interval is this narrow on each side, such as 1%')
    .addOption(flags.failOn())
    .addOption(flags.markdown())
    .addOption(flags.json())
    .action((base: string, head: string | undefined, options: AbFlags) => ab(base, head, options, console));
}
