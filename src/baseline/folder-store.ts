import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError, messageOf } from '../model/errors.ts';
import type { Baseline, CommitGraph, History } from '../model/history.ts';
import type { Log } from '../model/log.ts';
import { count } from '../model/numbers.ts';
import type { Caveat } from '../model/run.ts';
import { compareText, listSome, quote } from '../model/text.ts';
import type { Year } from '../model/year.ts';
import { downloadedHistories, downloadedYears } from './downloaded.ts';
import { isFile, listFolder, publish, readStoredFile, removeAbandonedDrafts } from './files.ts';
import { decodeHistory } from './format.ts';
import { emptyHistory, mergeHistories } from './merge.ts';
import { placeOf } from './order.ts';
import { encodeBounded } from './prune.ts';
import { selectHistory } from './select.ts';
import { type Store, unreadable } from './store.ts';
import { NewerFormatError, slug } from './stored.ts';
import { isYearDue, readYearFiles, writeYearFile } from './year/folder.ts';
import { updateYear } from './year/merge.ts';

/**
 * Each save writes the next numbered file of its hardware key, and the highest number is the history. There is no lock,
 * so a killed writer leaves none behind. A key with no such file has the history of a downloaded artifact, if any.
 */

const HISTORY_FILE = /^(.*[0-9a-f]{8})\.(\d+)\.json$/;

/** The newest file of a hardware key, with its history or the reason why it cannot be read. */
type Generation = { number: number; file: string } & (
  | { history: History }
  | { history?: undefined; error: InputError; corrupt: boolean }
);

/** The numbers of each key's files, highest first. */
function fileNumbers(folder: string): Map<string, number[]> {
  const numbers = new Map<string, number[]>();
  for (const file of listFolder(folder)) {
    const [, name, number] = HISTORY_FILE.exec(file) ?? [];
    if (name)
      numbers.set(
        name,
        [...(numbers.get(name) ?? []), Number(number)].sort((a, b) => b - a),
      );
  }
  return numbers;
}

function newestNumber(folder: string, name: string): number | undefined {
  return fileNumbers(folder).get(name)?.[0];
}

function readGeneration(folder: string, name: string, number: number): Generation {
  const file = join(folder, `${name}.${number}.json`);
  try {
    return { number, file, history: decodeHistory(readStoredFile(file), file) };
  } catch (error) {
    if (error instanceof InputError) return { number, file, error, corrupt: !(error instanceof NewerFormatError) };
    return { number, file, error: new InputError(`${file} cannot be opened: ${messageOf(error)}.`), corrupt: false };
  }
}

function readNewest(folder: string, name: string, known?: Generation): Generation | undefined {
  const number = newestNumber(folder, name);
  if (number === undefined) return undefined;
  if (number === known?.number && known.history) return known;
  const newest = readGeneration(folder, name, number);
  const replaced = !newest.history && newestNumber(folder, name) !== number;
  return replaced ? readNewest(folder, name) : newest;
}

/** The sound files below a number, newest first. A killed save leaves one, and so does a corrupt successor. */
function* soundBefore(folder: string, name: string, end: number): Generator<Generation> {
  for (const number of fileNumbers(folder).get(name) ?? []) {
    const older = number < end ? readGeneration(folder, name, number) : undefined;
    if (older?.history) yield older;
  }
}

const describeKeys = (histories: readonly History[]): string =>
  listSome(histories.map(({ hardware }) => quote(hardware)));

/** Every history in a store, or just that of one hardware key. Throws when one is unreadable. */
export async function storedHistories(folder: string, hardware?: string): Promise<History[]> {
  const wanted = (name: string): boolean => !hardware || name === slug(hardware);
  const names = [...fileNumbers(folder).keys()].filter(wanted).sort();
  const saved = names.flatMap((name) => {
    const newest = readNewest(folder, name);
    if (newest && !newest.history) throw newest.error;
    return newest?.history ?? [];
  });
  const downloaded = hardware && saved.length > 0 ? [] : await downloadedHistories(folder);
  return [...saved, ...downloaded.filter((one) => wanted(slug(one.hardware)) && !names.includes(slug(one.hardware)))];
}

