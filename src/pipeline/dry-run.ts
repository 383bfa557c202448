import type { Config, Rule } from '../config/config.ts';
import { NOISE_SAMPLES } from '../experiment/schedule.ts';
import type { DryRun, PlannedCase } from '../model/dry-run.ts';
import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { type CaseHistory, type History, SHORT_HISTORY } from '../model/history.ts';
import { describeDuration } from '../model/numbers.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { describeSelector, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { type Case, ignoredAxes, serverKey } from '../runner/case.ts';
import { loadOf } from '../runner/client/load.ts';
import { plan, requireSuites } from './plan.ts';

/** One hardware key's history, by `caseKey`. */
type Past = Map<string, CaseHistory>;

const idOf = ({ suite, params }: Case): { suite: string; params: Case['params'] } => ({ suite: suite.name, params });

function describeEffects({ suite, benchmark, metric, hardware, where, on, ...effects }: Rule): string {
  const typed = (value: unknown): unknown => (typeof value === 'object' ? Object.values(value ?? {}).join('') : value);
  return Object.entries(effects)
    .map(([name, value]) => `${name}: ${typed(value)}`)
    .join(', ');
}

function launchesOf(item: Case, role: Role, pasts: readonly Past[]): Pick<PlannedCase, 'launches' | 'warmups'> {
  const { run, client, warmup, repeats } = item.suite;
  if (!run && !client) return { launches: 0, warmups: 0 };
  const known = pasts.some((past) => (past.get(caseKey(idOf(item)))?.runs.length ?? 0) >= SHORT_HISTORY);
  return { launches: warmup + Math.max(repeats, role === 'baseline' && !known ? NOISE_SAMPLES : 1), warmups: warmup };
}

/**
 * What a first launch took beyond a later one, by `serverKey`. A server's start falls on whichever of its cases comes
 * first, and `only` may leave that one out.
 */
function startUpSeconds(all: readonly Case[], past: Past): Map<string, number> {
  const longest = new Map<string, number>();
  for (const item of all) {
    const { first = 0, later = first } = past.get(caseKey(idOf(item)))?.seconds ?? {};
    const key = serverKey(item) ?? caseKey(idOf(item));
    longest.set(key, Math.max(longest.get(key) ?? 0, first - later));
  }
  return longest;
}

function loadProblem(item: Case): string[] {
  try {
    if (item.suite.client) loadOf(item.suite.client, item.params, '.');
    return [];
  } catch (error) {
    if (error instanceof InputError) return [`${quote(describeCase(idOf(item)))} would fail: ${error.message}.`];
    throw error;
  }
}

/** Probes no device and runs no command. With no `hardware`, selectors on it rule nothing out. */
export function dryRun(config: Config, role: Role, histories: readonly History[], hardware?: string): DryRun {
  requireSuites(config);
  const only = config.only.map((selector) => (hardware ? selector : { ...selector, hardware: undefined }));
  const { chosen, skipped } = plan({ ...config, only }, role, () => hardware ?? '');
  const pasts = histories.map((history): Past => new Map(history.cases.map((item) => [caseKey(item), item])));
  const planned = chosen.map((item): [Case, PlannedCase] => [
    item,
    { ...idOf(item), ...launchesOf(item, role, pasts), seconds: {} },
  ]);

  const estimates = histories.flatMap(({ hardware }, index) => {
    const past: Past = pasts[index] ?? new Map();
    const startUps = startUpSeconds([...chosen, ...skipped], past);
    const estimate = { hardware, seconds: 0, cases: 0 };
    for (const [item, row] of planned) {
      const timed = past.get(caseKey(row))?.seconds;
      if (!timed) continue;
      const key = serverKey(item) ?? caseKey(row);
      const seconds = (startUps.get(key) ?? 0) + row.launches * (timed.later ?? timed.first);
      startUps.delete(key);
      row.seconds[hardware] = seconds;
      estimate.seconds += seconds;
      estimate.cases += 1;
    }
    return estimate.cases > 0 ? [estimate] : [];
  });

  const cases = planned.map(([, row]) => row);
  const { threshold, rules } = config.policy;
  const budget = config.budget ?? Infinity;
  const warnings = [
    ...chosen.flatMap(loadProblem).slice(0, 10),
    ...estimates
      .filter(({ seconds }) => 1000 * seconds > budget)
      .map(({ hardware }) => `On ${hardware}, the cases take longer than the budget of ${describeDuration(budget)}.`),
  ];
  const served = chosen.filter(({ suite }) => suite.server);
  return {
    cases,
    skipped: skipped.length,
    serverStarts: groupBy(served, serverKey).length,
    threshold: `${threshold.amount}${threshold.unit}`,
    pairing: config.pairing,
    rules: rules.map((rule) => ({
      selector: describeSelector(rule),
      effects: describeEffects(rule),
      // A result's own parameters are not known yet, so `where` is checked only against the axes.
      cases: cases.filter(({ suite, params }) => {
        const where = Object.fromEntries(Object.entries(rule.where ?? {}).filter(([name]) => name in params));
        return selects({ ...rule, where }, { suite, params, ...(hardware && { hardware }) }, role);
      }).length,
    })),
    estimates,
    caveats: [
      ...[...new Set(chosen.map(({ suite }) => suite))].flatMap(ignoredAxes),
      ...warnings.map((text): Caveat => ({ level: 'warning', text })),
    ],
  };
}
