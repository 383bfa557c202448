import type { RecordedRun } from '../model/history.ts';
import type { Machine } from '../model/run.ts';
import { quote } from '../model/text.ts';

/** What can change a result with no change to the code, by its key in a `Machine`. */
const FACTS = { driver: 'driver', power: 'power limit', toolkit: 'toolkit', clocks: 'clock setting' } as const;
type Fact = keyof typeof FACTS;

/** Enough runs to have met each kind of runner in a pool. */
const RECENT_RUNS = 10;

export interface MachineChange {
  fact: string;
  was: string;
  is: string;
}

function factOf(machine: Machine, fact: Fact): string | undefined {
  return machine[fact] ?? (fact === 'clocks' ? 'unlocked' : undefined);
}

/** The facts that none of the runs shares with this machine. One that either side did not record is no difference. */
function changesSince(runs: readonly RecordedRun[], machine: Machine | undefined, facts: Fact[]): MachineChange[] {
  return facts.flatMap((fact) => {
    const is = machine && factOf(machine, fact);
    const known = runs.flatMap((run) => factOf(run.machine, fact) ?? []);
    const was = known.at(-1);
    return is && was && !known.includes(is) ? [{ fact: FACTS[fact], was, is }] : [];
  });
}

export function changesSinceLatest(runs: readonly RecordedRun[], machine: Machine | undefined): MachineChange[] {
  return changesSince(runs.slice(-1), machine, ['driver', 'power', 'toolkit', 'clocks']);
}

/** A driver or power limit that no recent run had. The toolkit is left out, since a PR can change it. */
export function unseenSetup(runs: readonly RecordedRun[], machine: Machine | undefined): MachineChange[] {
  return changesSince(runs.slice(-RECENT_RUNS), machine, ['driver', 'power']);
}

export function describeChanges(changes: readonly MachineChange[]): string {
  return changes.map(({ fact, was, is }) => `the ${fact} changed from ${quote(was)} to ${quote(is)}`).join(', and ');
}
