// Scores the history test on real CI histories, and replays recorded hosts. With --check, fails if a figure got worse.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { markdownTable } from 'markdown-table';
import { mean, median } from '../src/model/numbers.ts';
import { type Better, worseFactor } from '../src/model/units.ts';
import { findCreep } from '../src/stats/creep.ts';
import { checkReplay, printReplay } from './replay.ts';
import { DATA, ROOT, SKIPPED } from './shared-data.ts';

const JUDGE = join(ROOT, 'bench/judge.mjs');

const COLUMNS = [
  'falseAlarms',
  'extraWork',
  'caught7',
  'caught10',
  'caught25',
  'allSlower',
  'firstRun',
  'gainLost',
  'blamed',
];
const LOWER_IS_BETTER = ['falseAlarms', 'extraWork', 'blamed'];

type Figures = Record<string, number>;
type Series = { better: Better; values: (number | null)[] };

/** The files of iterations have no value for a run, and so nothing to replay. */
function histories(folder: string): string[] {
  const names = readdirSync(join(DATA, folder)).filter(
    (name) => name.endsWith('.json') && !name.startsWith('samples-'),
  );
  return names.sort().map((name) => join(DATA, folder, name));
}

/** Rows of a name and percentages, with ours first. */
function score(name: string, files: string[], peers: boolean): string[][] {
  const args = [join(DATA, 'score.mjs'), '--json', '--judge', JUDGE, ...(peers ? ['--peers'] : []), ...files];
  const { [JUDGE]: ours, ...others } = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
  return Object.entries<Figures>({ [name]: ours, ...others }).map(([rule, figures]) => [
    rule,
    ...COLUMNS.map((column) => (100 * (figures[column] ?? Number.NaN)).toFixed(1)),
  ]);
}

function shortfalls([name, ...figures]: string[]): string[] {
  const rows = readFileSync(join(ROOT, 'docs/figures.md'), 'utf8').split('\n');
  const cells = rows.map((row) => row.split('|').map((cell) => cell.replaceAll('*', '').trim()));
  const promised = cells.find((row) => row[1] === name)?.slice(2) ?? [];
  return COLUMNS.flatMap((column, index) => {
    const gain = Number(figures[index]) - Number.parseFloat(promised[index] ?? '');
    const holds = LOWER_IS_BETTER.includes(column) ? gain <= 0 : gain >= 0;
    return holds
      ? []
      : [`${name}: ${column} is ${figures[index]}, and docs/figures.md says ${promised[index] ?? 'nothing'}.`];
  });
}

/** Shares of the runs of a history with a report of creep, and with one that the next seven runs took half back. */
function creepIn(file: string): number[] {
  const { series }: { series: Series[] } = JSON.parse(readFileSync(file, 'utf8'));
  const [asked, reported, undone] = [new Set<number>(), new Set<number>(), new Set<number>()];
  for (const { better, values } of series) {
    const threshold = worseFactor({ amount: 5, unit: '%' }, better);
    const usable = values.map((value) => (value !== null && value > 0 ? value : null));
    for (const [run, value] of usable.entries()) {
      const later = usable.slice(run + 1).filter((one) => one !== null);
      if (value === null || later.length < 7) continue;
      asked.add(run);
      const creep = findCreep({ better, threshold, history: usable.slice(0, run + 1).slice(-100), steps: [] });
      if (!creep) continue;
      reported.add(run);
      if ((median(later.slice(0, 7)) - creep.from) / (creep.to - creep.from) < 0.5) undone.add(run);
    }
  }
  return [reported.size / asked.size, undone.size / asked.size];
}

function main(): void {
  const { check = false } = parseArgs({ options: { check: { type: 'boolean' } } }).values;
  if (!existsSync(DATA)) {
    console.log(SKIPPED);
    console.log('`npm test` scores seeded histories.');
    return;
  }
  const tables = [
    score('perf-regression', histories('gpu'), !check),
    score('perf-regression, other histories', histories('other'), false),
  ];
  const align = ['l', ...COLUMNS.map(() => 'r')];
  console.log(markdownTable([['Rule', ...COLUMNS], ...tables.flat()], { align }));
  if (check) {
    const faults = tables.flatMap(([ours = []]) => shortfalls(ours));
    console.log(faults.join('\n') || 'No figure is worse than in docs/figures.md.');
    if (faults.length > 0) process.exitCode = 1;
    checkReplay();
    return;
  }
  const shares = histories('gpu').map(creepIn);
  const [reported, undone] = [0, 1].map((index) => (100 * mean(shares.map((one) => one[index] ?? 0))).toFixed(1));
  console.log(`\nCreep is reported in ${reported}% of runs. In ${undone}% of runs, a report did not hold.\n`);
  printReplay();
}

main();
