import type { History, Track } from '../model/history.ts';
import { count } from '../model/numbers.ts';
import type { Caveat } from '../model/run.ts';
import { describeSeries, latestIndex } from '../model/series.ts';
import { quote } from '../model/text.ts';
import { encodeHistory, MAX_HISTORY_BYTES } from './format.ts';

/** This many series that are no longer measured are always kept, or twice as many as one run gave. */
const KEPT_DEAD_SERIES = 10_000;

/** Half of what a reader takes, since an artifact has to pack to that size. */
const MAX_WRITTEN_BYTES = MAX_HISTORY_BYTES / 2;

/** The series that their case's latest run did not give, latest first, and how many of them to keep. */
function deadSeries({ runs, cases }: History): { dead: Track[]; allowed: number } {
  const positions = new Map(runs.map(({ id }, index) => [id, index]));
  const endedAt = runs.map(() => 0);
  const dead: { track: Track; position: number }[] = [];
  for (const item of cases) {
    for (const track of item.tracks) {
      const latest = latestIndex(track);
      const position = positions.get(item.runs.at(latest) ?? '') ?? 0;
      endedAt[position] = (endedAt[position] ?? 0) + 1;
      if (item.retired || (latest >= 0 && latest < item.runs.length - 1)) dead.push({ track, position });
    }
  }
  return {
    dead: dead.sort((a, b) => b.position - a.position).map(({ track }) => track),
    // One run that gives only a part of its results must not cost the rest their history.
    allowed: Math.max(KEPT_DEAD_SERIES, 2 * Math.max(0, ...endedAt)),
  };
}

function without(history: History, dropped: ReadonlySet<Track>): History {
  const cases = history.cases.flatMap((item) => {
    const tracks = item.tracks.filter((track) => !dropped.has(track));
    return item.retired && tracks.length === 0 ? [] : [{ ...item, tracks }];
  });
  return { ...history, cases };
}

/** The text to store, which can always be read again. The series that have been gone longest make room. */
export function encodeBounded(history: History, maxBytes = MAX_WRITTEN_BYTES): { text: string; caveats: Caveat[] } {
  const { dead, allowed } = deadSeries(history);
  for (let kept = Math.min(allowed, dead.length); ; kept = Math.floor(kept / 2)) {
    const dropped = dead.slice(kept);
    const [example] = dropped;
    const text = encodeHistory(example ? without(history, new Set(dropped)) : history);
    if (Buffer.byteLength(text) <= maxBytes) {
      if (!example) return { text, caveats: [] };
      const warning = `The baseline of ${quote(history.hardware)} dropped ${count(dropped.length, 'series', 'series')} that recent runs did not give, such as ${describeSeries(example)}. Names that change from run to run are never compared: take ids and times out of them.`;
      return { text, caveats: [{ level: 'warning', text: warning }] };
    }
    if (kept === 0) {
      throw new Error(
        `the baseline would be over the limit of ${maxBytes / 2 ** 20} MiB, so the last one stands. Report fewer series, or split the suites between several \`name\`s or stores.`,
      );
    }
  }
}
