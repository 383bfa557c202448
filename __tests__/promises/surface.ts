import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { project, ROOT } from '../support/cli.ts';
import { compared, gate } from '../support/gate.ts';
import { H100, machine } from '../support/gpus.ts';

// What a build offers, each part as a list of lines. Release 1.0.0's lists are in its `surface.json`.

const read = (file) => parse(readFileSync(join(ROOT, file), 'utf8'));
const distinct = (lines) => [...new Set(lines)].sort();

function keysOf(schema, path = '') {
  const below = (child, step) => (typeof child === 'object' ? keysOf(child, `${path}${step}`) : []);
  return [
    ...Object.entries(schema.properties ?? {}).flatMap(([key, child]) => [
      `${path}.${key}`,
      ...below(child, `.${key}`),
    ]),
    ...(schema.enum ?? []).map((value) => `${path}: ${value}`),
    ...(schema.anyOf ?? []).flatMap((child) => below(child, '')),
    ...below(schema.additionalProperties, '.*'),
    ...below(schema.items, ''),
  ];
}

/** The keys of `params` and `machine` are data. */
function fieldsOf(value, path) {
  if (Array.isArray(value)) return value.flatMap((item) => fieldsOf(item, `${path}[]`));
  if (typeof value !== 'object' || value === null || /\.(params|machine)$/.test(path)) return [];
  return Object.entries(value).flatMap(([key, inner]) => [`${path}.${key}`, ...fieldsOf(inner, `${path}.${key}`)]);
}

/** A run in which each case is named for the status that it should get. */
async function everyStatus() {
  const repo = gate({ rules: [{ where: { case: 'info' }, level: 'info' }] });
  const withDtype = (dtype) => ({ ttft_ms: 100, settings: { dtype } });
  const steady = { failed: 100, regressed: 100, unsure: 100, improved: 100, info: 100, unchanged: 100, skipped: 100 };
  const before = { ...steady, incomparable: withDtype('bf16'), missing: { a_ms: 1, b_ms: 1 }, removed: 100 };
  await repo.main(before);
  await repo.main({ ...before, unchanged: 'crash' });
  const after = {
    ...{ ...steady, failed: 'crash', regressed: 150, unsure: [150, 100], improved: 50, new: 100 },
    ...{ incomparable: withDtype('fp8'), missing: { a_ms: 1 } },
  };
  const launched = Object.keys(after).filter((name) => name !== 'skipped');
  return repo.pr(after, ['--only', JSON.stringify({ where: { case: launched } })]);
}

export const SURFACE = {
  inputs: () =>
    Object.entries(read('action.yml').inputs).map(([name, input]) =>
      [name, input.default, input.required && '(required)'].filter(Boolean).join(': '),
    ),

  outputs: () => Object.keys(read('action.yml').outputs),

  'config keys': () => distinct(keysOf(read('config.schema.json')).map((path) => path.slice(1))),

  async flags() {
    const help = async (...command) => (await project().cli([...command, '--help'])).stdout;
    const flagsIn = (text) => [...text.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)(?: ([<[]))?/gm)];
    const shown = ([, flag, bracket]) => flag + ({ '<': ' VALUE', '[': ' [VALUE]' }[bracket] ?? '');
    const top = await help();
    const lines = flagsIn(top).map(shown);
    for (const [, command] of top.split('Commands:')[1].matchAll(/^ {2}(?!help)([a-z]+)/gm)) {
      lines.push(...flagsIn(await help(command)).map((match) => `${command} ${shown(match)}`));
    }
    return lines;
  },

  async 'verdicts and exit codes'() {
    const base = { ttft_ms: 100, tps: 10 };
    const runs = {
      'the same': compared(base, base),
      slower: compared(base, { ...base, ttft_ms: 150 }),
      'a metric gone': compared(base, { tps: 10 }),
      'a time of zero': compared(base, { ...base, ttft_ms: 0 }),
      'no baseline': gate().pr({ a: 100 }),
      'under min-compared': compared(base, base, { 'min-compared': 3 }),
      'a bad file': compared(base, '{"ttft_ms": '),
      'a bad config': compared(base, base, { treshold: '5%' }),
      'a bad flag': compared(base, base, {}, ['--no-such-flag']),
    };
    const ends = await Promise.all(Object.values(runs));
    return Object.keys(runs).map((name, at) => `${name}: ${ends[at].verdict ?? 'no report'}, exit ${ends[at].code}`);
  },

  async 'statuses and report fields'() {
    const { json, rows } = await everyStatus();
    const statuses = rows.map((row) => `status of the case ${row.params.case}: ${row.status}`);
    return distinct([...statuses, ...fieldsOf(json, 'run')]);
  },

  async 'JSON fields'() {
    const repo = gate();
    for (const ms of [100, 100, 150, 150, 150]) await repo.main({ a: ms });
    repo.write({ 'a.json': { ttft_ms: 100 } });
    const host = machine({ gpus: [H100] });
    const printed = { hardware: await host.json(['hardware'], host.env) };
    for (const line of ['read a.json', 'compare a.json a.json', 'report --store store', 'backtest --store store']) {
      printed[line.split(' ')[0]] = await repo.json(line.split(' '));
    }
    printed.init = await project({ 'a.json': { ttft_ms: 100 } }).json(['init', 'a.json']);
    return distinct(Object.entries(printed).flatMap(([command, { json }]) => fieldsOf(json, command)));
  },
};
