// Runs the built CLI on simulated engines and recorded hosts: all of them for the tables, or a quick part as a check.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { mean } from '../src/model/numbers.ts';
import { DATA, ROOT } from './shared-data.ts';

type Figures = Record<string, number>;
type Folder = 'engines' | 'hosts';

const PROGRAMS = { engines: 'engine.mjs', hosts: 'replay.mjs' };
const COLUMNS = {
  engines: 'falseRed unsure caught10 green10 caught25 green25 cleanMinutes redMinutes redStarts mainMinutes'.split(' '),
  hosts: 'falseRed caught10 caught25 silent25 unsure builds passes'.split(' '),
};
const PAIRING = { on: { build: 'true' }, off: {} };

/** What the first jobs score: the least for what is caught, and the most for the rest. Costs have a tenth of slack. */
const QUICK_JOBS = 4;
const QUICK: Record<Folder, Record<string, Figures>> = {
  engines: {
    steady: { falseRed: 0, caught10: 1, caught25: 1, cleanMinutes: 8.5, redMinutes: 34 },
    'two-speed': { falseRed: 0, caught10: 0.75, caught25: 1, cleanMinutes: 37, redMinutes: 65 },
  },
  hosts: {
    'gpu-cloud': { falseRed: 0, caught10: 1, caught25: 1, unsure: 0, passes: 2.6 },
    'vm-quiet': { falseRed: 0, caught10: 1, caught25: 1, unsure: 0.25, passes: 15 },
  },
};

/** The order of a pair depends on the commit ids, so fixed dates make a replay repeatable. */
const DATES = { GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z' };

function replay(folder: Folder, names: readonly string[], ...flags: string[]): Record<string, Figures> {
  const files = names.map((name) => join(DATA, folder, `${name}.json`));
  const args = [join(DATA, PROGRAMS[folder]), '--json', ...flags, ...files];
  const env = { ...process.env, ...DATES };
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' }));
}

export function checkReplay(): void {
  for (const folder of ['engines', 'hosts'] as const) {
    const paired = folder === 'hosts' ? ['--set', JSON.stringify(PAIRING.on)] : [];
    const scores = replay(folder, Object.keys(QUICK[folder]), '--jobs', String(QUICK_JOBS), ...paired);
    const faults = Object.entries(QUICK[folder]).flatMap(([name, limits]) =>
      Object.entries(limits).flatMap(([column, limit]) => {
        const value = scores[name]?.[column] ?? Number.NaN;
        const holds = column.startsWith('caught') ? value >= limit : value <= limit;
        return holds ? [] : [`${name}: ${column} is ${value}, and its limit is ${limit}.`];
      }),
    );
    console.log(faults.join('\n') || `The first ${QUICK_JOBS} jobs are within their limits: ${JSON.stringify(scores)}`);
    if (faults.length > 0) process.exitCode = 1;
  }
}

const namesIn = (folder: Folder): string[] => readdirSync(join(DATA, folder)).map((name) => name.replace('.json', ''));

function meanCells(folder: Folder, scores: readonly (Figures | undefined)[]): string[] {
  return COLUMNS[folder].map((column) => {
    const value = mean(scores.map((figures) => figures?.[column] ?? Number.NaN));
    return column === 'passes' ? value.toFixed(2) : (/Minutes|Starts/.test(column) ? value : 100 * value).toFixed(1);
  });
}

function printTable(folder: Folder, titles: string[], rows: string[][]): void {
  const align = [...titles.map(() => ''), ...COLUMNS[folder].map(() => 'r')];
  console.log(`${markdownTable([[...titles, ...COLUMNS[folder]], ...rows], { align, alignDelimiters: false })}\n`);
}

export function printReplay(): void {
  const engines = Object.entries(replay('engines', namesIn('engines')));
  printTable(
    'engines',
    ['Engine'],
    engines.map(([name, figures]) => [name, ...meanCells('engines', [figures])]),
  );

  const hosts = namesIn('hosts');
  const rows = Object.entries(PAIRING).flatMap(([pairing, settings]) => {
    const scores = replay('hosts', hosts, '--set', JSON.stringify(settings));
    return [...new Set(hosts.map((host) => host.replace(/^gpu-.*/, 'gpu-')))].map((kind) => {
      const own = hosts.filter((host) => host.startsWith(kind)).map((host) => scores[host]);
      return [pairing, kind.replace(/-$/, '-*'), ...meanCells('hosts', own)];
    });
  });
  printTable('hosts', ['Pairing', 'Hosts'], rows);
}
