import { realpathSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import type { Suite } from '../config/config.ts';
import { expand } from '../runner/environment.ts';
import { literally, pathWithin, statOf } from './files.ts';
import { editablePaths } from './packages.ts';
import { OWN_FOLDER } from './untracked.ts';

/** A checkout in a folder of its own would reach the head's code by any absolute path into the workspace. */

/** Rewrites the absolute paths into the workspace that a text holds, so that they lead into a checkout. */
export type Relocate = (text: string) => string;

const NAME = String.raw`(?:\$\{\w+\}|[^\s'"\x60=:;,|&<>(){}[\]\\*?/])`;
/** As in `--model=/x`, `-L/x`, `${DIR:-/x}` and `file:///x`, and not in `src/x` or `http://x`. */
const PATH_START = String.raw`(?<=^|[\s'"\x60=:;,|&<>([]|:-|(?:^|[\s'"=])-[A-Za-z]|file://)`;

/**
 * `venvs` gives the checkout's copies of virtual environments. The `shared` paths stay as they are.
 * A path may begin with `~` or a variable, and may pass through a link.
 */
export function relocator(
  { top, shared, env }: { top: string; shared: readonly string[]; env: NodeJS.ProcessEnv },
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
  const literal = [top, ...venvs.keys()].map(literally);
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
