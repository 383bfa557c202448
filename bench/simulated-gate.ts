// The product's own scheduler, tests and history, on launches that are drawn and not run.
import { emptyHistory, mergeHistories } from '../src/baseline/merge.ts';
import { openComparator } from '../src/compare/case.ts';
import { toHistoryEntry } from '../src/compare/history-entry.ts';
import { buildRows } from '../src/compare/rows.ts';
import type { Config } from '../src/config/config.ts';
import { parseConfig } from '../src/config/load.ts';
import { CaseState } from '../src/experiment/case-state.ts';
import { openSession } from '../src/experiment/session.ts';
import type { Side, Sides } from '../src/experiment/side.ts';
import type { History } from '../src/model/history.ts';
import type { Log } from '../src/model/log.ts';
import { caseKey } from '../src/model/params.ts';
import type { Role, Row } from '../src/model/report.ts';
import type { Launch } from '../src/model/run.ts';
import { timeBuilds } from '../src/pipeline/build-times.ts';
import { measureCases } from '../src/pipeline/measure.ts';
import { baselineOf } from '../src/pipeline/offline.ts';
import type { Case } from '../src/runner/case.ts';

export type SideName = 'base' | 'head';

/** The machine of one job. */
export interface Host {
  build?(side: SideName): void;
  /** Called before the first launch on each start of a server. */
  start?(side: SideName): void;
  /** The times of one launch of a case, which counts from 0. */
  launch(side: SideName, item: number): number[];
  /** A clock that the calls above advance, and where the progress lines go. */
  watch?: { now(): Date; info(line: string): void };
}

export interface Matrix {
  cases: number;
  server?: boolean;
  warmup?: number;
  /** Further keys of the config. */
  settings?: object;
}

const quiet: Log = {
  info(): void {},
  warn(): void {},
  output(): void {},
  section: () => ({ output(): void {}, close(): void {} }),
};

function configOf({ cases, server, warmup = 0, settings }: Matrix): Config {
  const suite = {
    matrix: { case: Array.from({ length: cases }, (_, index) => index) },
    run: 'launch $MATRIX_CASE',
    warmup,
    ...(server && { server: { run: 'serve', ready: 'http://127.0.0.1:$PERF_PORT' } }),
  };
  return parseConfig({ path: 'perf.yml', text: JSON.stringify({ build: 'make', suites: { suite }, ...settings }) }, {});
}

/** As in the CLI: the workspace is screened as it is, and each side of the pairs is built once. */
function sidesOf(host: Host, endLaunches: () => Promise<void>): Sides {
  const side = (commit: string): Side => ({
    commit,
    checkout: { directory: commit, commit },
    caseOf: (item) => item,
    borrowedHash: () => undefined,
    packages: () => ({}),
  });
  const [workspace, head, base] = [side('head'), side('head'), side('base')];
  const built = new Set([workspace]);
  let active = workspace;
  return {
    workspace,
    head: () => head,
    open: () => base,
    async activate(next): Promise<undefined> {
      if (next !== active) await endLaunches();
      if (!built.has(next)) host.build?.(next.commit as SideName);
      built.add(next);
      active = next;
    },
    isActive: (one) => one === active,
    changeCostsBuild: () => built.size === 1,
    whyVoid: () => undefined,
    differing: new Set(),
    close: async () => [],
  };
}

/** A baseline branch on one kind of hardware. Odd metrics are rates, as throughput is. */
export class SimulatedGate {
  history: History = emptyHistory('host');
  private readonly config: Config;
  private readonly server: boolean;

  constructor(matrix: Matrix) {
    this.config = configOf(matrix);
    this.server = !!matrix.server;
  }

  /** Gates one commit in one job. A run of the baseline branch is recorded. */
  async run(role: Role, host: Host): Promise<Row[]> {
    const { config } = this;
    const baseline = baselineOf(this.history);
    const comparator = openComparator([baseline], config.policy, role);
    let serving = false;
    const launcher = {
      async launch(
        { params }: Case,
        { commit }: Side['checkout'],
        seed: number,
        onReady?: () => void,
      ): Promise<Launch> {
        if (!serving) host.start?.(commit as SideName);
        if (!serving && this.server) onReady?.();
        serving = true;
        const metrics = host
          .launch(commit as SideName, Number(params.case))
          .map((time, index) =>
            index % 2
              ? { metric: `rate_${index}`, unit: '/s', better: 'higher' as const, value: 1 / time }
              : { metric: `time_${index}`, unit: 'ms', better: 'lower' as const, value: time },
          );
        return { seed, benchmarks: [{ benchmark: '', params: {}, settings: {}, work: {}, metrics }] };
      },
      async close(): Promise<void> {
        serving = !this.server;
      },
      server: this.server,
    };
    const { compareCase } = comparator;
    const { signal } = new AbortController();
    const session = openSession({
      launcher,
      budget: undefined,
      compareCase,
      log: { ...quiet, ...host.watch },
      signal,
      now: host.watch?.now ?? ((): Date => new Date(0)),
    });
    const states = config.suites.flatMap((suite) =>
      suite.cells.map((params) => {
        const result = { suite: suite.name, params, hardware: 'host', command: 'launch', launches: [], retries: [] };
        return new CaseState({ suite, params }, result);
      }),
    );
    const { sides, buildsLeft } = timeBuilds(sidesOf(host, session.reset), states, session, { config });
    const investigate = async (): Promise<void> => {};
    const testbed = { states, session, sides, comparator, investigate, ...(host.watch && { buildsLeft }) };
    const measuring = {
      screened: sides.workspace,
      recorded: (): undefined => undefined,
      endsWhenSettled: role === 'pr',
    };
    await measureCases(testbed, { config, role, base: async () => 'base' }, measuring);

    const cases = states.map(({ result }) => compareCase(result));
    const declared = states.map(({ result }) => caseKey(result));
    const number = this.history.runs.length;
    const run = { id: `run-${number}`, commit: 'base', time: new Date(1000 * number).toISOString(), machine: {} };
    const entry = role === 'baseline' && toHistoryEntry(baseline, cases, { run, declared: new Set(declared) });
    if (entry) this.history = mergeHistories(this.history, entry);
    return buildRows(cases, [baseline], declared).map(({ row }) => row);
  }
}
