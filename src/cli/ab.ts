import type { Command } from 'commander';
import { buildReport } from '../compare/report.ts';
import { parseValue } from '../config/parse.ts';
import { threshold } from '../config/values.ts';
import { InputError } from '../model/errors.ts';
import { shortCommit } from '../model/report.ts';
import { worseFactor } from '../model/units.ts';
import { measureAxis } from '../pipeline/axis.ts';
import { compareRun } from '../pipeline/compare-run.ts';
import { measureAgainst } from '../pipeline/measure.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';
import { commitNamed, type DeviceFlags, onThisMachine } from './testbed.ts';

interface AbFlags extends ConfigFlags, DeviceFlags {
  axis?: string;
  precision?: string;
  markdown?: boolean;
  json?: boolean;
}

function precisionOf(text: string): number {
  const ratio = worseFactor(parseValue(text, threshold, '--precision'), 'lower');
  if (ratio > 1) return ratio;
  throw new InputError('--precision: no number of pairs gives an interval of zero width. Try 1%.');
}

async function ab(refs: string[], options: AbFlags, console: Console): Promise<void> {
  const { axis } = options;
  if (axis === undefined && refs.length === 0)
    throw new InputError('Name a base to compare with, as in `ab main`, or an axis, as in `ab --axis backend`.');
  if (axis !== undefined && refs.length > 1)
    throw new InputError('--axis compares values on one build. Name one commit, or none for the working tree.');
  const config = configFrom(options);
  const precision = options.precision === undefined ? undefined : precisionOf(options.precision);
  await onThisMachine(options, console, async (local) => {
    const base = axis === undefined ? await commitNamed(local, refs[0] ?? '', 'BASE') : '';
    const headRef = refs[axis === undefined ? 1 : 0];
    const commit = headRef === undefined ? undefined : await commitNamed(local, headRef, 'HEAD');
    const measuring = { ...local, config, precision };
    const { run, comparator } = await (axis === undefined
      ? measureAgainst(base, measuring, { commit })
      : measureAxis(axis, commit, measuring));
    const info = { name: '', role: 'pr', commit: commit ?? local.head.commit, branch: '', time: new Date() } as const;
    const comparison = compareRun({ against: shortCommit(base), ...run }, comparator, info);
    const result = reportAnswer(buildReport(info, comparison), options);
    console.answer({ ...result, failed: result.failed || local.signal.aborted }, options);
  });
}

export function addAb(program: Command, console: Console): void {
  program
    .command('ab')
    .description('compare two commits, or the values of one axis, in pairs of launches')
    .argument('[base]', 'a commit, branch or tag')
    .argument('[head]', 'another (default: the working tree, with its uncommitted changes)')
    .option('--axis <name>', 'pair each later value of this matrix axis with its first, on one build. It needs no base')
    .addOption(flags.config())
    .addOption(flags.hardware())
    .addOption(flags.devices())
    .addOption(flags.threshold())
    .addOption(flags.only())
    .option('--precision <percent>', 'go on until each interval is this narrow on each side, such as 1%')
    .addOption(flags.failOn())
    .addOption(flags.markdown())
    .addOption(flags.json())
    .action((_base, _head, options: AbFlags, { args }: Command) => ab(args, options, console));
}
