// Prints the seeded simulations of the paired test's stopping rule, for docs/figures.md.
import { markdownTable } from 'markdown-table';
import { NOISES, simulatePairs, VERY_NOISY } from './simulated-pairs.ts';

const percent = (share: number): string => (100 * share).toFixed(1);

const rows = Object.entries({ ...NOISES, 'Normal, 30%': VERY_NOISY }).map(([name, noise]) => {
  const [same, slower, muchSlower] = [1, 1.1, 1.25].map((slowdown) =>
    simulatePairs(noise, { runs: 4000, series: 1, slowdown }),
  );
  const many = simulatePairs(noise, { runs: 500, series: 200, slowdown: 1 });
  if (!same || !slower || !muchSlower) throw new Error('A simulation is missing.');
  const covered = Math.min(...[same, slower, muchSlower, many].map((rates) => rates.covered));
  const shares = [same.red, many.red, covered, same.cleared, slower.red, slower.cleared, muchSlower.red];
  return [name, ...shares.map(percent), [same, muchSlower].map(({ pairs }) => pairs.toFixed(1)).join(' / ')];
});
const header = [
  'Noise of a launch',
  'Red, 1 series',
  'Red, 200 series',
  'Covered',
  'Cleared',
  '+10%: red',
  '+10%: cleared',
  '+25%: red',
  'Pairs',
];
console.log(
  markdownTable([header, ...rows], { align: ['', ...header.slice(1).map(() => 'r')], alignDelimiters: false }),
);
