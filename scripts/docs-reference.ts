import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { markdownTable } from 'markdown-table';
import { parse } from 'yaml';
import * as z from 'zod';
import { file } from '../src/config/schema.ts';
import { groupBy } from '../src/model/groups.ts';

type Schema = z.core.JSONSchema.JSONSchema;
type Described = Record<string, { description: string; default?: string }>;

function table(rows: string[][]): string {
  return markdownTable(
    rows.map((cells) => cells.map((cell) => cell.replaceAll('|', '\\|'))),
    { alignDelimiters: false },
  );
}

/** For editors. Where the config takes one item for a list of one, so does this. */
export function configSchema(): string {
  const schema = { title: 'perf-regression config', ...z.toJSONSchema(file, { io: 'input', target: 'draft-7' }) };
  const widen = (_key: string, node: Schema | undefined): unknown => {
    // A narrowed type makes the union that it narrows idle.
    if (node?.type && node.anyOf) return { ...node, anyOf: undefined };
    if (!node?.single) return node;
    const { single: _, type, items, ...rest } = node;
    return { ...rest, anyOf: [items, { type, items }] };
  };
  return `${JSON.stringify(schema, widen, 2)}\n`;
}

const code = (text: string): string => `\`${text}\``;
const codes = (texts: string[]): string => texts.map(code).join(', ');

function describeKey(key: string, { description = '', default: initial, enum: choices }: Schema): string {
  if (key === 'format') return `${description} See [formats](formats.md).`;
  return [
    description,
    choices && `One of ${codes(choices.map(String))}.`,
    initial !== undefined && typeof initial !== 'object' && `Default: ${code(String(initial))}.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** The object that a key holds, alone, by name or in a list, and its path. */
function nested(key: string, value: Schema): [string, Schema] | undefined {
  const named =
    typeof value.additionalProperties === 'object' && !value.properties ? value.additionalProperties : undefined;
  const object = (named ?? value.items ?? value) as Schema;
  const suffix = named ? '.NAME' : value.items ? '[]' : '';
  return object.additionalProperties === false ? [key + suffix, object] : undefined;
}

/** These get a table of their own. Any other object's keys follow it, with its path in front. */
const SECTIONS = ['suites.NAME', 'client', 'rules[]'];

function keyTables(title: string, schema: Schema, described: Set<string>): string[] {
  const sections: [string, Schema][] = [];
  const rowsOf = ({ properties = {}, required = [] }: Schema, path: string): string[][] =>
    (Object.entries(properties) as [string, Schema][]).flatMap(([key, value]) => {
      const meaning = `${required.includes(key) ? 'Required. ' : ''}${describeKey(key, value)}`;
      const row = [code(path + key), meaning];
      const inner = nested(key, value);
      described.add(key);
      if (!inner) return [row];
      if (!SECTIONS.includes(inner[0])) return [row, ...rowsOf(inner[1], `${path}${inner[0]}.`)];
      sections.push(inner);
      return [row];
    });
  // A selector's keys are described once, under `rules`.
  const rows = rowsOf(schema, '').filter(([key]) => !/^`history\.restart\[\]\.(?!commit`)/.test(key ?? ''));
  const inner = sections.flatMap(([name, object]) => keyTables(code(name), object, described));
  return [`### ${title}`, table([['Key', 'Meaning'], ...rows]), ...inner];
}

/** The name and the description of each entry under a heading of `--help`. */
function helpEntries(args: string[], heading: string): [string, string][] {
  const help = execFileSync(process.execPath, ['dist/cli.js', ...args, '--help'], { encoding: 'utf8' });
  const lines = (help.split(`${heading}:\n`)[1]?.split('\n\n')[0] ?? '').replace(/\n {4,}/g, ' ');
  return [...lines.matchAll(/^ {2}(?!help |-h,)(.+?) {2,}(.*)/gm)].map(([, name = '', text = '']) => [name, text]);
}

const sentence = (text: string): string =>
  `${text.replace(/^[a-z]+\b(?!-)/, (word) => word[0]?.toUpperCase() + word.slice(1))}.`;

/** The commands, and then each flag once, with the commands that take it. */
function commandTables(): string[] {
  const commands = helpEntries([], 'Commands').map(([usage, text]) => [usage.replace(' [options]', ''), text] as const);
  const flags = commands.flatMap(([usage]) => {
    const [command = ''] = usage.split(' ');
    return helpEntries([command], 'Options').map(([flag, text]) => ({ command, flag, text }));
  });
  const rows = groupBy(flags, ({ flag, text }) => flag + text).map((same) => [
    code(same[0]?.flag ?? ''),
    same.length === commands.length ? 'all' : same.map(({ command }) => command).join(', '),
    sentence(same[0]?.text ?? ''),
  ]);
  return [
    table([['Command', 'Purpose'], ...commands.map(([usage, text]) => [code(usage), sentence(text)])]),
    table([['Flag', 'Commands', 'Meaning'], ...rows.toSorted(([a = ''], [b = '']) => a.localeCompare(b, 'en'))]),
  ];
}

export function referencePage(): string {
  const action: { inputs: Described; outputs: Described } = parse(readFileSync('action.yml', 'utf8'));
  const keys = new Set<string>();
  const config = keyTables('Top level', z.toJSONSchema(file, { io: 'input' }), keys);
  const alsoKeys = Object.keys(action.inputs).filter((name) => keys.has(name) && name !== 'hardware');
  const inputs = Object.entries(action.inputs)
    .filter(([name]) => !alsoKeys.includes(name))
    .map(([name, input]) => [
      code(name),
      input.description + (input.default ? ` Default: ${code(input.default)}.` : ''),
    ]);
  const outputs = Object.entries(action.outputs).map(([name, { description }]) => [code(name), description]);
  const parts = [
    '<!-- Generated by `npm run docs` from action.yml, the config schema and the CLI. -->\n# Reference',
    '## Inputs',
    `These [config keys](#config-file) are inputs too: ${codes(alsoKeys)}. A suite's keys make one suite, named \`default\`, when the file has no \`suites\`. \`rules\` are appended to the file's, and the others override it.`,
    table([['Input', 'Meaning'], ...inputs]),
    '## Outputs',
    table([['Output', 'Meaning'], ...outputs]),
    '## Config file',
    '[Configuration](configuration.md) has examples. One item may stand wherever a list is expected. `history.restart` selects series as a rule does.',
    ...config,
    '## CLI',
    'The exit code is 0 when the gate passed, 1 when it failed, and 2 for bad usage, config or input. Progress and errors go to standard error.',
    ...commandTables(),
  ];
  return `${parts.join('\n\n')}\n`;
}
