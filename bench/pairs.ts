// Prints the gate's error rates in seeded simulations, for docs/figures.md. `--quick` leaves out the runs of 200 series.
// Other arguments pick kinds of noise by a part of their name, so that several cores can share the work.
import { markdownTable } from 'markdown-table';
import { NOISES, type Noise, type Rates, simulate, type Trial } from './simulated-noise.ts';

const quick = process.argv.includes('--quick');
const picked = process.argv.slice(2).filter((argument) => argument !== '--quick');
const percent = (share: number): string => (100 * share).toFixed(1);

const ONE_SERIES = { series: 1, histories: 400, prs: 5, slowdowns: [1, 1.1, 1.25] };
const MANY_SERIES = { series: 200, histories: 5, prs: 6, slowdowns: [1] };

/** For each slowdown, the worse that a script and a server do. */
async function worstRates(noise: Noise, trial: Omit<Trial, 'server'>): Promise<Pick<Rates, 'red' | 'cleared'>[]> {
  const script = await simulate(noise, { ...trial, server: false });
  const server = await simulate(noise, { ...trial, server: true });
  return script.map((one, index) => {
    const other = server[index] ?? one;
    const worseRed = trial.slowdowns[index] === 1 ? Math.max : Math.min;
    return { red: worseRed(one.red, other.red), cleared: Math.max(one.cleared, other.cleared) };
  });
}

const rows: string[][] = [];
for (const [name, noise] of Object.entries(NOISES)) {
  if (picked.length > 0 && !picked.some((part) => name.includes(part))) continue;
  const [same, slower, muchSlower] = await worstRates(noise, ONE_SERIES);
  const [many] = quick ? [] : await worstRates(noise, MANY_SERIES);
  const shares = [same?.red, many?.red, slower?.cleared, muchSlower?.red];
  rows.push([name, ...shares.map((share) => (share === undefined ? '' : percent(share)))]);
  console.error(rows.at(-1)?.join('\t'));
}
const figures = ['Identical: red', 'At 200 series', '+10%: cleared', '+25%: red'];
const align = ['', ...figures.map(() => 'r')];
console.log(markdownTable([['Noise', ...figures], ...rows], { align, alignDelimiters: false }));
