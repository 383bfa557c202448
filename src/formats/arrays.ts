import { slug, traitsOf } from '../model/names.ts';
import { hintOf, singular } from '../model/roles.ts';
import { type Fields, fieldsAt, filterFields, has, isFields, isScalar, listOf, textOf } from './fields.ts';

/** Arrays that run side by side, as in `{"batch": [1, 8], "latency_ms": [3, 9]}`, are the columns of a table. */

type Field = [key: string, value: unknown];

/** A longer array whose name says nothing is no axis of a sweep. */
const MAX_POINTS = 1000;

const LABELS = /^(benchmark|knob|choice|target|label)$/;

const isColumn = (value: unknown): value is unknown[] =>
  Array.isArray(value) && (value[0] === null || isScalar(value[0]));
const hintFor = (key: string): string => hintOf(slug(key)) ?? hintOf(singular(slug(key))) ?? '';

/** Whether an array's name, or its text, says that it labels others. */
function isAxis([key, list]: Field): boolean {
  if (!isColumn(list) || /range|^shape$/i.test(key) || traitsOf(key).better) return false;
  const hint = hintFor(key);
  return LABELS.test(hint) || (!hint && list.every((item) => typeof item === 'string'));
}

/**
 * The paths to the arrays that are as long as `axis`. An inner object with an axis of its own is another table, and one
 * that is named by a point of the axis holds that point's samples.
 */
function columnsIn(object: object, axis: unknown[], deep: boolean): string[][] {
  const isPoint = (label: unknown): boolean => axis.some((point) => textOf(point) === textOf(label));
  return Object.entries(object).flatMap(([key, value]) => {
    if (isColumn(value)) return value.length === axis.length ? [[key]] : [];
    const fields = Object.entries(fieldsAt(value));
    const byKey = isFields(object) && (isPoint(key) || isPoint(key.replace(/^\D+/, '')));
    const apart =
      byKey || fields.some((field) => isAxis(field) || (LABELS.test(hintFor(field[0])) && isPoint(field[1])));
    const inner = isFields(value) ? !apart : deep && Array.isArray(value);
    return inner ? columnsIn(value, axis, deep).map((path) => [key, ...path]) : [];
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

interface Points {
  points: Fields[];
  axes: string[];
  rest: Fields;
}

/** A header beside arrays of cells, or columns whose cells are keyed by row number, as pandas writes them. */
function frameOf(object: Fields): Points | undefined {
  const fields = Object.entries(object);
  const [top = '', header] =
    fields.find(([key, list]) => /^(columns|headers?|fields)$/.test(key) && isColumn(list)) ?? [];
  const titles = listOf(header).map(textOf);
  const [body = '', rows] = (top && fields.find(([, list]) => listOf(listOf(list)[0]).length === titles.length)) || [];
  if (rows) {
    const points = listOf(rows).map((row) => Object.fromEntries(titles.map((title, at) => [title, listOf(row)[at]])));
    return { points, axes: [], rest: filterFields(object, (key) => ![top, body, 'index'].includes(key)) };
  }
  const isNumbered = ([, cells]: Field): boolean => isFields(cells) && has(cells, '0') && !isFields(cells[0]);
  if (fields.length < 2 || !fields.every(isNumbered)) return undefined;
  const points = Object.keys(fieldsAt(fields[0]?.[1])).map((row) =>
    Object.fromEntries(fields.map(([title, cells]) => [title, fieldsAt(cells)[row]])),
  );
  return { points, axes: [], rest: {} };
}

/** An object as one record for each point of its arrays, and the rest of it. With no axis, arrays are samples. */
export function pointsOf(object: Fields): Points | undefined {
  const frame = frameOf(object);
  if (frame) return frame;
  // A config may list the sweep that the results follow.
  const swept = Object.entries(isFields(object.config) ? object.config : {}).filter(([key]) => key.endsWith('s'));
  const lists = [...Object.entries(object), ...swept.filter(([key]) => hintFor(key) === 'knob')];
  for (const list of lists.filter(([, value]) => isColumn(value))) {
    const [key, { length }] = list as [string, unknown[]];
    const silent = /^(|count)$/.test(hintFor(key)) && !traitsOf(key).better && length > 1 && length <= MAX_POINTS;
    if (!silent && !isAxis(list)) continue;
    const axes = lists.filter((one) => listOf(one[1]).length === length && (one === list || isAxis(one)));
    const paths = columnsIn(object, listOf(list[1]), isAxis(list));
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