/** The same, but a store with none is an error too. */
export async function readStore(folder: string, hardware?: string): Promise<History[]> {
  const histories = await storedHistories(folder, hardware);
  if (histories.length > 0) return histories;
  const what = hardware ? `no history for the hardware "${hardware}"` : 'no history';
  const others = await storedHistories(folder);
  const advice =
    others.length > 0 ? `It has ${describeKeys(others)}.` : 'Record one with `perf-regression run --save`.';
  throw new InputError(`The store ${folder} has ${what}. ${advice}`);
}

/** The year of each history that has one. What cannot be read is a warning. */
export async function readYears(folder: string, histories: readonly History[], warn: Log['warn']): Promise<Year[]> {
  const downloaded = await downloadedYears(folder, warn);
  return histories.flatMap((history) => {
    const { hardware } = history;
    const years = [
      ...downloaded.filter((year) => year.hardware === hardware),
      ...readYearFiles(folder, hardware, warn).values(),
    ];
    return years.length > 1 ? updateYear(years, history) : years;
  });
}

/** Throws for a store that can only be read. */
export function checkWritable(folder: string): void {
  if (!isFile(folder)) return;
  throw new InputError(
    `The store ${folder} is not a folder, so nothing can be saved in it. To build on a downloaded artifact, put it in a folder and name that.`,
  );
}

/** The history in the order of its commits, and that order as far as the clone knows it. */
function inOrder(stored: History, graph: Pick<CommitGraph, 'order'>): { history: History; order: string[] } {
  const order = graph.order(stored.runs.map(({ commit }) => commit));
  return { history: selectHistory(stored, { order }).history, order };
}

function byDate(...histories: History[]): string[] {
  const runs = histories.flatMap((history) => history.runs);
  return runs.sort((a, b) => compareText(b.time, a.time)).map(({ commit }) => commit);
}

interface SaveOptions {
  warn: Log['warn'];
  /** Without it, as for an import, the runs' dates are all that orders them. */
  graph?: Pick<CommitGraph, 'order'>;
  /** Runs that are too old for the history, and go straight into the year. */
  older?: History | undefined;
  /** Saves reading again a file that is still the newest. */
  known?: Generation | undefined;
}

/** Merges `entry` into the latest history of its hardware. */
export async function saveHistory(
  folder: string,
  entry: History,
  { warn, graph, older, known }: SaveOptions,
): Promise<Caveat[]> {
  const { hardware } = entry;
  const name = slug(hardware);
  const own = <T extends { hardware: string }>(all: T[]): T[] => all.filter((one) => one.hardware === hardware);
  mkdirSync(folder, { recursive: true });
  removeAbandonedDrafts(folder);
  for (;;) {
    const newest = readNewest(folder, name, known);
    // A corrupt file stays where it is, and the history goes on from the last sound one. Any other fault may be transient.
    if (newest && !newest.history && !newest.corrupt) throw newest.error;
    const number = (newest?.number ?? 0) + 1;
    const file = join(folder, `${name}.${number}.json`);
    const [sound] = newest?.history ? [newest] : soundBefore(folder, name, number);
    const start = (newest ? sound?.history : own(await downloadedHistories(folder))[0]) ?? emptyHistory(hardware);
    const { history, order } = graph ? inOrder(start, graph) : { history: start, order: byDate(start, entry) };
    const { text, caveats } = encodeBounded(mergeHistories(history, entry, order));
    if (!publish(folder, file, text)) continue;
    if (newestNumber(folder, name) === number) {
      if (sound) rmSync(sound.file, { force: true });
      for (const left of soundBefore(folder, name, number)) rmSync(left.file, { force: true });
      if (older || isYearDue(folder, start, number))
        writeYearFile(folder, start, { number, others: older ? [updateYear([], older)] : [], warn });
      return caveats;
    }
    // The number may have been free only because faster writers had used and removed it. Merging again is harmless.
    rmSync(file, { force: true });
  }
}

