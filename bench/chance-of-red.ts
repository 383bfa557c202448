// Draws docs/chance-of-red.svg from seeded simulations of the whole gate.
import { writeFileSync } from 'node:fs';
import { NOISES, simulate } from './simulated-noise.ts';

const PERCENTS = [0, 2.5, 5, 7.5, 10, 15, 20, 25];
const LINES = [
  ['Normal, 1%', '1% noise', '#0969da'],
  ['Normal, 3%', '3% noise', '#1a7f37'],
  ['Normal, 10%', '10% noise', '#bc4c00'],
] as const;

const x = (percent: number): number => 60 + 20 * percent;
const y = (share: number): number => Math.round(230 - 200 * share);
const text = (left: number, top: number, words: string, more = ''): string =>
  `<text x="${left}" y="${top}" ${more}>${words}</text>`;

const parts = [
  '<rect width="600" height="280" fill="#fff"/>',
  ...[0, 0.25, 0.5, 0.75, 1].flatMap((share) => [
    `<path d="M${x(0)} ${y(share)}H${x(25)}" stroke="#d0d7de"/>`,
    text(36, y(share) + 4, `${100 * share}%`),
  ]),
  ...[0, 5, 10, 15, 20, 25].map((percent) => text(x(percent), 248, `${percent}%`)),
  `<path d="M${x(5)} ${y(0)}V${y(1)}" stroke="#57606a" stroke-dasharray="4"/>`,
  text(x(12.5), 18, 'Chance of red, for a script with one series and a threshold of 5%'),
  text(x(12.5), 270, 'True slowdown'),
];
for (const [index, [noise, label, color]] of LINES.entries()) {
  const slowdowns = PERCENTS.map((percent) => 1 + percent / 100);
  const rates = await simulate(NOISES[noise], { series: 1, server: false, histories: 20, prs: 10, slowdowns });
  const points = rates.map(({ red }, point) => `${x(PERCENTS[point] ?? 0)},${y(red)}`).join(' ');
  parts.push(
    `<polyline points="${points}" fill="none" stroke="${color}" stroke-width="2"/>`,
    text(x(22), 146 + 15 * index, label, `fill="${color}"`),
  );
}
const style = 'font-family="sans-serif" font-size="13" text-anchor="middle"';
const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 280" width="600" role="img" ${style}>`;
writeFileSync('docs/chance-of-red.svg', `${[svg, '<title>Chance of red</title>', ...parts, '</svg>'].join('\n')}\n`);
