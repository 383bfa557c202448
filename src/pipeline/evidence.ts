import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pairedOf } from '../compare/reference.ts';
import type { CaseState } from '../experiment/case-state.ts';
import type { Experiment } from '../experiment/experiment.ts';
import type { Session } from '../experiment/session.ts';
import type { Side } from '../experiment/side.ts';
import type { Evidence, KeptProfiles, NamedValues } from '../model/causes.ts';
import { messageOf } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { describeCase } from '../model/params.ts';
import { slowdownOf } from '../model/report.ts';
import type { CaseResult, Caveat } from '../model/run.ts';
import { quote } from '../model/text.ts';
import { differenceOf } from '../profiles/difference.ts';
import { describeDifference, type Slowdown } from '../profiles/lines.ts';
import type { PhaseName } from '../profiles/profile.ts';
import { recordEnvironment } from '../runner/environment-record.ts';
import type { Launcher } from '../runner/launcher.ts';
import type { Shell } from '../runner/process/command.ts';
import { loadProfile } from '../runner/profile-files.ts';
import { environmentChanges } from '../warnings/environment.ts';

const SIDES = ['base', 'head'] as const;
type SideName = (typeof SIDES)[number];

const MAX_PROFILED_CASES = 2;

/** Takes the folder that holds one case's `base` and `head` profiles, which is removed afterwards. */
export type KeepProfiles = (folder: string, result: CaseResult) => Promise<KeptProfiles>;

/** Finds out why cases got slower. Nothing that it finds, or fails at, bears on a verdict. */
export interface Investigator {
  /** The active side's Python packages, and what `environment` prints there. */
  environment(side: Side): Promise<NamedValues>;
  /**
   * Gives `evidence` to each case that pairs showed to be slower, for `pairedCause` to put into lines. Call it after
   * `runExperiment`, with no server running.
   */
  investigate(states: readonly CaseState[], experiment: Pick<Experiment, SideName | 'sides'>): Promise<void>;
  caveats: Caveat[];
}

export interface InvestigatorOptions {
  /** The config's `environment`. */
  command: string | undefined;
  launcher: Pick<Launcher, 'profile'>;
  session: Session;
  shell: Omit<Shell, 'cwd'>;
  hide(text: string): string;
  keepProfiles?: KeepProfiles | undefined;
}

interface Suspect {
  state: CaseState;
  slowdown: Slowdown;
}

function phaseOf(name: string): PhaseName {
  if (/ttft|prefill|first_token|\bpp\d/i.test(name)) return 'prefill';
  return /tpot|itl|tbt|decode|inter_token|\btg\d/i.test(name) ? 'decode' : '';
}

/** The paired cases that got slower, the worst first. */
function confirmed(states: readonly CaseState[], session: Session): Suspect[] {
  return states
    .filter(({ result }) => result.pairing && !result.failure)
    .flatMap((state) => {
      const slowdowns = session.compareCase(state.result).series.flatMap((one) => {
        const { series, gate } = one;
        const test = pairedOf(one.test);
        if (test?.outcome !== 'worse') return [];
        // A size or a count that grew says nothing of how much longer a profile should be.
        const fraction = series.exact ? 0 : slowdownOf(100 * (test.current / test.baseline - 1), gate.better) - 1;
        return { fraction, phase: phaseOf(`${series.benchmark} ${series.metric}`) };
      });
      const [slowdown] = slowdowns.sort((a, b) => b.fraction - a.fraction);
      return slowdown ? { state, slowdown } : [];
    })
    .sort((a, b) => b.slowdown.fraction - a.slowdown.fraction);
}

/** A second case is worth its launches only if it may have another cause: it is of another suite, or another phase. */
function toProfile(suspects: readonly Suspect[]): Suspect[] {
  const able = suspects.filter(({ state, slowdown }) => state.item.suite.profile && slowdown.fraction > 0);
  return groupBy(able, ({ state, slowdown }) => `${state.item.suite.name}\0${slowdown.phase}`).flatMap((same) =>
    same.slice(0, 1),
  );
}

