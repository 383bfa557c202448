import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { escapePath, globSync } from 'tinyglobby';
import { InputError } from '../model/errors.ts';
import type { Metric } from '../model/run.ts';
import { expand } from './environment.ts';

/** Where globs are resolved, and the variables that they may name. */
export interface GlobScope {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

/** The files at or under a path. Links are followed, since a model cache is made of them, but no folder twice. */
export function filesUnder(path: string, seen = new Set<string>()): string[] {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return stats?.isFile() ? [path] : [];
  const real = realpathSync(path);
  if (seen.has(real)) return [];
  seen.add(real);
  return readdirSync(path)
    .sort()
    .flatMap((name) => filesUnder(join(path, name), seen));
}

/** The files that globs name, by absolute path. A folder stands for all that is in it, and `!glob` leaves files out. */
export function findFiles(globs: string[], { cwd, env }: GlobScope): string[] {
  const matches = (glob: string): string[] => {
    // A name such as `results[fp8].json` means itself.
    const literal = filesUnder(resolve(cwd, expand(glob, env)));
    if (literal.length > 0) return literal;
    return globSync(expand(glob, env, escapePath), { cwd, absolute: true, onlyFiles: false, expandDirectories: false })
      .sort()
      .flatMap((path) => filesUnder(resolve(path)));
  };
  const found = new Set(globs.filter((glob) => !glob.startsWith('!')).flatMap(matches));
  for (const glob of globs.filter((glob) => glob.startsWith('!'))) {
    for (const path of matches(glob.slice(1))) found.delete(path);
  }
  return [...found];
}

export function measureSizes(sizes: Record<string, string>, scope: GlobScope): Metric[] {
  return Object.entries(sizes).map(([metric, glob]) => {
    const files = new Set(findFiles([glob], scope).map((path) => realpathSync(path)));
    const value = [...files].reduce((sum, path) => sum + statSync(path).size, 0);
    if (value === 0) {
      const cause = files.size === 0 ? 'no file matches' : 'there are only empty files at';
      throw new InputError(`${cause} \`${glob}\`, whose size is the metric \`${metric}\``);
    }
    return { metric, unit: 'B', better: 'lower', value, exact: true };
  });
}
