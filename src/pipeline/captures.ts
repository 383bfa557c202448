import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { CaseState } from '../experiment/case-state.ts';
import type { Session } from '../experiment/session.ts';
import type { Side } from '../experiment/side.ts';
import type { SideName } from '../experiment/turns.ts';
import { messageOf } from '../model/errors.ts';
import { type Failure, newFailure } from '../model/failure.ts';
import { describeCase } from '../model/params.ts';
import type { Profile } from '../profiles/profile.ts';
import type { Launcher } from '../runner/launcher.ts';
import { loadProfile } from '../runner/profile-files.ts';
import { needsFixture } from '../runner/profiler.ts';

/** The latest profile of each case on each side. Counts and causes share them, so that none is taken twice. */
export interface Captures {
  has(state: CaseState, name: SideName, side: Side): boolean;
  /** Whether `take` would cost no start of a server, and no `setup`. */
  isReady(state: CaseState, side: Side): boolean;
  /** Profiles a case on the side that is active. Returns why it failed. */
  take(state: CaseState, name: SideName, side: Side): Promise<Failure | undefined>;
  /** Stops a server that was profiled, since it may have become slower. */
  release(): Promise<void>;
  /** Or why its files cannot be read. */
  read(state: CaseState, name: SideName): Promise<Profile | string>;
  /** Holds a folder for each side. */
  folderOf(state: CaseState): string;
  close(): void;
}

/** With the commit of each side's profile. */
type Entry = { folder: string } & Partial<Record<SideName, string>>;

export function openCaptures(launcher: Pick<Launcher, 'profile' | 'canProfile'>, session: Session): Captures {
  const cases = new Map<CaseState, Entry>();
  let isProfiled = false;

  function entryOf(state: CaseState): Entry {
    const entry = cases.get(state) ?? { folder: mkdtempSync(join(tmpdir(), 'perf-profiles-')) };
    cases.set(state, entry);
    return entry;
  }

  return {
    has: (state, name, side) => cases.get(state)?.[name] === side.commit,
    isReady: (state, side) => launcher.canProfile(side.caseOf(state.item), side.checkout),
    async take(state, name, { caseOf, checkout, commit }): Promise<Failure | undefined> {
      const stopped = session.stopped();
      if (stopped) return newFailure('external', stopped);
      session.log.info(`Profiling ${describeCase(state.result)} on the ${name}.`);
      isProfiled ||= needsFixture(state.item.suite);
      const entry = entryOf(state);
      const folder = join(entry.folder, name);
      rmSync(folder, { recursive: true, force: true });
      const failure = await launcher.profile(caseOf(state.item), checkout, folder, session.remaining());
      entry[name] = failure ? undefined : commit;
      return failure;
    },
    async release(): Promise<void> {
      if (isProfiled) await session.reset();
      isProfiled = false;
    },
    read(state, name): Promise<Profile | string> {
      const { folder } = entryOf(state);
      const withoutFolder = (error: unknown): string => messageOf(error).replaceAll(`${folder}/`, '');
      return loadProfile(join(folder, name), session.signal).catch(withoutFolder);
    },
    folderOf: (state) => entryOf(state).folder,
    close(): void {
      for (const { folder } of cases.values()) rmSync(folder, { recursive: true, force: true });
    },
  };
}
