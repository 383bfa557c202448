import { emptyHistory } from '../../baseline/merge.ts';
import { selectHistory } from '../../baseline/select.ts';
import { type Store, unreadable } from '../../baseline/store.ts';
import { slug } from '../../baseline/stored.ts';
import { messageOf } from '../../model/errors.ts';
import type { Baseline, History } from '../../model/history.ts';
import { caseKey } from '../../model/params.ts';
import type { Caveat } from '../../model/run.ts';
import { quote } from '../../model/text.ts';
import { unmeasuredOf } from '../target.ts';
import { findHistory, type HistoryLookup, historyInCache } from './read.ts';
import { runTrust, SearchLimitError } from './search.ts';
import type { BaselineArtifacts, StoreContext } from './source.ts';
import { writeHistory } from './write.ts';
import { keepYear } from './year.ts';

/** Baselines as artifacts, one for each `name` input, branch and hardware key, with a second copy in the cache. */
export function artifactStore(access: StoreContext, name: string): Store {
  const { api, ancestry, job, target } = access;
  const namePrefix = `perf-baseline-${slug(name, target.branch)}-`;
  const trusted = runTrust(api);
  const sourceOf = (hardware: string): BaselineArtifacts => ({
    ...access,
    hardware,
    name: namePrefix + slug(hardware),
    namePrefix,
    trusted,
  });
  const isOwn = (run: string): boolean => run.startsWith(`${job.runId}-`);
  /** What a recording builds on. */
  const starts = new Map<string, History>();
  const kept: Required<Store>['recorded'] = { entries: [], years: [] };

  async function find(hardware: string, caveats: Caveat[]): Promise<HistoryLookup> {
    const found = await findHistory(sourceOf(hardware), caveats);
    starts.set(hardware, found.history ? found.history : { ...emptyHistory(hardware), absorbed: found.corrupt ?? [] });
    return found;
  }

  async function load(hardware: string): Promise<Baseline> {
    const caveats: Caveat[] = [];
    try {
      const found = await find(hardware, caveats);
      if (!found.history) return { hardware, state: found.state, others: found.others, unmeasured: 0, caveats };
      // A re-run is not compared with its own earlier attempt.
      const before = found.history.runs.find(({ id }) => isOwn(id))?.id;
      const recorded = new Set(found.history.cases.filter(({ runs }) => before && runs.some(isOwn)).map(caseKey));
      const { history } = selectHistory(found.history, { before });
      const { failures } = history;
      if (history.runs.length === 0)
        return { hardware, state: 'first-run', failures, unmeasured: 0, caveats, recorded };
      // The nearest artifact may be from a run in which every case failed.
      const sinceMeasured =
        failures && !before ? await ancestry.distance(history.runs.at(-1)?.commit ?? '') : undefined;
      const unmeasured = await unmeasuredOf(target, sinceMeasured ?? found.unmeasured);
      return { hardware, state: 'found', history, failures, unmeasured, caveats, recorded };
    } catch (error) {
      return unreadable(hardware, `The baseline of ${quote(hardware)} could not be read. ${messageOf(error)}`);
    }
  }

  async function record(entry: History): Promise<Caveat[]> {
    const { hardware } = entry;
    // A run that was cancelled, or had no healthy launch, has nothing to tell a PR.
    if (entry.runs.length === 0 && !entry.failures?.some(({ kind }) => kind)) return [];
    const source = sourceOf(hardware);
    // A history that is there but out of reach is never started again: it is read now, or this run is not recorded.
    if (!starts.has(hardware)) {
      await find(hardware, []).catch(async (error) => {
        if (!(error instanceof SearchLimitError)) throw error;
        starts.set(hardware, (await historyInCache(source)) ?? emptyHistory(hardware));
      });
    }
    const start = starts.get(hardware) ?? emptyHistory(hardware);
    const caveats = await writeHistory(source, start, entry);
    const stepped = entry.cases.some(({ tracks }) => tracks.some(({ steps }) => steps.length > 0));
    const year = await keepYear(source, start, { stepped });
    kept.entries.push(entry);
    if (year) kept.years.push(year);
    return caveats;
  }

  const keepCulprits: Required<Store>['keepCulprits'] = (hardware, culprits) =>
    keepYear(sourceOf(hardware), starts.get(hardware) ?? emptyHistory(hardware), { stepped: true, culprits });

  return { load, record, keepCulprits, recorded: kept, lineage: () => ancestry.lineage(3) };
}
