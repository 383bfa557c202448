import { DEFAULT_SUITE } from '../model/params.ts';
import type { Report } from '../model/report.ts';
import type { RunInfo } from './report.ts';
import { bareRow } from './series-row.ts';
import { settle } from './verdict.ts';

/** Something other than a case that went wrong: a shard, the config, the recording. */
export interface Failure {
  what: string;
  reason: string;
  hardware?: string;
}

/** Each failure becomes a failed row, so that no reader of the report can miss it. */
export function withFailures(report: Report, failures: readonly Failure[]): Report {
  if (failures.length === 0) return report;
  const rows = failures.map(({ what, reason, hardware = '' }) => ({
    ...bareRow({ suite: DEFAULT_SUITE, params: {}, hardware }, 'failed', reason),
    benchmark: what,
  }));
  return settle({ ...report, rows: [...report.rows, ...rows] }, report.acceptance);
}

export function emptyReport({ name, role, commit, branch, time }: RunInfo): Report {
  return {
    verdict: 'not-compared',
    regressions: 0,
    rows: [],
    name,
    role,
    commit,
    branch,
    time: time.toISOString(),
    minutes: 0,
    minCompared: 0,
    baselines: [],
    caveats: [],
  };
}
