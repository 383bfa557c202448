// Runs the built CLI on recorded hosts: all of them with and without pairing, or a quick part as a check.
import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { markdownTable } from 'markdown-table';
import { mean } from '../src/model/numbers.ts';
import { DATA, ROOT } from './shared-data.ts';

type Figures = Record<string, number>;

const COLUMNS = ['falseRed', 'caught10', 'caught25', 'silent25', 'unsure', 'builds', 'passes'];
const HIGHER_IS_BETTER = ['caught10', 'caught25'];
const PAIRING = { on: { build: 'true' }, off: {} };

/**
 * What the first jobs of these hosts score. One job of gpu-cloud is so fast that it hides both slowdowns, and one of
 * vm-quiet is that host's only unsure PR.
 */
const QUICK_JOBS = 4;
const QUICK: Record<string, Figures> = {
  'gpu-cloud': { falseRed: 0, caught10: 0.75, caught25: 0.75, unsure: 0, passes: 1.5 },
  'vm-quiet': { falseRed: 0, caught10: 1, caught25: 1, unsure: 0.25, passes: 7.7 },
};

/** The order of a pair depends on the commit ids, so fixed dates make the replay repeatable. */
const DATES = { GIT_AUTHOR_DATE: '2026-01-01T00:00Z', GIT_COMMITTER_DATE: '2026-01-01T00:00Z' };

function replay(hosts: readonly string[], settings: object, ...flags: string[]): Record<string, Figures> {
  const files = hosts.map((host) => join(DATA, 'hosts', `${host}.json`));
  const args = [join(DATA, 'replay.mjs'), '--json', '--set', JSON.stringify(settings), ...flags, ...files];
  const env = { ...process.env, ...DATES };
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, env, encoding: 'utf8' }));
}

export function checkReplay(): void {
  const scores = replay(Object.keys(QUICK), PAIRING.on, '--jobs', String(QUICK_JOBS));
  const faults = Object.entries(QUICK).flatMap(([host, limits]) =>
    Object.entries(limits).flatMap(([column, limit]) => {
      const value = scores[host]?.[column] ?? Number.NaN;
      const holds = HIGHER_IS_BETTER.includes(column) ? value >= limit : value <= limit;
      return holds ? [] : [`${host}: ${column} is ${value}, and its limit is ${limit}.`];
    }),
  );
  console.log(faults.join('\n') || `The first ${QUICK_JOBS} jobs are within their limits: ${JSON.stringify(scores)}`);
  if (faults.length > 0) process.exitCode = 1;
}

export function printReplay(): void {
  const hosts = readdirSync(join(DATA, 'hosts')).map((name) => name.replace(/\.json$/, ''));
  const rows = Object.entries(PAIRING).flatMap(([pairing, settings]) => {
    const scores = replay(hosts, settings);
    return [...new Set(hosts.map((host) => host.replace(/^gpu-.*/, 'gpu-')))].map((kind) => {
      const own = hosts.filter((host) => host.startsWith(kind)).map((host) => scores[host] ?? {});
      const cells = COLUMNS.map((column) => {
        const value = mean(own.map((figures) => figures[column] ?? Number.NaN));
        return column === 'passes' ? value.toFixed(2) : (100 * value).toFixed(1);
      });
      return [pairing, kind.replace(/-$/, '-*'), ...cells];
    });
  });
  const align = ['', '', ...COLUMNS.map(() => 'r')];
  console.log(markdownTable([['Pairing', 'Hosts', ...COLUMNS], ...rows], { align, alignDelimiters: false }));
}
