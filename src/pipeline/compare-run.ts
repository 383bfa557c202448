import type { CaseComparison, Comparator } from '../compare/case.ts';
import { minComparedRows } from '../compare/coverage.ts';
import type { RunComparison, RunInfo } from '../compare/report.ts';
import { buildRows } from '../compare/rows.ts';
import { withAcceptRule } from '../compare/rules.ts';
import type { Baseline } from '../model/history.ts';
import type { BaselineSummary } from '../model/report.ts';
import type { Run } from '../model/run.ts';
import { findSteps } from '../steps/find.ts';
import {
  digestCaveats,
  failsTooCaveats,
  fallbackCaveats,
  unmeasuredCaveats,
  upgradeCaveats,
} from '../warnings/cases.ts';
import { findCauses } from '../warnings/causes.ts';
import { confirmationCaveats } from '../warnings/confirmation.ts';
import { addedCreep } from '../warnings/creep.ts';
import { noiseCaveats } from '../warnings/noise.ts';
import { likelyRenames, renamedBenchmarks } from '../warnings/renames.ts';
import { idleRules } from '../warnings/rules.ts';
import { grownTails, ungatedMetrics, unreadResults } from '../warnings/series.ts';
import { creepCaveats, stepCaveats } from '../warnings/trends.ts';

function summarize(
  { hardware, state, history, unmeasured }: Baseline,
  cases: readonly CaseComparison[],
): BaselineSummary {
  const { commit = '', time = '' } = history?.runs.at(-1) ?? {};
  const own = cases.map(({ subject }) => subject).filter((subject) => subject.hardware === hardware);
  const base = own.find(({ paired }) => paired)?.paired?.commit;
  const runners = [...new Set(own.flatMap(({ machine }) => machine?.host ?? []))];
  const placement = own.find(({ machine }) => machine?.placement)?.machine?.placement;
  return { hardware, state, commit, time, runs: history?.runs.length ?? 0, unmeasured, base, runners, placement };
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
  const steps = role === 'baseline' ? findSteps(cases, commit) : undefined;
  const changed = findCauses(run, { baselines, compareCase }, role);
  const caveats = [
    ...baselines.flatMap((one) => one.caveats),
    ...(steps ? [...stepCaveats(steps), ...creepCaveats(cases, commit)] : []),
    ...(role === 'baseline' ? fallbackCaveats(cases) : failsTooCaveats(cases)),
    ...unmeasuredCaveats(cases),
    ...digestCaveats(cases),
    ...likelyRenames(cases, baselines, known),
    ...renamedBenchmarks(cases),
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
    steps,
    against: run.against,
    minutes: Number((run.seconds / 60).toFixed(3)),
    minCompared: minComparedRows(policy, rows, cases, run.leftOut),
    leftOut: run.leftOut,
  };
}
