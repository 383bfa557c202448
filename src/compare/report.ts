import type { Cause } from '../model/causes.ts';
import type { Chart } from '../model/chart.ts';
import { DEFAULT_SUITE } from '../model/params.ts';
import type { Acceptance, BaselineSummary, Report, Role, Row, Step } from '../model/report.ts';
import { type Caveat, describeLeftOut, type LeftOut } from '../model/run.ts';
import { emptyRow } from './rows.ts';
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
  openChecks?: string[] | undefined;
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
    ...(comparison.openChecks && { openChecks: comparison.openChecks }),
    ...(comparison.against && { against: comparison.against }),
  };
  return withVerdict(report, acceptance);
}
