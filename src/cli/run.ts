import { type Command, Option } from 'commander';
import { folderStore, storedHistories } from '../baseline/folder-store.ts';
import { gitList, localCommit } from '../checkout/git.ts';
import { commitGraph } from '../checkout/graph.ts';
import { renderDryRun } from '../comment/dry-run.ts';
import { buildReport } from '../compare/report.ts';
import type { Caveat, Run } from '../model/run.ts';
import { compareRun } from '../pipeline/compare-run.ts';
import { dryRun } from '../pipeline/dry-run.ts';
import { measure } from '../pipeline/measure.ts';
import { record } from '../pipeline/record.ts';
import { measureAgainstRelease } from '../pipeline/release.ts';
import { withCulprit } from '../steps/blame.ts';
import { benchmarkEdits } from '../warnings/config-diff.ts';
import { type Console, reportAnswer } from './console.ts';
import { type ConfigFlags, configFrom, flags } from './options.ts';
import { commitNamed, type DeviceFlags, onThisMachine } from './testbed.ts';

interface RunFlags extends ConfigFlags, DeviceFlags {
  store: string;
  save?: boolean;
  dryRun?: boolean;
  base?: string;
  against?: string;
  markdown?: boolean;
  json?: boolean;
}

/** The base of a local run is the commit that it is compared with. */
function editsSince(commit: string | undefined, { namedFiles = [] }: Run): Caveat[] {
  if (!commit || !localCommit('.', commit) || namedFiles.length === 0) return [];
  return benchmarkEdits(namedFiles, gitList('.', 'diff', '--name-only', '--no-relative', '-z', commit, '--'));
}

async function filesBetween(from: string, to: string): Promise<string[] | undefined> {
  const inClone = localCommit('.', from) && localCommit('.', to);
  return inClone
    ? gitList('.', 'diff', '--name-only', '--no-relative', '--no-renames', '-z', from, to, '--')
    : undefined;
}

async function run(options: RunFlags, console: Console): Promise<void> {
  const config = configFrom(options);
  const role = options.save ? 'baseline' : 'pr';
  if (options.dryRun) {
    const json = dryRun(config, role, await storedHistories(options.store, options.hardware), options.hardware);
    return console.answer({ json, text: () => renderDryRun(json) }, options);
  }
  const store = folderStore(options.store, {
    graph: commitGraph('.'),
    ancestorsOnly: role === 'pr',
    log: console.log,
  });
  await onThisMachine(options, console, async (local) => {
    const { head, log, signal } = local;
    const base = options.base === undefined ? undefined : await commitNamed(local, options.base, '--base');
    const measured = await (options.against === undefined
      ? measure({ ...local, config, role, store, namedBase: base, filesBetween })
      : measureAgainstRelease(options.against, '--against', { ...local, config }));
    const info = { name: '', role, commit: head.commit, branch: '', time: new Date() } as const;
    const comparison = compareRun(measured.run, measured.comparator, info);
    const parent = (): string | undefined => commitGraph('.').head.parents?.[0];
    const facts = await record(measured, info, { store, runName: 'local', parent, log });
    facts.caveats.push(...editsSince(base ?? comparison.baselines[0]?.commit, measured.run));
    const steps = comparison.steps?.map((step) => withCulprit(step, parent()));
    const result = reportAnswer(buildReport(info, { ...comparison, steps }, facts), options);
    // What a cancelled run left undone might have failed it.
    console.answer({ ...result, failed: result.failed || signal.aborted }, options);
  });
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
    .addOption(flags.only())
    .option('--base <commit>', "the commit to pair with, which turns pairing on (default: the baseline's)")
    .addOption(
      new Option(
        '--against <ref>',
        'pair every case with a ref or with `latest-release`, in place of the store',
      ).conflicts(['save', 'base', 'dryRun']),
    )
    .addOption(flags.failOn())
    .addOption(flags.markdown())
    .addOption(flags.json())
    .action((options: RunFlags) => run(options, console));
}
