import { InputError } from '../model/errors.ts';
import { groupBy } from '../model/groups.ts';
import { type Params, paramsKey } from '../model/params.ts';
import type { Suite } from './config.ts';
import { suggest } from './values.ts';

/** A cell with a later value of an axis, and the one that differs from it only in having the first. */
export interface CellPair {
  suite: Suite;
  head: Params;
  base: Params | undefined;
}

function pairsIn(suite: Suite, axis: string): CellPair[] {
  const cells = suite.cells.filter((cell) => Object.hasOwn(cell, axis));
  const byValue = groupBy(cells, (cell) => String(cell[axis]));
  const used = new Set(cells.map((cell) => String(cell[axis])));
  const first = [...(suite.axes?.[axis] ?? []).map(String), ...used].find((value) => used.has(value));
  // As when `include` gives each engine its own flags.
  const goesWithAxis = (name: string): boolean =>
    !Object.hasOwn(suite.axes ?? {}, name) &&
    byValue.every((same) => same.every((cell) => cell[name] === same[0]?.[name]));
  const ignored = new Set([axis, ...[...new Set(cells.flatMap(Object.keys))].filter(goesWithAxis)]);
  const rest = (cell: Params): string =>
    paramsKey(Object.fromEntries(Object.entries(cell).filter(([name]) => !ignored.has(name))));
  const bases = new Map(cells.filter((cell) => String(cell[axis]) === first).map((cell) => [rest(cell), cell]));
  return cells
    .filter((cell) => String(cell[axis]) !== first)
    .map((head) => ({ suite, head, base: bases.get(rest(head)) }));
}

/** Throws an InputError when the axis gives nothing to compare. */
export function pairsAlong(suites: readonly Suite[], axis: string): CellPair[] {
  const known = [...new Set(suites.flatMap(({ cells }) => cells.flatMap(Object.keys)))];
  if (!known.includes(axis)) {
    const advice = known.length > 0 ? suggest(axis, known) : 'Give a suite a `matrix`.';
    throw new InputError(`--axis: no matrix has the axis "${axis}". ${advice}`);
  }
  const pairs = suites.flatMap((suite) => pairsIn(suite, axis));
  if (pairs.length === 0) throw new InputError(`--axis: "${axis}" has only one value in each matrix. Add another.`);
  if (pairs.some(({ base }) => base)) return pairs;
  throw new InputError(`--axis: no two cases differ only in "${axis}". Check \`include\` and \`exclude\`.`);
}
