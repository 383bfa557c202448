import type { Cause } from '../model/causes.ts';
import type { Chart } from '../model/chart.ts';
import type { Baseline } from '../model/history.ts';
import { DEFAULT_SUITE } from '../model/params.ts';
import type { Acceptance, BaselineSummary, Report, Role, Row, Step } from '../model/report.ts';
import { type Caveat, describeLeftOut, type LeftOut, type Run } from '../model/run.ts';
import type { CaseComparison, Comparator } from './case.ts';
import { findCauses } from './causes.ts';
import { grownTails, ungatedMetrics, unreadResults } from './caveats.ts';
import { confirmationCaveats } from './confirmation.ts';
import { minComparedRows } from './coverage.ts';
import { addedCreep } from './creep.ts';
import { fallbackCaveats } from './devices.ts';
import { digestCaveats } from './digests.ts';
import { failsTooCaveats } from './failures.ts';
import { noiseCaveats } from './noise.ts';
import { likelyRenames } from './renames.ts';
import { buildRows, emptyRow } from './rows.ts';
import { idleRules, withAcceptRule } from './rules.ts';
import { findSteps } from './steps.ts';
import { trends } from './trends.ts';
import { upgradeCaveats } from './upgrade.ts';
import { withVerdict } from './verdict.ts';

/** Which run this is. */
export interface RunInfo {
  name: string;
  role: Role;
  commit: string;
  /** The baseline branch. */
  branch: string;
  time: Date;
}

/** What the measurements alone say. */
export interface RunComparison {
  charts: Chart[];
  /** The row of each chart. */
  rows: Row[];
  baselines: BaselineSummary[];
  caveats: Caveat[];
  causes?: Cause[];
  steps?: Step[] | undefined;
  against?: string | undefined;
  minutes: number;
  minCompared: number;
  leftOut?: LeftOut[] | undefined;
}

/** Something other than a case that went wrong: a shard, the config, the recording. */
export interface Failure {
  what: string;
  reason: string;
  hardware?: string;
}

/** What is known of a run beside its measurements. */
export interface RunFacts {
  failures?: Failure[];
  /** Shown before those of the comparison. */
  caveats?: Caveat[];
  /** By hardware key: the unmeasured commits since the oldest baseline of a finding. */
  unmeasured?: ReadonlyMap<string, number>;
  acceptance?: Acceptance | undefined;
}

export const NOTHING_COMPARED: RunComparison = {
  charts: [],
  rows: [],
  baselines: [],
  caveats: [],
  minutes: 0,
  minCompared: 0,
};

function summarize(
  { hardware, state, history, unmeasured }: Baseline,
  cases: readonly CaseComparison[],
): BaselineSummary {
  const { commit = '', time = '' } = history?.runs.at(-1) ?? {};
  const own = cases.map(({ subject }) => subject).filter((subject) => subject.hardware === hardware);
  const base = own.find(({ paired }) => paired)?.paired?.commit;
  const runners = [...new Set(own.flatMap(({ machine }) => machine?.host ?? []))];
  return { hardware, state, commit, time, runs: history?.runs.length ?? 0, unmeasured, base, runners };
}

/** `cases` is given for values that were not launched. */
export function compareRun(
  run: Run,
  { baselines, compareCase, policy }: Comparator,
  { role, commit }: RunInfo,
  cases: readonly CaseComparison[] = run.cases.map(compareCase),
): RunComparison {
  const known = [...run.declared, ...(policy.renames ?? []).map(({ from }) => from)];
  const charts = buildRows(cases, baselines, known).map((chart) => {
    const row = withAcceptRule(policy, chart.row, role);
    return row === chart.row ? chart : { ...chart, row };
  });
  const rows = charts.map(({ row }) => row);
  const recorded = baselines.flatMap(({ history }) => history?.runs ?? []);
  const changed = findCauses(run, { baselines, compareCase }, role);
  const caveats = [
    ...baselines.flatMap((one) => one.caveats),
    ...(role === 'baseline' ? trends(cases, recorded, commit) : []),
    ...(role === 'baseline' ? fallbackCaveats(cases) : failsTooCaveats(cases)),
    ...digestCaveats(cases),
    ...likelyRenames(cases, baselines, known),
    ...confirmationCaveats(cases, role),
    ...(role === 'pr' ? addedCreep(cases) : []),
    ...noiseCaveats(cases),
    ...grownTails(cases),
    ...run.caveats,
    ...changed.caveats,
    ...ungatedMetrics(cases),
    ...unreadResults(run),
    ...upgradeCaveats(cases),
    // A rule may be for a suite that was left out.
    ...(run.leftOut ? [] : idleRules(policy.rules, rows)),
  ];
  return {
    charts,
    rows,
    baselines: baselines.map((baseline) => summarize(baseline, cases)),
    caveats: [...new Map(caveats.map((caveat) => [caveat.text, caveat])).values()],
    causes: changed.causes,
    steps: role === 'baseline' ? findSteps(cases, commit) : undefined,
    against: run.against,
    minutes: Number((run.seconds / 60).toFixed(3)),
    minCompared: minComparedRows(policy, rows, cases, run.leftOut),
    leftOut: run.leftOut,
  };
}

/** Each failure becomes a failed row, so that no reader of the report can miss it. */
export function failureRow({ what, reason, hardware = '' }: Failure): Row {
  return { ...emptyRow({ suite: DEFAULT_SUITE, params: {}, hardware }, 'failed', reason), benchmark: what };
}

export function leftOutNotes(leftOut: readonly LeftOut[] = []): Caveat[] {
  const why = describeLeftOut(leftOut);
  return why ? [{ level: 'note', text: `Left out: ${why}.` }] : [];
}

export function buildReport(info: RunInfo, comparison: RunComparison, facts: RunFacts = {}): Report {
  const { failures = [], caveats = [], unmeasured, acceptance } = facts;
  const { name, role, commit, branch, time } = info;
  const report = {
    rows: [...comparison.rows, ...failures.map(failureRow)],
    name,
    role,
    commit,
    branch,
    time: time.toISOString(),
    minutes: comparison.minutes,
    minCompared: comparison.minCompared,
    baselines: comparison.baselines.map((baseline) => ({
      ...baseline,
      unmeasured: Math.max(baseline.unmeasured, unmeasured?.get(baseline.hardware) ?? 0),
    })),
    caveats: [...caveats, ...comparison.caveats, ...(comparison.rows[0] ? leftOutNotes(comparison.leftOut) : [])],
    ...(comparison.leftOut?.[0] && { leftOut: comparison.leftOut }),
    ...(comparison.causes?.[0] && { causes: comparison.causes }),
    ...(comparison.steps && { steps: comparison.steps }),
    ...(comparison.against && { against: comparison.against }),
  };
  return withVerdict(report, acceptance);
}
