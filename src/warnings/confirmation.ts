import type { CaseComparison } from '../compare/case.ts';
import { describeChanges, unseenSetup } from '../compare/machine.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { groupBy } from '../model/groups.ts';
import { count, median, present } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import { type Role, shortCommit } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { slowdownRatio } from '../model/units.ts';
import { NOISE_RUNS } from '../stats/constants.ts';

/** Caveats on how far a verdict can be trusted: what was not paired, and what pairs left open. */

function casesOf(cases: readonly CaseComparison[]): string {
  return listSome(cases.map(({ subject }) => quote(describeCase(subject))));
}

function runnersOf(cases: readonly CaseComparison[]): string {
  const names = new Set(cases.flatMap(({ subject }) => subject.machine?.host ?? []));
  return names.size > 0 ? `the runner ${listSome([...names].map(quote))}` : 'this runner';
}

function having(cases: readonly CaseComparison[], wanted: (one: SeriesComparison) => boolean): CaseComparison[] {
  return cases.filter(({ series }) => series.some(wanted));
}

function machineCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const changed = cases.filter(({ machineChanges }) => machineChanges.length > 0);
  return groupBy(changed, (one) => one.subject.hardware + describeChanges(one.machineChanges)).map((same) => {
    const [{ subject, machineChanges }] = same as [CaseComparison];
    const lead = `On ${quote(subject.hardware)}, ${describeChanges(machineChanges)} since the baseline`;
    return same.every((one) => one.subject.paired)
      ? { level: 'note', text: `${lead}, so every case was paired.` }
      : { level: 'warning', text: `${lead}, so a change may not be the code's.` };
  });
}

const HOW_TO_PAIR = 'To turn pairing on, set `build`, or `pairing: auto` if nothing needs building.';

function excusedByMachine(cases: readonly CaseComparison[]): Caveat[] {
  const excused = having(
    cases,
    (one) => !one.pairedTest && one.historyTest?.outcome === 'worse' && one.test?.outcome === 'unsure',
  );
  const changeOf = ({ runs, subject }: CaseComparison): string => describeChanges(unseenSetup(runs, subject.machine));
  return groupBy(excused.filter(changeOf), changeOf).map((same) => {
    const change = changeOf(same[0] as CaseComparison);
    const advice = same.some(({ subject }) => subject.pairingMode) ? '' : ` ${HOW_TO_PAIR}`;
    const text = `Worse than the baseline on ${runnersOf(same)}, where ${change}: ${casesOf(same)}. Only pairing can tell that from the code.${advice}`;
    return { level: 'warning', text, inconclusive: `worse than the baseline, but ${change}` };
  });
}

function unpairedCaveats(cases: readonly CaseComparison[], hasHistory: boolean): Caveat[] {
  const unpaired = cases.filter(({ subject, failure }) => subject.unpaired && !failure);
  return groupBy(unpaired, ({ subject }) => subject.unpaired).map((same) => {
    // The base is not expected to run a case that this PR adds.
    const expected = hasHistory && same.every(({ past }) => !past);
    const text = `Not confirmed beside the base commit (${casesOf(same)}, on ${runnersOf(same)}): ${same[0]?.subject.unpaired}.`;
    if (expected) return { level: 'note', text };
    // With `always`, or a base that the user named, the history alone earns no green tick.
    const required = same.filter(({ subject }) => subject.pairingMode === 'always').length;
    return { level: 'warning', text, ...(required > 0 && { inconclusive: `${count(required, 'case')} not paired` }) };
  });
}

function unconfirmedReds(cases: readonly CaseComparison[]): Caveat[] {
  const reds = having(
    cases.filter(({ subject }) => subject.launchable && !subject.unpaired),
    ({ series, test, pairedTest }) => test?.outcome === 'worse' && !pairedTest && !series.exact,
  );
  if (reds.length === 0) return [];
  const whyUnconfirmed = having(reds, ({ test, pairs }) => test?.outcome === 'worse' && !!pairs)[0]
    ? 'Its pairs were too few to decide: raise `max-pairs`.'
    : 'The base commit gave no value to compare it with.';
  const advice = reds.some(({ subject }) => subject.pairingMode) ? whyUnconfirmed : HOW_TO_PAIR;
  const text = `Unconfirmed: compared with the history alone, and a slow job on ${runnersOf(reds)} would look the same. ${advice}`;
  return [{ level: 'warning', text }];
}

