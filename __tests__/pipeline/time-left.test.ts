import { expect, test } from 'vitest';
import { dice } from '../../bench/simulated-branch.ts';
import { SimulatedGate } from '../../bench/simulated-gate.ts';
import { repository } from '../support/repository.ts';

const SECONDS = { s: 1, min: 60, h: 3600, days: 86_400 };

/** A job whose starts take 3 minutes, launches 20 s and builds 5 minutes. Gives each progress line with the truth. */
async function job(gate, role, random, slowdown = 1) {
  let [clock, speed] = [0, 1];
  const lines = [];
  await gate.run(role, {
    build: () => (clock += 300),
    start() {
      clock += gate.hasServer ? 180 : 0;
      speed = random.factor(0.005);
    },
    launch(side) {
      clock += 20;
      return [100 * speed * random.factor(0.005) * (side === 'head' ? slowdown : 1)];
    },
    watch: { now: () => new Date(1000 * clock), info: (line) => lines.push([line, clock]) },
  });
  return lines.flatMap(([line, at]) => {
    const [left, worst] = [/about (\S+) (\w+) left/, /at most (\S+) (\w+)/].map((pattern) => {
      const [, amount, unit] = pattern.exec(line) ?? [];
      return amount * SECONDS[unit];
    });
    return left ? [{ line, left, worst, truth: clock - at }] : [];
  });
}

async function gateWith(runs, server, random) {
  const gate = Object.assign(new SimulatedGate({ cases: 3, server, warmup: 1 }), { hasServer: server });
  for (let run = 0; run < runs; run++) await job(gate, 'baseline', random);
  return gate;
}

/** A line cannot know of a slowdown that no launch has shown, nor the time of a build before there was one. */
const isInformed = ({ line }) => /\((base|head)/.test(line) && !line.includes('plus builds');

test.each([
  ['a server', 10, 1.25],
  ['a server', 0, 1.25],
  ['a server', 0, 1],
  ['a script', 10, 1.25],
  ['a script', 0, 1],
])('for %s with %i runs of history, slower by %d, the time left is near the truth', async (kind, runs, slowdown) => {
  const random = dice(1);
  const lines = await job(await gateWith(runs, kind === 'a server', random), 'pr', random, slowdown);
  const informed = lines.filter(isInformed);
  const ratios = informed.map(({ left, truth }) => left / truth).sort((a, b) => a - b);
  expect(ratios.length).toBeGreaterThan(5);
  expect(Math.abs(Math.log(ratios[ratios.length >> 1]))).toBeLessThan(Math.log(1.5));
  for (const { line, worst, truth } of lines) expect(worst, line).toBeGreaterThanOrEqual(truth);
});

test.each(['pr', 'baseline'])('a clean %s run is forecast from its first line', async (role) => {
  // So quiet a host leaves the history in no doubt.
  const { factor } = dice(2);
  const random = { factor: (deviation) => factor(deviation / 10) };
  const lines = await job(await gateWith(12, true, random), role, random);
  expect(lines[0].line).toMatch(/^\[1\//);
  for (const { line, left, truth } of lines) expect(Math.abs(left - truth), line).toBeLessThanOrEqual(30);
});

test('a run of the baseline branch records how long its build took', async () => {
  const r = repository({ build: 'sleep 0.5' });
  const builds = async () => (await r.run(['--dry-run'])).estimates[0];
  r.commit(100);
  await r.run(['--save']);
  expect((await builds()).withoutBuilds).toBe(true);
  r.commit(200);
  expect((await r.run(['--save'])).stderr).toMatch(/about .* left, at most .*, plus builds\] decode/);
  r.commit(200);
  await r.run(['--save']);
  const { withoutBuilds, worstSeconds } = await builds();
  expect([withoutBuilds, worstSeconds > 30]).toEqual([false, true]);
});
