import { createHash } from 'node:crypto';
import major from 'semver/functions/major.js';
import valid from 'semver/functions/valid.js';
import type * as z from 'zod';
import { InputError } from '../model/errors.ts';

/** The envelope of every file that one job writes for another: its kind, and the semantic version of its format. */
export interface StoredKind<T> {
  format: string;
  /** A minor version only adds fields that older readers may ignore. */
  version: string;
  schema: z.ZodType<T>;
}

/** The file is sound, but a later release wrote it. It must be neither skipped nor replaced. */
export class NewerFormatError extends InputError {}

/** Zod compiles a schema at its first use, which only a text of this length pays back. */
const WORTH_COMPILING = 500_000;

export function encodeStored<T>({ format, version }: StoredKind<T>, content: object): string {
  return JSON.stringify({ format, version, ...content });
}

export function decodeStored<T>({ format, version, schema }: StoredKind<T>, text: string, source: string): T {
  let data: { format?: unknown; version?: unknown } | null;
  try {
    data = JSON.parse(text.replace(/^\ufeff/, ''));
  } catch {
    throw new InputError(`${source} is corrupt: it is ${text ? 'not valid JSON' : 'empty'}.`);
  }
  const written = data?.format === format && typeof data.version === 'string' && valid(data.version);
  if (!written) throw new InputError(`${source} is corrupt: it is not a ${format} file.`);
  if (major(written) > major(version)) {
    throw new NewerFormatError(
      `${source} has format version ${written}, and this release reads up to ${major(version)}.x. Upgrade perf-regression.`,
    );
  }
  const result = schema.safeParse(data, { jitless: text.length < WORTH_COMPILING });
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new InputError(`${source} is corrupt at ${issue?.path.join('.') || 'its top level'}: ${issue?.message}.`);
}

/** A name for a file, an artifact or a cache key: readable, and distinct for distinct text whatever it holds. */
export function slug(...parts: string[]): string {
  const words =
    parts
      .join(' ')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  const hash = createHash('sha256').update(JSON.stringify(parts)).digest('hex');
  return [words.join('-').slice(0, 60), hash.slice(0, 8)].filter(Boolean).join('-');
}
