import type { Command } from 'commander';
import { renderBisection } from '../comment/bisect.ts';
import { buildReport, NOTHING_COMPARED } from '../compare/report.ts';
import { parseValue } from '../config/parse.ts';
import { duration } from '../config/values.ts';
import { shortCommit } from '../model/report.ts';
import { bisectCommits } from '../pipeline/bisect.ts';
import { shellWord } from '../runner/environment.ts';
import type { Console } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';
import { saveProfiles } from './profiles.ts';
import { commitNamed, type DeviceFlags, onThisMachine } from './testbed.ts';

interface BisectFlags extends ConfigFlags, DeviceFlags {
  budget?: string;
  json?: boolean;
}

function commandFor(from: string, to: string, { json: _json, ...given }: BisectFlags): string {
  const typed = Object.entries(given).flatMap(([name, value]) => [`--${name}`, shellWord(value)]);
  return ['perf-regression bisect', from, to, ...typed].join(' ');
}

async function bisect(goodRef: string, badRef: string, options: BisectFlags, console: Console): Promise<void> {
  const given = configFrom(options);
  const budget =
    options.budget === undefined ? (given.bisect ?? given.budget) : parseValue(options.budget, duration, '--budget');
  await onThisMachine(options, console, async (local) => {
    const [good, bad] = [await commitNamed(local, goodRef, 'GOOD'), await commitNamed(local, badRef, 'BAD')];
    const bisection = await bisectCommits(good, bad, {
      ...local,
      config: { ...given, budget },
      role: 'pr',
      // One case may have several culprits.
      keepProfiles: (from, result) => saveProfiles(from, result, shortCommit(result.pairing?.commit ?? '')),
    });
    const { culprits, unresolved, outcome } = bisection;
    const empty = buildReport({ name: '', role: 'pr', commit: bad, branch: '', time: new Date() }, NOTHING_COMPARED);
    const resume = (from: string, to: string): string => commandFor(from, to, options);
    if (options.json && outcome === 'stopped')
      for (const { from, to } of unresolved) console.log.info(`To continue: ${resume(from, to)}`);
    console.answer(
      {
        json: { culprits: culprits.map(({ commit, rows, causes }) => ({ commit, rows, causes })), unresolved },
        text: () => renderBisection(bisection, empty, resume),
        failed: outcome !== 'same' && unresolved.length > 0,
      },
      options,
    );
  });
}

export function addBisect(program: Command, console: Console): void {
  program
    .command('bisect')
    .description('find the commits that made BAD slower than GOOD; exits with 1 if a range is left open')
    .argument('<good>', 'the older, faster commit, branch or tag')
    .argument('<bad>', 'the later, slower one')
    .addOption(flags.config())
    .addOption(flags.hardware())
    .addOption(flags.devices())
    .addOption(flags.threshold())
    .addOption(flags.only())
    .option(
      '--budget <time>',
      "stop after this time, with the range so far (default: the config's `bisect`, else its `budget`)",
    )
    .addOption(flags.json())
    .action((good: string, bad: string, options: BisectFlags) => bisect(good, bad, options, console));
}
