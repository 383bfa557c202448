import { lstatSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { basename, delimiter, isAbsolute, join, resolve } from 'node:path';
import type { Suite } from '../config/config.ts';
import { expand } from '../runner/environment.ts';
import { gitList } from './git.ts';
import { editablePaths, type InstallPlaces, scriptText, wordsOf } from './installs.ts';
import { pathWithin } from './top.ts';
import { OWN_FOLDER, statOf } from './untracked.ts';

/** A checkout in a folder of its own would reach the head's code by any absolute path into the workspace. */

/** Rewrites the absolute paths into the workspace that a text holds, so that they lead into a checkout. */
export type Relocate = (text: string) => string;

const NAME = String.raw`(?:\$\{\w+\}|[^\s'"\x60=:;,|&<>(){}[\]\\*?/])`;
/** As in `--model=/x`, `-L/x`, `${DIR:-/x}` and `file:///x`, and not in `src/x` or `http://x`. */
const PATH_START = String.raw`(?<=^|[\s'"\x60=:;,|&<>([]|:-|(?:^|[\s'"=])-[A-Za-z]|file://)`;
const MAX_SOURCE_BYTES = 2 ** 20;

/**
 * `venvs` gives the checkout's copies of virtual environments. Other shared paths, such as models, stay as they are.
 * A path may begin with `~` or a variable, and may pass through a link.
 */
export function relocator(
  { top, shared, env }: Omit<InstallPlaces, 'named'>,
  folder: string,
  venvs: ReadonlyMap<string, string>,
): Relocate {
  const roots: { from: string; to?: string }[] = [
    ...[...venvs].map(([from, to]) => ({ from: realpathSync(from), to })),
    ...[...shared, join(top, OWN_FOLDER)].map((from) => ({ from })),
    { from: top, to: folder },
  ];
  const rootOf = (path: string): (typeof roots)[number] | undefined =>
    roots.find(({ from }) => pathWithin(from, path) !== undefined);

  function move(path: string): string {
    const parts = path.split('/');
    for (let known = 1; known <= parts.length; known++) {
      const start = expand(parts.slice(0, known).join('/').replace(/^~/, '$HOME') || '/', env);
      if (!isAbsolute(start) || !statOf(start)) break;
      const real = realpathSync(start);
      const whole = join(real, parts.slice(known).join('/'));
      const root = rootOf(real) && rootOf(whole);
      if (!root) continue;
      // A variable that leads there by itself is relocated with the environment.
      return root.to && known > 1 ? root.to + whole.slice(root.from.length) : path;
    }
    return path;
  }

  // These may hold spaces.
  const literal = [top, ...venvs.keys()].map((path) => path.replace(/[^\w/]/g, '\\$&'));
  const paths = new RegExp(
    String.raw`${PATH_START}(?:${literal.join('|')}|~|\$\w+|\$\{\w+\}|/${NAME}+)(?:/${NAME}+)*(?!${NAME})`,
    'g',
  );
  return (text) => text.replace(paths, move);
}

/** The variables that differ in the checkout. `PYTHONPATH` comes before an editable install, so it gains their folders. */
export function relocatedEnv(env: NodeJS.ProcessEnv, sites: string[], relocate: Relocate): Record<string, string> {
  const editable = editablePaths(sites).filter((path) => relocate(path) !== path);
  const wanted = { ...env, PYTHONPATH: [env.PYTHONPATH, ...editable].filter(Boolean).join(delimiter) };
  return Object.fromEntries(
    Object.entries(wanted).flatMap(([name, value = '']) => {
      const moved = name === 'HOME' ? value : relocate(value);
      return moved === value ? [] : [[name, moved]];
    }),
  );
}

export function relocatedSuite(suite: Suite, relocate: Relocate): Suite {
  const text = (value: string | undefined): string | undefined => value && relocate(value);
  const values = (record: Record<string, string>): Record<string, string> =>
    Object.fromEntries(Object.entries(record).map(([name, value]) => [name, relocate(value)]));
  const { server, sizes, results } = suite;
  return {
    ...suite,
    run: text(suite.run),
    setup: text(suite.setup),
    'before-each': text(suite['before-each']),
    teardown: text(suite.teardown),
    profile: text(suite.profile),
    server: server && { ...server, run: relocate(server.run), stop: text(server.stop) },
    env: values(suite.env),
    sizes: sizes && values(sizes),
    results: results?.map((glob) => glob.replace(/[^!].*/s, relocate)),
  };
}

/** Rewrites the checkout's own text files, such as a script that begins with `cd ~/engine`. */
export function relocateFiles(top: string, folder: string, relocate: Relocate, environments: string[]): void {
  const name = `/${basename(top)}`;
  // In source code, a path as short as `/app` or `/src` mostly means something else.
  const only = name === top ? ['*.sh'] : [];
  const skipped = environments.map((path) => `:(exclude,literal)${path}`);
  for (const path of gitList(folder, 'grep', '-lzIF', '--untracked', '-e', name, '--', ...only, ...skipped)) {
    const file = join(folder, path);
    const stats = lstatSync(file);
    const bytes = stats.isFile() && stats.size <= MAX_SOURCE_BYTES ? readFileSync(file) : Buffer.of();
    const text = bytes.toString();
    const moved = relocate(text);
    if (moved === text || !bytes.equals(Buffer.from(text))) continue;
    // It may be a hard link to the user's file.
    rmSync(file);
    writeFileSync(file, moved, { mode: stats.mode });
  }
}

/**
 * A path that leads into the workspace, and cannot be rewritten: a script outside the checkout that names it, a link on
 * `PATH`, or `../repo`. It looks at what the commands name, and at what their scripts call.
 */
export function pathIntoWorkspace(
  commands: readonly string[],
  { folder, cwd, env }: { folder: string; cwd: string; env: NodeJS.ProcessEnv },
  relocate: Relocate,
): string | undefined {
  const searched = env.PATH?.split(delimiter) ?? [];
  const pathsIn = (text: string): string[] =>
    wordsOf(text, env).flatMap(
      (word) =>
        [cwd, ...(word.includes('/') ? [] : searched)]
          .map((start) => resolve(cwd, start, word))
          .find((path) => statOf(path)) ?? [],
    );
  const direct = commands.map(relocate).flatMap(pathsIn);
  // A script may change its directory, so the folders that it names are not known.
  const called = direct
    .map(scriptText)
    .flatMap(pathsIn)
    .filter((path) => statOf(path)?.isFile());
  return [...new Set([...direct, ...called])]
    .filter((path) => pathWithin(folder, path) === undefined)
    .find((path) => [path, scriptText(path)].some((text) => relocate(text) !== text));
}
