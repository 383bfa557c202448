import { closest, distance } from 'fastest-levenshtein';
import * as z from 'zod';
import { conversion, type Quantity, type Threshold } from '../model/units.ts';

/** The schemas of single values. Each takes them as people type them: `5 %`, `True`, `2,5%`, `"3"`. */

export const scalar = z.union([z.string(), z.number(), z.boolean()], { error: 'expected a single value' });

/** `Did you mean "x"?` for a near miss, else the choices. */
export function suggest(typed: string, choices: readonly string[]): string {
  const plain = typed.toLowerCase().replace(/[_\s]/g, '-');
  const near = choices.length > 0 ? closest(plain, choices) : '';
  const most = Math.min(near.length - 1, Math.max(2, near.length / 3));
  return distance(plain, near) <= most ? `Did you mean "${near}"?` : `Choose from: ${choices.join(', ')}.`;
}

/** `read` returns undefined for what it refuses. `forEditors` narrows the JSON Schema, which cannot see into it. */
export function typed<T>(
  expected: string,
  read: (text: string) => T | undefined,
  forEditors: z.GlobalMeta = {},
): z.ZodType<T> {
  return z
    .union([z.string(), z.number(), z.boolean()], { error: `expected ${expected}` })
    .meta(forEditors)
    .transform((value, context) => {
      const result = read(String(value).trim());
      if (result === undefined) context.addIssue(`expected ${expected}, got ${JSON.stringify(value)}`);
      return result as T;
    });
}

export function oneOf<const T extends readonly string[]>(choices: T): z.ZodType<T[number]> {
  return z
    .string({ error: `expected one of ${choices.join(', ')}` })
    .meta({ enum: [...choices] })
    .transform((value, context) => {
      const choice = value.normalize('NFKC').trim().toLowerCase();
      if (!choices.includes(choice)) context.addIssue(`"${value}" is not known. ${suggest(value, choices)}`);
      return choice;
    });
}

/**
 * An object that refuses unknown keys, so that a typo never passes for a default. The message has a line for each.
 * `elsewhere` has advice for keys that belong in another place.
 */
export function strict<Shape extends z.ZodRawShape>(
  shape: Shape,
  elsewhere: [keys: string[], advice: string][] = [],
): z.ZodObject<Shape, z.core.$strict> {
  const advise = (key: string): string =>
    elsewhere.find(([keys]) => keys.includes(key))?.[1] ?? suggest(key, Object.keys(shape));
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys'
        ? issue.keys.map((key) => `unknown key. ${advise(key)}`).join('\n')
        : `expected a mapping, with keys such as ${Object.keys(shape).slice(0, 3).join(', ')}`,
  });
}

export function mapping<T>(value: z.ZodType<T>): z.ZodType<Record<string, T>> {
  return z.record(z.string(), value, { error: 'expected a mapping of names to values' });
}

/** A list, one item, or nothing, as when every item is commented out. `single` is for the generator of the JSON Schema. */
export function listOf<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  return z
    .preprocess((value) => (value === null ? [] : Array.isArray(value) ? value : [value]), z.array(item))
    .meta({ single: true });
}

/** A comma is a decimal mark, unless three digits follow it: `1,000` could be either, so it is refused. */
function splitNumber(text: string): Quantity | undefined {
  const match = /^([-+]?(?:\d+(?:\.\d*|,(?!\d{3}(?!\d))\d+)?|\.\d+)(?:e[-+]?\d+)?)\s*([^\d\s.,].*)?$/i.exec(text);
  const value = Number(match?.[1]?.replace(',', '.'));
  return Number.isFinite(value) ? { value, unit: match?.[2] ?? '' } : undefined;
}

export const text = typed('some text', (value) => value || undefined);

export const quantity = typed('a number, with or without a unit, such as 30s or 100', splitNumber);

export const threshold = typed(
  'a percentage such as 5%, or a factor of at least 1 such as 2x (a bare number could mean either)',
  (value): Threshold | undefined => {
    const { value: amount = -1, unit = '' } = splitNumber(value) ?? {};
    if (unit === '%' && amount >= 0) return { amount, unit };
    return /^[x×]$/i.test(unit) && amount >= 1 ? { amount, unit: 'x' } : undefined;
  },
  { type: 'string', pattern: '^[0-9.,]+ *[%xX×]$' },
);

export const fraction = typed('a percentage such as 50%, or a fraction up to 1 such as 0.5', (value) => {
  const { value: amount = -1, unit } = splitNumber(value) ?? {};
  if (amount < 0) return undefined;
  if (unit === '%') return amount / 100;
  return unit === '' && amount <= 1 ? amount : undefined;
});

export const share = typed('a count such as 10, or a share such as 80%', (value) => {
  const { value: amount = -1, unit } = splitNumber(value) ?? {};
  const valid = unit === '%' ? amount <= 100 : unit === '' && Number.isInteger(amount);
  return valid && amount >= 0 ? { amount, percent: unit === '%' } : undefined;
});

export function whole(least: number, most: number): z.ZodType<number> {
  return typed(
    `a whole number from ${least} to ${most}`,
    (value) =>
      /^\d+(\.0+)?$/.test(value) && Number(value) >= least && Number(value) <= most ? Number(value) : undefined,
    { type: 'integer', minimum: least, maximum: most },
  );
}

export function readSwitch(value: string): boolean | undefined {
  if (/^(true|yes|on)$/i.test(value)) return true;
  return /^(false|no|off)$/i.test(value) ? false : undefined;
}

export const flag = typed('true or false', readSwitch, { type: 'boolean' });

/** A job on a self-hosted runner ends after five days. */
const MAX_MS = 120 * 3_600_000;

/** In milliseconds. */
export const duration = typed(
  'a time with its unit, such as 90s, 30m or 1h30m, up to 120h',
  (value) => {
    const total = value.split(/(?<=[a-z])\s*(?=\d)/i).reduce((sum, part) => {
      const { value: amount = Number.NaN, unit = '' } = splitNumber(part) ?? {};
      return sum + amount * (conversion(unit.replace(/^m$/i, 'min'), 'ms') ?? Number.NaN);
    }, 0);
    return total > 0 && total <= MAX_MS ? total : undefined;
  },
  { type: 'string', pattern: '^([0-9.,]+ *[a-zA-Z]+ *)+$' },
);
