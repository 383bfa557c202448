import type { Policy } from '../config/config.ts';
import { describeCase } from '../model/params.ts';
import { listSome, quote } from '../model/text.ts';
import { minComparedRows } from './coverage.ts';
import { failureRow, leftOutNotes, type RunComparison } from './report.ts';

/**
 * Adds what this commit's earlier results have of the suites that were left out. So a label adds its suites to the
 * others, and taking it off clears no red.
 */
export function keepSuites(now: RunComparison, earlier: RunComparison | undefined, policy: Policy): RunComparison {
  if (!now.leftOut) return now;
  const measured = new Set(now.rows.map(({ suite }) => suite));
  const absent = new Set(now.leftOut.map(({ suite }) => suite).filter((suite) => !measured.has(suite)));
  // A run that only adds to the earlier results also inherits what went wrong with them, such as a missing shard.
  const adds = now.leftOut.some(({ by }) => by === 'results');
  const kept = (earlier?.rows ?? []).filter(
    (row) => absent.has(row.suite) || (adds && row.status === 'failed' && !measured.has(row.suite)),
  );
  const have = new Set(kept.map(({ suite }) => suite));
  const missing = now.leftOut
    .filter(({ suite }) => !have.has(suite))
    .map((one) => (one.by === 'results' && earlier?.leftOut?.find(({ suite }) => suite === one.suite)) || one);
  const lost = earlier ? [] : missing.filter(({ by }) => by === 'results').map(({ suite }) => quote(suite));
  const reason = `another run was to measure ${listSome(lost)}, and has no results. Re-run this workflow run once that one has ended.`;

  const rows = [...kept, ...now.rows, ...(lost.length > 0 ? [failureRow({ what: 'measurements', reason })] : [])];
  const leftOut = missing.filter(({ by }) => by !== 'results');
  const result = { ...now, rows, leftOut };
  if (!earlier || kept.length === 0) return result;
  const unreadable = earlier.baselines.filter(({ state }) => adds && state === 'unreadable');
  const baselines = [...earlier.baselines, ...now.baselines, ...unreadable];
  const isKept = (name: string): boolean =>
    [...have].some((suite) => `${name} `.startsWith(`${describeCase({ suite, params: {} })} `));
  // The sum keeps what either run excused, such as a case that is broken on main. It counts a re-measured suite twice.
  const minCompared = Math.min(
    earlier.minCompared + now.minCompared,
    minComparedRows(policy, rows, [], leftOut[0] && leftOut),
  );
  const [outdated] = leftOutNotes(earlier.leftOut);
  const caveats = [...earlier.caveats.filter(({ text }) => text !== outdated?.text), ...now.caveats];
  return {
    ...result,
    causes: [...(earlier.causes ?? []).filter(({ cases }) => cases.some(isKept)), ...(now.causes ?? [])],
    baselines: [...new Map(baselines.map((baseline) => [baseline.hardware, baseline])).values()],
    caveats: [...new Map(caveats.map((caveat) => [caveat.text, caveat])).values()],
    minCompared,
    minutes: earlier.minutes + now.minutes,
  };
}
