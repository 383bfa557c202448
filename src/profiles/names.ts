import { createHash } from 'node:crypto';
import { groupBy } from '../model/groups.ts';
import { clip, oneLine } from '../model/text.ts';

const MAX_LENGTH = 70;

/** The template argument that says what a generic kernel does. Wrappers that say nothing are left out. */
const OPERATION = /\b(?!gpu_|[AB]?(?:Unary|Binary)Functor|ReduceOp\b)\w*(?:Functor|_kernel_|Ops?\b|cutlass_|Gemm)\w*/;

/** The identifiers of a mangled name, each of which follows its length: those of the function, then the rest. */
function unmangle(name: string): [path: string[], rest: string[]] {
  const parts: [string[], string[]] = [[], []];
  const length = /\d+/g;
  let end = /^_Z[NL]*/.exec(name)?.[0].length;
  for (let found = length.exec(name); found && parts[1].length < 8; found = length.exec(name)) {
    const next = length.lastIndex + Number(found[0]);
    const inPath = found.index === end;
    parts[inPath ? 0 : 1].push(name.slice(length.lastIndex, next));
    end = inPath ? next : undefined;
    length.lastIndex = next;
  }
  return parts;
}

/** A kernel's function and what it does, without namespaces, parameters and the rest of its template arguments. */
function plainName(full: string): string {
  const name = full.replace(/ \[clone \.kd\]$|\.kd$/, '');
  const mangled = name.startsWith('_Z');
  if (!mangled && !/^void |[\w>][<(]/.test(name)) return name;
  const [path, rest] = mangled ? unmangle(name) : [[], []];
  const text = name.replace(/^void |\(anonymous namespace\)::|<unnamed>::/g, '');
  const at = text.search(/[<(]|$/);
  const own = mangled ? path.at(-1) : text.slice(0, at).split('::').at(-1);
  // A name that a table has cut is short already, and its end is all that tells it from others.
  if (!own || name.endsWith('...')) return text;
  const parameters = mangled ? rest.join(' ') : text[at] === '<' ? text.slice(at, at + 1000) : '';
  const operation = OPERATION.exec(parameters)?.[0];
  return operation ? `${own}<${operation}>` : own;
}

/** What stays the same when a kernel is tuned anew: tile sizes and the like are numbers in its name. */
export function familyOf(name: string): string {
  return plainName(name)
    .replace(/^(Cijk_.*?)_MT\d.*|^(nvjet_[a-z]+)_.*/, '$1$2')
    .replace(/\d+/g, '');
}

/** For each of the names, the words in which it parts from the others, as a trie would branch. */
function distinctions(names: readonly string[], most = 3): Map<string, string[]> {
  const found = new Map(names.map((name): [string, string[]] => [name, []]));
  const branch = (same: { name: string; words: string[] }[], from: number, left: number): void => {
    const longest = same.reduce((length, { words }) => Math.max(length, words.length), 0);
    let at = from;
    while (at < longest && same.every(({ words }) => words[at] === same[0]?.words[at])) at++;
    if (at === longest || left === 0) return;
    for (const { name, words } of same) found.get(name)?.push(clip(words[at] ?? '-', 24));
    for (const rest of groupBy(same, ({ words }) => words[at] ?? '')) branch(rest, at + 1, left - 1);
  };
  branch(
    names.map((name) => ({ name, words: name.match(/[a-z\d]+/gi) ?? [] })),
    0,
    most,
  );
  return found;
}

/** Gives each of the names a short form that no other of them has. */
export function shortener(names: Iterable<string>, areKernels: boolean): (name: string) => string {
  const short = new Map<string, string>();
  for (const name of names) {
    const plain = areKernels && name.length > 40 ? plainName(name) : name;
    short.set(name, clip(oneLine(plain).replaceAll('`', "'"), MAX_LENGTH));
  }
  const clashes = (): string[][] => groupBy(short.keys(), (name) => short.get(name)).filter((same) => same.length > 1);
  for (const same of clashes()) {
    for (const [name, words] of distinctions(same)) {
      if (words.length > 0) short.set(name, `${short.get(name)} [${words.join(', ')}]`);
    }
  }
  for (const name of clashes().flat()) {
    short.set(name, `${short.get(name)} #${createHash('sha256').update(name).digest('hex').slice(0, 6)}`);
  }
  return (name) => short.get(name) ?? clip(name, MAX_LENGTH);
}
