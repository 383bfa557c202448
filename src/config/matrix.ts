import * as z from 'zod';
import { matrixVariable, type Params, paramsKey, type Scalar } from '../model/params.ts';
import type { Suite } from './config.ts';
import { listOf, scalar, suggest } from './values.ts';

export const MAX_CASES = 10_000;

type Axis = [name: string, values: Scalar[]];

function agrees(cell: Params, partial: Params, names: readonly string[]): boolean {
  return names.every((name) => String(cell[name]) === String(partial[name]));
}

/** As in a workflow: `exclude` goes first, then each `include` extends the cells that it fits, or becomes a cell. */
function expand(axes: Axis[], exclude: Params[], include: Params[]): Params[] {
  const product = axes.reduce<Params[]>(
    (cells, [name, values]) => cells.flatMap((cell) => values.map((value) => ({ ...cell, [name]: value }))),
    axes.length > 0 ? [{}] : [],
  );
  const cells = product.filter((cell) => !exclude.some((partial) => agrees(cell, partial, Object.keys(partial))));
  const added = include.filter((extra) => {
    const shared = axes.map(([name]) => name).filter((name) => Object.hasOwn(extra, name));
    const fitting = cells.filter((cell) => agrees(cell, extra, shared));
    for (const cell of fitting) Object.assign(cell, extra);
    return fitting.length === 0;
  });
  return [...new Map([...cells, ...added].map((cell) => [paramsKey(cell), cell])).values()];
}

const partials = listOf(z.record(z.string(), scalar, { error: 'expected a mapping, such as { batch: 8 }' }));

const axisValue = z.union(scalar.options, {
  error: 'expected a single value. Mappings, such as { model: a, tp: 2 }, go under "include" or "exclude"',
});

export const matrix = z
  .object(
    { include: partials.optional(), exclude: partials.optional() },
    { error: 'expected a mapping of axes to values, such as { batch: [1, 8] }' },
  )
  .catchall(listOf(axisValue))
  .transform(({ include = [], exclude = [], ...rest }, context): Pick<Suite, 'axes' | 'cells'> => {
    const refuse = (message: string, ...path: (string | number)[]): never => {
      context.addIssue({ code: 'custom', message, path });
      return z.NEVER;
    };
    const axes: Axis[] = Object.entries(rest);
    const names = axes.map(([name]) => name);
    for (const [name, values] of axes) {
      if (values.length === 0) return refuse('an axis needs at least one value', name);
      if (new Set(values.map(String)).size < values.length) return refuse('a value is listed twice', name);
    }
    const size = axes.reduce((cells, [, values]) => cells * values.length, 1) + include.length;
    if (size > MAX_CASES) return refuse(`${size} cases are more than the limit of ${MAX_CASES}. Use fewer values`);
    for (const [index, partial] of exclude.entries()) {
      const unknown = Object.keys(partial).find((name) => !names.includes(name));
      if (unknown) return refuse(`the matrix has no such axis. ${suggest(unknown, names)}`, 'exclude', index, unknown);
    }
    const variables = new Map<string, string>();
    for (const name of new Set([...names, ...include.flatMap(Object.keys)])) {
      const variable = matrixVariable(name);
      const twin = variables.get(variable);
      if (twin) return refuse(`"${twin}" and "${name}" would both be ${variable}. Rename one`, name);
      variables.set(variable, name);
    }
    const cells = expand(axes, exclude, include);
    return cells.length > 0
      ? { axes: rest, cells }
      : refuse('the matrix has no cases. Give it an axis, or exclude less');
  });
