import { pairedOf } from '../compare/reference.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { type CaseState, hasStarts } from '../experiment/case-state.ts';
import type { Experiment } from '../experiment/experiment.ts';
import type { Session } from '../experiment/session.ts';
import type { Side, Sides } from '../experiment/side.ts';
import { slowdownOf } from '../experiment/standing.ts';
import { SIDE_NAMES, type SideName } from '../experiment/turns.ts';
import type { Evidence, KeptProfiles, NamedValues } from '../model/causes.ts';
import { messageOf } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { traitsOf } from '../model/names.ts';
import { describeCase } from '../model/params.ts';
import type { CaseResult, Caveat } from '../model/run.ts';
import { isCount, isRunnerMetric } from '../model/runner-metrics.ts';
import { quote } from '../model/text.ts';
import { differenceOf } from '../profiles/difference.ts';
import { describeDifference, type Slowdown } from '../profiles/lines.ts';
import type { PhaseName } from '../profiles/profile.ts';
import { recordEnvironment } from '../runner/environment-record.ts';
import type { Shell } from '../runner/process/command.ts';
import { environmentChanges } from '../warnings/environment.ts';
import type { Captures } from './captures.ts';

const MAX_PROFILED_CASES = 2;

/** A profile that is taken before the verdict must leave the budget room for this many starts. */
const STARTS_TO_DECIDE = 4;

/** Takes the folder that holds one case's `base` and `head` profiles, which is removed afterwards. */
export type KeepProfiles = (folder: string, result: CaseResult) => Promise<KeptProfiles>;

/** Finds out why cases got slower. Nothing that it finds, or fails at, bears on a verdict. */
export interface Investigator {
  /** The active side's Python packages, and what `environment` prints there. */
  environment(side: Side): Promise<NamedValues>;
  /** During an experiment: takes what `investigate` is likely to need of this side, where that saves a start or a build. */
  collect: NonNullable<Experiment['afterTurn']>;
  /** Afterwards: gives `evidence` to each case that the base showed to be worse, for `findCauses` to put into lines. */
  investigate(states: readonly CaseState[], experiment: Pick<Experiment, SideName>): Promise<void>;
  caveats: Caveat[];
}

export interface InvestigatorOptions {
  /** The config's `environment`. */
  command: string | undefined;
  captures: Captures;
  session: Session;
  sides: Sides;
  shell: Omit<Shell, 'cwd'>;
  hide(text: string): string;
  keepProfiles?: KeepProfiles | undefined;
}

interface Suspect {
  state: CaseState;
  /** Absent where no speed got worse. */
  slowdown: Slowdown | undefined;
  /** A count of its profile rose. */
  counted: boolean;
}

function phaseOf(name: string): PhaseName {
  if (/ttft|prefill|first_token|\bpp\d/i.test(name)) return 'prefill';
  return /tpot|itl|tbt|decode|inter_token|\btg\d/i.test(name) ? 'decode' : '';
}

const START_UP = /start_?up|to_ready|cold_?start|(^|_)(load|init|compile|warm_?up)(ing)?_(time|duration|m?s$|sec)/i;

/** A profile of a running engine says nothing of its memory, its accuracy or how long it takes to start. */
function isSpeedInProfile({ series }: SeriesComparison): boolean {
  const { kind, quality } = traitsOf(series.metric, series.unit);
  return !series.exact && !isRunnerMetric(series) && !START_UP.test(series.metric) && kind !== 'size' && !quality;
}

const isProved = ({ test }: SeriesComparison): boolean => pairedOf(test)?.outcome === 'worse';

const looksWorse = (one: SeriesComparison): boolean => slowdownOf(one) > (pairedOf(one.test)?.limit ?? Infinity);

function suspectsAmong(states: Iterable<CaseState>, session: Session, isWorse: typeof isProved): Suspect[] {
  return [...states].flatMap((state) => {
    const worse = state.result.failure ? [] : session.compareCase(state.result).series.filter(isWorse);
    const [slowdown] = worse
      .filter(isSpeedInProfile)
      .map((one) => ({ fraction: slowdownOf(one) - 1, phase: phaseOf(`${one.series.benchmark} ${one.series.metric}`) }))
      .sort((a, b) => b.fraction - a.fraction);
    return worse.length > 0 ? { state, slowdown, counted: worse.some(({ series }) => isCount(series)) } : [];
  });
}

