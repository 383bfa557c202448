import type { CaseComparison } from '../compare/case.ts';
import { fallbackOf } from '../compare/devices.ts';
import type { DigestComparison } from '../compare/digests.ts';
import { describeFailsToo } from '../compare/failures.ts';
import { failureLine } from '../model/failure.ts';
import { groupBy } from '../model/groups.ts';
import { count } from '../model/numbers.ts';
import { describeCase, joinParams } from '../model/params.ts';
import type { Caveat } from '../model/run.ts';
import { describeSeries } from '../model/series.ts';
import { listSome, quote } from '../model/text.ts';

/** Warnings about whole cases: their output, their failures, their device and their readers. */

export function digestCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const about = (
    wanted: DigestComparison['outcome'],
    level: Caveat['level'],
    text: (names: string) => string,
  ): Caveat[] => {
    const names = cases.flatMap(({ subject, digests, failure }) =>
      digests
        .filter((one) => !failure && one.outcome === wanted && one.level !== 'info')
        .map(({ benchmark, params }) =>
          quote(describeCase({ ...subject, benchmark, params: joinParams(subject.params, params) })),
        ),
    );
    return names.length > 0 ? [{ level, text: text(listSome(names)) }] : [];
  };
  return [
    ...about(
      'differs',
      'warning',
      (names) =>
        `The output changed in ${names}: its \`digest\` differs from the base's at the same seed. Check that the answers are still right.`,
    ),
    ...about(
      'unproven',
      'note',
      (names) => `The \`digest\` of ${names} is not the baseline's, but one run cannot tell whether it ever repeats.`,
    ),
  ];
}

export function failsTooCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const broken = cases.filter(({ failsToo }) => failsToo !== undefined);
  return groupBy(broken, ({ failsToo, subject }) => `${failsToo} ${!subject.baseCheck}`).map((same) => {
    const [{ failsToo = '', failure, subject }] = same as [CaseComparison];
    const names = listSome(same.map((one) => quote(describeCase(one.subject))));
    const text = `Not compared, as it ${describeFailsToo(failsToo)}: ${names}. In this run: ${failure && failureLine(failure)}`;
    // Both sides ran in this job, so a fault that they share may still be the PR's, such as a package that it upgrades.
    const inconclusive = subject.baseCheck && `${count(same.length, 'case')} failed on the base too`;
    return { level: 'warning', text, ...(inconclusive && { inconclusive }) };
  });
}

/** The benchmarks that gave no values, and are no error. */
export function unmeasuredCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const all = cases.flatMap(({ subject, unmeasured }) =>
    unmeasured.flatMap(({ benchmark, params, outcome, reason, broken }) => {
      const name = describeCase({ ...subject, benchmark, params: joinParams(subject.params, params) });
      return broken ? [] : { outcome, text: `${quote(name)} (${reason})` };
    }),
  );
  return groupBy(all, ({ outcome }) => outcome).map((same): Caveat => {
    const names = listSome(same.map(({ text }) => text));
    if (same[0]?.outcome === 'skipped') return { level: 'note', text: `Skipped, and so not compared: ${names}.` };
    return { level: 'warning', text: `Failed, and not compared, as it ${describeFailsToo('')}: ${names}.` };
  });
}

/** For a run on a baseline branch. */
export function fallbackCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const found = cases.flatMap((one) => {
    const fallback = !one.failure && fallbackOf(one);
    return fallback ? [{ ...fallback, name: quote(describeCase(one.subject)) }] : [];
  });
  return groupBy(found, ({ change, meant }) => change + meant).map((same) => {
    const outcome = same[0]?.meant
      ? 'The config changed with it, so this is the new baseline.'
      : 'This is not recorded, or PRs would be held to it. If it is meant, name this commit in `history.restart`, or state it in the `settings` of the suite.';
    const names = listSome(same.map(({ name }) => name));
    return { level: 'warning', text: `Fell back from a GPU to the CPU in ${names}: ${same[0]?.change}. ${outcome}` };
  });
}

export function upgradeCaveats(cases: readonly CaseComparison[]): Caveat[] {
  const names = new Set(cases.flatMap(({ upgrade }) => upgrade?.superseded.map(describeSeries) ?? []));
  const text = `An earlier release recorded the baseline, and read the results differently. Not compared, as it is no longer read under that name: ${listSome([...names])}. The baseline branch's next run starts the new series.`;
  return names.size > 0 ? [{ level: 'note', text }] : [];
}
