import { InputError } from '../model/errors.ts';
import { slug } from '../model/names.ts';
import { benchmarkKey, type Params } from '../model/params.ts';
import { type ColumnRole, describeRoles, type Roles } from '../model/roles.ts';
import { listSome, quote } from '../model/text.ts';
import { listsRequests, type UsedColumn } from './columns.ts';
import { numberOf, textOf } from './fields.ts';
import type { Records } from './records.ts';

/** Rows that differ only in columns whose names do not say whether they were set or measured. */
export class AmbiguousColumns extends InputError {
  /** What the values suggest. Only `read` and `init` act on it, and they print it. */
  readonly roles: Record<string, ColumnRole>;

  constructor(roles: Record<string, ColumnRole>) {
    const names = listSome(Object.keys(roles).map(quote));
    const advice = `Check these roles, and add them to the suite in the config:\n${describeRoles(roles)}`;
    super(`some rows differ only in ${names}, which may name a benchmark (\`identity\`) or be measured. ${advice}`);
    this.roles = roles;
  }
}

/** How many different records the columns make of the table's rows. */
function distinct({ rows }: Records, columns: UsedColumn[]): number {
  const keys = rows.map(({ benchmark = '', params, swept, metric, cells }) => {
    const stated = benchmarkKey({ benchmark, params: (params ?? {}) as Params });
    return `${stated} ${swept?.block} ${metric} ${columns.map(({ name }) => cells.get(name) ?? '').join('\0')}`;
  });
  return new Set(keys).size;
}

/** Whether the values look like the points of a sweep: round or rising, and each as often as the others. */
function looksSwept({ values }: UsedColumn): boolean {
  const counts = new Map<number, number>();
  for (const value of values.map(numberOf)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const points = [...counts.keys()];
  const isRound = (value: number): boolean =>
    value % 8 === 0 || value % 25 === 0 || Number(value.toPrecision(Number.isInteger(value) ? 1 : 2)) === value;
  const doubles = points.every((value, at) => at === 0 || value >= 1.5 * (points[at - 1] as number));
  const even = new Set(counts.values()).size === 1;
  return (points.every(isRound) && (even || !counts.has(0))) || (even && (doubles || points.length < values.length));
}

/** An index that counts 0, 1, 2 numbers the rows, and one that goes 1, 8, 64 is a sweep. */
function skipsNumbers({ values }: UsedColumn): boolean {
  return values.some(
    (value, at) => numberOf(value) > (at > 0 ? numberOf(values[at - 1]) : 0) + 1 || numberOf(value) % 1,
  );
}

/**
 * Rows that nothing tells apart are repeats, whose median counts. Throws where that could merge a sweep. The values decide
 * only whether to ask. An index is no measurement, so where it is the only label it may name the rows unasked.
 */
export function settleRepeats(table: Records, columns: UsedColumn[], { recorded }: Roles): void {
  const using = (pattern: RegExp): UsedColumn[] => columns.filter(({ use }) => pattern.test(use));
  const before = ({ name }: UsedColumn): ColumnRole | undefined => recorded?.get(slug(name));
  const index = columns.find(
    ({ hint, key, leading, stated }) => hint === 'index' && key !== 'id' && leading && !stated,
  );
  const sweep = index && (before(index) === 'identity' || skipsNumbers(index)) ? index : undefined;
  const labels = using(/benchmark|identity/).length + columns.filter(({ open, leading }) => open && leading).length;
  if (sweep && labels === 0) sweep.use = 'identity';
  const telling = using(/benchmark|identity|setting|swept/);
  const apart = table.rows.length > 1 ? distinct(table, telling) : 1;
  if (apart >= table.rows.length) return;

  const counters = using(/counter/).filter(({ hint }) => hint === 'counter');
  const numbered = counters.length > 0 && distinct(table, [...telling, ...counters]) === table.rows.length;
  const repeats = numbered || listsRequests(table) || table.source === 'arrays';
  const isWhole = ({ name }: UsedColumn): boolean =>
    table.rows.every(({ cells }) => !textOf(cells.get(name)).includes('.'));
  const mayBeSet = (one: UsedColumn): boolean => {
    if (!one.numeric) return !repeats;
    if (repeats || one.measured) return one.leading && one.use !== 'work' && looksSwept(one);
    if (one.use !== 'metric' || /^(qps|rps)$/.test(one.key)) return looksSwept(one);
    return one.leading || isWhole(one);
  };
  const differing = columns.filter(
    (one) => one.open && !telling.includes(one) && mayBeSet(one) && distinct(table, [...telling, one]) > apart,
  );
  const leading = differing.filter((one) => one.leading);
  const doubtful =
    leading.length > 0 && distinct(table, [...telling, ...leading]) === table.rows.length ? leading : differing;
  // Something must be left to measure.
  if (using(/metric/).every((one) => doubtful.includes(one))) doubtful.pop();
  if (doubtful.length === 0 && sweep && sweep.use !== 'identity' && !repeats) {
    if (before(sweep) === 'identity') sweep.use = 'identity';
    else doubtful.push(sweep);
  }
  if (doubtful.length === 0) return;
  const guess = (one: UsedColumn): ColumnRole =>
    !one.numeric || one === sweep || looksSwept(one) ? 'identity' : 'metric';
  throw new AmbiguousColumns(Object.fromEntries(doubtful.map((one) => [one.name, guess(one)])));
}
