import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { readInputs } from '../src/action/inputs.ts';
import { parseConfig } from '../src/config/load.ts';
import { project, ROOT } from './support/cli.ts';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');
const find = (...globs) => globSync(globs, { cwd: ROOT, dot: true }).sort();
const PAGES = find('README.md', 'docs/*.md');
const DECLARED = Object.keys(parse(read('action.yml')).inputs);

function blocks(language) {
  const fenced = new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\`$`, 'gms');
  const found = PAGES.flatMap((page) => [...read(page).matchAll(fenced)].map(([, text]) => [page, text]));
  expect(found).not.toEqual([]);
  return found;
}

/** The inputs of every use of the action, at any depth of a workflow or a part of one. */
function uses(node) {
  if (typeof node !== 'object' || node === null) return [];
  return /^(org\/perf-regression@|\.\/$)/.test(node.uses ?? '') ? [node.with ?? {}] : Object.values(node).flatMap(uses);
}

function checkInputs(given) {
  expect(DECLARED).toEqual(expect.arrayContaining(Object.keys(given)));
  const literal = Object.entries({ 'github-token': 'token', ...given, 'working-directory': '' }).filter(
    ([, value]) => !String(value).includes('${{'),
  );
  const values = new Map([['github-token', 'token'], ...literal]);
  parseConfig(undefined, readInputs((name) => String(values.get(name) ?? '').trim(), ROOT).overrides);
}

test.for(blocks('yaml'))('YAML in %s is a valid workflow or config (%#)', ([page, text]) => {
  const data = parse(text);
  for (const inputs of uses(data)) checkInputs(inputs);
  if (uses(data).length > 0) return;
  // Some blocks show only keys of a suite.
  const ofSuite = ['run', 'patterns', 'server', 'client', 'results', 'sizes'].some((key) => key in data);
  const config = ofSuite ? { suites: { shown: { ...(!data.client && { run: 'true' }), ...data } } } : data;
  expect(parseConfig({ path: page, text: JSON.stringify(config) }, {}).policy).toBeDefined();
});

test.for(blocks('json').filter(([page]) => page.includes('formats')))(
  'JSON in %s reads as results (%#)',
  async ([, text]) => {
    expect((await project({ 'r.json': text }).json(['read', 'r.json'])).json.length).toBeGreaterThan(1);
  },
);

test('the commands in the docs exist, with their flags', async () => {
  const lines = blocks('sh').flatMap(([, text]) => text.split('\n').map((line) => line.replace(/ +#.*/, '')));
  const commands = lines.filter((line) => line.startsWith('perf-regression '));
  expect(commands).not.toEqual([]);
  for (const line of commands) {
    const help = (await project().cli([line.split(' ')[1], '--help'])).stdout;
    expect(help).toContain(`Usage: perf-regression ${line.split(' ')[1]}`);
    for (const flag of line.replace(/'.*'/, '').match(/--[\w-]+/g) ?? []) expect(help, line).toContain(`${flag} `);
  }
  const named = PAGES.flatMap((page) => [...read(page).matchAll(/npm run ([\w:-]+)/g)].map(([, script]) => script));
  expect(Object.keys(JSON.parse(read('package.json')).scripts)).toEqual(expect.arrayContaining(named));
});

test('links lead somewhere, and the README lists every page', () => {
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = PAGES.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https:)([^)#]*)#?([^)]*)\)/g)].flatMap(([link, path, anchor]) => {
      const file = path ? join(dirname(page), path) : page;
      return existsSync(join(ROOT, file)) && (!anchor || anchors(file).includes(anchor)) ? [] : [`${page}: ${link}`];
    }),
  );
  expect(broken).toEqual([]);
  for (const page of find('docs/*.md')) expect(read('README.md')).toContain(`(${page})`);
});

test('the pages that code, examples and action.yml name exist', () => {
  const files = find('action.yml', '{src,bench,scripts,examples,.github}/**');
  const named = files.flatMap((file) => read(file).match(/\bdocs\/[\w-]+\.md/g) ?? []);
  expect(named).toContain('docs/report.md');
  expect(named.filter((page) => !PAGES.includes(page))).toEqual([]);
});

test.for(find('examples/**/perf-regression.yml'))('%s loads', (path) => {
  expect(parseConfig({ path, text: read(path) }, {}).suites).not.toEqual([]);
});

test.for(find('examples/**/*workflow.yml', '.github/workflows/perf.yml'))(
  '%s gives the action valid inputs',
  (path) => {
    const given = uses(parse(read(path)));
    expect(given).not.toEqual([]);
    for (const inputs of given) checkInputs(inputs);
  },
);
