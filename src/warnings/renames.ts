import { closest } from 'fastest-levenshtein';
import type { CaseComparison, CaseSamples } from '../compare/case.ts';
import { groupBy } from '../model/groups.ts';
import type { Baseline, CaseHistory } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import { caseKey, describeCase, type Params, paramsKey } from '../model/params.ts';
import type { FormerName } from '../model/renames.ts';
import type { Caveat } from '../model/run.ts';
import { latestTracks, seriesKey } from '../model/series.ts';
import { quote } from '../model/text.ts';

/** New cases that look like removed ones under another name. They are only named: a guess must not pick a baseline. */

type Named = Pick<CaseHistory, 'suite' | 'params'>;

/** The keys of its parameters with each axis left out in turn, after that axis' name if `named`. */
function withoutEachAxis({ params }: Named, named = false): string[] {
  return Object.keys(params).map((axis) => {
    const { [axis]: _, ...rest } = params;
    return `${named ? axis : ''}\0${paramsKey(rest)}`;
  });
}

const whole = ({ params }: Named): string[] => [`\0${paramsKey(params)}`];
const valuesOnly = ({ params }: Named): string[] => [JSON.stringify(Object.values(params).map(String).sort())];
const oneValueApart = (item: Named): string[] => withoutEachAxis(item, true);

/** The keys under which a new case and a removed one meet, the closest likeness first. */
const LIKENESSES: [ofNew: (item: Named) => string[], ofRemoved: (item: Named) => string[]][] = [
  [whole, whole],
  [valuesOnly, valuesOnly],
  [withoutEachAxis, whole],
  [whole, withoutEachAxis],
  [oneValueApart, oneValueApart],
];

/** Gives each removed case at most one new one, which has a series of it. A likeness within one suite goes first. */
function matchUp(added: readonly CaseSamples[], removed: readonly CaseHistory[]): Map<CaseSamples, CaseHistory> {
  const matches = new Map<CaseSamples, CaseHistory>();
  const open = new Set(removed);
  for (const inSuite of [true, false]) {
    for (const [ofNew, ofRemoved] of LIKENESSES) {
      const keys = (item: Named, of: typeof ofNew): string[] =>
        of(item).map((key) => (inSuite ? item.suite : '') + key);
      const byKey = new Map<string, Set<CaseHistory>>();
      for (const item of open)
        for (const key of keys(item, ofRemoved)) byKey.set(key, (byKey.get(key) ?? new Set()).add(item));
      for (const subject of added.filter((one) => !matches.has(one))) {
        const former = keys(subject, ofNew)
          .flatMap((key) => byKey.get(key)?.values().next().value ?? [])
          .find((item) => latestTracks(item).some((track) => subject.series.has(seriesKey(track))));
        if (!former) continue;
        matches.set(subject, former);
        open.delete(former);
        for (const key of keys(former, ofRemoved)) byKey.get(key)?.delete(former);
      }
    }
  }
  return matches;
}

/** The `was` that turns each new case into its removed one. */
function formerNameOf(matches: readonly [Named, Named][]): FormerName {
  const was: Required<Omit<FormerName, 'suite' | 'benchmarks'>> = { axes: {}, values: {}, added: {}, dropped: {} };
  for (const [{ params: now }, { params: old }] of matches) {
    const gone: Params = Object.fromEntries(Object.entries(old).filter(([axis]) => !(axis in now)));
    for (const [axis, value] of Object.entries(now)) {
      const before = old[axis];
      const renamed = Object.keys(gone).find((name) => String(gone[name]) === String(value));
      if (before !== undefined) {
        if (String(before) !== String(value)) was.values[axis] = { ...was.values[axis], [String(value)]: before };
      } else if (renamed) {
        was.axes[axis] = renamed;
        delete gone[renamed];
      } else was.added[axis] ??= value;
    }
    was.dropped = { ...gone, ...was.dropped };
  }
  const [now, old] = matches[0] ?? [];
  const filled = Object.entries(was).filter(([, names]) => Object.keys(names).length > 0);
  return { ...(old?.suite !== now?.suite && { suite: old?.suite }), ...Object.fromEntries(filled) };
}

/** `known` has the `caseKey` of each case in the config, and of each that it names as a former one. */
export function likelyRenames(
  cases: readonly CaseComparison[],
  baselines: readonly Baseline[],
  known: readonly string[],
): Caveat[] {
  const declared = new Set(known);
  return baselines.flatMap(({ hardware, history }) => {
    const added = cases.flatMap(({ subject, past }) => (!past && subject.hardware === hardware ? subject : []));
    const removed = (added[0] && history?.cases.filter((item) => !item.retired && !declared.has(caseKey(item)))) ?? [];
    const matches = removed.length > 0 ? matchUp(added, removed) : [];
    return groupBy(matches, ([now, old]) => `${now.suite}\0${old.suite}`).map((same): Caveat => {
      const [now, old] = same[0] as [Named, Named];
      const more = same.length > 1 ? `, like ${count(same.length - 1, 'more case')}` : '';
      const was = JSON.stringify(formerNameOf(same)).replaceAll('`', "'");
      const text = `${quote(describeCase(now))} has no history, and looks like ${quote(describeCase(old))} renamed${more}. If so, add \`was: ${was}\` to the suite ${quote(now.suite)}, and it keeps that history.`;
      return { level: 'warning', text };
    });
  });
}

/** Each pair of names is measured, so more than this many are left to the reader. */
const MAX_RENAMES = 200;

/** Matches each benchmark that is gone with the new one of the nearest name that gives one of its metrics. */
export function renamedBenchmarks(cases: readonly CaseComparison[]): Caveat[] {
  // The parameters of a test stay behind its name.
  const stem = ({ benchmark }: { benchmark: string }): string => benchmark.replace(/\[.*/s, '');
  return cases.flatMap(({ subject, past, series, unmeasured, failure }): Caveat[] => {
    if (series.every(({ track }) => track)) return [];
    const [before, now] = [latestTracks(past), [...subject.series.values()]];
    const [old, present] = [new Set(before.map(stem)), new Set([...now, ...unmeasured].map(stem))];
    const gone = groupBy(
      before.filter((track) => stem(track) && !present.has(stem(track))),
      stem,
    );
    let added = now.filter((one) => stem(one) && !old.has(stem(one)));
    const benchmarks: Record<string, string> = {};
    for (const tracks of failure || gone.length > MAX_RENAMES ? [] : gone) {
      const [former = ''] = tracks.map(stem);
      const alike = added.filter(({ metric }) => tracks.some((track) => track.metric === metric)).map(stem);
      if (alike.length === 0) continue;
      const name = closest(former, [...new Set(alike)]);
      benchmarks[name] = former;
      added = added.filter((one) => stem(one) !== name);
    }
    const [name, ...others] = Object.keys(benchmarks);
    if (!name) return [];
    const more = others.length > 0 ? `, like ${count(others.length, 'more benchmark')}` : '';
    const was = JSON.stringify({ benchmarks }).replaceAll('`', "'");
    const text = `${quote(name)} has no history, and looks like ${quote(benchmarks[name] ?? '')} renamed${more}. If so, add \`was: ${was}\` to the suite ${quote(subject.suite)}, and it keeps that history.`;
    return [{ level: 'warning', text }];
  });
}
