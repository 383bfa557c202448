import { existsSync, realpathSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';

/** The nearest folder with a `.git`, from `directory` upwards, with links resolved. */
export function repositoryTop(directory: string): string | undefined {
  if (!existsSync(directory)) return undefined;
  for (let folder = realpathSync(directory); ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (folder === dirname(folder)) return undefined;
  }
}

/** `path` relative to `folder`: empty for the folder itself, and undefined outside it. */
export function pathWithin(folder: string, path: string): string | undefined {
  const inner = relative(folder, path);
  return inner.split(sep)[0] === '..' || isAbsolute(inner) ? undefined : inner;
}
