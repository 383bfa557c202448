import { InputError } from '../model/errors.ts';
import type { Params, Scalar } from '../model/params.ts';

/** A JSON object, a table's row or a block of text, as named values of which nothing is known yet. */
export type Fields = Record<string, unknown>;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isScalar(value: unknown): value is Scalar {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

/** The object at a path; an empty one where there is none. */
export function fieldsAt(value: unknown, ...path: string[]): Fields {
  const found = path.reduce((parent, key) => (isFields(parent) ? parent[key] : undefined), value);
  return isFields(found) ? found : {};
}

export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function objectsOf(value: unknown): Fields[] {
  return listOf(value).map((item) => fieldsAt(item));
}

/** A value, or the first one in an array of any depth. */
export function firstOf(value: unknown): unknown {
  return Array.isArray(value) ? firstOf(value[0]) : value;
}

/** Empty for anything but a string, a number or a boolean. */
export function textOf(value: unknown): string {
  return isScalar(value) ? String(value) : '';
}

/** NaN for anything but a number, so that arithmetic on what is absent gives nothing. */
export function numberOf(value: unknown): number {
  return typeof value === 'number' ? value : Number.NaN;
}

export function has(fields: Fields, ...keys: string[]): boolean {
  for (const key of keys) if (!Object.hasOwn(fields, key)) return false;
  return true;
}

export function pick(fields: Fields, ...keys: string[]): Fields {
  return Object.fromEntries(keys.filter((key) => has(fields, key)).map((key) => [key, fields[key]]));
}

export function mapKeys(fields: Fields, rename: (key: string) => string): Fields {
  return Object.fromEntries(Object.entries(fields).map(([key, value]) => [rename(key), value]));
}

/** Fields under the names that their tool gives them today, so that a history outlives an upgrade. */
export function renamed(fields: Fields, names: Record<string, string>): Fields {
  return mapKeys(fields, (key) => (has(names, key) ? String(names[key]) : key));
}

export function filterFields(fields: Fields, keep: (key: string, value: unknown) => boolean): Fields {
  for (const name in fields)
    if (!keep(name, fields[name])) return Object.fromEntries(Object.entries(fields).filter((field) => keep(...field)));
  return fields;
}

const isSet = (_: string, value: unknown): boolean =>
  typeof value === 'string'
    ? !/^(-?inf(inity)?|NaN|)$/i.test(value)
    : typeof value === 'boolean' || Number.isFinite(value);

/** Leaves out what tools write for "not set": null, an empty string and an infinite rate. */
export function toParams(fields: Fields = {}): Params {
  return filterFields(fields, isSet) as Params;
}

/** A model's name. A path loses its folders, which differ between runners; a hub id keeps its owner. */
export function modelName(value: unknown): string {
  const name = textOf(value);
  if (!/^([/.~]|[a-z]:)|\\|\.gguf$/i.test(name)) return name;
  const cached = /models--([^/\\]+)[/\\]snapshots[/\\]\w+[/\\]?$/.exec(name)?.[1];
  return cached?.replace('--', '/') ?? name.split(/[/\\]/).findLast(Boolean) ?? name;
}

/** The start of a text from a file, on one line, for a message. */
export function excerpt(value: unknown, length = 120): string {
  const [line = ''] = textOf(value).trim().split('\n', 1);
  return line.length > length ? `${line.slice(0, length)}…` : line;
}

/** A value from a file, as a message names it. */
export function describeJson(value: unknown): string {
  if (typeof value === 'string') return `the text "${excerpt(value, 40)}"`;
  if (Array.isArray(value)) return 'an array';
  return isFields(value) ? 'an object' : String(value);
}

export function wrongType(key: string, value: unknown, wanted: string, advice = ''): InputError {
  return new InputError(`\`${excerpt(key)}\` is ${describeJson(value)}, not ${wanted}.${advice}`);
}
