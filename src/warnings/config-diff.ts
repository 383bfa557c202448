import { posix } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { type Gate, gateFor, isFor } from '../compare/rules.ts';
import { WORKLOAD } from '../compare/workload.ts';
import type { Config, Rule, Suite } from '../config/config.ts';
import { count } from '../model/numbers.ts';
import { caseKey, type Params } from '../model/params.ts';
import { LEVELS, type Row } from '../model/report.ts';
import type { Caveat } from '../model/run.ts';
import { listSome, quote } from '../model/text.ts';
import { conversion, type Quantity, worseFactor } from '../model/units.ts';

function loosenings(was: Gate, is: Gate, unit: string): string[] {
  const size = (quantity: Quantity | undefined, otherwise: number): number =>
    quantity ? quantity.value * (quantity.unit ? (conversion(quantity.unit, unit) ?? Number.NaN) : 1) : otherwise;
  const typed = ({ threshold }: Gate): string => `${threshold.amount}${threshold.unit}`;
  const direction = was.better ?? 'lower';
  const weaker = LEVELS.indexOf(is.limitLevel) > LEVELS.indexOf(was.limitLevel);
  return [
    worseFactor(is.threshold, direction) > worseFactor(was.threshold, direction) &&
      `loosens the threshold from ${typed(was)} to ${typed(is)}`,
    weaker && `lowers the level from \`${was.limitLevel}\` to \`${is.limitLevel}\``,
    was.better !== null && is.better !== was.better && 'changes the direction',
    size(is['min-change'], 0) > size(was['min-change'], 0) && 'raises `min-change`',
    size(is.min, -Infinity) < size(was.min, -Infinity) && 'loosens `min`',
    size(is.max, Infinity) > size(was.max, Infinity) && 'loosens `max`',
    (is['max-cv'] ?? Infinity) > (was['max-cv'] ?? Infinity) && 'loosens `max-cv`',
    was.accept === false && is.accept !== false && 'drops `accept: false`',
  ].filter((edit) => edit !== false);
}

/** By what the rules come to for each row, since a rule can loosen by being added, removed or moved. */
function ruleEdits(base: Config, head: Config, rows: readonly Row[]): string[] {
  const metrics = new Map<string, Set<string>>();
  for (const row of rows.filter(({ metric }) => metric)) {
    // The row's direction is already the head's, so a direction that only the head's rules give is compared with none.
    const [was, is] = [
      gateFor(base.policy, row, { better: null }, 'pr'),
      gateFor(head.policy, row, { better: null }, 'pr'),
    ];
    // A tail is gated only while a rule sets its level.
    const levelled = gateFor(base.policy, row, { better: 'lower', info: true }, 'pr').level !== 'info';
    if (levelled && row.level === 'info') is.limitLevel = 'info';
    const edits = loosenings({ ...was, better: was.better ?? row.better }, { ...is, better: row.better }, row.unit);
    if (is.better && !was.better) edits.push(`sets \`better: ${is.better}\``);
    for (const edit of edits) metrics.set(edit, (metrics.get(edit) ?? new Set()).add(quote(row.metric)));
  }
  return [...metrics].map(([edit, names]) => `${edit} for ${listSome([...names])}`);
}

/** No row shows what these do: they are for other hardware, or for cases that did not run. */
function unseenRules({ policy }: Config, rows: readonly Row[]): Rule[] {
  return policy.rules.filter((rule) => !rows.some((row) => row.metric && isFor(rule, row)));
}

function suiteEdits(was: Suite, { suites, policy }: Config): string[] {
  const is =
    suites.find(({ name }) => name === was.name) ??
    suites.find((one) => one.was?.some(({ suite }) => suite === was.name));
  if (!is) return [`drops the suite ${quote(was.name)}`];
  const keyOf = ({ name }: Suite, params: Params): string => caseKey({ suite: name, params });
  const kept = new Set([...is.cells.map((cell) => keyOf(is, cell)), ...(policy.renames ?? []).map(({ from }) => from)]);
  const dropped = was.cells.filter((cell) => !kept.has(keyOf(was, cell))).length;
  const changed = WORKLOAD.filter((key) => !isDeepStrictEqual(was[key], is[key])).map(quote);
  const unpinned = Object.keys(was.settings).filter((name) => !Object.hasOwn(is.settings, name));
  return [
    ...(['paths', 'labels'] as const).map(
      (key) =>
        !!is[key] &&
        !isDeepStrictEqual(was[key], is[key]) &&
        `changes the ${quote(key)} that ${quote(was.name)} runs for`,
    ),
    unpinned.length > 0 && `stops checking ${listSome(unpinned.map(quote))} in the settings of ${quote(was.name)}`,
    dropped > 0 && `drops ${count(dropped, 'case')} from the suite ${quote(was.name)}`,
    changed.length > 0 && `changes ${listSome(changed, 5)} of the suite ${quote(was.name)}`,
  ].filter((edit) => edit !== false);
}

/** A PR is judged by its own config, so reviewers are told where that asks less than the base's. */
export function configEdits(base: Config, head: Config, rows: readonly Row[]): Caveat[] {
  const [was, is] = [base.policy['min-compared'], head.policy['min-compared']];
  const edits = [
    ...base.suites.flatMap((suite) => suiteEdits(suite, head)),
    ...ruleEdits(base, head, rows),
    !isDeepStrictEqual(unseenRules(base, rows), unseenRules(head, rows)) &&
      'changes rules for series that are not in this run',
    was && (!is || is.percent !== was.percent || is.amount < was.amount) && 'loosens `min-compared`',
    !isDeepStrictEqual(base.policy.history, head.policy.history) && 'changes which `history` counts',
    base.build !== head.build && 'changes the `build` command',
    base.slurm?.args !== head.slurm?.args && 'changes `slurm`',
    base['probe-prefix'] !== head['probe-prefix'] && 'changes `probe-prefix`',
    head.health.allow.some((condition) => !base.health.allow.includes(condition)) && 'loosens `health`',
  ].filter((edit) => typeof edit === 'string');
  if (edits.length === 0) return [];
  const shown = edits.length > 8 ? [...edits.slice(0, 8), `and ${edits.length - 8} more`] : edits;
  return [{ level: 'warning', text: `This PR edits the config that judges it. It ${shown.join('; ')}.` }];
}

/** A PR that edits its benchmark may stop timing a part of the work, and look faster. */
export function benchmarkEdits(named: readonly string[], changed: readonly string[]): Caveat[] {
  const known = new Set(named);
  const isNamed = (path: string): boolean => known.has(path) || (path.includes('/') && isNamed(posix.dirname(path)));
  const edited = changed.filter(isNamed);
  const text = `This PR edits the benchmark that judges it: ${listSome(edited.map(quote), 5)}. Check that it still measures the same work.`;
  return edited.length > 0 ? [{ level: 'warning', text }] : [];
}
