import { type Document, isMap, isNode, isPair, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import type * as z from 'zod';
import { InputError, messageOf } from '../model/errors.ts';
import { count } from '../model/numbers.ts';

type Problem = Pick<z.core.$ZodIssue, 'path' | 'message'>;

const MAX_PROBLEMS = 10;

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'Indent with spaces',
  DUPLICATE_KEY: 'Keep one of the two',
  MULTIPLE_DOCS: 'Remove the second `---`',
};

/** The deepest node on the path that exists, and the part of the path that the user wrote. */
function locate(document: Document, path: readonly PropertyKey[]): { offset: number; key: string } {
  let node: unknown = document.contents;
  let offset = 0;
  let key = '';
  for (const step of path) {
    let place: unknown;
    if (typeof step === 'number') {
      // One item may stand for a list of one.
      if (!isSeq(node)) continue;
      node = place = node.items[step];
      key += `[${step}]`;
    } else {
      const pair = isMap(node) ? node.items.find((item) => String(item.key) === step) : undefined;
      [node, place] = [pair?.value, pair?.key];
      key += `${key && '.'}${String(step)}`;
    }
    if (isNode(place) && place.range) offset = place.range[0];
  }
  return { offset, key };
}

/** Undoes what copying from a web page or a chat adds: a code fence, and no-break spaces in the YAML's own places. */
function asTyped(text: string): string {
  return text
    .replace(/^(\s*)```\w*(\n.*\n)```\s*$/s, '$1$2')
    .replace(/^[ \u00a0]*(?:-[ \u00a0]+)?(?:[\w-]+:[ \u00a0]+)?/gm, (lead) => lead.replaceAll('\u00a0', ' '));
}

/** What zod would drop in silence, or no process could be given. */
function unusable(value: unknown, isKey: boolean): string | undefined {
  if (isKey && (value === '' || value === '__proto__')) return `"${value}" cannot be a name. Choose another`;
  return typeof value === 'string' && value.includes('\0') ? 'text cannot hold a NUL character' : undefined;
}

/** The client's `body` goes to a server as JSON, in which `temperature: 1.0` must be a number. */
function inRequestBody(path: readonly unknown[]): boolean {
  const keys = path.filter(isPair).map(({ key }) => String(key));
  return keys[2] === 'client' && keys[3] === 'body';
}

function refuse(shown: string[], total = shown.length): never {
  const more = total > shown.length ? [`and ${count(total - shown.length, 'more problem')}`] : [];
  throw new InputError([...shown, ...more].join('\n'));
}

/** Parses and checks YAML. Every problem is named as `source:line: key: what is wrong`. */
export function parseYaml<T>(given: string, schema: z.ZodType<T>, source: string): T {
  const text = asTyped(given);
  const lines = new LineCounter();
  const document = parseDocument(text, { lineCounter: lines, merge: true, prettyErrors: false });
  const at = (offset: number): string => `${source}:${lines.linePos(offset).line}`;
  const [syntax] = [...document.errors, ...document.warnings];
  if (syntax) {
    const advice =
      SYNTAX_ADVICE[/^ *\t/m.test(text) ? 'TAB_AS_INDENT' : syntax.code] ??
      'Check the indentation, and quote values that hold `: `, `#` or brackets';
    refuse([`${at(syntax.pos[0])}: not valid YAML: ${syntax.message}. ${advice}.`]);
  }
  visit(document, {
    Alias(_, node): void {
      if (node.resolve(document)) return;
      refuse([`${at(node.range?.[0] ?? 0)}: YAML reads *${node.source} as an alias. Put the value in quotes.`]);
    },
    Scalar(place, node, path): void {
      const problem = unusable(node.value, place === 'key');
      if (problem) refuse([`${at(node.range?.[0] ?? 0)}: ${problem}.`]);
      // The version 3.10 and the commit 12e4567 are not the numbers that YAML takes them for.
      if (typeof node.value !== 'number' || String(node.value) === node.source) return;
      if (!inRequestBody(path)) node.value = node.source;
    },
  });

  let data: unknown;
  try {
    data = document.toJS() ?? {};
  } catch (error) {
    refuse([`${source}: not valid YAML: ${messageOf(error)}`]);
  }
  const result = schema.safeParse(data, { jitless: true });
  if (result.success) return result.data;
  const problems = result.error.issues.flatMap((issue): Problem[] => {
    if (issue.code !== 'unrecognized_keys') return [issue];
    const lines = issue.message.split('\n');
    return issue.keys.map((key, index) => ({ path: [...issue.path, key], message: lines[index] ?? '' }));
  });
  return refuse(
    problems.slice(0, MAX_PROBLEMS).map(({ path, message }) => {
      const { offset, key } = locate(document, path);
      return [at(offset), key, message].filter(Boolean).join(': ');
    }),
    problems.length,
  );
}

/** Checks one value that is not YAML: an input or a flag. */
export function parseValue<T>(value: unknown, schema: z.ZodType<T>, source: string): T {
  const result = schema.safeParse(value);
  return result.success ? result.data : refuse(result.error.issues.map((issue) => `${source}: ${issue.message}`));
}
