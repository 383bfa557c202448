import type { Policy } from '../config/config.ts';
import type { Chart } from '../model/chart.ts';
import type { Baseline } from '../model/history.ts';
import type { BaselineSummary, Report, Role, Row } from '../model/report.ts';
import { type Caveat, describeUnread, type Machine, type Run } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import type { CaseComparison, Comparator } from './case.ts';
import { emptyReport } from './failures.ts';
import { rowMaker } from './rows.ts';
import { idleRules } from './rules.ts';
import { trends } from './trends.ts';
import { settle } from './verdict.ts';

/** Which run this is. */
export interface RunInfo {
  name: string;
  role: Role;
  commit: string;
  /** The baseline branch. */
  branch: string;
  time: Date;
}

export interface ReportWithCharts {
  report: Report;
  /** One for each row of the report. */
  charts: Chart[];
}

function summarize({ hardware, state, history, unmeasured }: Baseline): BaselineSummary {
  const { commit = '', time = '' } = history?.runs.at(-1) ?? {};
  return { hardware, state, commit, time, runs: history?.runs.length ?? 0, unmeasured };
}

function machineChanges({ hardware, history }: Baseline, machine: Machine | undefined): Caveat[] {
  const before = history?.runs.at(-1)?.machine;
  if (!before || !machine) return [];
  return ['driver', 'toolkit', 'clocks'].flatMap((fact): Caveat[] => {
    const unstated = fact === 'clocks' ? 'unlocked' : undefined;
    const [was, is] = [before[fact] ?? unstated, machine[fact] ?? unstated];
    if (!was || !is || was === is) return [];
    const text = `The ${fact} changed from ${quote(was)} to ${quote(is)} on ${quote(hardware)} since the baseline, so a change may not be the code's.`;
    return [{ level: 'warning', text }];
  });
}

/** Metrics whose gate cannot close, and how to mend each. */
function openGates(assessments: readonly CaseComparison[]): Caveat[] {
  const examined = assessments.flatMap((assessment) => assessment.examined);
  const about = (level: Caveat['level'], series: typeof examined, advice: (names: string) => string): Caveat[] => {
    const names = [...new Set(series.map((one) => one.series.metric))];
    return names.length > 0 ? [{ level, text: advice(listSome(names.map(quote))) }] : [];
  };
  const undirected = examined.filter(
    ({ series, gate, limits }) => !gate.better && !series.info && gate.limitLevel !== 'info' && !limits.checked,
  );
  return [
    ...about(
      undirected.length === examined.length ? 'warning' : 'note',
      undirected,
      (names) =>
        `Shown and not gated, for lack of a direction: ${names}. Set one with a rule: \`{ metric: NAME, better: higher }\`.`,
    ),
    ...about(
      'warning',
      examined.filter(
        ({ series, gate, track }) => track?.better && gate.better === series.better && series.better !== track.better,
      ),
      (names) => `The results no longer give ${names} the direction that the baseline has, so a slowdown could pass.`,
    ),
    ...about(
      'warning',
      examined.filter(({ limits }) => limits.unspread),
      (names) =>
        `\`max-cv\` was not checked for ${names}: it needs three launches or three samples. Raise \`repeats\` to 3.`,
    ),
    ...about(
      'warning',
      examined.filter(({ judgement }) => judgement?.limit === Number.POSITIVE_INFINITY),
      (names) => `A threshold of 100% or more can never fail ${names}, where higher is better. Write \`2x\` for half.`,
    ),
  ];
}

function unreadResults({ cases }: Run): Caveat[] {
  const keys = cases.flatMap(({ launches }) => launches[0]?.benchmarks.flatMap(({ unread }) => unread ?? []) ?? []);
  return keys.length > 0 ? [{ level: 'warning', text: describeUnread(keys) }] : [];
}

function fewestCompared(policy: Policy, rows: readonly Row[]): number {
  const { amount = 0, percent = false } = policy['min-compared'] ?? {};
  const due = rows.filter(({ status }) => status !== 'skipped' && status !== 'removed').length;
  return percent ? Math.ceil((amount * Math.max(1, due)) / 100) : amount;
}

export function compare(run: Run, { baselines, assess, policy }: Comparator, info: RunInfo): ReportWithCharts {
  const { role, commit } = info;
  const assessments = run.cases.map(assess);
  const makers = new Map(baselines.map((baseline) => [baseline.hardware, rowMaker(baseline)]));
  const declared = new Set(run.declared);
  const charts = [
    ...assessments.flatMap((assessment) => {
      const { hardware } = assessment.result;
      const maker = makers.get(hardware) ?? rowMaker({ hardware, state: 'first-run', unmeasured: 0, caveats: [] });
      return maker.measured(assessment);
    }),
    ...[...makers.values()].flatMap((maker) => maker.removed(declared)),
  ];
  const rows = charts.map(({ row }) => row);
  const caveats = [
    ...baselines.flatMap((baseline) => [
      ...baseline.caveats,
      ...machineChanges(baseline, run.machines[baseline.hardware]),
    ]),
    ...(role === 'baseline'
      ? trends(
          assessments,
          baselines.flatMap(({ history }) => history?.runs ?? []),
          commit,
        )
      : []),
    ...run.caveats,
    ...openGates(assessments),
    ...unreadResults(run),
    ...idleRules(policy.rules, rows),
  ];
  const report: Report = {
    ...emptyReport(info),
    rows,
    minutes: Number((run.seconds / 60).toFixed(3)),
    minCompared: fewestCompared(policy, rows),
    baselines: baselines.map(summarize),
    caveats: [...new Map(caveats.map((caveat) => [caveat.text, caveat])).values()],
  };
  return { report: settle(report, undefined), charts };
}
