import { relative } from 'node:path';
import { gitLookUp } from '../checkout/git.ts';
import type { Config } from '../config/config.ts';
import type { CaseState } from '../experiment/case-state.ts';
import { codeFault } from '../model/failure.ts';
import { count } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import { shortCommit } from '../model/report.ts';
import { holdsCommands } from './bases.ts';
import type { Testbed } from './testbed.ts';

function isTracked(directory: string, { file, standalone }: Config): boolean {
  return standalone && !!file && !!gitLookUp(directory, 'ls-files', '--', relative(directory, file));
}

/** Launches each case that failed on the base too, unless the history has that very commit's outcome. */
export async function checkFailuresOnBase(
  { states, session, sides, comparator }: Testbed,
  config: Config,
  baseOf: () => Promise<string | undefined>,
): Promise<void> {
  const { directory } = sides.workspace.checkout;
  const failed = states.filter(({ result }) => codeFault(result.failure) && result.pairingMode);
  const commit = failed[0] && !session.stopped() && (await baseOf());
  if (!commit) return;
  const tracked = isTracked(directory, config);
  const isOpen = ({ result }: CaseState): boolean => {
    const { failures } = comparator.baselines.find(({ hardware }) => hardware === result.hardware) ?? {};
    const latest = failures?.find((one) => caseKey(one) === caseKey(result)) ?? session.compareCase(result).runs.at(-1);
    // A config that git does not have may have gained the case.
    return latest ? latest.commit !== commit : tracked;
  };
  const cases = failed.filter(isOpen);
  if (cases.length === 0) return;

  session.log.info(`Preparing the base ${shortCommit(commit)}, to launch ${count(cases.length, 'failed case')} there.`);
  const base = sides.open(commit);
  if (await sides.activate(base)) return;
  // With the head's commands, a typo in them, or a new case, would fail on the base too.
  const editsCommands = [...sides.differing].some((path) => holdsCommands(path, config));
  for (const state of cases.filter(({ item }) => !editsCommands || !base.borrowedHash(item))) {
    if (session.stopped()) break;
    state.deferredFailures = undefined;
    const index = Math.max(0, state.launched - 1);
    const outcome = await session.launch(state, { why: 'base', ahead: 0, index, side: base });
    const failureKind = 'failure' in outcome ? codeFault(outcome.failure) : undefined;
    if (failureKind || !('failure' in outcome)) state.addFinding({ baseCheck: { commit, failureKind } });
  }
}