export function openInvestigator(options: InvestigatorOptions): Investigator {
  const { command, captures, session, sides, shell, hide, keepProfiles } = options;
  /** The number of cases, by head commit. Each culprit of a bisect has its own. */
  const explained = new Map<string, number>();
  /** The cases that were profiled before their verdict. */
  const early = new Set<CaseState>();
  const environments = new Map<Side, NamedValues>();
  const caveats: Caveat[] = [];
  const note = (text: string): undefined => {
    shell.log.info(hide(text));
    caveats.push({ level: 'note', text });
  };
  const noProfile = ({ result }: CaseState, why: string): undefined =>
    note(`No profile of ${quote(describeCase(result))} is shown: ${why.replace(/\.$/, '')}.`);

  async function environment(side: Side): Promise<NamedValues> {
    if (!command || shell.signal.aborted) return side.packages();
    const recorded = environments.get(side) ?? (await printEnvironment(command, side));
    environments.set(side, recorded);
    return recorded;
  }

  async function printEnvironment(command: string, { checkout, packages }: Side): Promise<NamedValues> {
    const recorded = await recordEnvironment(command, checkout, shell, hide);
    if ('failure' in recorded) note(`\`environment\` was not recorded: ${recorded.failure}.`);
    return { ...packages(), ...('values' in recorded && recorded.values) };
  }

  /**
   * The worst case, or one that has been profiled already and is at least half as slow. A second is worth its launches
   * only if it may have another cause: it is of another suite, or another phase.
   */
  function toProfile(suspects: readonly Suspect[]): Suspect[] {
    const rank = ({ state, slowdown }: Suspect): number =>
      (slowdown?.fraction ?? 0) * (early.has(state) || state.result.counts ? 2 : 1);
    const able = suspects
      .filter(({ state, slowdown, counted }) => state.item.suite.profile && (slowdown || counted))
      .sort((a, b) => rank(b) - rank(a));
    return groupBy(able, ({ state, slowdown }) => `${state.item.suite.name}\0${slowdown?.phase}`)
      .flatMap((same) => same.slice(0, 1))
      .slice(0, MAX_PROFILED_CASES);
  }

  const collect: Investigator['collect'] = async (name, side, launched) => {
    const costsBuild = sides.changeCostsBuild();
    const suspects = suspectsAmong(new Set([...early, ...launched]), session, looksWorse);
    if (suspects.length === 0 || !session.affords(STARTS_TO_DECIDE)) return;
    for (const { state } of toProfile(suspects)) {
      const saves = costsBuild || hasStarts(state.item.suite);
      if (!saves || captures.has(state, name, side) || !captures.isReady(state, side)) continue;
      early.add(state);
      // After a failure, `investigate` tries again with a start of its own, and reports.
      await captures.take(state, name, side);
    }
    if (costsBuild) await environment(side);
  };

  async function readProfiles({ state, slowdown }: Suspect): Promise<Omit<Evidence, 'environment'>> {
    const [base, head] = [await captures.read(state, 'base'), await captures.read(state, 'head')];
    const profile =
      typeof base === 'string' || typeof head === 'string'
        ? noProfile(state, String(typeof base === 'string' ? base : head))
        : describeDifference(differenceOf(base, head), slowdown).map(hide);
    const profiles = await keepProfiles?.(captures.folderOf(state), state.result).catch((error) =>
      note(`The profiles were not kept: ${messageOf(error)}`),
    );
    // Files that cannot be read here may still open in a viewer.
    return { profile: profile ?? (profiles ? ['The profiles could not be compared.'] : []), profiles };
  }

  async function findEvidence(suspects: readonly Suspect[], experiment: Pick<Experiment, SideName>): Promise<void> {
    const lacks = (state: CaseState, name: SideName): boolean => !captures.has(state, name, experiment[name]);
    const before = explained.get(experiment.head.commit) ?? 0;
    const profiled = new Set<CaseState>();
    let launches = 0;
    for (const { state } of toProfile(suspects).slice(0, MAX_PROFILED_CASES - before)) {
      const more = SIDE_NAMES.filter((name) => lacks(state, name)).length;
      launches += more;
      if (more === 0 || session.affords(launches)) profiled.add(state);
      else noProfile(state, 'the budget has no room for it');
    }
    explained.set(experiment.head.commit, before + profiled.size);

    // The active side goes first, which may save a build.
    for (const name of sides.isActive(experiment.head) ? SIDE_NAMES.toReversed() : SIDE_NAMES) {
      const side = experiment[name];
      const due = [...profiled].filter((state) => lacks(state, name));
      if (due.length === 0 && (!command || environments.has(side))) continue;
      const unbuilt = (sides.changeCostsBuild() && session.stopped()) || (await sides.activate(side))?.cause;
      if (unbuilt) return note(`No cause was looked for: ${unbuilt}.`);
      await environment(side);
      for (const state of due) {
        const failure = await captures.take(state, name, side);
        if (!failure) continue;
        profiled.delete(state);
        noProfile(state, session.stopped() ?? `on the ${name}, ${failure.cause}`);
      }
    }
    const changes = environmentChanges(await environment(experiment.base), await environment(experiment.head));
    for (const suspect of suspects) {
      const found = profiled.has(suspect.state) ? await readProfiles(suspect) : { profile: [] };
      suspect.state.addFinding({ evidence: { environment: changes, ...found } });
    }
  }

  const investigate: Investigator['investigate'] = async (states, experiment) => {
    const suspects = suspectsAmong(states, session, isProved);
    if (suspects.length > 0)
      await findEvidence(suspects, experiment).catch((error) => note(`No cause was found: ${messageOf(error)}`));
    early.clear();
    await captures.release();
  };

  return { environment, collect, investigate, caveats };
}
