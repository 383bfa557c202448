import { dirname, join, relative, resolve } from 'node:path';
import { namesIn, statOf } from '../checkout/files.ts';
import { matchesGlob } from '../model/selector.ts';
import type { Case } from './case.ts';
import { expand, matrixEnv } from './environment.ts';

/** Any folder may be named, such as the engine's source. Only these are taken to be the benchmark. */
const BENCHMARK_FOLDER = /bench|perf/i;

function pathsOf(word: string, before: string | undefined, cwd: string): string[] {
  const path = resolve(cwd, word);
  if (before === '-m')
    return ['.py', '/__main__.py'].map((end) => resolve(cwd, word.replaceAll('.', '/') + end)).concat(path);
  if (!word.includes('*')) return [path];
  // A `*` is also a product, as in `python -c 'print(a*b)'`. A glob of scripts has a name, and a folder or an extension.
  if (!/[a-z]/i.test(word) || !(/[./]/.test(word) || BENCHMARK_FOLDER.test(word))) return [];
  const siblings = namesIn(dirname(path));
  return siblings.map((name) => join(dirname(path), name)).filter((sibling) => matchesGlob(path, sibling));
}

function namedIn(command: string, directory: string): string[] {
  // Quotes hold either a path with spaces or a command of its own, so both readings are tried.
  const quoted = [...command.matchAll(/(["'])(.*?)\1/g)].flatMap(([, , text]) => (text?.includes(' ') ? text : []));
  const words = [
    ...command
      .replace(/\(\(.*?\)\)/g, ' ')
      .split(/[\s'"`=;:,|&<>()]+/)
      .filter(Boolean),
    ...quoted,
  ];
  let cwd = directory;
  return words.flatMap((word, index) => {
    const before = words[index - 1];
    if (before === 'cd' || before === 'pushd') {
      cwd = resolve(cwd, word);
      return [];
    }
    return [...new Set([cwd, directory])].flatMap((folder) =>
      pathsOf(word, before, folder).filter((path) => {
        const stats = statOf(path);
        return stats?.isDirectory() ? BENCHMARK_FOLDER.test(relative(directory, path)) : stats?.isFile();
      }),
    );
  });
}

/**
 * The files and folders of the clone that the cases' benchmark commands name, from its root. `folder` is the working
 * directory from there. A server's command names the code under test, so it does not count.
 */
export function namedFiles(
  cases: readonly Case[],
  directory: string,
  folder: string,
  env: NodeJS.ProcessEnv,
): string[] {
  const outer = { ...env, PWD: directory };
  const commands = cases.flatMap(({ suite, params }) => {
    // The variables of the job are many, so they are not copied for each case.
    const own = Object.assign(Object.create(outer), suite.env, matrixEnv(params));
    return [suite.run, suite['before-each']].flatMap((command) => (command ? expand(command, own) : []));
  });
  const paths = [...new Set(commands)].flatMap((command) => namedIn(command, directory));
  return [...new Set(paths)]
    .map((path) => join(folder, relative(directory, path)))
    .filter((path) => !path.startsWith('..'));
}
