import type { Failure } from '../model/failure.ts';
import { count } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { CaseResult, Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import type { LaunchFailure } from '../runner/launcher.ts';

const RETRIES_AFTER_CRASH = 2;

/** A hang costs a whole `timeout`. */
const RETRIES_AFTER_HANG = 1;

/** Whether a launch that has had these failures, oldest first, gets another try. An invalid result is no flake. */
export function mayLaunchAgain(failures: readonly LaunchFailure[]): boolean {
  const { failure, final } = failures.at(-1) ?? {};
  if (final || (failure?.kind !== 'crash' && failure?.kind !== 'hang')) return false;
  const hangs = failures.filter((one) => one.failure.kind === 'hang');
  return failures.length <= RETRIES_AFTER_CRASH && hangs.length <= RETRIES_AFTER_HANG;
}

export function flakeCaveats(states: readonly { result: CaseResult; flakes: readonly Failure[] }[]): Caveat[] {
  const names = states.flatMap(({ result, flakes }) => {
    const cause = flakes[0]?.cause;
    return cause ? `${quote(describeCase(result))} (${count(flakes.length, 'time')}: ${cause})` : [];
  });
  const text = `Flaky: a launch failed, and then worked with the same seed, in ${listSome(names)}. The job's log has the output.`;
  return names.length > 0 ? [{ level: 'warning', text }] : [];
}
