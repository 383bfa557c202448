import type { Role } from '../model/report.ts';
import { latestIndex } from '../model/series.ts';
import { conversion, slowdownRatio, worseFactor } from '../model/units.ts';
import { testExact } from '../stats/exact.ts';
import { NOISE_RUNS, type Samples, type TestResult, testAgainstHistory } from '../stats/history.ts';
import { BUILD_NOISE_RUNS, learnBuildNoise, learnStartNoise, type StartNoise } from '../stats/learned-noise.ts';
import { signedHistory, signOf } from '../stats/ratios.ts';
import { toLog } from '../stats/sample.ts';
import { type Level, learnLevel } from '../stats/screen.ts';
import { describeChanges, type MachineChange } from './machine.ts';
import { allowedRatio, applyMinChange, compareAnswers, type HistoryComparison, type Subject } from './reference.ts';

/** A series against its history: the verdict where no experiment is possible, and what an experiment starts from. */

/** A larger slowdown is not put down to a driver or a power limit. */
const MAX_SETUP_SLOWDOWN = 2;

export interface HistoryReference {
  /** Set for a series that has a noise model. */
  samples: Samples | undefined;
  historyTest: HistoryComparison | undefined;
}

/** The noise model works on ratios, so it treats a value that is not positive as a gap. */
function positive(history: (number | null)[]): (number | null)[] {
  // A loop, since a callback makes an object of each of a million values.
  let run = 0;
  while (run < history.length && (history[run] === null || (history[run] as number) > 0)) run++;
  return run === history.length ? history : history.map((value) => (value !== null && value > 0 ? value : null));
}

function positions(runs: readonly string[], ids: readonly string[] = []): number[] {
  return ids.length > 0 ? ids.map((id) => runs.indexOf(id)).filter((index) => index >= 0) : [];
}

/** `runs` are the ids of the track's runs. */
export function testHistory(subject: Subject, runs: readonly string[], launchable: boolean): HistoryReference {
  const { series, gate, observed, track, history } = subject;
  if (!track || !gate.better || gate.level === 'info' || observed.length === 0)
    return { samples: undefined, historyTest: undefined };
  const byAnswers = compareAnswers(subject, track.answers, series.answers);
  if (byAnswers) return { samples: undefined, historyTest: { ...byAnswers, method: 'history' } };
  const factor = conversion(track.unit, series.unit) ?? 1;
  const hasRatios = !series.exact && (history[latestIndex(track)] ?? 0) > 0 && Math.min(...observed) > 0;
  const samples: Samples = {
    better: gate.better,
    threshold: worseFactor(gate.threshold, gate.better),
    history: hasRatios ? positive(history) : history,
    steps: positions(runs, track.steps),
    paired: positions(runs, track.paired),
    launches: track.launches
      .map(({ starts }) => starts.flat().map((value) => value * factor))
      .filter((run) => run.every((x) => x > 0)),
    observed,
    readOnly: !launchable,
  };
  const test = hasRatios ? testAgainstHistory(samples) : testExact(samples, series.exact ?? false);
  return {
    samples: hasRatios ? samples : undefined,
    historyTest: { method: 'history', ...applyMinChange(subject, test) },
  };
}

/** What may explain a slowdown against the history, other than the code under test. */
export interface Excuses {
  role: Role;
  /** A driver or power limit that the recent runs did not have. */
  unseen: readonly MachineChange[];
  /** The base commit is newer than the history, and does not run. */
  brokenBase: boolean;
}

/** What the history says on its own. It does not blame the code for what a fast host or a new driver could explain. */
export function historyVerdict(
  { samples, historyTest: test }: HistoryReference,
  { role, unseen, brokenBase }: Excuses,
): HistoryComparison | undefined {
  if (test?.outcome !== 'worse') return test;
  const excused = (reason: TestResult['reason']): HistoryComparison => ({ ...test, outcome: 'unsure', reason });
  if (brokenBase) return excused('the base commit fails, so a commit since the baseline may have caused this');
  if (!samples) return test;
  if (role === 'pr' && test.undoesLatestGain) return excused('undoes a gain that only one baseline run has shown');
  if (unseen.length === 0 || slowdownRatio(test.current, test.baseline, samples.better) > MAX_SETUP_SLOWDOWN)
    return test;
  return excused(describeChanges(unseen));
}

/** All that the baseline branch has learned of a series, in logarithms. */
export interface Learned {
  threshold: number;
  level: Level;
  noise: StartNoise | undefined;
  buildNoise: number;
}

export function learn(
  subject: Subject,
  { samples, historyTest }: HistoryReference,
  runs: readonly string[],
): Learned | undefined {
  const { track } = subject;
  if (!track || !samples || !historyTest) return undefined;
  const { better } = samples;
  const threshold = Math.log(allowedRatio(subject, better, historyTest.baseline));
  const logs = track.launches
    .filter(({ starts }) => starts.every((launches) => launches.every((value) => value > 0)))
    .map(({ starts }) => toLog(starts, better));
  const noise = learnStartNoise(logs, threshold);
  const history = signedHistory(samples, NOISE_RUNS);
  const values = history.values.map((value) => signOf(better) * Math.log(Math.abs(value)));
  const recent = runs.slice(-BUILD_NOISE_RUNS);
  const steps = recent.flatMap((run) => track.stepRatios?.[run] ?? []).map(Math.log);
  return {
    threshold,
    level: learnLevel({ ...history, values }, noise, threshold),
    noise,
    buildNoise: learnBuildNoise(steps, recent.length, threshold),
  };
}
