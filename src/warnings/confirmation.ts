import type { CaseComparison } from '../compare/case.ts';
import { describeChanges, unseenSetup } from '../compare/machine.ts';
import { pairedOf } from '../compare/reference.ts';
import type { SeriesComparison } from '../compare/series.ts';
import { groupBy } from '../model/groups.ts';
import { count, median, present } from '../model/numbers.ts';
import { describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { describeNumber, listSome, quote } from '../model/text.ts';
import { slowdownRatio } from '../model/units.ts';
import { NOISE_RUNS } from '../stats/history.ts';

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

function isWorse({ series }: CaseComparison): boolean {
  return series.some(({ test }) => test?.outcome === 'worse');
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
    (one) => one.test?.method === 'history' && one.historyTest?.outcome === 'worse' && one.test.outcome === 'unsure',
  );
  const changeOf = ({ runs, subject }: CaseComparison): string => describeChanges(unseenSetup(runs, subject.machine));
  return groupBy(excused.filter(changeOf), changeOf).map((same) => {
    const change = changeOf(same[0] as CaseComparison);
    const advice = same.some(({ subject }) => subject.pairingMode) ? '' : ` ${HOW_TO_PAIR}`;
    const text = `Worse than the baseline on ${runnersOf(same)}, where ${change}: ${casesOf(same)}. Only pairing can tell that from the code.${advice}`;
    return { level: 'warning', text, inconclusive: `worse than the baseline, but ${change}` };
  });
}

function isLeftToRed({ unpaired }: CaseComparison['subject']): boolean {
  return unpaired?.kind === 'run-is-red';
}

/** Whoever accepts the red must see which other cases look slow. */
function leftToRed(cases: readonly CaseComparison[]): Caveat[] {
  const slow = cases
    .filter((one) => isLeftToRed(one.subject) && !isWorse(one))
    .flatMap(({ subject, series }) =>
      series
        .flatMap(({ series: { metric }, gate: { better }, test }) => {
          const ratio = test?.outcome === 'unsure' && better && slowdownRatio(test.current, test.baseline, better);
          return ratio && ratio > test.limit ? { subject, metric, ratio } : [];
        })
        .sort((a, b) => b.ratio - a.ratio)
        .slice(0, 1),
    )
    .sort((a, b) => b.ratio - a.ratio)
    .map(({ subject, metric, ratio }) => {
      const size = describeNumber(Math.round(100 * (ratio - 1)));
      return `${quote(describeCase(subject))} (${quote(metric)}, ${size}%)`;
    });
  const text = `These look worse too, and were not decided, as the run was red already: ${listSome(slow, 8)}.`;
  return slow.length > 0 ? [{ level: 'warning', text }] : [];
}

function unpairedCaveats(cases: readonly CaseComparison[], hasHistory: boolean): Caveat[] {
  const unpaired = cases.filter(({ subject, failure }) => subject.unpaired && !failure && !isLeftToRed(subject));
  return groupBy(unpaired, ({ subject }) => subject.unpaired?.reason).map((same) => {
    const { reason, kind } = same[0]?.subject.unpaired ?? {};
    // The base is not expected to run a case that this PR adds, and a first run has none.
    const expected = (hasHistory || kind === 'no-base') && same.every(({ past }) => !past);
    const text = `Not confirmed beside the base commit (${casesOf(same)}, on ${runnersOf(same)}): ${reason}.`;
    if (expected) return { level: 'note', text };
    // With `always`, or a base that is newer than the history, the history alone earns no green tick.
    const required = same.filter(({ subject }) => subject.pairingMode === 'always' || subject.baseUnmeasured).length;
    return { level: 'warning', text, ...(required > 0 && { inconclusive: `${count(required, 'case')} not paired` }) };
  });
}

function unconfirmedReds(cases: readonly CaseComparison[]): Caveat[] {
  const reds = having(
    cases.filter(({ subject }) => subject.launchable && !subject.unpaired),
    ({ series, test }) => test?.outcome === 'worse' && test.method === 'history' && !series.exact,
  );
  if (reds.length === 0) return [];
  const whyUnconfirmed = having(reds, ({ test, pairs }) => test?.outcome === 'worse' && !!pairs)[0]
    ? 'Its pairs ended before they could decide.'
    : 'The base commit gave no value to compare it with.';
  const advice = reds.some(({ subject }) => subject.pairingMode) ? whyUnconfirmed : HOW_TO_PAIR;
  const text = `Unconfirmed: compared with the history alone, and a slow job on ${runnersOf(reds)} would look the same. ${advice}`;
  return [{ level: 'warning', text }];
}

