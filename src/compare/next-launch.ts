import type { CaseHistory } from '../model/history.ts';
import type { Need } from '../stats/screen.ts';
import type { LaunchId } from './reference.ts';

/** What a case that may be paired launches next, from the needs of its series. */

/** The timed launches on each start of a server. The second survives a spike, and shows how noisy the host is. */
export const LAUNCHES_A_START = 2;

/** A baseline branch learns the noise of starts in this many runs, and from then on in every fifth. */
const LEARNING = { firstRuns: 10, every: 5 };

/** Whether the next run of a baseline branch should start the case several times. */
export function isDueToLearn(past: CaseHistory | undefined): boolean {
  const noisy = past?.tracks.filter(({ exact }) => !exact);
  if (!past || !noisy) return true;
  const learned = new Set(
    noisy.flatMap(({ launches }) => launches.flatMap(({ run, starts }) => (starts[1] && run) || [])),
  );
  const lately = past.runs.slice(1 - LEARNING.every).some((run) => learned.has(run));
  return noisy.length > 0 && (learned.size < LEARNING.firstRuns || !lately);
}

interface Progress {
  launches?: readonly LaunchId[];
  launchable: boolean;
  learnsNoise?: boolean | undefined;
  paired?: unknown;
}

type CaseNeed = Need | 'gain' | undefined;

export function nextLaunch(
  { launches = [], launchable, learnsNoise, paired }: Progress,
  needs: ReadonlySet<CaseNeed>,
): CaseNeed {
  const inDoubt = needs.has('base') || needs.has('restart') || needs.has('relaunch');
  if (paired || !launchable) return inDoubt ? 'base' : needs.has('gain') ? 'gain' : undefined;
  const start = launches.at(-1)?.start;
  if (start !== undefined && (inDoubt || learnsNoise)) {
    // The start that is up will count in the experiment, so it gets the launches that every start has there.
    if (launches.filter((launch) => launch.start === start).length < LAUNCHES_A_START) return 'relaunch';
    if (learnsNoise && start === launches[0]?.start) return 'restart';
  }
  return (['restart', 'base', 'relaunch'] as const).find((need) => needs.has(need));
}
