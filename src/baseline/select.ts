import type { CaseHistory, History, RecordedRun } from '../model/history.ts';
import { caseKey, joinParams } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { type Selector, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { realign } from './merge-case.ts';
import { sortRuns } from './order.ts';

/** The config's `history`. The stored history keeps everything, so a correction can be taken back. */
export interface Corrections {
  ignore: string[];
  restart: (Selector & { commit: string })[];
  /** Places a `restart` commit that no run measured. Newest first. */
  lineage: readonly string[];
  role: Role;
}

/** Which part of a history a run is compared with. The cuts apply in this order. */
export interface Selection {
  /** Commits, newest first. Sorts their runs, which the first release stored by its runners' clocks. */
  order?: readonly string[];
  /** Commits, newest first. Keeps their runs, in their order, after the runs that are older than all of them. */
  ancestors?: readonly string[];
  /** The id of the first run to leave out, with all that follow. */
  before?: string | undefined;
  corrections?: Corrections;
  /** By `caseKey`, the id of the last run to keep for that case. */
  upTo?: ReadonlyMap<string, string | undefined> | undefined;
}

/** The history of just these of its runs, in this order. */
function keepRuns(history: History, runs: RecordedRun[]): History {
  if (history.runs.every((run, index) => run === runs[index])) return history;
  const order = runs.map((run) => run.id);
  const cases = history.cases.flatMap((item) => {
    const own = new Set(item.runs);
    const ids = order.filter((id) => own.has(id));
    const retired = order.includes(item.retired ?? '') ? item.retired : undefined;
    return ids.length > 0 ? [{ ...realign(item, ids), retired }] : [];
  });
  return { ...history, runs, cases };
}

function ancestralRuns(runs: RecordedRun[], ancestors: readonly string[]): RecordedRun[] {
  const known = new Set(ancestors);
  const first = runs.findIndex((run) => known.has(run.commit));
  return first < 0 ? [] : sortRuns(runs, ancestors).filter((run, index) => index < first || known.has(run.commit));
}

/** A run's id starts with that of its workflow run. */
export function isNamed(run: RecordedRun, name: string): boolean {
  return (name.length >= 7 && run.commit.startsWith(name)) || run.id.startsWith(`${name}-`);
}

/** The position of the first run of the commit or a descendant; undefined when the commit is not known. */
function firstRunFrom(commit: string, runs: readonly RecordedRun[], lineage: readonly string[]): number | undefined {
  const measured = runs.findIndex((run) => run.commit.startsWith(commit));
  if (measured >= 0) return measured;
  const since = new Set(lineage.slice(0, lineage.findIndex((sha) => sha.startsWith(commit)) + 1));
  return since.size > 0 ? runs.findLastIndex((run) => !since.has(run.commit)) + 1 : undefined;
}

function correct(history: History, { ignore, restart, lineage, role }: Corrections, caveats: Caveat[]): History {
  if (ignore.length + restart.length === 0) return history;
  const { hardware } = history;
  const ignored = new Set(history.runs.filter((run) => ignore.some((name) => isNamed(run, name))).map((run) => run.id));
  for (const name of ignore.filter((one) => !history.runs.some((run) => isNamed(run, one)))) {
    const text = `\`history.ignore\` has no effect on ${quote(hardware)}: its history has no run ${quote(name)}.`;
    caveats.push({ level: 'note', text });
  }
  const restarts = restart.map((selector) => {
    const first = firstRunFrom(selector.commit, history.runs, lineage);
    if (first === undefined) {
      const text = `\`history.restart\` has no effect on ${quote(hardware)}: ${quote(selector.commit)} is neither a measured nor a recent commit of the baseline branch. Name a measured one, or remove it.`;
      caveats.push({ level: 'warning', text });
    }
    return { selector, earlier: new Set(history.runs.slice(0, first ?? 0).map((run) => run.id)) };
  });

  const cases = history.cases.map((whole) => {
    const kept = whole.runs.filter((id) => !ignored.has(id));
    const item = realign(whole, kept);
    const tracks = item.tracks.map((track) => {
      const subject = { ...track, suite: item.suite, params: joinParams(item.params, track.params), hardware };
      const cuts = restarts.filter(({ selector }) => selects(selector, subject, role));
      const values = track.values.map((value, index) =>
        cuts.some(({ earlier }) => earlier.has(kept[index] ?? '')) ? null : value,
      );
      const intact = kept.length === whole.runs.length && values.every((value, index) => value === track.values[index]);
      const launches = track.launches.filter(({ run }) => (run ? values[kept.indexOf(run)] !== null : intact));
      return { ...track, values, launches };
    });
    return { ...item, tracks };
  });
  return { ...history, runs: history.runs.filter((run) => !ignored.has(run.id)), cases };
}

function rewind(history: History, upTo: NonNullable<Selection['upTo']>): History {
  const order = history.runs.map(({ id }) => id);
  const cases = history.cases.map((item): CaseHistory => {
    const end = order.indexOf(upTo.get(caseKey(item)) ?? '');
    const kept = item.runs.filter((id) => order.indexOf(id) <= end);
    return end < 0 ? item : realign(item, kept);
  });
  return { ...history, cases };
}

/** The one place that cuts a history. The result may have no runs. The caveats name corrections that had no effect. */
export function selectHistory(whole: History, selection: Selection): { history: History; caveats: Caveat[] } {
  const { order = [], ancestors, before, corrections, upTo } = selection;
  const caveats: Caveat[] = [];
  const runs = ancestors ? ancestralRuns(whole.runs, ancestors) : sortRuns(whole.runs, order);
  const end = runs.findIndex(({ id }) => id === before);
  let history = keepRuns(whole, end < 0 ? runs : runs.slice(0, end));
  if (ancestors && history.failures)
    history = { ...history, failures: history.failures.filter(({ commit }) => ancestors.includes(commit)) };
  if (corrections) history = correct(history, corrections, caveats);
  return { history: upTo ? rewind(history, upTo) : history, caveats };
}