const UNDECIDED = [
  {
    findings: ['too-noisy'],
    state: 'too noisy to decide',
    advice: 'Stop other work on it, lengthen the benchmark, or raise the threshold.',
  },
  {
    findings: ['undecided', 'likely-worse'],
    state: 'undecided',
    advice: 'Raise `max-pairs`, or `budget` if that ended them.',
  },
  { findings: ['too-few-digits'], state: 'undecided', advice: 'Print more digits, or lengthen the benchmark.' },
  { findings: ['too-few-answers'], state: 'with fewer right answers', advice: 'Give `expect` to more prompts.' },
];

/** A case that is red is not also called undecided, and nor is one that the red of another cut short. */
function undecidedPairs(cases: readonly CaseComparison[]): Caveat[] {
  const others = cases.filter((one) => !isLeftToRed(one.subject) && !isWorse(one));
  return UNDECIDED.flatMap(({ findings, state, advice }): Caveat[] => {
    const isOpen = ({ test }: SeriesComparison): boolean =>
      test?.outcome === 'unsure' && findings.includes(pairedOf(test)?.finding ?? '');
    const open = having(others, isOpen);
    const noises = open.flatMap(({ series }) => series.filter(isOpen).flatMap(({ test }) => test?.noise ?? []));
    const percent = Math.round(100 * Math.log(median(noises)));
    const noise = percent > 1 ? ` Pairs vary by about ${percent}% there.` : '';
    const text = `Pairs on ${runnersOf(open)} could not decide ${casesOf(open)}.${noise} ${advice}`;
    return open.length > 0 ? [{ level: 'warning', text, inconclusive: `${count(open.length, 'case')} ${state}` }] : [];
  });
}

function differingBuilds(cases: readonly CaseComparison[], role: Role): Caveat[] {
  const differs = ({ test }: SeriesComparison): boolean => pairedOf(test)?.finding === 'builds-differ';
  const hit = cases.flatMap(({ series }) => series.filter(differs));
  if (hit.length === 0) return [];
  const size = Math.round(100 * Math.expm1(median(hit.map(({ learned }) => learned?.buildNoise ?? 0))));
  const text = `Builds of the baseline branch differ among themselves by about ${size}%, as cached autotuning makes them, so a change of that size is no regression: ${casesOf(having(cases, differs))}. To gate it, give both sides one tuning, or tune afresh at each start.`;
  const hides = role === 'pr' && hit.some(({ test }) => test?.outcome === 'unsure');
  return [{ level: 'warning', text, ...(hides && { inconclusive: `builds differ by about ${size}%` }) }];
}

/** The pairs cleared it, but with a base that is twice the limit from the baseline, and worse than any recent run. */
function hasImplausibleBase({ samples, historyTest, test }: SeriesComparison): boolean {
  if (!samples || !historyTest || pairedOf(test)?.outcome !== 'same') return false;
  const worseThan = (value: number): number => slowdownRatio(test?.baseline ?? 0, value, samples.better);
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
    ({ subject, machineChanges }) =>
      !subject.paired?.verified && !subject.baseUnmeasured && machineChanges.length === 0,
  );
  const doubted = having(unexplained, hasImplausibleBase);
  if (doubted.length === 0) return [];
  const whose = role === 'pr' ? "this PR's" : "this commit's";
  const text = `The base commit is far slower than its history too, in ${casesOf(doubted)}. Either ${runnersOf(doubted)} is slow today, or both sides ran ${whose} code, through an install or a path that \`build\` does not replace.`;
  return [{ level: 'warning', text, inconclusive: 'the base is far slower than its history too' }];
}

/** An exact series, such as a size, that is worse than its history on both sides. No host explains that. */
function exactOnBothSides(cases: readonly CaseComparison[]): Caveat[] {
  const doubted = having(
    cases.filter(({ subject }) => !subject.baseUnmeasured),
    ({ series, historyTest, test }) =>
      !!series.exact && historyTest?.outcome === 'worse' && pairedOf(test)?.outcome === 'same',
  );
  if (doubted.length === 0) return [];
  const text = `An exact value, such as a size, is worse than its history on the base commit too, in ${casesOf(doubted)}. Either a tool changed it, or both sides measured one file, which \`build\` does not make.`;
  return [{ level: 'warning', text, inconclusive: 'the base is worse than its history too' }];
}

export function confirmationCaveats(cases: readonly CaseComparison[], role: Role): Caveat[] {
  const hasHistory = cases.some(({ past }) => past);
  return [
    ...leftToRed(cases),
    ...unpairedCaveats(cases, hasHistory),
    ...(role === 'pr' ? unconfirmedReds(cases) : []),
    ...excusedByMachine(cases),
    ...undecidedPairs(cases),
    ...differingBuilds(cases, role),
    ...implausibleBases(cases, role),
    ...exactOnBothSides(cases),
    ...machineCaveats(cases),
  ];
}
