import type { RecordedRun } from '../model/history.ts';

/** Runs go in the order of their commits. A `lineage` lists commits newest first, and may lack any of them. */

/** The runs of the commits that `lineage` has, sorted among themselves. The others stay where they are. */
export function sortRuns(runs: readonly RecordedRun[], lineage: readonly string[]): RecordedRun[] {
  const ages = new Map(lineage.map((commit, age) => [commit, age]));
  const known = runs
    .filter((run) => ages.has(run.commit))
    .sort((a, b) => (ages.get(b.commit) ?? 0) - (ages.get(a.commit) ?? 0));
  return runs.map((run) => (ages.has(run.commit) && known.shift()) || run);
}

/**
 * Shallow clones of commits that are not neighbours have only the commits' dates in common. A date that lies after
 * both runs is wrong, and would keep its commit the latest for good.
 */
function isDatedLater(other: RecordedRun, run: RecordedRun): boolean {
  const { committed } = other;
  if (!committed || !run.committed) return false;
  return committed > run.committed && (committed <= other.time || committed <= run.time);
}

/** Where a run belongs: after its ancestors and earlier runs of its commit, before its descendants, or else last. */
export function placeOf(run: RecordedRun, runs: readonly RecordedRun[], lineage: readonly string[]): number {
  const ages = new Map(lineage.map((commit, age) => [commit, age]));
  const follows = (a: RecordedRun, b: RecordedRun): boolean =>
    a.parents?.includes(b.commit) || (ages.get(a.commit) ?? Infinity) < (ages.get(b.commit) ?? -1);
  const first = runs.findLastIndex((other) => other.commit === run.commit || follows(run, other)) + 1;
  const descendant = runs.findIndex((other, index) => index >= first && follows(other, run));
  const last = descendant < 0 ? runs.length : descendant;
  return Math.max(first, runs.slice(0, last).findLastIndex((other) => !isDatedLater(other, run)) + 1);
}

/** Every run of both lists, once. Each list keeps its own order as far as `runs` allows. */
export function joinRuns(
  runs: readonly RecordedRun[],
  more: readonly RecordedRun[],
  lineage: readonly string[],
): RecordedRun[] {
  const joined = [...runs];
  let end = joined.length;
  for (const run of more.toReversed()) {
    const known = joined.findIndex(({ id }) => id === run.id);
    end = known >= 0 ? known : placeOf(run, joined.slice(0, end), lineage);
    if (known < 0) joined.splice(end, 0, run);
  }
  return joined;
}
