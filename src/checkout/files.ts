import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, type Stats, statSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

const MAX_TEXT_BYTES = 2 ** 20;

/** The nearest folder that holds `name`, from `path` upwards. */
export function folderHolding(name: string, path: string): string | undefined {
  if (statOf(join(path, name))) return path;
  return path === dirname(path) ? undefined : folderHolding(name, dirname(path));
}

/** With links resolved. */
export function repositoryTop(directory: string): string | undefined {
  return existsSync(directory) ? folderHolding('.git', realpathSync(directory)) : undefined;
}

/** `path` relative to `folder`: empty for the folder itself, and undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner;
}

export const isWithin = (folder: string, path: string): boolean => pathWithin(folder, path) !== undefined;

/** Undefined for what is absent, or may not be read. */
export function statOf(path: string, stat: (path: string) => Stats = statSync): Stats | undefined {
  try {
    return stat(path);
  } catch {
    return undefined;
  }
}

/** Of a link itself. */
export const lstatOf = (path: string): Stats | undefined => statOf(path, lstatSync);

/** Empty for what is no folder, or may not be read. */
export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

/** Empty for what is no file, is large, or may not be read. */
export function textOf(path: string, maxBytes = MAX_TEXT_BYTES): string {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= maxBytes ? readFileSync(path, 'utf8') : '';
  } catch {
    return '';
  }
}

/** The files at or under `path`, as far as `visits` last. It follows no link. */
export function filesUnder(path: string, visits: { left: number }): string[] {
  const stats = visits.left-- > 0 ? lstatOf(path) : undefined;
  if (!stats?.isDirectory()) return stats ? [path] : [];
  return namesIn(path).flatMap((name) => filesUnder(join(path, name), visits));
}

/** A regular expression that matches the path. */
export const literally = (path: string): string => path.replace(/[^\w/]/g, '\\$&');
