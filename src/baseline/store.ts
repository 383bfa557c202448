import type { Baseline, History } from '../model/history.ts';
import type { Caveat } from '../model/run.ts';
import type { Culprit, Year } from '../model/year.ts';

export interface Store {
  /** Never throws for a baseline that cannot be read: that is the state `unreadable`, with a caveat that says why. */
  load(hardware: string): Promise<Baseline>;
  /** Merges `entry` into the latest history of its hardware, whatever other writers did since `load`. */
  record(entry: History): Promise<Caveat[]>;
  /** The commit that this run is compared with and its ancestors, newest first, as far back as is cheap to know. */
  lineage(): Promise<string[]>;
  /** For the history page: what `record` was given, and the years that it read. */
  recorded?: { entries: History[]; years: Year[] };
  /** Keeps what a bisect found for later pages. A failure is a warning. */
  keepCulprits?(hardware: string, culprits: Culprit[]): Promise<unknown>;
}

export function unreadable(hardware: string, text: string): Baseline {
  return { hardware, state: 'unreadable', unmeasured: 0, caveats: [{ level: 'warning', text }] };
}
