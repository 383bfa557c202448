// Prints the gate's error rates in seeded simulations, for docs/figures.md. `--quick` leaves out the runs of 200 series.
import { markdownTable } from 'markdown-table';
import { NOISES, simulate } from './simulated-noise.ts';

const quick = process.argv.includes('--quick');
const percent = (share = Number.NaN): string => (100 * share).toFixed(1);

const rows: string[][] = [];
for (const server of [false, true]) {
  for (const [name, noise] of Object.entries(NOISES)) {
    const one = { series: 1, server, histories: 50, prs: 10, slowdowns: [1, 1.1, 1.25] };
    const [same, slower, muchSlower] = await simulate(noise, one);
    const [many] = quick ? [] : await simulate(noise, { series: 200, server, histories: 5, prs: 6, slowdowns: [1] });
    const shares = [
      same?.red,
      many?.red,
      same?.cleared,
      slower?.cleared,
      slower?.red,
      muchSlower?.red,
      muchSlower?.covered,
    ];
    const launches = [same, muchSlower].map((rates) => rates?.launches.toFixed(1)).join(' / ');
    rows.push([server ? 'Server' : 'Process', name, ...shares.map(percent), launches]);
    console.error(rows.at(-1)?.join('\t'));
  }
}
const figures = [
  'Red, 1 series',
  'Red, 200 series',
  'Cleared',
  '+10%: cleared',
  '+10%: red',
  '+25%: red',
  '+25%: covered',
  'Launches',
];
const align = ['', '', ...figures.map(() => 'r')];
console.log(markdownTable([['Start', 'Noise', ...figures], ...rows], { align, alignDelimiters: false }));