/** A shallow clone knows few of its ancestors, so a history that has none of them is still used. */
function seenFrom(lineage: readonly string[], whole: History): Pick<Baseline, 'history' | 'caveats'> {
  const ancestral = selectHistory(whole, { ancestors: lineage }).history;
  const history = ancestral.runs.length > 0 ? ancestral : undefined;
  const others = whole.runs.length - (history ?? whole).runs.length;
  const unrelated = !history && lineage.length > 0 && whole.runs.some((run) => run.commit);
  const notes = [
    others > 0 && `Left out: ${count(others, 'later run')} of commits that this checkout does not contain.`,
    unrelated && 'No stored run is of a known ancestor of this commit, so the baseline may hold changes that it lacks.',
  ];
  return { history: history ?? whole, caveats: notes.flatMap((text) => (text ? [{ level: 'note', text }] : [])) };
}

/** What a run that will be saved is compared with: all that comes before its place. */
function beforeHead(stored: History, graph: CommitGraph): Pick<Baseline, 'state' | 'history'> {
  const { history: whole, order } = inOrder(stored, graph);
  const place = placeOf({ ...graph.head, id: '', time: new Date().toISOString(), machine: {} }, whole.runs, order);
  const { history } = selectHistory(whole, { before: whole.runs[place]?.id });
  return history.runs.length > 0 ? { state: 'found', history } : { state: 'no-ancestor' };
}

/** With `ancestorsOnly`, runs of commits that the head does not contain are left out, as they are for a PR. */
export function folderStore(folder: string, options: { graph: CommitGraph; ancestorsOnly: boolean; log: Log }): Store {
  const { graph, ancestorsOnly, log } = options;
  const loaded = new Map<string, Generation | undefined>();
  if (!ancestorsOnly) checkWritable(folder);

  function found(history: History): Baseline {
    const seen = ancestorsOnly ? seenFrom(graph.lineage(), history) : beforeHead(history, graph);
    const { failures } = seen.history ?? history;
    const known = { hardware: history.hardware, failures, unmeasured: 0, caveats: [] };
    return history.runs.length > 0 ? { ...known, state: 'found', ...seen } : { ...known, state: 'first-run' };
  }

  async function loadDownloaded(hardware: string): Promise<Baseline> {
    let all: History[];
    try {
      all = await downloadedHistories(folder);
    } catch (error) {
      return unreadable(hardware, `The baseline could not be read. ${messageOf(error)}`);
    }
    const history = all.find((one) => one.hardware === hardware);
    if (history) return found(history);
    const text = `The downloaded baseline is of ${describeKeys(all)}. To compare with it, give that key as \`--hardware\`.`;
    const others = [...all.map((one) => one.hardware), ...fileNumbers(folder).keys()];
    const state = others.length > 0 ? 'new-hardware' : 'first-run';
    return { hardware, state, others, unmeasured: 0, caveats: all.length > 0 ? [{ level: 'warning', text }] : [] };
  }

  async function load(hardware: string): Promise<Baseline> {
    const newest = readNewest(folder, slug(hardware));
    loaded.set(hardware, newest);
    if (!newest) return loadDownloaded(hardware);
    if (!newest.history) {
      const advice = newest.corrupt ? ' Restore it, or start a new history with `--save`.' : '';
      return unreadable(hardware, `The baseline could not be read. ${newest.error.message}${advice}`);
    }
    return found(newest.history);
  }

  async function record(entry: History): Promise<Caveat[]> {
    const runs = entry.runs.map((run) => (run.commit === graph.head.commit ? { ...run, ...graph.head } : run));
    return saveHistory(folder, { ...entry, runs }, { warn: log.warn, graph, known: loaded.get(entry.hardware) });
  }

  return { load, record, lineage: async () => graph.lineage() };
}
