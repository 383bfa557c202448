import type { History, RecordedRun } from '../model/history.ts';
import { joinParams } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { type Selector, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { realign } from './merge-case.ts';

/** The config's `history`. */
export interface Corrections {
  ignore: string[];
  restart: (Selector & { commit: string })[];
}

/** A run's id starts with that of its workflow run. */
function isNamed(run: RecordedRun, name: string): boolean {
  return (name.length >= 7 && run.commit.startsWith(name)) || run.id.startsWith(`${name}-`);
}

/** The position of the first run of the commit or a descendant; undefined when the commit is not known. */
function firstRunFrom(commit: string, runs: readonly RecordedRun[], lineage: readonly string[]): number | undefined {
  const measured = runs.findIndex((run) => run.commit.startsWith(commit));
  if (measured >= 0) return measured;
  const since = new Set(lineage.slice(0, lineage.findIndex((sha) => sha.startsWith(commit)) + 1));
  return since.size > 0 ? runs.findLastIndex((run) => !since.has(run.commit)) + 1 : undefined;
}

/** The history as the config wants it read. The stored one keeps everything, so a correction can be taken back. */
export function correctHistory(
  history: History,
  { ignore, restart }: Corrections,
  lineage: readonly string[],
  role: Role,
): { history: History; caveats: Caveat[] } {
  const caveats: Caveat[] = [];
  if (ignore.length + restart.length === 0) return { history, caveats };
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
    const item = realign(
      whole,
      whole.runs.filter((id) => !ignored.has(id)),
    );
    const tracks = item.tracks.map((track) => {
      const subject = { ...track, suite: item.suite, params: joinParams(item.params, track.params), hardware };
      const cuts = restarts.filter(({ selector }) => selects(selector, subject, role));
      const values = track.values.map((value, index) =>
        cuts.some(({ earlier }) => earlier.has(item.runs[index] ?? '')) ? null : value,
      );
      // Launches are not kept by run, so those of a run that is left out cannot be told from the others.
      const intact =
        item.runs.length === whole.runs.length && values.every((value, index) => value === track.values[index]);
      return { ...track, values, launches: intact ? track.launches : [] };
    });
    return { ...item, tracks };
  });
  return { history: { ...history, runs: history.runs.filter((run) => !ignored.has(run.id)), cases }, caveats };
}
