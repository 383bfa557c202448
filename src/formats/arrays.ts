import { slug, traitsOf } from '../model/names.ts';
import { hintOf, singular } from '../model/roles.ts';
import { type Fields, isFields, isScalar, listOf, textOf } from './fields.ts';

/** Arrays that run side by side, as in `{"batch": [1, 8], "latency_ms": [3, 9]}`, are the columns of a table. */

type Field = [key: string, value: unknown];

/** A longer array whose name says nothing is no axis of a sweep. */
const MAX_POINTS = 1000;

const isColumn = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (value[0] === null || isScalar(value[0]));
const hintFor = (key: string): string => hintOf(slug(key)) ?? hintOf(singular(slug(key))) ?? '';

/** Whether an array's name, or its text, says that it labels others. */
function isAxis([key, list]: Field): boolean {
  if (!isColumn(list) || /range|^shape$/i.test(key) || traitsOf(key).better) return false;
  const hint = hintFor(key);
  return (
    /^(benchmark|knob|choice|target|label)$/.test(hint) || (!hint && list.every((item) => typeof item === 'string'))
  );
}

/** The paths to the arrays of `length` values. An inner object with an axis of its own is another table. */
function columnsIn(object: object, length: number, deep: boolean): string[][] {
  return Object.entries(object).flatMap(([key, value]) => {
    if (isColumn(value)) return value.length === length ? [[key]] : [];
    const inner = (isFields(value) && !Object.entries(value).some(isAxis)) || (deep && Array.isArray(value));
    return inner ? columnsIn(value, length, deep).map((path) => [key, ...path]) : [];
  });
}

/** One point of the arrays at `paths`, under the same keys, with the text that names an inner object. With no `at`, the rest. */
function select(value: unknown, paths: string[][], at?: number, inner = false): unknown {
  if (isColumn(value)) return at === undefined ? undefined : value[at];
  const fields = Object.entries(value as object).flatMap(([key, item]): Field[] => {
    const below = paths.filter(([first]) => first === key).map((path) => path.slice(1));
    const beside = at === undefined || (inner && typeof item === 'string') ? item : undefined;
    const kept = below.length > 0 ? select(item, below, at, true) : beside;
    return kept === undefined ? [] : [[key, kept]];
  });
  return Array.isArray(value) ? fields.map(([, item]) => item) : Object.fromEntries(fields);
}

/** An object as one record for each point of its arrays, and the rest of it. With no axis, arrays are samples. */
export function pointsOf(object: Fields): { points: Fields[]; axes: string[]; rest: Fields } | undefined {
  const { columns, data } = object;
  // As pandas writes a frame with `orient="split"`.
  if (isColumn(columns) && listOf(listOf(data)[0]).length === columns.length) {
    const rows = listOf(data).map((row) => columns.map((title, at) => [textOf(title), listOf(row)[at]]));
    return { points: rows.map(Object.fromEntries), axes: [], rest: {} };
  }
  // A config may list the sweep that the results follow.
  const swept = Object.entries(isFields(object.config) ? object.config : {}).filter(([key]) => key.endsWith('s'));
  const lists = [...Object.entries(object), ...swept.filter(([key]) => hintFor(key) === 'knob')];
  for (const list of lists.filter(([, value]) => isColumn(value))) {
    const [key, { length }] = list as [string, unknown[]];
    const silent = /^(|count)$/.test(hintFor(key)) && !traitsOf(key).better && length > 1 && length <= MAX_POINTS;
    if (!silent && !isAxis(list)) continue;
    const axes = lists.filter((one) => listOf(one[1]).length === length && (one === list || isAxis(one)));
    const paths = columnsIn(object, length, hintFor(key) === 'label');
    const figures = paths.map((path) => path.join('.')).filter((name) => !axes.some(([axis]) => axis === name));
    if (!figures.some((name) => traitsOf(name).better || (isAxis(list) && !hintFor(name)))) continue;
    const points = Array.from({ length }, (_, at) => ({
      ...Object.fromEntries(axes.map(([name, values]) => [name, listOf(values)[at]])),
      ...(select(object, paths, at) as Fields),
    }));
    const used = [...paths, ...swept.filter((one) => axes.includes(one)).map(([name]) => ['config', name])];
    return { points, axes: axes.map(([name]) => name), rest: select(object, used) as Fields };
  }
  return undefined;
}
