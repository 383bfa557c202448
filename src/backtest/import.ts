import { KEPT_RUNS, realign } from '../baseline/merge-case.ts';
import type { Suite } from '../config/config.ts';
import { InputError } from '../model/errors.ts';
import type { CaseHistory, History, RecordedRun, Track } from '../model/history.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import type { DataJs } from './data-js.ts';

/** Turns a data.js into the history that this config would have recorded, so that its next run continues each series. */

/** By that action's `tool`: the series as our reader of the same tool's output gives it. */
const AS_READ = new Map<string, (track: Track) => Track>([
  ['customSmallerIsBetter', (track) => track],
  ['customBiggerIsBetter', (track) => track],
  ['googlecpp', (track) => ({ ...track, metric: 'real_time' })],
  [
    'pytest',
    // It keeps the rounds a second, which is one over the mean.
    (track) => ({ ...track, metric: 'mean', unit: 's', better: 'lower', values: track.values.map(reciprocal) }),
  ],
]);

function reciprocal(value: number | null): number | null {
  return value ? 1 / value : null;
}

/** By the id in the file. The suites that measured one commit share a run, whose id a second import finds again. */
function runsByCommit({ runs, cases }: History, source: string): Map<string, RecordedRun> {
  const byId = new Map(runs.map((run) => [run.id, run]));
  const shared = new Map<string, RecordedRun>();
  for (const item of cases) {
    const times = new Map<string, number>();
    for (const run of item.runs.flatMap((id) => byId.get(id) ?? [])) {
      const commit = run.commit.trim().toLowerCase();
      if (!/^[0-9a-f]{0,64}$/.test(commit))
        throw new InputError(
          `${source}: the commit id ${quote(run.commit)} of ${quote(item.suite)} is not one of git's.`,
        );
      times.set(commit, (times.get(commit) ?? 0) + 1);
      const id = `import-${commit}-${times.get(commit)}`;
      if (!shared.has(id)) shared.set(id, { ...run, id, commit });
      byId.set(run.id, shared.get(id) ?? run);
    }
  }
  return byId;
}

export interface Imported {
  /** Every run in the file. */
  whole: History;
  /** The latest runs of each case, as many as a baseline keeps. */
  recent: History;
  caveats: Caveat[];
}

export function importDataJs({ history, tools, caveats }: DataJs, suites: readonly Suite[], source: string): Imported {
  const given = history.cases.filter(({ tracks }) => tracks.length > 0);
  if (given.length === 0) throw new InputError(`${source} has no results, so there is nothing to import.`);
  const renamed = runsByCommit({ ...history, cases: given }, source);
  const used = new Set(given.flatMap((item) => item.runs.flatMap((id) => renamed.get(id) ?? [])));
  const runs = [...used].sort((a, b) => a.time.localeCompare(b.time));
  const warnings: string[] = [];

  const cases = given.map((item): CaseHistory => {
    const suite =
      given.length === 1 && suites.length === 1 ? suites[0] : suites.find(({ name }) => name === item.suite);
    const tool = tools.get(item.suite) ?? '';
    const asRead = AS_READ.get(tool);
    const apart = `New runs will not continue the history of ${quote(item.suite)}`;
    const names = listSome(suites.map(({ name }) => quote(name)));
    if (!suite && suites.length > 0)
      warnings.push(`${apart} until the config has a suite of that name. It has ${names}.`);
    else if (suite && suite.cells.length > 1)
      warnings.push(`${apart}, since the suite ${quote(suite.name)} has a matrix.`);
    else if (!asRead) warnings.push(`${apart} unless it gives that action's custom JSON: its tool was ${quote(tool)}.`);
    const ids = item.runs.map((id) => renamed.get(id)?.id ?? id);
    const own = new Set(ids);
    const params = (suite?.cells.length === 1 && suite.cells[0]) || {};
    const tracks = asRead ? item.tracks.map(asRead) : item.tracks;
    const order = runs.map(({ id }) => id).filter((id) => own.has(id));
    return realign({ suite: suite?.name ?? item.suite, params, runs: ids, tracks }, order);
  });

  const latest = cases.map((item) => {
    const kept = realign(item, item.runs.slice(-KEPT_RUNS));
    return { ...kept, tracks: kept.tracks.filter(({ values }) => values.some((value) => value !== null)) };
  });
  const kept = new Set(latest.flatMap((item) => item.runs));
  return {
    whole: { ...history, runs, cases },
    recent: { ...history, runs: runs.filter(({ id }) => kept.has(id)), cases: latest },
    caveats: [...warnings.map((text): Caveat => ({ level: 'warning', text })), ...caveats],
  };
}
