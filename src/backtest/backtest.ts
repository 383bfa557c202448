import { inUnitOf } from '../compare/limits.ts';
import { emptyRow, seriesRow } from '../compare/rows.ts';
import type { Config, Policy } from '../config/config.ts';
import type { History } from '../model/history.ts';
import { present } from '../model/numbers.ts';
import { isFinding, type Row } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { worseFactor, worsePercent } from '../model/units.ts';
import { NOISE_RUNS } from '../stats/history.ts';
import { idleRules } from '../warnings/rules.ts';
import { compareAt, type Recording, type Replayed, replay } from './replay.ts';

type Identity = Pick<Row, 'suite' | 'benchmark' | 'params' | 'hardware' | 'metric' | 'unit' | 'better' | 'level'>;

/** Figures are in percent of the baseline, and null where they are not known or the series is not gated. */
export interface SeriesSummary extends Identity {
  runs: number;
  /** How many of them it would have failed. */
  failures: number;
  /** As they would be for the next PR. */
  noise: number | null;
  limit: number | null;
  /** The smallest slowdown that would have been caught in four of five recent runs. */
  detects: number | null;
  /** Its noise is more than twice its threshold. */
  tooNoisy: boolean;
}

export interface FailedRun {
  hardware: string;
  commit: string;
  time: string;
  /** The history ends before the stand-ins for its further launches, which might have cleared it. */
  unconfirmed: boolean;
  rows: Row[];
}

export interface Backtest {
  runs: number;
  /** Oldest first. */
  failed: FailedRun[];
  series: SeriesSummary[];
  caveats: Caveat[];
}

const DETECTED_SHARE = 0.8;

const STAND_IN =
  "A replay cannot launch anything. A suspect's next two recorded values stand in for its further launches, so a slowdown that was soon reverted passes, and noise that lasts for a job looks rarer than it is. Nothing is paired.";

function rowOf({ subject, series: [first], failure }: Replayed['comparison'], { track }: Recording): Row {
  return first
    ? seriesRow(subject, first, { whyNew: '', unretried: false })
    : emptyRow(subject, 'failed', failure?.cause ?? '', track);
}

/** The factor by which the run would have had to be slower, for all of its samples to be beyond the limit. */
function slack({ comparison, offered }: Replayed): number | undefined {
  const [first] = comparison.series;
  if (!first?.test) return undefined;
  const { series, gate, test } = first;
  const { baseline, limit } = test;
  if (Math.min(baseline, ...offered) <= 0) return undefined;
  const floor = (gate['min-change'] && inUnitOf(series, gate['min-change'])) ?? 0;
  return gate.better === 'lower'
    ? Math.max(baseline * limit, baseline + floor) / Math.min(...offered)
    : Math.max(...offered) / Math.max(0, Math.min(baseline / limit, baseline - floor));
}

/** The row is that of a PR which repeats the latest value. */
function summarize(recording: Recording, policy: Policy, slacks: number[], failures: number): [SeriesSummary, Row] {
  const values = present(recording.track.values);
  const next = compareAt(recording, policy, recording.item.runs.length, values.length, values.slice(-1));
  const row = rowOf(next, recording);
  const { suite, benchmark, params, hardware, metric, unit, better, level, limit } = row;
  const noise = recording.track.exact && limit !== null ? 0 : row.noise;
  const { gate, test } = next.series[0] ?? {};
  const recent = slacks.slice(-NOISE_RUNS).sort((a, b) => a - b);
  const needed = recent[Math.ceil(DETECTED_SHARE * recent.length) - 1];
  const threshold = gate && better ? worseFactor(gate.threshold, better) : Number.POSITIVE_INFINITY;
  const detects =
    test && better && needed ? Number(worsePercent(Math.max(needed, test.limit), better).toPrecision(12)) : null;
  const tooNoisy = (test?.noise ?? 1) > threshold ** 2;
  const identity = { suite, benchmark, params, hardware, metric, unit, better, level };
  return [{ ...identity, runs: values.length, failures, noise, limit, detects, tooNoisy }, row];
}

/** Judges each recorded run as a PR against the runs before it. The histories are already corrected by the config. */
export function backtest(histories: readonly History[], { policy, suites }: Config): Backtest {
  const onlyRead = new Set(
    suites.filter(({ run, server, client }) => !run && !server && !client).map(({ name }) => name),
  );
  const failed: FailedRun[] = [];
  const summaries: [SeriesSummary, Row][] = [];
  for (const { hardware, runs, cases } of histories) {
    const findings = new Map<string, Pick<FailedRun, 'unconfirmed' | 'rows'>>();
    for (const item of cases) {
      for (const track of item.tracks.filter(({ values }) => values.some((value) => value !== null))) {
        const recording = { hardware, item, track, launchable: !onlyRead.has(item.suite) };
        const slacks: number[] = [];
        let failures = 0;
        for (const replayed of replay(recording, policy)) {
          const factor = slack(replayed);
          if (factor !== undefined) slacks.push(factor);
          const row = rowOf(replayed.comparison, recording);
          if (row.status !== 'failed' && !isFinding(row, 'pr')) continue;
          failures++;
          const found = findings.get(replayed.run) ?? { unconfirmed: true, rows: [] };
          found.rows.push(row);
          found.unconfirmed &&= replayed.comparison.needsRetry;
          findings.set(replayed.run, found);
        }
        summaries.push(summarize(recording, policy, slacks, failures));
      }
    }
    for (const { id, commit, time } of runs) {
      const found = findings.get(id);
      if (found) failed.push({ hardware, commit, time, ...found });
    }
  }
  return {
    runs: histories.reduce((sum, { runs }) => sum + runs.length, 0),
    failed,
    series: summaries.map(([summary]) => summary),
    caveats: [
      ...idleRules(
        policy.rules,
        summaries.map(([, row]) => row),
      ),
      { level: 'note', text: STAND_IN },
    ],
  };
}