export function openInvestigator(options: InvestigatorOptions): Investigator {
  const { command, launcher, session, shell, hide, keepProfiles } = options;
  /** The number of cases, by head commit. Each culprit of a bisect has its own. */
  const profiled = new Map<string, number>();
  const caveats: Caveat[] = [];
  const note = (text: string): undefined => {
    shell.log.info(hide(text));
    caveats.push({ level: 'note', text });
  };
  const noProfile = ({ result }: CaseState, why: string): undefined =>
    note(`No profile of ${quote(describeCase(result))} is shown: ${why.replace(/\.$/, '')}.`);

  async function environment({ checkout, packages }: Side): Promise<NamedValues> {
    if (!command || shell.signal.aborted) return packages();
    const recorded = await recordEnvironment(command, checkout, shell, hide);
    if ('failure' in recorded) note(`\`environment\` was not recorded: ${recorded.failure}.`);
    return { ...packages(), ...('values' in recorded && recorded.values) };
  }

  async function readProfiles({ state, slowdown }: Suspect, folder: string): Promise<Omit<Evidence, 'environment'>> {
    const compare = async (): Promise<string[]> => {
      const base = await loadProfile(join(folder, 'base'), shell.signal);
      const head = await loadProfile(join(folder, 'head'), shell.signal);
      return describeDifference(differenceOf(base, head), slowdown).map(hide);
    };
    const profile = await compare().catch((error) => noProfile(state, messageOf(error).replaceAll(`${folder}/`, '')));
    const profiles = await keepProfiles?.(folder, state.result).catch((error) =>
      note(`The profiles were not kept: ${messageOf(error)}`),
    );
    // Files that cannot be read here may still open in a viewer.
    return { profile: profile ?? (profiles ? ['The profiles could not be compared.'] : []), profiles };
  }

  /** Profiles each case in `folders` on one side, and takes out those that fail. */
  async function profileSide(side: SideName, { caseOf, checkout }: Side, folders: Map<Suspect, string>): Promise<void> {
    for (const [suspect, folder] of folders) {
      const { item, result } = suspect.state;
      if (!session.stopped()) shell.log.info(`Profiling ${describeCase(result)} on the ${side}.`);
      const failure =
        session.stopped() ??
        (await launcher.profile(caseOf(item), checkout, join(folder, side), session.remaining()))?.cause;
      if (!failure) continue;
      folders.delete(suspect);
      noProfile(suspect.state, session.stopped() ?? `on the ${side}, ${failure}`);
    }
  }

  const investigate: Investigator['investigate'] = async (states, experiment) => {
    const suspects = confirmed(states, session);
    const { commit } = experiment.head;
    const before = profiled.get(commit) ?? 0;
    const wanted = toProfile(suspects).slice(0, MAX_PROFILED_CASES - before);
    const affordable = wanted.filter(({ state }, index) => {
      return session.affords(SIDES.length * (index + 1)) || noProfile(state, 'the budget has no room for it');
    });
    profiled.set(commit, before + affordable.length);
    if (suspects.length === 0) return;
    const root = mkdtempSync(join(tmpdir(), 'perf-profiles-'));
    const folders = new Map(affordable.map((suspect, index) => [suspect, join(root, String(index))]));
    try {
      const { sides } = experiment;
      const environments = { base: experiment.base.packages(), head: experiment.head.packages() };
      // The active side goes first, which may save a build.
      for (const name of sides.isActive(experiment.head) ? SIDES.toReversed() : SIDES) {
        if (!command && folders.size === 0) break;
        const side = experiment[name];
        const unbuilt = (sides.changeCostsBuild() && session.stopped()) || (await sides.activate(side))?.cause;
        if (unbuilt) return note(`No cause was looked for: ${unbuilt}.`);
        environments[name] = await environment(side);
        await profileSide(name, side, folders);
      }
      const changes = environmentChanges(environments.base, environments.head);
      for (const suspect of suspects) {
        const folder = folders.get(suspect);
        const found = folder ? await readProfiles(suspect, folder) : { profile: [] };
        suspect.state.addFinding({ evidence: { environment: changes, ...found } });
      }
    } catch (error) {
      note(`No cause was found: ${messageOf(error)}`);
    } finally {
      rmSync(root, { recursive: true, force: true });
    }
  };

  return { environment, investigate, caveats };
}
