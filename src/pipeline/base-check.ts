import { relative } from 'node:path';
import { git, localCommit } from '../checkout/git.ts';
import type { Config } from '../config/config.ts';
import { codeFault } from '../model/failure.ts';
import { count } from '../model/numbers.ts';
import { caseKey } from '../model/params.ts';
import { shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { headNotRebuilt, type PairingPlan } from './pairing.ts';
import { BUILD_TIMEOUT_MS } from './pairs.ts';
import type { CaseState } from './session.ts';
import type { Testbed } from './testbed.ts';

/**
 * Whether the commands that both sides are given are the base's own; undefined until that commit is fetched. Otherwise a
 * typo in them, or a new case, would fail on the base too.
 */
function hasSameCommands(directory: string, commit: string, { file }: Config): boolean | undefined {
  if (!localCommit(directory, commit)) return undefined;
  const changes = (path: string): string => git(directory, 'diff', '--name-only', commit, '--', path);
  return !changes(':/.github/workflows') && !(file && changes(file));
}

function isTracked(directory: string, { file, standalone }: Config): boolean {
  return standalone && !!file && !!git(directory, 'ls-files', '--', relative(directory, file));
}

/** Launches each case that failed on the base too, unless the history has that very commit's outcome. */
export async function checkFailuresOnBase(
  { states, session, comparator }: Testbed,
  config: Config,
  { head, builds, baseOf, open }: Pick<PairingPlan, 'head' | 'builds' | 'baseOf' | 'open'>,
): Promise<Caveat[]> {
  const { directory } = head.checkout;
  const failed = states.filter(({ result }) => codeFault(result.failure) && result.pairingMode);
  const commit = failed[0] && !session.stopped() && (await baseOf(failed[0]));
  if (!commit || hasSameCommands(directory, commit, config) === false) return [];
  const tracked = isTracked(directory, config);
  const isOpen = ({ result }: CaseState): boolean => {
    const { failures } = comparator.baselines.find(({ hardware }) => hardware === result.hardware) ?? {};
    const latest = failures?.find((one) => caseKey(one) === caseKey(result)) ?? session.compareCase(result).runs.at(-1);
    // A config that git does not have may have gained the case.
    return latest ? latest.commit !== commit : tracked;
  };
  const cases = failed.filter(isOpen);
  if (cases.length === 0) return [];

  await session.reset();
  session.log.info(`Preparing the base ${shortCommit(commit)}, to launch ${count(cases.length, 'failed case')} there.`);
  const base = await open(commit, Math.min(BUILD_TIMEOUT_MS, session.remaining()));
  if (!('failure' in base)) {
    try {
      const comparable = hasSameCommands(directory, commit, config);
      base.enter();
      for (const state of comparable ? cases : []) {
        if (session.stopped()) break;
        state.deferredFailures = undefined;
        const index = Math.max(0, state.launched - 1);
        const outcome = await session.launch(state, { why: 'base', ahead: 0, index, checkout: base.checkout });
        const failureKind = 'failure' in outcome ? codeFault(outcome.failure) : undefined;
        if (failureKind || !('failure' in outcome))
          state.result = { ...state.result, baseCheck: { commit, failureKind } };
      }
    } finally {
      await session.reset();
      base.leave();
      await base.close();
    }
  }
  // Later steps must get the head.
  const ranBuild = 'failure' in base ? base.ranBuild : builds;
  const failure = ranBuild && !session.signal.aborted && (await head.build(BUILD_TIMEOUT_MS));
  return failure ? [headNotRebuilt(failure)] : [];
}
