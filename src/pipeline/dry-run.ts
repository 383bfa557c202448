import type { Config, Rule } from '../config/config.ts';
import {
  learnedCosts,
  NO_WORK,
  type PricedCase,
  screenWork,
  secondsOf,
  sumOf,
  totalOf,
  usualTurns,
  type Work,
  worstWork,
} from '../experiment/costs.ts';
import { whyUnpairable } from '../experiment/screen-then-pair.ts';
import { SIDE_NAMES } from '../experiment/turns.ts';
import type { DryRun, PlannedCase } from '../model/dry-run.ts';
import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import type { CaseHistory, History } from '../model/history.ts';
import { describeDuration } from '../model/numbers.ts';
import { caseKey, describeCase } from '../model/params.ts';
import type { Role } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { describeSelector, selects } from '../model/selector.ts';
import { quote } from '../model/text.ts';
import { type Case, ignoredAxes, serverKey } from '../runner/case.ts';
import { loadOf } from '../runner/client/load.ts';
import { DEFAULT_MAX_PAIRS } from '../stats/paired.ts';
import { type Plan, plan, requireSuites } from './plan.ts';

/** One hardware key's history, by `caseKey`. */
type Past = Map<string, CaseHistory>;

const idOf = ({ suite, params }: Case): { suite: string; params: Case['params'] } => ({ suite: suite.name, params });

type Estimate = DryRun['estimates'][number] & { byCase: Map<Case, number> };

const isPairable = ({ suite }: Case, { pairing }: Config): boolean => pairing !== 'never' && !whyUnpairable(suite);

function describeEffects({ suite, benchmark, metric, hardware, where, on, ...effects }: Rule): string {
  const typed = (value: unknown): unknown => (typeof value === 'object' ? Object.values(value ?? {}).join('') : value);
  return Object.entries(effects)
    .map(([name, value]) => `${name}: ${typed(value)}`)
    .join(', ');
}

/** What each case takes on one hardware key. Those that `only` leaves out take nothing, but may have timed a start. */
function estimateOn(history: History, config: Config, role: Role, { chosen, skipped }: Plan): Estimate | undefined {
  const past: Past = new Map(history.cases.map((item) => [caseKey(item), item]));
  const timed = (items: readonly Case[]): (PricedCase & { past: CaseHistory })[] =>
    items.flatMap((item) => {
      const own = past.get(caseKey(idOf(item)));
      return own?.seconds ? { item, past: own, costs: learnedCosts(own.seconds), work: NO_WORK } : [];
    });
  const [cases, others] = [timed(chosen), timed(skipped)];
  if (cases.length === 0) return undefined;
  const expected = cases.map((one) => {
    const pairable = isPairable(one.item, config);
    const turns = pairable && config.pairing === 'always' ? sumOf(usualTurns(one.item.suite, one.past)) : 0;
    return { ...one, work: { ...screenWork(one.item.suite, role, pairable, one.past), turns } };
  });
  const maxPairs = config['max-pairs'] ?? DEFAULT_MAX_PAIRS;
  const worst = expected.map((one) => ({
    ...one,
    work: worstWork(one.item.suite, one.work, isPairable(one.item, config) ? maxPairs : undefined),
  }));
  const [usual, most] = [totalOf([...expected, ...others]), totalOf([...worst, ...others])];
  const build = config.build ? cases.map(({ past }) => past.seconds?.build).find(Boolean) : 0;
  const each = secondsOf([...expected, ...others]);
  const mostSeconds = most.seconds + (most.turns > 0 ? (SIDE_NAMES.length + most.turns) * (build ?? 0) : 0);
  const seconds = usual.seconds + (usual.turns > 0 ? (build ?? 0) : 0);
  return {
    hardware: history.hardware,
    cases: cases.length,
    seconds,
    worstSeconds: Math.max(seconds, Math.min(mostSeconds, (config.budget ?? Infinity) / 1000)),
    withoutBuilds: build === undefined && most.turns > 0,
    byCase: new Map(cases.map(({ item }, index) => [item, each[index] ?? 0])),
  };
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
  const planned = plan({ ...config, only }, role, () => hardware ?? '');
  const { chosen, skipped } = planned;
  const estimates = histories.flatMap((history) => estimateOn(history, config, role, planned) ?? []);
  // The longest history says how much noise is left to learn.
  const pasts: Past = new Map(
    histories
      .flatMap(({ cases }) => cases)
      .sort((a, b) => a.runs.length - b.runs.length)
      .map((item) => [caseKey(item), item]),
  );
  const workOf = (item: Case): Work =>
    screenWork(item.suite, role, isPairable(item, config), pasts.get(caseKey(idOf(item))));
  const cases = chosen.map((item): PlannedCase => {
    const { launches, starts } = workOf(item);
    const timed = estimates.flatMap(({ hardware, byCase }) => (byCase.has(item) ? [[hardware, byCase.get(item)]] : []));
    return { ...idOf(item), launches, warmups: starts * item.suite.warmup, seconds: Object.fromEntries(timed) };
  });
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
    serverStarts: groupBy(served, serverKey).reduce(
      (sum, same) => sum + Math.max(...same.map((item) => workOf(item).starts)),
      0,
    ),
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
    estimates: estimates.map(({ byCase: _byCase, ...estimate }) => estimate),
    caveats: [
      ...[...new Set(chosen.map(({ suite }) => suite))].flatMap(ignoredAxes),
      ...warnings.map((text): Caveat => ({ level: 'warning', text })),
    ],
  };
}