function undecidedPairs(cases: readonly CaseComparison[]): Caveat[] {
  const isOpen = ({ pairedTest, test }: SeriesComparison): boolean => !!pairedTest && test?.outcome === 'unsure';
  const open = having(cases, isOpen);
  const noises = open.flatMap(({ series }) => series.filter(isOpen).flatMap(({ test }) => test?.noise ?? []));
  if (open.length === 0) return [];
  const noisy = having(open, ({ pairedTest }) => pairedTest?.result.outcome === 'too-noisy').length > 0;
  const noise = noises.length > 0 ? ` Pairs vary by about ${Math.round(100 * Math.log(median(noises)))}% there.` : '';
  const advice = noisy
    ? 'Stop other work on it, lengthen the benchmark, or raise the threshold.'
    : 'Raise `max-pairs`, or `budget` if that ended them.';
  return [
    {
      level: 'warning',
      text: `Pairs on ${runnersOf(open)} could not decide ${casesOf(open)}.${noise} ${advice}`,
      inconclusive: `${count(open.length, 'case')} ${noisy ? 'too noisy to decide' : 'undecided'}`,
    },
  ];
}

/** The pairs cleared it, but with a base that is twice the limit from the baseline, and worse than any recent run. */
function hasImplausibleBase({ samples, historyTest, pairedTest }: SeriesComparison): boolean {
  if (!samples || !historyTest || pairedTest?.outcome !== 'same') return false;
  const worseThan = (value: number): number => slowdownRatio(pairedTest.baseline, value, samples.better);
  const recent = present(samples.history.slice(-NOISE_RUNS));
  const sinceStep = present(samples.history.slice(Math.max(0, ...samples.steps)));
  const usual = sinceStep.length < recent.length ? sinceStep : recent;
  return (
    worseThan(historyTest.baseline) > historyTest.limit ** 2 &&
    usual.every((value) => worseThan(value) > samples.threshold)
  );
}

function implausibleBases(cases: readonly CaseComparison[], role: Role): Caveat[] {
  const unexplained = cases.filter(
    ({ subject, machineChanges, reconfigured }) =>
      (!subject.paired?.verified || reconfigured) && machineChanges.length === 0,
  );
  const doubted = having(unexplained, hasImplausibleBase);
  const [first] = doubted;
  if (!first) return [];
  const recorded = first.runs.at(-1)?.commit ?? '';
  const since =
    recorded && recorded !== first.subject.paired?.commit
      ? ` (or a commit since ${quote(shortCommit(recorded))} is)`
      : '';
  const whose = role === 'pr' ? "this PR's" : "this commit's";
  const shared = doubted.some(({ reconfigured }) => reconfigured)
    ? `the config changed since the baseline, and both sides ran ${whose} version of it`
    : `both sides ran ${whose} code, through an install or a path that \`build\` does not replace`;
  return [
    {
      level: 'warning',
      text: `The base commit is far slower than its history too, in ${casesOf(doubted)}. Either ${runnersOf(doubted)} is slow today${since}, or ${shared}.`,
      inconclusive: 'the base is far slower than its history too',
    },
  ];
}

/** An exact series, such as a size, that is worse than its history on both sides. No host explains that. */
function exactOnBothSides(cases: readonly CaseComparison[]): Caveat[] {
  const doubted = having(
    cases,
    ({ series, historyTest, pairedTest }) =>
      !!series.exact && historyTest?.outcome === 'worse' && pairedTest?.outcome === 'same',
  );
  if (doubted.length === 0) return [];
  const text = `An exact value, such as a size, is worse than its history on the base commit too, in ${casesOf(doubted)}. Either a tool or a commit since the baseline changed it, or both sides measured one file, which \`build\` does not make.`;
  return [{ level: 'warning', text, inconclusive: 'the base is worse than its history too' }];
}

export function confirmationCaveats(cases: readonly CaseComparison[], role: Role): Caveat[] {
  const hasHistory = cases.some(({ past }) => past);
  return [
    ...unpairedCaveats(cases, hasHistory),
    ...(role === 'pr' ? unconfirmedReds(cases) : []),
    ...excusedByMachine(cases),
    ...undecidedPairs(cases),
    ...implausibleBases(cases, role),
    ...exactOnBothSides(cases),
    ...machineCaveats(cases),
  ];
}
